//! A room with no runtime, no store and no clock.

use std::sync::Arc;
use std::time::Duration;

use parlor_core::{
    Context, Game, GameInfo, Input, NoOptions, Offers, Player, Rejection, Seated, Seq, Timestamp, Viewer,
};
use parlor_lobby::{Command, RoomId, Settings, UserId};
use parlor_room::json::{to_json, to_text};
use parlor_room::wire::Update;
use parlor_room::{Answers, BuiltIn, Cause, Creation, Decided, Extras, Record, Room, RoomError, Rules};
use parlor_rps::Rps;
use serde_json::{Value, json};

/// It counts who has left, and refuses everyone who joins late. `weight` stands for a fix to `apply`.
struct Strict {
    weight: u32,
}

impl Game for Strict {
    type Options = NoOptions;
    type State = u32;
    type Action = NoOptions;
    type Event = ();
    type Timer = ();
    type View = u32;

    fn info(&self) -> GameInfo {
        GameInfo::new("strict", "Strict", 2..=2)
            .joinable_after_start()
            .reclaim_seats_after(Duration::from_secs(1))
    }

    fn setup(&self, _: &NoOptions, _: &[Seated]) -> u32 {
        0
    }

    fn decide(
        &self,
        _: &u32,
        input: Input<NoOptions, ()>,
        context: &mut Context<Self>,
    ) -> Result<(), Rejection> {
        match input {
            Input::Left(_) => context.announce(()),
            Input::Joined(_) => return Err(Rejection::conflict("closed", "Not now.")),
            _ => {}
        }
        Ok(())
    }

    fn apply(&self, leavers: &mut u32, (): &()) {
        *leavers += self.weight;
    }

    fn view(&self, leavers: &u32, _: Viewer) -> u32 {
        *leavers
    }

    fn legal(&self, _: &u32, _: Seated, _: &mut Offers<NoOptions>) {}

    fn decision(&self, _: &u32, _: Seated) -> u64 {
        0
    }
}

struct Played {
    room: Room,
    records: Vec<Record>,
}

fn user(name: &str) -> UserId {
    UserId(name.into())
}

fn rules(game: impl Game) -> Arc<dyn Rules> {
    Arc::new(BuiltIn::new(Arc::new(game)))
}

impl Played {
    /// Amon and Belinda have started.
    fn start(game: impl Game) -> Self {
        let (info, rules) = (game.info(), rules(game));
        let settings = Settings {
            game: info.id.to_owned(),
            least_players: 2,
            seats: 2,
            joinable_after_start: info.joinable_after_start,
            abandon_after_ms: 1_000_000,
            reclaim_seats_after_ms: info.reclaim_seats_after.map(|span| span.as_millis() as u64),
            listed: true,
            matchmade: false,
            no_bots: false,
            invite: "invite".to_owned(),
            code: "CODE".to_owned(),
            fork: None,
            club: None,
        };
        let options = rules.configure(None, &Answers::default()).unwrap().options;
        let (by, seed, prelude) = (user("amon"), [7; 32], Vec::new());
        let creation = Creation {
            by,
            settings,
            options,
            seed,
            service_options: None,
            script: None,
            prelude,
            company: None,
        };
        let mut played =
            Self { room: Room::new(&creation, Timestamp(0), rules).unwrap(), records: Vec::new() };
        played.decide(&Cause::Create(Box::new(creation)), 0).unwrap();
        played.command("belinda", Command::join(None), 0).unwrap();
        played.command("amon", Command::Start, 0).unwrap();
        played
    }

    fn decide(&mut self, cause: &Cause, at_ms: u64) -> Result<(), RoomError> {
        if let Decided::Record(record) = self.room.decide(cause, Timestamp(at_ms), &Answers::default())? {
            self.records.push(record);
        }
        Ok(())
    }

    fn command(&mut self, by: &str, command: Command, at_ms: u64) -> Result<(), RoomError> {
        self.decide(&Cause::Command { by: user(by), command }, at_ms)
    }

