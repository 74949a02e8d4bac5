//! The public game: turns and tokens. It knows no clue. When it needs one it asks, and the answer comes as a later step.

use parlor_core::Seat;
use serde::{Deserialize, Serialize};

use crate::puzzle::{Space, Spaces};
use crate::{Colour, Ending, Event, Kind, Token, Wait};

const OPENING_ROUNDS: usize = 2;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Board {
    /// The seats, in clockwise order.
    pub seats: Vec<Seat>,
    pub tokens: Vec<Token>,
    pub turn: Option<Seat>,
    pub waiting: Option<Wait>,
    pub ending: Option<Ending>,
    /// Counts the times that the board has begun to wait.
    pub waits: u64,
    turns: usize,
    closed: Spaces,
    /// The spaces that hold a token, for each colour.
    occupied: [Spaces; 5],
    inquiry: Option<Inquiry>,
}

/// The question or the search of this turn.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Inquiry {
    space: Space,
    /// The colour that is questioned, or the one that searches.
    colour: Colour,
    is_search: bool,
    disc_due: bool,
    penalty_asked: bool,
}

impl Board {
    pub fn new(seats: Vec<Seat>) -> Self {
        let (closed, occupied) = Default::default();
        Self {
            seats,
            tokens: Vec::new(),
            turn: None,
            waiting: None,
            ending: None,
            waits: 0,
            turns: 0,
            closed,
            occupied,
            inquiry: None,
        }
    }

    pub fn clues_each(&self) -> u8 {
        if self.seats.len() == 2 { 2 } else { 1 }
    }

    pub fn colours_of(&self, seat: Seat) -> impl Iterator<Item = Colour> + use<> {
        (0..self.clues_each()).map(move |clue| Colour { seat, clue })
    }

    /// The position of this colour's clue in a puzzle file's list of clues.
    pub fn index(&self, colour: Colour) -> usize {
        self.place_of(colour.seat) * usize::from(self.clues_each()) + usize::from(colour.clue)
    }

    pub fn place_of(&self, seat: Seat) -> usize {
        self.seats.iter().position(|other| *other == seat).unwrap_or(0)
    }

    /// The `clue` that tokens and actions of this colour carry.
    pub fn label(&self, colour: Colour) -> Option<u8> {
        (self.clues_each() > 1).then_some(colour.clue)
    }

    pub fn token(&self, colour: Colour, kind: Kind, space: Space) -> Token {
        Token { space, seat: colour.seat, kind, clue: self.label(colour) }
    }

    pub fn open(&self) -> Spaces {
        !self.closed
    }

    /// The open spaces where this colour has no token.
    pub fn free_for(&self, colour: Colour) -> Spaces {
        self.open() - self.occupied[self.index(colour)]
    }

    /// The colours in which an owed token may be. A disc is owed in the colour that searched.
    pub fn colours_owing(&self, seat: Seat, kind: Kind) -> impl Iterator<Item = Colour> + use<> {
        let searcher = self.inquiry.map(|inquiry| inquiry.colour);
        self.colours_of(seat).filter(move |colour| kind == Kind::Cube || Some(*colour) == searcher)
    }

    pub fn is_opening(&self) -> bool {
        self.turns <= OPENING_ROUNDS * self.seats.len()
    }

    pub fn searched_space(&self) -> Option<Space> {
        self.inquiry.filter(|inquiry| inquiry.is_search).map(|inquiry| inquiry.space)
    }

    /// What happens next, when the board is waiting for nobody.
    pub fn next(&self) -> Event {
        let Some((seat, inquiry @ Inquiry { space, .. })) = self.turn.zip(self.inquiry) else {
            return self.next_turn();
        };
        if self.closed.contains(space) {
            return if inquiry.penalty_asked {
                self.next_turn()
            } else {
                Event::Owed { seat, kind: Kind::Cube }
            };
        }
        if inquiry.disc_due {
            return Event::Owed { seat, kind: Kind::Disc };
        }
        let others =
            self.seats_after(seat).filter(|other| *other != seat).flat_map(|other| self.colours_of(other));
        let mut to_answer = others.filter(|colour| inquiry.is_search || *colour == inquiry.colour);
        match to_answer.find(|colour| self.free_for(*colour).contains(space)) {
            Some(of) => Event::Asked { of, space },
            None if inquiry.is_search => Event::Ended { ending: Ending::Found { seat, space } },
            None => self.next_turn(),
        }
    }

    pub fn apply(&mut self, event: &Event) {
        match *event {
            Event::TurnBegan { seat, opening } => {
                (self.turn, self.inquiry, self.turns) = (Some(seat), None, self.turns + 1);
                self.wait_for(if opening {
                    Wait::Token { seat, kind: Kind::Cube }
                } else {
                    Wait::Move { seat }
                });
            }
            Event::Questioned { target, space, .. } => self.inquire(space, target, false, false),
            Event::Searched { by, space, repeated } => self.inquire(space, by, true, repeated),
            Event::Asked { of: Colour { seat, clue }, space } => {
                self.wait_for(Wait::Answer { seat, clue, space })
            }
            Event::Owed { seat, kind } => {
                self.inquiry = self.inquiry.map(|it| Inquiry {
                    disc_due: false,
                    penalty_asked: kind == Kind::Cube,
                    ..it
                });
                self.wait_for(Wait::Token { seat, kind });
            }
            Event::Placed(token) => {
                let colour = self.index(token.colour());
                self.occupied[colour] = self.occupied[colour].with(token.space);
                if token.kind == Kind::Cube {
                    self.closed = self.closed.with(token.space);
                }
                self.tokens.push(token);
                self.waiting = None;
            }
            Event::PlacedNone { .. } | Event::Skipped { .. } => self.waiting = None,
            Event::Ended { ending } => (self.ending, self.waiting, self.turn) = (Some(ending), None, None),
            _ => {}
        }
    }

    fn next_turn(&self) -> Event {
        if self.open().is_empty() {
            return Event::Ended { ending: Ending::MapClosed };
        }
        let opening = self.turns < OPENING_ROUNDS * self.seats.len();
        Event::TurnBegan { seat: self.seats[self.turns % self.seats.len()], opening }
    }

    fn seats_after(&self, seat: Seat) -> impl Iterator<Item = Seat> {
        self.seats.iter().copied().cycle().skip(self.place_of(seat) + 1).take(self.seats.len())
    }

    fn inquire(&mut self, space: Space, colour: Colour, is_search: bool, disc_due: bool) {
        self.inquiry = Some(Inquiry { space, colour, is_search, disc_due, penalty_asked: false });
        self.waiting = None;
    }

    fn wait_for(&mut self, wait: Wait) {
        self.waiting = Some(wait);
        self.waits += 1;
    }
}
