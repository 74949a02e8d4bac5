use std::time::Instant;

use axum::extract::{MatchedPath, Request};
use axum::middleware::Next;
use axum::response::Response;

use crate::metrics;

/// Counts and logs each request. Only the route's pattern is logged, since a real path or query can hold anything.
pub(super) async fn observe(request: Request, next: Next) -> Response {
    let (began, method) = (Instant::now(), request.method().clone());
    let route = request.extensions().get::<MatchedPath>().cloned();
    let response = next.run(request).await;
    let status = response.status().as_u16();
    metrics::note_answer(status);
    let route = route.as_ref().map_or("other", MatchedPath::as_str);
    tracing::debug!(%method, route, status, micros = began.elapsed().as_micros() as u64, "answered");
    response
}
