//! Which chips go back, and how the rest fall into a main pot and side pots.

use arrayvec::ArrayVec;
use parlor_core::Seat;

use super::{Entrant, Hand};
use crate::seat_set::{MOST_SEATS, SeatSet};
use crate::{Chips, Event};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pot {
    pub amount: Chips,
    pub contenders: SeatSet,
}

pub(crate) type Pots = ArrayVec<Pot, MOST_SEATS>;

/// The most that a player can win from each other player.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Claim {
    antes: Chips,
    bets: Chips,
}

impl Hand {
    /// Gives back the part of this street's highest bet that nobody matched.
    pub fn return_unmatched(&self) -> Option<Event> {
        let seat = self.dealt_in.iter().max_by_key(|&seat| self[seat].bet)?;
        let matched = self.dealt_in.without(seat).iter().map(|other| self[other].bet).max()?;
        let amount = self[seat].bet - matched;
        (!amount.is_zero()).then_some(Event::Returned { seat, amount })
    }

    /// The pots in the middle, without this street's bets. The main pot is first.
    pub fn swept_pots(&self) -> Pots {
        self.layers(|entrant| entrant.committed)
    }

    /// The winners of the last pot in which this seat had chips, once the pots are awarded.
    pub fn winners_of_last_pot(&self, seat: Seat) -> SeatSet {
        let last = self.final_pots().iter().rposition(|pot| pot.contenders.contains(seat));
        last.map_or_else(SeatSet::default, |pot| self.pot_winners[pot])
    }

    /// The pots when all betting is done.
    pub(super) fn final_pots(&self) -> Pots {
        self.layers(|entrant| entrant.committed + entrant.bet)
    }

    fn layers(&self, wagered: impl Fn(&Entrant) -> Chips) -> Pots {
        // Antes are dead money: whoever paid what they owed plays for all of them.
        let claim = |seat: Seat| Claim {
            antes: if self[seat].short_of_ante { self[seat].ante } else { Chips::MOST },
            bets: wagered(&self[seat]),
        };
        let (mut pots, mut contenders, mut taken) = (Pots::new(), self.live, Chips::ZERO);
        while let Some(smallest) = contenders.iter().map(claim).min() {
            let deeper = contenders.filter(|seat| claim(seat) > smallest);
            // Players who left may have folded more than any live hand paid. The last pot takes it.
            let cap =
                if deeper.len() == 0 { Claim { antes: Chips::MOST, bets: Chips::MOST } } else { smallest };
            let share = |entrant: &Entrant| entrant.ante.min(cap.antes) + wagered(entrant).min(cap.bets);
            let reached: Chips = self.entrants().map(share).sum();
            if reached > taken {
                pots.push(Pot { amount: reached - taken, contenders });
            }
            (contenders, taken) = (deeper, reached);
        }
        pots
    }
}
