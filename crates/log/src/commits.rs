//! Figures about this process's commits, for the operator.

use std::time::Duration;

use parking_lot::Mutex;

static COMMITS: Mutex<Commits> = Mutex::new(Commits {
    seconds: Histogram::new([0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.5, 2.5]),
    jobs: Histogram::new([1.0, 2.0, 4.0, 8.0, 16.0, 32.0, 64.0, 256.0, 1024.0, 4096.0]),
    failed: 0,
});

#[derive(Clone)]
pub struct Commits {
    pub seconds: Histogram,
    pub jobs: Histogram,
    pub failed: u64,
}

#[derive(Clone)]
pub struct Histogram {
    pub bounds: [f64; 10],
    /// How many values were at or below each bound.
    pub within: [u64; 10],
    pub count: u64,
    pub sum: f64,
}

impl Commits {
    pub fn so_far() -> Self {
        COMMITS.lock().clone()
    }

    pub(crate) fn note(took: Duration, jobs: usize, has_failed: bool) {
        let mut commits = COMMITS.lock();
        commits.seconds.add(took.as_secs_f64());
        commits.jobs.add(jobs as f64);
        commits.failed += u64::from(has_failed);
    }
}

impl Histogram {
    const fn new(bounds: [f64; 10]) -> Self {
        Self { bounds, within: [0; 10], count: 0, sum: 0.0 }
    }

    fn add(&mut self, value: f64) {
        for (within, bound) in self.within.iter_mut().zip(self.bounds) {
            *within += u64::from(value <= bound);
        }
        self.count += 1;
        self.sum += value;
    }
}
