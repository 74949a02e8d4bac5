//! What a party game needs, for a game that is written in Rust.

use std::sync::Arc;

use parlor_core::{
    About, Audience, ChatRule, Context, Game, GameInfo, GameResult, Input, NoOptions, Offers, Player,
    Rejection, Schema, Seated, Timestamp, Viewer,
};
use parlor_lobby::{Command, RoomId, Settings, UserId};
use parlor_room::json::to_json;
use parlor_room::{
    Answers, Broadcast, BuiltIn, Cause, Creation, Decided, Extras, LobbyNews, News, Record, Room, RoomError,
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// Player 0 whispers with player 1 while player 2 must be silent, until someone says "open".
struct Password;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Action {
    Say { word: String },
}

impl Game for Password {
    type Options = NoOptions;
    type State = ();
    type Action = Action;
    type Event = ();
    type Timer = ();
    type View = ();

    fn info(&self) -> GameInfo {
        GameInfo::new("password", "Password", 3..=3).hides_activity()
    }

    fn about(&self) -> About {
        About::default().icon("key.svg").file("key.svg", b"<svg/>").rules("Say it.")
    }

    fn inputs(&self) -> Vec<(&'static str, Schema)> {
        vec![("say", Schema::object([("word", Schema::text(1..=4))]))]
    }

    fn setup(&self, _: &NoOptions, _: &[Seated]) {}

    fn decide(&self, _: &(), input: Input<Action, ()>, context: &mut Context<Self>) -> Result<(), Rejection> {
        match input {
            Input::Start => {
                context.set_chat(Player(0), Some(ChatRule::to([Player(1)], "Friends")));
                context.set_chat(Player(2), Some(ChatRule::closed("Hush.")));
            }
            Input::Act(by, Action::Say { word }) if word == "open" => {
                context.finish([by.seat]);
                context.describe_result(GameResult::new(format!("{} is in", by.player.mention())));
            }
            Input::Act(by, _) => context.narrate(Audience::Only(by.player), "Nothing happens."),
            _ => {}
        }
        Ok(())
    }

    fn apply(&self, _: &mut (), _: &()) {}

    fn view(&self, _: &(), _: Viewer) {}

    fn legal(&self, _: &(), _: Seated, offers: &mut Offers<Action>) {
        offers.add(Action::Say { word: "a".to_owned() });
    }

    fn decision(&self, _: &(), _: Seated) -> u64 {
        0
    }
}

fn user(player: u32) -> UserId {
    UserId(player.to_string().into())
}

fn decide(room: &mut Room, cause: Cause) -> Result<Record, String> {
    match room.decide(&cause, Timestamp(0), &Answers::default()) {
        Ok(Decided::Record(record)) => Ok(record),
        Err(RoomError::Refused(refusal)) => Err(refusal.to_string()),
        _ => panic!("nothing was decided"),
    }
}

fn command(player: u32, command: Command) -> Cause {
    Cause::Command { by: user(player), command }
}

fn say(player: u32, word: &str) -> Cause {
    Cause::Act { by: Player(player), id: None, action: to_json(&json!({"type": "say", "word": word})) }
}

fn start() -> Room {
    let settings = json!({
        "game": "password", "least_players": 3, "seats": 3, "joinable_after_start": false, "abandon_after_ms": 1000,
        "reclaim_seats_after_ms": null, "listed": true, "invite": "invite", "code": "CODE",
    });
    let settings: Settings = serde_json::from_value(settings).unwrap();
    let creation = json!({"by": "0", "settings": settings, "options": {}, "seed": "00".repeat(32)});
    let creation: Creation = serde_json::from_str(&creation.to_string()).unwrap();
    let mut room = Room::new(&creation, Timestamp(0), Arc::new(BuiltIn::new(Arc::new(Password)))).unwrap();
    let joins = [1, 2].map(|player| command(player, Command::join(None)));
    for cause in
        [Cause::Create(Box::new(creation))].into_iter().chain(joins).chain([command(0, Command::Start)])
    {
        decide(&mut room, cause).unwrap();
    }
    room
}

/// The players who are sent a frame for this input.
fn told_of(room: &mut Room, cause: Cause) -> Vec<u32> {
    let (record, id) = (decide(room, cause).unwrap(), &RoomId("room".into()));
    let (records, now) = (&[(room.seq(), record)], Timestamp(0));
    let frames = Broadcast::new(
        room,
        News { id, records, lobby: LobbyNews::None, timers: &[], chat: &[], names: &[], now },
    );
    (0..3).filter(|player| !frames.is_hidden_from(&room.reader(&user(*player)).unwrap())).collect()
}

#[test]
fn free_input_is_offered_beside_its_schema_and_checked() {
    let mut room = start();
    let legal: Value = json!(room.state_for(Some(Player(0)), Extras::default()))["legal"].clone();
    assert_eq!(
        (&legal[0]["word"], &legal[0]["schema"]["properties"]["word"]["maxLength"]),
        (&json!("a"), &json!(4))
    );
    assert_eq!(
        decide(&mut room, say(0, "sesame")).err().unwrap(),
        "`word` must have from 1 to 4 characters."
    );
    assert!(decide(&mut room, Cause::Act { by: Player(0), id: None, action: to_json(&legal[0]) }).is_ok());
    assert_eq!(BuiltIn::new(Arc::new(Password)).summary().icon.unwrap(), "/games/password/key.svg");
}

#[test]
fn chat_narration_and_hidden_moves_reach_only_their_audience_until_the_end() {
    let (mut room, chat) = (start(), |player| command(player, Command::Say { id: None }));
    assert_eq!([0, 1].map(|player| told_of(&mut room, chat(player))), [vec![0, 1], vec![0, 1, 2]]);
    assert_eq!(decide(&mut room, chat(2)).err().unwrap(), "Hush.");
    assert_eq!(told_of(&mut room, say(2, "shut")), [2]);
    assert_eq!(told_of(&mut room, say(2, "open")), [0, 1, 2]);
    assert_eq!(room.lobby_for(None, Timestamp(0), &[]).result.unwrap().headline.unwrap(), "{player:2} is in");
    assert_eq!(told_of(&mut room, chat(2)), [0, 1, 2]);
}
