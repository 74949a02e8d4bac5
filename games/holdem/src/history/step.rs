//! The notation of one action, such as `p3 cbr 600 # a big one`.

use arrayvec::ArrayVec;
use parlor_core::Seat;

use super::{Amount, Fault};
use crate::Card;

/// `None` is a card that the record does not know.
pub(crate) type Cards = ArrayVec<Option<Card>, 5>;

/// `p1` is seat 0.
#[derive(Clone, Debug)]
pub(crate) enum Step {
    DealHole(Seat, Cards),
    DealBoard(Cards),
    Fold(Seat),
    CheckOrCall(Seat),
    RaiseTo(Seat, Amount),
    /// Without cards, it shows those that were dealt.
    Show(Seat, Option<Cards>),
    Muck(Seat),
    Comment,
}

impl Step {
    pub fn parse(text: &str) -> Result<Self, Fault> {
        let action = text.split_once('#').map_or(text, |(action, _)| action);
        let words: ArrayVec<&str, 5> = action.split_whitespace().take(5).collect();
        Ok(match words[..] {
            [] => Self::Comment,
            ["d", "dh", who, dealt] => Self::DealHole(seat(who)?, cards(dealt)?),
            ["d", "db", dealt] => Self::DealBoard(cards(dealt)?),
            [who, "f"] => Self::Fold(seat(who)?),
            [who, "cc"] => Self::CheckOrCall(seat(who)?),
            [who, "cbr", total] => Self::RaiseTo(seat(who)?, Amount::parse(total)?),
            [who, "sm"] => Self::Muck(seat(who)?),
            [who, "sm", "-"] => Self::Show(seat(who)?, None),
            [who, "sm", shown] => Self::Show(seat(who)?, Some(cards(shown)?)),
            _ => return Err(KNOWN_ACTIONS.into()),
        })
    }

    pub fn seat(&self) -> Option<Seat> {
        match *self {
            Self::DealHole(seat, _) | Self::RaiseTo(seat, _) | Self::Show(seat, _) => Some(seat),
            Self::Fold(seat) | Self::CheckOrCall(seat) | Self::Muck(seat) => Some(seat),
            Self::DealBoard(_) | Self::Comment => None,
        }
    }
}

pub(crate) fn label(seat: Seat) -> String {
    format!("p{}", seat.index() + 1)
}

const KNOWN_ACTIONS: &str = "That is no action of this game. They are written like \
    'd dh p1 AsKd', 'd db Jc3d5c', 'p1 f', 'p1 cc', 'p1 cbr 600' and 'p1 sm AsKd'.";

fn seat(word: &str) -> Result<Seat, Fault> {
    let index = word.strip_prefix('p').and_then(|number| number.parse::<u8>().ok()?.checked_sub(1));
    index.map(Seat).ok_or_else(|| "Players are written p1, p2 and so on.".into())
}

fn cards(word: &str) -> Result<Cards, Fault> {
    let (mut rest, mut cards) = (word, Cards::new());
    while !rest.is_empty() {
        let not_a_card = || Fault::from("A card is a rank and a suit, such as As or Td, or ?? when unknown.");
        let card;
        (card, rest) = rest.split_at_checked(2).ok_or_else(not_a_card)?;
        // A card of which only the rank or the suit is known cannot be ranked either.
        let known = match card.as_bytes() {
            [b'?', b'?' | b'c' | b'd' | b'h' | b's'] => None,
            [b'2'..=b'9' | b'T' | b'J' | b'Q' | b'K' | b'A', b'?'] => None,
            _ => Some(card.parse().map_err(|_| not_a_card())?),
        };
        cards.try_push(known).map_err(|_| "That is too many cards.")?;
    }
    Ok(cards)
}
