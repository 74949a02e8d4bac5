use std::borrow::Cow;

use axum::http::{HeaderMap, Method, Uri, header};
use axum::response::IntoResponse;

use super::extract::App;
use crate::error::ApiError;

const CONTENT_POLICY: &str = "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; \
                              form-action 'self'; frame-ancestors 'none'";
/// The encodings that the build has written beside each file, best first.
const ENCODINGS: [(&str, &str); 2] = [("br", "br"), ("gzip", "gz")];

/// Serves the web app, and the games' own screens. A path that names no file is one of the app's own pages.
pub(super) async fn file(
    app: App,
    method: Method,
    uri: Uri,
    asked: HeaderMap,
) -> Result<impl IntoResponse, ApiError> {
    let path = uri.path().trim_start_matches('/');
    let is_page = !path.contains('.') && path != "api" && !path.starts_with("api/");
    let path = if is_page { "index.html" } else { path };
    let mut accepted = ENCODINGS.into_iter().filter(|(encoding, _)| accepts(&asked, encoding));
    let packed = accepted
        .find_map(|(encoding, ending)| Some((encoding, (app.config.web_file)(&format!("{path}.{ending}"))?)));
    let bytes = match path.strip_prefix("tables/").and_then(|name| name.strip_suffix(".js")) {
        Some(game) => app.config.screens.module(game).await.map(Cow::Owned),
        None => packed.map(|(_, bytes)| bytes).or_else(|| (app.config.web_file)(path)).map(Cow::Borrowed),
    };
    let bytes =
        bytes.filter(|_| matches!(method, Method::GET | Method::HEAD)).ok_or_else(ApiError::no_such_route)?;
    // The names of the files under assets/ hold a hash of their content.
    let caching =
        if path.starts_with("assets/") { "public, max-age=31536000, immutable" } else { "no-cache" };
    let headers = [
        (header::CACHE_CONTROL, caching),
        (header::CONTENT_SECURITY_POLICY, CONTENT_POLICY),
        (header::REFERRER_POLICY, "same-origin"),
        (header::VARY, "accept-encoding"),
    ];
    Ok((
        headers,
        [(header::CONTENT_TYPE, media_type(path))],
        packed.map(|(encoding, _)| [(header::CONTENT_ENCODING, encoding)]),
        bytes,
    ))
}

fn accepts(asked: &HeaderMap, encoding: &str) -> bool {
    let listed = asked.get(header::ACCEPT_ENCODING).and_then(|value| value.to_str().ok()).unwrap_or_default();
    listed.split(',').any(|entry| {
        let (name, weight) = entry.split_once(';').unwrap_or((entry, ""));
        name.trim().eq_ignore_ascii_case(encoding)
            && weight.trim().trim_start_matches("q=").parse() != Ok(0.0)
    })
}

/// Every text that Parlor serves is UTF-8.
pub(super) fn media_type(path: &str) -> String {
    match mime_guess::from_path(path).first_or_octet_stream() {
        text if text.type_() == mime_guess::mime::TEXT => format!("{text}; charset=utf-8"),
        other => other.to_string(),
    }
}
