//! Games in JavaScript, in rooms.

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::harness::{Room, Server, User, eventually};

pub fn serve(games: &[&str]) -> Server {
    let flags = Vec::from_iter(games.iter().map(|game| format!("--game=tests/scripts/{game}.js")));
    let flags = Vec::from_iter(flags.iter().map(String::as_str).chain(["--no-rate-limits"]));
    Server::start_with(TempDir::new().unwrap(), &flags)
}

pub fn hide(coins: u8) -> Value {
    json!({"type": "hide", "coins": coins})
}

fn clue(text: &str) -> Value {
    json!({"type": "give_clue", "text": text})
}

fn narration(user: &User, room: &Room) -> Vec<Value> {
    user.events(room).iter().filter(|it| it["type"] == "room.narrated").map(|it| it["text"].clone()).collect()
}

fn chat(user: &User, room: &Room) -> Vec<Value> {
    let messages = user.get(&room.path("/chat")).ok()["messages"].clone();
    messages.as_array().unwrap().iter().map(|it| json!([it["text"], it["group"]])).collect()
}

#[test]
fn each_sees_only_their_part_and_only_offers_are_played() {
    let server = serve(&["coins"]);
    let ((room, players), eve) = (server.game::<2>("coins", json!({"stake": 5})), server.guest("Eve"));
    let [amon, belinda] = &players;
    eve.watch(&room).ok();
    let first = amon.state(&room);
    assert_eq!(first["legal"], json!([hide(0), hide(1), hide(2)]));
    assert_eq!(first["view"], json!({"shared": first["view"]["shared"], "own": {"coins": null}}));
    assert_eq!(
        (&first["view"]["shared"]["stake"], &eve.state(&room)["view"]["own"]),
        (&json!(5), &Value::Null)
    );

    let extra = json!({"type": "hide", "coins": 1, "more": 1});
    for wrong in [hide(3), json!({"type": "hide", "coins": "1"}), extra, json!({"type": "guess", "total": 1})]
    {
        amon.act(&room, "1", wrong).refused(403, "not_offered");
    }
    amon.act(&room, "1", json!({"coins": 1})).refused(422, "bad_action");
    let seen = |id, action| json!({"id": id, "action": action, "seen": first["seq"]});
    let hidden = amon.post(&room.path("/actions"), seen("1", hide(2))).ok();
    assert_eq!(amon.act(&room, "1", hide(0)).ok(), hidden);
    belinda.post(&room.path("/actions"), seen("1", hide(1))).ok();
    let guesser = &players[first["view"]["shared"]["seats"][0].as_u64().unwrap() as usize];
    let guess = json!({"type": "guess", "total": 3});
    guesser.post(&room.path("/actions"), seen("2", guess.clone())).refused(409, "stale");
    guesser.act(&room, "2", guess).ok();

    let end = guesser.state(&room);
    assert_eq!((&end["status"], &end["lobby"]["winners"]), (&json!("finished"), &json!([end["seat"]])));
    let told = |user: &User| json!(user.events(&room)).to_string();
    assert!(told(amon).contains(r#"[["coins"],2]"#) && !told(belinda).contains(r#"[["coins"],2]"#));
    assert!(!told(&eve).contains("coins") && !told(amon).contains("swordfish"));
    assert_eq!(amon.get(&room.path(&format!("?at={}", first["seq"]))).ok()["legal"], first["legal"]);
    server.assert_verifies();
}

#[test]
fn a_fault_refuses_the_move_and_names_its_line() {
    let server = serve(&["faults"]);
    let (room, [amon]) = server.game("faults", json!({}));
    let not_json = "made a value that is not JSON at faults.js:46";
    let faults = [
        ("throws", "threw an error at faults.js:4"),
        ("loops", "ran too long at faults.js:"),
        ("catches", "ran too long at faults.js:"),
        ("backtracks", "ran too long at faults.js:17"),
        ("grows", "took too much memory at faults.js:"),
        ("recurses", "recursed too deeply at faults.js:21"),
        ("nan", not_json),
        ("map", not_json),
        ("cycle", not_json),
        ("method", not_json),
        ("returns", "threw an error at faults.js:46"),
        ("sparse", not_json),
        ("large", "made a value that is too large at faults.js:46"),
        ("stray", "made a mistake at faults.js:46"),
        ("waits", "threw an error at faults.js:46"),
    ];
    for (count, (how, cause)) in faults.into_iter().enumerate() {
        let message =
            amon.act(&room, "fault", json!({"type": "fail", "how": how})).refused(403, "game_fault");
        assert!(message.contains(cause) && !message.contains("swordfish"), "{how}: {message}");
        assert_eq!(amon.state(&room)["view"]["shared"], json!({"count": count}), "{how}");
        amon.act(&room, how, json!({"type": "count"})).ok();
    }
    server.assert_verifies();
}

#[test]
fn a_script_that_cannot_be_interrupted_holds_up_no_other_room_and_not_its_own_next_move() {
    let server = serve(&["faults"]);
    let [(slow, [amon]), (other, [belinda])] = [(); 2].map(|()| server.game("faults", json!({})));
    let mut socket = amon.socket();
    socket.act(&slow, "1", json!({"type": "fail", "how": "crawls"}));
    (0..5).for_each(|id| drop(belinda.act(&other, &id.to_string(), json!({"type": "count"})).ok()));
    assert_eq!(socket.error()["error"]["message"], "Nothing has changed, because the rules ran too long.");
    amon.act(&slow, "2", json!({"type": "count"})).ok();
}

#[test]
fn half_of_a_character_is_replaced() {
    let server = serve(&["faults"]);
    let (room, [amon]) = server.game("faults", json!({}));
    amon.act(&room, "1", json!({"type": "cut"})).ok();
    assert_eq!(amon.state(&room)["view"]["shared"]["cut"], json!({"\u{fffd}": "\u{fffd}"}));
    assert_eq!(narration(&amon, &room), ["\u{fffd}"]);
    server.assert_verifies();
}

#[test]
fn a_move_that_is_made_once_follows_the_person_and_a_rule_for_chat_the_seat() {
    let server = serve(&["clues"]);
    let ((room, [amon, belinda, cyrus]), dora) = (server.game("clues", json!({})), server.guest("Dora"));
    belinda.act(&room, "1", clue("big")).ok();
    belinda.command(&room, "leave").ok();
    belinda.watch(&room).ok();
    belinda.post(&room.path("/chat"), json!({"text": "Watching"})).ok();
    assert_eq!(chat(&cyrus, &room), [json!(["Watching", null])]);
    assert_eq!([&dora, &belinda].map(|user| user.join(&room).ok()["seat"].clone()), [1, 3]);
    belinda.act(&room, "2", clue("again")).refused(403, "not_offered");
    dora.act(&room, "1", clue("cat")).ok();
    assert_eq!(amon.state(&room)["view"]["shared"]["clues"], json!(["big", "cat"]));
}

#[test]
fn a_timer_that_fails_stops_only_its_room() {
    let server = serve(&["faults"]);
    let [(broken, [amon]), (other, [belinda])] = [(); 2].map(|()| server.game("faults", json!({})));
    amon.act(&broken, "1", json!({"type": "arm"})).ok();
    eventually(|| Some(amon.get(&broken.path(""))).filter(|reply| reply.status != 200))
        .refused(409, "room_stopped");
    belinda.act(&other, "1", json!({"type": "count"})).ok();
}

#[test]
fn a_script_has_no_io_and_shares_nothing_and_its_clock_is_the_records() {
    let server = serve(&["faults"]);
    let draws = [(); 2].map(|()| {
        let (room, [amon]) = server.game("faults", json!({}));
        amon.act(&room, "1", json!({"type": "look"})).ok();
        let (seen, at) = (
            amon.state(&room)["view"]["shared"]["seen"].clone(),
            amon.records(&room).pop().unwrap()["at"].clone(),
        );
        let dates = json!([at, at, "2020-01-02T03:00:00.000Z"]);
        assert_eq!(seen, json!({"io": [], "calls": 1, "dates": dates, "draw": seen["draw"]}));
        seen["draw"].as_f64().unwrap()
    });
    assert_ne!(draws[0], draws[1]);
    server.assert_verifies();
}

#[test]
fn a_game_has_options_free_text_team_secrets_narration_and_a_result() {
    let server = serve(&["clues"]);
    let refusal = server.guest("Amon").post("/rooms", json!({"game": "clues", "options": {"seconds": 601}}));
    assert!(refusal.refused(422, "bad_options").contains("Seconds for a turn must be at most 600"));
    let (room, [amon, belinda, cyrus]) = server.game("clues", json!({"word": "piano"}));
    assert_eq!(amon.state(&room)["view"]["teams"], json!({"insiders": {"seats": [0, 1], "word": "PIANO"}}));
    assert!(!json!([cyrus.state(&room), cyrus.events(&room)]).to_string().contains("PIANO"));

    let offer = amon.state(&room)["legal"][0].clone();
    assert_eq!(offer["schema"]["properties"]["text"]["maxLength"], 12);
    let too_long = amon.act(&room, "1", clue("thirteen keys")).refused(422, "bad_input");
    assert_eq!(too_long, "Your clue must have from 1 to 12 characters.");
    assert_eq!(amon.act(&room, "1", clue("Piano")).refused(403, "refused"), "That is the word itself.");
    cyrus.act(&room, "1", clue("keys")).refused(403, "not_offered");
    amon.act(&room, "1", offer).ok();
    amon.act(&room, "2", clue("again")).refused(403, "not_offered");
    belinda.act(&room, "1", clue("88 “keys” 🎹")).ok();

    let view = cyrus.state(&room)["view"].clone();
    assert_eq!(
        json!([view["phase"], view["turn"], view["shared"]["clues"]]),
        json!(["guesses", 2, ["a", "88 “keys” 🎹"]])
    );
    assert_eq!(narration(&amon, &room), ["{player:0} says a.", "Well put.", "{player:1} says 88 “keys” 🎹."]);
    assert_eq!(narration(&cyrus, &room).len(), 2);
    cyrus.act(&room, "1", json!({"type": "guess", "word": "PIANO"})).ok();
    let end = cyrus.state(&room);
    let teams = json!([{"name": "Insiders", "players": [0, 1], "score": 1.0}]);
    assert_eq!(
        end["lobby"]["result"],
        json!({"headline": "{player:2} has it!", "teams": teams, "scores": [[2, 2.5]]})
    );
    assert_eq!(end["view"]["revealed"]["secret"], json!({"spare": "violin"}));
    server.assert_verifies();
}

#[test]
fn chat_goes_where_the_game_sends_it_live_and_later() {
    let server = serve(&["clues"]);
    let (room, [amon, belinda, cyrus]) = server.game("clues", json!({}));
    let say = |user: &User, text: &str| user.post(&room.path("/chat"), json!({"text": text}));
    let [mut inside, mut outside] = [&belinda, &cyrus].map(|user| user.follow(&room));
    assert_eq!(amon.state(&room)["lobby"]["chat"], json!({"open": true, "label": "Insiders"}));
    assert_eq!(say(&cyrus, "Hurry").refused(403, "chat_closed"), "Wait.");
    let private = say(&amon, "Psst").ok()["seq"].clone();
    assert_eq!(inside.until(|frame| frame["seq"] == private)["chat"][0]["group"], "Insiders");

    for user in [&amon, &belinda] {
        user.act(&room, "1", clue("big")).ok();
    }
    let public = say(&cyrus, "At last").ok()["seq"].clone();
    outside.until(|frame| {
        assert!(frame["seq"] != private && !frame.to_string().contains("Psst"));
        frame["seq"] == public
    });
    assert_eq!(chat(&belinda, &room), [json!(["Psst", "Insiders"]), json!(["At last", null])]);
    assert_eq!(chat(&cyrus, &room), [json!(["At last", null])]);
    assert_eq!(cyrus.events(&room).iter().filter(|event| event["type"] == "room.said").count(), 1);
    server.assert_verifies();
}

#[test]
fn turns_time_out_and_the_game_hears_of_those_who_come_and_go() {
    let server = serve(&["clues", "coins"]);
    let ((room, [amon, belinda, _]), dora) =
        (server.game("clues", json!({"seconds": 0.1})), server.guest("Dora"));
    dora.join(&room).ok();
    assert!(json!(dora.events(&room)).to_string().contains("TIGER"));
    for user in [&amon, &dora] {
        user.act(&room, "1", clue("big")).ok();
    }
    belinda.command(&room, "leave").ok();
    let view = eventually(|| {
        Some(amon.state(&room)["view"].clone()).filter(|it| it["shared"]["passes"].as_u64() > Some(2))
    });
    assert_eq!((&view["phase"], &view["shared"]["left"]), (&json!("guesses"), &json!([1])));
    assert_eq!(belinda.state(&room)["view"].get("teams"), None);

    let (room, [amon, belinda]) = server.game("coins", json!({}));
    belinda.command(&room, "leave").ok();
    assert_eq!(amon.state(&room)["lobby"]["result"]["headline"], "{player:1} has left");
    server.assert_verifies();
}

#[test]
fn bots_play_a_script() {
    let server = serve(&["clues"]);
    let amon = server.guest("Amon");
    let room = amon.open(json!({"game": "clues"}));
    for kind in ["random", "strong"] {
        amon.post(&room.path("/bots"), json!({"kind": kind})).ok();
    }
    amon.command(&room, "start").ok();
    amon.act(&room, "1", clue("big")).ok();
    eventually(|| {
        (amon.state(&room)["status"] == "finished"
            || amon.state(&room)["view"]["turn"] == 0 && narration(&amon, &room).len() == 3)
            .then_some(())
    });
    assert_eq!(amon.state(&room)["view"]["shared"]["clues"].as_array().unwrap().len(), 2);
}

#[test]
fn a_shared_screen_sees_the_public_view_and_is_never_given_a_seat_or_the_next_room() {
    let server = serve(&["coins"]);
    let ((room, [amon, _]), screen) = (server.game("coins", json!({})), server.guest("Shared screen"));
    let show = |user: &User, invite: &str| user.post(&room.path("/show"), json!({"invite": invite}));
    show(&screen, "wrong").refused(403, "not_invited");
    show(&amon, &room.invite).refused(409, "not_a_screen");
    assert_eq!(show(&screen, &room.invite).ok(), show(&screen, &room.invite).ok());
    let shown = screen.state(&room);
    assert_eq!(
        (&shown["view"]["own"], &shown["lobby"]["members"][2]["screen"]),
        (&Value::Null, &json!(true))
    );
    screen.join(&room).refused(403, "shared_screen");
    amon.post(&room.path("/hand-over"), json!({"from": 1, "to": 2})).refused(403, "cannot_hand_over");
    amon.command(&room, "end").ok();
    let next = Room::from(amon.post(&room.path("/again"), json!({"together": true})).ok());
    assert_eq!(amon.state(&next)["lobby"]["members"].as_array().unwrap().len(), 2);
    assert_eq!(screen.state(&room)["lobby"]["next"]["id"], next.id);
}
