//! One hand. It says what is due and whether a move is legal, and folds the events that follow.
//! The stakes and the cards come from whoever drives it: the table's dealer, or a record of a hand.

mod betting;
mod pots;
mod showdown;
#[cfg(test)]
mod tests;

use std::ops::{Index, IndexMut};

use parlor_core::{Player, Seat};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::seat_set::{MOST_SEATS, SeatSet};
use crate::{Board, BombPot, Chips, Event, HoleCards, Positions, Post, Stakes, StartingStack, Variant};

/// What a player last did on this street.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Move {
    Check,
    Call,
    Bet,
    Raise,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Hand {
    pub variant: Variant,
    pub positions: Positions,
    pub board: Board,
    pub second_board: Option<Board>,
    pub is_bomb_pot: bool,
    is_run_twice: bool,
    pub dealt_in: SeatSet,
    /// The seats that have not folded.
    pub live: SeatSet,
    /// The live seats that are not all-in.
    pub able_to_bet: SeatSet,
    pub shown: SeatSet,
    pub mucked: SeatSet,
    /// The seats that called or raised before the flop, and those that raised.
    pub voluntary: SeatSet,
    pub raisers: SeatSet,
    /// For each pot, the seats that won any of it.
    pub pot_winners: [SeatSet; MOST_SEATS],
    /// The small blind and the big blind, which the pot limit counts in full.
    pub blinds: [Blind; 2],
    least_bet: Chips,
    street: Street,
    entrants: [Entrant; MOST_SEATS],
}

/// A blind at its full size, whatever was posted.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Blind {
    /// `None` when nobody is there to post it.
    pub seat: Option<Seat>,
    pub amount: Chips,
}

/// One seat's part in the hand.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Entrant {
    pub player: Option<Player>,
    /// The hole cards, or none if they are not known.
    pub cards: HoleCards,
    pub stack: Chips,
    /// The chips bet on this street.
    pub bet: Chips,
    pub won: Chips,
    pub last_move: Option<Move>,
    /// The chips bet on earlier streets.
    committed: Chips,
    ante: Chips,
    short_of_ante: bool,
}

/// One round of betting.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Street {
    /// The total that a player must have in to stay.
    price: Chips,
    /// The largest full bet or raise, which the next raise must add at least.
    full_raise: Chips,
    yet_to_act: SeatSet,
    last_to_act: Seat,
    aggressor: Option<Seat>,
}

impl Hand {
    pub fn new(variant: Variant, positions: Positions, least_bet: Chips, players: &[StartingStack]) -> Self {
        let seats = players.iter().map(|starting| starting.seat).collect();
        let mut hand = Self { variant, positions, least_bet, ..Self::default() };
        (hand.dealt_in, hand.live, hand.able_to_bet) = (seats, seats, seats);
        for starting in players {
            hand[starting.seat].player = Some(starting.player);
            hand[starting.seat].stack = starting.stack;
        }
        hand.open_street(positions.big_blind);
        hand
    }

    /// A hand whose blinds are due from the seats of `positions`.
    pub fn with_stakes(
        variant: Variant,
        positions: Positions,
        stakes: Stakes,
        players: &[StartingStack],
    ) -> Self {
        let hand = Self::new(variant, positions, stakes.big_blind, players);
        let blind = |seat, amount| Blind { seat: hand.dealt_in.contains(seat).then_some(seat), amount };
        let blinds =
            [blind(positions.small_blind, stakes.small_blind), blind(positions.big_blind, stakes.big_blind)];
        Self { blinds, ..hand }
    }

    #[must_use]
    pub fn with_bomb_pot(mut self, bomb_pot: Option<BombPot>) -> Self {
        self.is_bomb_pot = bomb_pot.is_some();
        self.second_board = bomb_pot.filter(|it| it.boards == 2).map(|_| Board::new());
        self
    }

    /// Whether the hand has had two boards from the start, as opposed to being run twice.
    pub fn has_double_board(&self) -> bool {
        self.is_bomb_pot && self.second_board.is_some() && !self.is_run_twice
    }

    /// Every chip that is in no stack.
    pub fn pot(&self) -> Chips {
        let paid: Chips = self.dealt_in.iter().map(|seat| self.paid(seat)).sum();
        paid - self.entrants().map(|entrant| entrant.won).sum()
    }

    /// All that this seat has put in.
    pub fn paid(&self, seat: Seat) -> Chips {
        self[seat].ante + self[seat].committed + self[seat].bet
    }

    pub fn boards(&self) -> impl Iterator<Item = &Board> {
        std::iter::once(&self.board).chain(&self.second_board)
    }

    /// How many cards the board takes next, once the betting is done.
    pub fn cards_due(&self) -> Option<usize> {
        self.next_cards().filter(|_| self.live.len() > 1).map(|(_, count)| count)
    }

    /// The board that is dealt to next, from 0, and how many cards it takes.
    pub fn next_cards(&self) -> Option<(u8, usize)> {
        let mut open = (0..).zip(self.boards()).filter(|(_, board)| !board.is_full());
        let (number, board) =
            if self.has_double_board() { open.min_by_key(|(_, board)| board.len()) } else { open.next() }?;
        Some((number, if board.is_empty() { 3 } else { 1 }))
    }

