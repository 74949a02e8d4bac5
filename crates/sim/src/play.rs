//! One match. It is all inlined into the batch's loop, so that the compiler sees the rules and their caller together.

use parlor_core::{Bot, Context, Game, Input, Offers, Random, Seated, Timestamp, Turn};

use crate::watchers::Watcher;

/// The first entrant sits `shift` seats from seat 0, and the others follow.
pub(crate) trait Players<G: Game> {
    fn count(&self) -> usize;
    /// Gives each entrant a turn, round and round, until the match has ended.
    fn play(&mut self, running: &mut Match<'_, G, impl Watcher<G>>, shift: usize) -> Result<(), Ended>;
    fn review(&mut self, game: &G, state: &G::State, shift: usize, offers: &Offers<G::Action>);
}

pub(crate) struct Match<'a, G: Game, W> {
    pub game: &'a G,
    pub state: &'a mut G::State,
    pub context: &'a mut Context<G>,
    pub offers: &'a mut Offers<G::Action>,
    pub choices: &'a mut Random,
    pub timers: &'a mut Vec<(G::Timer, Timestamp)>,
    pub watcher: &'a mut W,
    pub now: Timestamp,
    pub moves: &'a mut u64,
    pub failure: &'a mut Option<String>,
}

/// The match has finished, or has failed.
pub(crate) struct Ended;

impl<G: Game, W: Watcher<G>> Match<'_, G, W> {
    #[inline(always)]
    pub fn play(
        &mut self,
        players: &mut impl Players<G>,
        shift: usize,
        ends_at_once: bool,
    ) -> Result<(), Ended> {
        self.give(Input::Start)?;
        if ends_at_once {
            self.give(Input::End)?;
        }
        players.play(self, shift)
    }

    /// Asks a bot if the game is waiting for it, and says whether it has moved.
    #[inline(always)]
    pub fn take_turn(
        &mut self,
        bot: &mut (impl Bot<G> + ?Sized),
        entrant: usize,
        seated: Seated,
    ) -> Result<bool, Ended> {
        self.offers.clear();
        self.game.legal(self.state, seated, self.offers);
        if self.offers.awaited().next().is_some()
            && let Some(action) =
                bot.choose(&Turn::new(self.game, self.state, seated, self.offers), self.choices)
        {
            *self.moves += 1;
            self.watcher.act(entrant, &action);
            self.give(Input::Act(seated, action))?;
            return Ok(true);
        }
        Ok(false)
    }

    #[cold]
    pub fn fire_timer(&mut self) -> Result<(), Ended> {
        let Some(soonest) = (0..self.timers.len()).min_by_key(|index| self.timers[*index].1) else {
            return self.fail("it is stuck: no bot moves, and no timer runs".to_owned());
        };
        let (timer, due) = self.timers.remove(soonest);
        self.now = self.now.max(due);
        self.give(Input::Timer(timer))
    }

    #[inline(always)]
    pub fn fail(&mut self, cause: String) -> Result<(), Ended> {
        *self.failure = Some(cause);
        Err(Ended)
    }

    #[inline(always)]
    fn give(&mut self, input: Input<G::Action, G::Timer>) -> Result<(), Ended> {
        self.watcher.before(&input);
        if let Err(refusal) = self.context.play(self.game, self.state, input, self.now) {
            return self.fail(format!("the game refused {}: {refusal}", self.watcher.last_input()));
        }
        self.watcher.after(self.now, self.context.events());
        self.context.update_timers(self.timers);
        self.context.drop_events();
        if self.context.winners().is_some() { Err(Ended) } else { Ok(()) }
    }
}
