use crate::{
    Audience, Game, Input, Offers, Player, Random, Rejection, Seat, Seated, Seed, Table, Timestamp, Viewer,
    ViewerHistory,
};

/// A game under a test's control, with a virtual clock. Seats are plain numbers, and seat 0 starts as host.
///
/// ```
/// # use parlor_core::{doc_example::*, testkit::*, *};
/// let mut play = Play::start(&Race, &Options { target: 5 }, 2, 1);
/// play.act(0, Action::Add { amount: 2 });
/// assert_eq!((play.view(1).turn, play.public_view().total), (Seat(1), 2));
/// play.act(1, Action::Add { amount: 3 });
/// assert_eq!(play.winners(), Some(&[Seat(1)][..]));
/// ```
pub struct Play<'a, G: Game> {
    game: &'a G,
    table: Table<G>,
    seed: Seed,
    accepted: u64,
    now: Timestamp,
    players: Vec<Seated>,
    next_player: u32,
    timers: Vec<(G::Timer, Timestamp)>,
    history: Vec<(Audience, G::Event)>,
    winners: Option<Vec<Seat>>,
}

impl<'a, G: Game> Play<'a, G> {
    /// Starts a game with players in seats `0..players`.
    pub fn start(game: &'a G, options: &G::Options, players: u8, seed: u64) -> Self {
        Self::start_in_seats(game, options, &Vec::from_iter(0..players), seed)
    }

    /// Starts a game with players in these seats. The first is the host.
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// let play = Play::start_in_seats(&Race, &Options::default(), &[0, 1], 1);
    /// assert_eq!(play.players(), [play.seated(0), play.seated(1)]);
    /// ```
    pub fn start_in_seats(game: &'a G, options: &G::Options, seats: &[u8], seed: u64) -> Self {
        let mut play = Self::before_start(game, options, seats, seed);
        play.must(Input::Host(play.players[0].player));
        play.must(Input::Start);
        play
    }

    /// Gives any input. A refusal changes nothing.
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// let mut play = new_race();
    /// assert_eq!(play.input(Input::Away(BOB)), Ok(()));
    /// ```
    pub fn input(&mut self, input: Input<G::Action, G::Timer>) -> Result<(), Rejection> {
        assert!(self.winners.is_none(), "the game is over");
        *self.table.random_mut() = Random::new(self.seed, self.accepted);
        self.table.play(self.game, input.clone(), self.now)?;
        self.accepted += 1;
        match input {
            Input::Joined(seated) => {
                self.players.push(seated);
                self.players.sort_by_key(|seated| seated.seat);
                self.next_player = self.next_player.max(seated.player.0 + 1);
            }
            Input::Left(seated) => self.players.retain(|other| *other != seated),
            Input::Moved(from, seat) => {
                self.players.iter_mut().filter(|other| **other == from).for_each(|mover| mover.seat = seat);
                self.players.sort_by_key(|seated| seated.seat);
            }
            Input::Timer(timer) => self.timers.retain(|(other, _)| *other != timer),
            _ => {}
        }
        self.table.update_timers(&mut self.timers);
        self.history.extend_from_slice(self.table.events());
        self.winners = self.table.winners().map(<[Seat]>::to_vec);
        if self.winners.is_some() {
            self.timers.clear();
        }
        Ok(())
    }

    /// Plays an action that must be accepted.
    #[track_caller]
    pub fn act(&mut self, seat: u8, action: G::Action) -> &mut Self {
        self.must(Input::Act(self.seated(seat), action))
    }

    /// Plays an action that must be refused.
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// assert_eq!(new_race().refused(0, Action::Add { amount: 4 }).code, "cannot_add");
    /// ```
    #[track_caller]
    pub fn refused(&mut self, seat: u8, action: G::Action) -> Rejection {
        self.input(Input::Act(self.seated(seat), action)).expect_err("the action was accepted")
    }

    /// Seats a newcomer.
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// let mut play = new_race();
    /// play.leave(1).join(1);
    /// assert_ne!(play.seated(1).player, BOB.player);
    /// ```
    #[track_caller]
    pub fn join(&mut self, seat: u8) -> &mut Self {
        self.must(Input::Joined(self.newcomer(Seat(seat))))
    }

    /// Has the player in this seat leave.
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// assert_eq!(new_race().leave(0).players(), [BOB]);
    /// ```
    #[track_caller]
    pub fn leave(&mut self, seat: u8) -> &mut Self {
        self.must(Input::Left(self.seated(seat)))
    }

    /// Moves the clock on to the next timer, and fires it.
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// # use std::time::Duration;
    /// let mut play = new_race();
    /// let start = play.now();
    /// assert_eq!(play.timers(), [(Timer::Turn, start.plus(Duration::from_secs(30)))]);
    /// assert_eq!(play.wait().now().since(start), Duration::from_secs(30));
    /// ```
    #[track_caller]
    pub fn wait(&mut self) -> &mut Self {
        let input = self.next_timer().expect("no timer is running");
        self.must(input)
    }

    pub fn state(&self) -> &G::State {
        self.table.state()
    }

    #[track_caller]
    pub fn view(&self, seat: u8) -> G::View {
        self.game.view(self.state(), Viewer::Player(self.seated(seat)))
    }

