//! Cuts a reader's history into hands.

use parlor_core::{Recollection, Seat, Timestamp};

use crate::hand::Hand;
use crate::{Chips, Event, Holdem};

/// A finished hand, as far as the reader saw it.
pub(super) struct SeenHand<'a> {
    pub number: u64,
    pub started: Timestamp,
    pub small_blind: Chips,
    pub big_blind: Chips,
    /// Before the blinds, and after the pots. `end` has every card that the reader saw, even afterwards.
    pub start: Hand,
    pub end: Hand,
    /// Up to `hand_ended`, and from there to the next hand.
    pub events: Vec<&'a Event>,
    pub aftermath: Vec<&'a Event>,
}

pub(super) fn finished(known: &Recollection<Holdem>) -> impl Iterator<Item = SeenHand<'_>> {
    known
        .history
        .chunk_by(|_, (_, next)| !matches!(next, Event::HandStarted { .. }))
        .filter_map(SeenHand::read)
}

impl<'a> SeenHand<'a> {
    /// From the first seat after the button.
    pub fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        self.start.dealt_in.clockwise_after(self.start.positions.button)
    }

    fn read(history: &'a [(Timestamp, Event)]) -> Option<Self> {
        let ((started, first), rest) = history.split_first()?;
        let Event::HandStarted {
            hand: number, variant, positions, small_blind, big_blind, ref players, ..
        } = *first
        else {
            return None;
        };
        let mut events = Vec::from_iter(rest.iter().map(|(_, event)| event));
        let aftermath = events.split_off(events.iter().position(|event| **event == Event::HandEnded)?);
        let start = Hand::new(variant, positions, big_blind, players);
        let mut end = start.clone();
        events.iter().chain(&aftermath).for_each(|event| end.apply(event));
        Some(Self { number, started: *started, small_blind, big_blind, start, end, events, aftermath })
    }

    /// In UTC.
    pub fn date(&self) -> time::UtcDateTime {
        let seconds = (self.started.0 / 1000).cast_signed();
        time::UtcDateTime::from_unix_timestamp(seconds).unwrap_or(time::UtcDateTime::UNIX_EPOCH)
    }
}
