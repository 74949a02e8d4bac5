//! A copy of a browser's token in a cookie, since Safari clears what scripts store after some days without a visit.
//! Only `recall` reads the cookie, so no other site can act as the user.

use aide::OperationOutput;
use aide::generate::GenContext;
use aide::openapi::{self, Operation};
use axum::Json;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use cookie::time::Duration;
use cookie::{Cookie, SameSite};
use parlor_directory::TokenHash;
use parlor_directory::wire::Session;

use super::answers::Answer;
use super::extract::{Address, App, Body, Caller, bearer};
use crate::error::ApiError;
use crate::origin::own_origin;
use crate::wire::{Empty, Recalled};

const RECALL_PATH: &str = "/api/v1/recall";
/// The longest that browsers allow. Each visit starts it again.
const LIFETIME: Duration = Duration::days(400);

pub(super) struct SetCookie(Cookie<'static>);

pub(super) fn sent_cookie(headers: &HeaderMap, name: &str) -> Option<String> {
    let lines =
        headers.get_all(header::COOKIE).into_iter().map(|line| String::from_utf8_lossy(line.as_bytes()));
    let sent = lines.flat_map(Cookie::split_parse).flatten().find(|sent| sent.name() == name);
    sent.map(|sent| sent.value().to_owned())
}

pub(super) async fn remember(
    app: App,
    _: Caller,
    headers: HeaderMap,
    _: Body<Empty>,
) -> Result<SetCookie, ApiError> {
    let mut cookie = empty_cookie(&app, &headers)?;
    cookie.set_value(bearer(&headers).unwrap_or_default().to_owned());
    Ok(SetCookie(cookie))
}

pub(super) async fn recall(
    app: App,
    Address(address): Address,
    headers: HeaderMap,
    _: Body<Empty>,
) -> Answer<Recalled> {
    app.limits.public_reads.spend(&address)?;
    let (cookie, mut session) = (empty_cookie(&app, &headers)?, None);
    if let Some(token) = sent_cookie(&headers, cookie.name()) {
        match app.accounts.authenticate(TokenHash::of(&token)).await {
            Ok(user) => session = Some(Session { token, user: app.accounts.user(user).await? }),
            Err(error) if error.is_bad_token() => {}
            Err(error) => return Err(error.into()),
        }
    }
    Ok(Json(Recalled { session }))
}

/// The page's origin also tells whether the browser speaks HTTPS, which a server behind a proxy cannot see itself.
fn empty_cookie(app: &App, headers: &HeaderMap) -> Result<Cookie<'static>, ApiError> {
    let foreign = || {
        ApiError::new(StatusCode::FORBIDDEN, "foreign_origin", "Only this server's own pages may ask that.")
    };
    let origin = own_origin(headers, app.config.public_url.as_deref()).ok_or_else(foreign)?;
    // Cookies ignore the port, and two servers on one machine must not overwrite each other's.
    let port = origin.rsplit(':').next().and_then(|port| port.parse::<u16>().ok());
    let name = port.map_or_else(|| "parlor".to_owned(), |port| format!("parlor-{port}"));
    let cookie = Cookie::build(name).path(RECALL_PATH).http_only(true).same_site(SameSite::Strict);
    Ok(cookie.secure(origin.starts_with("https:")).max_age(LIFETIME).build())
}

impl IntoResponse for SetCookie {
    fn into_response(self) -> Response {
        ([(header::SET_COOKIE, self.0.to_string())], Json(Empty {})).into_response()
    }
}

impl OperationOutput for SetCookie {
    type Inner = Empty;

    fn inferred_responses(
        context: &mut GenContext,
        operation: &mut Operation,
    ) -> Vec<(Option<openapi::StatusCode>, openapi::Response)> {
        Json::<Empty>::inferred_responses(context, operation)
    }
}
