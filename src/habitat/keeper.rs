//! A player's own keeper, as a process. Its clue leaves it only when the game has ended.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use clap::Args;
use parlor_habitat::puzzle::{ClueFile, Map, Opening, SealedMap};
use parlor_habitat::{Action, Wait};
use serde_json::{Value, json};
use tungstenite::stream::MaybeTlsStream;
use tungstenite::{Message, WebSocket};

use crate::address;
use crate::files::parse_file;

const PAUSE_BEFORE_RECONNECTING: Duration = Duration::from_secs(1);
/// The server pings every 20 seconds.
const LONGEST_SILENCE: Duration = Duration::from_secs(45);

const REQUEST_TIMEOUT: Duration = Duration::from_secs(30);
const FOREIGN_FILE: &str = "this clue file is not from this room's deal";

type Socket = WebSocket<MaybeTlsStream<std::net::TcpStream>>;

#[derive(Args)]
pub struct Keeper {
    /// The server
    #[arg(long, value_name = "URL", default_value = "http://127.0.0.1:4000", value_parser = address::origin)]
    url: String,
    /// The room's id, as in its link
    #[arg(long, value_name = "ID")]
    room: String,
    /// Your clue file. Your token is read from PARLOR_TOKEN, which keeps it out of the list of processes.
    #[arg(long, value_name = "FILE")]
    clue: PathBuf,
}

impl Keeper {
    pub fn run(self) -> anyhow::Result<()> {
        let file: ClueFile = parse_file(&self.clue)?;
        let token = std::env::var("PARLOR_TOKEN")
            .context("set PARLOR_TOKEN to the token of the player in this seat")?;
        let mut socket = self.connect(&token).with_context(|| format!("cannot connect to {}", self.url))?;
        while !self.keep(&mut socket, &file, &token)? {
            tracing::warn!("the connection is lost; reconnecting");
            socket = loop {
                std::thread::sleep(PAUSE_BEFORE_RECONNECTING);
                if let Ok(socket) = self.connect(&token) {
                    break socket;
                }
            };
        }
        Ok(writeln!(io::stdout(), "The game is over.")?)
    }

    fn connect(&self, token: &str) -> anyhow::Result<Socket> {
        let (mut socket, _) =
            tungstenite::connect(format!("{}/api/v1/connect", self.url.replacen("http", "ws", 1)))?;
        match socket.get_ref() {
            MaybeTlsStream::Plain(stream) => stream.set_read_timeout(Some(LONGEST_SILENCE))?,
            #[cfg(feature = "tls")]
            MaybeTlsStream::Rustls(stream) => stream.sock.set_read_timeout(Some(LONGEST_SILENCE))?,
            _ => {}
        }
        for frame in
            [json!({"type": "hello", "token": token.trim()}), json!({"type": "subscribe", "room": self.room})]
        {
            socket.send(Message::text(frame.to_string()))?;
        }
        Ok(socket)
    }

    /// Says whether the game is over. If not, the connection has failed: on a new one, any open question is asked again.
    fn keep(&self, socket: &mut Socket, file: &ClueFile, token: &str) -> anyhow::Result<bool> {
        while let Ok(message) = socket.read() {
            let Ok(frame) = serde_json::from_slice::<Value>(&message.into_data()) else { continue };
            match (frame["type"].as_str(), frame["status"].as_u64()) {
                (Some("update"), _) if frame["status"] == "finished" => return Ok(true),
                (Some("update"), _) if frame["status"] == "waiting" => {
                    let is_seated = self.take_seat(&frame, file, token)?;
                    if !is_seated {
                        break;
                    }
                }
                (Some("update"), _) => {
                    let Some(action) = reply(&frame, file)? else { continue };
                    let id = format!("keeper-{}", frame["seq"]);
                    let act = json!({"type": "act", "room": self.room, "id": id, "action": action, "seen": frame["seq"]});
                    socket.send(Message::text(act.to_string())).ok();
                }
                (Some("error"), Some(429 | 503)) => break,
                // The player's browser, or an earlier frame of ours, answered first.
                (Some("error"), _) if frame["id"].is_string() => {}
                (Some("error"), _) => {
                    bail!("the server says: {}", frame["error"]["message"].as_str().unwrap_or("no"))
                }
                _ => {}
            }
        }
        Ok(false)
    }

    /// Moves the player to the file's seat. It gives false if the server could not be asked just now.
    fn take_seat(&self, update: &Value, file: &ClueFile, token: &str) -> anyhow::Result<bool> {
        // Seats change only in an update that has the lobby.
        let Some(lobby) = update.get("lobby").filter(|lobby| !lobby.is_null()) else { return Ok(true) };
        let sealed = lobby["options"]["sealed"].as_str().context("this room is not sealed")?;
        let dealt = sealed.parse::<SealedMap>()?.commitments;
        ensure!(file.clues.iter().all(|clue| dealt.contains(&clue.commitment())), FOREIGN_FILE);
        if update["seat"] == file.seat {
            return Ok(true);
        }
        let config = crate::http_client::config().proxy(None).max_redirects(0);
        let agent: ureq::Agent = config.timeout_global(Some(REQUEST_TIMEOUT)).build().into();
        let request = agent.post(format!("{}/api/v1/rooms/{}/join", self.url, self.room));
        let request = request.header("authorization", format!("Bearer {}", token.trim()));
        let Ok(mut response) = request.send_json(json!({"seat": file.seat})) else { return Ok(false) };
        match response.status().as_u16() {
            200..=299 => Ok(true),
            429 | 500.. => Ok(false),
            _ => {
                let refusal: Value = response.body_mut().read_json().unwrap_or_default();
                bail!(
                    "cannot take seat {}: {}",
                    file.seat,
                    refusal["error"]["message"].as_str().unwrap_or("no")
                )
            }
        }
    }
}

fn reply(update: &Value, file: &ClueFile) -> anyhow::Result<Option<Action>> {
    let (view, seat) = (&update["view"], &update["seat"]);
    ensure!(*seat == file.seat, "this clue file is for seat {}, and your seat is {seat}", file.seat);
    if view.is_null() {
        return Ok(None);
    }
    let commitments = json!(Vec::from_iter(file.clues.iter().map(Opening::commitment)));
    ensure!(view["players"][usize::from(file.seat)]["commitments"] == commitments, FOREIGN_FILE);
    if update["legal"][0]["type"] == "open" {
        return Ok(Some(Action::Open { clues: file.clues.clone() }));
    }
    let map: Map = serde_json::from_value(view["map"].clone())?;
    Ok(match serde_json::from_value(view["waiting"].clone()) {
        Ok(Wait::Answer { seat, clue, space }) if seat.0 == file.seat => {
            let own = file.clues.get(usize::from(clue));
            own.map(|own| Action::Answer { space, clue, fits: own.clue.allows(&map).contains(space) })
        }
        _ => None,
    })
}
