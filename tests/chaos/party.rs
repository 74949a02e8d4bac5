//! Everyone who uses the cluster: tables that play room after room, and a visitor to the lobby.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use parlor_core::Random;
use serde_json::{Value, json};

use crate::checker::Played;
use crate::harness::{Reply, Room, User, eventually};
use crate::player::{Diary, Player};

pub const STACK: u64 = 1_000_000;
/// A seat that has had no action acknowledged for this long, on a whole cluster, is stuck.
const STUCK_AFTER: Duration = Duration::from_secs(20);

pub struct Party {
    pub gateways: Vec<String>,
    tables: Vec<Table>,
    pub visitor: Activity,
    over: AtomicBool,
    abandoned: AtomicBool,
}

pub struct Table {
    game: &'static str,
    options: Value,
    /// It waits for a timer between hands, so its silences say nothing of failover.
    pauses: bool,
    pub room: Mutex<String>,
    pub activity: Activity,
}

pub struct Activity {
    /// For each seat, when its last acknowledged action was first sent.
    sent: Mutex<Vec<Option<Instant>>>,
    acknowledged: Mutex<Vec<Instant>>,
}

/// A party under way. Dropping it sends everyone home.
pub struct Running {
    pub party: Arc<Party>,
    threads: Vec<JoinHandle<Vec<Played>>>,
}

impl Party {
    pub fn start(gateways: Vec<String>, seed: u64) -> Running {
        let table = |game, seats, options: Value| Table {
            game,
            pauses: options["pause_seconds"] == 1,
            options,
            room: Mutex::default(),
            activity: Activity::new(seats),
        };
        let holdem = |pause| json!({"stack": STACK, "pause_seconds": pause, "turn_seconds": 600});
        let tables = vec![
            table("rps", 2, json!({"rounds": 1_000_000})),
            table("rps", 2, json!({"rounds": 100})),
            table("holdem", 3, holdem(0)),
            table("holdem", 2, holdem(0)),
            table("holdem", 2, holdem(1)),
            table("habitat", 3, json!({})),
            table("fourplay", 2, json!({})),
        ];
        let (over, abandoned) = Default::default();
        let party = Arc::new(Self { gateways, tables, visitor: Activity::new(1), over, abandoned });
        let threads = (0..=party.tables.len()).map(|index| {
            let (party, mut random) = (party.clone(), crate::random(seed, 1 + index as u64));
            std::thread::spawn(move || match party.tables.get(index) {
                Some(table) => party.host(table, &mut random),
                None => party.visit(&mut random),
            })
        });
        Running { threads: threads.collect(), party }
    }

    pub fn timed_tables(&self) -> impl Iterator<Item = &Table> {
        self.tables.iter().filter(|table| !table.pauses)
    }

    pub fn is_over(&self) -> bool {
        self.over.load(Ordering::Relaxed)
    }

    pub fn is_abandoned(&self) -> bool {
        self.abandoned.load(Ordering::Relaxed)
    }

