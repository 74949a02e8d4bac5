use std::fmt;

use parlor_core::Rejection;

use crate::words::Words;

/// A mistake in a script.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Fault {
    /// It follows "the rules", and holds nothing of the state.
    pub what: &'static str,
    /// It may quote secrets, so only the operator and the author see it.
    pub detail: String,
    /// The file and the line.
    pub place: Option<String>,
}

/// Why an input had no effect.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Failure {
    /// The script called `refuse`.
    Refused(Words),
    Fault(Fault),
}

pub(crate) const TOO_LONG: &str = "ran too long";
pub(crate) const MISUSE: &str = "made a mistake";

impl Fault {
    pub fn new(what: &'static str, detail: impl Into<String>) -> Self {
        Self { what, detail: detail.into(), place: None }
    }

    pub fn for_player(&self, shows_detail: bool) -> Rejection {
        let shown = if shows_detail { self.clone() } else { Self { detail: String::new(), ..self.clone() } };
        Rejection::forbidden("game_fault", format!("Nothing has changed, because {shown}."))
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "the rules {}", self.what)?;
        self.place.iter().try_for_each(|place| write!(formatter, " at {place}"))?;
        // The text may be a player's, and is written to terminals.
        let detail = self.detail.trim_end_matches('.').replace(char::is_control, " ");
        if detail.is_empty() { Ok(()) } else { write!(formatter, ": {detail:.500}") }
    }
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}
