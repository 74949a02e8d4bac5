//! One installation with rows in every table. A table that erasing, retention, a rebuild or an export leaves out fails here.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use parlor_directory::Fate;
use parlor_directory::tables::{ALL, declaration_of};
use serde_json::json;
use tempfile::TempDir;

use crate::harness::{Room, Server, User, eventually, parlor, text};

const TOKEN: &str = "the-admins-own-token";
/// A short expiry would delete rows, but it also makes the server store the use of tokens often.
const FLAGS: [&str; 5] = ["--no-rate-limits", "--admin-token", TOKEN, "--expire-tokens", "0.0002"];

type Rows = BTreeMap<String, String>;

struct Filled {
    server: Server,
    /// Someone who has rows in as many tables as one user can.
    user: String,
    finished: Room,
}

fn database(folder: &str) -> rusqlite::Connection {
    rusqlite::Connection::open(format!("{folder}/parlor.db")).unwrap()
}

fn rows(folder: &str) -> Rows {
    let database = database(folder);
    let mut query = database.prepare("SELECT key, value FROM all_values").unwrap();
    query.query_map([], |row| row.try_into()).unwrap().map(Result::unwrap).collect()
}

fn id_of(user: &User) -> String {
    user.get("/me").ok()["id"].as_str().unwrap().to_owned()
}

fn succeed(arguments: &[&str]) {
    let output = parlor(arguments);
    assert!(output.status.success(), "{}", text(&output.stderr));
}

/// It has a night, a payment and an unfinished room, and its admin has settings of their own.
fn fill_a_club(admin: &User, visitor: &User) {
    let club = admin.post("/clubs", json!({"name": "Fridays"})).ok()["id"].clone();
    let new_room = json!({"game": "holdem", "options": {"pause_seconds": 600}, "club": club});
    let room = admin.open(new_room.clone());
    visitor.join(&room).ok();
    admin.command(&room, "start").ok();
    let turn = admin.state(&room)["view"]["turn"].as_u64().unwrap() as usize;
    [admin, visitor][turn].act(&room, "1", json!({"type": "fold"})).ok();
    admin.command(&room, "end").ok();
    let payment = json!({"from": id_of(admin), "to": id_of(visitor), "amount": 5, "unit": {}, "seen": 0});
    admin.post(&format!("/clubs/{}/payments", club.as_str().unwrap()), payment).ok();
    admin.open(new_room);
    admin.post("/me/settings", json!({"game": "rps", "options": {}})).ok();
}

fn act_as_admin(server: &Server, admin: &User, finished: &Room) {
    server.user(TOKEN).post("/admin/users/@quixotic/role", json!({"admin": true})).ok();
    let rules = BASE64_STANDARD.encode(include_str!("../scripts/coins.js"));
    admin.post("/admin/games", json!({"files": {"coins.js": rules}})).ok();
    admin.post("/admin/registration", json!({"code": null})).ok();
    admin.post("/admin/backup-schedule", json!({"every_hours": null, "keep": 3})).ok();
    // The log names the room, whether or not there was anything to close.
    admin.post(&format!("/admin/rooms/{}/close", finished.id), json!({}));
}

impl Filled {
    fn new() -> Self {
        let server = Server::alone(TempDir::new().unwrap(), &FLAGS);
        let (finished, [host, user]) = server.game("fourplay", json!({}));
        user.post("/accounts", json!({"username": "quixotic", "password": "a long password"})).ok();
        let code = user.post("/me/device-code", json!({})).ok();
        server.user("").post("/devices", json!({"code": code["code"]})).ok();
        user.act(&finished, "1", user.state(&finished)["legal"][0].clone()).ok();
        user.post(&finished.path("/chat"), json!({"text": "Hello"})).ok();
        host.command(&finished, "end").ok();
        user.open(json!({"game": "rps", "listed": true}));
        let left = Room::from(host.post("/match", json!({"game": "holdem"})).ok());
        user.watch(&left).ok();
        user.command(&left, "leave").ok();
        fill_a_club(&user, &host);
        act_as_admin(&server, &user, &finished);
        let banned = id_of(&server.guest("Never played"));
        let filled = Self { user: id_of(&user), server, finished };
        filled.server.guest("Wolf").open(json!({"game": "werewolves"}));
        filled.admin(&["ban", &banned]);
        eventually(|| filled.rows().keys().any(|key| key.starts_with("last-used/")).then_some(()));
        filled
    }

    fn admin(&self, words: &[&str]) {
        succeed(
            &[&["admin", "--url", &format!("http://{}", self.server.address), "--admin-token", TOKEN], words]
                .concat(),
        );
    }

