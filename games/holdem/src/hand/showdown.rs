//! Who shows, in which order, and who wins each pot.

use parlor_core::Seat;

use super::Hand;
use super::pots::Pot;
use crate::low::{Low, LowRanks};
use crate::ranking::{Strength, strength};
use crate::seat_set::SeatSet;
use crate::{Board, Event};

impl Hand {
    /// Whether no later street can have any betting.
    pub fn is_last_betting_round(&self) -> bool {
        self.boards().all(Board::is_full) || self.able_to_bet.len() < 2
    }

    /// The seats that have neither folded nor mucked.
    pub fn contenders(&self) -> SeatSet {
        self.live.filter(|seat| !self.mucked.contains(seat))
    }

    /// The next seat to show or muck, when this street's betting is done and no more can follow.
    /// This is the order at a table. The hand itself takes shows in any order.
    pub fn next_to_show(&self) -> Option<Seat> {
        if self.live.len() < 2 || !self.is_last_betting_round() {
            return None;
        }
        let undecided = self.contenders().filter(|seat| !self.shown.contains(seat));
        match self.street.aggressor {
            Some(aggressor) if undecided.contains(aggressor) => Some(aggressor),
            aggressor => undecided.after(aggressor.unwrap_or(self.positions.button)),
        }
    }

    /// Mucks a hand that can win no share against those already shown. When anyone is all-in, every hand is shown.
    pub fn show_or_muck(&self, seat: Seat) -> Event {
        let nobody_is_all_in = self.able_to_bet == self.live;
        let is_beaten_on = |board| {
            let loses_high = |other| self.strength(other, board) > self.strength(seat, board);
            let loses_low = |low| self.shown.iter().any(|other| self.low(other, board) > Some(low));
            self.shown.iter().any(loses_high) && self.low(seat, board).is_none_or(loses_low)
        };
        if nobody_is_all_in && self.boards().all(is_beaten_on) {
            return Event::Mucked { seat };
        }
        Event::Shown { seat, cards: self[seat].cards.clone() }
    }

    /// Splits each pot on its own: between the boards, then between high and low, then among the winners. Odd chips go
    /// to the first board, the high hand, and the first winners after the button.
    pub fn award(&self, mut emit: impl FnMut(Event)) {
        let boards = if self.live.len() > 1 { self.boards().count() } else { 1 };
        for (pot, Pot { amount, contenders }) in (0..).zip(self.final_pots()) {
            for ((board, cards), stake) in (0..).zip(self.boards()).zip(amount.split(boards)) {
                let ((highs, best), lows) =
                    (self.best_of(contenders, cards), self.lowest_of(contenders, cards));
                let sides = [(highs, best.map(Strength::category), false), (lows, None, true)];
                for ((winners, with, low), half) in sides.into_iter().zip(stake.split(1 + lows.len().min(1)))
                {
                    let in_order = winners.clockwise_after(self.positions.button);
                    for (seat, amount) in in_order.zip(half.split(winners.len())) {
                        emit(Event::Won { seat, amount, pot, board, with, low });
                    }
                }
            }
        }
    }

    /// Nobody, unless the pot is contested and a low is shown.
    fn lowest_of(&self, contenders: SeatSet, board: &Board) -> SeatSet {
        if !self.variant.has_low() || contenders.len() < 2 {
            return SeatSet::default();
        }
        let shown = contenders.filter(|seat| self.shown.contains(seat));
        let best = shown.iter().filter_map(|seat| self.low(seat, board)).max();
        shown.filter(|seat| best.is_some() && self.low(seat, board) == best)
    }

    fn low(&self, seat: Seat, board: &Board) -> Option<Low> {
        self.variant.has_low().then(|| Low::of(&self[seat].cards, LowRanks::of(board)))?
    }

    /// A shown hand beats an unshown one, and any hand beats a mucked one.
    fn best_of(&self, contenders: SeatSet, board: &Board) -> (SeatSet, Option<Strength>) {
        let (mut winners, mut best) = (SeatSet::default(), (false, None));
        for seat in contenders.iter() {
            let shown = self.shown.contains(seat).then(|| self.strength(seat, board)).flatten();
            let standing = (!self.mucked.contains(seat), shown);
            if standing > best {
                (winners, best) = (SeatSet::default(), standing);
            }
            if standing == best {
                winners = winners.with(seat);
            }
        }
        (winners, best.1)
    }

    fn strength(&self, seat: Seat, board: &Board) -> Option<Strength> {
        strength(self.variant, &self[seat].cards, board)
    }
}
