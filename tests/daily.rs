//! Fourplay's day on the real host and log, under a clock that the test moves.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use parlor_core::{Seed, Timestamp};
use parlor_fourplay::{Fourplay, WordList};
use parlor_host::{Archive, Blueprint, Catalog, Host, HostConfig, Outbox, RoomError, Submission};
use parlor_lobby::{Command, RoomId, UserId};
use parlor_log::SqliteLog;
use parlor_rps::Rps;
use serde_json::{Value, json};
use tempfile::TempDir;

const DAY: u32 = 20_800;
const MINUTE_MS: u64 = 60_000;

struct World {
    host: Host,
    archive: Archive,
    now: Arc<AtomicU64>,
    moves: AtomicU64,
}

fn user(name: &str) -> UserId {
    UserId(name.into())
}

/// Runs a server from the given minute of `DAY`, and stops it dead afterwards.
fn serve<T>(folder: &Path, minute: u64, scene: impl AsyncFnOnce(&World) -> T) -> T {
    tokio::runtime::Runtime::new().unwrap().block_on(async {
        let now = Arc::new(AtomicU64::new(Timestamp::start_of_day(DAY).0 + minute * MINUTE_MS));
        let time = now.clone();
        let clock = Arc::new(move || Timestamp(time.load(Ordering::SeqCst)));
        let log = Arc::new(SqliteLog::open(folder).unwrap());
        let catalog =
            Catalog::default().with(Fourplay::new(WordList::built_in(), Seed::from_number(1))).with(Rps);
        let config = HostConfig { clock, absence_grace: Duration::ZERO, ..HostConfig::default() };
        let host = Host::start(log.clone(), catalog.clone(), config);
        scene(&World { host, archive: Archive::new(log, catalog), now, moves: AtomicU64::new(minute << 20) })
            .await
    })
}

impl World {
    async fn matched(&self, name: &str) -> RoomId {
        self.host.find_match(&user(name), "fourplay".into()).await.unwrap().id
    }

    async fn private_team(&self, name: &str) -> RoomId {
        let room = self.host.open(&user(name), Blueprint::new("fourplay".into())).await.unwrap().id;
        self.host.submit(&room, &user(name), Submission::Command(Command::Start)).await.unwrap();
        room
    }

    async fn state(&self, room: &RoomId, name: &str) -> Value {
        json!(self.host.state(room, &user(name), None).await.unwrap())
    }

    async fn act(&self, room: &RoomId, name: &str, action: &Value) -> Result<(), RoomError> {
        let (id, action) = (
            self.moves.fetch_add(1, Ordering::SeqCst).to_string(),
            serde_json::value::to_raw_value(action).unwrap(),
        );
        self.host.submit(room, &user(name), Submission::Act { id, action, seen: None }).await.map(drop)
    }

    /// The same swaps for everyone, after this many that cancel out.
    async fn play(&self, room: &RoomId, name: &str, wasted: usize, swaps: usize) {
        let legal = self.state(room, name).await["legal"].clone();
        for index in std::iter::repeat_n(0, wasted).chain((0..swaps).map(|swap| swap * 7 % 24)) {
            self.act(room, name, &legal[index]).await.unwrap();
        }
    }

    async fn leaderboard(&self, day: u32, name: &str) -> Value {
        json!(self.host.leaderboard("fourplay", Some(day), Some(&user(name))).await.unwrap())
    }

    fn pass_minutes(&self, minutes: u64) {
        self.now.fetch_add(minutes * MINUTE_MS, Ordering::SeqCst);
    }

    async fn until(&self, condition: impl AsyncFn() -> bool) {
        let wait = async {
            while !condition().await {
                tokio::time::sleep(Duration::from_millis(10)).await;
            }
        };
        tokio::time::timeout(Duration::from_secs(30), wait).await.expect("it never happened");
    }
}

#[test]
fn strangers_fill_one_team_before_the_next_and_keep_their_seats() {
    serve(TempDir::new().unwrap().path(), 0, async |world| {
        let rooms: [RoomId; 5] = tokio::join!(
            world.matched("a"),
            world.matched("b"),
            world.matched("c"),
            world.matched("d"),
            world.matched("e")
        )
        .into();
        assert_eq!(rooms.each_ref().map(|room| *room == rooms[0]), [true, true, true, true, false]);
        assert_eq!(
            (world.matched("b").await, world.state(&rooms[4], "e").await["status"].clone()),
            (rooms[0].clone(), json!("playing"))
        );
        assert_eq!(world.host.state(&rooms[0], &user("e"), None).await.unwrap_err().code(), "not_invited");

        let duel = world.host.find_match(&user("a"), "rps".into()).await.unwrap().id;
        assert_eq!(world.state(&duel, "a").await["status"], "waiting");
        assert_eq!(world.host.find_match(&user("b"), "rps".into()).await.unwrap().id, duel);
        assert_eq!(world.state(&duel, "a").await["status"], "playing");
    });
}

