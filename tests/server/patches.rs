use parlor_core::Random;
use parlor_patch::Patcher;
use serde_json::{Value, json};

use crate::harness::{Room, Server, Socket, User, throw};

/// One user on two sockets, of which one has asked for patches.
struct Viewer {
    user: User,
    whole: Socket,
    patched: Socket,
    patcher: Patcher,
    seq: u64,
    patches: usize,
}

fn follow_with_patches(user: &User, room: &Room, after: Option<u64>) -> (Socket, Value) {
    let mut socket = user.socket();
    socket.send(json!({"type": "subscribe", "room": room.id, "after": after, "patches": true}));
    let first = socket.next().unwrap();
    assert_eq!(first["type"], "update");
    (socket, first)
}

/// The frames up to a record.
fn frames_to(socket: &mut Socket, seq: u64) -> Vec<Value> {
    let mut frames = vec![socket.next().unwrap()];
    while frames.last().unwrap()["seq"].as_u64().unwrap() < seq {
        frames.push(socket.next().unwrap());
    }
    frames
}

impl Viewer {
    fn new(user: User, room: &Room) -> Self {
        let whole = user.follow(room);
        let mut viewer =
            Self { patched: user.socket(), user, whole, patcher: Patcher::default(), seq: 0, patches: 0 };
        viewer.reconnect(room, None);
        viewer
    }

    fn reconnect(&mut self, room: &Room, after: Option<u64>) {
        let (socket, first) = follow_with_patches(&self.user, room, after);
        (self.patched, self.seq) = (socket, first["seq"].as_u64().unwrap());
        self.patcher.take(first).unwrap();
    }

    fn check_up_to(&mut self, head: u64) {
        while self.seq < head {
            let frame = self.patched.next().unwrap();
            assert_eq!(frame["type"], "patch");
            let update = self.patcher.take(frame.clone()).unwrap();
            assert_eq!(*update, self.whole.until(|whole| whole["seq"] == update["seq"]), "after {frame}");
            (self.seq, self.patches) = (frame["seq"].as_u64().unwrap(), self.patches + 1);
        }
    }
}

#[test]
fn applying_the_patches_gives_the_whole_update_in_every_game_for_every_viewer() {
    let server = crate::scripts::serve(&["coins"]);
    for (seed, (game, options, players)) in (0..).zip([
        ("rps", json!({"rounds": 20}), 2),
        ("holdem", json!({"pause_seconds": 0, "stack": 200}), 4),
        ("habitat", json!({}), 3),
        ("fourplay", json!({}), 2),
        ("coins", json!({}), 4),
    ]) {
        let (mut random, host) = (Random::from_number(seed), server.guest("Amon"));
        let room = host.open(json!({"game": game, "options": options}));
        let mut viewers = vec![Viewer::new(host, &room)];
        for number in 1..players + 2 {
            let user = server.guest("Guest");
            if number < players { user.join(&room) } else { user.watch(&room) }.ok();
            viewers.push(Viewer::new(user, &room));
        }
        viewers[0].user.command(&room, "start").ok();
        for step in 0..120 {
            let viewer = &mut viewers[random.index(players + 2)];
            let legal = viewer.user.state(&room)["legal"].as_array().unwrap().clone();
            match random.below(20) {
                _ if step == 60 => {
                    _ = viewers[0].user.post(&room.path("/hand-over"), json!({"from": 1, "to": players}))
                }
                _ if step == 115 => _ = viewers[0].user.command(&room, "end"),
                0 => _ = viewer.user.post(&room.path("/chat"), json!({"text": "Hello \"é\""})).ok(),
                1 => viewer.reconnect(&room, Some(viewer.seq.saturating_sub(random.below(9).into()))),
                _ => {
                    _ = random
                        .pick(&legal)
                        .map(|action| viewer.user.act(&room, &step.to_string(), action.clone()))
                }
            }
            let head = viewers[0].user.state(&room)["seq"].as_u64().unwrap();
            viewers.iter_mut().for_each(|viewer| viewer.check_up_to(head));
        }
        assert!(
            viewers.iter().all(|viewer| viewer.patches > if game == "coins" { 10 } else { 20 }),
            "{game}"
        );
    }
}

