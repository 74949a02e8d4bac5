//! Plays a hand from the notation of hand histories, where `p1` is the first seat after the button.

use crate::history::replay::Replay;
use crate::history::stakes::{Stake, Stakes};
use crate::history::step::Step;
use crate::{Card, Chips, Variant};

pub struct Script(pub Replay);

impl Script {
    /// No-limit with blinds of 5 and 10.
    pub fn new(stacks: &[u64]) -> Self {
        Self::with_stakes(Variant::NoLimitHoldem, stacks, 0, &[5, 10])
    }

    /// `blinds` are the small blind, the big blind and any straddle.
    pub fn with_stakes(variant: Variant, stacks: &[u64], ante: u64, blinds: &[u64]) -> Self {
        let stake = |(index, &stack): (usize, &u64)| {
            let blind = blinds.get(if stacks.len() == 2 { 1 - index } else { index }).unwrap_or(&0);
            Stake { stack: Chips(stack), ante: Chips(ante), blind: Chips(*blind), out_of_position: false }
        };
        let players = stacks.iter().enumerate().map(stake).collect();
        let stakes = Stakes {
            variant,
            least_bet: Chips(blinds[1]),
            missing_small_blind: None,
            players,
            trims_antes: true,
        };
        Self(Replay::new(&stakes, Default::default()))
    }

    /// Actions are separated by commas.
    #[track_caller]
    pub fn play(mut self, actions: &str) -> Self {
        for action in actions.split(',') {
            self.0.play(&Step::parse(action).unwrap()).unwrap_or_else(|fault| panic!("{action}: {fault}"));
        }
        self
    }

    /// The code of the rule that stops the player on turn from raising to this total.
    #[track_caller]
    pub fn refused_raise(&self, to: u64) -> String {
        let hand = &self.0.hand;
        hand.raise(hand.turn().unwrap(), Chips(to)).expect_err("the raise is legal").code.into_owned()
    }

    #[track_caller]
    pub fn finishing_stacks(mut self) -> Vec<u64> {
        assert!(self.0.finish(), "the hand is not over");
        self.0.hand.dealt_in.iter().map(|seat| self.0.hand[seat].stack.0).collect()
    }
}

pub fn cards<C: FromIterator<Card>>(text: &str) -> C {
    (0..text.len()).step_by(2).map(|start| text[start..start + 2].parse().unwrap()).collect()
}
