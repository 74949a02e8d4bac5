//! The listeners that a server may have beside its main one.

use std::collections::HashMap;
use std::io;
use std::net::TcpListener;
use std::sync::Arc;

use axum::Router;
use axum::extract::Path;
use axum::http::{HeaderName, StatusCode, Uri};
use axum::response::{IntoResponse, Redirect};
use axum::routing::get;
use parking_lot::Mutex;

/// The listener of a tunnel program. Only its requests may name a client's address in `header`.
#[derive(Clone)]
pub struct Tunnel {
    pub listener: Arc<TcpListener>,
    pub header: Option<HeaderName>,
    /// It lets the host register. Everyone else needs an invitation.
    pub host_code: String,
}

/// Plain HTTP beside HTTPS. It answers a certificate authority's challenges, and redirects all else.
#[derive(Clone)]
pub struct PlainHttp {
    pub listener: Arc<TcpListener>,
    pub certification: Arc<Mutex<Certification>>,
}

#[derive(Default)]
pub struct Certification {
    /// The answer for each token.
    pub challenges: HashMap<String, String>,
    /// While there is no certificate, this is shown in place of a redirect that would fail.
    pub notice: Option<String>,
}

impl PlainHttp {
    pub(crate) fn routes(&self, origin: String) -> Router {
        let (challenged, certification) = (self.certification.clone(), self.certification.clone());
        let answer = async move |Path(token): Path<String>| {
            challenged.lock().challenges.get(&token).cloned().ok_or(StatusCode::NOT_FOUND)
        };
        let redirect = async move |uri: Uri| match certification.lock().notice.clone() {
            Some(notice) => (StatusCode::SERVICE_UNAVAILABLE, notice).into_response(),
            None => {
                let path = uri.path_and_query().map(|it| it.as_str()).filter(|it| it.starts_with('/'));
                Redirect::permanent(&format!("{origin}{}", path.unwrap_or("/"))).into_response()
            }
        };
        Router::new().route("/.well-known/acme-challenge/{token}", get(answer)).fallback(redirect)
    }
}

pub(crate) fn for_tokio(listener: &TcpListener) -> io::Result<tokio::net::TcpListener> {
    tokio::net::TcpListener::from_std(listener.try_clone()?)
}
