//! The cards of the hand in play, and what they were shuffled from.

use parlor_core::Seated;
use serde::{Deserialize, Serialize};

use crate::{Deck, Digest, Event};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Shoe {
    pub(super) deck: Deck,
    pub(super) board_cards_dealt: usize,
    /// This and `key` are `None` at a table without checkable deals.
    pub secret: Option<Digest>,
    pub(super) key: Option<Digest>,
    /// The randomness that players have added for the next hand.
    pub entropy: Vec<(Seated, Digest)>,
    pub next_commitment: Option<Digest>,
    pub opened_secret: Option<Digest>,
}

impl Shoe {
    pub fn apply(&mut self, event: &Event) {
        match *event {
            Event::SecretDrawn { secret } => self.secret = Some(secret),
            Event::SeedCommitted { commitment, .. } => self.next_commitment = Some(commitment),
            // It is repeated for each new viewer.
            Event::EntropyAdded { seat, player, entropy, .. }
                if self.entropy.iter().all(|(by, _)| by.player != player) =>
            {
                self.entropy.push((Seated { player, seat }, entropy))
            }
            Event::Shuffled { ref deck, key } => (self.deck, self.key) = (deck.clone(), key),
            Event::HandStarted { .. } => {
                self.board_cards_dealt = 0;
                self.entropy.clear();
            }
            Event::BoardDealt { ref cards } | Event::WouldHaveCome { ref cards, .. } => {
                self.board_cards_dealt += cards.len()
            }
            Event::SeedsOpened { secret } => self.opened_secret = Some(secret),
            _ => {}
        }
    }
}