    pub fn apply(&mut self, event: &Event) {
        match *event {
            Event::Posted { seat, post, amount, due } => self.apply_post(seat, post, amount, due),
            Event::Dealt { seat, ref cards } => self[seat].cards.clone_from(cards),
            Event::Folded { seat, .. } => self.apply_fold(seat),
            Event::Checked { seat, .. } => self.apply_move(seat, Move::Check, Chips::ZERO),
            Event::Called { seat, amount, .. } => self.apply_move(seat, Move::Call, amount),
            Event::Bet { seat, to, .. } => self.apply_raise(seat, Move::Bet, to),
            Event::Raised { seat, to, .. } => self.apply_raise(seat, Move::Raise, to),
            Event::Returned { seat, amount } => {
                self[seat].bet -= amount;
                self[seat].stack += amount;
            }
            Event::RunningTwice => (self.second_board, self.is_run_twice) = (Some(self.board.clone()), true),
            Event::BoardDealt { ref cards } => {
                let is_second = matches!(self.next_cards(), Some((1, _)));
                let board = self.second_board.as_mut().filter(|_| is_second).unwrap_or(&mut self.board);
                board.extend(cards.iter().copied().take(board.remaining_capacity()));
                self.sweep_bets();
                self.open_street(self.positions.button);
            }
            Event::Shown { seat, ref cards } => {
                self.shown = self.shown.with(seat);
                self[seat].cards.clone_from(cards);
            }
            Event::Mucked { seat } => self.mucked = self.mucked.with(seat),
            Event::Won { seat, amount, pot, .. } => {
                self.pot_winners[usize::from(pot)] = self.pot_winners[usize::from(pot)].with(seat);
                self[seat].won += amount;
                self[seat].stack += amount;
            }
            Event::HandEnded => self.sweep_bets(),
            _ => {}
        }
    }

    fn entrants(&self) -> impl Iterator<Item = &Entrant> {
        self.dealt_in.iter().map(|seat| &self[seat])
    }

    fn open_street(&mut self, last_to_act: Seat) {
        let (full_raise, yet_to_act) = (self.least_bet, self.able_to_bet);
        self.street = Street { price: Chips::ZERO, full_raise, yet_to_act, last_to_act, aggressor: None };
    }

    fn sweep_bets(&mut self) {
        for seat in self.dealt_in.iter() {
            let entrant = &mut self[seat];
            entrant.committed += std::mem::take(&mut entrant.bet);
            entrant.last_move = None;
        }
    }

    fn apply_post(&mut self, seat: Seat, post: Post, amount: Chips, due: Chips) {
        self.take_from_stack(seat, amount);
        if post == Post::Ante {
            self[seat].ante += amount;
            self[seat].short_of_ante = amount < due;
            return;
        }
        self[seat].bet += amount;
        // A blind that is all-in for less still sets the full price.
        self.street.price = self.street.price.max(due);
        self.street.full_raise = self.street.full_raise.max(due);
        if post == Post::Straddle {
            self.street.last_to_act = seat;
        }
    }

    /// A fold may come out of turn, from a player who leaves, so it does not move the turn on by itself.
    fn apply_fold(&mut self, seat: Seat) {
        self.live = self.live.without(seat);
        self.stop_betting(seat);
    }

    fn apply_move(&mut self, seat: Seat, made: Move, added: Chips) {
        self.take_from_stack(seat, added);
        self[seat].bet += added;
        self[seat].last_move = Some(made);
        if self.board.is_empty() && made != Move::Check {
            self.voluntary = self.voluntary.with(seat);
            self.raisers = if made == Move::Call { self.raisers } else { self.raisers.with(seat) };
        }
        self.street.yet_to_act = self.street.yet_to_act.without(seat);
        self.street.last_to_act = seat;
    }

    fn apply_raise(&mut self, seat: Seat, made: Move, to: Chips) {
        self.street.full_raise = self.street.full_raise.max(to - self.street.price);
        self.street.price = to;
        self.street.aggressor = Some(seat);
        self.street.yet_to_act = self.able_to_bet;
        self.apply_move(seat, made, to - self[seat].bet);
    }

    fn take_from_stack(&mut self, seat: Seat, amount: Chips) {
        self[seat].stack -= amount;
        if self[seat].stack.is_zero() {
            self.stop_betting(seat);
        }
    }

    fn stop_betting(&mut self, seat: Seat) {
        self.able_to_bet = self.able_to_bet.without(seat);
        self.street.yet_to_act = self.street.yet_to_act.without(seat);
    }
}

impl Index<Seat> for Hand {
    type Output = Entrant;

    #[inline]
    fn index(&self, seat: Seat) -> &Entrant {
        &self.entrants[seat.index()]
    }
}

impl IndexMut<Seat> for Hand {
    #[inline]
    fn index_mut(&mut self, seat: Seat) -> &mut Entrant {
        &mut self.entrants[seat.index()]
    }
}
