//! Playing on from a moment of a finished game, with hosted keepers that hold the opened clues.

use parlor_core::Fork;

use super::State;
use crate::puzzle::Clue;
use crate::{Event, Habitat, Options, Token};

/// There is no fork if a clue was never opened, or if a false token of a sealed room is on the map.
pub(super) fn at(moment: &State, end: &State) -> Option<Fork<Habitat>> {
    let board = &moment.board;
    let opened = |seat| end.keepers.opened[board.place_of(seat)].clone().filter(|clues| !clues.is_empty());
    let hands: Vec<Vec<Clue>> = board.seats.iter().map(|seat| opened(*seat)).collect::<Option<_>>()?;
    let allowed = Vec::from_iter(hands.iter().flatten().map(|clue| clue.allows(&moment.map)));
    let is_true = |token: &Token| {
        allowed
            .get(board.index(token.colour()))
            .is_some_and(|it| token.kind.truthful(*it).contains(token.space))
    };
    if board.ending.is_some() || !board.tokens.iter().all(is_true) {
        return None;
    }
    let advanced = moment.advanced;
    let options = Options { advanced, puzzle: None, sealed: None, players: None, ..moment.options };
    let laid = Event::MapLaid { map: Box::new(moment.map.clone()), advanced, commitments: Vec::new() };
    let fork = Fork::new(options, board.seats.clone()).announce(laid).keep(is_play);
    let dealt = board.seats.iter().zip(hands);
    Some(dealt.fold(fork, |fork, (&seat, clues)| fork.tell(seat, Event::CluesDealt { seat, clues })))
}

/// Whether a fork keeps this event. It drops those that say who was away or left.
fn is_play(event: &Event) -> bool {
    matches!(
        event,
        Event::TurnBegan { .. }
            | Event::Questioned { .. }
            | Event::Searched { .. }
            | Event::Asked { .. }
            | Event::Owed { .. }
            | Event::Placed(_)
            | Event::PlacedNone { .. }
            | Event::Skipped { .. }
    )
}
