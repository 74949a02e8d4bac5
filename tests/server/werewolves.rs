use std::collections::BTreeSet;

use parlor_core::Random;
use serde_json::{Value, json};

use crate::harness::{Room, Server, Socket, User};

struct Village {
    room: Room,
    players: [User; 7],
    roles: Vec<String>,
}

impl Village {
    fn deal(server: &Server) -> Self {
        let (room, players) = server.game::<7>("werewolves", json!({"night_seconds": 600}));
        let role = |user: &User| user.state(&room)["view"]["own"]["role"].as_str().unwrap().to_owned();
        Self { roles: players.iter().map(role).collect(), room, players }
    }

    fn with(&self, role: &str) -> Vec<usize> {
        (0..7).filter(|seat| self.roles[*seat] == role).collect()
    }

    fn act(&self, seat: usize, action: Value) -> Value {
        let id = self.players[seat].state(&self.room)["seq"].to_string();
        self.players[seat].act(&self.room, &id, action).ok()["seq"].clone()
    }

    /// Everyone who has a move makes the one that `action` gives.
    fn all(&self, action: impl Fn(usize) -> Value) {
        let is_awaited = |seat: &usize| self.players[*seat].state(&self.room)["legal"] != json!([]);
        Vec::from_iter((0..7).filter(is_awaited))
            .into_iter()
            .for_each(|seat| drop(self.act(seat, action(seat))));
    }

    fn ready(&self) {
        self.all(|_| json!({"type": "ready"}));
    }

    fn view(&self, seat: usize) -> Value {
        self.players[seat].state(&self.room)["view"].clone()
    }

    fn say(&self, seat: usize) -> u16 {
        self.players[seat].post(&self.room.path("/chat"), json!({"text": "Awoo"})).status
    }
}

fn choose(seat: usize) -> Value {
    json!({"type": "choose", "seat": seat})
}

/// Without the room's id, the sequence numbers and the time that is left.
fn frames_through(socket: &mut Socket, seq: &Value) -> Vec<Value> {
    let mut frames = Vec::new();
    loop {
        let mut frame = socket.next().unwrap();
        let is_last = frame["seq"] == *seq;
        let timers =
            frame["timers"].as_array().filter(|_| frame["type"] == "update").cloned().unwrap_or_default();
        frame["timers"] = timers.iter().map(|it| json!([it["timer"], it["total_ms"]])).collect();
        frame.as_object_mut().unwrap().retain(|key, _| key != "room" && key != "seq");
        frames.push(frame);
        if is_last {
            return frames;
        }
    }
}

#[test]
fn a_villagers_frames_at_night_are_the_same_whoever_the_wolves_are_and_whoever_acts_or_chats() {
    let (server, mut packs, mut nights) = (Server::start(), BTreeSet::new(), Vec::new());
    while packs.len() < 3 || nights.len() < 4 {
        let village = Village::deal(&server);
        if village.roles[0] != "villager" {
            continue;
        }
        (0..6).for_each(|seat| drop(village.act(seat, json!({"type": "ready"}))));
        let mut sockets = [false, true].map(|patches| {
            let mut socket = village.players[0].socket();
            socket.send(json!({"type": "subscribe", "room": village.room.id, "patches": patches}));
            socket.next().unwrap();
            socket
        });
        let arrival = village.players[0].state(&village.room)["seq"].clone();
        // The first socket is told of its own user's arrival.
        frames_through(&mut sockets[0], &arrival);
        village.act(6, json!({"type": "ready"}));

        // In the first night nobody else does anything.
        let (mut random, mut others) = (Random::from_number(nights.len() as u64), Vec::from_iter(1..7));
        random.shuffle(&mut others);
        for &seat in &others[..[0, 5, 3, 4][nights.len() % 4]] {
            let legal = village.players[seat].state(&village.room)["legal"].clone();
            village.act(seat, random.pick(legal.as_array().unwrap()).unwrap().clone());
            assert_eq!(village.say(*random.pick(&village.with("werewolf")).unwrap()), 200);
        }
        let own = village.act(0, choose(3));
        let frames = sockets.each_mut().map(|socket| frames_through(socket, &own));
        assert!(frames.iter().all(|frames| frames.len() == 2), "{frames:?}");
        packs.insert(village.with("werewolf"));
        nights.push(frames);
    }
    nights.iter().for_each(|night| assert_eq!(*night, nights[0]));
}

#[test]
fn the_doctor_saves_the_seer_sees_and_the_village_votes_the_wolves_out() {
    let server = Server::start();
    let village = Village::deal(&server);
    let (wolves, villagers) = (village.with("werewolf"), village.with("villager"));
    let ([seer], [doctor]) = (&village.with("seer")[..], &village.with("doctor")[..]) else {
        panic!("{:?}", village.roles)
    };
    assert_eq!((wolves.len(), &village.view(wolves[0])["teams"]["wolves"]["seats"]), (2, &json!(wolves)));
    village.ready();
    assert_eq!(village.say(*seer), 403);
    village
        .all(|seat| choose(if wolves.contains(&seat) || seat == *doctor { villagers[0] } else { wolves[0] }));
    let dawn = village.view(*seer);
    assert_eq!(json!([dawn["phase"], dawn["shared"]["lost"]]), json!(["dawn", null]));
    assert_eq!(dawn["own"]["visions"], json!({wolves[0].to_string(): true}));

    let vote_out = |wolf: usize| {
        village.ready();
        village.all(|seat| json!({"type": "vote", "seat": (seat != wolf).then_some(wolf)}));
    };
    vote_out(wolves[0]);
    assert_eq!(village.view(*seer)["shared"]["village"][wolves[0]]["role"], "werewolf");
    assert_eq!(village.view(wolves[0])["teams"]["out"]["roles"][seer.to_string()], "seer");
    assert_eq!(village.say(wolves[0]), 200);
    assert_eq!(village.players[wolves[1]].get(&village.room.path("/chat")).ok()["messages"], json!([]));

    village.ready();
    village.players[*doctor].act(&village.room, "again", choose(villagers[0])).refused(403, "not_offered");
    village.all(|seat| choose(if seat == wolves[1] { villagers[0] } else { wolves[1] }));
    assert_eq!(village.view(*seer)["shared"]["lost"], villagers[0]);
    vote_out(wolves[1]);
    let lobby = village.players[0].state(&village.room)["lobby"].clone();
    assert_eq!(lobby["result"]["headline"], "The village wins");
    assert_eq!(lobby["winners"], json!(Vec::from_iter((0..7).filter(|seat| !wolves.contains(seat)))));
    server.assert_verifies();
}

#[test]
fn the_game_goes_on_without_those_who_leave_until_a_side_has_won() {
    let server = Server::start();
    let village = Village::deal(&server);
    village.ready();
    let wolf = village.with("werewolf")[0];
    for seat in village.with("villager") {
        assert_eq!(village.view(wolf)["phase"], "night");
        village.players[seat].command(&village.room, "leave").ok();
    }
    assert_eq!(
        village.players[wolf].state(&village.room)["lobby"]["result"]["headline"],
        "The werewolves win"
    );
}

#[test]
fn every_role_is_shown_when_the_host_ends_the_game() {
    let server = Server::start();
    let village = Village::deal(&server);
    village.players[0].command(&village.room, "end").ok();
    assert_eq!(village.view(1)["revealed"]["own"]["0"]["role"], village.roles[0]);
    server.assert_verifies();
}
