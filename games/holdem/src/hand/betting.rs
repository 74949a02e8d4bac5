//! Whose turn it is, and what they may do. The functions for moves assume that the caller has checked the turn.

use std::ops::RangeInclusive;

use parlor_core::{Rejection, Seat};

use super::{Blind, Hand};
use crate::{Chips, Event, Post};

impl Hand {
    /// `None` once this street's betting is done.
    pub fn turn(&self) -> Option<Seat> {
        let seat = self.street.yet_to_act.after(self.street.last_to_act).filter(|_| !self.awaits_cards())?;
        // The last player with chips has nothing to decide unless there is an all-in to call.
        let outbid = || self.live.iter().any(|other| self[other].bet > self[seat].bet);
        (self.able_to_bet.len() > 1 || outbid()).then_some(seat)
    }

    /// What a call would add, which is never more than the stack.
    pub fn to_call(&self, seat: Seat) -> Chips {
        (self.street.price - self[seat].bet).min(self[seat].stack)
    }

    /// The totals that this seat may bet or raise to.
    pub fn raise_range(&self, seat: Seat) -> Result<RangeInclusive<Chips>, Rejection> {
        let (price, entrant) = (self.street.price, &self[seat]);
        let all_in = self.all_in_total(seat);
        if all_in <= price {
            return Err(Rejection::forbidden("cannot_raise", "A raise needs more chips than a call takes."));
        }
        if self.able_to_bet.without(seat).iter().all(|other| self.all_in_total(other) <= price) {
            let rule = "Nobody may raise when no opponent has chips to answer with.";
            return Err(Rejection::forbidden("nobody_to_raise", rule));
        }
        if entrant.last_move.is_some() && price - entrant.bet < self.street.full_raise {
            let rule = "An all-in for less than a full raise does not reopen the betting.";
            return Err(Rejection::forbidden("betting_not_reopened", rule));
        }
        let least = price + self.street.full_raise;
        let most = match self.variant.is_omaha() {
            true => (price + self.pot() + self.unposted_blinds() + self.to_call(seat)).max(least).min(all_in),
            false => all_in,
        };
        Ok(least.min(all_in)..=most)
    }

    /// Antes come before blinds, and a short stack posts what it has.
    pub fn post(&self, seat: Seat, post: Post, due: Chips) -> Event {
        let lacking = if post == Post::Ante { due } else { due.excess_over(self[seat].bet) };
        Event::Posted { seat, post, amount: lacking.min(self[seat].stack), due }
    }

    pub fn check(&self, seat: Seat) -> Result<Event, Rejection> {
        match self.to_call(seat) {
            Chips::ZERO => Ok(Event::Checked { seat, timed_out: false }),
            owed => Err(Rejection::forbidden(
                "cannot_check",
                format!("You cannot check when facing a bet: it is {owed} to call."),
            )
            .with("amount", owed.0)),
        }
    }

    pub fn call(&self, seat: Seat) -> Result<Event, Rejection> {
        match self.to_call(seat) {
            Chips::ZERO => Err(Rejection::forbidden("nothing_to_call", "There is no bet to call.")),
            amount => Ok(Event::Called { seat, amount, all_in: amount == self[seat].stack }),
        }
    }

    pub fn raise(&self, seat: Seat, to: Chips) -> Result<Event, Rejection> {
        let (least, most) = self.raise_range(seat)?.into_inner();
        let (total, opens) = (self.all_in_total(seat), self.street.price.is_zero());
        if to > total {
            let rule = format!("That is more than your stack: you are all-in at {total}.");
            return Err(Rejection::forbidden("above_stack", rule).with("amount", total.0));
        }
        if to > most {
            return Err(Rejection::forbidden("above_pot_limit", format!("The pot limit is {most}."))
                .with("amount", most.0));
        }
        if to < least {
            let rule = format!("The least {} {least}.", if opens { "bet is" } else { "raise is to" });
            return Err(Rejection::forbidden("below_least_raise", rule).with("amount", least.0));
        }
        let all_in = to == total;
        Ok(if opens { Event::Bet { seat, to, all_in } } else { Event::Raised { seat, to, all_in } })
    }

    /// The move of a player whose time is up.
    pub fn time_out(&self, seat: Seat) -> Event {
        match self.to_call(seat) {
            Chips::ZERO => Event::Checked { seat, timed_out: true },
            _ => Event::Folded { seat, timed_out: true },
        }
    }

    /// A bomb pot has no betting before the flop, nor until both of its boards have the street's cards.
    fn awaits_cards(&self) -> bool {
        self.is_bomb_pot && (self.board.is_empty() || self.boards().any(|it| it.len() < self.board.len()))
    }

    /// Before the flop, what the pot lacks because a blind is missing or short.
    fn unposted_blinds(&self) -> Chips {
        let lacking =
            |blind: &Blind| blind.amount.excess_over(blind.seat.map_or(Chips::ZERO, |seat| self[seat].bet));
        if self.board.is_empty() { self.blinds.iter().map(lacking).sum() } else { Chips::ZERO }
    }

    fn all_in_total(&self, seat: Seat) -> Chips {
        self[seat].bet + self[seat].stack
    }
}
