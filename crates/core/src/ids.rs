// The doc comments of these types are copied to TypeScript and to JSON schemas. `cfg_attr` keeps the examples
// out of those.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// One person or bot in one room. Nobody else ever gets this id, so secrets are addressed to it
/// and not to a seat. Someone who leaves and returns has the same id, perhaps in another seat.
#[cfg_attr(doc, doc = "")]
#[cfg_attr(doc, doc = "```")]
#[cfg_attr(doc, doc = "# use parlor_core::{doc_example::*, *};")]
#[cfg_attr(doc, doc = "assert!(Audience::Only(Player(7)).includes(Some(Player(7))));")]
#[cfg_attr(doc, doc = "```")]
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema, TS,
)]
pub struct Player(pub u32);

/// A place at the table, counted clockwise from 0.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema, TS,
)]
pub struct Seat(pub u8);

/// A player and the seat that they hold.
#[cfg_attr(doc, doc = "")]
#[cfg_attr(doc, doc = "```")]
#[cfg_attr(doc, doc = "# use parlor_core::{doc_example::*, *};")]
#[cfg_attr(doc, doc = "assert_eq!(new_race().seated(1), Seated { player: Player(101), seat: Seat(1) });")]
#[cfg_attr(doc, doc = "```")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema, TS)]
pub struct Seated {
    pub player: Player,
    pub seat: Seat,
}

/// The position of a record in a room's log. The first record is 1; 0 is before it.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema, TS,
)]
pub struct Seq(pub u64);

impl Player {
    /// What stands for this player's name in a narration or a result. Names are kept out of the log, so that they
    /// can be changed and erased.
    ///
    /// ```
    /// # use parlor_core::Player;
    /// assert_eq!(format!("{} passes.", Player(3).mention()), "{player:3} passes.");
    /// ```
    pub fn mention(self) -> String {
        format!("{{player:{}}}", self.0)
    }
}

impl Seat {
    /// The seat's number, for indexing a list by seat.
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// let scores = [12, 30];
    /// assert_eq!(scores[Seat(1).index()], 30);
    /// ```
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl Seq {
    /// The position of the record after this one.
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// assert_eq!(Seq::default().next(), Seq(1));
    /// ```
    #[must_use]
    pub const fn next(self) -> Self {
        Self(self.0.saturating_add(1))
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl fmt::Display for Seq {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}
