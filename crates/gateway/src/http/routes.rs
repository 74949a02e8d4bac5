use std::sync::Arc;

use axum::Router;
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::{from_fn, map_response};
use axum::response::Response;
use axum::routing::get;

use super::answers::Plain;
use super::openapi::Routes;
use super::{
    admin, clubs, cookie, daily, dev, feed, game_files, history, members, observe, people, rooms, server, web,
};
use crate::error::ApiError;
use crate::gateway::Gateway;
use crate::socket;

pub(crate) fn routes(gateway: Arc<Gateway>) -> Router {
    let routes = Routes::new()
        .get("/healthz", async || Plain("ok\n"), "health", "Whether the process runs")
        .get("/readyz", server::readiness, "readiness", "Whether it can serve")
        .get("/metrics", server::metrics, "metrics", "Figures for Prometheus");
    let router = if gateway.config.serves_players {
        let mut routes = admin::routes(clubs::routes(for_players(routes.under("/api/v1"))));
        if gateway.config.development {
            routes = dev::routes(routes);
        }
        routes.documented().route("/games/{owner}/{*path}", get(game_files::file)).fallback(web::file)
    } else {
        routes.undocumented()
    };
    router
        .method_not_allowed_fallback(async || {
            ApiError::new(StatusCode::METHOD_NOT_ALLOWED, "wrong_method", "This route takes another method.")
        })
        .layer(map_response(async |response| with_safe_headers(response)))
        .layer(from_fn(observe::observe))
        .with_state(gateway)
}

fn for_players(routes: Routes) -> Routes {
    routes
        .get("/server", server::info, "server", "The version, and how the server was started")
        .get("/games", server::games, "games", "The games, with their bots and default options")
        .get("/feed", feed::page, "feed", "A page of every room's public events")
        .post("/qr", server::qr_code, "qr", "A QR code of a text")
        .post("/guests", people::admit_guest, "createGuest", "Become a guest")
        .post("/accounts", people::upgrade, "createAccount", "Turn your guest into an account")
        .post("/signup", people::sign_up, "signUp", "Make an account without being a guest first")
        .post("/login", people::log_in, "logIn", "Get a token for an account")
        .post("/logout", people::log_out, "logOut", "End this token, and close its sockets")
        .get("/me", people::me, "me", "Who you are")
        .post("/me/name", people::rename, "rename", "Change your name")
        .post(
            "/me/password",
            people::change_password,
            "changePassword",
            "Change it, and end your other tokens",
        )
        .post("/me/device-code", people::offer_device_code, "deviceCode", "A code for another device")
        .post("/devices", people::add_device, "addDevice", "Get a token with another device's code")
        .post("/remember", cookie::remember, "remember", "Keep your token in this browser's cookie")
        .post("/recall", cookie::recall, "recall", "The session in this browser's cookie")
        .get("/me/rooms", rooms::own, "myRooms", "The unfinished rooms that you are in")
        .get("/me/games", rooms::past_games, "myGames", "Your finished games")
        .get("/leaderboards/{game}", daily::leaderboard, "leaderboard", "A daily game's top teams")
        .get("/leaderboards/{game}/{room}", daily::replay, "teamReplay", "How a team of a past day played")
        .post("/match", rooms::find_match, "match", "Sit down with strangers")
        .post("/codes", rooms::find_code, "findCode", "The invitation behind a short code")
        .get("/rooms", rooms::listed, "listedRooms", "The listed rooms, newest first")
        .post("/rooms", rooms::open, "createRoom", "Make a room, and host it from seat 0")
        .get("/rooms/{room}", history::state, "room", "The room as you see it")
        .get("/rooms/{room}/events", history::events, "events", "A page of the events that you may see")
        .get("/rooms/{room}/reports/{name}", history::report, "report", "A file that the game writes")
        .post("/rooms/{room}/actions", rooms::act, "act", "Act; the same id again has no second effect")
        .post("/rooms/{room}/preview", rooms::preview, "preview", "The lobby, before joining")
        .post("/rooms/{room}/join", members::join, "join", "Take a seat")
        .post("/rooms/{room}/watch", members::watch, "watch", "Become a spectator")
        .post("/rooms/{room}/show", members::show, "show", "Become a shared screen")
        .post("/rooms/{room}/leave", members::leave, "leave", "Leave the room")
        .post("/rooms/{room}/stand", members::stand, "stand", "Give up your seat, and stay to watch")
        .post("/rooms/{room}/move", members::change_seat, "move", "Take another seat")
        .post("/rooms/{room}/wait", members::wait, "wait", "Join or leave the waiting list for a seat")
        .post(
            "/rooms/{room}/co-hosts",
            members::name_co_host,
            "nameCoHost",
            "As host, name or drop a co-host",
        )
        .post("/rooms/{room}/start", members::start, "start", "As host, start the game")
        .post("/rooms/{room}/end", members::end, "end", "As host, end the game")
        .post("/rooms/{room}/bots", members::add_bot, "addBot", "As host, seat a bot")
        .post("/rooms/{room}/remove", members::remove, "remove", "As host, remove someone")
        .post(
            "/rooms/{room}/hand-over",
            members::hand_over,
            "handOver",
            "As host, give a seat to a spectator",
        )
        .post("/rooms/{room}/claim", members::claim, "claim", "Ask for your seat back, from a new device")
        .post("/rooms/{room}/decline", members::decline, "decline", "Drop a claim to a seat")
        .post("/rooms/{room}/lock", members::lock, "lock", "As host, lock or unlock the room")
        .post("/rooms/{room}/renew", members::renew, "renew", "As host, replace the link and the code")
        .post("/rooms/{room}/again", rooms::play_again, "playAgain", "The next room, made if need be")
        .get("/rooms/{room}/forks", history::forks, "forks", "The moments that can be played on from")
        .post("/rooms/{room}/forks", rooms::fork, "fork", "Play on from a moment, in a new room")
        .get("/rooms/{room}/chat", rooms::chat, "chat", "The last 100 messages")
        .post("/rooms/{room}/chat", rooms::say, "say", "Say something")
        .get("/connect", socket::connect, "connect", "Follow rooms and act, over a WebSocket")
}

fn with_safe_headers(mut response: Response) -> Response {
    let headers = response.headers_mut();
    headers.entry(header::CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    response
}
