use crate::{Game, Seat, Timestamp};

/// How a new room takes up a finished game from one of its moments. See [`Game::fork`].
///
/// The room starts once all of `seats` are taken. Its state is [`setup`](Game::setup) with `options`, then
/// `events`, then the events that it `keeps`; and it gets [`Input::Resume`](crate::Input::Resume) in place
/// of `Start`. Other people may hold the seats, so these events must name seats and never players.
#[non_exhaustive]
pub struct Fork<G: Game> {
    pub options: G::Options,
    pub seats: Vec<Seat>,
    /// Each is for one seat, or with `None` for everyone.
    pub events: Vec<(Option<Seat>, G::Event)>,
    pub keeps: Option<fn(&G::Event) -> bool>,
    pub not_before: Timestamp,
}

impl<G: Game> Fork<G> {
    pub fn new(options: G::Options, seats: impl IntoIterator<Item = Seat>) -> Self {
        let seats = seats.into_iter().collect();
        Self { options, seats, events: Vec::new(), keeps: None, not_before: Timestamp(0) }
    }

    /// An event for everyone.
    #[must_use]
    pub fn announce(mut self, event: G::Event) -> Self {
        self.events.push((None, event));
        self
    }

    /// An event for whoever takes this seat.
    #[must_use]
    pub fn tell(mut self, seat: Seat, event: G::Event) -> Self {
        self.events.push((Some(seat), event));
        self
    }

    /// Chooses among the old game's events up to the moment. Only those that everyone saw are offered.
    #[must_use]
    pub fn keep(mut self, wanted: fn(&G::Event) -> bool) -> Self {
        self.keeps = Some(wanted);
        self
    }

    /// The fork is refused until then, as a daily puzzle's is until its day is over.
    #[must_use]
    pub fn not_before(mut self, moment: Timestamp) -> Self {
        self.not_before = moment;
        self
    }
}
