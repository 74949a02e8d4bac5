//! Forks, "My games", and stepping through a room from the terminal.

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::harness::{Reply, Room, Server, User, eventually, parlor, text, throw};

fn fork(user: &User, room: &Room, at: &Value) -> Reply {
    user.post(&room.path("/forks"), json!({"at": at}))
}

fn spans(user: &User, room: &Room) -> Value {
    user.get(&room.path("/forks")).ok()["spans"].clone()
}

fn games(user: &User) -> Vec<Value> {
    user.get("/me/games").ok()["games"].as_array().unwrap().clone()
}

/// Whoever can makes the first move of one of these types. Gives its record.
fn play(users: &[User], room: &Room, types: &[&str]) -> Value {
    eventually(|| {
        users.iter().find_map(|user| {
            let state = user.state(room);
            let offer =
                state["legal"].as_array()?.iter().find(|it| types.iter().any(|kind| it["type"] == *kind))?;
            Some(user.act(room, &state["seq"].to_string(), offer.clone()).ok()["seq"].clone())
        })
    })
}

/// Records 4 to 7 are the throws of two rounds, both won by seat 1.
fn finished_rps(server: &Server) -> (Room, [User; 2]) {
    let (room, [ada, bo]) = server.game("rps", json!({"rounds": 2}));
    for round in ["1", "2"] {
        ada.act(&room, round, throw("rock")).ok();
        bo.act(&room, round, throw("paper")).ok();
    }
    (room, [ada, bo])
}

#[test]
fn a_fork_keeps_the_score_and_its_makers_seat() {
    let server = Server::start();
    let (room, [ada, bo]) = finished_rps(&server);
    assert_eq!(spans(&bo, &room), json!([[3, 3], [5, 5]]));
    assert_eq!(bo.get(&room.path("/forks?after=3")).ok(), json!({"spans": [[5, 5]], "next": null}));
    assert_eq!(bo.get(&room.path(&format!("/forks?after={}", u64::MAX))).ok()["spans"], json!([]));
    for unsafe_moment in [0, 2, 4, 7] {
        fork(&bo, &room, &json!(unsafe_moment)).refused(409, "cannot_fork");
    }
    assert_eq!(fork(&bo, &room, &json!(8)).body["error"]["code"], "no_such_record");
    assert_eq!(fork(&bo, &room, &json!("5")).status, 400);

    let next = Room::from(fork(&bo, &room, &json!(5)).ok());
    assert_eq!(bo.state(&next)["seat"], 1);
    bo.command(&next, "start").refused(409, "too_few_players");
    assert_eq!(ada.join(&next).ok()["seat"], 0);
    bo.command(&next, "start").ok();
    assert_eq!(spans(&bo, &next), json!([]));
    fork(&bo, &next, &json!(3)).refused(409, "not_finished");
    ada.act(&next, "1", throw("scissors")).ok();
    bo.act(&next, "1", throw("paper")).ok();
    let end = ada.state(&next);
    assert_eq!(json!([end["status"], end["view"]["scores"]]), json!(["finished", [1, 1]]));
    assert_eq!(Vec::from_iter(games(&ada).iter().map(|game| &game["forked"])), [true, false]);
    server.assert_verifies();
}

#[test]
fn a_spectator_may_fork_and_neither_a_stranger_nor_a_removed_player() {
    let server = Server::start();
    let (room, [host, removed]) = server.game("rps", json!({}));
    let (spectator, stranger) = (server.guest("Spectator"), server.guest("Stranger"));
    spectator.watch(&room).ok();
    host.post(&room.path("/remove"), json!({"player": 1})).ok();

    for (user, code) in [(&stranger, "not_invited"), (&removed, "removed")] {
        user.get(&room.path("/forks")).refused(403, code);
        user.get(&room.path("?at=3")).refused(403, code);
        fork(user, &room, &json!(3)).refused(403, code);
    }
    assert_eq!(spans(&spectator, &room)[0][0], 3);
    let next = Room::from(fork(&spectator, &room, &json!(3)).ok());
    assert_eq!(spectator.state(&next)["seat"], 0);
    host.get(&next.path("")).refused(403, "not_invited");
    assert_eq!([&host, &removed, &spectator, &stranger].map(|user| games(user).len()), [1, 0, 0, 0]);
    assert_eq!(server.user("").get("/me/games").status, 401);
}

