use std::borrow::Cow;

use axum::http::{HeaderMap, HeaderName, Method, Uri, header};
use axum::response::IntoResponse;

use super::cookie::sent_cookie;
use super::extract::App;
use crate::error::ApiError;

const CONTENT_POLICY: &str = "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; \
                              form-action 'self'; frame-ancestors 'none'";
const MOST_ACCEPTED: usize = 50;
const ENGLISH_PAGE: &str = "index.html";
/// The web app sets it.
const LANGUAGE_COOKIE: &str = "parlor_language";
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
    let page = is_page.then(|| page_for(&app, &asked));
    let path = page.as_deref().unwrap_or(path);
    let mut encodings = ENCODINGS.into_iter().filter(|(encoding, _)| accepts(&asked, encoding));
    let packed = encodings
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
        (header::VARY, if is_page { "accept-encoding, accept-language, cookie" } else { "accept-encoding" }),
    ];
    Ok((
        headers,
        [(header::CONTENT_TYPE, media_type(path))],
        packed.map(|(encoding, _)| [(header::CONTENT_ENCODING, encoding)]),
        bytes,
    ))
}

/// The build has a page for each language. The player's own choice comes before their browser's.
fn page_for(app: &App, asked: &HeaderMap) -> String {
    let chosen = sent_cookie(asked, LANGUAGE_COOKIE);
    let tags = chosen.as_deref().into_iter().chain(accepted(asked, header::ACCEPT_LANGUAGE));
    let mut pages = tags.map(|tag| match tag.split('-').next().unwrap_or_default().to_lowercase().as_str() {
        "en" => ENGLISH_PAGE.to_owned(),
        language => format!("index.{language}.html"),
    });
    pages.find(|page| (app.config.web_file)(page).is_some()).unwrap_or_else(|| ENGLISH_PAGE.to_owned())
}

pub(super) fn accepts(asked: &HeaderMap, encoding: &str) -> bool {
    accepted(asked, header::ACCEPT_ENCODING).any(|name| name.eq_ignore_ascii_case(encoding))
}

/// The names in a header such as Accept-Language, best first. The crate `accept-language` can panic on `q=NaN`.
fn accepted(asked: &HeaderMap, header: HeaderName) -> impl Iterator<Item = &str> {
    let listed = asked.get(header).and_then(|value| value.to_str().ok()).unwrap_or_default();
    let mut entries = Vec::from_iter(listed.split(',').take(MOST_ACCEPTED).map(|entry| {
        let (name, weight) = entry.split_once(';').unwrap_or((entry, "1"));
        (name.trim(), weight.trim().trim_start_matches("q=").parse().unwrap_or(0.0_f32))
    }));
    entries.sort_by(|(_, one), (_, other)| other.total_cmp(one));
    entries.into_iter().filter(|(_, weight)| *weight > 0.0).map(|(name, _)| name)
}

/// Every text that Parlor serves is UTF-8.
pub(super) fn media_type(path: &str) -> String {
    match mime_guess::from_path(path).first_or_octet_stream() {
        text if text.type_() == mime_guess::mime::TEXT => format!("{text}; charset=utf-8"),
        other => other.to_string(),
    }
}
