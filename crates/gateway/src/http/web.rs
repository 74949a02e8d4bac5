use std::borrow::Cow;

use axum::http::{Method, StatusCode, Uri, header};
use axum::response::IntoResponse;

use super::App;
use crate::error::ApiError;

const CONTENT_POLICY: &str = "default-src 'self'; img-src 'self' data: blob:; style-src 'self' 'unsafe-inline'; \
                              base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

/// Serves the web app, and the games' own tables. A path that names no file is one of the app's own pages.
pub(super) async fn file(app: App, method: Method, uri: Uri) -> Result<impl IntoResponse, ApiError> {
    let path = uri.path().trim_start_matches('/');
    let is_page = !path.contains('.') && path != "api" && !path.starts_with("api/");
    let path = if is_page { "index.html" } else { path };
    let bytes = match path.strip_prefix("tables/").and_then(|name| name.strip_suffix(".js")) {
        Some(game) => app.host.tables().module(game).await.map(Cow::Owned),
        None => (app.config.web_file)(path).map(Cow::Borrowed),
    };
    let bytes = bytes
        .filter(|_| matches!(method, Method::GET | Method::HEAD))
        .ok_or_else(|| ApiError::new(StatusCode::NOT_FOUND, "no_such_route", "There is no such route."))?;
    // The names of the files under assets/ hold a hash of their content.
    let caching =
        if path.starts_with("assets/") { "public, max-age=31536000, immutable" } else { "no-cache" };
    let headers = [
        (header::CONTENT_TYPE, media_type(path)),
        (header::CACHE_CONTROL, caching),
        (header::CONTENT_SECURITY_POLICY, CONTENT_POLICY),
        (header::REFERRER_POLICY, "same-origin"),
    ];
    Ok((headers, bytes))
}

fn media_type(path: &str) -> &'static str {
    match path.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        Some("png") => "image/png",
        Some("json" | "webmanifest") => "application/json",
        Some("txt") => "text/plain; charset=utf-8",
        _ => "application/octet-stream",
    }
}
