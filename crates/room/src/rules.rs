//! The one interface through which a room calls a game's rules, wherever they run.

use std::any::Any;
use std::sync::Arc;

use parlor_core::{
    DailyResult, Due, GameInfo, HandOver, Input, Player, Random, Rejection, Scoresheet, Seat, Seated, Seq,
    Timestamp, Viewer,
};
use parlor_lobby::Lobby;
use parlor_patch::Tree;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::error::RoomError;
use crate::json::Json;
use crate::notes::Notes;
use crate::question::Answers;
use crate::record::{Creation, Prelude, Record, ScriptId};

/// A game's rules. They are shared by all its rooms.
pub trait Rules: Send + Sync {
    /// `None` while the rules cannot be reached.
    fn version(&self) -> Option<u32>;
    fn bot_names(&self) -> Vec<&str>;
    fn hides_activity(&self) -> bool {
        false
    }
    fn has_no_host_among_strangers(&self) -> bool {
        false
    }
    fn spectators_act(&self) -> bool {
        false
    }
    fn seats_change(&self) -> bool {
        false
    }
    /// Checks a client's options, and fills in the defaults so that a later default cannot change the room.
    fn configure(&self, options: Option<&RawValue>, answers: &Answers) -> Result<Terms, RoomError>;
    fn public_options(&self, creation: &Creation) -> Result<Json, RoomError>;
    /// The options for "play again". `None` means the defaults.
    fn next_options(&self, options: &RawValue, public_options: &RawValue) -> Option<Json>;
    fn setup(
        self: Arc<Self>,
        options: &RawValue,
        players: &[Seated],
    ) -> Result<Box<dyn RunningGame>, RoomError>;
    /// Takes what [`RunningGame::save`] gave. `None` when these rules cannot use it.
    fn restore(self: Arc<Self>, saved: &RawValue) -> Option<Box<dyn RunningGame>>;
}

/// A game in one room, from its start on.
pub trait RunningGame: Any + Send + Sync {
    fn copy(&self) -> Box<dyn RunningGame>;
    fn reseed(&mut self, random: Random);
    fn read_action(&self, action: &RawValue) -> Result<Action, Rejection>;
    /// Adds what follows from the input to the record, and applies it. An error changes nothing in the game.
    fn play(&mut self, input: GameInput<'_>, context: InputContext<'_>)
    -> Result<Option<Winners>, RoomError>;
    /// Applies a stored event.
    fn apply(&mut self, event: &RawValue) -> Result<(), RoomError>;
    /// Applies the memo that `play` left in a stored record, after that record's events.
    fn apply_memo(&mut self, _memo: &RawValue, _at: Timestamp) -> Result<(), RoomError> {
        Ok(())
    }
    /// Fails while stored events have been applied whose effect on the views is not known yet.
    fn check_views(&self) -> Result<(), Rejection> {
        Ok(())
    }
    /// Whether stored events have been applied whose effect on the legal actions is not known yet.
    fn lacks_offers(&self) -> bool {
        false
    }
    /// Takes one step towards knowing the views and the legal actions.
    fn catch_up(&mut self, _lobby: &Lobby, _answers: &Answers) -> Result<(), RoomError> {
        Ok(())
    }
    /// Whether the rules have been replaced by ones that cannot use this state.
    fn is_outdated(&self) -> bool {
        false
    }
    /// The whole state, secrets included. `None` when it is not known.
    fn save(&self) -> Option<Json>;
    fn write_view(&self, viewer: Viewer, json: &mut Vec<u8>);
    fn write_legal(&self, player: Seated, json: &mut Vec<u8>);
    /// The same two, for patches.
    fn view_tree(&self, viewer: Viewer) -> Tree;
    fn legal_tree(&self, player: Seated) -> Tree;
    /// What the game shows this one spectator, and offers them. `None` means what every spectator gets.
    fn spectator_view(&self, _spectator: Player) -> Option<Json> {
        None
    }
    fn spectator_legal(&self, _spectator: Player) -> Option<Json> {
        None
    }
    fn has_several_tables(&self) -> bool {
        false
    }
    fn short_view_tree(&self, _player: Seated) -> Option<Tree> {
        None
    }
    fn table_of(&self, _reader: Player) -> Option<u8> {
        None
    }
    fn table_of_timer(&self, _timer: &RawValue) -> Option<u8> {
        None
    }
    /// Whether the game waits for this player.
    fn awaits(&self, player: Seated) -> bool;
    fn decision(&self, player: Seated) -> u64;
    /// A bot's choice, to be made on a copy of the state and off the room's thread.
    fn thinking(&mut self, bot: Seated, kind: &str) -> Option<Thinking>;
    fn daily_result(&self) -> Option<DailyResult> {
        None
    }
    fn scoresheet(&self) -> Option<Scoresheet> {
        None
    }
    fn current_options(&self) -> Option<Json> {
        None
    }
    /// `end` is the same room's game when it had finished.
    fn fork(&self, _end: &dyn RunningGame, _now: Timestamp) -> Option<ForkPlan> {
        None
    }
    /// `None`, here and below, when the game has no such report.
    fn report_kind(&self, _name: &str) -> Option<ReportKind> {
        None
    }
    fn begins_report_part(&self, _name: &str, _event: &RawValue) -> bool {
        false
    }
    fn report(&self, _name: &str, _viewer: Viewer, _input: ReportInput) -> Result<Option<String>, RoomError> {
        Ok(None)
    }
}

