//! Loading, updating, storing, testing and simulating games in JavaScript.

use std::fs;
use std::sync::Arc;

use parlor_core::Timestamp;
use parlor_directory::Lists;
use parlor_host::{Archive, Catalog, Host, HostConfig, Submission};
use parlor_lobby::{RoomId, UserId};
use parlor_log::SqliteLog;
use parlor_script::Library;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::harness::{Room, Server, eventually, parlor, text};
use crate::scripts::{hide, serve};

const COINS: &str = include_str!("../scripts/coins.js");
/// What `parlor export` wrote of the rooms of `write_the_fixture`.
const FIXTURE: &str = "tests/fixtures/scripts-2.jsonl";

/// A built folder with these rules, and a screen that holds this text.
fn build(folder: &TempDir, rules: &str, screen: &str) -> String {
    fs::create_dir_all(folder.path().join("files/sounds")).unwrap();
    fs::write(folder.path().join("files/index.html"), screen).unwrap();
    fs::write(folder.path().join("files/sounds/ding.wav"), b"RIFF").unwrap();
    fs::write(folder.path().join("rules.js"), rules).unwrap();
    format!("--game={}", folder.path().display())
}

fn restart(mut server: Server, flags: &[&str]) -> Server {
    server.kill();
    Server::alone(std::mem::replace(&mut server.data, TempDir::new().unwrap()), flags)
}

/// Runs a command on a module with this text, and gives whether it succeeded and all that it wrote.
fn run_on(module: &[u8], command: &[&str]) -> (bool, String) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("game.js");
    fs::write(&path, module).unwrap();
    let output = parlor(&Vec::from_iter(
        command.iter().map(|it| if *it == "PATH" { path.to_str().unwrap() } else { it }),
    ));
    assert!(matches!(output.status.code(), Some(0 | 1)));
    (output.status.success(), text(&output.stdout) + &text(&output.stderr))
}

#[test]
fn a_running_room_keeps_its_rules_and_its_screen_when_the_game_changes_or_goes() {
    let folder = TempDir::new().unwrap();
    let server = Server::alone(TempDir::new().unwrap(), &[&build(&folder, COINS, "First screen")]);
    let (old, [amon, belinda]) = server.game("coins", json!({}));
    amon.act(&old, "1", hide(2)).ok();

    let server = restart(server, &[&build(&folder, &COINS.replace("[0, 1, 2]", "[7]"), "Second screen")]);
    let (new, [cyrus, _]) = server.game("coins", json!({}));
    assert_eq!(cyrus.state(&new)["legal"], json!([hide(7)]));
    let waiting = cyrus.open(json!({"game": "coins"}));

    let server = restart(server, &[]);
    let [belinda, cyrus] = [belinda, cyrus].map(|user| server.user(&user.token));
    belinda.act(&old, "1", hide(7)).refused(403, "not_offered");
    belinda.act(&old, "1", hide(1)).ok();
    belinda.join(&waiting).ok();
    cyrus.command(&waiting, "start").ok();
    for (user, room, screen) in [(&belinda, &old, "First screen"), (&cyrus, &new, "Second screen")] {
        assert_eq!(
            user.fetch(user.state(room)["lobby"]["screen"].as_str().unwrap()),
            (200, screen.to_owned())
        );
    }
    cyrus.post("/rooms", json!({"game": "coins"})).refused(422, "no_such_game");
    let verdict = text(&parlor(&["verify", &server.store()]).stdout);
    assert!(verdict.contains("rooms: 3") && verdict.contains("skipped as of other rules: 0"), "{verdict}");
    let replayed = parlor(&["replay", &server.store(), &old.id, "--seat", "0", "--json"]);
    assert_eq!(serde_json::from_slice::<Value>(&replayed.stdout).unwrap()["own"], json!({"coins": 2}));
}

#[test]
fn playing_again_takes_the_defaults_of_a_version_that_refuses_the_old_options() {
    let (folder, clues) = (TempDir::new().unwrap(), include_str!("../scripts/clues.js"));
    let server = Server::alone(TempDir::new().unwrap(), &[&build(&folder, clues, "")]);
    let (room, [amon, _, _]) = server.game("clues", json!({"word": "piano"}));
    amon.command(&room, "end").ok();
    let server = restart(server, &[&build(&folder, &clues.replace("piano", "flute"), "")]);
    let amon = server.user(&amon.token);
    let next = Room::from(amon.command(&room, "again").ok());
    assert_eq!(amon.state(&next)["lobby"]["options"]["word"], "tiger");
}

