use crate::{
    Audience, ChatRule, Due, Game, GameResult, Note, Player, Random, Seat, TimerChange, Timestamp, buffer,
};

/// What a decision may use (the time, randomness) and what it produces (events, timers, the end).
///
/// ```
/// # use parlor_core::{doc_example::*, testkit::*, *};
/// // The engine passes a context to `Game::decide`. In these examples, `with_context` does.
/// let table = with_context(|context| {
///     context.announce(Event::Added { amount: 3 });
///     context.finish([Seat(0)]);
/// });
/// assert_eq!((table.events().len(), table.winners()), (1, Some(&[Seat(0)][..])));
/// ```
pub struct Context<G: Game> {
    pub(crate) now: Timestamp,
    pub(crate) random: Random,
    pub(crate) events: Vec<(Audience, G::Event)>,
    pub(crate) timer_changes: Vec<TimerChange<G::Timer>>,
    pub(crate) winners: Vec<Seat>,
    pub(crate) departed_winners: Vec<Player>,
    pub(crate) notes: Vec<Note>,
    pub(crate) finished: bool,
    pub(crate) end_postponed: bool,
}

impl<G: Game> Context<G> {
    /// The time of the input. A game must read no other clock.
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// let table = with_context(|context| {
    ///     let midnight = Timestamp::start_of_day(context.now().day() + 1);
    ///     context.set_timer(Timer::Turn, Due::At(midnight));
    /// });
    /// assert_eq!(table.timer_changes()[0].due, Some(Due::At(Timestamp(86_400_000))));
    /// ```
    #[inline(always)]
    pub fn now(&self) -> Timestamp {
        self.now
    }

    /// The room's seeded randomness. A game must use no other, so that its log can be verified.
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// let roll = |context: &mut Context<Race>| {
    ///     let amount = 1 + u64::from(context.random().below(6));
    ///     context.announce(Event::Added { amount });
    /// };
    /// assert_eq!(with_context(roll).events(), with_context(roll).events());
    /// ```
    #[inline(always)]
    pub fn random(&mut self) -> &mut Random {
        &mut self.random
    }

    /// Emits an event for this audience.
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// let team = Audience::Group(vec![ANN.player, BOB.player]);
    /// let table = with_context(|context| context.emit(team.clone(), Event::Predicted { wins: true }));
    /// assert_eq!(table.events(), [(team, Event::Predicted { wins: true })]);
    /// ```
    #[inline(always)]
    pub fn emit(&mut self, audience: Audience, event: G::Event) {
        buffer::push(&mut self.events, (audience, event));
    }

    /// Emits an event that everyone sees.
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// let table = with_context(|context| context.announce(Event::Added { amount: 2 }));
    /// assert_eq!(table.events(), [(Audience::All, Event::Added { amount: 2 })]);
    /// ```
    #[inline(always)]
    pub fn announce(&mut self, event: G::Event) {
        self.emit(Audience::All, event);
    }

    /// Emits an event that only this player sees.
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// let table = with_context(|context| context.tell(ANN.player, Event::Predicted { wins: true }));
    /// assert_eq!(table.events()[0].0, Audience::Only(ANN.player));
    /// ```
    #[inline(always)]
    pub fn tell(&mut self, player: Player, event: G::Event) {
        self.emit(Audience::Only(player), event);
    }

    /// Emits an event that is stored but shown to nobody, such as the order of a deck.
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// let table = with_context(|context| context.conceal(Event::Predicted { wins: true }));
    /// assert_eq!(table.events()[0].0, Audience::Nobody);
    /// ```
    #[inline(always)]
    pub fn conceal(&mut self, event: G::Event) {
        self.emit(Audience::Nobody, event);
    }

    /// Starts a timer. It replaces a running timer of the same name.
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// # use std::time::Duration;
    /// let table = with_context(|context| context.set_timer(Timer::Turn, Due::after(Duration::from_secs(30))));
    /// assert_eq!(table.timer_changes(), [TimerChange::new(Timer::Turn, Some(Due::AfterMs(30_000)))]);
    /// ```
    #[inline(always)]
    pub fn set_timer(&mut self, timer: G::Timer, due: Due) {
        buffer::push(&mut self.timer_changes, TimerChange::new(timer, Some(due)));
    }