/// What the last player and a spectator are sent while the players make these moves, without what is by chance.
fn patches_during(server: &Server, game: &str, moves: impl Fn(&Room, &[User; 3]) -> u64) -> Vec<String> {
    let users = ["Amon", "Belinda", "Eve"].map(|name| server.guest(name));
    let room = users[0].open(json!({"game": game}));
    users[1].join(&room).ok();
    users[2].watch(&room).ok();
    let mut sockets = [1, 2].map(|index| {
        let (socket, _) = follow_with_patches(&users[index], &room, None);
        users[index].state(&room);
        socket
    });
    let started = users[0].command(&room, "start").ok()["seq"].as_u64().unwrap();
    let last = moves(&room, &users);
    let mut frames = Vec::from_iter(sockets.iter_mut().flat_map(|socket| frames_to(socket, last)));
    frames.retain(|frame| frame["seq"].as_u64().unwrap() >= started);
    frames
        .iter_mut()
        .for_each(|frame| frame.as_object_mut().unwrap().retain(|key, _| key != "room" && key != "timers"));
    frames.iter().map(Value::to_string).collect()
}

#[test]
fn a_secret_changes_neither_the_bytes_nor_the_length_of_anothers_patches() {
    let server = Server::start();
    let [rock, scissors] = ["rock", "scissors"].map(|hand| {
        patches_during(&server, "rps", |room, [amon, ..]| {
            amon.act(room, "1", throw(hand)).ok()["seq"].as_u64().unwrap()
        })
    });
    assert!(rock == scissors && rock.concat().contains("threw"), "{rock:?} {scissors:?}");

    // Each room has another deck, and the cards that a reader may see all have the same length.
    let lengths = Vec::from_iter((0..8).map(|_| {
        let cards = std::cell::RefCell::new(Value::Null);
        let frames = patches_during(&server, "holdem", |room, users| {
            let view = users[0].state(room)["view"].clone();
            cards.replace(view["seats"][0]["cards"].clone());
            let mover = &users[view["turn"].as_u64().unwrap() as usize];
            mover.act(room, "1", json!({"type": "call"})).ok()["seq"].as_u64().unwrap()
        });
        let holds = |card: &Value| frames.concat().contains(&card.to_string());
        assert!(frames.concat().contains("dealt") && !cards.take().as_array().unwrap().iter().any(holds));
        let turn = frames[0].contains(r#""turn":0"#);
        (turn, Vec::from_iter(frames.iter().map(String::len)))
    }));
    for (turn, frames) in &lengths {
        assert_eq!(Some(frames), lengths.iter().find(|(other, _)| other == turn).map(|(_, first)| first));
    }
}

#[test]
fn in_a_crowd_an_arrival_a_message_and_a_departure_each_cost_one_small_frame() {
    let server = Server::start();
    let (room, [host, _]) = server.game("holdem", json!({"turn_seconds": 600}));
    let crowd = Vec::from_iter((0..80).map(|number| server.guest(&format!("Guest {number}"))));
    crowd[1..].iter().for_each(|guest| drop(guest.watch(&room).ok()));
    let (mut socket, first) = follow_with_patches(&crowd[1], &room, None);
    let mut patcher = Patcher::default();
    patcher.take(first);
    patcher.take(socket.next().unwrap());
    let mut after = |reply: Value| {
        let frame = socket.next().unwrap();
        assert!(frame["seq"] == reply["seq"] && frame.to_string().len() < 300, "{frame}");
        patcher.take(frame).unwrap().clone()
    };
    assert_eq!(after(crowd[0].watch(&room).ok())["lobby"]["members"][81]["name"], "Guest 0");
    assert_eq!(
        after(crowd[0].post(&room.path("/chat"), json!({"text": "Hi"})).ok())["chat"][0]["text"],
        "Hi"
    );
    let lobby = after(crowd[0].command(&room, "leave").ok())["lobby"].clone();
    assert_eq!(
        (&lobby, &lobby["members"][81]["presence"]),
        (&crowd[1].state(&room)["lobby"], &json!("left"))
    );
    after(host.post(&room.path("/chat"), json!({"text": "Bye"})).ok());
}

#[test]
fn those_who_have_left_the_table_do_not_make_a_move_cost_more() {
    let server = Server::start();
    let (room, players) = server.game::<2>("holdem", json!({"turn_seconds": 600}));
    for _ in 0..40 {
        let visitor = server.guest("Visitor");
        visitor.join(&room).ok();
        visitor.command(&room, "leave").ok();
    }
    let (mut socket, first) = follow_with_patches(&players[0], &room, None);
    assert_eq!(first["view"]["standings"].as_array().unwrap().len(), 42);
    let mover = &players[first["view"]["turn"].as_u64().unwrap() as usize];
    let seq = mover.act(&room, "1", json!({"type": "call"})).ok()["seq"].as_u64().unwrap();
    let frame = frames_to(&mut socket, seq).pop().unwrap().to_string();
    assert!(frame.len() < 700, "{frame}");
}
