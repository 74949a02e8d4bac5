//! What needs a clock that the test controls, or a game that misbehaves.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use parlor_core::{
    Context, Due, Game, GameInfo, Input, Offers, Player, Rejection, Seated, Seats, Seq, Timestamp, Viewer,
};
use parlor_directory::Lists;
use parlor_host::{Archive, Blueprint, Catalog, Counts, Handles, Host, HostConfig, HostError, Submission};
use parlor_lobby::{Command, Ending, RoomId, Status, UserId};
use parlor_log::SqliteLog;
use serde::{Deserialize, Serialize};
use tempfile::TempDir;

const HOUR_MS: u64 = 3_600_000;

/// Adds up dice rolls until its deadline.
struct Counter;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Action {
    Roll,
    Deadline,
    Panic,
}

impl Game for Counter {
    type Options = ();
    type State = u32;
    type Action = Action;
    type Event = u32;
    type Timer = ();
    type View = u32;

    fn info(&self) -> GameInfo {
        GameInfo::new("counter", "Counter", 1..=2).joinable_after_start()
    }

    fn seats(&self, (): &()) -> Result<Seats, Rejection> {
        Ok(1..=2)
    }

    fn setup(&self, (): &(), _: &[Seated]) -> u32 {
        0
    }

    fn decide(
        &self,
        _: &u32,
        input: Input<Action, ()>,
        context: &mut Context<Self>,
    ) -> Result<(), Rejection> {
        match input {
            Input::Act(_, Action::Roll) => {
                let roll = context.random().below(6) + 1;
                context.announce(roll);
            }
            Input::Act(_, Action::Deadline) => {
                context.set_timer((), Due::At(Timestamp(context.now().0 + HOUR_MS)))
            }
            Input::Act(_, Action::Panic) => panic!("a fault in the rules"),
            Input::Timer(()) => context.finish([]),
            Input::Joined(_) => return Err(Rejection::conflict("closed", "Not now.")),
            _ => {}
        }
        Ok(())
    }

    fn apply(&self, total: &mut u32, roll: &u32) {
        *total += roll;
    }

    fn view(&self, total: &u32, _: Viewer) -> u32 {
        *total
    }

    fn legal(&self, _: &u32, _: Seated, offers: &mut Offers<Action>) {
        offers.add(Action::Roll);
    }

    fn decision(&self, _: &u32, _: Seated) -> u64 {
        0
    }
}

struct World {
    host: Handles,
    lists: Lists,
    now: Arc<AtomicU64>,
    user: UserId,
    folder: TempDir,
}

impl World {
    fn new() -> Self {
        let (folder, now) = (TempDir::new().unwrap(), Arc::new(AtomicU64::new(1000 * HOUR_MS)));
        let time = now.clone();
        let clock = Arc::new(move || Timestamp(time.load(Ordering::SeqCst)));
        let config = HostConfig {
            clock,
            sleep_after: Duration::from_millis(30),
            most_members: 3,
            ..HostConfig::default()
        };
        let archive =
            Archive::new(Arc::new(SqliteLog::open(folder.path()).unwrap()), Catalog::default().with(Counter));
        Self {
            lists: Lists(archive.directory.clone()),
            host: Host::start(archive, config),
            now,
            user: UserId("amon".into()),
            folder,
        }
    }

    async fn started_room(&self) -> RoomId {
        let blueprint = Blueprint { listed: true, ..Blueprint::new("counter".into()) };
        let room = self.host.new_rooms.open(&self.user, blueprint).await.unwrap().id;
        self.host.rooms.submit(&room, &self.user, Submission::Command(Command::Start)).await.unwrap();
        room
    }

    async fn act(&self, room: &RoomId, id: impl ToString, action: Action) -> Result<Seq, HostError> {
        let action = serde_json::value::to_raw_value(&action).unwrap();
        Ok(self
            .host
            .rooms
            .submit(room, &self.user, Submission::Act { id: id.to_string(), action, seen: None })
            .await?
            .seq)
    }

    async fn state(&self, room: &RoomId) -> String {
        serde_json::to_string(&self.host.rooms.state(room, &self.user).await.unwrap()).unwrap()
    }

    async fn until(&self, condition: impl Fn(Counts) -> bool) {
        let wait = async {
            while !condition(self.host.node.counts()) {
                tokio::time::sleep(Duration::from_millis(10)).await;
            }
        };
        tokio::time::timeout(Duration::from_secs(30), wait).await.expect("it never happened");
    }

    async fn all_asleep(&self) {
        self.until(|counts| counts.rooms_awake == 0).await;
    }

    /// Moves the clock on, and waits for a room to act on it unasked.
    async fn pass_hours(&self, hours: u64) {
        let stored = self.host.node.counts().records_stored;
        self.now.fetch_add(hours * HOUR_MS, Ordering::SeqCst);
        self.until(|counts| counts.records_stored > stored).await;
    }
}

