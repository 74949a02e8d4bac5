//! How a recorded hand begins: the stacks and the forced bets.

use parlor_core::{Player, Seat};

use crate::hand::Hand;
use crate::{Chips, Entry, Positions, Post, Variant};

pub(crate) struct Stakes {
    pub variant: Variant,
    pub least_bet: Chips,
    /// Two to ten, from the first seat after the button.
    pub players: Vec<Stake>,
    /// Antes are matched like bets. Otherwise they all go to the main pot, even if one is short.
    pub trims_antes: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Stake {
    pub stack: Chips,
    pub ante: Chips,
    pub blind: Chips,
    /// The blind is a newcomer's or a missed one, and does not change who acts first.
    pub out_of_position: bool,
}

impl Stakes {
    /// The hand with its antes and blinds posted.
    pub fn posted(&self) -> Hand {
        let seated = || (0..).map(Seat).zip(&self.players);
        let entry =
            |(seat, stake): (Seat, &Stake)| Entry { seat, player: Player(seat.0.into()), stack: stake.stack };
        let mut hand =
            Hand::new(self.variant, self.positions(), self.least_bet, &Vec::from_iter(seated().map(entry)));
        let matched = self.matched_ante();
        for (seat, stake) in seated() {
            let ante = stake.ante.min(if self.trims_antes { matched } else { stake.stack });
            for (post, due) in [(Post::Ante, ante), (Post::BigBlind, stake.blind)] {
                if !due.is_zero() {
                    hand.apply(&hand.post(seat, post, due));
                }
            }
        }
        hand
    }

    /// The last of the largest blinds acts last, be it a straddle. Heads-up the button is the small blind.
    fn positions(&self) -> Positions {
        let button = Seat(self.players.len() as u8 - 1);
        let heads_up = self.players.len() == 2;
        let weight = |seat: &Seat| {
            let stake = self.players[seat.index()];
            let blind = if stake.out_of_position { Chips::ZERO } else { stake.blind };
            (blind, heads_up && *seat != button && !blind.is_zero())
        };
        let big_blind = (0..=button.0).map(Seat).max_by_key(weight).unwrap_or(button);
        Positions { button, small_blind: if heads_up { button } else { Seat(0) }, big_blind }
    }

    fn matched_ante(&self) -> Chips {
        let paid = self.players.iter().map(|stake| stake.ante.min(stake.stack));
        paid.fold((Chips::ZERO, Chips::ZERO), |(most, next), ante| (most.max(ante), next.max(ante.min(most))))
            .1
    }
}
