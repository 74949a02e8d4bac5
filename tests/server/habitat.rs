//! Habitat's commands, and sealed games with keepers that are real processes.

use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use parlor_habitat::puzzle::{Clue, ClueFile, SealedMap, Spaces};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::harness::{Room, Server, User, eventually, parlor, text};

const LIAR: &str =
    "import sys; from habitat_keeper import fits, keep; keep(*sys.argv[1:], lambda *asked: not fits(*asked))";
const HONEST: &str = "import sys; from habitat_keeper import keep; keep(*sys.argv[1:])";

struct Sealed {
    server: Server,
    deal: TempDir,
    room: Room,
    players: [User; 3],
    files: [ClueFile; 3],
    allowed: [Spaces; 3],
}

struct Process(Child);

impl Sealed {
    /// After six honest opening cubes.
    fn start(grace_seconds: u32) -> Self {
        let game = Self::seat(json!({"grace_seconds": grace_seconds}));
        game.open();
        game
    }

    fn open(&self) {
        self.players[0].command(&self.room, "start").ok();
        (0..6).for_each(|turn| self.put_cube(turn % 3));
    }

    /// In the waiting room.
    fn seat(mut options: Value) -> Self {
        let (server, deal) = (Server::start(), TempDir::new().unwrap());
        let dealt = parlor(&["habitat", "deal", "--players", "3", "--out", deal.path().to_str().unwrap()]);
        assert_eq!(text(&dealt.stdout).lines().filter(|line| line.ends_with(".toml")).count(), 4);
        let read = |name: String| std::fs::read_to_string(deal.path().join(name)).unwrap();
        let files: [ClueFile; 3] = [0, 1, 2].map(|seat| read(format!("seat-{seat}.toml")).parse().unwrap());
        let map_text = read("map.toml".into());
        let map = map_text.parse::<SealedMap>().unwrap().map;
        let allowed = files.each_ref().map(|file| file.clues[0].clue.allows(&map));
        options["sealed"] = json!(map_text);
        let players = ["Ada", "Bo", "Cy"].map(|name| server.guest(name));
        let room = players[0].open(json!({"game": "habitat", "options": options}));
        players[1..].iter().for_each(|player| drop(player.join(&room).ok()));
        Self { server, deal, room, players, files, allowed }
    }

    fn clue_file(&self, seat: usize) -> PathBuf {
        self.deal.path().join(format!("seat-{seat}.toml"))
    }

