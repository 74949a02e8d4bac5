//! How a recorded hand begins: the stacks and the forced bets.

use parlor_core::{Player, Seat};

use crate::hand::{Blind, Hand};
use crate::{Chips, Positions, Post, StartingStack, Variant};

pub(crate) struct Stakes {
    pub variant: Variant,
    pub least_bet: Chips,
    /// The size of a small blind that nobody posts, if the record gives it.
    pub missing_small_blind: Option<Chips>,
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
        let starting = |(seat, stake): (Seat, &Stake)| StartingStack {
            seat,
            player: Player(seat.0.into()),
            stack: stake.stack,
        };
        let mut hand = Hand::new(
            self.variant,
            self.positions(),
            self.least_bet,
            &Vec::from_iter(seated().map(starting)),
        );
        hand.blinds = self.blinds();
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

    /// The small blind and the big blind. A missing small blind is half the big one, unless the record says.
    pub fn blinds(&self) -> [Blind; 2] {
        let blind = |index: u8| {
            let stake = self.players[usize::from(index)];
            Blind { seat: Some(Seat(index)), amount: stake.blind }
        };
        let in_position = |index: usize| match self.players[index] {
            Stake { out_of_position: true, .. } => Chips::ZERO,
            stake => stake.blind,
        };
        let (first, second) = (in_position(0), in_position(1));
        // Without a small blind, the big blind is first in the list, and a straddle may be second.
        let big_is_first =
            !first.is_zero() && (second.is_zero() || first == self.least_bet && second > first);
        let (small, big) = match self.players.len() {
            2 => (blind(1), blind(0)),
            _ if big_is_first => (Blind::default(), blind(0)),
            _ => (blind(0), blind(1)),
        };
        if !small.amount.is_zero() {
            return [small, big];
        }
        let half = Chips(big.amount.0.div_ceil(2));
        [Blind { seat: None, amount: self.missing_small_blind.unwrap_or(half) }, big]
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
