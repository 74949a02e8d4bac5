//! The table between and around hands. This file holds its state, and folds events into it.

mod blinds;
pub(crate) mod dealer;
mod ledger;
pub(crate) mod moves;
pub(crate) mod seating;

use ledger::{Account, Ledger};
use parlor_core::{Player, Seat, Seated};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::hand::Hand;
use crate::{Chips, Deck, Event, Options};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct State {
    pub(crate) options: Options,
    pub(crate) ledger: Ledger,
    pub(crate) phase: Phase,
    pub(crate) hand_number: u64,
    /// The hand in play, or else the last one.
    pub(crate) hand: Hand,
    /// The seat whose clock runs.
    pub(crate) on_the_clock: Option<Seat>,
    pub(crate) turns_given: u64,
    pub(crate) last_hand: bool,
    deck: Deck,
    cards_dealt: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Phase {
    /// For a second player who has chips and is not sitting out.
    Waiting,
    InHand,
    BetweenHands,
}

impl State {
    pub(crate) fn new(options: &Options, players: &[Seated]) -> Self {
        let mut ledger = Ledger::default();
        for &seated in players {
            ledger.sit_down(seated);
            ledger.buy_in(seated.seat, options.stack);
        }
        Self {
            options: options.clone(),
            ledger,
            phase: Phase::Waiting,
            hand_number: 0,
            hand: Hand::default(),
            on_the_clock: None,
            turns_given: 0,
            last_hand: false,
            deck: Deck::new(),
            cards_dealt: 0,
        }
    }

    /// Whether this player was dealt in at this seat. Someone else may have been.
    pub(crate) fn holds_hand(&self, seated: Seated) -> bool {
        self.hand[seated.seat].player == Some(seated.player)
    }

    pub(crate) fn is_on_the_clock(&self, seated: Seated) -> bool {
        self.on_the_clock == Some(seated.seat) && self.holds_hand(seated)
    }

    /// The seat at which this player can still win a pot. They may have left it.
    fn live_seat(&self, player: Player) -> Option<Seat> {
        let seat = self.hand.live.iter().find(|&seat| self.hand[seat].player == Some(player));
        seat.filter(|_| self.phase == Phase::InHand)
    }

    pub(crate) fn apply(&mut self, event: &Event) {
        match *event {
            Event::HandStarted { hand, variant, positions, least_bet, ref players } => {
                self.hand = Hand::new(variant, positions, least_bet, players);
                (self.phase, self.hand_number, self.cards_dealt) = (Phase::InHand, hand, 0);
                players.iter().for_each(|entry| self.ledger.update(entry.seat, |it| it.owes = Chips::ZERO));
            }
            Event::Shuffled { ref deck } => self.deck.clone_from(deck),
            Event::ToAct { seat } => {
                self.on_the_clock = Some(seat);
                self.turns_given += 1;
            }
            Event::SatDown { seat, player } => self.ledger.sit_down(Seated { player, seat }),
            Event::StoodUp { seat, .. } => self.ledger.stand_up(seat),
            Event::BoughtIn { seat, amount, .. } => self.ledger.buy_in(seat, amount),
            Event::SatOut { seat, .. } => self.ledger.update(seat, |it| it.sitting_out = true),
            Event::SatIn { seat, .. } => self.ledger.update(seat, Account::sit_in),
            Event::MissedBlind { seat, amount } => self.ledger.update(seat, |it| it.owes = amount),
            Event::Waiting => self.phase = Phase::Waiting,
            Event::LastHand => self.last_hand = true,
            _ => self.apply_to_hand(event),
        }
    }

    fn apply_to_hand(&mut self, event: &Event) {
        let payer = event.moves_chips_of().map(|seat| (seat, self.hand[seat].stack));
        self.hand.apply(event);
        // The chips follow the player, who may have left the seat.
        if let Some((seat, before)) = payer
            && let Some(account) = self.hand[seat].player.and_then(|player| self.ledger.of_mut(player))
        {
            account.stack = account.stack + self.hand[seat].stack - before;
        }
        match *event {
            Event::Folded { seat, timed_out } | Event::Checked { seat, timed_out } => {
                self.stop_clock(seat, timed_out)
            }
            Event::Called { seat, .. } | Event::Bet { seat, .. } | Event::Raised { seat, .. } => {
                self.stop_clock(seat, false)
            }
            Event::Dealt { ref cards, .. } => self.cards_dealt += cards.len(),
            Event::BoardDealt { ref cards } => self.cards_dealt += cards.len(),
            Event::HandEnded => (self.phase, self.on_the_clock) = (Phase::BetweenHands, None),
            _ => {}
        }
    }

    fn stop_clock(&mut self, seat: Seat, timed_out: bool) {
        self.on_the_clock.take_if(|waited_for| *waited_for == seat);
        self.ledger
            .update(seat, |it| it.timeouts = if timed_out { it.timeouts.saturating_add(1) } else { 0 });
    }
}
