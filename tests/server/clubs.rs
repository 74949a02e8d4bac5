use serde_json::{Value, json};
use tempfile::TempDir;

use crate::harness::{Reply, Room, Server, User, eventually, throw};

const ADMIN_TOKEN: &str = "the-admins-own-token";

/// A club's id and invitation have the shape of a room's.
struct Club(Room);

fn id_of(user: &User) -> Value {
    user.get("/me").ok()["id"].clone()
}

fn start(flags: &[&str]) -> Server {
    Server::start_with(
        TempDir::new().unwrap(),
        &[&["--no-rate-limits", "--admin-token", ADMIN_TOKEN], flags].concat(),
    )
}

fn as_operator(server: &Server, verb: &str, user: &User) {
    let path = format!("/admin/users/{}/{verb}", id_of(user).as_str().unwrap());
    server.user(ADMIN_TOKEN).post(&path, json!({})).ok();
}

impl Club {
    /// The first is its admin.
    fn of<const N: usize>(server: &Server, names: [&str; N]) -> (Self, [User; N]) {
        let users = names.map(|name| server.guest(name));
        let club = Self(users[0].post("/clubs", json!({"name": "Fridays"})).ok().into());
        users[1..].iter().for_each(|user| assert_eq!(club.join(user).ok()["role"], "member"));
        (club, users)
    }

    fn get(&self, user: &User, rest: &str) -> Reply {
        user.get(&format!("/clubs/{}{rest}", self.0.id))
    }

    fn post(&self, user: &User, rest: &str, body: Value) -> Reply {
        user.post(&format!("/clubs/{}{rest}", self.0.id), body)
    }

    fn join(&self, user: &User) -> Reply {
        self.post(user, "/join", json!({"invite": self.0.invite}))
    }

    fn change(&self, user: &User, change: Value) -> Reply {
        self.post(user, "/changes", change)
    }

    fn set_role(&self, admin: &User, person: &User, role: &str) -> Reply {
        self.change(admin, json!({"type": "set_role", "person": id_of(person), "role": role}))
    }

    fn open(&self, host: &User, big_blind: u64) -> Room {
        let options = json!({"small_blind": 5, "big_blind": big_blind, "pause_seconds": 600});
        host.open(json!({"game": "holdem", "options": options, "club": self.0.id}))
    }

    /// A night of one hand, in which the loser loses `amount`.
    fn night(&self, winner: &User, loser: &User, amount: u64) -> Room {
        let room = self.open(winner, amount);
        loser.join(&room).ok();
        play_one_hand(&room, winner, loser, amount);
        room
    }

    /// The lines after the heading, without quotation marks, and cut to their first columns.
    fn csv(&self, user: &User, name: &str, columns: usize) -> Vec<String> {
        let file = self.get(user, &format!("/reports/{name}.csv")).ok();
        let cut = |line: &str| Vec::from_iter(line.replace('"', "").split(',').take(columns)).join(",");
        file.as_str().unwrap().lines().skip(1).map(cut).collect()
    }

    fn standings(&self, user: &User) -> Vec<String> {
        self.csv(user, "standings", 6)
    }

    fn first_transfer(&self, user: &User) -> Value {
        let books = self.get(user, "/books").ok();
        let mut payment = books["balances"][0]["transfers"][0].clone();
        (payment["unit"], payment["seen"]) =
            (books["balances"][0]["unit"].clone(), books["last_payment"].clone());
        payment
    }
}

fn play_one_hand(room: &Room, host: &User, loser: &User, big_blind: u64) {
    host.command(room, "start").ok();
    if loser.state(room)["view"]["turn"] == loser.state(room)["seat"] {
        loser.act(room, "call", json!({"type": "call"})).ok();
    }
    host.act(room, "raise", json!({"type": "raise", "to": 2 * big_blind})).ok();
    loser.act(room, "fold", json!({"type": "fold"})).ok();
    host.command(room, "end").ok();
}

#[test]
fn a_club_shows_its_running_game_and_records_it_once_across_a_crash() {
    let mut server = Server::start();
    let (club, [ann, bob]) = Club::of(&server, ["Ann", "Bob"]);
    let room = club.open(&ann, 30);
    ann.command(&room, "renew").ok();
    let before = club.get(&bob, "").ok();
    bob.join(&before["rooms"][0].clone().into()).ok();
    play_one_hand(&room, &ann, &bob, 30);

    server.kill();
    server.revive();
    let (ann, bob) = (server.user(&ann.token), server.user(&bob.token));
    eventually(|| (bob.command(&room, "leave").status == 200).then_some(()));
    assert_eq!(club.standings(&bob), ["chips,1,Ann,1,1,30", "chips,2,Bob,1,0,-30"]);
    let after = club.get(&ann, "").ok();
    assert!(after["rooms"] == json!([]) && after["version"] != before["version"]);
    server.assert_verifies();
}