    /// Waits until every seat has sent an action and had it acknowledged. The error says who is stuck.
    pub fn await_everyone(&self) -> Result<(), String> {
        let start = Instant::now();
        loop {
            let tables = self.tables.iter().filter(|table| !table.activity.all_acted_since(start));
            let rooms = tables.map(|table| format!("{} room {}", table.game, table.room.lock().unwrap()));
            let lobby = (!self.visitor.all_acted_since(start)).then(|| "the lobby".to_owned());
            let waiting = Vec::from_iter(rooms.chain(lobby));
            if waiting.is_empty() {
                return Ok(());
            } else if start.elapsed() > STUCK_AFTER {
                return Err(format!("stuck: {}", waiting.join(", ")));
            }
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    fn host(&self, table: &Table, random: &mut Random) -> Vec<Played> {
        let seats = table.activity.sent.lock().unwrap().len();
        let tokens = Vec::from_iter((0..seats).map(|_| self.guest(random)));
        let mut played = Vec::new();
        while !self.is_over() {
            let wish = json!({"game": table.game, "options": table.options});
            let room = Room::from(self.post(&tokens[0], "/rooms", &wish, random).ok());
            for token in &tokens[1..] {
                self.post(token, &room.path("/join"), &json!({"invite": room.invite}), random).ok();
            }
            let started = self.post(&tokens[0], &room.path("/start"), &json!({}), random);
            // A conflict means that an earlier try got through.
            assert!(matches!(started.status, 200 | 409), "{started:?}");
            table.room.lock().unwrap().clone_from(&room.id);
            let diaries = std::thread::scope(|scope| {
                let players = Vec::from_iter(tokens.iter().enumerate().map(|(seat, token)| {
                    let diary = Diary { seat, token: token.clone(), ..Diary::default() };
                    let random = crate::random(random.index(1 << 30) as u64, 0);
                    let player = Player::new(self, &table.activity, &room.id, diary, random);
                    scope.spawn(|| player.play())
                }));
                players.into_iter().map(|player| player.join().unwrap()).collect()
            });
            played.push(Played { game: table.game, room, diaries });
        }
        played
    }

    /// Keeps the lobby busy: asks for a match and for the list of rooms, and leaves.
    fn visit(&self, random: &mut Random) -> Vec<Played> {
        let token = self.guest(random);
        while !self.is_over() {
            let sent = Instant::now();
            let room = Room::from(self.post(&token, "/match", &json!({"game": "rps"}), random).ok());
            self.visitor.note_answer();
            // Either lobby may be asked for the list, so a few askings meet a fault in either.
            for _ in 0..8 {
                std::thread::sleep(Duration::from_millis(20));
                self.send(&token, "/rooms", None, random).ok();
                self.visitor.note_answer();
            }
            let left = self.post(&token, &room.path("/leave"), &json!({}), random);
            assert!(matches!(left.status, 200 | 403 | 409), "{left:?}");
            self.visitor.note(0, sent);
        }
        Vec::new()
    }

    fn guest(&self, random: &mut Random) -> String {
        self.post("", "/guests", &json!({"name": "Guest"}), random).ok()["token"].as_str().unwrap().to_owned()
    }

    fn post(&self, token: &str, path: &str, body: &Value, random: &mut Random) -> Reply {
        self.send(token, path, Some(&body.to_string()), random)
    }

    /// Tries either gateway until one has an answer.
    fn send(&self, token: &str, path: &str, body: Option<&str>, random: &mut Random) -> Reply {
        eventually(|| {
            assert!(!self.is_abandoned(), "no answer ever came to {path}");
            let user = User::at(&self.gateways[random.index(self.gateways.len())], token);
            user.try_send(path, body).filter(|reply| reply.status != 503)
        })
    }
}

impl Activity {
    fn new(seats: usize) -> Self {
        Self { sent: Mutex::new(vec![None; seats]), acknowledged: Mutex::default() }
    }

    pub fn note(&self, seat: usize, sent: Instant) {
        self.note_answer();
        self.sent.lock().unwrap()[seat] = Some(sent);
    }

    fn note_answer(&self) {
        self.acknowledged.lock().unwrap().push(Instant::now());
    }

    /// The longest wait for an acknowledgement since `start`.
    pub fn longest_silence(&self, start: Instant) -> Duration {
        let acknowledged = self.acknowledged.lock().unwrap();
        let since = &acknowledged[acknowledged.partition_point(|moment| *moment < start)..];
        let silences = std::iter::once(&start).chain(since).zip(since).map(|(from, to)| *to - *from);
        silences.max().unwrap_or_default()
    }

    fn all_acted_since(&self, start: Instant) -> bool {
        self.sent.lock().unwrap().iter().all(|sent| *sent >= Some(start))
    }
}

impl Running {
    /// Lets the last actions be answered, and collects the diaries.
    pub fn finish(mut self) -> Vec<Played> {
        self.party.over.store(true, Ordering::Relaxed);
        let start = Instant::now();
        while !self.threads.iter().all(JoinHandle::is_finished) && start.elapsed() < STUCK_AFTER {
            std::thread::sleep(Duration::from_millis(20));
        }
        self.party.abandoned.store(true, Ordering::Relaxed);
        self.threads.drain(..).flat_map(|thread| thread.join().unwrap()).collect()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.party.over.store(true, Ordering::Relaxed);
        self.party.abandoned.store(true, Ordering::Relaxed);
    }
}
