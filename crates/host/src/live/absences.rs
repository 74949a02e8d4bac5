use std::collections::HashMap;
use std::time::Duration;

use parlor_lobby::UserId;
use tokio::time::Instant;

/// Those who are marked as here but have no socket, and when each becomes away.
#[derive(Default)]
pub(super) struct Absences(HashMap<UserId, Instant>);

impl Absences {
    /// Takes everyone who is missing now, and gives those whose own grace is over.
    pub fn follow(&mut self, missing: Vec<UserId>, now: Instant, grace: Duration) -> Vec<UserId> {
        let before = std::mem::take(&mut self.0);
        let mut away = Vec::new();
        for user in missing {
            let moment = before.get(&user).copied().unwrap_or(now + grace);
            if moment <= now {
                away.push(user);
            } else {
                self.0.insert(user, moment);
            }
        }
        away
    }

    pub fn soonest(&self) -> Option<Instant> {
        self.0.values().min().copied()
    }
}

#[cfg(test)]
#[test]
fn each_absence_has_a_whole_grace_of_its_own() {
    let (mut absences, start) = (Absences::default(), Instant::now());
    let mut away_at = |seconds, missing: &str| {
        let missing = missing.chars().map(|name| UserId(name.to_string().into())).collect();
        let away = absences.follow(missing, start + Duration::from_secs(seconds), Duration::from_secs(3));
        away.iter().map(UserId::to_string).collect::<String>()
    };
    let timeline = [(0, "ac"), (1, "a"), (2, "abc"), (3, "abc"), (4, "bc"), (5, "bc")];
    assert_eq!(timeline.map(|(seconds, missing)| away_at(seconds, missing)), ["", "", "", "a", "", "bc"]);
}
