//! A game's own screen, images and sounds. They run in a sandbox, whether they are framed or opened directly.

use std::borrow::Cow;
use std::io::Read;

use axum::http::{HeaderMap, StatusCode, header};
use axum::response::IntoResponse;
use flate2::Compression;
use flate2::read::GzEncoder;
use parlor_directory::StoredScripts;
use parlor_host::HostError;
use tokio::task::spawn_blocking;

use super::extract::{Address, App, Segments};
use super::web::{accepts, media_type};
use crate::error::ApiError;

const VERSION_LENGTH: usize = 32;
/// A larger file is sent as it is, since compressing it would take too long.
const MOST_PACKED_BYTES: usize = 1 << 20;

pub(super) async fn file(
    app: App,
    Address(address): Address,
    Segments((owner, path)): Segments<(String, String)>,
    asked: HeaderMap,
) -> Result<impl IntoResponse, ApiError> {
    let is_version = owner.len() == VERSION_LENGTH && owner.bytes().all(|byte| byte.is_ascii_hexdigit());
    let _turn = app.limits.public_work.turn(&address).await?;
    let bytes = match app.archive.catalog.file(&owner, &path) {
        None if is_version => {
            StoredScripts(app.archive.directory.clone()).file(owner, &path).await?.map(Cow::Owned)
        }
        offered => offered,
    };
    let bytes = bytes
        .ok_or_else(|| ApiError::new(StatusCode::NOT_FOUND, "no_such_file", "There is no such file."))?;
    let media_type = media_type(&path);
    let is_text =
        media_type.starts_with("text/") || media_type.ends_with("json") || media_type.ends_with("xml");
    let packs = is_text && bytes.len() <= MOST_PACKED_BYTES && accepts(&asked, "gzip");
    let bytes = if packs { Cow::Owned(gzip(bytes).await?) } else { bytes };
    let headers = [
        (header::CACHE_CONTROL, if is_version { "public, max-age=31536000, immutable" } else { "no-cache" }),
        // A sandboxed page has no origin, so even its own modules and fonts come from another.
        (header::ACCESS_CONTROL_ALLOW_ORIGIN, "*"),
        (header::REFERRER_POLICY, "no-referrer"),
        (header::VARY, "accept-encoding"),
    ];
    Ok((
        headers,
        [(header::CONTENT_TYPE, media_type), (header::CONTENT_SECURITY_POLICY, policy(&asked))],
        packs.then_some([(header::CONTENT_ENCODING, "gzip")]),
        bytes,
    ))
}

async fn gzip(bytes: Cow<'static, [u8]>) -> Result<Vec<u8>, HostError> {
    let pack = move || {
        let mut packed = Vec::new();
        GzEncoder::new(&*bytes, Compression::default()).read_to_end(&mut packed).map(|_| packed)
    };
    spawn_blocking(pack).await.ok().and_then(Result::ok).ok_or(HostError::Unavailable)
}

/// WebKit gives `'self'` no meaning in a sandbox, nor a host without a scheme, so both addresses are named too.
fn policy(asked: &HeaderMap) -> String {
    let is_plain =
        |host: &&str| host.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-:".contains(&byte));
    let host = asked.get(header::HOST).and_then(|host| host.to_str().ok()).filter(is_plain);
    let host = host.map(|host| format!("http://{host} https://{host}")).unwrap_or_default();
    format!(
        "sandbox allow-scripts allow-forms; default-src 'self' {host} 'unsafe-inline' 'wasm-unsafe-eval' data: blob:; \
         object-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'self' {host}"
    )
}
