use std::io;

use parlor_core::transcript::Transcript;

use crate::plan::Entrant;
use crate::tally::Tally;

#[derive(Debug)]
pub struct Outcome {
    pub players: Vec<Entrant>,
    pub tally: Tally,
    /// What the game calls its scores, if it has them.
    pub score_name: Option<&'static str>,
}

#[derive(Debug, thiserror::Error)]
pub enum SimError {
    #[error("{0}")]
    Plan(String),
    /// The transcript stops before the input that failed.
    #[error("match {number} failed: {cause}")]
    Match { number: u64, cause: String, transcript: Box<Transcript> },
    #[error(transparent)]
    Output(#[from] io::Error),
}
