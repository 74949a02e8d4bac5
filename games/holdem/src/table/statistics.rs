//! What a club keeps of a player's hands. It counts only what the whole table saw.

use parlor_core::{Score, Seat};
use serde::{Deserialize, Serialize};

use crate::Chips;
use crate::hand::Hand;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Statistics {
    hands: u32,
    /// Bomb pots are left out, as they have no betting before the flop.
    preflop_hands: u32,
    voluntary: u32,
    raised: u32,
    showdowns: u32,
    showdowns_won: u32,
    /// The most that the player took from the pots of one hand.
    pub biggest_pot: Chips,
}

impl Statistics {
    pub fn add(&mut self, hand: &Hand, seat: Seat) {
        let showdown = hand.live.len() > 1 && hand.live.contains(seat);
        self.hands += 1;
        self.preflop_hands += u32::from(!hand.is_bomb_pot);
        self.voluntary += u32::from(hand.voluntary.contains(seat));
        self.raised += u32::from(hand.raisers.contains(seat));
        self.showdowns += u32::from(showdown);
        self.showdowns_won += u32::from(showdown && !hand[seat].won.is_zero());
        self.biggest_pot = self.biggest_pot.max(hand[seat].won);
    }

    pub fn counted_in(&self, score: Score) -> Score {
        let counts = [
            ("hands", self.hands),
            ("preflop_hands", self.preflop_hands),
            ("voluntary", self.voluntary),
            ("raised", self.raised),
            ("showdowns", self.showdowns),
            ("showdowns_won", self.showdowns_won),
        ];
        counts.into_iter().fold(score, |score, (name, count)| score.count(name, count.into()))
    }
}