#[test]
fn a_bot_whose_input_is_refused_tries_again() {
    let (folder, clues) = (TempDir::new().unwrap(), include_str!("../scripts/clues.js"));
    // Only a variable of the module can count the refusals.
    let picky =
        clues.replace("state.shared.clues.push(text);", "if (tries++ < 1) refuse('No.');") + "let tries = 0;";
    let server = Server::alone(TempDir::new().unwrap(), &[&build(&folder, &picky, "")]);
    let amon = server.guest("Amon");
    let room = amon.open(json!({"game": "clues"}));
    (0..2).for_each(|_| drop(amon.command(&room, "bots").ok()));
    amon.command(&room, "start").ok();
    eventually(|| amon.events(&room).into_iter().find(|event| event["type"] == "room.narrated"));
}

#[test]
fn a_games_files_are_sandboxed_and_its_rules_are_not_served() {
    let folder = TempDir::new().unwrap();
    let server = Server::alone(TempDir::new().unwrap(), &[&build(&folder, COINS, "Screen")]);
    let games = server.user("").get("/games").ok()["games"].clone();
    let find = |id| games.as_array().unwrap().iter().find(|game| game["id"] == id).unwrap();
    let files = format!("/games/{}", find("coins")["version"].as_str().unwrap());
    let icon = find("werewolves")["icon"].as_str().unwrap().to_owned();
    for (path, media_type) in [(format!("{files}/sounds/ding.wav"), "audio/wav"), (icon, "image/svg+xml")] {
        let agent = ureq::Agent::from(ureq::Agent::config_builder().proxy(None).build());
        let answer = agent.get(format!("http://{}{path}", server.address)).call().unwrap();
        let policy = answer.headers()["content-security-policy"].to_str().unwrap();
        assert!(policy.starts_with("sandbox ") && !policy.contains("allow-same-origin"), "{policy}");
        assert_eq!(answer.headers()["content-type"], media_type);
    }
    let others = ["rules.js", "..%2Frules.js", "missing.png"].map(|name| format!("{files}/{name}"));
    for path in others.iter().map(String::as_str).chain(["/built-in/werewolves/files/index.html"]) {
        assert_eq!(server.user("").fetch(path).0, 404, "{path}");
    }
}

