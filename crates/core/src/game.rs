use std::fmt::Debug;
use std::ops::RangeInclusive;
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::{
    About, Bots, Context, DailyResult, Fork, Offers, Player, Rejection, Reports, Schema, Scoresheet, Seat,
    Seated, Simulation, Viewer,
};

/// The rules of one game. The value itself holds only what never changes, such as a word list.
///
/// For each input the engine calls [`decide`](Self::decide) and applies its events, then calls
/// [`proceed`](Self::proceed) and applies its events until there are none. All of them form one record.
///
/// Options, actions, events and timers are stored as JSON and must parse in every later release.
/// Actions and events are objects with a `type`, and actions must ignore unknown fields.
///
/// ```
/// # use parlor_core::{doc_example::*, testkit::*, *};
/// use serde::{Deserialize, Serialize};
///
/// /// The first player to buzz wins.
/// struct Buzzer;
///
/// #[derive(Clone, Debug, Serialize, Deserialize)]
/// #[serde(tag = "type", rename_all = "snake_case")]
/// enum Action { Buzz }
///
/// #[derive(Clone, Debug, Serialize, Deserialize)]
/// #[serde(tag = "type", rename_all = "snake_case")]
/// enum Event { Buzzed { seat: Seat } }
///
/// impl Game for Buzzer {
///     type Options = NoOptions;
///     type State = Option<Seat>;
///     type Action = Action;
///     type Event = Event;
///     type Timer = ();
///     type View = Option<Seat>;
///
///     fn info(&self) -> GameInfo {
///         GameInfo::new("buzzer", "Buzzer", 2..=8)
///     }
///
///     fn setup(&self, _: &NoOptions, _: &[Seated]) -> Option<Seat> {
///         None
///     }
///
///     fn decide(
///         &self,
///         _: &Option<Seat>,
///         input: Input<Action, ()>,
///         context: &mut Context<Self>,
///     ) -> Result<(), Rejection> {
///         if let Input::Act(Seated { seat, .. }, Action::Buzz) = input {
///             context.announce(Event::Buzzed { seat });
///             context.finish([seat]);
///         }
///         Ok(())
///     }
///
///     fn apply(&self, first: &mut Option<Seat>, &Event::Buzzed { seat }: &Event) {
///         *first = Some(seat);
///     }
///
///     fn view(&self, first: &Option<Seat>, _: Viewer) -> Option<Seat> {
///         *first
///     }
///
///     fn legal(&self, _: &Option<Seat>, _: Seated, offers: &mut Offers<Action>) {
///         offers.add(Action::Buzz);
///     }
///
///     fn decision(&self, _: &Option<Seat>, _: Seated) -> u64 {
///         0
///     }
/// }
///
/// let mut play = Play::start(&Buzzer, &NoOptions {}, 3, 1);
/// assert_eq!(play.act(2, Action::Buzz).winners(), Some(&[Seat(2)][..]));
/// Check::new(Buzzer).run();
/// ```
pub trait Game: Sized + Send + Sync + 'static {
    type Options: Data + Default;
    /// The whole state of a running game, secrets included. It never leaves the server.
    type State: Data;
    type Action: Data;
    type Event: Data;
    /// The name of a timer. Everyone in the room can see which timers run.
    type Timer: Data + PartialEq;
    /// What one viewer may know.
    type View: Serialize;

    fn info(&self) -> GameInfo;

    /// The game's tagline, icon, rules, files and form for options. The default has none.
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// assert_eq!(Race.about(), About::default());
    /// ```
    fn about(&self) -> About {
        About::default()
    }

    /// The actions that have fields which cannot be listed, such as free text. Each is given by its `type`, with
    /// a [`Schema::object`] of those fields. [`legal`](Self::legal) offers one valid example. The engine sends the
    /// schema beside it, and refuses an action that does not fit before `decide` sees it.
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// fn inputs() -> Vec<(&'static str, Schema)> {
    ///     vec![("give_clue", Schema::object([("word", Schema::text(1..=20))]))]
    /// }
    /// assert!(Race.inputs().is_empty() && inputs().len() == 1);
    /// ```
    fn inputs(&self) -> Vec<(&'static str, Schema)> {
        Vec::new()
    }

    /// Checks a room's options, and says how many players they allow.
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// assert_eq!(Race.seats(&Options { target: 10 }), Ok(2..=2));
    /// assert_eq!(Race.seats(&Options { target: 0 }).unwrap_err().code, "bad_options");
    /// ```
    fn seats(&self, _options: &Self::Options) -> Result<Seats, Rejection> {
        Ok(self.info().seats)
    }

    /// The state before any event. `players` is in seat order, and seats may have gaps.
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// assert_eq!(Race.setup(&Options { target: 5 }, &[ANN, BOB]), State { target: 5, total: 0, turn: Seat(0) });
    /// ```
    fn setup(&self, options: &Self::Options, players: &[Seated]) -> Self::State;

    /// Checks an input against the rules, and puts what follows from it in `context`.
    ///
    /// Only `Start`, `Act`, `SpectatorAct`, `Joined` and `Moved` can be refused; other refusals are ignored.
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// let mut play = new_race();
    /// assert!(play.input(Input::Act(BOB, Action::Add { amount: 2 })).is_err());
    /// assert!(play.input(Input::Act(ANN, Action::Add { amount: 2 })).is_ok());
    /// assert_eq!(play.history(), [(Audience::All, Event::Added { amount: 2 })]);
    /// ```
    fn decide(
        &self,
        state: &Self::State,
        input: Input<Self::Action, Self::Timer>,
        context: &mut Context<Self>,
    ) -> Result<(), Rejection>;

    /// Takes the next step that needs no input, if there is one: score the round, deal the flop.
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// let reached = State { target: 10, total: 10, turn: Seat(1) };
    /// assert_eq!(with_context(|context| Race.proceed(&reached, context)).winners(), Some(&[Seat(0)][..]));
    /// ```
    fn proceed(&self, _state: &Self::State, _context: &mut Context<Self>) {}

    /// Folds one event into the state. It cannot fail, and must also work on a history that
    /// lacks the events hidden from some viewer: that is how the test kit finds leaks.
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// let mut state = Race.setup(&Options::default(), &[ANN, BOB]);
    /// Race.apply(&mut state, &Event::Added { amount: 2 });
    /// assert_eq!((state.total, state.turn), (2, Seat(1)));
    /// ```
    fn apply(&self, state: &mut Self::State, event: &Self::Event);

    /// Makes what this viewer may know of the state.
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// assert_eq!(Race.view(new_race().state(), Viewer::Spectator).target, 10);
    /// ```
    fn view(&self, state: &Self::State, viewer: Viewer) -> Self::View;

    /// Lists every action that `decide` would accept from this player now.
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// let mut offers = Offers::default();
    /// Race.legal(new_race().state(), ANN, &mut offers);
    /// assert_eq!(offers[0].action, Action::Add { amount: 1 });
    /// ```
    fn legal(&self, state: &Self::State, player: Seated, offers: &mut Offers<Self::Action>);

    /// A number that changes exactly when the decision before this player changes. An action sent
    /// while looking at an earlier decision is refused as stale.
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// let mut play = new_race();
    /// let before = Race.decision(play.state(), ANN);
    /// assert_eq!(Race.decision(play.act(1, Action::Predict { wins: true }).state(), ANN), before);
    /// assert_ne!(Race.decision(play.act(0, Action::Add { amount: 1 }).state(), ANN), before);
    /// ```
    fn decision(&self, state: &Self::State, player: Seated) -> u64;

    /// Whether [`legal`](Self::legal) may list an action that the game waits for. A game with many players can say
    /// no more quickly than it can make the list.
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// assert!(Race.may_await(new_race().state(), BOB));
    /// ```
    fn may_await(&self, _state: &Self::State, _player: Seated) -> bool {
        true
    }

    /// A view for this one spectator. `None` gives them the view that all spectators share.
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// assert!(Race.spectator_view(new_race().state(), Player(7)).is_none());
    /// ```
    fn spectator_view(&self, _state: &Self::State, _spectator: Player) -> Option<Self::View> {
        None
    }

    /// Like [`legal`](Self::legal) for someone without a seat, in a game whose info has
    /// [`spectators_act`](GameInfo::spectators_act).
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// let mut offers = Offers::default();
    /// Race.spectator_legal(new_race().state(), Player(7), &mut offers);
    /// assert!(offers.is_empty());
    /// ```
    fn spectator_legal(&self, _state: &Self::State, _spectator: Player, _offers: &mut Offers<Self::Action>) {}

    /// Whether the room is split into tables. While it is, a reader is sent an update only with an event that they
    /// may see, and is shown no timer of another table.
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// assert!(!Race.has_several_tables(new_race().state()));
    /// ```
    fn has_several_tables(&self, _state: &Self::State) -> bool {
        false
    }

    /// The table that this player or spectator looks at, if there are several.
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// assert_eq!(Race.table_of(new_race().state(), ANN.player), None);
    /// ```
    fn table_of(&self, _state: &Self::State, _reader: Player) -> Option<u8> {
        None
    }

    /// With several tables, a player's view with its last field left empty. Give it where that field is long and the
    /// same for everyone at a table, so that it is written once for all of them.
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// assert!(Race.short_view(new_race().state(), ANN).is_none());
    /// ```
    fn short_view(&self, _state: &Self::State, _player: Seated) -> Option<Self::View> {
        None
    }

    /// The table that a timer belongs to. `None` means the whole room.
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// assert_eq!(Race.table_of_timer(&Timer::Turn), None);
    /// ```
    fn table_of_timer(&self, _timer: &Self::Timer) -> Option<u8> {
        None
    }

    /// The options as everyone may see them.
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// // By default, no option is secret.
    /// assert_eq!(Race.public_options(&Options { target: 5 }), Options { target: 5 });
    /// ```
    fn public_options(&self, options: &Self::Options) -> Self::Options {
        options.clone()
    }

    /// The public options as they stand now, in a game where they can change during play, as poker's blinds do.
    /// The invitation shows these.
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// // By default, the options never change.
    /// assert_eq!(Race.current_options(new_race().state()), None);
    /// ```
    fn current_options(&self, _state: &Self::State) -> Option<Self::Options> {
        None
    }

    /// Whether bots can take a seat in a room with these options.
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// assert!(Race.allows_bots(&Options::default()));
    /// ```
    fn allows_bots(&self, _options: &Self::Options) -> bool {
        true
    }

    /// The options of the room that "play again" makes.
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// // By default, they are the public options.
    /// assert_eq!(Race.next_options(&Options { target: 5 }), Options { target: 5 });
    /// ```
    fn next_options(&self, options: &Self::Options) -> Self::Options {
        self.public_options(options)
    }

    /// How to play on from `moment` of a game that finished as `end`, if that is safe. Anyone who can watch
    /// the replay may ask, so a fork must hold nothing that a spectator did not know by the end.
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// let [moment, end] = [4, 10].map(|total| State { target: 10, total, turn: Seat(0) });
    /// assert_eq!(Race.fork(&moment, &end).unwrap().seats, [Seat(0), Seat(1)]);
    /// assert!(Race.fork(&end, &end).is_none());
    /// ```
    fn fork(&self, _moment: &Self::State, _end: &Self::State) -> Option<Fork<Self>> {
        None
    }

    /// The room's result for the leaderboard, in a game whose info is [`daily`](GameInfo::daily).
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// // By default, there is none.
    /// assert_eq!(Race.daily_result(new_race().state()), None);
    /// ```
    fn daily_result(&self, _state: &Self::State) -> Option<DailyResult> {
        None
    }

    /// The amounts and statistics that a finished game adds to a club's standings, beside who played and who won.
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// // By default, there are none.
    /// assert_eq!(Race.scoresheet(new_race().state()), None);
    /// ```
    fn scoresheet(&self, _state: &Self::State) -> Option<Scoresheet> {
        None
    }

    /// The game's bots. The default has only `random`.
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// assert_eq!(Vec::from_iter(Race.bots().names()), ["random"]);
    /// ```
    fn bots(&self) -> Bots<Self> {
        Bots::default()
    }

    /// The files that a reader of the room can ask for. The default has none.
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// assert!(Race.reports().get("total.txt").is_some());
    /// ```
    fn reports(&self) -> Reports<Self> {
        Reports::default()
    }

    /// How the simulator plays the game.
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// assert_eq!(Race.simulation().options, Options::default());
    /// ```
    fn simulation(&self) -> Simulation<Self> {
        Simulation::default()
    }
}

