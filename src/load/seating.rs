//! Making guests and rooms, and opening their sockets.

use std::time::Duration;

use anyhow::{Context, bail, ensure};
use futures_util::SinkExt;
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async_with_config};
use tungstenite::Message;
use tungstenite::protocol::WebSocketConfig;

pub const PATIENCE: Duration = Duration::from_secs(30);

pub type Socket = WebSocketStream<MaybeTlsStream<TcpStream>>;

/// A server, and the kind of room to make there.
pub struct Venue {
    agent: ureq::Agent,
    url: String,
    game: String,
    options: Value,
    pub players: usize,
    pub spectators: usize,
}

impl Venue {
    pub async fn find(
        url: String,
        game: String,
        options: Value,
        players: Option<u8>,
        spectators: u16,
    ) -> anyhow::Result<Self> {
        let config = crate::http_client::config().timeout_global(Some(PATIENCE));
        let agent =
            config.proxy(None).max_idle_connections(64).max_idle_connections_per_host(64).build().into();
        let venue = Self { agent, url, game, options, players: 0, spectators: spectators.into() };
        let listed = venue.ask("/games", "", None).await?;
        let found = listed["games"].as_array().into_iter().flatten().find(|game| game["id"] == *venue.game);
        let found = found.with_context(|| format!("the server has no game {:?}", venue.game))?;
        let [least, most] = ["min_players", "max_players"].map(|key| found[key].as_u64().unwrap_or(1));
        let players = players.map_or(least.max(2).min(most), u64::from);
        ensure!((least..=most).contains(&players), "this game takes from {least} to {most} players");
        Ok(Self { players: players as usize, ..venue })
    }

    /// A new guest's token, and their socket.
    pub async fn admit(&self) -> anyhow::Result<(String, Socket)> {
        let guest = self.ask("/guests", "", Some(json!({"name": "Load"}))).await?;
        let token = guest["token"].as_str().context("the server gave no token")?.to_owned();
        let address = format!("{}/api/v1/connect", self.url.replacen("http", "ws", 1));
        let config = WebSocketConfig::default().read_buffer_size(4096);
        let connecting =
            tokio::time::timeout(PATIENCE, connect_async_with_config(address, Some(config), true));
        let (mut socket, _) = connecting.await?.context("cannot open a socket")?;
        socket.send(Message::text(json!({"type": "hello", "token": token}).to_string())).await?;
        Ok((token, socket))
    }

    /// Starts a game for these guests, the players first, and gives the room's id.
    pub async fn open_room(&self, tokens: &[String]) -> anyhow::Result<String> {
        let room =
            self.ask("/rooms", &tokens[0], Some(json!({"game": self.game, "options": self.options}))).await?;
        let id = room["id"].as_str().context("the server gave no room")?;
        for (index, token) in tokens.iter().enumerate().skip(1) {
            let way = if index < self.players { "join" } else { "watch" };
            self.ask(&format!("/rooms/{id}/{way}"), token, Some(json!({"invite": room["invite"]}))).await?;
        }
        self.ask(&format!("/rooms/{id}/start"), &tokens[0], Some(json!({}))).await?;
        Ok(id.to_owned())
    }

    async fn ask(&self, path: &str, token: &str, body: Option<Value>) -> anyhow::Result<Value> {
        let (agent, url, bearer) =
            (self.agent.clone(), format!("{}/api/v1{path}", self.url), format!("Bearer {token}"));
        let exchange = tokio::task::spawn_blocking(move || {
            let mut response = match body {
                Some(body) => agent.post(url).header("authorization", bearer).send(body.to_string())?,
                None => agent.get(url).call()?,
            };
            Ok::<_, ureq::Error>((response.status().as_u16(), response.body_mut().read_to_string()?))
        });
        let (status, text) = exchange.await?.with_context(|| format!("cannot reach {}", self.url))?;
        let answer: Value =
            serde_json::from_str(&text).with_context(|| format!("{} is not a Parlor server", self.url))?;
        match status {
            200..300 => Ok(answer),
            429 => bail!("the server's limits refuse this load; start it with --no-rate-limits"),
            _ => bail!("the server answered {path} with {status}: {}", answer["error"]["message"]),
        }
    }
}
