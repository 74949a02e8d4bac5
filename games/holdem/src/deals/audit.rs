//! Checks the deals that one player saw, trusting nothing but the order of the events.

use std::collections::HashMap;

use parlor_core::{Seat, ViewerHistory};
use serde::Deserialize;

use super::{DeckKey, Digest, commit_to_card, commit_to_seed, seed, table_secret};
use crate::seat_set::SeatSet;
use crate::{Card, Event, Holdem};

/// What a player's record of the deals proves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Audit {
    pub hands: usize,
    /// Each is the card that was committed to at its place in the deck.
    pub cards: usize,
    /// Whether the seeds were opened, and every deck is the shuffle that they give.
    pub shuffles_proven: bool,
}

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum AuditError {
    #[error("this is not a record of deals: {0}")]
    Unreadable(#[from] serde_json::Error),
    #[error("this record has no deals")]
    Empty,
    #[error("hand {hand}: {fault}")]
    Failed { hand: u64, fault: String },
}

#[derive(Deserialize)]
struct Evidence {
    events: Vec<Event>,
}

#[derive(Default)]
struct Deal {
    hand: u64,
    table: Option<u8>,
    seed_commitment: Digest,
    entropy: Vec<Digest>,
    commitments: Vec<Digest>,
    order: Vec<Seat>,
    hole_cards: usize,
    board_cards: usize,
    seen: HashMap<Card, usize>,
    /// The first position and the cards of the event whose salts must come next.
    unproven: Option<(usize, Vec<Card>)>,
}

/// The report `deals.json`: the events that bear on the deals.
pub(crate) fn write_evidence(_: &Holdem, viewer_history: &ViewerHistory<Holdem>) -> String {
    let events = viewer_history.history.iter().map(|(_, event)| event).filter(|event| {
        use Event::*;
        matches!(event, HandStarted { .. } | Dealt { .. } | BoardDealt { .. } | Shown { .. } | Salts { .. })
            || matches!(
                event,
                SeedCommitted { .. } | EntropyAdded { .. } | DeckCommitted { .. } | SeedsOpened { .. }
            )
            || matches!(event, WouldHaveCome { .. } | Viewing { .. } | FinalTable { .. })
    });
    let events = Vec::from_iter(events.map(|event| serde_json::json!(event).to_string())).join(",");
    let before = if viewer_history.is_first_part { r#"{"events":["# } else { "," };
    format!("{before}{events}{}", if viewer_history.is_last_part { "]}" } else { "" })
}

impl Audit {
    /// Checks the text of a `deals.json`.
    pub fn of(text: &str) -> Result<Self, AuditError> {
        let Evidence { events } = serde_json::from_str(text.trim_start_matches('\u{feff}'))?;
        let (mut deals, mut promised, mut opened) = (Vec::<Deal>::new(), HashMap::<u64, Deal>::new(), None);
        // `None` while the reader has come to a table, and has not yet seen a hand begin there.
        let mut last_hand = Some(0);
        for event in &events {
            if let Some(deal) = deals.last_mut().filter(|_| last_hand.is_some()) {
                deal.follow(event).map_err(|fault| failed(deal.hand, fault))?;
            }
            match *event {
                _ if event.changes_table() => (last_hand, promised) = (None, HashMap::new()),
                Event::SeedCommitted { hand, commitment, table } => {
                    let deal = Deal { hand, table, seed_commitment: commitment, ..Deal::default() };
                    if promised.insert(hand, deal).is_some() {
                        return Err(failed(hand, "its seed was committed to twice"));
                    }
                }
                Event::EntropyAdded { hand, entropy, .. } => {
                    let deal = promised
                        .get_mut(&hand)
                        .ok_or_else(|| failed(hand, "randomness was taken out of order"))?;
                    deal.entropy.push(entropy);
                }
                Event::HandStarted { hand, variant, positions, ref players, .. } => {
                    let deal = promised
                        .remove(&hand)
                        .ok_or_else(|| failed(hand, "its seed was not committed to"))?;
                    if last_hand.replace(hand).is_some_and(|last| hand != last + 1) {
                        return Err(failed(hand, "the hand before it is missing"));
                    }
                    let seats: SeatSet = players.iter().map(|starting| starting.seat).collect();
                    let order = seats.clockwise_after(positions.button).collect();
                    deals.push(Deal { order, hole_cards: variant.hole_cards(), ..deal });
                }
                Event::SeedsOpened { secret } => opened = Some(secret),
                _ => {}
            }
        }
        for deal in &deals {
            deal.conclude(opened).map_err(|fault| failed(deal.hand, fault))?;
        }
        let cards = deals.iter().map(|deal| deal.seen.len()).sum();
        let audit = Self { hands: deals.len(), cards, shuffles_proven: opened.is_some() };
        if deals.is_empty() { Err(AuditError::Empty) } else { Ok(audit) }
    }
}

impl Deal {
    fn follow(&mut self, event: &Event) -> Result<(), String> {
        match (self.unproven.take(), event) {
            (Some((first, cards)), Event::Salts { salts }) if salts.len() == cards.len() => {
                return (first..)
                    .zip(cards)
                    .zip(salts)
                    .try_for_each(|((position, card), salt)| self.prove(position, card, *salt));
            }
            (Some(_), _) => return Err(UNPROVEN.to_owned()),
            (None, Event::DeckCommitted { commitments })
                if self.commitments.is_empty() && commitments.len() == 52 =>
            {
                self.commitments.clone_from(commitments);
            }
            (None, Event::DeckCommitted { .. }) => {
                return Err("the deck was not committed to once, in full".to_owned());
            }
            (None, Event::Dealt { seat, cards } | Event::Shown { seat, cards }) => {
                let turn = self
                    .order
                    .iter()
                    .position(|dealt| dealt == seat)
                    .filter(|_| cards.len() == self.hole_cards);
                self.unproven = Some((
                    turn.ok_or("cards appeared that were never dealt")? * self.hole_cards,
                    cards.to_vec(),
                ));
            }
            (None, Event::BoardDealt { cards } | Event::WouldHaveCome { cards, .. }) => {
                self.unproven = Some((self.order.len() * self.hole_cards + self.board_cards, cards.to_vec()));
                self.board_cards += cards.len();
            }
            _ => {}
        }
        Ok(())
    }

    fn prove(&mut self, position: usize, card: Card, salt: Digest) -> Result<(), String> {
        if self.commitments.get(position) != Some(&commit_to_card(salt, card)) {
            return Err(format!("{card} is not the card that was committed to at position {position}"));
        }
        match self.seen.insert(card, position) {
            Some(other) if other != position => Err(format!("{card} is in the deck twice")),
            _ => Ok(()),
        }
    }

    fn conclude(&self, secret: Option<Digest>) -> Result<(), &'static str> {
        if self.unproven.is_some() {
            return Err(UNPROVEN);
        }
        let Some(seed) = secret.map(|secret| seed(table_secret(secret, self.table), self.hand)) else {
            return Ok(());
        };
        if commit_to_seed(seed) != self.seed_commitment {
            return Err("the opened seed is not the one that was committed to");
        }
        let key = DeckKey::new(seed, &self.entropy);
        if key.commitments(&key.deck()) != self.commitments {
            return Err("the deck is not the shuffle that the seed and the players' randomness give");
        }
        Ok(())
    }
}

const UNPROVEN: &str = "cards were shown without their salts";

fn failed(hand: u64, fault: impl Into<String>) -> AuditError {
    AuditError::Failed { hand, fault: fault.into() }
}
