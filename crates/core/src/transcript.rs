//! A match that the simulator played, in a form that can be stored as a room's log. Internal to Parlor.

use serde_json::value::RawValue;

use crate::{Audience, Input, Timestamp};

pub type Json = Box<RawValue>;

/// In a transcript, seat N is always held by player N.
#[derive(Debug)]
pub struct Transcript {
    pub game: String,
    pub options: Json,
    /// The players' names, by seat.
    pub names: Vec<String>,
    pub steps: Vec<Step>,
}

#[derive(Debug)]
pub struct Step {
    pub at: Timestamp,
    pub input: Input<Json, Json>,
    pub events: Vec<(Audience, Json)>,
}