#[test]
fn a_newcomer_takes_over_a_quadrant_that_is_free_or_long_abandoned() {
    serve(TempDir::new().unwrap().path(), 0, async |world| {
        let room = world.matched("a").await;
        for name in ["b", "c", "d"] {
            world.matched(name).await;
        }
        world.host.submit(&room, &user("c"), Submission::Command(Command::Leave)).await.unwrap();
        assert_eq!(world.state(&world.matched("e").await, "e").await["seat"], 2);

        let socket = Arc::new(Outbox::default());
        let presence = async || world.state(&room, "b").await["lobby"]["members"][0]["presence"].clone();
        world.host.subscribe(&room, &user("a"), None, &socket).await.unwrap();
        world.until(async || presence().await == "here").await;
        world.host.unsubscribe(&room, &socket).await;
        world.until(async || presence().await == "away").await;
        assert_ne!(world.matched("too early").await, room);
        world.pass_minutes(3);
        let taker = world.state(&world.matched("f").await, "f").await;
        assert_eq!(json!([taker["seat"], taker["lobby"]["host"]]), json!([0, taker["lobby"]["you"]]));
        assert_eq!(world.state(&room, "a").await["seat"], Value::Null);
    });
}

#[test]
fn midnight_ends_a_game_in_progress_and_opens_its_board() {
    serve(TempDir::new().unwrap().path(), 24 * 60 - 1, async |world| {
        let room = world.matched("a").await;
        world.play(&room, "a", 0, 60).await;
        let before = world.state(&room, "a").await;
        assert_eq!(world.host.team_replay("fourplay", &room).await.unwrap_err().code(), "day_not_over");

        world.pass_minutes(1);
        assert_eq!(world.act(&room, "a", &before["legal"][0]).await.unwrap_err().code(), "finished");
        let replay: Value =
            serde_json::from_str(&world.host.team_replay("fourplay", &room).await.unwrap()).unwrap();
        let swaps = replay["swaps"].as_array().unwrap();
        assert_eq!(
            json!([swaps.len(), swaps.last().unwrap()["score"]]),
            json!([before["view"]["swaps_to_best"], before["view"]["best"]])
        );
        assert_eq!(world.leaderboard(DAY, "a").await["teams"][0]["score"], before["view"]["best"]);

        let next = world.matched("a").await;
        assert_ne!(world.state(&next, "a").await["view"]["start"], before["view"]["start"]);
        world.play(&next, "a", 0, 1).await;
        let today = world.leaderboard(DAY + 1, "a").await;
        assert_eq!(json!([today["streak"], today["days"]]), json!([2, [DAY + 1, DAY]]));
    });
}

#[test]
fn the_day_ends_even_if_the_server_was_down_at_midnight() {
    let folder = TempDir::new().unwrap();
    let room = serve(folder.path(), 600, async |world| world.private_team("a").await);
    serve(folder.path(), 24 * 60 + 5, async |world| {
        world.until(async || world.host.records_stored() > 0).await;
        let state = world.state(&room, "a").await;
        assert_eq!(json!([state["status"], state["lobby"]["ending"]]), json!(["finished", "played_out"]));
    });
}

#[test]
fn teams_rank_by_score_then_swaps_then_time_and_a_deleted_leaderboard_is_rebuilt() {
    let folder = TempDir::new().unwrap();
    let before = serve(folder.path(), 0, async |world| {
        for (name, wasted, swaps) in
            [("idle", 0, 0), ("low", 0, 1), ("wasteful", 2, 60), ("first", 0, 60), ("later", 0, 60)]
        {
            world.play(&world.private_team(name).await, name, wasted, swaps).await;
            world.pass_minutes(1);
        }
        for (name, rank) in [("first", 0), ("later", 1), ("wasteful", 2), ("low", 3)] {
            let teams = world.leaderboard(DAY, name).await["teams"].clone();
            assert_eq!(json!([teams[rank]["yours"], teams[4]]), json!([true, null]), "{name} in {teams}");
        }
        world.leaderboard(DAY, "later").await
    });

    let database = rusqlite::Connection::open(folder.path().join("parlor.db")).unwrap();
    database.execute("DELETE FROM keyed WHERE key LIKE 'leaderboard/%'", []).unwrap();
    serve(folder.path(), 10, async |world| {
        assert_eq!(world.leaderboard(DAY, "later").await["teams"], json!([]));
        assert_eq!(world.archive.rebuild_leaderboards().await, Ok((4, Vec::new())));
        assert_eq!(world.leaderboard(DAY, "later").await, before);
    });
}
