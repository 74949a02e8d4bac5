mod daily;
mod dev;
mod extract;
mod feed;
mod people;
mod rooms;
mod server;
mod web;

use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::http::{HeaderName, HeaderValue, StatusCode, header};
use axum::middleware::map_response;
use axum::response::Response;
use axum::routing::{get, post};
use parlor_host::Call;

use crate::error::ApiError;
use crate::{Gateway, socket};

type App = State<Arc<Gateway>>;
type Answer<T> = Result<axum::Json<T>, ApiError>;
/// JSON that the host has already written.
type Relayed = Result<([(HeaderName, &'static str); 1], String), ApiError>;

pub(crate) fn routes(gateway: Arc<Gateway>) -> Router {
    let api = Router::new()
        .route("/server", get(server::info))
        .route("/games", get(server::games))
        .route("/feed", get(feed::page))
        .route("/qr", post(server::qr_code))
        .route("/guests", post(people::admit_guest))
        .route("/accounts", post(people::upgrade))
        .route("/login", post(people::log_in))
        .route("/logout", post(people::log_out))
        .route("/me", get(people::me))
        .route("/me/rooms", get(rooms::own))
        .route("/me/games", get(rooms::past_games))
        .route("/leaderboards/{game}", get(daily::leaderboard))
        .route("/leaderboards/{game}/{room}", get(daily::replay))
        .route("/match", post(rooms::find_match))
        .route("/codes", post(rooms::find_code))
        .route("/rooms", get(rooms::listed).post(rooms::open))
        .route("/rooms/{room}", get(rooms::state))
        .route("/rooms/{room}/events", get(rooms::events))
        .route("/rooms/{room}/reports/{name}", get(rooms::report))
        .route("/rooms/{room}/actions", post(rooms::act))
        .route("/rooms/{room}/preview", post(rooms::preview))
        .route("/rooms/{room}/join", post(rooms::join))
        .route("/rooms/{room}/watch", post(rooms::watch))
        .route("/rooms/{room}/leave", post(rooms::leave))
        .route("/rooms/{room}/start", post(rooms::start))
        .route("/rooms/{room}/end", post(rooms::end))
        .route("/rooms/{room}/bots", post(rooms::add_bot))
        .route("/rooms/{room}/remove", post(rooms::remove))
        .route("/rooms/{room}/hand-over", post(rooms::hand_over))
        .route("/rooms/{room}/again", post(rooms::play_again))
        .route("/rooms/{room}/forks", get(rooms::forks).post(rooms::fork))
        .route("/rooms/{room}/chat", get(rooms::chat).post(rooms::say))
        .route("/connect", get(socket::connect));
    let api = if gateway.host.is_in_development() {
        api.route("/dev/rooms/{room}", get(dev::secrets))
    } else {
        api
    };
    let for_players = Router::new().nest("/api/v1", api).fallback(web::file);
    if gateway.config.serves_players { for_players } else { Router::new() }
        .route("/healthz", get(async || "ok\n"))
        .route("/readyz", get(server::readiness))
        .route("/metrics", get(server::metrics))
        .method_not_allowed_fallback(async || {
            ApiError::new(StatusCode::METHOD_NOT_ALLOWED, "wrong_method", "This route takes another method.")
        })
        .layer(map_response(async |response| with_safe_headers(response)))
        .with_state(gateway)
}

async fn relay(app: App, call: Call) -> Relayed {
    Ok(([(header::CONTENT_TYPE, "application/json")], app.host.call(call).await?))
}

fn with_safe_headers(mut response: Response) -> Response {
    let headers = response.headers_mut();
    headers.entry(header::CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    response
}
