use std::time::Duration;

use parlor_core::{
    Bots, Context, DailyResult, Due, Fork, Game, GameInfo, Input, Offers, Player, Random, Rejection, Reports,
    Seat, Seated, Seats, Seed, Simulation, Timestamp, Viewer,
};
use serde::{Deserialize, Serialize};

use crate::par::ParCache;
use crate::{
    Action, Ask, Board, Event, Fourplay, Options, Scoring, Signal, Tile, Timer, View, WordList, bot, reports,
};

const RULES_VERSION: u32 = 1;
const AWAY_BEFORE_TAKEOVER: Duration = Duration::from_mins(3);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct State {
    pub(crate) practice: bool,
    pub(crate) day: Option<u32>,
    pub(crate) list: String,
    pub(crate) start: Board,
    pub(crate) board: Board,
    pub(crate) scoring: Scoring,
    pub(crate) score: u32,
    pub(crate) swaps: u32,
    pub(crate) best: Best,
    pub(crate) owners: [Option<Player>; 4],
    pub(crate) signals: [Option<Signal>; 4],
    /// Everyone who has made a swap.
    team: Vec<Player>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Best {
    pub score: u32,
    pub swaps: u32,
    at: Timestamp,
}

impl Fourplay {
    /// Each day's board follows from the secret, so it must stay the same, and stay unknown to players.
    pub fn new(words: WordList, secret: Seed) -> Self {
        Self { words, secret, pars: ParCache::default() }
    }

    /// The solver's score for a board. The first call for a board takes about a second.
    pub fn par(&self, board: Board) -> u32 {
        self.pars.of(board, &self.words)
    }

    pub(crate) fn words(&self) -> &WordList {
        &self.words
    }

    fn lay_board(&self, state: &State, context: &mut Context<Self>) {
        let day = (!state.practice).then(|| context.now().day());
        let board = match day {
            Some(day) => Board::random(&mut Random::new(self.secret, day.into())),
            None => Board::random(context.random()),
        };
        day.into_iter()
            .for_each(|day| context.set_timer(Timer::Midnight, Due::At(Timestamp::start_of_day(day + 1))));
        context.announce(Event::BoardLaid { board, day });
    }

    fn swap(
        &self,
        state: &State,
        seat: Seat,
        from: Tile,
        to: Tile,
        context: &mut Context<Self>,
    ) -> Result<(), Rejection> {
        if from.steps_to(to) != 1 {
            return Err(Rejection::forbidden("not_neighbours", "Only tiles that share a side can swap."));
        }
        if from.owner() != to.owner() || !state.owns(seat, from) {
            return Err(Rejection::forbidden(
                "not_your_quadrant",
                "Both tiles must be in one quadrant, and it must be yours.",
            ));
        }
        context.announce(Event::Swapped { seat, from, to });
        // After a change of list, `proceed` reads the whole board again.
        if state.list == self.words.id() {
            let (mut board, mut scoring) = (state.board, state.scoring);
            board.swap(from, to);
            scoring.rescore(&board, from, to, &self.words);
            state.announce_score(&scoring, context);
        }
        Ok(())
    }
}

impl Game for Fourplay {
    type Options = Options;
    type State = State;
    type Action = Action;
    type Event = Event;
    type Timer = Timer;
    type View = View;

    /// The word list is part of the rules version. Records made with another list can be applied, but cannot be
    /// decided again without that list.
    fn info(&self) -> GameInfo {
        let version =
            self.words.fingerprint().map_or(RULES_VERSION, |list| list.wrapping_add(RULES_VERSION) | 1 << 31);
        let info = GameInfo::new("fourplay", "Fourplay", 1..=4)
            .rules_version(version)
            .joinable_after_start()
            .daily();
        info.abandon_after(Duration::from_hours(25)).reclaim_seats_after(AWAY_BEFORE_TAKEOVER)
    }

    fn seats(&self, options: &Options) -> Result<Seats, Rejection> {
        Ok(if options.practice { 1..=1 } else { 1..=4 })
    }

    fn setup(&self, options: &Options, players: &[Seated]) -> State {
        State {
            practice: options.practice,
            day: None,
            list: String::new(),
            start: Board::BLANK,
            board: Board::BLANK,
            scoring: Scoring::default(),
            score: 0,
            swaps: 0,
            best: Best::default(),
            owners: [0, 1, 2, 3]
                .map(|seat| players.iter().find(|it| it.seat == Seat(seat)).map(|it| it.player)),
            signals: [None; 4],
            team: Vec::new(),
        }
    }

    fn decide(
        &self,
        state: &State,
        input: Input<Action, Timer>,
        context: &mut Context<Self>,
    ) -> Result<(), Rejection> {
        match input {
            Input::Start => self.lay_board(state, context),
            Input::Act(Seated { seat, .. }, Action::Swap { from, to }) => {
                self.swap(state, seat, from, to, context)?
            }
            Input::Act(Seated { seat, .. }, signal) => context.announce(state.signal(seat, signal)?),
            Input::Joined(Seated { player, seat }) => context.announce(Event::Joined { seat, player }),
            Input::Left(Seated { seat, .. }) => context.announce(Event::Left { seat }),
            Input::Timer(Timer::Midnight) => {
                context.announce(Event::DayEnded);
                context.finish([]);
            }
            _ => {}
        }
        Ok(())
    }

    fn proceed(&self, state: &State, context: &mut Context<Self>) {
        let is_met = |signal: &&Signal| signal.ask.is_some_and(|ask| ask.is_met_by(state.board[signal.at]));
        if state.list != self.words.id() {
            context.announce(Event::ListChosen { list: self.words.id().to_owned() });
            state.announce_score(&Scoring::of(&state.board, &self.words), context);
        } else if state.score > state.best.score {
            context.announce(Event::BestReached { at: context.now() });
        } else if let Some(signal) = state.signals.iter().flatten().find(is_met) {
            context.announce(Event::Withdrawn { seat: signal.seat });
        }
    }

    fn apply(&self, state: &mut State, event: &Event) {
        match *event {
            Event::BoardLaid { board, day } => (state.start, state.board, state.day) = (board, board, day),
            Event::ListChosen { ref list } => state.list.clone_from(list),
            Event::Swapped { seat, from, to } => {
                state.board.swap(from, to);
                state.signals.iter_mut().flatten().for_each(|signal| signal.follow_swap(from, to));
                state.swaps += 1;
                state.team.extend(state.owners[seat.index()].filter(|player| !state.team.contains(player)));
            }
            Event::Scored { score, ref formed, ref broken } => {
                state.scoring.change(formed, broken);
                state.score = score;
            }
            Event::BestReached { at } => state.best = Best { score: state.score, swaps: state.swaps, at },
            Event::Signalled(signal) => state.signals[signal.seat.index()] = Some(signal),
            Event::Withdrawn { seat } => state.signals[seat.index()] = None,
            Event::Joined { seat, player } => state.owners[seat.index()] = Some(player),
            Event::Left { seat } => (state.owners[seat.index()], state.signals[seat.index()]) = (None, None),
            Event::DayEnded => state.signals = [None; 4],
        }
    }

    fn view(&self, state: &State, _viewer: Viewer) -> View {
        View {
            board: state.board,
            start: state.start,
            score: state.score,
            best: state.best.score,
            swaps: state.swaps,
            swaps_to_best: state.best.swaps,
            words: state.scoring.words(),
            owners: if state.practice { [state.owners[0]; 4] } else { state.owners },
            day: state.day,
            list: state.list.clone(),
            signals: state.signals.iter().flatten().copied().collect(),
        }
    }

    fn legal(&self, state: &State, Seated { seat, .. }: Seated, offers: &mut Offers<Action>) {
        for from in Tile::all().filter(|tile| state.owns(seat, *tile)) {
            let neighbours =
                [Tile::at(from.row(), from.column() + 1), Tile::at(from.row() + 1, from.column())];
            neighbours
                .into_iter()
                .flatten()
                .filter(|to| to.owner() == from.owner())
                .for_each(|to| offers.add(Action::Swap { from, to }));
        }
        if !state.practice {
            offers.add_optional_range(Action::Point { tile: 0 }, 0..=63);
            Tile::all()
                .filter(|at| is_across_border(seat, *at))
                .for_each(|at| offers.add_optional(Action::Ask { at, letter: None }));
        }
        if state.signals[seat.index()].is_some() {
            offers.add_optional(Action::Withdraw);
        }
    }

    /// Only a player's own swaps change their quadrant, so nothing can make one stale.
    fn decision(&self, _state: &State, _player: Seated) -> u64 {
        0
    }

    /// A fork is a solo practice game. A daily board cannot be forked until its day ends, or a team could
    /// rehearse all four quadrants.
    fn fork(&self, moment: &State, _end: &State) -> Option<Fork<Self>> {
        let fork = Fork::new(Options { practice: true }, [Seat(0)])
            .announce(Event::BoardLaid { board: moment.board, day: None });
        Some(fork.not_before(moment.day.map_or(Timestamp(0), |day| Timestamp::start_of_day(day + 1))))
    }

    fn daily_result(&self, state: &State) -> Option<DailyResult> {
        let Best { score, swaps, at } = state.best;
        state
            .day
            .filter(|_| state.swaps > 0)
            .map(|day| DailyResult::new(day, score, swaps, at, state.team.clone()))
    }

    fn bots(&self) -> Bots<Self> {
        bot::all()
    }

    /// A match is a day. The players are one team, so nobody wins it.
    fn simulation(&self) -> Simulation<Self> {
        Simulation::default()
            .players(4)
            .batch(1)
            .score("best score", |state: &State, _| state.best.score.into())
    }

    fn reports(&self) -> Reports<Self> {
        reports::all()
    }
}

impl State {
    fn owns(&self, seat: Seat, tile: Tile) -> bool {
        self.practice || tile.owner() == seat
    }

    fn announce_score(&self, scoring: &Scoring, context: &mut Context<Fourplay>) {
        if *scoring != self.scoring {
            let (formed, broken) = (scoring.words_not_in(&self.scoring), self.scoring.words_not_in(scoring));
            context.announce(Event::Scored { score: scoring.score(), formed, broken });
        }
    }

    fn signal(&self, seat: Seat, action: Action) -> Result<Event, Rejection> {
        let refused = |code, message: &'static str| Err(Rejection::forbidden(code, message));
        match action {
            _ if self.practice => refused("practice", "There are no teammates in practice."),
            Action::Point { tile } => match Tile::all().nth(tile.into()) {
                Some(at) => Ok(Event::Signalled(Signal { seat, at, ask: None })),
                None => refused("no_such_tile", "Tiles go from 0 to 63."),
            },
            Action::Ask { at, .. } if !is_across_border(seat, at) => {
                refused("not_at_border", "Ask for a tile that touches your quadrant.")
            }
            Action::Ask { at, letter: Some(letter) }
                if Tile::quadrant(at.owner()).iter().all(|tile| self.board[*tile] != letter) =>
            {
                refused("no_such_letter", "That quadrant does not have that letter.")
            }
            Action::Ask { at, letter } => {
                Ok(Event::Signalled(Signal { seat, at, ask: Some(letter.map_or(Ask::Vowel, Ask::Letter)) }))
            }
            _ if self.signals[seat.index()].is_some() => Ok(Event::Withdrawn { seat }),
            _ => refused("no_signal", "You are not pointing or asking."),
        }
    }
}

fn is_across_border(seat: Seat, tile: Tile) -> bool {
    tile.owner() != seat && Tile::quadrant(seat).iter().any(|own| own.steps_to(tile) == 1)
}
