use std::fmt::Debug;
use std::ops::RangeInclusive;
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::{
    Bots, Context, DailyResult, Fork, Offers, Player, Rejection, Reports, Seated, Simulation, Viewer,
};

/// The rules of one game. The value itself holds only what never changes, such as a word list.
///
/// For each input the engine calls [`decide`](Self::decide) and applies its events, then calls
/// [`proceed`](Self::proceed) and applies its events until there are none. All of them form one record.
///
/// Options, actions, events and timers are stored as JSON and must parse in every later release.
/// Actions and events are objects with a `type`, and actions must ignore unknown fields.
pub trait Game: Sized + Send + Sync + 'static {
    type Options: Data + Default;
    /// Everything, secrets included. It never leaves the server.
    type State: Data;
    type Action: Data;
    type Event: Data;
    /// The name of a timer. Everyone in the room can see which timers run.
    type Timer: Data + PartialEq;
    /// What one viewer may know.
    type View: Serialize;

    fn info(&self) -> GameInfo;

    /// Checks a room's options, and says how many players they allow.
    fn seats(&self, _options: &Self::Options) -> Result<Seats, Rejection> {
        Ok(self.info().seats)
    }

    /// The state before any event. `players` is in seat order, and seats may have gaps.
    fn setup(&self, options: &Self::Options, players: &[Seated]) -> Self::State;

    /// Checks an input against the rules, and puts what follows from it in `context`.
    ///
    /// Only `Start`, `Act` and `Joined` can be refused; other refusals are ignored.
    fn decide(
        &self,
        state: &Self::State,
        input: Input<Self::Action, Self::Timer>,
        context: &mut Context<Self>,
    ) -> Result<(), Rejection>;

    /// Takes the next step that needs no input, if there is one: score the round, deal the flop.
    fn proceed(&self, _state: &Self::State, _context: &mut Context<Self>) {}

    /// Folds one event into the state. It cannot fail, and must also work on a history that
    /// lacks the events hidden from some viewer: that is how the test kit finds leaks.
    fn apply(&self, state: &mut Self::State, event: &Self::Event);

    fn view(&self, state: &Self::State, viewer: Viewer) -> Self::View;

    /// Lists every action that `decide` would accept from this player now.
    fn legal(&self, state: &Self::State, player: Seated, offers: &mut Offers<Self::Action>);

    /// A number that changes exactly when the decision before this player changes. An action sent
    /// while looking at an earlier decision is refused as stale.
    fn decision(&self, state: &Self::State, player: Seated) -> u64;

    /// The options as everyone may see them.
    fn public_options(&self, options: &Self::Options) -> Self::Options {
        options.clone()
    }

    /// The public options as they stand now, in a game where they can change during play, as poker's blinds do.
    /// The invitation shows these.
    fn current_options(&self, _state: &Self::State) -> Option<Self::Options> {
        None
    }

    /// Whether bots can take a seat in a room with these options.
    fn allows_bots(&self, _options: &Self::Options) -> bool {
        true
    }

    /// The options of the room that "play again" makes.
    fn next_options(&self, options: &Self::Options) -> Self::Options {
        self.public_options(options)
    }

    /// How to play on from `moment` of a game that finished as `end`, if that is safe. Anyone who can watch
    /// the replay may ask, so a fork must hold nothing that a spectator did not know by the end.
    fn fork(&self, _moment: &Self::State, _end: &Self::State) -> Option<Fork<Self>> {
        None
    }

    /// The room's entry on the leaderboard, in a game whose info is [`daily`](GameInfo::daily).
    fn daily_result(&self, _state: &Self::State) -> Option<DailyResult> {
        None
    }

    /// Every game has `random`; add the others here.
    fn bots(&self) -> Bots<Self> {
        Bots::default()
    }

    fn reports(&self) -> Reports<Self> {
        Reports::default()
    }

    fn simulation(&self) -> Simulation<Self> {
        Simulation::default()
    }
}

/// The options of a game that has none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NoOptions {}

/// What the engine stores or copies for a game. Derive the traits; this one follows.
pub trait Data: Clone + Debug + Serialize + DeserializeOwned + Send + Sync + 'static {}

impl<T: Clone + Debug + Serialize + DeserializeOwned + Send + Sync + 'static> Data for T {}

/// Something that happened at the table.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Input<A, T> {
    /// Play begins. Only `Host` comes before it.
    Start,
    /// In place of `Start`, after the events of a [`Fork`]: the time to set timers and draw new secrets.
    Resume,
    Act(Seated, A),
    /// The timer is already spent.
    Timer(T),
    /// Someone took a seat after the start, in a game that allows it.
    Joined(Seated),
    Left(Seated),
    /// The player's last connection closed. Someone who never connects is never away.
    Away(Seated),
    Back(Seated),
    /// This player is now the room's host. The role moves while its holder is away, if need be to a spectator.
    Host(Player),
    /// The host ends the game. It ends now, with no winner, unless the game calls
    /// [`Context::finish`] or [`Context::postpone_end`].
    End,
}

/// How many players a room needs to start, and how many it holds.
pub type Seats = RangeInclusive<u8>;

/// What the lobby knows about a game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameInfo {
    pub id: &'static str,
    pub name: &'static str,
    /// Over all options.
    pub seats: Seats,
    /// Raise it when the same input would decide other events. Older records still fold.
    pub rules_version: u32,
    pub joinable_after_start: bool,
    /// A room ends itself when nobody has been connected, or done anything, for this long, and never
    /// before each player's turn clock has had time to run out.
    pub abandon_after: Duration,
    /// In a full room, a newcomer takes the seat of someone who has been away for this long.
    pub reclaim_seats_after: Option<Duration>,
    /// It has a leaderboard for each day.
    pub daily: bool,
    /// In a room of matched strangers, the game is never given [`Input::Host`].
    pub no_host_among_strangers: bool,
}

impl GameInfo {
    pub const fn new(id: &'static str, name: &'static str, seats: Seats) -> Self {
        let abandon_after = Duration::from_hours(6);
        Self {
            id,
            name,
            seats,
            rules_version: 1,
            joinable_after_start: false,
            abandon_after,
            reclaim_seats_after: None,
            daily: false,
            no_host_among_strangers: false,
        }
    }

    #[must_use]
    pub const fn rules_version(mut self, version: u32) -> Self {
        self.rules_version = version;
        self
    }

    #[must_use]
    pub const fn joinable_after_start(mut self) -> Self {
        self.joinable_after_start = true;
        self
    }

    #[must_use]
    pub const fn abandon_after(mut self, span: Duration) -> Self {
        self.abandon_after = span;
        self
    }

    #[must_use]
    pub const fn reclaim_seats_after(mut self, span: Duration) -> Self {
        self.reclaim_seats_after = Some(span);
        self
    }

    /// For a game whose host has powers over the other players, and which can do without one.
    #[must_use]
    pub const fn no_host_among_strangers(mut self) -> Self {
        self.no_host_among_strangers = true;
        self
    }

    #[must_use]
    pub const fn daily(mut self) -> Self {
        self.daily = true;
        self
    }
}
