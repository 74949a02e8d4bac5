//! The board and the keepers, joined into one game, with what happens when people come and go.

mod board;
mod fork;
mod keepers;
mod moves;

use std::time::Duration;

use board::Board;
use keepers::Keepers;
use parlor_core::{
    Bots, Context, Due, Fork, Game, GameInfo, Input, Offers, Player, Rejection, Seat, Seated, Seats,
    Simulation, Viewer,
};
use serde::{Deserialize, Serialize};

use crate::options::{Deal, LONGEST_SECONDS};
use crate::puzzle::{Map, Puzzle, SealedMap, clue_count};
use crate::{Action, Ending, Event, Finding, Habitat, Options, Presence, SeatView, Timer, View, Wait, bot};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct State {
    options: Options,
    pub(crate) map: Map,
    pub(crate) advanced: bool,
    /// The players in seat order, each with their presence.
    pub(crate) players: Vec<(Seated, Presence)>,
    pub(crate) board: Board,
    pub(crate) keepers: Keepers,
    pub(crate) findings: Option<Vec<Finding>>,
    /// The room's host. It is tracked only in a sealed room.
    host: Option<Player>,
    /// How often the present wait for a keeper has been extended.
    extensions: u32,
}

impl Game for Habitat {
    type Options = Options;
    type State = State;
    type Action = Action;
    type Event = Event;
    type Timer = Timer;
    type View = View;

    fn info(&self) -> GameInfo {
        GameInfo::new("habitat", "Habitat", 2..=5).rules_version(2)
    }

    fn seats(&self, options: &Options) -> Result<Seats, Rejection> {
        options.seats()
    }

    /// Bots cannot play in a sealed room, because they have no clue file.
    fn allows_bots(&self, options: &Options) -> bool {
        options.sealed.is_none()
    }

    fn setup(&self, options: &Options, players: &[Seated]) -> State {
        State {
            options: options.clone(),
            map: Map::default(),
            advanced: false,
            players: players.iter().map(|&seated| (seated, Presence::Playing)).collect(),
            board: Board::new(players.iter().map(|seated| seated.seat).collect()),
            keepers: Keepers::default(),
            findings: None,
            host: None,
            extensions: 0,
        }
    }

    fn decide(
        &self,
        state: &State,
        input: Input<Action, Timer>,
        context: &mut Context<Self>,
    ) -> Result<(), Rejection> {
        match input {
            Input::Start => return deal(state, context),
            Input::Resume => context.set_timer(Timer::Turn, seconds(state.options.turn_seconds)),
            Input::Act(Seated { seat, .. }, action) => {
                // Someone who plays on without a socket is not away.
                context.cancel_timer(Timer::Absence { seat });
                moves::decide(state, seat, action, context)?;
            }
            Input::Away(Seated { seat, .. }) => context.set_timer(Timer::Absence { seat }, state.grace()),
            Input::Timer(Timer::Absence { seat }) => context.announce(Event::Absent { seat }),
            Input::Back(Seated { seat, .. }) if state.presence(seat) == Presence::Absent => {
                come_back(state, seat, context)
            }
            Input::Back(Seated { seat, .. }) => context.cancel_timer(Timer::Absence { seat }),
            Input::Left(Seated { seat, .. }) => {
                context.cancel_timer(Timer::Absence { seat });
                context.announce(Event::Left { seat });
                if state.keepers.is_sealed() {
                    end(state, Ending::KeeperLeft { seat }, context);
                }
            }
            Input::Timer(Timer::Turn) => {
                if let Some(Wait::Move { seat } | Wait::Token { seat, .. }) = state.board.waiting {
                    context.announce(Event::Absent { seat });
                }
            }
            Input::Timer(Timer::Keeper) => match state.board.waiting {
                Some(wait) => end(state, Ending::KeeperSilent { seat: wait.seat() }, context),
                None => state
                    .yet_to_open()
                    .for_each(|seat| context.announce(Event::Opened { seat, clues: Vec::new() })),
            },
            Input::Host(player) if state.options.sealed.is_some() => {
                context.announce(Event::HostChanged { player })
            }
            Input::End => {
                end(state, Ending::Stopped, context);
                context.postpone_end();
            }
            _ => {}
        }
        Ok(())
    }