#[test]
fn playing_again_stays_in_the_club_and_a_fork_or_a_game_that_never_began_does_not_count() {
    let server = Server::start();
    let (club, [ann]) = Club::of(&server, ["Ann"]);
    let visitor = server.guest("Vi");
    let first = club.night(&ann, &visitor, 20);
    let second = Room::from(visitor.post(&first.path("/again"), json!({"together": true})).ok());
    ann.join(&second).ok();
    play_one_hand(&second, &ann, &visitor, 20);
    ann.command(&club.open(&ann, 10), "end").ok();

    let at = ann.get(&first.path("/forks")).ok()["spans"][0][0].clone();
    let fork = Room::from(ann.post(&first.path("/forks"), json!({"at": at})).ok());
    assert_eq!(ann.state(&fork)["lobby"].get("club"), None);
    assert_eq!(club.standings(&ann), ["chips,1,Ann,2,2,40", "chips,2,Vi,2,0,-40"]);
    assert_eq!(club.get(&ann, "/nights").ok()["nights"].as_array().unwrap().len(), 2);

    club.set_role(&ann, &visitor, "removed").ok();
    let third = Room::from(visitor.post(&second.path("/again"), json!({})).ok());
    assert_eq!(visitor.state(&third)["lobby"].get("club"), None);
}

#[test]
fn any_game_counts_by_its_wins_and_nights_come_in_pages() {
    let server = Server::start();
    let (club, [ann, bob]) = Club::of(&server, ["Ann", "Bob"]);
    for _ in 0..21 {
        let room = bob.open(json!({"game": "rps", "options": {"rounds": 1}, "club": club.0.id}));
        ann.join(&room).ok();
        bob.command(&room, "start").ok();
        ann.act(&room, "1", throw("rock")).ok();
        bob.act(&room, "1", throw("paper")).ok();
    }
    assert_eq!(club.standings(&ann), ["wins,1,Bob,21,21,", "wins,2,Ann,21,0,"]);
    assert_eq!(club.get(&ann, "/books?game=holdem").ok()["standings"], json!([]));
    let next = club.get(&ann, "/nights").ok()["next"].clone();
    let last = club.get(&ann, &format!("/nights?before={}", next.as_str().unwrap())).ok();
    assert_eq!((last["nights"].as_array().unwrap().len(), &last["next"]), (1, &Value::Null));
}

#[test]
fn bots_are_one_entry_so_that_the_balances_add_up() {
    let server = Server::start();
    let (club, [ann]) = Club::of(&server, ["Ann"]);
    let room = club.open(&ann, 10);
    (0..2).for_each(|_| drop(ann.post(&room.path("/bots"), json!({"kind": "random"})).ok()));
    ann.command(&room, "start").ok();
    ann.command(&room, "end").ok();
    eventually(|| {
        ann.act(&room, "fold", json!({"type": "fold"}));
        (ann.state(&room)["status"] == "finished").then_some(())
    });
    let books = club.get(&ann, "/books").ok();
    let rows = books["standings"][0]["rows"].as_array().unwrap();
    assert_eq!((rows.len(), rows.iter().map(|row| row["net"].as_i64().unwrap()).sum::<i64>()), (2, 0));
    assert_eq!(books["people"][1], json!({"id": "bots", "name": "Bots", "role": null, "merged": []}));
}

#[test]
fn a_transfer_that_several_mark_at_once_is_paid_once_and_can_be_undone() {
    let server = Server::start();
    let (club, [ann, bob, cy, di]) = Club::of(&server, ["Ann", "Bob", "Cy", "Di"]);
    club.night(&bob, &cy, 40);
    let payment = club.first_transfer(&ann);
    club.post(&di, "/payments", payment.clone()).refused(403, "not_your_payment");
    std::thread::scope(|scope| {
        for user in [&ann, &bob, &cy, &cy] {
            scope.spawn(|| club.post(user, "/payments", payment.clone()).ok());
        }
    });
    assert_eq!((club.csv(&di, "payments", 1).len(), club.csv(&di, "balances", 4).len()), (1, 0));

    club.post(&di, "/payments/undo", json!({"number": 1})).refused(403, "not_your_payment");
    (0..2).for_each(|_| drop(club.post(&bob, "/payments/undo", json!({"number": 1})).ok()));
    club.post(&cy, "/payments", payment).refused(409, "stale");
    assert_eq!(club.csv(&di, "balances", 4), ["chips,Bob,40,", "chips,Cy,-40,40 to Bob"]);

    let mut part = club.first_transfer(&ann);
    for amount in [0, -1, i64::MAX] {
        part["amount"] = amount.into();
        club.post(&cy, "/payments", part.clone()).refused(422, "bad_payment");
    }
    part["amount"] = 15.into();
    club.post(&cy, "/payments", part).ok();
    assert_eq!(club.first_transfer(&ann)["amount"], 25);
}

