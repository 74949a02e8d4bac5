//! What a run finds.

use std::collections::BTreeMap;
use std::fmt;

pub struct Run {
    pub violation: Option<Violation>,
    pub tally: Tally,
    /// Empty unless it was asked for.
    pub trace: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Promise {
    Durability,
    ExactlyOnce,
    OneOrder,
    Secrecy,
    Progress,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Violation(pub Promise, pub String);

/// What happened in a run, to show that the faults were really there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Counted {
    Records,
    Snapshots,
    Acknowledgements,
    Sightings,
    Patches,
    Crashes,
    CrashesBeforeAcknowledgement,
    FailedWrites,
    FailedWritesThatWereStored,
    SlowWrites,
    FencedWrites,
    Takeovers,
    DuplicatedInputs,
    DelayedInputs,
    ClockJumps,
    Letters,
    LostLeases,
    Drains,
    ReconnectStorms,
}

#[derive(Default)]
pub struct Tally(pub BTreeMap<Counted, u64>);

impl Tally {
    pub fn add(&mut self, other: &Self) {
        other.0.iter().for_each(|(what, number)| *self.0.entry(*what).or_default() += number);
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|(what, number)| writeln!(formatter, "{number:>10} {what:?}"))
    }
}

impl fmt::Display for Violation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:?} is broken: {}", self.0, self.1)
    }
}

/// Fails with a violation of a promise, unless a condition holds.
macro_rules! require {
    ($condition:expr, $promise:ident, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::outcome::Violation($crate::outcome::Promise::$promise, format!($($message)+)));
        }
    };
}
pub(crate) use require;