    fn proceed(&self, state: &State, context: &mut Context<Self>) {
        let board = &state.board;
        match board.waiting {
            _ if board.ending.is_some() => open_clues(state, context),
            None => match board.next() {
                Event::Ended { ending } => end(state, ending, context),
                event => {
                    match event {
                        Event::Asked { .. } if state.keepers.is_sealed() => {
                            context.set_timer(Timer::Keeper, seconds(state.options.keeper_seconds))
                        }
                        Event::Asked { .. } => {}
                        _ => context.set_timer(Timer::Turn, seconds(state.options.turn_seconds)),
                    }
                    context.announce(event);
                }
            },
            Some(Wait::Move { seat } | Wait::Token { seat, .. }) if state.is_skipped(seat) => {
                context.announce(Event::Skipped { seat })
            }
            Some(_) => state.keepers.reply(board).into_iter().for_each(|reply| context.announce(reply)),
        }
    }

    fn apply(&self, state: &mut State, event: &Event) {
        state.keepers.apply(event, &state.board, &state.map);
        state.board.apply(event);
        match *event {
            Event::MapLaid { ref map, advanced, .. } => {
                (state.map, state.advanced) = (Map::clone(map), advanced)
            }
            Event::Absent { seat } if state.presence(seat) == Presence::Playing => {
                state.players[state.board.place_of(seat)].1 = Presence::Absent;
            }
            Event::Returned { seat } => state.players[state.board.place_of(seat)].1 = Presence::Playing,
            Event::Left { seat } => state.players[state.board.place_of(seat)].1 = Presence::Left,
            Event::HostChanged { player } => state.host = Some(player),
            Event::Extended { .. } => state.extensions = state.extensions.saturating_add(1),
            Event::Asked { .. } | Event::Ended { .. } => state.extensions = 0,
            Event::Audited { ref findings } => state.findings = Some(findings.clone()),
            _ => {}
        }
    }

    fn view(&self, state: &State, viewer: Viewer) -> View {
        state.view(viewer)
    }

    fn legal(&self, state: &State, player: Seated, offers: &mut Offers<Action>) {
        moves::list(state, player.seat, offers);
    }

    fn decision(&self, state: &State, player: Seated) -> u64 {
        state.board.waiting.filter(|wait| wait.seat() == player.seat).map_or(0, |_| state.board.waits)
    }

    fn public_options(&self, options: &Options) -> Options {
        let advanced = options.advanced
            || matches!(
                options.deal(),
                Ok(Deal::Given(Puzzle { advanced: true, .. })
                    | Deal::Sealed(SealedMap { advanced: true, .. }))
            );
        Options { advanced, puzzle: options.puzzle.as_ref().map(|_| String::new()), ..options.clone() }
    }

    /// Everyone knows the old clues by now, so the next game gets a fresh puzzle.
    fn next_options(&self, options: &Options) -> Options {
        Options { puzzle: None, sealed: None, players: None, ..self.public_options(options) }
    }

    fn fork(&self, moment: &State, end: &State) -> Option<Fork<Self>> {
        fork::at(moment, end)
    }

    fn bots(&self) -> Bots<Self> {
        bot::all()
    }

    fn simulation(&self) -> Simulation<Self> {
        Simulation::default().players(3)
    }
}

impl State {
    fn view(&self, viewer: Viewer) -> View {
        let (board, keepers) = (&self.board, &self.keepers);
        let own = viewer.seat().map(|seat| keepers.clues_of(board, seat)).unwrap_or_default();
        let players =
            self.players.iter().zip(&keepers.opened).map(|(&(seated, presence), opened)| SeatView {
                seat: seated.seat,
                player: seated.player,
                presence,
                commitments: board
                    .colours_of(seated.seat)
                    .filter_map(|it| keepers.commitments.get(board.index(it)).cloned())
                    .collect(),
                opened: opened.clone(),
            });
        View {
            map: self.map.clone(),
            advanced: self.advanced,
            sealed: keepers.is_sealed(),
            clue: own.first().copied().filter(|_| board.clues_each() == 1),
            clues: (board.clues_each() > 1).then_some(own),
            players: players.collect(),
            tokens: board.tokens.clone(),
            opening: board.is_opening(),
            turn: board.turn,
            waiting: board.waiting,
            searching: board.searched_space().filter(|_| board.ending.is_none()),
            winner: board.ending.and_then(Ending::finder),
            ending: board.ending,
            findings: self.findings.clone(),
        }
    }

