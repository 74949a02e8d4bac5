use serde_json::{Value, json};

use crate::harness::{Server, eventually, throw};

#[test]
fn an_accepted_id_has_one_effect_and_a_refused_one_may_be_used_again() {
    let server = Server::start();
    let (room, [first, second]) = server.game("rps", json!({"rounds": 2}));
    let accepted = first.act(&room, "a", throw("rock")).ok();
    first.act(&room, "b", throw("rock")).refused(403, "already_thrown");
    second.act(&room, "a", throw("scissors")).ok();

    assert_eq!(first.act(&room, "a", throw("paper")).ok(), accepted);
    assert_eq!(first.state(&room)["view"]["thrown"], json!([false, false]));
    let last = first.act(&room, "b", throw("rock")).ok();
    second.act(&room, "b", throw("rock")).ok();
    assert_eq!(first.act(&room, "b", throw("rock")).ok(), last, "also after the finish");
}

#[test]
fn only_a_change_of_ones_own_decision_makes_an_action_stale() {
    let server = Server::start();
    let (room, [first, second]) = server.game("rps", json!({}));
    let seen = first.state(&room)["seq"].clone();
    let late =
        |id| first.post(&room.path("/actions"), json!({"id": id, "action": throw("rock"), "seen": seen}));

    second.post(&room.path("/chat"), json!({"text": "hurry"})).ok();
    second.act(&room, "1", throw("rock")).ok();
    late("1").ok();
    late("2").refused(409, "stale");
}

#[test]
fn until_both_have_thrown_every_throw_looks_the_same() {
    let server = Server::start();
    let sights = ["rock", "scissors"].map(|hand| {
        let (room, [thrower, opponent]) = server.game("rps", json!({}));
        let mut socket = opponent.follow(&room);
        socket.next().unwrap();
        let seq = thrower.act(&room, "1", throw(hand)).ok()["seq"].clone();
        let past = opponent.get(&room.path(&format!("?at={seq}"))).ok()["view"].clone();
        assert_eq!(thrower.state(&room)["view"]["hand"], hand);
        (socket.next().unwrap().to_string().replace(&room.id, ""), opponent.events(&room), past)
    });
    assert_eq!(sights[0], sights[1]);
}

#[test]
fn whoever_takes_a_vacated_seat_cannot_read_its_cards() {
    let server = Server::start();
    let (room, [_, leaver, _]) = server.game("holdem", json!({}));
    let dealt = leaver.state(&room);
    leaver.command(&room, "leave").ok();
    let newcomer = server.guest("Newcomer");
    assert_eq!(newcomer.join(&room).ok()["seat"], 1);

    let past = newcomer.get(&room.path(&format!("?at={}", dealt["seq"]))).ok();
    let seen = json!([newcomer.state(&room), newcomer.events(&room), past]).to_string();
    for card in dealt["view"]["seats"][1]["cards"].as_array().unwrap() {
        assert!(!seen.contains(&card.to_string()), "{card} is in {seen}");
        assert!(json!(leaver.events(&room)).to_string().contains(&card.to_string()));
    }
}

#[test]
fn any_moment_can_be_seen_again() {
    let server = Server::start();
    let (room, players @ [_, _]) = server.game("rps", json!({}));
    let mut moments = Vec::new();
    for turn in 0..6 {
        players[turn % 2].act(&room, &turn.to_string(), throw(["rock", "paper", "scissors"][turn % 3])).ok();
        moments.push(players[0].state(&room));
    }
    for moment in moments {
        assert_eq!(players[0].get(&room.path(&format!("?at={}", moment["seq"]))).ok(), moment);
    }
    assert_eq!(players[0].get(&room.path("?at=0")).ok()["view"], Value::Null);
    players[0].get(&room.path("?at=999")).refused(422, "no_such_record");
}

#[test]
fn a_table_moves_on_without_its_players_and_ends_after_the_hand() {
    let server = Server::start();
    let (room, [host, _]) = server.game("holdem", json!({"turn_seconds": 1, "pause_seconds": 0}));
    host.command(&room, "end").ok();
    let finished = eventually(|| Some(host.state(&room)).filter(|state| state["status"] == "finished"));
    assert_eq!(
        json!([finished["view"]["hand"], finished["view"]["pot"], finished["lobby"]["ending"]]),
        json!([1, 0, "by_host"])
    );
    server.assert_verifies();
}
