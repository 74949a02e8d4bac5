//! `parlor new`, development mode and games' own tables. e2e/own-game.spec.ts builds and plays such a game.

use std::fs;

use serde_json::json;
use tempfile::TempDir;

use crate::commands::assert_fails;
use crate::harness::{Server, throw};

#[test]
fn new_refuses_what_would_not_build_and_writes_nothing() {
    let parent = TempDir::new().unwrap();
    let path = |name: &str| parent.path().join(name).to_str().unwrap().to_owned();
    for name in ["Tricks", "7up", "two words", "é", "a\"b", ".."] {
        assert_fails(&["new", &path(name)], 1, "the name must start with a lower-case letter");
    }
    for name in ["parlor", "serde", "rps", "build"] {
        assert_fails(&["new", &path(name)], 1, "is taken");
    }
    assert_fails(&["new", &path("fine"), "--parlor", &path("nowhere")], 1, "Parlor's source is not in");
    assert_eq!(parent.path().read_dir().unwrap().count(), 0);

    fs::write(path("mine"), "precious").unwrap();
    assert_fails(&["new", &path("mine")], 1, "already exists");
    assert_fails(&["new", &path("mine/inner")], 1, "cannot write");
    assert_eq!(fs::read_to_string(path("mine")).unwrap(), "precious");
}

#[test]
fn development_mode_is_refused_where_others_could_reach_it() {
    let parent = TempDir::new().unwrap();
    let data = parent.path().join("data");
    let serve = ["serve", "--dev", "--data", data.to_str().unwrap()];
    assert_fails(&[&serve[..], &["--listen", "0.0.0.0:0"]].concat(), 1, "only on a loopback address");
    for flag in ["--lan", "--public-url=https://parlor.test", "--bus=redis+unix:///nonexistent/bus"] {
        assert_fails(&[&serve[..], &["--listen", "127.0.0.1:0", flag]].concat(), 2, "cannot be used with");
    }
    assert!(!data.exists());
}

#[test]
fn secrets_are_for_a_rooms_maker_and_only_in_development_mode() {
    let server = Server::alone(TempDir::new().unwrap(), &["--dev"]);
    let (room, [maker, other]) = server.game("rps", json!({}));
    let seq = other.act(&room, "1", throw("paper")).ok()["seq"].as_u64().unwrap();
    let path = format!("/dev/rooms/{}?after={}", room.id, seq - 1);
    let secrets = maker.get(&path).ok();
    assert!(secrets["state"].to_string().contains("paper"));
    let is_the_throw = |entry: &&serde_json::Value| entry["event"].to_string().contains("paper");
    let thrown = secrets["events"].as_array().unwrap().iter().find(is_the_throw).unwrap();
    assert_eq!((&thrown["seq"], &thrown["audience"]), (&json!(seq), &json!({"only": 1})));
    other.get(&path).refused(403, "not_maker");
    maker.get("/dev/rooms/nothing").refused(404, "no_such_room");

    let server = Server::start();
    let (room, [maker, _]) = server.game("rps", json!({}));
    maker.get(&format!("/dev/rooms/{}", room.id)).refused(404, "no_such_route");
    assert!(!maker.get("/openapi.json").ok().to_string().contains("/dev/"));
}

#[test]
fn tables_are_read_from_their_folder_at_each_request() {
    let parent = TempDir::new().unwrap();
    let folder = parent.path().join("tables");
    let flags = ["--tables", folder.to_str().unwrap()];
    assert_fails(&[&["serve"], &flags[..]].concat(), 2, "cannot read that folder");

    fs::create_dir(&folder).unwrap();
    fs::write(parent.path().join("outside.js"), "private").unwrap();
    let server = Server::alone(TempDir::new().unwrap(), &flags);
    let user = server.user("");
    assert_eq!(user.fetch("/tables/dice.js").0, 404);
    for text in ["// one", "// two"] {
        fs::write(folder.join("dice.js"), text).unwrap();
        assert_eq!(user.fetch("/tables/dice.js"), (200, text.to_owned()));
    }
    assert_eq!(user.get("/server").ok()["tables"], json!(["dice"]));
    assert_eq!(user.fetch("/tables/../outside.js").0, 404);
}