    pub fn public_view(&self) -> G::View {
        self.game.view(self.state(), Viewer::Spectator)
    }

    /// The actions that the game offers to this seat.
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// let play = new_race();
    /// assert_eq!([0, 1].map(|seat| play.legal(seat).awaited().count()), [3, 0]);
    /// ```
    #[track_caller]
    pub fn legal(&self, seat: u8) -> Offers<G::Action> {
        let mut offers = Offers::default();
        if self.winners.is_none() {
            self.game.legal(self.state(), self.seated(seat), &mut offers);
        }
        offers
    }

    #[track_caller]
    pub fn seated(&self, seat: u8) -> Seated {
        *self.players.iter().find(|seated| seated.seat == Seat(seat)).expect("that seat is empty")
    }

    /// The seated players, in seat order.
    pub fn players(&self) -> &[Seated] {
        &self.players
    }

    pub fn now(&self) -> Timestamp {
        self.now
    }

    /// The running timers, each with the moment at which it fires.
    pub fn timers(&self) -> &[(G::Timer, Timestamp)] {
        &self.timers
    }

    /// Every event so far.
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// let mut play = new_race();
    /// play.act(1, Action::Predict { wins: true });
    /// assert_eq!(play.history(), [(Audience::Only(BOB.player), Event::Predicted { wins: true })]);
    /// ```
    pub fn history(&self) -> &[(Audience, G::Event)] {
        &self.history
    }

    /// What a report would be made from, for the player in this seat. Every event has the present time.
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// let seen: ViewerHistory<Race> = new_race().viewer_history(1, &Options::default());
    /// assert_eq!(seen.reader, Some(BOB.player));
    /// ```
    #[track_caller]
    pub fn viewer_history(&self, seat: u8, options: &G::Options) -> ViewerHistory<G> {
        let reader = Some(self.seated(seat).player);
        let seen = self.history.iter().filter(|(audience, _)| audience.includes(reader));
        ViewerHistory {
            names: (0..self.next_player).map(|player| format!("Player {player}")).collect(),
            history: seen.map(|(_, event)| (self.now, event.clone())).collect(),
            ..ViewerHistory::new(
                "test".to_owned(),
                reader,
                self.game.public_options(options),
                self.view(seat),
            )
        }
    }

    /// Another name for [`viewer_history`](Self::viewer_history).
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// let Recollection { reader, .. } = new_race().recollection(1, &Options::default());
    /// assert_eq!(reader, Some(BOB.player));
    /// ```
    #[track_caller]
    pub fn recollection(&self, seat: u8, options: &G::Options) -> ViewerHistory<G> {
        self.viewer_history(seat, options)
    }

    /// `Some` once the game has finished.
    pub fn winners(&self) -> Option<&[Seat]> {
        self.winners.as_deref()
    }

    pub(super) fn before_start(game: &'a G, options: &G::Options, seats: &[u8], seed: u64) -> Self {
        let allowed = game.seats(options).expect("the options are valid");
        assert!(allowed.contains(&(seats.len() as u8)), "these options allow {allowed:?} players");
        // Ids differ from seats, so that a game which confuses the two fails.
        let seated = |&seat: &u8| Seated { player: Player(100 + u32::from(seat)), seat: Seat(seat) };
        let players: Vec<Seated> = seats.iter().map(seated).collect();
        Self {
            game,
            table: Table::new(game.setup(options, &players), Random::from_number(seed)),
            seed: Seed::from_number(seed),
            accepted: 0,
            now: Timestamp(1_800_000_000_000),
            players,
            next_player: 400,
            timers: Vec::new(),
            history: Vec::new(),
            winners: None,
        }
    }

    /// Applies a fork's events, as a room does before it gives the game `Resume`.
    pub(super) fn inherit(&mut self, events: &[(Option<Seat>, G::Event)]) {
        for (seat, event) in events {
            self.game.apply(self.table.state_mut(), &super::stored(event));
            let audience = seat.map_or(Audience::All, |seat| Audience::Only(self.seated(seat.0).player));
            self.history.push((audience, event.clone()));
        }
    }

    /// A copy that has been through a snapshot, without the history.
    pub(super) fn restored(&self) -> Self {
        Self {
            table: Table::new(super::stored(self.state()), Random::new(self.seed, 0)),
            players: self.players.clone(),
            timers: self.timers.clone(),
            history: Vec::new(),
            winners: self.winners.clone(),
            ..*self
        }
    }

    pub(super) fn table(&self) -> &Table<G> {
        &self.table
    }

    pub(super) fn newcomer(&self, seat: Seat) -> Seated {
        Seated { player: Player(self.next_player), seat }
    }

    /// Moves the clock on to the next timer, and gives the input that fires it.
    pub(super) fn next_timer(&mut self) -> Option<Input<G::Action, G::Timer>> {
        let (timer, moment) = self.timers.iter().min_by_key(|(_, moment)| *moment)?;
        self.now = self.now.max(*moment);
        Some(Input::Timer(super::stored(timer)))
    }

    #[track_caller]
    fn must(&mut self, input: Input<G::Action, G::Timer>) -> &mut Self {
        let description = format!("{input:?}");
        if let Err(rejection) = self.input(input) {
            panic!("{description} was refused: {rejection}");
        }
        self
    }
}
