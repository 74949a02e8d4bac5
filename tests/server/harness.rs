use std::io::{BufRead, BufReader, ErrorKind};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Output, Stdio};
use std::time::{Duration, Instant};

use parlor_redis::testing::RedisServer;
use serde_json::{Value, json};
use tempfile::TempDir;
use tungstenite::{Message, WebSocket};

/// The test target `cluster` runs the same tests as `server`, each on a cluster of its own.
const TARGET: &str = env!("CARGO_CRATE_NAME");
const PATIENCE: Duration = Duration::from_secs(30);

pub struct Server {
    process: Child,
    pub address: String,
    pub data: TempDir,
    behind: Option<Behind>,
}

/// The rest of a cluster, of which the server is the gateway.
struct Behind {
    nodes: Vec<Server>,
    redis: RedisServer,
}

#[derive(Clone)]
pub struct User {
    agent: ureq::Agent,
    pub address: String,
    pub token: String,
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub body: Value,
}

#[derive(Clone)]
pub struct Room {
    pub id: String,
    pub invite: String,
}

pub struct Socket(pub WebSocket<TcpStream>);

/// Another release's, to make its fixtures or to see that a test fails on it.
fn binary() -> String {
    std::env::var("PARLOR_BIN").unwrap_or_else(|_| env!("CARGO_BIN_EXE_parlor").to_owned())
}

pub fn parlor(arguments: &[&str]) -> Output {
    Command::new(binary()).args(arguments).output().unwrap()
}

pub fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

pub fn throw(hand: &str) -> Value {
    json!({"type": "throw", "hand": hand})
}

#[track_caller]
pub fn eventually<T>(mut attempt: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(value) = attempt() {
            return value;
        }
        assert!(start.elapsed() < PATIENCE, "it never happened");
        std::thread::sleep(Duration::from_millis(20));
    }
}

impl Server {
    pub fn start() -> Self {
        Self::start_with(TempDir::new().unwrap(), &["--no-rate-limits"])
    }

    pub fn start_with(data: TempDir, flags: &[&str]) -> Self {
        if TARGET != "cluster" {
            return Self::alone(data, flags);
        }
        let redis = RedisServer::start();
        let nodes = Vec::from(["games", "games", "lobby"].map(|role| Self::node(&redis.url(), role, flags)));
        let mut gateway = Self::alone(data, &[&["--bus", &redis.url(), "--role", "gateway"], flags].concat());
        gateway.behind = Some(Behind { nodes, redis });
        gateway
    }

    pub fn node(bus: &str, role: &str, flags: &[&str]) -> Self {
        Self::alone(TempDir::new().unwrap(), &[&["--bus", bus, "--role", role], flags].concat())
    }

    pub fn alone(data: TempDir, flags: &[&str]) -> Self {
        let (process, address) = spawn("127.0.0.1:0", data.path(), flags).unwrap();
        Self { process, address, data, behind: None }
    }

    pub fn pid(&self) -> u32 {
        self.process.id()
    }

