//! Cuts a reader's history into hands.

use parlor_core::{Player, Seat, Timestamp, ViewerHistory};

use crate::hand::Hand;
use crate::{Chips, Event, Holdem};

/// A finished hand, as far as the reader saw it.
pub(super) struct SeenHand<'a> {
    pub number: u64,
    /// In a room with several.
    pub table: Option<u8>,
    pub started: jiff::Timestamp,
    pub small_blind: Chips,
    pub big_blind: Chips,
    /// Before the blinds, and after the pots. `end` has every card that the reader saw, even afterwards.
    pub start: Hand,
    pub end: Hand,
    /// Up to `hand_ended`, and from there to the next hand.
    pub events: Vec<&'a Event>,
    pub later_events: Vec<&'a Event>,
    known: &'a ViewerHistory<Holdem>,
    /// Where the hand starts in the history.
    position: usize,
}

pub(super) fn finished(known: &ViewerHistory<Holdem>) -> impl Iterator<Item = SeenHand<'_>> {
    let mut next_position = 0;
    let hands = known.history.chunk_by(|_, (_, next)| !super::begins_hand(next) && !next.changes_table());
    hands.filter_map(move |history| {
        let position = next_position;
        next_position += history.len();
        SeenHand::read(known, position, history)
    })
}

impl<'a> SeenHand<'a> {
    /// From the first seat after the button.
    pub fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        self.start.dealt_in.clockwise_after(self.start.positions.button)
    }

    /// The present id of the person who was dealt in at this seat. The seat may have changed hands since.
    pub fn person(&self, seat: Seat) -> Option<Player> {
        self.start[seat].player.map(|player| self.known.person_at(player, self.position))
    }

    fn read(
        known: &'a ViewerHistory<Holdem>,
        position: usize,
        history: &'a [(Timestamp, Event)],
    ) -> Option<Self> {
        let ((started, first), rest) = history.split_first()?;
        let Event::HandStarted {
            hand: number,
            variant,
            positions,
            small_blind,
            big_blind,
            ref players,
            bomb_pot,
            table,
            ..
        } = *first
        else {
            return None;
        };
        let mut events = Vec::from_iter(rest.iter().map(|(_, event)| event));
        let later_events = events.split_off(events.iter().position(|event| **event == Event::HandEnded)?);
        let start = Hand::new(variant, positions, big_blind, players).with_bomb_pot(bomb_pot);
        let mut end = start.clone();
        events.iter().chain(&later_events).for_each(|event| end.apply(event));
        let started = jiff::Timestamp::from_millisecond(started.0.cast_signed()).unwrap_or_default();
        Some(Self {
            number,
            table,
            started,
            small_blind,
            big_blind,
            start,
            end,
            events,
            later_events,
            known,
            position,
        })
    }
}
