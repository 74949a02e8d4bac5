use crate::{Audience, Context, Game, Input, Player, Random, Rejection, Seat, TimerChange, Timestamp};

/// A `proceed` that never runs dry is a fault in the game, and must not hang a thread.
const MOST_EVENTS_PER_INPUT: usize = 100_000;

/// A game's state with the one loop that drives it. Rooms, simulations and tests all play through this.
pub struct Table<G: Game> {
    state: G::State,
    context: Context<G>,
}

impl<G: Game> Table<G> {
    pub fn new(state: G::State, random: Random) -> Self {
        Self { state, context: Context::new(random) }
    }

    /// Decides an input and applies all that follows. A refusal leaves the state as it was.
    ///
    /// # Panics
    /// When the game's `proceed` does not come to rest.
    #[inline(always)]
    pub fn play(
        &mut self,
        game: &G,
        input: Input<G::Action, G::Timer>,
        now: Timestamp,
    ) -> Result<(), Rejection> {
        let refusable = matches!(input, Input::Start | Input::Act(..) | Input::Joined(_));
        let ending = matches!(input, Input::End);
        // The host is named before the start, when nothing may proceed yet.
        let proceeds = !matches!(input, Input::Host(_));
        self.context.clear();
        self.context.now = now;
        if let Err(rejection) = game.decide(&self.state, input, &mut self.context) {
            self.context.clear();
            if refusable {
                return Err(rejection);
            }
        }
        let mut applied = self.apply_from(game, 0);
        while proceeds && !self.context.finished {
            game.proceed(&self.state, &mut self.context);
            if self.context.events.len() == applied {
                break;
            }
            applied = self.apply_from(game, applied);
            assert!(applied < MOST_EVENTS_PER_INPUT, "`proceed` does not come to rest");
        }
        if ending && !self.context.finished && !self.context.end_postponed {
            self.context.finish([]);
        }
        Ok(())
    }

    #[inline]
    pub fn state(&self) -> &G::State {
        &self.state
    }

    /// For folding stored events, and for starting another match with the same buffers.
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

    /// `Some` when the last input finished the game.
    #[inline]
    pub fn winners(&self) -> Option<&[Seat]> {
        self.context.finished.then_some(&self.context.winners)
    }

    /// The winners who had left when the last input finished the game.
    pub fn departed_winners(&self) -> &[Player] {
        &self.context.departed_winners
    }

    #[inline(always)]
    fn apply_from(&mut self, game: &G, first: usize) -> usize {
        for (_, event) in &self.context.events[first..] {
            game.apply(&mut self.state, event);
        }
        self.context.events.len()
    }
}
