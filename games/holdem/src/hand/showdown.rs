//! Who shows, in which order, and who wins each pot.

use parlor_core::Seat;

use super::Hand;
use crate::ranking::{Strength, strength};
use crate::seat_set::SeatSet;
use crate::{Board, Event};

impl Hand {
    /// Whether no later street can have any betting.
    pub fn is_last_betting_round(&self) -> bool {
        self.board.is_full() || self.able_to_bet.len() < 2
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

    /// Mucks a hand that one already shown beats. When anyone is all-in, every hand is shown.
    pub fn show_or_muck(&self, seat: Seat) -> Event {
        let nobody_is_all_in = self.able_to_bet == self.live;
        let beats = |other| self.strength(other, &self.board) > self.strength(seat, &self.board);
        if nobody_is_all_in && self.shown.iter().any(beats) {
            return Event::Mucked { seat };
        }
        Event::Shown { seat, cards: self[seat].cards.clone() }
    }

    /// Splits each pot on its own. Odd chips go to the first winners after the button.
    pub fn award(&self, mut emit: impl FnMut(Event)) {
        for (pot_number, pot) in (0..).zip(self.final_pots()) {
            let halves = pot.amount.split(self.boards().count());
            for ((board_number, board), stake) in (0..).zip(self.boards()).zip(halves) {
                let (winners, best) = self.best_of(pot.contenders, board);
                let in_order = winners.clockwise_after(self.positions.button);
                for (seat, amount) in in_order.zip(stake.split(winners.len())) {
                    let with = best.map(Strength::category);
                    emit(Event::Won { seat, amount, pot: pot_number, board: board_number, with });
                }
            }
        }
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