    #[cfg(unix)]
    pub fn start_with_file_limit(soft_limit: u32) -> Self {
        let (mut shell, data) = (Command::new("sh"), TempDir::new().unwrap());
        shell.args([
            "-c",
            &format!(r#"ulimit -Sn {soft_limit} && exec "$0" "$@""#),
            env!("CARGO_BIN_EXE_parlor"),
        ]);
        Self::start_by(shell, data)
    }

    pub fn start_by(command: Command, data: TempDir) -> Self {
        let (process, address) = spawn_by(command, "127.0.0.1:0", data.path(), &[]).unwrap();
        Self { process, address, data, behind: None }
    }

    /// SIGKILL.
    pub fn kill(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
        self.behind.iter_mut().for_each(|behind| behind.nodes.clear());
    }

    /// On the same port, which another test's client may hold for a moment.
    pub fn revive(&mut self) {
        let store = self.store();
        let flags = ["--no-rate-limits", &store];
        self.process = eventually(|| spawn(&self.address, self.data.path(), &flags)).0;
    }

    /// The flag that names its data.
    pub fn store(&self) -> String {
        match &self.behind {
            Some(behind) => format!("--bus={}", behind.redis.url()),
            None => format!("--data={}", self.folder()),
        }
    }

    pub fn folder(&self) -> &str {
        self.data.path().to_str().unwrap()
    }

    pub fn user(&self, token: &str) -> User {
        User::at(&self.address, token)
    }

    pub fn guest(&self, name: &str) -> User {
        self.user(self.user("").post("/guests", json!({"name": name})).ok()["token"].as_str().unwrap())
    }

    /// A started game, with its players by seat.
    pub fn game<const N: usize>(&self, game: &str, options: Value) -> (Room, [User; N]) {
        let players: [User; N] = std::array::from_fn(|seat| self.guest(&format!("Seat {seat}")));
        let room = players[0].open(json!({"game": game, "options": options}));
        players[1..].iter().for_each(|player| drop(player.join(&room).ok()));
        players[0].command(&room, "start").ok();
        (room, players)
    }

    pub fn assert_verifies(&self) {
        let output = parlor(&["verify", &self.store()]);
        assert!(output.status.success(), "{}{}", text(&output.stdout), text(&output.stderr));
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}

fn spawn(listen: &str, data: &Path, flags: &[&str]) -> Option<(Child, String)> {
    spawn_by(Command::new(binary()), listen, data, flags)
}

fn spawn_by(mut command: Command, listen: &str, data: &Path, flags: &[&str]) -> Option<(Child, String)> {
    command.args(["serve", "--listen", listen]).env("PARLOR_DATA", data).args(flags).stdout(Stdio::piped());
    let mut process = command.spawn().unwrap();
    let mut line = String::new();
    BufReader::new(process.stdout.take().unwrap()).read_line(&mut line).unwrap();
    match line.trim().strip_prefix("listening on http://") {
        Some(address) => Some((process, address.to_owned())),
        None => process.wait().ok().and(None),
    }
}

impl User {
    pub fn at(address: &str, token: &str) -> Self {
        let config = ureq::Agent::config_builder().http_status_as_error(false).proxy(None);
        let agent = config.timeout_global(Some(PATIENCE)).build().into();
        Self { agent, address: address.to_owned(), token: token.to_owned() }
    }

    /// `None` when the server did not answer.
    pub fn try_send(&self, path: &str, body: Option<&str>) -> Option<Reply> {
        let url = format!("http://{}/api/v1{path}", self.address);
        let bearer = format!("Bearer {}", self.token);
        let response = match body {
            Some(body) => self.agent.post(url).header("authorization", bearer).send(body),
            None => self.agent.get(url).header("authorization", bearer).call(),
        };
        let mut response = response.ok()?;
        let body = response.body_mut().read_to_string().ok()?;
        Some(Reply {
            status: response.status().as_u16(),
            body: serde_json::from_str(&body).unwrap_or(body.into()),
        })
    }

    pub fn get(&self, path: &str) -> Reply {
        self.try_send(path, None).unwrap()
    }

    pub fn post(&self, path: &str, body: Value) -> Reply {
        self.try_send(path, Some(&body.to_string())).unwrap()
    }

    /// With these headers alone. Also gives the cookie that the answer sets.
    pub fn post_with(&self, path: &str, headers: &[(&str, &str)]) -> (Reply, Option<String>) {
        let request = self.agent.post(format!("http://{}/api/v1{path}", self.address));
        let mut response =
            headers.iter().fold(request, |it, (name, value)| it.header(*name, *value)).send_empty().unwrap();
        let cookie = response.headers().get("set-cookie").map(|cookie| cookie.to_str().unwrap().to_owned());
        (Reply { status: response.status().as_u16(), body: response.body_mut().read_json().unwrap() }, cookie)
    }

    /// A page outside the API.
    pub fn fetch(&self, path: &str) -> (u16, String) {
        let mut response = self.agent.get(format!("http://{}{path}", self.address)).call().unwrap();
        (response.status().as_u16(), response.body_mut().read_to_string().unwrap())
    }

    pub fn open(&self, body: Value) -> Room {
        Room::from(self.post("/rooms", body).ok())
    }

    pub fn join(&self, room: &Room) -> Reply {
        self.post(&room.path("/join"), json!({"invite": room.invite}))
    }

    pub fn watch(&self, room: &Room) -> Reply {
        self.post(&room.path("/watch"), json!({"invite": room.invite}))
    }

    pub fn command(&self, room: &Room, name: &str) -> Reply {
        self.post(&room.path(&format!("/{name}")), json!({}))
    }

    pub fn act(&self, room: &Room, id: &str, action: Value) -> Reply {
        self.post(&room.path("/actions"), json!({"id": id, "action": action}))
    }

    #[track_caller]
    pub fn state(&self, room: &Room) -> Value {
        self.get(&room.path("")).ok()
    }

    pub fn records(&self, room: &Room) -> Vec<Value> {
        let mut records = Vec::new();
        loop {
            let page = self.get(&room.path(&format!("/events?after={}", records.len()))).ok();
            records.extend_from_slice(page["records"].as_array().unwrap());
            if page["more"] == false {
                return records;
            }
        }
    }

    pub fn events(&self, room: &Room) -> Vec<Value> {
        self.records(room).iter().flat_map(|record| record["events"].as_array().unwrap().clone()).collect()
    }

    pub fn socket(&self) -> Socket {
        let mut socket = Socket::open(&self.address);
        socket.send(json!({"type": "hello", "token": self.token}));
        socket
    }

    /// A socket that has had its first update.
    pub fn follow(&self, room: &Room) -> Socket {
        let mut socket = self.socket();
        socket.send(json!({"type": "subscribe", "room": room.id}));
        assert_eq!(socket.next().unwrap()["events"], json!([]));
        socket
    }
}

impl Reply {
    #[track_caller]
    pub fn ok(self) -> Value {
        assert_eq!(self.status, 200, "{}", self.body);
        self.body
    }

    #[track_caller]
    pub fn refused(self, status: u16, code: &str) -> String {
        assert_eq!((self.status, self.body["error"]["code"].as_str()), (status, Some(code)), "{}", self.body);
        self.body["error"]["message"].as_str().unwrap().to_owned()
    }
}

impl Room {
    pub fn path(&self, rest: &str) -> String {
        format!("/rooms/{}{rest}", self.id)
    }
}

impl From<Value> for Room {
    fn from(made: Value) -> Self {
        Self { id: made["id"].as_str().unwrap().into(), invite: made["invite"].as_str().unwrap().into() }
    }
}

impl Socket {
    pub fn open(address: &str) -> Self {
        let stream = TcpStream::connect(address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.set_nodelay(true).unwrap();
        Self(tungstenite::client(format!("ws://{address}/api/v1/connect"), stream).unwrap().0)
    }

    pub fn send(&mut self, frame: Value) {
        self.0.send(Message::text(frame.to_string())).unwrap();
    }

    pub fn act(&mut self, room: &Room, id: &str, action: Value) {
        self.send(json!({"type": "act", "room": room.id, "id": id, "action": action}));
    }

    /// The next frame, or the code with which the socket closed.
    pub fn next(&mut self) -> Result<Value, u16> {
        loop {
            match self.0.read() {
                Err(tungstenite::Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => {
                    panic!("no frame came")
                }
                Err(_) => return Err(1006),
                Ok(Message::Text(text)) => return Ok(serde_json::from_str(&text).unwrap()),
                Ok(Message::Close(frame)) => return Err(frame.map_or(0, |frame| frame.code.into())),
                _ => {}
            }
        }
    }

    pub fn until(&mut self, wanted: impl Fn(&Value) -> bool) -> Value {
        std::iter::repeat_with(|| self.next().unwrap()).find(wanted).unwrap()
    }

    pub fn error(&mut self) -> Value {
        self.until(|frame| frame["type"] == "error")
    }
}