/// The options of a game that has none.
///
/// ```
/// # use parlor_core::{doc_example::*, testkit::*, *};
/// assert!(serde_json::from_str::<NoOptions>("{}").is_ok());
/// assert!(serde_json::from_str::<NoOptions>(r#"{"rounds": 3}"#).is_err());
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NoOptions {}

/// A type that the engine can store and copy. Every type that has the listed traits implements it.
///
/// ```
/// # use parlor_core::{doc_example::*, testkit::*, *};
/// fn through_storage<T: Data>(value: &T) -> T {
///     serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
/// }
/// assert_eq!(through_storage(&Event::Added { amount: 2 }), Event::Added { amount: 2 });
/// ```
pub trait Data: Clone + Debug + Serialize + DeserializeOwned + Send + Sync + 'static {}

impl<T: Clone + Debug + Serialize + DeserializeOwned + Send + Sync + 'static> Data for T {}

/// Something that a running game must react to.
///
/// ```
/// # use parlor_core::{doc_example::*, testkit::*, *};
/// let mut play = new_race();
/// play.input(Input::Act(ANN, Action::Add { amount: 2 })).unwrap();
/// play.input(Input::Timer(Timer::Turn)).unwrap();
/// assert_eq!(play.winners(), Some(&[ANN.seat][..]));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Input<A, T> {
    /// Play begins. Only `Host` and `CoHost` come before it.
    Start,
    /// A fork gets this in place of `Start`, after the events of its [`Fork`]. The game should set its timers
    /// and draw new secrets here.
    Resume,
    Act(Seated, A),
    /// A timer fired. It is no longer running.
    Timer(T),
    /// Someone took a seat after the start, in a game that allows it.
    Joined(Seated),
    Left(Seated),
    /// The player's last connection closed. Someone who never connects is never away.
    Away(Seated),
    Back(Seated),
    /// This player is now the room's host. The role moves while its holder is away, if need be to a spectator.
    Host(Player),
    /// An action of someone without a seat. Only a game with [`spectators_act`](GameInfo::spectators_act) gets this
    /// and `CoHost`.
    SpectatorAct(Player, A),
    /// Whether this player may now run the game, with a seat or without. A host who gives up their seat becomes one.
    CoHost(Player, bool),
    /// The player asks for another seat, which is free. Only a game with [`seats_change`](GameInfo::seats_change)
    /// gets this.
    Moved(Seated, Seat),
    /// The host ends the game. It ends now, with no winner, unless the game calls
    /// [`Context::finish`] or [`Context::postpone_end`].
    End,
}

