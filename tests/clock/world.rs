use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use parlor_core::{Seed, Seq, Timestamp};
use parlor_directory::Leaderboards;
use parlor_directory::tables::NAMES;
use parlor_fourplay::{Fourplay, WordList};
use parlor_habitat::Habitat;
use parlor_host::{
    Archive, Blueprint, Catalog, Handles, Host, HostConfig, HostError, Submission, Subscriber,
};
use parlor_lobby::{Command, RoomId, UserId};
use parlor_log::SqliteLog;
use parlor_rps::Rps;
use serde_json::{Value, json};

pub const DAY: u32 = 20_800;
const MINUTE_MS: u64 = 60_000;

pub struct World {
    pub host: Handles,
    pub archive: Archive,
    now: Arc<AtomicU64>,
    moves: AtomicU64,
}

/// A socket that throws away what it is sent.
struct Socket;

impl Subscriber for Socket {
    fn update(&self, _: Seq, _: String) {}
    fn end(&self, _: &RoomId, _: &HostError) {}
}

pub fn user(name: &str) -> UserId {
    UserId(name.into())
}

/// Runs a server from the given minute of `DAY`, and stops it dead afterwards.
pub fn serve<T>(folder: &Path, minute: u64, scene: impl AsyncFnOnce(&World) -> T) -> T {
    tokio::runtime::Runtime::new().unwrap().block_on(async {
        let now = Arc::new(AtomicU64::new(Timestamp::start_of_day(DAY).0 + minute * MINUTE_MS));
        let time = now.clone();
        let clock = Arc::new(move || Timestamp(time.load(Ordering::SeqCst)));
        let log = Arc::new(SqliteLog::open(folder).unwrap());
        let catalog = Catalog::default()
            .with(Fourplay::new(WordList::built_in(), Seed::from_number(1)))
            .with(Rps)
            .with(Habitat);
        let config = HostConfig {
            clock,
            absence_grace: Duration::ZERO,
            bot_pause: Duration::ZERO,
            ..HostConfig::default()
        };
        let archive = Archive::new(log, catalog);
        let host = Host::start(archive.clone(), config);
        scene(&World { host, archive, now, moves: AtomicU64::new(minute << 20) }).await
    })
}

impl World {
    pub async fn matched(&self, name: &str) -> RoomId {
        self.host.new_rooms.find_match(&user(name), "fourplay".into()).await.unwrap().id
    }

    pub async fn private_team(&self, name: &str) -> RoomId {
        let room = self.open(name, "fourplay", json!({})).await;
        self.host.rooms.submit(&room, &user(name), Submission::Command(Command::Start)).await.unwrap();
        room
    }

    /// A listed room, so that others need no invitation.
    pub async fn open(&self, name: &str, game: &str, options: Value) -> RoomId {
        self.name(name).await;
        let options = serde_json::value::to_raw_value(&options).ok();
        self.host
            .new_rooms
            .open(&user(name), Blueprint { options, listed: true, ..Blueprint::new(game.into()) })
            .await
            .unwrap()
            .id
    }

    /// Gives the code of a refusal.
    pub async fn command(&self, room: &RoomId, name: &str, command: Value) -> Result<(), String> {
        let command = Submission::Command(serde_json::from_value(command).unwrap());
        self.host
            .rooms
            .submit(room, &user(name), command)
            .await
            .map(drop)
            .map_err(|error| error.code().to_owned())
    }

    pub async fn connect(&self, room: &RoomId, name: &str) -> Arc<dyn Subscriber> {
        let socket: Arc<dyn Subscriber> = Arc::new(Socket);
        self.host.rooms.subscribe(room, &user(name), Default::default(), &socket).await.unwrap();
        self.settle(room).await;
        socket
    }

    pub async fn disconnect(&self, room: &RoomId, socket: &Arc<dyn Subscriber>) {
        self.host.rooms.unsubscribe(room, socket).await;
        self.settle(room).await;
    }

    /// Has the room look at the clock and its sockets, and gives its lobby. Nobody counts as present for this.
    pub async fn settle(&self, room: &RoomId) -> Value {
        self.host.rooms.preview(room, None, None).await.ok();
        json!(self.host.rooms.preview(room, None, None).await.ok())
    }

    /// A user without a name counts as erased.
    pub async fn name(&self, name: &str) {
        self.archive.log.edit(vec![NAMES.put(&user(name), &name.to_owned())]).await.unwrap();
    }

    pub async fn state(&self, room: &RoomId, name: &str) -> Value {
        json!(self.host.rooms.state(room, &user(name)).await.unwrap())
    }

    pub async fn act(&self, room: &RoomId, name: &str, action: &Value) -> Result<(), HostError> {
        let (id, action) = (
            self.moves.fetch_add(1, Ordering::SeqCst).to_string(),
            serde_json::value::to_raw_value(action).unwrap(),
        );
        self.host.rooms.submit(room, &user(name), Submission::Act { id, action, seen: None }).await.map(drop)
    }

    /// The same swaps for everyone, after this many that cancel out.
    pub async fn play(&self, room: &RoomId, name: &str, wasted: usize, swaps: usize) {
        let legal = self.state(room, name).await["legal"].clone();
        for index in std::iter::repeat_n(0, wasted).chain((0..swaps).map(|swap| swap * 7 % 24)) {
            self.act(room, name, &legal[index]).await.unwrap();
        }
    }

    pub async fn leaderboard(&self, day: u32, name: &str) -> Value {
        let today = Timestamp(self.now.load(Ordering::SeqCst)).day();
        json!(
            Leaderboards(self.archive.directory.clone())
                .of("fourplay", day, today, Some(&user(name)))
                .await
                .unwrap()
        )
    }

    pub fn pass_minutes(&self, minutes: u64) {
        self.now.fetch_add(minutes * MINUTE_MS, Ordering::SeqCst);
    }

    pub fn pass_seconds(&self, seconds: u64) {
        self.now.fetch_add(seconds * 1000, Ordering::SeqCst);
    }

    pub async fn until(&self, condition: impl AsyncFn() -> bool) {
        let wait = async {
            while !condition().await {
                tokio::time::sleep(Duration::from_millis(10)).await;
            }
        };
        tokio::time::timeout(Duration::from_secs(30), wait).await.expect("it never happened");
    }
}