    fn keeper_command(&self, seat: usize, file: usize) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_parlor"));
        command.args([
            "habitat",
            "keeper",
            "--url",
            &format!("http://{}", self.server.address),
            "--room",
            &self.room.id,
            "--clue",
        ]);
        command.arg(self.clue_file(file)).env("PARLOR_TOKEN", &self.players[seat].token);
        command
    }

    fn keeper(&self, seat: usize) -> Process {
        let process = Process(self.keeper_command(seat, seat).stdout(Stdio::null()).spawn().unwrap());
        eventually(|| {
            (self.players[0].state(&self.room)["lobby"]["members"][seat]["presence"] == "here").then_some(())
        });
        process
    }

    fn python_keeper(&self, seat: usize, script: &str) -> Process {
        self.python_keeper_with(seat, seat, script)
    }

    fn python_keeper_with(&self, seat: usize, file: usize, script: &str) -> Process {
        let mut command = Command::new("python3");
        command
            .args(["-B", "-c", script, &format!("http://{}", self.server.address), &self.room.id])
            .arg(self.clue_file(file));
        Process(
            command
                .current_dir("examples")
                .env("PARLOR_TOKEN", &self.players[seat].token)
                .env("no_proxy", "*")
                .spawn()
                .unwrap(),
        )
    }

    fn until(&self, wanted: impl Fn(&Value) -> bool) -> Value {
        eventually(|| Some(self.players[0].try_send(&self.room.path(""), None)?.body).filter(&wanted))
    }

    /// Waits for this seat's turn, and acts on the first open space of these.
    fn play(&self, seat: usize, mut action: Value, spaces: Spaces) -> Value {
        let state = self.until(|state| {
            state["view"]["waiting"]["seat"] == seat && state["view"]["waiting"]["for"] != "answer"
        });
        let tokens = state["view"]["tokens"].as_array().unwrap();
        let is_open =
            |space: &Value| tokens.iter().all(|token| token["space"] != *space || token["kind"] == "disc");
        action["space"] = spaces.iter().map(|space| json!(space)).find(is_open).unwrap();
        self.players[seat].act(&self.room, &state["seq"].to_string(), action.clone()).ok();
        action["space"].clone()
    }

    fn put_cube(&self, seat: usize) {
        self.play(seat, json!({"type": "cube"}), !self.allowed[seat]);
    }

    fn solution(&self) -> Spaces {
        self.allowed[0] & self.allowed[1] & self.allowed[2]
    }

    /// The server's files hold every input that it accepted, and the players' events and views all that it sent.
    fn assert_no_clue_is_known(&self) {
        let files = std::fs::read_dir(self.server.folder()).unwrap();
        let mut known: String =
            files.map(|file| text(&std::fs::read(file.unwrap().path()).unwrap())).collect();
        known.extend(
            self.players
                .iter()
                .map(|player| json!([player.events(&self.room), player.state(&self.room)]).to_string()),
        );
        assert!(known.contains(&self.files[0].clues[0].commitment()));
        assert!(Clue::all(true).iter().all(|clue| !known.contains(&clue.to_string())));
        assert!(self.files.iter().all(|file| !known.contains(&file.clues[0].salt)));
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

#[test]
fn of_three_keepers_the_one_that_lies_is_found_out() {
    let game = Sealed::start(600);
    let mut keepers = [game.keeper(0), game.python_keeper(1, LIAR), game.keeper(2)];
    let lied_about = game.play(0, json!({"type": "question", "seat": 1}), !game.allowed[1]);
    game.play(1, json!({"type": "question", "seat": 2}), game.solution());
    game.play(2, json!({"type": "question", "seat": 0}), game.solution());
    game.until(|state| state["view"]["turn"] == 0);
    game.assert_no_clue_is_known();

    game.play(0, json!({"type": "question", "seat": 2}), game.allowed[2] - game.solution());
    game.play(1, json!({"type": "search"}), game.solution());
    let end = game.until(|state| state["status"] == "finished");
    assert_eq!(end["view"]["findings"], json!([{"seat": 1, "fault": "false_answer", "space": lied_about}]));
    assert_eq!(json!([end["view"]["winner"], end["lobby"]["winners"]]), json!([1, []]));
    assert!(keepers.iter_mut().all(|keeper| keeper.0.wait().unwrap().success()));
    game.server.assert_verifies();
}

#[test]
fn a_keeper_that_is_killed_ends_the_game_as_unsolvable() {
    let game = Sealed::start(5);
    let _others = [game.keeper(0), game.keeper(2)];
    drop(game.keeper(1));
    game.play(0, json!({"type": "search"}), game.solution());
    let end = game.until(|state| state["status"] == "finished")["view"].clone();
    assert_eq!(end["ending"], json!({"reason": "keeper_silent", "seat": 1}));
    assert_eq!(end["findings"], json!([{"seat": 1, "fault": "not_opened", "space": null}]));
}

#[test]
fn a_keeper_that_comes_in_time_is_asked_again_also_after_a_restart() {
    let mut game = Sealed::start(600);
    let _waiting = [game.keeper(0), game.keeper(2)];
    game.play(0, json!({"type": "search"}), game.solution());
    game.server.kill();
    game.server.revive();
    let _late = game.python_keeper(1, HONEST);
    let end = game.until(|state| state["status"] == "finished");
    assert_eq!(json!([end["view"]["findings"], end["lobby"]["winners"]]), json!([[], [0]]));
}

#[test]
fn a_keeper_process_moves_its_player_to_the_seat_of_its_file() {
    let game = Sealed::seat(json!({}));
    let sits_in = |player: usize, seat: u8| {
        eventually(|| (game.players[player].state(&game.room)["seat"] == seat).then_some(()))
    };
    let _first = Process(game.keeper_command(0, 2).stdout(Stdio::null()).spawn().unwrap());
    sits_in(0, 2);
    let second_copy = game.keeper_command(1, 2).output().unwrap();
    assert!(text(&second_copy.stderr).contains("cannot take seat 2"), "{second_copy:?}");
    let _second = game.python_keeper_with(1, 0, HONEST);
    sits_in(1, 0);
    sits_in(2, 1);
}

#[test]
fn a_sealed_room_takes_no_bots() {
    let game = Sealed::seat(json!({}));
    game.players[2].command(&game.room, "leave").ok();
    assert!((400..500).contains(&game.players[0].command(&game.room, "bots").status));
    assert_eq!(game.players[2].join(&game.room).ok()["seat"], 2);
}

#[test]
fn the_host_can_give_a_silent_keeper_more_time_and_a_restart_keeps_it() {
    let mut game = Sealed::seat(json!({}));
    game.open();
    game.play(0, json!({"type": "question", "seat": 1}), game.solution());
    let keeper_ms = |game: &Sealed| {
        let timers = game.players[2].state(&game.room)["timers"].clone();
        timers.as_array().unwrap().iter().find(|it| it["timer"]["type"] == "keeper").unwrap()["total_ms"]
            .clone()
    };
    assert_eq!(keeper_ms(&game), 900_000);
    game.players[2].act(&game.room, "wait", json!({"type": "extend"})).refused(403, "not_host");
    game.players[0].act(&game.room, "wait", json!({"type": "extend"})).ok();
    game.server.kill();
    game.server.revive();
    assert_eq!(keeper_ms(&game), 1_800_000);
    game.server.assert_verifies();
}

#[test]
fn a_keeper_sends_no_clue_before_the_end() {
    let game = Sealed::start(600);
    game.play(0, json!({"type": "question", "seat": 1}), game.solution());
    let mut update = game.players[1].state(&game.room);
    update["type"] = json!("update");

    // A stand-in for the server, which records all that the keeper says to that real update.
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_parlor"));
    command.args([
        "habitat",
        "keeper",
        "--room",
        "r",
        "--url",
        &format!("http://{}", listener.local_addr().unwrap()),
        "--clue",
    ]);
    let _keeper = Process(
        command.arg(game.clue_file(1)).env("PARLOR_TOKEN", "t").stdout(Stdio::null()).spawn().unwrap(),
    );
    let mut socket = tungstenite::accept(listener.accept().unwrap().0).unwrap();
    for frame in [update, json!({"type": "update", "status": "finished"})] {
        socket.send(frame.to_string().into()).unwrap();
    }
    let said: String = std::iter::from_fn(|| socket.read().ok()).map(|message| message.to_string()).collect();
    let own = &game.files[1].clues[0];
    assert!(
        said.contains(r#""fits":true"#) && !said.contains(&own.salt) && !said.contains(&own.clue.to_string()),
        "{said}"
    );
}

#[test]
fn a_keeper_with_the_wrong_file_and_a_deal_over_another_are_refused() {
    let game = Sealed::start(600);
    let wrong = game.keeper_command(0, 1).output().unwrap();
    assert_eq!(wrong.status.code(), Some(1));
    assert!(text(&wrong.stderr).contains("this clue file is for seat 1, and your seat is 0"));
    let again = parlor(&["habitat", "deal", "--players", "3", "--out", game.deal.path().to_str().unwrap()]);
    assert!(text(&again.stderr).contains("map.toml exists"));
}

#[test]
fn a_generated_puzzle_is_solved_and_won_with_one_call_a_move() {
    let generate =
        || text(&parlor(&["habitat", "generate", "--players", "4", "--advanced", "--seed", "7"]).stdout);
    let (server, puzzle) = (Server::start(), generate());
    assert_eq!(puzzle, generate());
    let file = server.data.path().join("puzzle.toml");
    std::fs::write(&file, &puzzle).unwrap();
    let solved: Value =
        serde_json::from_slice(&parlor(&["habitat", "solve", file.to_str().unwrap(), "--json"]).stdout)
            .unwrap();

    let (room, players) = server.game::<4>("habitat", json!({"puzzle": puzzle}));
    for (turn, player) in players.iter().cycle().take(8).enumerate() {
        let state = player.state(&room);
        let clues_told = Clue::all(true)
            .iter()
            .filter(|clue| json!([state, player.events(&room)]).to_string().contains(&format!("\"{clue}")));
        assert_eq!(json!(Vec::from_iter(clues_told)), json!([state["view"]["clue"]]));
        player.act(&room, &turn.to_string(), state["legal"][0].clone()).ok();
    }
    players[0].act(&room, "search", json!({"type": "search", "space": solved["spaces"][0]})).ok();
    let end = players[3].state(&room);
    assert_eq!(json!([end["status"], end["view"]["winner"]]), json!(["finished", 0]));
    let next = Room::from(players[3].command(&room, "again").ok());
    assert_eq!(players[3].state(&next)["lobby"]["options"]["puzzle"], Value::Null);
}

#[test]
fn a_sealed_game_forks_with_hosted_keepers_up_to_its_first_lie() {
    let game = Sealed::start(600);
    let _keepers = [game.keeper(0), game.keeper(1), game.keeper(2)];
    let honest = game.until(|_| true);
    game.play(0, json!({"type": "question", "seat": 1}), !game.allowed[1]);
    game.play(0, json!({"type": "cube"}), game.allowed[0]);
    let after_the_lie = game.until(|_| true)["seq"].clone();
    let maker = &game.players[0];
    maker.command(&game.room, "end").ok();
    game.until(|state| state["status"] == "finished");

    let fork = |at: &Value| maker.post(&game.room.path("/forks"), json!({"at": at}));
    fork(&after_the_lie).refused(409, "cannot_fork");
    let next = Room::from(fork(&honest["seq"]).ok());
    ["bots", "bots", "start"].into_iter().for_each(|command| drop(maker.command(&next, command).ok()));
    let view = &maker.state(&next)["view"];
    assert_eq!(
        json!([view["sealed"], view["clue"], view["tokens"]]),
        json!([false, game.files[0].clues[0].clue, honest["view"]["tokens"]])
    );
    game.server.assert_verifies();
}
