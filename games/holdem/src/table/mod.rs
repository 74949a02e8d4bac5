//! The table between and around hands. This file holds its state, and folds events into it.

mod ahead;
mod blinds;
mod buying;
pub(crate) mod dealer;
mod dealing;
pub(crate) mod fork;
pub(crate) mod hosting;
mod ledger;
pub(crate) mod moves;
mod new_hand;
pub(crate) mod seating;
mod shoe;
mod tournament;

pub use ledger::ChipRequest;
use ledger::Ledger;
use parlor_core::{Player, Rejection, Seat, Seated};
use serde::{Deserialize, Serialize};
use shoe::Shoe;
use ts_rs::TS;

use crate::hand::Hand;
use crate::seat_set::{MOST_SEATS, SeatSet};
use crate::{Ahead, Event, Options, Positions, Question, Stakes, Tournament};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct State {
    pub(crate) options: Options,
    pub(crate) ledger: Ledger,
    pub(crate) shoe: Shoe,
    pub(crate) phase: Phase,
    pub(crate) stakes: Stakes,
    pub(crate) next_stakes: Option<Stakes>,
    pub(crate) paused: bool,
    pub(crate) last_hand: bool,
    host: Option<Player>,
    minutes_played: u32,
    /// In a fork, the positions of the hand before its first one.
    carried_positions: Option<Positions>,

    pub(crate) hand_number: u64,
    /// The hand in play, or else the last one.
    pub(crate) hand: Hand,
    /// The seat whose clock runs.
    pub(crate) on_the_clock: Option<Seat>,
    pub(crate) question: Question,
    pub(crate) in_time_bank: bool,
    pub(crate) turns_given: u64,
    pub(crate) ahead: [Option<Ahead>; MOST_SEATS],
    pub(crate) all_in_board: Option<u8>,
    run_twice: Consent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Phase {
    /// For the host to resume, or for a second player who has chips and is not sitting out.
    Waiting,
    InHand,
    BetweenHands,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Consent {
    agreed: SeatSet,
    refused: bool,
}

impl State {
    pub(crate) fn new(options: &Options, players: &[Seated]) -> Self {
        let mut ledger = Ledger::default();
        for &seated in players {
            ledger.sit_down(seated, options.time_bank_seconds);
            ledger.buy_in(seated.seat, options.stack);
        }
        Self {
            options: options.clone(),
            ledger,
            shoe: Shoe::default(),
            phase: Phase::Waiting,
            stakes: options.stakes(),
            next_stakes: None,
            paused: false,
            last_hand: false,
            host: None,
            minutes_played: options.tournament.as_ref().map_or(0, Tournament::minutes_at_start),
            carried_positions: None,
            hand_number: 0,
            hand: Hand::default(),
            on_the_clock: None,
            question: Question::Bet,
            in_time_bank: false,
            turns_given: 0,
            ahead: Default::default(),
            all_in_board: None,
            run_twice: Consent::default(),
        }
    }

    /// The options with the stakes of the next hand, and a tournament's present level.
    pub(crate) fn current_options(&self) -> Options {
        let Stakes { small_blind, big_blind, ante } = self.stakes_of_next_hand();
        let mut options = Options { small_blind, big_blind, ante, ..self.options.clone() };
        if let Some((tournament, (level, _))) = options.tournament.as_mut().zip(self.level()) {
            tournament.level = (level > 1).then_some(level);
        }
        options
    }

    /// Whether this player was dealt in at this seat. Someone else may have been.
    pub(crate) fn holds_hand(&self, seated: Seated) -> bool {
        self.hand[seated.seat].player == Some(seated.player)
    }

    pub(crate) fn is_on_the_clock(&self, seated: Seated) -> bool {
        self.on_the_clock == Some(seated.seat) && self.holds_hand(seated)
    }

    /// The seat at which this player was dealt in. They may have left it.
    pub(crate) fn hand_seat(&self, player: Player) -> Option<Seat> {
        self.hand.dealt_in.iter().find(|&seat| self.hand[seat].player == Some(player))
    }

    /// The seat at which this player can still win a pot.
    fn live_seat(&self, player: Player) -> Option<Seat> {
        self.hand_seat(player).filter(|&seat| self.phase == Phase::InHand && self.hand.live.contains(seat))
    }

    /// A host without a seat cannot act at the table, and a room of strangers has no host.
    fn has_seated_host(&self) -> bool {
        self.ledger.seated().any(|(_, account)| Some(account.player) == self.host)
    }

    fn stakes_of_next_hand(&self) -> Stakes {
        self.next_stakes.unwrap_or(self.stakes)
    }

    fn last_positions(&self) -> Option<Positions> {
        if self.hand_number == 0 { self.carried_positions } else { Some(self.hand.positions) }
    }

    fn question_for(&self, seated: Seated) -> Option<Question> {
        self.is_on_the_clock(seated).then_some(self.question)
    }

    fn require_cash_game(&self) -> Result<(), Rejection> {
        match self.options.tournament {
            Some(_) => Err(Rejection::forbidden("tournament", "That is not possible in a tournament.")),
            None => Ok(()),
        }
    }

    pub(crate) fn apply(&mut self, event: &Event) {
        self.ledger.apply(event);
        self.shoe.apply(event);
        match *event {
            Event::HandStarted { hand, variant, positions, small_blind, big_blind, ante, ref players } => {
                (self.phase, self.hand_number) = (Phase::InHand, hand);
                (self.stakes, self.next_stakes) = (Stakes { small_blind, big_blind, ante }, None);
                self.hand = Hand::with_stakes(variant, positions, self.stakes, players);
                (self.ahead, self.all_in_board, self.run_twice) = Default::default();
            }
            Event::ToAct { seat } => self.start_clock(seat, Question::Bet),
            Event::Asked { seat, question } => self.start_clock(seat, question),
            Event::TimeBankUsed { .. } => self.in_time_bank = true,
            Event::ChoseAhead { seat, choice } => self.ahead[seat.index()] = choice,
            Event::RunChosen { seat, twice } => {
                self.on_the_clock = None;
                self.run_twice.refused |= !twice;
                if twice {
                    self.run_twice.agreed = self.run_twice.agreed.with(seat);
                }
            }
            Event::SatDown { seat, player } => {
                self.ledger.sit_down(Seated { player, seat }, self.options.time_bank_seconds)
            }
            Event::StoodUp { seat, .. } => self.ledger.stand_up(seat, self.hand_number),
            Event::HostChanged { player } => self.host = Some(player),
            Event::Paused => self.paused = true,
            Event::Resumed => self.paused = false,
            Event::StakesSet { stakes } => self.next_stakes = Some(stakes),
            Event::MinutePassed => self.minutes_played += 1,
            Event::Waiting => self.phase = Phase::Waiting,
            Event::LastHand => self.last_hand = true,
            Event::CarriedOver { positions, stakes, minutes_played, .. } => {
                (self.carried_positions, self.stakes, self.minutes_played) =
                    (positions, stakes, minutes_played)
            }
            _ => self.apply_to_hand(event),
        }
    }

    fn apply_to_hand(&mut self, event: &Event) {
        let payer = event.moves_chips_of().map(|seat| (seat, self.hand[seat].stack));
        self.hand.apply(event);
        // The chips follow the player, who may have left the seat.
        if let Some((seat, before)) = payer
            && let Some(account) = self.hand[seat].player.and_then(|player| self.ledger.of_mut(player))
        {
            account.stack = account.stack + self.hand[seat].stack - before;
        }
        match *event {
            Event::Folded { seat, timed_out } | Event::Checked { seat, timed_out } => {
                self.note_move(seat, timed_out)
            }
            Event::Called { seat, .. } => self.note_move(seat, false),
            Event::Bet { seat, .. } | Event::Raised { seat, .. } => {
                self.note_move(seat, false);
                self.ahead = self.ahead.map(|choice| choice.filter(|choice| *choice != Ahead::Call));
            }
            Event::Shown { seat, .. } | Event::Mucked { seat } => {
                self.on_the_clock.take_if(|waited_for| *waited_for == seat);
                let hand = &self.hand;
                if self.phase == Phase::InHand && hand.shown == hand.live && !hand.board.is_full() {
                    self.all_in_board = Some(hand.board.len() as u8);
                }
            }
            Event::BoardDealt { .. } => self.ahead = Default::default(),
            Event::HandEnded => {
                (self.phase, self.on_the_clock, self.ahead) = (Phase::BetweenHands, None, Default::default())
            }
            _ => {}
        }
    }

    fn start_clock(&mut self, seat: Seat, question: Question) {
        (self.on_the_clock, self.question, self.in_time_bank) = (Some(seat), question, false);
        self.turns_given += 1;
    }

    fn note_move(&mut self, seat: Seat, timed_out: bool) {
        self.on_the_clock.take_if(|waited_for| *waited_for == seat);
        self.ahead[seat.index()] = None;
        self.ledger
            .update(seat, |it| it.timeouts = if timed_out { it.timeouts.saturating_add(1) } else { 0 });
    }
}
