//! `parlor admin` and closed registration, on SQLite and in a cluster.

use parlor_redis::testing::RedisServer;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::harness::{Room, Server, Socket, User, eventually, parlor, text, throw};

const TOKEN: &str = "the-admins-own-token";
const PASSWORD: &str = "a long password";

/// In a cluster, the players and the operator are at different gateways.
struct Site {
    servers: Vec<Server>,
    redis: Option<RedisServer>,
}

impl Site {
    fn each(flags: &[&str]) -> impl Iterator<Item = Self> {
        let flags = [&["--no-rate-limits", "--admin-token", TOKEN], flags].concat();
        [false, true].into_iter().map(move |is_cluster| {
            let redis = is_cluster.then(RedisServer::start);
            let servers = match &redis {
                Some(redis) => ["gateway", "games,lobby", "gateway"]
                    .map(|role| Server::node(&redis.url(), role, &flags))
                    .into(),
                None => vec![Server::alone(TempDir::new().unwrap(), &flags)],
            };
            eventually(|| servers[0].user("").get("/games").ok()["games"].get(0).cloned());
            Self { servers, redis }
        })
    }

    fn front(&self) -> &Server {
        &self.servers[0]
    }

    fn admin(&self, words: &[&str]) -> Result<String, String> {
        admin(self.servers.last().unwrap(), TOKEN, words)
    }

    fn log_in(&self, password: &str) -> crate::harness::Reply {
        self.front().user("").post("/login", json!({"username": "quixotic", "password": password}))
    }
}

fn admin(server: &Server, token: &str, words: &[&str]) -> Result<String, String> {
    let output = parlor(
        &[&["admin", "--url", &format!("http://{}", server.address), "--admin-token", token], words].concat(),
    );
    if output.status.success() { Ok(text(&output.stdout)) } else { Err(text(&output.stderr)) }
}

fn sign_up(user: &User) -> String {
    let account = user.post("/accounts", json!({"username": "quixotic", "password": PASSWORD})).ok();
    account["id"].as_str().unwrap().to_owned()
}

fn assert_closes(mut socket: Socket) {
    assert_eq!(std::iter::repeat_with(|| socket.next()).find_map(Result::err), Some(1008));
}

#[test]
fn rooms_are_listed_and_closed() {
    for site in Site::each(&[]) {
        let (playing, [amon, _]) = site.front().game("rps", json!({}));
        let waiting = amon.open(json!({"game": "holdem"}));
        let listed = site.admin(&["rooms"]).unwrap();
        let line = |id: &str| listed.lines().find(|line| line.starts_with(id)).unwrap();
        assert!(line(&playing.id).contains("playing") && line(&playing.id).contains("Seat 1"), "{listed}");
        assert!(line(&waiting.id).contains("holdem") && line(&waiting.id).contains("waiting"), "{listed}");

        let mut socket = amon.follow(&playing);
        for room in [&playing, &waiting, &waiting] {
            site.admin(&["close", &room.id]).unwrap();
        }
        socket.until(|frame| frame["status"] == "finished");
        assert_eq!(site.admin(&["rooms"]).unwrap(), "");
        assert!(site.admin(&["close", "nothing"]).unwrap_err().contains("no such room"));
    }
}

#[test]
fn a_ban_shuts_one_user_out_until_it_is_lifted() {
    for site in Site::each(&[]) {
        let (room, [amon, pest]) = site.front().game("holdem", json!({}));
        let (id, socket) = (sign_up(&pest), pest.follow(&room));
        site.admin(&["ban", "@Quixotic"]).unwrap();
        assert_closes(socket);
        assert_closes(pest.socket());
        pest.get("/me").refused(401, "banned");
        site.log_in(PASSWORD).refused(401, "banned");
        assert_eq!(amon.state(&room)["lobby"]["members"][1]["presence"], "left");
        let users = site.admin(&["users", "--json"]).unwrap();
        let users = Vec::from_iter(users.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()));
        assert!(
            users.len() == 2 && users.iter().all(|user| user["banned"] == (user["id"] == id)),
            "{users:?}"
        );

        site.admin(&["unban", &id]).unwrap();
        pest.get("/me").ok();
        site.log_in(PASSWORD).ok();
        assert!(site.admin(&["ban", "quixotic"]).unwrap_err().contains("no such user"));
    }
}

#[test]
fn a_new_password_ends_every_session() {
    for site in Site::each(&[]) {
        let (room, [amon, guest]) = site.front().game("rps", json!({}));
        sign_up(&amon);
        let phone = site.front().user(site.log_in(PASSWORD).ok()["token"].as_str().unwrap());
        let socket = phone.follow(&room);
        let password = site.admin(&["reset-password", "@quixotic"]).unwrap();
        assert_closes(socket);
        [amon, phone].iter().for_each(|old| drop(old.get("/me").refused(401, "unauthorized")));
        site.log_in(PASSWORD).refused(401, "wrong_password");
        let back = site.front().user(site.log_in(password.trim()).ok()["token"].as_str().unwrap());
        assert_eq!(back.state(&room)["seat"], 0);
        let guest = guest.get("/me").ok();
        assert!(
            site.admin(&["reset-password", guest["id"].as_str().unwrap()])
                .unwrap_err()
                .contains("A guest has no")
        );
    }
}

