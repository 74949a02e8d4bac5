//! Drives a hand from text in the notation of poker hand histories, where `p1` is the first seat after the button.

use parlor_core::{Player, Rejection, Seat};

use crate::hand::Hand;
use crate::{Card, Chips, Entry, Event, Positions, Post, Variant};

pub struct Script(pub Hand);

impl Script {
    /// No-limit with blinds of 5 and 10.
    pub fn new(stacks: &[u64]) -> Self {
        Self::with_stakes(Variant::NoLimitHoldem, stacks, &[], &[5, 10])
    }

    /// `blinds` are the small blind, the big blind and any straddle.
    pub fn with_stakes(variant: Variant, stacks: &[u64], antes: &[u64], blinds: &[u64]) -> Self {
        let entry =
            |(seat, &stack)| Entry { seat: Seat(seat), player: Player(seat.into()), stack: Chips(stack) };
        let players = Vec::from_iter((0..).zip(stacks).map(entry));
        let posters = if stacks.len() == 2 { [1, 0, 2] } else { [0, 1, 2] }.map(Seat);
        let button = Seat(stacks.len() as u8 - 1);
        let positions = Positions { button, small_blind: posters[0], big_blind: posters[1] };
        let mut hand = Hand::new(variant, positions, Chips(blinds[1]), &players);
        let antes = posters.into_iter().chain((3..).map(Seat)).zip(std::iter::repeat(Post::Ante)).zip(antes);
        let blinds = posters.into_iter().zip([Post::SmallBlind, Post::BigBlind, Post::Straddle]).zip(blinds);
        for ((seat, post), &due) in antes.chain(blinds).filter(|(_, due)| **due > 0) {
            hand.apply(&hand.post(seat, post, Chips(due)));
        }
        Self(hand)
    }

    /// Actions are separated by commas.
    #[track_caller]
    pub fn play(mut self, actions: &str) -> Self {
        for action in actions.split(',') {
            let event = self.event(action).unwrap_or_else(|refusal| panic!("{action}: {refusal}"));
            self.0.apply(&event);
        }
        self
    }

    #[track_caller]
    pub fn refusal(&mut self, action: &str) -> String {
        self.event(action).expect_err("the action is legal").code.into_owned()
    }

    #[track_caller]
    pub fn finishing_stacks(mut self) -> Vec<u64> {
        assert_eq!((self.0.turn(), self.0.cards_due()), (None, None), "the hand is not over");
        self.return_unmatched();
        self.0.clone().award(|won| self.0.apply(&won));
        self.0.dealt_in.iter().map(|seat| self.0[seat].stack.0).collect()
    }

    fn event(&mut self, action: &str) -> Result<Event, Rejection> {
        if self.0.turn().is_none() {
            self.return_unmatched();
        }
        let (hand, words) = (&self.0, Vec::from_iter(action.split_whitespace()));
        let out_of_turn = Rejection::forbidden("out_of_turn", "out of turn");
        match words[..] {
            ["d", "dh", who, text] => Ok(Event::Dealt { seat: seat(who), cards: cards(text) }),
            ["d", "twice"] => Ok(Event::RunningTwice),
            ["d", "db", text] if hand.turn().is_none() => Ok(Event::BoardDealt { cards: cards(text) }),
            ["d", ..] => Err(out_of_turn),
            [who, "sm"] => Ok(Event::Mucked { seat: seat(who) }),
            [who, "sm", "-"] => Ok(Event::Shown { seat: seat(who), cards: hand[seat(who)].cards.clone() }),
            [who, "sm", text] => Ok(Event::Shown { seat: seat(who), cards: cards(text) }),
            [who, ..] if hand.turn() != Some(seat(who)) => Err(out_of_turn),
            [who, "f"] => Ok(Event::Folded { seat: seat(who), timed_out: false }),
            [who, "cc"] => hand.check(seat(who)).or_else(|_| hand.call(seat(who))),
            [who, "cbr", to] => hand.raise(seat(who), Chips(to.parse().unwrap())),
            _ => panic!("{action} is not an action"),
        }
    }

    fn return_unmatched(&mut self) {
        if let Some(returned) = self.0.return_unmatched() {
            self.0.apply(&returned);
        }
    }
}

pub fn cards<C: FromIterator<Card>>(text: &str) -> C {
    (0..text.len()).step_by(2).map(|start| text[start..start + 2].parse().unwrap()).collect()
}

fn seat(who: &str) -> Seat {
    Seat(who[1..].parse::<u8>().unwrap() - 1)
}