#[tokio::test]
async fn a_deadline_wakes_a_sleeping_room() {
    let world = World::new();
    let room = world.started_room().await;
    world.act(&room, 1, Action::Deadline).await.unwrap();
    world.all_asleep().await;
    world.pass_hours(1).await;
    assert_eq!(world.host.rooms.state(&room, &world.user).await.unwrap().status, Status::Finished);
}

#[tokio::test]
async fn a_move_after_the_deadline_does_not_beat_the_timer() {
    let world = World::new();
    let room = world.started_room().await;
    world.act(&room, 1, Action::Deadline).await.unwrap();
    world.now.fetch_add(HOUR_MS, Ordering::SeqCst);
    assert_eq!(world.act(&room, 2, Action::Roll).await.unwrap_err().code(), "finished");
}

#[tokio::test]
async fn an_abandoned_room_ends_itself_and_leaves_the_list() {
    let world = World::new();
    let room = world.started_room().await;
    world.now.fetch_add(5 * HOUR_MS, Ordering::SeqCst);
    world.act(&room, 1, Action::Roll).await.unwrap();
    world.now.fetch_add(5 * HOUR_MS, Ordering::SeqCst);
    world.all_asleep().await;
    assert_eq!(world.lists.listed().await.unwrap().len(), 1);

    world.pass_hours(1).await;
    assert!(world.lists.listed().await.unwrap().is_empty());
    assert_eq!(
        world.host.rooms.preview(&room, None, None).await.unwrap().membership.ending,
        Some(Ending::Abandoned)
    );
}

#[tokio::test]
async fn snapshots_are_only_a_cache_and_the_last_1024_ids_are_remembered() {
    let world = World::new();
    let room = world.started_room().await;
    let mut seqs = Vec::new();
    for id in 0..1100 {
        seqs.push(world.act(&room, id, Action::Roll).await.unwrap());
    }
    let live = world.state(&room).await;
    let database = rusqlite::Connection::open(world.folder.path().join("parlor.db")).unwrap();

    for change in [
        "UPDATE snapshots SET seq = seq",
        r#"UPDATE snapshots SET body = replace(body, '"state":', '"state":1')"#,
        "DELETE FROM snapshots",
    ] {
        world.all_asleep().await;
        assert_eq!(database.execute(change, []).unwrap(), 1);
        assert_eq!(world.state(&room).await, live);
        assert_eq!(world.act(&room, 1100 - 1024, Action::Roll).await, Ok(seqs[1100 - 1024]));
    }
}

#[tokio::test]
async fn a_panic_stops_one_room() {
    let world = World::new();
    let (faulty, sound) = (world.started_room().await, world.started_room().await);
    assert_eq!(world.act(&faulty, 1, Action::Panic).await.unwrap_err().code(), "room_stopped");
    assert_eq!(world.act(&faulty, 2, Action::Roll).await.unwrap_err().code(), "room_stopped");
    assert_eq!(world.act(&sound, 1, Action::Roll).await, Ok(Seq(3)));
}

#[tokio::test]
async fn a_joiner_whom_the_game_refuses_leaves_no_trace() {
    let world = World::new();
    let room = world.started_room().await;
    let before = world.state(&room).await;
    let join = Submission::Command(Command::join(None));
    assert_eq!(
        world.host.rooms.submit(&room, &UserId("late".into()), join).await.unwrap_err().code(),
        "closed"
    );
    assert_eq!(world.state(&room).await, before);
}

#[tokio::test]
async fn a_room_admits_only_so_many() {
    let world = World::new();
    let room = world.started_room().await;
    let watch = async |user: &str| {
        let watch = Submission::Command(Command::Watch { invite: None });
        world
            .host
            .rooms
            .submit(&room, &UserId(user.into()), watch)
            .await
            .map(drop)
            .map_err(|error| error.code().to_owned())
    };
    assert_eq!(
        [watch("second").await, watch("third").await, watch("fourth").await, watch("second").await],
        [Ok(()), Ok(()), Err("room_full".to_owned()), Ok(())]
    );
}

#[tokio::test]
async fn whoever_returns_and_is_moved_in_one_commit_has_the_room_on_their_list() {
    let world = World::new();
    let blueprint = Blueprint { listed: true, ..Blueprint::new("counter".into()) };
    let room = world.host.new_rooms.open(&world.user, blueprint).await.unwrap().id;
    let (player, spectator) = (UserId("player".into()), UserId("spectator".into()));
    let command = async |user: &UserId, command| {
        world.host.rooms.submit(&room, user, Submission::Command(command)).await.unwrap();
    };
    command(&player, Command::join(None)).await;
    command(&spectator, Command::Watch { invite: None }).await;
    command(&player, Command::Leave).await;
    tokio::join!(
        biased;
        command(&player, Command::join(None)),
        command(&world.user, Command::HandOver { from: Player(1), to: Player(2) }),
    );
    assert_eq!(world.lists.rooms_of(&player, None).await.unwrap().rooms.len(), 1);
}
