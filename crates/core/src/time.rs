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
///
/// ```
/// # use parlor_core::{doc_example::*, testkit::*, *};
/// # use std::time::Duration;
/// let start = Timestamp(1000);
/// assert_eq!(Due::after(Duration::from_secs(30)).moment(start), Timestamp(31_000));
/// assert_eq!(Due::At(Timestamp(5000)).moment(start), Timestamp(5000));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Due {
    /// A span of play, such as a turn. It starts again after a restart, so downtime costs no player time.
    AfterMs(u64),
    /// A deadline, such as midnight. A restart does not move it.
    At(Timestamp),
}

/// Sets a timer, replacing one of the same name, or cancels it when `due` is `None`.
///
/// ```
/// # use parlor_core::{doc_example::*, testkit::*, *};
/// let cancel = TimerChange::new(Timer::Turn, None);
/// assert_eq!(with_context(|context| context.cancel_timer(Timer::Turn)).timer_changes(), [cancel]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TimerChange<T> {
    pub timer: T,
    pub due: Option<Due>,
}

const DAY_MS: u64 = 86_400_000;

impl Timestamp {
    /// The midnight, in UTC, at which this day begins.
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// assert_eq!(Timestamp::start_of_day(1), Timestamp(86_400_000));
    /// ```
    pub fn start_of_day(day: u32) -> Self {
        Self(u64::from(day) * DAY_MS)
    }

    /// Whole days since 1970 began, in UTC.
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// assert_eq!([Timestamp(86_399_999).day(), Timestamp(86_400_000).day()], [0, 1]);
    /// ```
    pub fn day(self) -> u32 {
        u32::try_from(self.0 / DAY_MS).unwrap_or(u32::MAX)
    }

    /// The moment that is `span` after this one.
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// # use std::time::Duration;
    /// assert_eq!(Timestamp(500).plus(Duration::from_secs(2)), Timestamp(2500));
    /// ```
    #[must_use]
    pub fn plus(self, span: Duration) -> Self {
        Self(self.0.saturating_add(whole_ms(span)))
    }

    /// The time from `earlier` to this moment, or zero if `earlier` is in fact later.
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// # use std::time::Duration;
    /// assert_eq!(Timestamp(2500).since(Timestamp(500)), Duration::from_secs(2));
    /// assert_eq!(Timestamp(500).since(Timestamp(2500)), Duration::ZERO);
    /// ```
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
