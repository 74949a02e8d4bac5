use crate::{Game, Seat, Timestamp};

/// Describes a new room that continues a finished game from one of its moments. See [`Game::fork`].
///
/// The room starts once all of `seats` are taken. Its state is [`setup`](Game::setup) with `options`, then
/// `events`, then the events that it `keeps`; and it gets [`Input::Resume`](crate::Input::Resume) in place
/// of `Start`. Other people may hold the seats, so these events must name seats and never players.
///
/// ```
/// # use parlor_core::{doc_example::*, testkit::*, *};
/// let fork = Fork::<Race>::new(Options { target: 10 }, [Seat(0), Seat(1)])
///     .announce(Event::Added { amount: 2 })
///     .tell(Seat(1), Event::Predicted { wins: true });
/// assert_eq!(Vec::from_iter(fork.events.iter().map(|(seat, _)| *seat)), [None, Some(Seat(1))]);
/// ```
#[non_exhaustive]
pub struct Fork<G: Game> {
    pub options: G::Options,
    pub seats: Vec<Seat>,
    /// Each event is for one seat, or for everyone if its seat is `None`.
    pub events: Vec<(Option<Seat>, G::Event)>,
    pub keeps: Option<fn(&G::Event) -> bool>,
    pub not_before: Timestamp,
}

impl<G: Game> Fork<G> {
    pub fn new(options: G::Options, seats: impl IntoIterator<Item = Seat>) -> Self {
        let seats = seats.into_iter().collect();
        Self { options, seats, events: Vec::new(), keeps: None, not_before: Timestamp(0) }
    }

    /// Adds an event that everyone sees.
    #[must_use]
    pub fn announce(mut self, event: G::Event) -> Self {
        self.events.push((None, event));
        self
    }

    /// Adds an event that only the player who takes this seat sees.
    #[must_use]
    pub fn tell(mut self, seat: Seat, event: G::Event) -> Self {
        self.events.push((Some(seat), event));
        self
    }

    /// Chooses among the old game's events up to the moment. Only those that everyone saw are offered.
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// let fork = Fork::<Race>::new(Options::default(), [Seat(0), Seat(1)])
    ///     .keep(|event| matches!(event, Event::Added { .. }));
    /// assert!(fork.keeps.unwrap()(&Event::Added { amount: 1 }));
    /// ```
    #[must_use]
    pub fn keep(mut self, wanted: fn(&G::Event) -> bool) -> Self {
        self.keeps = Some(wanted);
        self
    }

    /// Refuses the fork until this time. A daily puzzle uses it to wait until its day is over.
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// let fork = Fork::<Race>::new(Options::default(), [Seat(0)]).not_before(Timestamp::start_of_day(20_001));
    /// assert_eq!(fork.not_before.day(), 20_001);
    /// ```
    #[must_use]
    pub fn not_before(mut self, moment: Timestamp) -> Self {
        self.not_before = moment;
        self
    }
}