#[test]
fn changes_that_are_made_at_once_are_all_kept_and_one_admin_stays() {
    let server = Server::start();
    let (club, [ann, bob]) = Club::of(&server, ["Ann", "Bob"]);
    let newcomers = Vec::from_iter((0..16).map(|number| server.guest(&format!("Guest {number}"))));
    std::thread::scope(|scope| newcomers.iter().for_each(|user| _ = scope.spawn(|| club.join(user).ok())));
    assert_eq!(club.get(&ann, "/books").ok()["people"].as_array().unwrap().len(), 18);

    club.set_role(&bob, &bob, "admin").refused(403, "not_admin");
    club.set_role(&ann, &bob, "admin").ok();
    let mut statuses = std::thread::scope(|scope| {
        let leaving =
            [&ann, &bob].map(|admin| scope.spawn(|| club.change(admin, json!({"type": "leave"})).status));
        leaving.map(|thread| thread.join().unwrap())
    });
    statuses.sort_unstable();
    assert_eq!(statuses, [200, 409]);
}

#[test]
fn only_members_read_a_club_and_a_removed_one_cannot_use_its_link_again() {
    let server = Server::start();
    let (club, [ann, bob, cy]) = Club::of(&server, ["Ann", "Bob", "Cy"]);
    club.night(&ann, &bob, 10);
    club.set_role(&ann, &bob, "removed").ok();
    club.change(&bob, json!({"type": "leave"})).ok();
    club.join(&bob).refused(403, "removed");
    assert_eq!(bob.get("/me/clubs").ok()["clubs"], json!([]));

    let disguised = server.guest("Robert");
    club.set_role(&ann, &disguised, "member").refused(422, "no_such_person");
    assert_eq!(club.join(&disguised).ok()["role"], "applicant");
    for (user, code) in [(&bob, "removed"), (&disguised, "not_a_member")] {
        for route in ["", "/books", "/nights", "/reports/nights.csv"] {
            club.get(user, route).refused(403, code);
        }
        user.post("/rooms", json!({"game": "rps", "club": club.0.id})).refused(403, code);
    }
    let sees_applicant = |user| club.get(user, "/books").ok().to_string().contains("Robert");
    assert_eq!([sees_applicant(&ann), sees_applicant(&cy)], [true, false]);
    club.set_role(&ann, &disguised, "member").ok();
    assert_eq!(club.standings(&disguised), ["chips,1,Ann,1,1,10", "chips,2,Bob,1,0,-10"]);
}

#[test]
fn a_guest_keeps_their_record_as_an_account_and_an_admin_merges_a_second_entry() {
    let server = Server::start();
    let (club, [ann, bob]) = Club::of(&server, ["Ann", "Bob"]);
    let phone = server.guest("=Bob");
    club.night(&ann, &bob, 10);
    club.night(&ann, &phone, 20);
    let account = json!({"username": "bob", "password": "a long password"});
    bob.post("/accounts", account.clone()).ok();
    let bob = server.user(server.user("").post("/login", account).ok()["token"].as_str().unwrap());
    assert_eq!(club.standings(&bob)[1..], ["chips,2,Bob,1,0,-10", "chips,3,'=Bob,1,0,-20"]);

    club.change(&ann, json!({"type": "merge", "person": id_of(&phone), "into": id_of(&bob)})).ok();
    assert_eq!(club.standings(&phone)[1..], ["chips,2,Bob,2,0,-30"]);
    assert_eq!(club.get(&phone, "").ok()["you"], id_of(&bob));
}

#[test]
fn an_erased_admin_loses_their_name_and_their_role_and_the_sums_stay() {
    let server = start(&[]);
    let (club, [ann, lost, bob, cy]) = Club::of(&server, ["Ann", "Lost", "Bob", "Cy"]);
    club.night(&ann, &bob, 10);
    lost.post("/logout", json!({})).ok();
    as_operator(&server, "erase", &ann);
    assert_eq!(club.standings(&cy), ["chips,1,Former player,1,1,10", "chips,2,Bob,1,0,-10"]);
    assert_eq!([&bob, &cy].map(|user| club.get(user, "").ok()["role"].clone()), ["admin", "member"]);
    club.change(&bob, json!({"type": "rename", "name": "Saturdays"})).ok();
}

