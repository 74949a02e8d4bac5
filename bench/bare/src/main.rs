//! What a move costs with no rules, views, patches or checks: parlor-bare RECORDING DATABASE [ADDRESS]
//!
//! Every room repeats one game that `bench/peers/recording.ts` has recorded on Parlor. Whatever its players send,
//! it stores the next records as Parlor does, and then sends the frames that Parlor sent.

mod recording;
mod rooms;
mod store;

use std::sync::Arc;

use anyhow::Context;
use axum::extract::{State, WebSocketUpgrade};
use axum::http::HeaderMap;
use axum::routing::{get, post};
use axum::serve::ListenerExt;
use axum::{Json, Router};
use recording::Recording;
use rooms::Rooms;
use serde_json::{Value, json};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[tokio::main(flavor = "current_thread")]
async fn main() -> anyhow::Result<()> {
    let argument =
        |index| std::env::args().nth(index).context("usage: parlor-bare RECORDING DATABASE [ADDRESS]");
    let recording: &'static Recording = Box::leak(serde_json::from_slice(&std::fs::read(argument(1)?)?)?);
    let (jobs, mut stored) = store::start(&argument(2)?)?;
    let rooms = Arc::new(Rooms::new(recording, jobs));
    let seats = recording.first.len();
    let games = json!({"games": [{"id": recording.game, "min_players": seats, "max_players": seats}]});
    // All rooms have the recording's id, so the invitation tells them apart.
    // Each body is read, or the connection would not be kept.
    let routes = Router::new()
        .route("/games", get(Json(games)))
        .route(
            "/guests",
            post(async |State(rooms): Shared, _: String| Json(json!({"token": rooms.admit().await}))),
        )
        .route(
            "/rooms",
            post(async move |State(rooms): Shared, headers: HeaderMap, _: String| {
                Json(json!({"id": recording.room, "invite": rooms.seat(token(&headers), None).await}))
            }),
        )
        .route("/rooms/{room}/join", post(join))
        .route("/rooms/{room}/start", post(async |_: String| Json(json!({}))))
        .route(
            "/connect",
            get(async |State(rooms): Shared, upgrade: WebSocketUpgrade| {
                upgrade.read_buffer_size(512).on_upgrade(async move |socket| _ = rooms.serve(socket).await)
            }),
        );
    let app = Router::new().nest("/api/v1", routes).with_state(rooms.clone());
    let listener = tokio::net::TcpListener::bind(argument(3).as_deref().unwrap_or("127.0.0.1:0")).await?;
    println!("listening on http://{}", listener.local_addr()?);
    tokio::spawn(async move {
        while let Some(batch) = stored.recv().await {
            rooms.publish(batch).await;
        }
    });
    Ok(axum::serve(listener.tap_io(|stream| _ = stream.set_nodelay(true)), app).await?)
}

type Shared = State<Arc<Rooms>>;

async fn join(State(rooms): Shared, headers: HeaderMap, body: String) -> Json<Value> {
    let invite = serde_json::from_str::<Value>(&body).unwrap_or_default()["invite"].as_u64();
    rooms.seat(token(&headers), invite.map(|room| room as usize)).await;
    Json(json!({}))
}

fn token(headers: &HeaderMap) -> &str {
    headers.get("authorization").and_then(|it| it.to_str().ok()?.strip_prefix("Bearer ")).unwrap_or_default()
}
