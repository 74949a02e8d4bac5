use std::time::Duration;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Milliseconds since 1970 began, in UTC.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema, TS,
)]
pub struct Timestamp(pub u64);

/// When a timer fires.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Due {
    /// A span of play, such as a turn. It starts again after a restart, so downtime costs no player time.
    AfterMs(u64),
    /// A deadline, such as midnight. It stands through a restart.
    At(Timestamp),
}

/// Sets a timer, replacing one of the same name, or cancels it when `due` is `None`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TimerChange<T> {
    pub timer: T,
    pub due: Option<Due>,
}

const DAY_MS: u64 = 86_400_000;

impl Timestamp {
    /// Midnight in UTC.
    pub fn start_of_day(day: u32) -> Self {
        Self(u64::from(day) * DAY_MS)
    }

    /// Whole days since 1970 began, in UTC.
    pub fn day(self) -> u32 {
        u32::try_from(self.0 / DAY_MS).unwrap_or(u32::MAX)
    }

    #[must_use]
    pub fn plus(self, span: Duration) -> Self {
        Self(self.0.saturating_add(whole_ms(span)))
    }

    /// Zero when `earlier` is in fact later.
    pub fn since(self, earlier: Self) -> Duration {
        Duration::from_millis(self.0.saturating_sub(earlier.0))
    }
}

impl Due {
    #[inline]
    pub fn after(span: Duration) -> Self {
        Self::AfterMs(whole_ms(span))
    }

    /// The moment at which a timer that was started at `start` fires.
    pub fn moment(self, start: Timestamp) -> Timestamp {
        match self {
            Self::AfterMs(span_ms) => start.plus(Duration::from_millis(span_ms)),
            Self::At(deadline) => deadline,
        }
    }
}

impl<T> TimerChange<T> {
    pub fn new(timer: T, due: Option<Due>) -> Self {
        Self { timer, due }
    }
}

#[inline]
fn whole_ms(span: Duration) -> u64 {
    u64::try_from(span.as_millis()).unwrap_or(u64::MAX)
}
