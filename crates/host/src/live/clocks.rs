use std::time::Duration;

use parlor_core::{Due, Seq, Timestamp};
use parlor_room::Timer;
use parlor_room::json::Json;
use parlor_room::wire::RunningTimer;
use tokio::time::Instant;

/// How soon a timer that could not be decided is tried again.
const RETRY_DELAY: Duration = Duration::from_secs(1);

/// The running side of a room's timers. Spans run on the monotonic clock, from when they were set or
/// the room was loaded; so downtime, or a change of the system's time, costs no player time.
#[derive(Default)]
pub(super) struct Clocks {
    running: Vec<Clock>,
    /// No timer fires before this.
    held_until: Option<Instant>,
    /// While the room rests, spans do not run. Deadlines do.
    is_resting: bool,
}

struct Clock {
    timer: Timer,
    started: Instant,
    total: Duration,
}

impl Clocks {
    /// Starts the timers that are new, and keeps the others running.
    pub fn follow(&mut self, timers: &[Timer], now: Timestamp) {
        self.running.retain(|clock| timers.iter().any(|timer| identity(timer) == identity(&clock.timer)));
        for timer in timers {
            if self.running.iter().all(|clock| identity(timer) != identity(&clock.timer)) {
                self.running.push(Clock {
                    timer: timer.clone(),
                    started: Instant::now(),
                    total: timer.due.moment(now).since(now),
                });
            }
        }
    }

    /// While nobody can move, nobody loses time: spans start again, and deadlines wait a moment.
    pub fn hold(&mut self) {
        self.running.iter_mut().for_each(|clock| clock.started = Instant::now());
        self.held_until = Some(Instant::now() + RETRY_DELAY);
    }

    /// After a rest, spans start again.
    pub fn rest(&mut self, is_resting: bool) {
        if std::mem::replace(&mut self.is_resting, is_resting) {
            self.running.iter_mut().for_each(|clock| clock.started = Instant::now());
        }
    }

    pub fn soonest(&self, now: Timestamp) -> Option<Duration> {
        self.ticking().map(|clock| clock.remaining(now).max(self.hold_left())).min()
    }

    pub fn expired(&self, now: Timestamp) -> Option<Json> {
        let expired =
            self.ticking().filter(|clock| clock.remaining(now).is_zero() && self.hold_left().is_zero());
        expired.max_by_key(|clock| clock.overdue(now)).map(|clock| clock.timer.name.clone())
    }

    /// The timer that will run out first.
    pub fn next(&self, now: Timestamp) -> Option<Json> {
        self.running.iter().min_by_key(|clock| clock.remaining(now)).map(|clock| clock.timer.name.clone())
    }

    /// Spans run only while the room is awake.
    pub fn has_span(&self) -> bool {
        self.ticking().any(|clock| !matches!(clock.timer.due, Due::At(_)))
    }

    pub fn first_deadline(&self) -> Option<Timestamp> {
        self.running
            .iter()
            .filter_map(|clock| if let Due::At(deadline) = clock.timer.due { Some(deadline) } else { None })
            .min()
    }

    pub fn running(&self, now: Timestamp) -> Vec<RunningTimer> {
        let running = |clock: &Clock| RunningTimer {
            timer: clock.timer.name.clone(),
            remaining_ms: clock.remaining(now).as_millis() as u64,
            total_ms: clock.total.as_millis() as u64,
        };
        self.running.iter().map(running).collect()
    }

    fn ticking(&self) -> impl Iterator<Item = &Clock> {
        self.running.iter().filter(|clock| !self.is_resting || matches!(clock.timer.due, Due::At(_)))
    }

    fn hold_left(&self) -> Duration {
        self.held_until.map_or(Duration::ZERO, |until| until.saturating_duration_since(Instant::now()))
    }
}

impl Clock {
    fn remaining(&self, now: Timestamp) -> Duration {
        match self.timer.due {
            Due::At(deadline) => deadline.since(now),
            _ => self.total.saturating_sub(self.started.elapsed()),
        }
    }

    fn overdue(&self, now: Timestamp) -> Duration {
        match self.timer.due {
            Due::At(deadline) => now.since(deadline),
            _ => self.started.elapsed().saturating_sub(self.total),
        }
    }
}

fn identity(timer: &Timer) -> (Seq, &str) {
    (timer.set_by, timer.name.get())
}
