use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use parlor_core::Random;
use rusqlite::Connection;
use serde_json::{Value, json};

use crate::harness::{Room, Server, User, eventually, throw};

const KILLS: usize = 12;
const STACK: u64 = 1_000_000;

struct Acknowledged {
    seat: usize,
    request: Value,
    seq: u64,
}

/// Plays random moves for every seat, sending each again until it is answered, as a client does.
fn play_through_crashes(
    room: &Room,
    players: &[User],
    seed: u64,
    moves: &AtomicUsize,
    stop: &AtomicBool,
) -> Vec<Acknowledged> {
    let (mut random, mut acknowledged) = (Random::from_number(seed), Vec::new());
    for (seat, player) in players.iter().enumerate().cycle().take_while(|_| !stop.load(Relaxed)) {
        let state = eventually(|| player.try_send(&room.path(""), None)).ok();
        if let Some(seats) = state["view"]["seats"].as_array() {
            let stacks: u64 = seats.iter().filter_map(|seat| seat["stack"].as_u64()).sum();
            assert_eq!(stacks + state["view"]["pot"].as_u64().unwrap(), STACK * players.len() as u64);
        }
        let awaited = Vec::from_iter(
            state["legal"].as_array().unwrap().iter().filter(|offer| offer["optional"] != true),
        );
        let Some(action) = random.pick(&awaited) else { continue };
        let request = json!({"id": acknowledged.len().to_string(), "action": action, "seen": state["seq"]});
        let answer = eventually(|| player.try_send(&room.path("/actions"), Some(&request.to_string()))).ok();
        acknowledged.push(Acknowledged { seat, request, seq: answer["seq"].as_u64().unwrap() });
        moves.fetch_add(1, Relaxed);
    }
    acknowledged
}

/// The room's stored actions as (seq, player, id), read from the database itself.
fn stored_actions(server: &Server, room: &Room) -> Vec<(u64, usize, String)> {
    let query = "SELECT seq, body ->> '$.input.act.by', body ->> '$.input.act.id' AS action FROM records
                 WHERE stream = (SELECT id FROM streams WHERE name = ?) AND action IS NOT NULL ORDER BY seq";
    let database = Connection::open(server.data.path().join("parlor.db")).unwrap();
    let mut statement = database.prepare(query).unwrap();
    let rows = statement.query_map([&room.id], |row| <(u32, u32, String)>::try_from(row)).unwrap();
    rows.map(Result::unwrap).map(|(seq, player, id)| (seq.into(), player as usize, id)).collect()
}

#[test]
fn every_acknowledged_action_survives_repeated_kills_exactly_once() {
    let mut server = Server::start();
    let poker = json!({"stack": STACK, "turn_seconds": 600, "pause_seconds": 0});
    let mut tables = Vec::new();
    for _ in 0..4 {
        let (room, players) = server.game::<3>("holdem", poker.clone());
        tables.push((room, players.to_vec()));
        let (room, players) = server.game::<2>("rps", json!({"rounds": 1_000_000}));
        tables.push((room, players.to_vec()));
    }

    let (moves, stop) = (&AtomicUsize::new(0), &AtomicBool::new(false));
    let histories: Vec<_> = std::thread::scope(|scope| {
        let play = |(seed, (room, players)): (u64, &'_ (Room, Vec<User>))| {
            let (room, players) = (room.clone(), players.clone());
            scope.spawn(move || play_through_crashes(&room, &players, seed, moves, stop))
        };
        let clients = Vec::from_iter((0..).zip(&tables).map(play));
        for _ in 0..KILLS {
            let enough = moves.load(Relaxed) + 100;
            eventually(|| {
                (moves.load(Relaxed) >= enough || clients.iter().any(|client| client.is_finished()))
                    .then_some(())
            });
            server.kill();
            server.revive();
        }
        stop.store(true, Relaxed);
        clients.into_iter().map(|client| client.join().unwrap()).collect()
    });

    for ((room, players), history) in tables.iter().zip(histories) {
        for Acknowledged { seat, request, seq } in history.iter().rev().take(1024).step_by(7) {
            let retried =
                eventually(|| players[*seat].try_send(&room.path("/actions"), Some(&request.to_string())));
            assert_eq!(retried.ok()["seq"], *seq);
        }
        let expected = history
            .iter()
            .map(|action| (action.seq, action.seat, action.request["id"].as_str().unwrap().to_owned()));
        assert_eq!(stored_actions(&server, room), Vec::from_iter(expected));
        assert!(!history.is_empty());
    }
    server.assert_verifies();
}

#[test]
fn downtime_folds_no_hand_and_the_clock_runs_again_by_itself() {
    let mut server = Server::start();
    let (room, [host, _]) = server.game("holdem", json!({"turn_seconds": 3}));
    let before = host.state(&room);
    server.kill();
    std::thread::sleep(Duration::from_secs(4));
    let revived_at = std::time::UNIX_EPOCH.elapsed().unwrap().as_millis() as u64;
    server.revive();

    // Metrics do not touch the room, so only its own timer can have woken it.
    let host = server.user(&host.token);
    eventually(|| (!host.fetch("/metrics").1.contains("parlor_records_total 0")).then_some(()));
    let timeout = &host.records(&room)[before["seq"].as_u64().unwrap() as usize];
    assert!(timeout["at"].as_u64().unwrap() >= revived_at + 3000, "{timeout}");
}

#[test]
fn a_write_that_fails_is_not_acknowledged_or_shown_and_can_be_retried() {
    let server = Server::start();
    let (room, [player, opponent]) = server.game("rps", json!({}));
    let mut socket = opponent.follow(&room);
    let head = socket.next().unwrap()["seq"].as_u64().unwrap();
    let database = Connection::open(server.data.path().join("parlor.db")).unwrap();

    database
        .execute_batch("CREATE TRIGGER full BEFORE INSERT ON records BEGIN SELECT raise(FAIL, 'full'); END")
        .unwrap();
    player.act(&room, "1", throw("rock")).refused(503, "unavailable");
    assert_eq!(player.state(&room)["view"]["thrown"], json!([false, false]));

    database.execute_batch("DROP TRIGGER full").unwrap();
    assert_eq!(player.act(&room, "1", throw("rock")).ok()["seq"], head + 1);
    assert_eq!(socket.next().unwrap()["seq"], head + 1);
}