    fn rows(&self) -> Rows {
        rows(self.server.folder())
    }

    /// No row may name the user or the room, unless its table says why. The value of a table's row that is
    /// found by its key may name others, as a past game names all its players.
    fn assert_forgotten(&self, id: &str, fate_of: fn(&parlor_directory::Declaration) -> Fate) {
        for (key, value) in self.rows() {
            let is_clean = match fate_of(declaration_of(&key).unwrap()) {
                Fate::Kept(_) => true,
                Fate::Deleted | Fate::DeletedLast => !key.contains(id),
                _ => !key.contains(id) && !value.contains(id),
            };
            assert!(is_clean, "{key} is left, with {value}");
        }
    }
}

#[test]
fn every_row_belongs_to_a_table_and_these_tests_fill_every_table() {
    let rows = Filled::new().rows();
    rows.keys().for_each(|key| assert!(declaration_of(key).is_some(), "no table declares {key}"));
    for table in ALL.iter().filter(|table| table.is_exported) {
        assert!(rows.keys().any(|key| table.has_key(key)), "`Filled` must add a row to {}", table.pattern);
    }
}

#[test]
fn erasing_reaches_every_table() {
    let filled = Filled::new();
    filled.admin(&["erase", &filled.user]);
    filled.assert_forgotten(&filled.user, |table| table.on_erase);
}

#[test]
fn retention_reaches_every_table() {
    let mut filled = Filled::new();
    filled.server.kill();
    let data = std::mem::replace(&mut filled.server.data, TempDir::new().unwrap());
    filled.server = Server::alone(data, &["--keep-finished", "0.000001"]);
    eventually(|| filled.rows().keys().all(|key| !key.starts_with("finished/")).then_some(()));
    filled.assert_forgotten(&filled.finished.id, |table| table.on_room_deletion);

    // A club's books need none of their rooms, not even for a rebuild.
    filled.server.kill();
    succeed(&["rebuild", &filled.server.store()]);
    assert_eq!(filled.rows().keys().filter(|key| key.starts_with("club-night/")).count(), 1);
}

#[test]
fn a_rebuild_restores_every_table_that_follows_from_the_logs_and_drops_stray_rows() {
    let mut filled = Filled::new();
    filled.server.kill();
    let (before, database) = (filled.rows(), database(filled.server.folder()));
    for key in before.keys().filter(|key| declaration_of(key).unwrap().is_rebuilt) {
        database.execute("UPDATE keyed SET key = key || '0' WHERE key = ?", [key]).unwrap();
    }
    assert_ne!(filled.rows(), before);
    succeed(&["rebuild", &filled.server.store()]);
    assert_eq!(filled.rows(), before);
}

#[test]
fn an_export_carries_every_table_and_chat_stays_erasable() {
    let (mut filled, target) = (Filled::new(), TempDir::new().unwrap());
    filled.server.kill();
    let (folder, file) = (target.path().to_str().unwrap(), format!("{}/export", filled.server.folder()));
    succeed(&["export", &filled.server.store(), &file]);
    succeed(&["import", "--data", folder, &file]);
    assert_eq!(rows(folder), filled.rows());
    let query = "SELECT count(*) FROM erasable_keys WHERE key LIKE 'chat/%'";
    assert_eq!(database(folder).query_row(query, [], |row| row.get(0)), Ok(1));
}

#[test]
fn a_user_of_format_1_is_erased_with_their_tokens_and_chat() {
    let data = TempDir::new().unwrap();
    std::fs::copy("tests/fixtures/running-1.db", data.path().join("parlor.db")).unwrap();
    let server = Server::alone(data, &FLAGS[..3]);
    let notes = std::fs::read("tests/fixtures/running-1.json").unwrap();
    // The third user wrote the chat.
    let user = serde_json::from_slice::<serde_json::Value>(&notes).unwrap()["users"][2][0].clone();
    let user = user.as_str().unwrap().to_owned();
    let filled = Filled { server, user, finished: Room { id: String::new(), invite: String::new() } };
    let count = |prefix: &str| filled.rows().keys().filter(|key| key.starts_with(prefix)).count();
    let (messages, own) = (count("chat/"), count(&format!("said/{}/", filled.user)));
    assert!(own > 0 && count("said/") == messages && count("tokens/") == count("token/"));

    filled.admin(&["erase", &filled.user]);
    filled.assert_forgotten(&filled.user, |table| table.on_erase);
    assert_eq!(count("chat/"), messages - own);
}
