use axum::http::{HeaderMap, header};

/// The request's origin, if it has one and that is one of this server's own pages.
pub(crate) fn own_origin<'a>(headers: &'a HeaderMap, public_url: Option<&str>) -> Option<&'a str> {
    let origin = headers.get(header::ORIGIN)?.to_str().ok()?;
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok());
    let same_host = origin
        .split_once("://")
        .zip(host)
        .is_some_and(|((_, theirs), ours)| theirs.eq_ignore_ascii_case(ours));
    (same_host || public_url.is_some_and(|url| url.eq_ignore_ascii_case(origin))).then_some(origin)
}