    /// Stops a timer, if it is running.
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// let table = with_context(|context| context.cancel_timer(Timer::Turn));
    /// assert_eq!(table.timer_changes(), [TimerChange::new(Timer::Turn, None)]);
    /// ```
    #[inline(always)]
    pub fn cancel_timer(&mut self, timer: G::Timer) {
        buffer::push(&mut self.timer_changes, TimerChange::new(timer, None));
    }

    /// Ends the game once this step's events are applied, and stops its timers. A tie has no winners.
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// assert_eq!(with_context(|context| context.finish([Seat(1)])).winners(), Some(&[Seat(1)][..]));
    /// assert_eq!(with_context(|context| context.finish([])).winners(), Some(&[][..]));
    /// ```
    #[inline(always)]
    pub fn finish(&mut self, winners: impl IntoIterator<Item = Seat>) {
        buffer::clear(&mut self.winners);
        for winner in winners {
            buffer::push(&mut self.winners, winner);
        }
        self.finished = true;
    }

    /// Adds winners who have left the game, and so have no seat. Call it together with
    /// [`finish`](Self::finish).
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// let table = with_context(|context| {
    ///     context.finish([]);
    ///     context.add_departed_winners([BOB.player]);
    /// });
    /// assert_eq!(table.departed_winners(), [BOB.player]);
    /// ```
    pub fn add_departed_winners(&mut self, players: impl IntoIterator<Item = Player>) {
        self.departed_winners.extend(players);
    }

    /// Keeps the game running after [`Input::End`](crate::Input::End), as poker does until the hand is over.
    /// The game must then finish by its timers alone.
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// // `Race` calls it, and so runs until its turn clock does.
    /// let mut play = new_race();
    /// play.input(Input::End).unwrap();
    /// assert!(play.winners().is_none());
    /// assert!(play.wait().winners().is_some());
    /// ```
    pub fn postpone_end(&mut self) {
        self.end_postponed = true;
    }

    /// Says in a sentence what has happened, for the log, the replay and screen readers.
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// let table = with_context(|context| context.narrate(Audience::All, format!("{} adds 2.", ANN.player.mention())));
    /// # assert_eq!(table.notes().len(), 1);
    /// ```
    pub fn narrate(&mut self, audience: Audience, text: impl Into<String>) {
        buffer::push(&mut self.notes, Note::Narration(audience, text.into(), None));
    }

    /// Decides where this player's chat goes, until it is set again, they leave or the game ends. `None` means to everyone.
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// let table = with_context(|context| context.set_chat(ANN.player, Some(ChatRule::closed("It is night."))));
    /// # assert_eq!(table.notes().len(), 1);
    /// ```
    pub fn set_chat(&mut self, player: Player, rule: Option<ChatRule>) {
        buffer::push(&mut self.notes, Note::Chat(player, rule));
    }

    /// Gives the result in the game's own words. Call it together with [`finish`](Self::finish).
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// let table = with_context(|context| {
    ///     context.finish([ANN.seat]);
    ///     context.describe_result(GameResult::new("Ten exactly!").score(ANN.player, 10));
    /// });
    /// # assert_eq!(table.notes().len(), 1);
    /// ```
    pub fn describe_result(&mut self, result: GameResult) {
        buffer::push(&mut self.notes, Note::Result(result));
    }

    #[doc(hidden)]
    #[inline(always)]
    pub fn new(random: Random) -> Self {
        Self {
            now: Timestamp::default(),
            random,
            events: buffer::new(),
            timer_changes: Vec::new(),
            winners: buffer::new(),
            departed_winners: Vec::new(),
            notes: Vec::new(),
            finished: false,
            end_postponed: false,
        }
    }

    #[inline(always)]
    pub(crate) fn clear(&mut self) {
        buffer::clear(&mut self.events);
        self.timer_changes.clear();
        self.departed_winners.clear();
        self.notes.clear();
        self.finished = false;
        self.end_postponed = false;
    }
}
