//! One seat's client. It plays from `legal`, retries and resumes, and writes down all that it is told.

use std::io::ErrorKind;
use std::net::TcpStream;
use std::time::{Duration, Instant};

use parlor_core::Random;
use serde_json::{Value, json};
use tungstenite::{Error, Message, WebSocket};

use crate::party::{Activity, Party};

const THINKING: Duration = Duration::from_millis(25);
const RETRY_PAUSE: Duration = Duration::from_millis(25);
/// Odd seats try the other gateway after this much silence. Even seats never give up on an open
/// socket, so an answer or an update that the cluster loses leaves their room stuck.
const IMPATIENCE: Duration = Duration::from_millis(1200);

/// What one client knows of one room.
#[derive(Clone, Default)]
pub struct Diary {
    pub seat: usize,
    pub token: String,
    pub acknowledged: Vec<Acknowledged>,
    pub updates: Vec<Update>,
    /// Answers that a correct cluster never gives to this client.
    pub surprises: Vec<String>,
    pub retries: usize,
    pub connections: usize,
}

#[derive(Clone)]
pub struct Acknowledged {
    pub id: String,
    pub action: Value,
    pub seq: usize,
}

#[derive(Clone)]
pub struct Update {
    pub seq: usize,
    pub events: Vec<Value>,
    /// In hold'em: the chips in the stacks and the pot.
    pub chips: Option<u64>,
}

pub struct Player<'a> {
    party: &'a Party,
    activity: &'a Activity,
    room: &'a str,
    random: Random,
    diary: Diary,
    /// The last update, until it has been acted on.
    prompt: Value,
    finished: bool,
    pending: Option<Pending>,
    actions: usize,
    /// Nothing is sent before this.
    resting_until: Instant,
}

struct Pending {
    frame: Value,
    first_sent: Instant,
    is_sent: bool,
}

type Socket = WebSocket<TcpStream>;

impl<'a> Player<'a> {
    pub fn new(
        party: &'a Party,
        activity: &'a Activity,
        room: &'a str,
        diary: Diary,
        random: Random,
    ) -> Self {
        let (prompt, resting_until) = (Value::Null, Instant::now());
        Self {
            party,
            activity,
            room,
            random,
            diary,
            prompt,
            finished: false,
            pending: None,
            actions: 0,
            resting_until,
        }
    }

    /// Plays until the room or the party is over, and the fate of its last action is known.
    pub fn play(mut self) -> Diary {
        let mut gateway = self.random.index(self.party.gateways.len());
        while !self.is_done() {
            match self.connect(&self.party.gateways[gateway]) {
                Some(mut socket) => drop(self.converse(&mut socket)),
                None => std::thread::sleep(RETRY_PAUSE),
            }
            gateway = (gateway + 1) % self.party.gateways.len();
        }
        if let Some(pending) = &self.pending {
            self.diary.surprises.push(format!("no answer ever came to {}", pending.frame));
        }
        self.diary
    }

    fn is_done(&self) -> bool {
        self.party.is_abandoned() || self.pending.is_none() && (self.finished || self.party.is_over())
    }

    fn seq(&self) -> usize {
        self.diary.updates.last().map_or(0, |update| update.seq)
    }

    fn connect(&mut self, address: &str) -> Option<Socket> {
        let stream = TcpStream::connect(address).ok()?;
        stream.set_nodelay(true).ok()?;
        stream.set_read_timeout(Some(IMPATIENCE)).ok()?;
        let (mut socket, _) = tungstenite::client(format!("ws://{address}/api/v1/connect"), stream).ok()?;
        socket.get_ref().set_read_timeout(Some(Duration::from_millis(10))).ok()?;
        send(&mut socket, &json!({"type": "hello", "token": self.diary.token}))?;
        self.subscribe(&mut socket)?;
        self.diary.connections += 1;
        self.retry();
        Some(socket)
    }

    fn subscribe(&self, socket: &mut Socket) -> Option<()> {
        send(socket, &json!({"type": "subscribe", "room": self.room, "after": self.seq()}))
    }