#[test]
fn a_poker_fork_has_the_stacks_and_the_button_but_nothing_of_the_old_deals() {
    let server = Server::start();
    let (room, users) = server.game::<4>("holdem", json!({"pause_seconds": 600, "open_seeds": true}));
    users[1].command(&room, "leave").ok();
    let in_hand = users[0].state(&room)["seq"].clone();
    while users[0].state(&room)["view"]["phase"] == "in_hand" {
        play(&users, &room, &["fold"]);
    }
    let between = users[0].state(&room);
    users[0].command(&room, "end").ok();
    assert_eq!(spans(&users[3], &room)[0][0], between["seq"]);
    assert_eq!(games(&users[1]).len(), 1, "someone who left early still played");
    fork(&users[3], &room, &in_hand).refused(409, "cannot_fork");

    let next = Room::from(fork(&users[3], &room, &between["seq"]).ok());
    assert_eq!([0, 2].map(|seat| users[seat].join(&next).ok()["seat"].clone()), [0, 2]);
    users[1].join(&next).refused(409, "room_full");
    users[3].command(&next, "start").ok();
    let first_hand =
        |room| users[3].events(room).into_iter().find(|it| it["type"] == "hand_started").unwrap();
    for entry in first_hand(&next)["players"].as_array().unwrap() {
        assert_eq!(
            entry["stack"],
            between["view"]["seats"][entry["seat"].as_u64().unwrap() as usize]["stack"]
        );
    }
    assert_eq!(first_hand(&next)["positions"]["small_blind"], first_hand(&room)["positions"]["big_blind"]);
    users[3].command(&next, "end").ok();
    (0..2).for_each(|_| drop(play(&[0, 2, 3].map(|seat| users[seat].clone()), &next, &["fold"])));

    let (old, new) = (json!(users[3].events(&room)).to_string(), json!(users[3].events(&next)).to_string());
    let digests = Vec::from_iter(old.split('"').filter(|word| word.len() == 64));
    assert!(digests.len() > 52 && digests.iter().all(|digest| !new.contains(digest)));
    let report = |name: &str| users[3].get(&next.path(&format!("/reports/{name}"))).ok();
    let nets = report("ledger.json")["rows"].as_array().unwrap().iter().map(|row| row["net"].as_i64()).sum();
    assert_eq!(Some(0_i64), nets);
    let evidence = server.data.path().join("deals.json");
    std::fs::write(&evidence, report("deals.json").to_string()).unwrap();
    let audit = parlor(&["holdem", "audit", evidence.to_str().unwrap()]);
    assert!(audit.status.success(), "{}", text(&audit.stderr));
    server.assert_verifies();
}

#[test]
fn a_habitat_fork_deals_each_clue_to_its_seat_alone_and_outlives_its_parent() {
    let mut server = Server::start();
    let (room, users) = server.game::<3>("habitat", json!({}));
    let at = [(); 4].map(|()| play(&users, &room, &["cube"]))[3].clone();
    let views = users.each_ref().map(|user| user.state(&room)["view"].clone());
    play(&users, &room, &["cube"]);
    users[0].command(&room, "end").ok();
    let next = Room::from(fork(&users[2], &room, &at).ok());
    assert_eq!(games(&users[2]).len(), 1);

    // A room is deleted only while it sleeps, and after a restart it does.
    server.kill();
    let keeper = Server::alone(TempDir::new().unwrap(), &[&server.store(), "--keep-finished", "0.000001"]);
    let users = users.map(|user| keeper.user(&user.token));
    eventually(|| games(&users[2]).is_empty().then_some(()));
    assert_eq!(users[2].get(&room.path("")).status, 404);

    users[..2].iter().for_each(|user| drop(user.join(&next).ok()));
    users[2].command(&next, "start").ok();
    for (user, old) in users.iter().zip(views) {
        let view = &user.state(&next)["view"];
        for field in ["map", "clue", "tokens", "waiting", "opening"] {
            assert_eq!(view[field], old[field], "{field}");
        }
        assert_eq!(user.events(&next).iter().filter(|event| event["type"] == "clues_dealt").count(), 1);
    }
    play(&users, &next, &["cube"]);
    server.assert_verifies();
}

