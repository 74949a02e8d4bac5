//! A match that was played outside any room, on its way from the simulator to a log. Internal to Parlor.

use serde_json::value::RawValue;

use crate::{Audience, Input, Timestamp};

pub type Json = Box<RawValue>;

/// Seat N is held by player N.
#[derive(Debug)]
pub struct Transcript {
    pub game: String,
    pub options: Json,
    /// By seat.
    pub names: Vec<String>,
    pub steps: Vec<Step>,
}

#[derive(Debug)]
pub struct Step {
    pub at: Timestamp,
    pub input: Input<Json, Json>,
    pub events: Vec<(Audience, Json)>,
}
