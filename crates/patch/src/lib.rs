//! The change from one JSON value to another, in the format of docs/patches.md.
//!
//! A change is made from the two values and nothing else, so it tells its reader no more than they do.
//! Internal to Parlor: only the format is stable.

mod apply;
mod diff;
mod known;
mod scan;
mod serializer;
mod split;
mod tree;

pub use apply::{Patcher, apply};
pub use diff::{Differ, KeyOrder};
pub use split::Split;
pub use tree::Tree;

/// The first item of a change that is a new array.
const NEW_ARRAY: i64 = -1;
/// The first item of a change that is a new array of hexadecimal strings.
const HEX_ARRAY: i64 = -2;
