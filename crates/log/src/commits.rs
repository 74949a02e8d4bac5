//! Figures about this process's commits, for the operator.

use std::time::Duration;

use metrics::{counter, histogram};

pub(crate) fn note(took: Duration, jobs: usize, has_failed: bool) {
    histogram!("parlor_commit_seconds").record(took);
    histogram!("parlor_commit_jobs").record(jobs as f64);
    counter!("parlor_commit_failures_total").increment(has_failed.into());
}