    fn throw(&mut self, by: &str, hand: &str) {
        let action = to_json(&json!({"type": "throw", "hand": hand}));
        let by = self.room.lobby().actor(&user(by)).unwrap().player;
        self.decide(&Cause::Act { by, id: Some(self.records.len().to_string()), action }, 0).unwrap();
    }

    fn folded(&self, rules: Arc<dyn Rules>) -> Room {
        let mut room = Room::new(self.records[0].creation().unwrap(), Timestamp(0), rules).unwrap();
        for record in &self.records {
            room.fold(&Record::parse(&record.to_stored(), room.seq().next()).unwrap()).unwrap();
        }
        room
    }
}

fn seen(room: &Room, name: &str) -> Value {
    let player = room.reader(&user(name)).unwrap().player;
    let lobby = Some(room.lobby_for(player, Timestamp(0), &[]));
    json!(room.state_for(player, Extras { lobby, ..Extras::default() }))
}

#[test]
fn stored_records_fold_into_the_room_that_decided_them() {
    let mut played = Played::start(Rps);
    [("amon", "rock"), ("belinda", "paper"), ("amon", "scissors")]
        .iter()
        .for_each(|(by, hand)| played.throw(by, hand));
    for name in ["amon", "belinda", "stranger"] {
        assert_eq!(seen(&played.folded(rules(Rps)), name), seen(&played.room, name));
    }
    assert_eq!(seen(&played.room, "belinda")["view"]["scores"], json!([0, 1]));
}

#[test]
fn an_update_is_written_as_its_type_says_and_holds_only_the_readers_events() {
    let mut played = Played::start(Rps);
    played.throw("amon", "rock");
    let (room, id) = (&played.room, RoomId("a \"room\"".into()));
    let records = Vec::from_iter((1..).map(parlor_core::Seq).zip(played.records));
    for name in ["amon", "belinda", "stranger"] {
        let reader = room.reader(&user(name)).unwrap();
        let timers =
            [parlor_room::wire::RunningTimer { timer: to_json(&"turn"), remaining_ms: 1, total_ms: 2 }];
        let chat = [parlor_room::wire::ChatMessage {
            group: None,
            group_phrase: None,
            seq: Seq(1),
            at: Timestamp(0),
            player: Player(0),
            text: "Hi".into(),
        }];
        let extras = || Extras {
            timers: &timers,
            lobby: Some(room.lobby_for(reader.player, Timestamp(0), &[])),
            chat: &chat,
        };
        let events = records.iter().flat_map(|(_, record)| record.events_for(reader.player)).collect();
        let typed = Update {
            r#type: "update",
            room: &id,
            events,
            state: room.state_for(reader.player, extras()),
            chat: Some(chat.to_vec()),
        };
        let written = room.update_for(&id, &reader, &records, extras());
        assert_eq!(written, to_text(&typed));
        assert_eq!(written.contains(r#""type":"chose""#), name == "amon");
    }
}

#[test]
fn a_newcomer_whom_the_game_refuses_takes_nobodys_seat() {
    let mut played = Played::start(Strict { weight: 1 });
    played.command("belinda", Command::Connected, 0).unwrap();
    played.command("belinda", Command::Disconnected, 0).unwrap();
    let before = seen(&played.room, "amon");
    let refusal = played.command("cyrus", Command::join(None), 5000).unwrap_err();
    assert!(matches!(refusal, RoomError::Refused(refusal) if refusal.code == "closed"));
    assert_eq!(seen(&played.room, "amon"), before);
}

#[test]
fn a_snapshot_is_used_only_by_the_build_that_wrote_it() {
    let mut played = Played::start(Strict { weight: 1 });
    played.command("belinda", Command::Leave, 0).unwrap();
    let snapshot = played.room.snapshot("first build").unwrap();
    let load = |build, weight| Room::from_snapshot(&snapshot, build, |_| Some(rules(Strict { weight })));

    assert_eq!(seen(&load("first build", 1).unwrap(), "amon"), seen(&played.room, "amon"));
    assert!(load("fixed build", 10).is_none());
    assert_eq!(seen(&played.folded(rules(Strict { weight: 10 })), "amon")["view"], 10);
}
