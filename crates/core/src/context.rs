use crate::{Audience, Due, Game, Player, Random, Seat, TimerChange, Timestamp};

/// What a decision may use (the time, randomness) and what it produces (events, timers, the end).
pub struct Context<G: Game> {
    pub(crate) now: Timestamp,
    pub(crate) random: Random,
    pub(crate) events: Vec<(Audience, G::Event)>,
    pub(crate) timer_changes: Vec<TimerChange<G::Timer>>,
    pub(crate) winners: Vec<Seat>,
    pub(crate) departed_winners: Vec<Player>,
    pub(crate) finished: bool,
    pub(crate) end_postponed: bool,
}

impl<G: Game> Context<G> {
    #[inline]
    pub fn now(&self) -> Timestamp {
        self.now
    }

    #[inline]
    pub fn random(&mut self) -> &mut Random {
        &mut self.random
    }

    #[inline]
    pub fn emit(&mut self, audience: Audience, event: G::Event) {
        self.events.push((audience, event));
    }

    /// An event for everyone.
    #[inline]
    pub fn announce(&mut self, event: G::Event) {
        self.emit(Audience::All, event);
    }

    /// An event for one player.
    #[inline]
    pub fn tell(&mut self, player: Player, event: G::Event) {
        self.emit(Audience::Only(player), event);
    }

    /// An event for nobody, such as the order of a deck.
    #[inline]
    pub fn conceal(&mut self, event: G::Event) {
        self.emit(Audience::Nobody, event);
    }

    /// Replaces a running timer of the same name.
    #[inline]
    pub fn set_timer(&mut self, timer: G::Timer, due: Due) {
        self.timer_changes.push(TimerChange::new(timer, Some(due)));
    }

    #[inline]
    pub fn cancel_timer(&mut self, timer: G::Timer) {
        self.timer_changes.push(TimerChange::new(timer, None));
    }

    /// Ends the game once this step's events are applied, and stops its timers. A tie has no winners.
    #[inline]
    pub fn finish(&mut self, winners: impl IntoIterator<Item = Seat>) {
        self.winners.clear();
        self.winners.extend(winners);
        self.finished = true;
    }

    /// Goes with [`finish`](Self::finish), and names winners who have left, and so have no seat to be named by.
    pub fn add_departed_winners(&mut self, players: impl IntoIterator<Item = Player>) {
        self.departed_winners.extend(players);
    }

    /// Answers [`Input::End`](crate::Input::End) with a promise to finish soon, as poker does after the hand.
    pub fn postpone_end(&mut self) {
        self.end_postponed = true;
    }

    pub(crate) fn new(random: Random) -> Self {
        Self {
            now: Timestamp::default(),
            random,
            events: Vec::new(),
            timer_changes: Vec::new(),
            winners: Vec::new(),
            departed_winners: Vec::new(),
            finished: false,
            end_postponed: false,
        }
    }

    #[inline]
    pub(crate) fn clear(&mut self) {
        self.events.clear();
        self.timer_changes.clear();
        self.departed_winners.clear();
        self.finished = false;
        self.end_postponed = false;
    }
}
