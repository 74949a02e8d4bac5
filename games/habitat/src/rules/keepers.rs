//! A keeper holds a clue and answers questions about it. A hosted keeper runs in the server, and never lies. A
//! player's own keeper runs elsewhere: the server has only its commitment, and checks its answers at the end.

use parlor_core::Seat;
use serde::{Deserialize, Serialize};

use super::board::Board;
use crate::puzzle::{Clue, Map, Spaces};
use crate::{Colour, Event, Fault, Finding, Kind, Wait};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Keepers {
    /// Each colour's clue, with the spaces that it allows. A sealed room has none.
    hosted: [Option<(Clue, Spaces)>; 5],
    /// The commitment to each colour's clue. Only a sealed room has them.
    pub commitments: Vec<String>,
    /// The opened clues, in seat order. The list is empty for a seat that did not open its clues.
    pub opened: [Option<Vec<Clue>>; 5],
    claims: Vec<Claim>,
}

/// A statement by a player's own keeper, which is checked once the clue is opened.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Claim {
    colour: Colour,
    fault: Fault,
    /// No truthful token of this kind could go on any of these spaces.
    never: (Kind, Spaces),
}

impl Keepers {
    pub fn is_sealed(&self) -> bool {
        !self.commitments.is_empty()
    }

    pub fn clues_of(&self, board: &Board, seat: Seat) -> Vec<Clue> {
        board
            .colours_of(seat)
            .filter_map(|colour| self.hosted[board.index(colour)])
            .map(|(clue, _)| clue)
            .collect()
    }

    /// Where this colour's keeper would let a token go. An outside keeper is not asked.
    pub fn permits(&self, board: &Board, colour: Colour, kind: Kind) -> Spaces {
        self.hosted[board.index(colour)].map_or(Spaces::ALL, |(_, allowed)| kind.truthful(allowed))
    }

    /// What a hosted keeper says to the board, if it has anything to say.
    pub fn reply(&self, board: &Board) -> Option<Event> {
        match board.waiting? {
            Wait::Answer { seat, clue, space } => {
                let colour = Colour { seat, clue };
                let (_, allowed) = self.hosted[board.index(colour)]?;
                Some(Event::Placed(board.token(
                    colour,
                    if allowed.contains(space) { Kind::Disc } else { Kind::Cube },
                    space,
                )))
            }
            Wait::Token { seat, kind } => {
                let has_no_space =
                    |colour| (board.free_for(colour) & self.permits(board, colour, kind)).is_empty();
                board.colours_owing(seat, kind).all(has_no_space).then_some(Event::PlacedNone { seat, kind })
            }
            Wait::Move { .. } => None,
        }
    }

    /// Checks every claim against the opened clues.
    pub fn audit(&self, board: &Board, map: &Map) -> Vec<Finding> {
        let opened = |seat| self.opened[board.place_of(seat)].as_deref().unwrap_or_default();
        let false_claims =
            self.claims.iter().filter_map(|&Claim { colour, fault, never: (kind, spaces) }| {
                let allowed = opened(colour.seat).get(usize::from(colour.clue))?.allows(map);
                Some(Finding {
                    seat: colour.seat,
                    fault,
                    space: Some((spaces & kind.truthful(allowed)).iter().next()?),
                })
            });
        let unopened = board.seats.iter().filter(|seat| opened(**seat).is_empty());
        false_claims
            .chain(unopened.map(|&seat| Finding { seat, fault: Fault::NotOpened, space: None }))
            .collect()
    }

    /// `board` is as it stood before the event.
    pub fn apply(&mut self, event: &Event, board: &Board, map: &Map) {
        match *event {
            Event::MapLaid { ref commitments, .. } => self.commitments.clone_from(commitments),
            Event::CluesDealt { seat, ref clues } => {
                for (colour, &clue) in board.colours_of(seat).zip(clues) {
                    self.hosted[board.index(colour)] = Some((clue, clue.allows(map)));
                }
            }
            Event::Opened { seat, ref clues } => self.opened[board.place_of(seat)] = Some(clues.clone()),
            Event::Placed(token) if self.is_sealed() => {
                let is_answer = matches!(board.waiting, Some(Wait::Answer { .. }));
                let fault = if is_answer { Fault::FalseAnswer } else { Fault::FalsePlacement };
                let opposite = if token.kind == Kind::Disc { Kind::Cube } else { Kind::Disc };
                self.claims.push(Claim {
                    colour: token.colour(),
                    fault,
                    never: (opposite, Spaces::NONE.with(token.space)),
                });
            }
            Event::PlacedNone { seat, kind } if self.is_sealed() => {
                let claim = |colour| Claim {
                    colour,
                    fault: Fault::FalseNoSpace,
                    never: (kind, board.free_for(colour)),
                };
                self.claims.extend(board.colours_owing(seat, kind).map(claim));
            }
            _ => {}
        }
    }
}
