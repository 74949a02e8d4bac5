//! The cards that a hand history has named so far. `Hand` does not check for impossible cards, so this does.

use parlor_core::Seat;

use super::Fault;
use super::step::{Cards, label};
use crate::seat_set::MOST_SEATS;
use crate::{Card, HoleCards, Variant};

pub(super) struct KnownCards {
    per_player: usize,
    /// One bit for each card that has appeared.
    seen: u64,
    /// How many each seat was dealt, and those of them that are known.
    dealt: [usize; MOST_SEATS],
    known: [HoleCards; MOST_SEATS],
}

impl KnownCards {
    pub fn new(variant: Variant) -> Self {
        Self { per_player: variant.hole_cards(), seen: 0, dealt: [0; MOST_SEATS], known: Default::default() }
    }

    pub fn deal_hole(&mut self, seat: Seat, cards: &Cards) -> Result<(), Fault> {
        self.dealt[seat.index()] += cards.len();
        self.check_count(self.dealt[seat.index()])?;
        cards.iter().flatten().try_for_each(|&card| self.learn(seat, card))
    }

    pub fn take_from_deck(&mut self, card: Card) -> Result<(), Fault> {
        if self.seen >> card.index() & 1 == 1 {
            return Err(Fault(format!("A card is dealt twice: {card}.")));
        }
        self.seen |= 1 << card.index();
        Ok(())
    }

    pub fn show(&mut self, seat: Seat, cards: &Cards) -> Result<(), Fault> {
        self.check_count(cards.len())?;
        for (index, &card) in cards.iter().flatten().enumerate() {
            let repeated = cards.iter().flatten().take(index).any(|&earlier| earlier == card);
            if repeated || !self.known[seat.index()].contains(&card) {
                self.learn(seat, card)?;
            }
        }
        Ok(())
    }

    /// `None` while any of the seat's cards is unknown.
    pub fn whole_hand(&self, seat: Seat) -> Option<HoleCards> {
        Some(self.known[seat.index()].clone()).filter(|cards| cards.len() == self.per_player)
    }

    fn learn(&mut self, seat: Seat, card: Card) -> Result<(), Fault> {
        if self.whole_hand(seat).is_some() {
            let who = label(seat);
            return Err(Fault(format!(
                "Only the cards that were dealt can be shown: {who} has no {card} to show."
            )));
        }
        self.take_from_deck(card)?;
        self.known[seat.index()].push(card);
        Ok(())
    }

    fn check_count(&self, count: usize) -> Result<(), Fault> {
        match self.per_player {
            most if count > most => Err(Fault(format!("A player has {most} hole cards, not {count}."))),
            _ => Ok(()),
        }
    }
}
