use std::collections::BTreeSet;
use std::time::Duration;

use serde_json::json;
use tempfile::TempDir;

use crate::harness::{Server, eventually, text, throw};

#[test]
fn a_guest_becomes_an_account_and_keeps_the_seat_on_a_second_device() {
    let server = Server::start();
    let (room, [_, phone]) = server.game("rps", json!({}));
    phone.post("/accounts", json!({"username": "Belinda", "password": "correct horse"})).ok();

    let login =
        |password| server.user("").post("/login", json!({"username": "belinda ", "password": password}));
    login("wrong horse").refused(401, "wrong_password");
    let laptop = server.user(login("correct horse").ok()["token"].as_str().unwrap());

    assert_eq!(laptop.get("/me").ok(), phone.get("/me").ok());
    assert_eq!(laptop.join(&room).ok()["seat"], 1);
    laptop.act(&room, "1", throw("rock")).ok();
    phone.act(&room, "2", throw("paper")).refused(403, "already_thrown");
}

#[test]
fn accounts_are_checked() {
    let server = Server::start();
    let (first, second) = (server.guest("A"), server.guest("B"));
    let account = |username, password| json!({"username": username, "password": password});

    first.post("/accounts", account("a b", "long enough")).refused(422, "bad_username");
    first.post("/accounts", account("amon", "short")).refused(422, "bad_password");
    first.post("/accounts", account("amon", "long enough")).ok();
    first.post("/accounts", account("other", "long enough")).refused(409, "has_account");
    second.post("/accounts", account("AMON", "long enough")).refused(409, "username_taken");
    second.post("/login", account("other", "long enough")).refused(401, "wrong_password");
}

#[test]
fn logging_out_ends_the_token_and_its_sockets() {
    let server = Server::start();
    let (room, [host, _]) = server.game("rps", json!({}));
    let mut socket = host.follow(&room);

    host.post("/logout", json!({})).ok();
    host.get("/me").refused(401, "unauthorized");
    assert_eq!(socket.error()["status"], 401);
    assert_eq!(socket.next(), Err(1008));
}

#[test]
fn no_token_or_password_is_stored() {
    let mut server = Server::alone(TempDir::new().unwrap(), &[]);
    let guest = server.guest("Amon");
    guest.post("/accounts", json!({"username": "amon", "password": "correct horse"})).ok();
    server.kill();

    let files = std::fs::read_dir(server.folder()).unwrap();
    let stored: String = files.map(|file| text(&std::fs::read(file.unwrap().path()).unwrap())).collect();
    assert!(stored.contains("$argon2id$"));
    assert!(!stored.contains(&guest.token) && !stored.contains("correct horse"));
}

#[test]
fn a_name_must_draw_something() {
    let server = Server::start();
    for name in ["\u{2063}", "\u{1160}", "\u{fe0f}"] {
        server.user("").post("/guests", json!({"name": name})).refused(422, "bad_name");
        server.guest("Amon").post("/me/name", json!({"name": name})).refused(422, "bad_name");
    }
}

#[test]
fn a_refused_sign_up_creates_nobody() {
    let token = "the-admins-own-token";
    let server = Server::start_with(TempDir::new().unwrap(), &["--admin-token", token]);
    let sign_up = |username| {
        server
            .user("")
            .post("/signup", json!({"name": "Amon", "username": username, "password": "long enough"}))
    };
    sign_up("amon@example.org").refused(422, "bad_username");
    let session = sign_up("amon").ok();
    sign_up("Amon").refused(409, "username_taken");
    assert_eq!(server.user(session["token"].as_str().unwrap()).get("/me").ok(), session["user"]);
    assert_eq!(server.user(token).get("/admin/users").ok()["users"].as_array().unwrap().len(), 1);
}

#[test]
fn a_new_password_ends_the_other_sessions() {
    let server = Server::start();
    let phone = server.guest("Amon");
    let change =
        |current| phone.post("/me/password", json!({"current": current, "password": "the second one"}));
    change("none").refused(409, "no_account");
    phone.post("/accounts", json!({"username": "amon", "password": "the first one"})).ok();
    let login = |password| server.user("").post("/login", json!({"username": "amon", "password": password}));
    let laptop = server.user(login("the first one").ok()["token"].as_str().unwrap());
    let code = laptop.post("/me/device-code", json!({})).ok()["code"].clone();

    change("a guess").refused(403, "wrong_password");
    change("the first one").ok();
    phone.get("/me").ok();
    laptop.get("/me").refused(401, "unauthorized");
    server.user("").post("/devices", json!({"code": code})).refused(404, "no_such_code");
    login("the first one").refused(401, "wrong_password");
    login("the second one").ok();
}