#[test]
fn erasing_leaves_nothing_personal_and_the_logs_whole() {
    for site in Site::each(&[]) {
        let (amon, leaver) = (site.front().guest("Amon"), site.front().guest("Zebedee Unusual"));
        let id = sign_up(&leaver);
        let rooms = [1, 9].map(|rounds| amon.open(json!({"game": "rps", "options": {"rounds": rounds}})));
        for room in &rooms {
            leaver.join(room).ok();
            amon.command(room, "start").ok();
            // Enough to split pages, which leaves copies of rows behind.
            for (speaker, words) in [(&leaver, "my private words "), (&amon, "Amon's remark ")].repeat(15) {
                speaker.post(&room.path("/chat"), json!({"text": words.repeat(20)})).ok();
            }
            amon.act(room, "a", throw("rock")).ok();
            leaver.act(room, "a", throw("paper")).ok();
        }
        let socket = leaver.follow(&rooms[1]);
        site.admin(&["erase", "@quixotic"]).unwrap();

        assert_closes(socket);
        leaver.get("/me").refused(401, "unauthorized");
        site.log_in(PASSWORD).refused(401, "wrong_password");
        for room in &rooms {
            eventually(|| (amon.state(room)["lobby"]["members"][1]["name"] == "Former player").then_some(()));
            assert_eq!(amon.get(&room.path("/chat")).ok()["messages"].as_array().unwrap().len(), 15);
        }
        let (store, kept) = match &site.redis {
            Some(redis) => {
                let values: Vec<String> =
                    redis::cmd("HGETALL").arg("parlor:values").query(&mut redis.client()).unwrap();
                (format!("--bus={}", redis.url()), values.concat())
            }
            None => {
                let files = std::fs::read_dir(site.front().folder()).unwrap();
                (
                    site.front().store(),
                    files.map(|file| text(&std::fs::read(file.unwrap().path()).unwrap())).collect(),
                )
            }
        };
        assert!(kept.contains("Amon's remark"));
        for gone in ["Zebedee", "quixotic", "argon2", "private words", &format!("played/{id}")] {
            assert!(!kept.contains(gone), "{gone}");
        }
        assert!(parlor(&["verify", &store]).status.success());
        assert!(site.admin(&["erase", &id]).unwrap_err().contains("no such user"));
        sign_up(&amon);
    }
}

#[test]
fn only_the_admin_token_is_obeyed() {
    let feed = "the-operators-own-token";
    let server = Server::alone(TempDir::new().unwrap(), &["--admin-token", TOKEN, "--operator-token", feed]);
    for token in [feed, &server.guest("Amon").token] {
        assert!(admin(&server, token, &["users"]).unwrap_err().contains("not the admin token"));
    }
    assert!(admin(&Server::start(), TOKEN, &["users"]).unwrap_err().contains("without --admin-token"));
}

#[test]
fn closed_registration_takes_the_code_or_a_current_invitation() {
    for site in Site::each(&["--registration-code", "open sesame"]) {
        let arrive = |key: &str, proof: Value| {
            site.front().user("").post("/guests", json!({"name": "Amon", key: proof}))
        };
        assert!(arrive("nothing", json!(null)).refused(403, "registration_closed").contains("invitation"));
        arrive("registration_code", json!("open barley")).refused(403, "registration_closed");
        let amon = site
            .front()
            .user(arrive("registration_code", json!(" open sesame ")).ok()["token"].as_str().unwrap());
        sign_up(&amon);
        site.log_in(PASSWORD).ok();

        let room = amon.open(json!({"game": "rps", "listed": true}));
        let invited = |id: &str, invite: &str| arrive("invitation", json!({"id": id, "invite": invite}));
        invited(&room.id, &room.invite).ok();
        invited(&room.id, "a guess").refused(403, "registration_closed");
        invited("nothing", &room.invite).refused(403, "registration_closed");
        amon.command(&room, "end").ok();
        invited(&room.id, &room.invite).refused(403, "registration_closed");
    }
}

#[test]
fn a_banned_user_cannot_register_again_with_an_invitation_that_they_know() {
    for site in Site::each(&["--registration-code", "open sesame"]) {
        let nobody = site.front().user("");
        let guest =
            |body: Value| site.front().user(nobody.post("/guests", body).ok()["token"].as_str().unwrap());
        let host = guest(json!({"name": "Host", "registration_code": "open sesame"}));
        let rooms = ["holdem", "rps"].map(|game| host.open(json!({"game": game})));
        let invited =
            |room: &Room| json!({"name": "Pest", "invitation": {"id": room.id, "invite": room.invite}});
        let pest = guest(invited(&rooms[0]));
        rooms.iter().for_each(|room| drop(pest.join(room).ok()));
        pest.command(&rooms[1], "leave").ok();

        site.admin(&["ban", pest.get("/me").ok()["id"].as_str().unwrap()]).unwrap();
        for room in rooms {
            nobody.post("/guests", invited(&room)).refused(403, "registration_closed");
            let invite = host.state(&room)["lobby"]["invite"].as_str().unwrap().to_owned();
            guest(invited(&Room { invite, ..room }));
        }
    }
}

#[test]
fn an_erased_user_stays_erased_when_their_game_ends_and_after_a_rebuild() {
    let mut server = Server::alone(TempDir::new().unwrap(), &["--admin-token", TOKEN]);
    let (room, [host, erased]) = server.game("fourplay", json!({}));
    erased.act(&room, "1", erased.state(&room)["legal"][0].clone()).ok();
    let id = erased.get("/me").ok()["id"].as_str().unwrap().to_owned();
    admin(&server, TOKEN, &["erase", &id]).unwrap();
    host.command(&room, "end").ok();
    server.kill();
    assert!(parlor(&["rebuild", &server.store()]).status.success());

    let database = rusqlite::Connection::open(server.data.path().join("parlor.db")).unwrap();
    let query = "SELECT group_concat(key) FROM keyed WHERE instr(key, ?)";
    assert_eq!(database.query_row(query, [id], |row| row.get::<_, Option<String>>(0)), Ok(None));
}
