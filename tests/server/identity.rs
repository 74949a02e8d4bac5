use serde_json::json;

use crate::harness::{Server, text, throw};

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
    let mut server = Server::alone(tempfile::TempDir::new().unwrap(), &[]);
    let guest = server.guest("Amon");
    guest.post("/accounts", json!({"username": "amon", "password": "correct horse"})).ok();
    server.kill();

    let files = std::fs::read_dir(server.folder()).unwrap();
    let stored: String = files.map(|file| text(&std::fs::read(file.unwrap().path()).unwrap())).collect();
    assert!(stored.contains("$argon2id$"));
    assert!(!stored.contains(&guest.token) && !stored.contains("correct horse"));
}