    /// `None` when the socket is lost.
    fn converse(&mut self, socket: &mut Socket) -> Option<()> {
        let mut heard = Instant::now();
        while !self.is_done() {
            if self.resting_until <= Instant::now() {
                self.act(socket)?;
            }
            match socket.read() {
                Ok(Message::Text(text)) => {
                    heard = Instant::now();
                    self.hear(socket, serde_json::from_str(&text).unwrap())?;
                }
                Ok(Message::Close(_)) => return None,
                Ok(_) => {}
                Err(Error::Io(error))
                    if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut) => {}
                Err(_) => return None,
            }
            if self.diary.seat % 2 == 1 && heard.elapsed() > IMPATIENCE {
                return None;
            }
        }
        Some(())
    }

    fn act(&mut self, socket: &mut Socket) -> Option<()> {
        let acknowledged = self.diary.acknowledged.last().map_or(0, |last| last.seq);
        if self.pending.is_none()
            && self.seq() >= acknowledged
            && let Some(action) = choose(&self.prompt.take()["legal"], &mut self.random)
        {
            self.actions += 1;
            let id = format!("{}-{}", self.diary.seat, self.actions);
            let frame =
                json!({"type": "act", "room": self.room, "id": id, "action": action, "seen": self.seq()});
            self.pending = Some(Pending { frame, first_sent: Instant::now(), is_sent: false });
        }
        if let Some(pending) = self.pending.as_mut().filter(|pending| !pending.is_sent) {
            pending.is_sent = true;
            send(socket, &pending.frame)?;
        }
        Some(())
    }

    fn retry(&mut self) {
        if let Some(pending) = &mut self.pending {
            pending.is_sent = false;
            self.diary.retries += 1;
        }
    }

    fn hear(&mut self, socket: &mut Socket, frame: Value) -> Option<()> {
        let is_answer = self.pending.as_ref().is_some_and(|pending| pending.frame["id"] == frame["id"]);
        match (frame["type"].as_str().unwrap(), frame["status"].as_u64()) {
            ("update", _) => self.note_update(frame),
            ("ack", _) if is_answer => {
                let Pending { frame: mut sent, first_sent, .. } = self.pending.take()?;
                let (id, seq) = (frame["id"].as_str().unwrap().to_owned(), seq_of(&frame));
                self.diary.acknowledged.push(Acknowledged { id, action: sent["action"].take(), seq });
                self.activity.note(self.diary.seat, first_sent);
            }
            ("error", Some(503)) => {
                std::thread::sleep(RETRY_PAUSE);
                match (is_answer, frame["room"].is_string()) {
                    (true, _) => self.retry(),
                    (false, true) => self.subscribe(socket)?,
                    (false, false) => return None,
                }
            }
            // The game has moved on, or ended, and an update says how.
            ("error", Some(409)) if is_answer => self.pending = None,
            _ => {
                self.pending.take_if(|_| is_answer);
                self.diary.surprises.push(format!("was told {frame}"));
            }
        }
        Some(())
    }

    fn note_update(&mut self, mut update: Value) {
        let view = &update["view"];
        let stacks = view["seats"].as_array().into_iter().flatten().filter_map(|seat| seat["stack"].as_u64());
        let chips = view["pot"].as_u64().map(|pot| pot + stacks.sum::<u64>());
        let events = serde_json::from_value(update["events"].take()).unwrap();
        self.diary.updates.push(Update { seq: seq_of(&update), events, chips });
        self.finished = update["status"] == "finished";
        if self.prompt.is_null() {
            self.resting_until = Instant::now() + THINKING;
        }
        self.prompt = update;
    }
}

/// Any awaited move. Folds and searches are made rare, so that hands and games last.
fn choose(legal: &Value, random: &mut Random) -> Option<Value> {
    let offers = legal.as_array()?.iter();
    let offers =
        Vec::from_iter(offers.filter(|offer| offer["optional"] != true || offer["type"] == "sit_in"));
    let mut draw = || (!offers.is_empty()).then(|| offers[random.index(offers.len())].clone());
    let first = draw()?;
    if first["type"] == "fold" || first["type"] == "search" { draw() } else { Some(first) }
}

fn send(socket: &mut Socket, frame: &Value) -> Option<()> {
    socket.send(Message::text(frame.to_string())).ok()
}

fn seq_of(frame: &Value) -> usize {
    frame["seq"].as_u64().unwrap() as usize
}