#[test]
fn a_guest_who_only_joined_a_club_does_not_expire() {
    let server = start(&["--keep-unused-guests", "0.00003"]);
    let (club, [_, idle]) = Club::of(&server, ["Ann", "Idle"]);
    server.guest("Unused");
    eventually(|| {
        (!server.user(ADMIN_TOKEN).get("/admin/users").ok().to_string().contains("Unused")).then_some(())
    });
    assert_eq!(club.get(&idle, "").ok()["role"], "member");
}

#[test]
fn a_clubs_link_registers_newcomers_on_a_closed_server_until_a_member_is_banned() {
    let server = start(&["--registration-code", "open sesame"]);
    let register = |body| server.user("").post("/guests", body);
    let as_user = |reply: Reply| server.user(reply.ok()["token"].as_str().unwrap());
    let ann = as_user(register(json!({"name": "Ann", "registration_code": "open sesame"})));
    let link = ann.post("/clubs", json!({"name": "Fridays"})).ok();
    let guess = json!({"id": link["id"], "invite": "guess"});
    register(json!({"name": "Bob", "invitation": guess})).refused(403, "registration_closed");
    let bob = as_user(register(json!({"name": "Bob", "invitation": link})));
    Club(link.clone().into()).join(&bob).ok();
    as_operator(&server, "ban", &bob);
    register(json!({"name": "Robert", "invitation": link})).refused(403, "registration_closed");
}

#[test]
fn a_club_is_deleted_only_by_an_admin_and_between_games() {
    let server = Server::start();
    let (club, [ann, bob]) = Club::of(&server, ["Ann", "Bob"]);
    let finished = club.night(&ann, &bob, 10);
    let rooms = Vec::from_iter((0..20).map(|_| club.open(&bob, 10)));
    bob.post("/rooms", json!({"game": "rps", "club": club.0.id})).refused(409, "too_many_rooms");
    club.post(&bob, "/delete", json!({})).refused(403, "not_admin");
    club.post(&ann, "/delete", json!({})).refused(409, "game_running");
    rooms.iter().for_each(|room| drop(bob.command(room, "end").ok()));
    club.post(&ann, "/delete", json!({})).ok();
    club.get(&bob, "").refused(404, "no_such_club");
    let next = Room::from(bob.command(&finished, "again").ok());
    assert_eq!(bob.state(&next)["lobby"].get("club"), None);
}

#[test]
fn settings_are_saved_replaced_and_deleted_for_a_user_and_for_a_club() {
    let server = Server::start();
    let (club, [ann, bob]) = Club::of(&server, ["Ann", "Bob"]);
    let long = |rounds: Value| json!({"game": "rps", "name": "Long", "options": {"rounds": rounds}});
    bob.post("/me/settings", long(9.into())).ok();
    bob.post("/me/settings", long(15.into())).ok();
    bob.post("/me/settings", long("x".repeat(9000).into())).refused(422, "settings_too_large");
    bob.post("/me/settings", json!({"game": "chess", "options": {}})).refused(422, "no_such_game");
    assert_eq!(bob.get("/me/settings").ok()["saved"], json!([long(15.into())]));
    assert_eq!(ann.get("/me/settings").ok()["saved"], json!([]));
    assert_eq!(bob.post("/me/settings", json!({"game": "rps", "name": "Long"})).ok()["saved"], json!([]));

    club.post(&bob, "/settings", long(9.into())).refused(403, "not_admin");
    club.post(&ann, "/settings", long(9.into())).ok();
    assert_eq!(club.get(&bob, "").ok()["settings"], json!([long(9.into())]));
}

#[test]
fn a_tournament_that_is_ended_early_still_adds_up() {
    let server = Server::start();
    let (club, [ann, bob, cy]) = Club::of(&server, ["Ann", "Bob", "Cy"]);
    let options = json!({"tournament": {"buy_in": 20}, "pause_seconds": 600});
    let room = ann.open(json!({"game": "holdem", "options": options, "club": club.0.id}));
    [&bob, &cy].iter().for_each(|user| drop(user.join(&room).ok()));
    ann.command(&room, "start").ok();
    for _ in 0..2 {
        let turn = ann.state(&room)["view"]["turn"].as_u64().unwrap() as usize;
        [&ann, &bob, &cy][turn].act(&room, "fold", json!({"type": "fold"})).ok();
    }
    ann.command(&room, "end").ok();
    let books = club.get(&ann, "/books").ok();
    let rows = books["standings"][0]["rows"].as_array().unwrap();
    let nets = Vec::from_iter(rows.iter().map(|row| row["net"].as_i64().unwrap()));
    assert!(nets.len() == 3 && nets[0] > 0 && nets.iter().sum::<i64>() == 0, "{nets:?}");
}