#[test]
fn an_operators_own_werewolves_wins_but_no_other_id_can_be_taken() {
    let folder = TempDir::new().unwrap();
    let flag = build(&folder, &COINS.replace(r#""coins""#, r#""werewolves""#), "");
    let games = Server::alone(TempDir::new().unwrap(), &[&flag]).user("").get("/games").ok()["games"].clone();
    let names =
        games.as_array().unwrap().iter().filter(|game| game["id"] == "werewolves").map(|game| &game["name"]);
    assert_eq!(Vec::from_iter(names), ["Coins"]);
    let (_, said) =
        run_on(COINS.replace(r#""coins""#, r#""holdem""#).as_bytes(), &["sim", "rps", "--game", "PATH"]);
    assert!(said.contains(r#"two games have the id "holdem""#), "{said}");
}

#[test]
fn a_module_that_cannot_be_loaded_is_refused_with_the_cause() {
    let with = |old, new| COINS.replacen(old, new, 1).into_bytes();
    let utf_16 = Vec::from_iter(format!("\u{feff}{COINS}").encode_utf16().flat_map(u16::to_le_bytes));
    for (module, cause) in [
        (Vec::new(), "The default export must be a game"),
        (utf_16, "it is not UTF-8"),
        (with("name: ", "name "), "at game.js:4: SyntaxError"),
        (with("export", "import 'node:fs'; export"), "node:fs"),
        (with("export", "for (;;); export"), "ran too long"),
        (with("export", "await new Promise(() => {}); export"), "could not be run"),
        (with(r#""coins""#, r#""My coins""#), "`id` must be"),
        (with("min: 2", "min: 5"), "`players` must be a range"),
        (with("min: 2", "min: '2'"), "`players.min`"),
        (with("play(", "played("), r#"The move "hide" needs a function `play`"#),
        (with("hide: {", "hide: { phase: 'dusk',"), r#"There is no phase "dusk""#),
        (with("hide: {", "hide: { input: { text: { pattern: 'a' } },"), "unknown field `pattern`"),
        (with("setup:", "icon: 'icon.png', setup:"), r#"its icon "icon.png" is not among its files"#),
    ] {
        let (succeeded, said) = run_on(&module, &["test", "PATH"]);
        assert!(
            !succeeded && said.contains("cannot load the game") && said.contains(cause),
            "{cause}: {said}"
        );
    }
    let saved_on_windows = format!("\u{feff}{}", COINS.replace('\n', "\r\n"));
    assert!(run_on(saved_on_windows.as_bytes(), &["test", "PATH", "--games", "1"]).0);
}

#[test]
fn the_test_kit_finds_each_kind_of_fault_with_a_seed_that_repeats_it() {
    let guessed = "state.shared.guesses.push(total);";
    for (old, new, cause) in [
        (guessed, "if (total === 8) state.shared.ready = false;", "the game is stuck"),
        (guessed, "if (total === 8) undefined.length;", "threw an error at game.js:27: TypeError"),
        (
            guessed,
            "state.shared.count = globalThis.count = (globalThis.count ?? 0) + 1;",
            "keeps data outside",
        ),
        ("total === state.secret.total", "false", "has not ended"),
    ] {
        let module = COINS.replace(old, new).replace(guessed, "");
        let (succeeded, said) = run_on(module.as_bytes(), &["test", "PATH", "--seed", "5"]);
        assert!(!succeeded && said.contains(cause), "{cause}: {said}");
        let seed = said.split("--seed ").nth(1).unwrap().split(' ').next().unwrap();
        let (_, again) = run_on(module.as_bytes(), &["test", "PATH", "--seed", seed, "--games", "1"]);
        assert_eq!(again.split("To repeat").next(), said.split("To repeat").next());
    }
    for game in ["coins", "clues"] {
        let output = parlor(&["test", &format!("tests/scripts/{game}.js"), "--games", "20", "--seed", "1"]);
        assert!(text(&output.stdout).contains("faults: none"), "{}", text(&output.stderr));
    }
}

#[test]
fn the_simulator_plays_scripts_alike_on_any_number_of_threads() {
    let sim = |flags: &[&str]| {
        text(&parlor(&[&["sim", "--game=tests/scripts/clues.js", "--seed=1"], flags].concat()).stdout)
    };
    let [one, three] = ["1", "3"].map(|threads| {
        let flags = [
            "clues",
            "--json",
            "--matches=300",
            "--players=A=strong,B=random,C=random",
            "--threads",
            threads,
        ];
        let totals: Value = serde_json::from_str(&sim(&flags)).unwrap();
        json!([totals["matches"], totals["moves"], totals["wins"]])
    });
    assert!(one == three && one[0] == 300 && one[2]["A"].as_u64() > one[2]["B"].as_u64(), "{one} {three}");
    let story = sim(&["werewolves", "--matches=1", "--report"]);
    assert!(
        story.contains("Night 1 falls.") && story.contains(" wins!") && !story.contains("{player"),
        "{story}"
    );
}

#[test]
fn development_mode_follows_the_file_steps_back_skips_timers_and_lends_bots() {
    let folder = TempDir::new().unwrap();
    let flags = [
        "--dev",
        &build(&folder, COINS, ""),
        "--game=tests/scripts/clues.js",
        "--game=tests/scripts/faults.js",
    ];
    let server = Server::alone(TempDir::new().unwrap(), &flags);
    let (room, [amon, belinda]) = server.game("coins", json!({}));
    let dev = |room: &Room, verb: &str| format!("/dev{}", room.path(verb));
    let seq = amon.act(&room, "1", hide(2)).ok()["seq"].as_u64().unwrap();
    let copy = |at: u64| Room::from(amon.post(&dev(&room, "/copy"), json!({"at": at})).ok());
    assert_eq!(amon.state(&copy(seq - 1))["view"]["own"], json!({"coins": null}));
    belinda.post(&dev(&room, "/copy"), json!({"at": seq})).refused(403, "not_maker");
    amon.post(&dev(&room, "/copy"), json!({"at": seq + 1})).refused(422, "no_such_record");

    let before = amon.get("/games").ok();
    build(&folder, &COINS.replace("[0, 1, 2]", "[7]"), "");
    eventually(|| (amon.get("/games").ok() != before).then_some(()));
    build(&folder, "export default {", "");
    let problem = eventually(|| amon.get("/games").ok()["games"][0].get("problem").cloned());
    assert!(problem.to_string().contains("SyntaxError"), "{problem}");
    let newer = copy(seq);
    assert_eq!(amon.state(&newer)["view"]["own"], json!({"coins": 2}));
    assert_eq!(belinda.post(&dev(&newer, "/suggest"), json!({})).ok(), json!({"action": hide(7)}));
    amon.post(&dev(&newer, "/skip"), json!({})).refused(409, "no_timer");

    let (room, players) = server.game::<3>("clues", json!({}));
    players[..2]
        .iter()
        .for_each(|user| drop(user.act(&room, "1", json!({"type": "give_clue", "text": "big"})).ok()));
    players[0].post(&dev(&room, "/skip"), json!({})).ok();
    assert_eq!(players[0].state(&room)["view"]["shared"]["passes"], 1);

    let (room, [amon]) = server.game("faults", json!({}));
    let message = amon.act(&room, "1", json!({"type": "fail", "how": "nan"})).refused(403, "game_fault");
    assert!(message.contains("state.shared.value[0] is NaN"), "{message}");
    server.assert_verifies();
}

/// The clock is set back to when the fixture was made, as its room would otherwise be long abandoned.
#[tokio::test]
async fn exported_rooms_of_format_2_verify_and_play_on_without_their_files() {
    const MADE_AT: Timestamp = Timestamp(1_798_553_625_638);
    let [amon, cyrus] = ["wa5wkz0g33geb9m3", "vznmsx1q2h7pqjyw"].map(|id| UserId(id.into()));
    let [then, now] = [(); 2].map(|()| {
        let data = TempDir::new().unwrap();
        assert!(parlor(&["import", "--data", data.path().to_str().unwrap(), FIXTURE]).status.success());
        data
    });

    let catalog = Catalog::default().with_scripts(Arc::new(Library::load(&[], None, false).unwrap()));
    let archive = Archive::new(Arc::new(SqliteLog::open(then.path()).unwrap()), catalog);
    let listed = Lists(archive.directory.clone()).rooms_of(&amon, None).await.unwrap().rooms.remove(0);
    let room = Room { id: json!(listed)["id"].as_str().unwrap().into(), invite: String::new() };
    let id = RoomId(room.id.as_str().into());
    let host = Host::start(archive, HostConfig { clock: Arc::new(|| MADE_AT), ..HostConfig::default() });
    for (user, action) in [
        (&amon, json!({"type": "give_clue", "text": "stripes"})),
        (&cyrus, json!({"type": "guess", "word": "TIGER"})),
    ] {
        let action = serde_json::value::to_raw_value(&action).unwrap();
        host.rooms.submit(&id, user, Submission::Act { id: "new".into(), action, seen: None }).await.unwrap();
    }
    let state = json!(host.rooms.state(&id, &cyrus).await.unwrap());
    assert_eq!(state["view"]["shared"]["clues"], json!(["big", "stripes"]));
    let verified = parlor(&["verify", "--data", then.path().to_str().unwrap()]);
    assert!(verified.status.success() && text(&verified.stdout).contains("skipped as of other rules: 0"));

    let server = Server::alone(now, &[]);
    let [amon, cyrus] = ["amon", "cyrus"].map(|username| {
        let session =
            server.user("").post("/login", json!({"username": username, "password": "a password"})).ok();
        server.user(session["token"].as_str().unwrap())
    });
    let messages = |user: &crate::harness::User| {
        user.get(&room.path("/chat")).ok()["messages"].as_array().unwrap().len()
    };
    assert_eq!((messages(&amon), messages(&cyrus)), (1, 0));
    assert_eq!(amon.state(&room)["view"]["teams"]["insiders"]["word"], "TIGER");
    server.assert_verifies();
}

#[test]
#[ignore = "it writes the fixture, which must not change once it is released"]
fn write_the_fixture() {
    let mut server = serve(&["clues"]);
    let (room, [amon, belinda, cyrus]) = server.game("clues", json!({}));
    for (user, username) in [(&amon, "amon"), (&cyrus, "cyrus")] {
        user.post("/accounts", json!({"username": username, "password": "a password"})).ok();
    }
    amon.post(&room.path("/chat"), json!({"text": "Psst"})).ok();
    belinda.act(&room, "1", json!({"type": "give_clue", "text": "big"})).ok();
    server.guest("Shared screen").post(&room.path("/show"), json!({"invite": room.invite})).ok();
    server.kill();
    assert!(parlor(&["export", &server.store(), FIXTURE]).status.success());
}