/// Which rules a room was made with. A built-in game may later take the id of a service, whose rooms are not its own.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RulesId {
    pub game: String,
    pub is_service: bool,
    pub script: Option<Box<ScriptId>>,
}

/// What a game makes of a new room's options.
pub struct Terms {
    /// With the defaults filled in.
    pub options: Json,
    /// Its seats are those that the options allow.
    pub info: GameInfo,
    pub allows_bots: bool,
    /// The public options, if the game is a service's.
    pub service_options: Option<Json>,
    pub script: Option<ScriptId>,
}

/// A client's action, parsed once.
pub struct Action {
    /// Without whatever else the client sent along. This is what the record stores.
    pub json: Json,
    /// In the game's own type.
    pub value: Box<dyn Any>,
}

/// The action is an [`Action::value`], and the timer is its name.
pub type GameInput<'a> = Input<Box<dyn Any>, &'a RawValue>;

pub struct InputContext<'a> {
    pub record: &'a mut Record,
    /// As it is after the input.
    pub lobby: &'a Lobby,
    /// Those that were running before this record.
    pub timers: &'a [Timer],
    pub notes: &'a Notes,
    pub answers: &'a Answers,
}

/// Who won a game that has just finished.
#[derive(Default)]
pub struct Winners {
    pub seats: Vec<Seat>,
    /// Winners who no longer have a seat.
    pub departed: Vec<Player>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Timer {
    pub name: Json,
    pub due: Due,
    pub set_by: Seq,
}

pub type Thinking = Box<dyn FnOnce(Random) -> Option<Json> + Send>;

/// A game's `Fork`, as JSON.
pub struct ForkPlan {
    pub options: Json,
    pub seats: Vec<Seat>,
    pub events: Prelude,
    /// Says which of the old room's public events to copy.
    pub keeps: Option<EventTest>,
}

pub(crate) type EventTest = Box<dyn Fn(&RawValue) -> Result<bool, RoomError> + Send + Sync>;

/// What a report is made from, before its game has given it types.
pub struct ReportInput {
    pub room: String,
    pub reader: Option<Player>,
    pub names: Vec<String>,
    pub options: Json,
    pub history: Vec<(Timestamp, Json)>,
    pub hand_overs: Vec<HandOver>,
    pub is_first_part: bool,
    pub is_last_part: bool,
}

#[derive(Clone, Copy)]
pub struct ReportKind {
    pub needs_history: bool,
    pub is_public: bool,
}

impl ReportInput {
    /// For a spectator, with no names and no history.
    pub fn new(room: String, options: Json) -> Self {
        let (reader, names, history, hand_overs) = Default::default();
        Self { room, reader, names, options, history, hand_overs, is_first_part: true, is_last_part: true }
    }
}

impl RulesId {
    pub fn of(creation: &Creation) -> Self {
        let (game, script) = (creation.settings.game.clone(), creation.script.clone().map(Box::new));
        Self { game, is_service: creation.service_options.is_some(), script }
    }
}

impl Terms {
    pub fn invalid(cause: String) -> Rejection {
        Rejection::invalid("bad_options", format!("The options are not valid: {cause}."))
    }
}

impl Action {
    pub fn invalid(cause: String) -> Rejection {
        Rejection::invalid("bad_action", format!("That is not an action: {cause}."))
    }

    /// For the error of a schema.
    pub fn bad_input(cause: String) -> Rejection {
        Rejection::invalid("bad_input", format!("{cause}."))
    }
}
