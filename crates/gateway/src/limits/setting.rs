use std::str::FromStr;
use std::time::Duration;

use Value::{Count, Rate, Size};

/// Each is above what a party of forty behind one address brings.
const DEFAULTS: [(&str, Value); 23] = [
    ("message-bytes", Size(65_536)),
    ("nesting", Size(32)),
    ("name-chars", Size(40)),
    ("chat-chars", Size(500)),
    ("guests", Rate(120, 1.0)),
    ("passwords", Rate(60, 0.5)),
    ("profile", Rate(20, 0.2)),
    ("invitations", Rate(200, 2.0)),
    ("public-reads", Rate(400, 40.0)),
    ("new-rooms", Rate(30, 0.2)),
    ("new-rooms-per-address", Rate(200, 1.0)),
    ("chat", Rate(20, 2.0)),
    ("club-changes", Rate(100, 1.0)),
    ("reports", Rate(60, 3.0)),
    ("requests", Rate(300, 100.0)),
    ("work", Rate(3000, 200.0)),
    ("reports-at-once", Count(16)),
    ("connections-per-address", Count(500)),
    ("open-rooms", Count(100)),
    ("rooms-per-socket", Count(64)),
    ("sockets-per-user", Count(100)),
    ("sockets-per-address", Count(500)),
    ("sockets-before-hello", Count(120)),
];

/// One limit with another value than its default, as in `chat=20/2` or `name-chars=60`.
#[derive(Clone, Copy, Debug)]
pub struct Limit(&'static str, Value);

#[derive(Clone, Copy, Debug)]
enum Value {
    Size(u32),
    Count(u32),
    /// So many at once, and then so many a second.
    Rate(u32, f64),
}

pub(super) struct Settings<'a> {
    on: bool,
    changes: &'a [Limit],
}

impl FromStr for Limit {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, value) = text.split_once('=').ok_or("write it as NAME=VALUE")?;
        let (name, default) =
            DEFAULTS.into_iter().find(|(known, _)| *known == name.trim()).ok_or_else(|| {
                format!("there is no such limit; there are: {}", DEFAULTS.map(|(name, _)| name).join(", "))
            })?;
        let number =
            |text: &str| text.trim().parse().ok().filter(|number| (1..=100_000_000).contains(number));
        let rate = |(burst, pace): (&str, &str)| {
            Some(Rate(number(burst)?, pace.trim().parse().ok().filter(|pace| (0.001..=1e6).contains(pace))?))
        };
        let whole = "a whole number from 1 to 100,000,000";
        let (parsed, form) = match default {
            Size(_) => (number(value).map(Size), whole),
            Count(_) => (number(value).map(Count), whole),
            Rate(..) => (value.split_once('/').and_then(rate), "AT_ONCE/PER_SECOND, such as 20/0.5"),
        };
        parsed.map(|value| Self(name, value)).ok_or_else(|| format!("`{name}` takes {form}"))
    }
}

impl<'a> Settings<'a> {
    pub fn new(on: bool, changes: &'a [Limit]) -> Self {
        Self { on, changes }
    }

    pub fn size(&self, name: &str) -> usize {
        let (Size(most) | Count(most) | Rate(most, _)) = self.value(name);
        most as usize
    }

    pub fn count(&self, name: &str) -> Option<usize> {
        self.on.then(|| self.size(name))
    }

    /// The burst, and the interval after it.
    pub fn rate(&self, name: &str) -> Option<(u32, Duration)> {
        let Rate(burst, per_second) = self.value(name) else { unreachable!("{name} is not a rate") };
        self.on.then(|| (burst, Duration::from_secs_f64(1.0 / per_second)))
    }

    fn value(&self, name: &str) -> Value {
        let changed = self.changes.iter().rev().map(|Limit(name, value)| (*name, *value));
        changed.chain(DEFAULTS).find(|(known, _)| *known == name).expect("the limit has a default").1
    }
}

#[cfg(test)]
#[test]
fn the_manual_states_every_default() {
    for (name, value) in DEFAULTS {
        let shown = match value {
            Size(most) | Count(most) => most.to_string(),
            Rate(burst, per_second) => format!("{burst}/{per_second}"),
        };
        let row = format!("| `{name}` | {shown} |");
        assert!(include_str!("../../../../docs/hosting.md").contains(&row), "{row}");
    }
}