/// How many players a room needs to start, and how many it holds.
///
/// ```
/// # use parlor_core::{doc_example::*, testkit::*, *};
/// let seats: Seats = 2..=6;
/// assert!(GameInfo::new("dice", "Dice", seats).seats.contains(&6));
/// ```
pub type Seats = RangeInclusive<u8>;

/// What the lobby knows about a game.
///
/// ```
/// # use parlor_core::{doc_example::*, testkit::*, *};
/// # use std::time::Duration;
/// let info = GameInfo::new("dice", "Liar's dice", 2..=6).rules_version(2).joinable_after_start();
/// assert_eq!((info.id, info.rules_version, info.joinable_after_start), ("dice", 2, true));
/// assert_eq!(info.abandon_after, Duration::from_hours(6));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameInfo {
    pub id: &'static str,
    pub name: &'static str,
    /// The fewest and the most players that any options allow. A game with several tables counts one of them.
    pub seats: Seats,
    /// Raise this when the same input would decide other events. Older records are still applied, but are not
    /// decided again.
    pub rules_version: u32,
    pub joinable_after_start: bool,
    /// A room ends itself when nobody has been connected, or done anything, for this long, and never
    /// before each player's turn clock has had time to run out.
    pub abandon_after: Duration,
    /// In a full room, a newcomer takes the seat of someone who has been away for this long.
    pub reclaim_seats_after: Option<Duration>,
    /// Whether the game has a leaderboard for each day.
    pub daily: bool,
    /// In a room of matched strangers, the game is never given [`Input::Host`].
    pub no_host_among_strangers: bool,
    /// Nobody is sent an update for another's move of which they may see nothing.
    pub hides_activity: bool,
    /// The game is given [`Input::SpectatorAct`] and [`Input::CoHost`].
    pub spectators_act: bool,
    /// The game is given [`Input::Moved`].
    pub seats_change: bool,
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
            hides_activity: false,
            spectators_act: false,
            seats_change: false,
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

    /// Sets how long a room may be left alone before it ends itself. The default is six hours.
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// # use std::time::Duration;
    /// let info = GameInfo::new("chess", "Chess by post", 2..=2).abandon_after(Duration::from_hours(72));
    /// assert_eq!(info.abandon_after, Duration::from_hours(72));
    /// ```
    #[must_use]
    pub const fn abandon_after(mut self, span: Duration) -> Self {
        self.abandon_after = span;
        self
    }

    /// Lets a newcomer to a full room take the seat of a player who has been away for this long.
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// # use std::time::Duration;
    /// let info = GameInfo::new("words", "Words", 1..=4).reclaim_seats_after(Duration::from_mins(3));
    /// assert_eq!(info.reclaim_seats_after, Some(Duration::from_mins(3)));
    /// ```
    #[must_use]
    pub const fn reclaim_seats_after(mut self, span: Duration) -> Self {
        self.reclaim_seats_after = Some(span);
        self
    }

    /// Use this in a game that gives its host powers over the other players, and that can be played without a
    /// host.
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// assert!(GameInfo::new("dice", "Dice", 2..=6).no_host_among_strangers().no_host_among_strangers);
    /// ```
    #[must_use]
    pub const fn no_host_among_strangers(mut self) -> Self {
        self.no_host_among_strangers = true;
        self
    }

    /// Use this in a game where the moment at which someone moves would give them away.
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// assert!(GameInfo::new("spies", "Spies", 5..=10).hides_activity().hides_activity);
    /// ```
    #[must_use]
    pub const fn hides_activity(mut self) -> Self {
        self.hides_activity = true;
        self
    }

    /// Use this in a game where someone without a seat has something to do, as a host who does not play has.
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// assert!(GameInfo::new("quiz", "Quiz", 2..=20).spectators_act().spectators_act);
    /// ```
    #[must_use]
    pub const fn spectators_act(mut self) -> Self {
        self.spectators_act = true;
        self
    }

    /// Lets a player move to a free seat after the start.
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// assert!(GameInfo::new("dice", "Dice", 2..=6).seats_change().seats_change);
    /// ```
    #[must_use]
    pub const fn seats_change(mut self) -> Self {
        self.seats_change = true;
        self
    }

    /// Gives the game a leaderboard for each day, which [`Game::daily_result`] fills.
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// assert!(GameInfo::new("words", "Words", 1..=4).daily().daily);
    /// ```
    #[must_use]
    pub const fn daily(mut self) -> Self {
        self.daily = true;
        self
    }
}