#[test]
fn fourplay_forks_as_practice_and_never_todays_board() {
    let server = Server::start();
    let (daily, users) = server.game::<1>("fourplay", json!({}));
    let at = play(&users, &daily, &["swap"]);
    users[0].command(&daily, "end").ok();
    fork(&users[0], &daily, &at).refused(409, "cannot_fork");

    let (room, users) = server.game::<1>("fourplay", json!({"practice": true}));
    let (at, then) = (play(&users, &room, &["swap"]), users[0].state(&room)["view"].clone());
    users[0].command(&room, "end").ok();
    let next = Room::from(fork(&users[0], &room, &at).ok());
    users[0].command(&next, "start").ok();
    let view = &users[0].state(&next)["view"];
    assert_eq!(
        json!([view["board"], view["score"], view["day"]]),
        json!([then["board"], then["score"], null])
    );
    server.assert_verifies();
}

#[test]
fn my_games_come_newest_first_in_pages() {
    let server = Server::start();
    let (first, [ada, _]) = finished_rps(&server);
    ada.command(&ada.open(json!({"game": "rps"})), "end").ok();
    for _ in 0..20 {
        let room = ada.open(json!({"game": "rps"}));
        ["bots", "start", "end"].into_iter().for_each(|command| drop(ada.command(&room, command).ok()));
    }
    let page = ada.get("/me/games").ok();
    let times = Vec::from_iter(games(&ada).iter().map(|game| game["finished_at"].as_u64()));
    assert!(times.len() == 20 && times.iter().rev().is_sorted());
    assert_eq!(page["games"][0]["players"][1]["bot"], true);
    let older = ada.get(&format!("/me/games?before={}", page["next"].as_str().unwrap())).ok();
    assert_eq!(
        json!([older["games"][0]["id"], older["games"][1], older["next"]]),
        json!([first.id, null, null])
    );
    assert_eq!(
        older["games"][0]["players"],
        json!([{"name": "Seat 0", "bot": false, "you": true, "won": false},
               {"name": "Seat 1", "bot": false, "you": false, "won": true}])
    );
    assert!(ada.get("/me/games?before=yesterday").refused(422, "bad_cursor").contains("`before`"));
}

#[test]
fn the_terminal_steps_through_what_a_seat_saw() {
    let server = Server::start();
    let (room, _) = finished_rps(&server);
    let run = |flags: &[&str]| parlor(&[&["replay", &server.store(), &room.id, "--steps"], flags].concat());
    let own = text(&run(&["--seat", "0", "--from", "4", "--at", "5"]).stdout);
    assert!(own.starts_with("Record 4\n") && own.contains("chose"), "{own}");
    assert!(own.contains("Record 5 (can be forked)\n") && !own.contains("Record 6"), "{own}");
    let others = text(&run(&["--seat", "1", "--json"]).stdout);
    let forkable =
        others.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()["forkable"] == true);
    assert_eq!(Vec::from_iter(forkable), [false, false, true, false, true, false, false]);
    assert!(!others.contains("chose"));
    for (flags, cause) in [(["--from", "9"], "no record 9"), (["--seat", "7"], "no seat 7")] {
        assert!(text(&run(&flags).stderr).contains(cause));
    }
}