    fn presence(&self, seat: Seat) -> Presence {
        self.players[self.board.place_of(seat)].1
    }

    /// A player is skipped only while another is more present. Otherwise the turn would pass round for ever
    /// when everyone is away.
    fn is_skipped(&self, seat: Seat) -> bool {
        self.players.iter().any(|(_, other)| *other < self.presence(seat))
    }

    fn must_open(&self, seat: Seat) -> bool {
        self.board.ending.is_some() && self.keepers.opened[self.board.place_of(seat)].is_none()
    }

    fn yet_to_open(&self) -> impl Iterator<Item = Seat> {
        self.board.seats.iter().copied().filter(|seat| self.must_open(*seat))
    }

    /// If no player is the host, any player may act as the host.
    fn may_act_as_host(&self, seat: Seat) -> bool {
        let is_host = |(seated, presence): &&(Seated, Presence)| {
            Some(seated.player) == self.host && *presence != Presence::Left
        };
        self.players.iter().find(is_host).is_none_or(|(host, _)| host.seat == seat)
    }

    /// The length of the keepers' clock after one more extension, if that clock runs. The game cannot
    /// read what is left of it, so each extension starts it again, one period longer than before.
    fn extended_seconds(&self) -> Option<u32> {
        let period = match self.board.waiting {
            _ if !self.keepers.is_sealed() => return None,
            Some(Wait::Answer { .. }) => self.options.keeper_seconds,
            _ => self.yet_to_open().next().map(|_| self.options.grace_seconds)?,
        };
        Some(period.saturating_mul(self.extensions.saturating_add(2)).min(LONGEST_SECONDS))
    }

    fn grace(&self) -> Due {
        seconds(self.options.grace_seconds)
    }
}

fn deal(state: &State, context: &mut Context<Habitat>) -> Result<(), Rejection> {
    let (players, advanced) = (state.players.len() as u8, state.options.advanced);
    let puzzle = match state.options.deal()? {
        Deal::Fresh => Puzzle::generate(players, advanced, context.random()),
        Deal::Given(puzzle) => Some(puzzle).filter(|puzzle| clue_count(players) == Some(puzzle.clues.len())),
        Deal::Sealed(sealed) => {
            let (map, commitments) = (Box::new(sealed.map), sealed.commitments);
            context.announce(Event::MapLaid { map, advanced: advanced || sealed.advanced, commitments });
            return Ok(());
        }
    };
    let puzzle = puzzle.ok_or_else(|| {
        Rejection::conflict("wrong_player_count", "A puzzle of four clues is for two or four players.")
    })?;
    context.announce(Event::MapLaid {
        map: Box::new(puzzle.map),
        advanced: advanced || puzzle.advanced,
        commitments: Vec::new(),
    });
    for ((Seated { player, seat }, _), clues) in
        state.players.iter().zip(puzzle.clues.chunks(state.board.clues_each().into()))
    {
        context.tell(*player, Event::CluesDealt { seat: *seat, clues: clues.to_vec() });
    }
    Ok(())
}

/// The turn clock starts again, because it may have run out while every player was away.
fn come_back(state: &State, seat: Seat, context: &mut Context<Habitat>) {
    context.announce(Event::Returned { seat });
    context.set_timer(Timer::Turn, seconds(state.options.turn_seconds));
}

fn seconds(count: u32) -> Due {
    Due::after(Duration::from_secs(count.into()))
}

fn end(state: &State, ending: Ending, context: &mut Context<Habitat>) {
    if state.board.ending.is_none() {
        context.announce(Event::Ended { ending });
        context.set_timer(Timer::Keeper, state.grace());
    }
}

/// Hosted keepers open their clues at once. The game waits for a player's own keeper, unless that player has
/// left.
fn open_clues(state: &State, context: &mut Context<Habitat>) {
    let (board, keepers) = (&state.board, &state.keepers);
    if let Some(seat) =
        state.yet_to_open().find(|seat| !keepers.is_sealed() || state.presence(*seat) == Presence::Left)
    {
        context.announce(Event::Opened { seat, clues: keepers.clues_of(board, seat) });
    } else if state.yet_to_open().next().is_none() {
        let findings = keepers.audit(board, &state.map);
        let honest = |seat: &Seat| findings.iter().all(|finding| finding.seat != *seat);
        context.finish(board.ending.and_then(Ending::finder).filter(honest));
        context.announce(Event::Audited { findings });
    }
}
