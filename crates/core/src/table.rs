use crate::{Audience, Context, Game, Input, Note, Player, Random, Rejection, Seat, TimerChange, Timestamp};

/// A `proceed` that never stops emitting events is a fault in the game. This limit keeps it from hanging a
/// thread.
const MOST_EVENTS_PER_INPUT: usize = 100_000;

/// A running game: its state, and the loop that applies inputs to it. Rooms, simulations and tests all use it.
///
/// ```
/// # use parlor_core::{doc_example::*, testkit::*, *};
/// let mut table = Table::new(Race.setup(&Options { target: 3 }, &[ANN, BOB]), Random::from_number(1));
/// table.play(&Race, Input::Start, Timestamp(0))?;
/// assert_eq!(table.timer_changes()[0].timer, Timer::Turn);
///
/// table.play(&Race, Input::Act(ANN, Action::Add { amount: 3 }), Timestamp(1000))?;
/// assert_eq!(table.events(), [(Audience::All, Event::Added { amount: 3 })]);
/// assert_eq!((table.state().total, table.winners()), (3, Some(&[ANN.seat][..])));
/// # Ok::<(), Rejection>(())
/// ```
pub struct Table<G: Game> {
    state: G::State,
    pub(crate) context: Context<G>,
}

impl<G: Game> Table<G> {
    pub fn new(state: G::State, random: Random) -> Self {
        Self { state, context: Context::new(random) }
    }

    /// Decides an input and applies all that follows. A refusal leaves the state as it was.
    ///
    /// # Panics
    /// When the game's `proceed` never stops emitting events.
    #[inline(always)]
    pub fn play(
        &mut self,
        game: &G,
        input: Input<G::Action, G::Timer>,
        now: Timestamp,
    ) -> Result<(), Rejection> {
        self.context.play(game, &mut self.state, input, now)
    }

    #[inline]
    pub fn state(&self) -> &G::State {
        &self.state
    }

    /// Gives the state to change, in order to apply stored events or to start another match with the same
    /// buffers.
    #[inline]
    pub fn state_mut(&mut self) -> &mut G::State {
        &mut self.state
    }

    #[inline]
    pub fn random_mut(&mut self) -> &mut Random {
        &mut self.context.random
    }

    /// The events of the last input.
    #[inline]
    pub fn events(&self) -> &[(Audience, G::Event)] {
        &self.context.events
    }

    /// The timers that the last input set or cancelled, in order.
    #[inline]
    pub fn timer_changes(&self) -> &[TimerChange<G::Timer>] {
        &self.context.timer_changes
    }

    /// Applies the last input's timer changes to a list of running timers, each with the moment at which it fires.
    #[doc(hidden)]
    #[inline]
    pub fn update_timers(&self, timers: &mut Vec<(G::Timer, Timestamp)>) {
        self.context.update_timers(timers);
    }

    /// `Some` when the last input finished the game.
    #[inline]
    pub fn winners(&self) -> Option<&[Seat]> {
        self.context.winners()
    }

    #[doc(hidden)]
    pub fn notes(&self) -> &[Note] {
        &self.context.notes
    }

    /// The winners who had left when the last input finished the game.
    pub fn departed_winners(&self) -> &[Player] {
        &self.context.departed_winners
    }
}

/// What a `Table` does, for the simulator, which is faster with the state kept apart. Not for games.
#[doc(hidden)]
impl<G: Game> Context<G> {
    #[inline(always)]
    pub fn play(
        &mut self,
        game: &G,
        state: &mut G::State,
        input: Input<G::Action, G::Timer>,
        now: Timestamp,
    ) -> Result<(), Rejection> {
        let refusable = matches!(
            input,
            Input::Start | Input::Act(..) | Input::SpectatorAct(..) | Input::Joined(_) | Input::Moved(..)
        );
        let ending = matches!(input, Input::End);
        // The host is named before the start, when nothing may proceed yet.
        let proceeds = !matches!(input, Input::Host(_) | Input::CoHost(..));
        self.clear();
        self.now = now;
        if let Err(rejection) = game.decide(state, input, self) {
            self.clear();
            if refusable {
                return Err(rejection);
            }
        }
        let mut applied = self.apply_from(game, state, 0);
        while proceeds && !self.finished {
            game.proceed(state, self);
            if self.events.len() == applied {
                break;
            }
            applied = self.apply_from(game, state, applied);
            assert!(applied < MOST_EVENTS_PER_INPUT, "`proceed` does not come to rest");
        }
        if ending && !self.finished && !self.end_postponed {
            self.finish([]);
        }
        Ok(())
    }

    #[inline(always)]
    pub fn events(&self) -> &[(Audience, G::Event)] {
        &self.events
    }

    /// Cheapest right after the input, while the compiler still knows what the events are.
    #[inline(always)]
    pub fn drop_events(&mut self) {
        self.events.clear();
    }

    #[inline(always)]
    pub fn winners(&self) -> Option<&[Seat]> {
        self.finished.then_some(&self.winners)
    }

    #[inline(always)]
    pub fn update_timers(&self, timers: &mut Vec<(G::Timer, Timestamp)>) {
        let now = self.now;
        for change in &self.timer_changes {
            timers.retain(|(timer, _)| *timer != change.timer);
            timers.extend(change.due.map(|due| (change.timer.clone(), due.moment(now))));
        }
    }

    #[inline(always)]
    fn apply_from(&mut self, game: &G, state: &mut G::State, first: usize) -> usize {
        for (_, event) in &self.events[first..] {
            game.apply(state, event);
        }
        self.events.len()
    }
}