#[test]
fn a_code_opens_a_guest_on_one_other_device() {
    let server = Server::start();
    let (room, [host, old_phone, _]) = server.game("holdem", json!({}));
    let code = old_phone.post("/me/device-code", json!({})).ok()["code"].clone();
    let redeem = || server.user("").post("/devices", json!({"code": code}));
    let new_phone = server.user(redeem().ok()["token"].as_str().unwrap());
    redeem().refused(404, "no_such_code");

    old_phone.post("/logout", json!({})).ok();
    assert_eq!(new_phone.state(&room)["seat"], 1);
    new_phone.post("/logout", json!({})).ok();
    assert_eq!(host.state(&room)["lobby"]["members"][1]["presence"], "left");
}

#[test]
fn only_the_servers_own_pages_get_the_token_from_its_cookie() {
    let server = Server::start_with(TempDir::new().unwrap(), &["--public-url", "https://games.example"]);
    let (guest, own) = (server.guest("Amon"), format!("http://{}", server.address));
    let post = |path: &str, headers: &[(&str, &str)]| server.user("").post_with(path, headers);
    let bearer = format!("Bearer {}", guest.token);
    let set_cookie = |origin| post("/remember", &[("authorization", &bearer), ("origin", origin)]).1.unwrap();
    let (plain, secure) = (set_cookie(&own), set_cookie("https://games.example"));
    for attribute in ["HttpOnly", "SameSite=Strict", "Path=/api/v1/recall", "Max-Age="] {
        assert!(plain.contains(attribute) && secure.contains(attribute), "{plain}");
    }
    assert!(secure.contains("Secure") && !plain.contains("Secure"));

    let cookie = ("cookie", plain.split(';').next().unwrap());
    assert_eq!(post("/recall", &[cookie, ("origin", &own)]).0.ok()["session"]["token"], guest.token);
    post("/recall", &[cookie, ("origin", "http://127.0.0.1:1")]).0.refused(403, "foreign_origin");
    post("/recall", &[cookie]).0.refused(403, "foreign_origin");
    post("/logout", &[cookie, ("origin", &own)]).0.refused(401, "unauthorized");
    guest.post("/logout", json!({})).ok();
    assert_eq!(post("/recall", &[cookie, ("origin", &own)]).0.ok(), json!({"session": null}));
}

/// About two seconds.
const SHORT_DAYS: &str = "0.000025";

#[test]
fn only_guests_who_never_entered_a_room_are_deleted_after_disuse() {
    let token = "the-admins-own-token";
    let server = Server::start_with(
        TempDir::new().unwrap(),
        &["--admin-token", token, "--keep-unused-guests", SHORT_DAYS],
    );
    let (player, spectator) = (server.guest("Player"), server.guest("Spectator"));
    let room = player.open(json!({"game": "rps"}));
    player.command(&room, "end").ok();
    spectator.watch(&room).ok();
    server
        .user("")
        .post("/signup", json!({"name": "Member", "username": "member", "password": "long enough"}))
        .ok();
    server.guest("Logged out").post("/logout", json!({})).ok();
    let (visitor, idle) = (server.guest("Visitor"), server.guest("Idle"));

    let names = eventually(|| {
        visitor.get("/me").ok();
        let users = server.user(token).get("/admin/users").ok()["users"].clone();
        let names = BTreeSet::from_iter(
            users.as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap().to_owned()),
        );
        (!names.contains("Idle") && !names.contains("Logged out")).then_some(names)
    });
    assert_eq!(Vec::from_iter(names), ["Member", "Player", "Spectator", "Visitor"]);
    idle.get("/me").refused(401, "unauthorized");
    player.get("/me").ok();
}

#[test]
fn tokens_expire_where_the_operator_asks_for_that() {
    let server = Server::start_with(TempDir::new().unwrap(), &["--expire-tokens", SHORT_DAYS]);
    let (room, [connected, idle]) = server.game("rps", json!({}));
    let _socket = connected.follow(&room);
    // Each look is a use, so the looks are further apart than a token lasts.
    eventually(|| {
        std::thread::sleep(Duration::from_secs(4));
        (idle.get("/me").status == 401).then_some(())
    });
    connected.get("/me").ok();
}
