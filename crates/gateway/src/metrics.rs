//! The figures for Prometheus. Anyone may read them, so they name no room, user or address.

use std::collections::BTreeSet;
use std::convert::Infallible;
use std::sync::LazyLock;
use std::time::Duration;

use metrics::{counter, describe_counter, describe_gauge, describe_histogram, gauge};
use metrics_exporter_prometheus::{Matcher, PrometheusBuilder, PrometheusHandle};
use parking_lot::Mutex;
use parlor_host::Counts;

const COMMIT_SECONDS: [f64; 10] = [0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.5, 2.5];
const COMMIT_JOBS: [f64; 10] = [1.0, 2.0, 4.0, 8.0, 16.0, 32.0, 64.0, 256.0, 1024.0, 4096.0];
const STATUS_CLASSES: [&str; 5] = ["1xx", "2xx", "3xx", "4xx", "5xx"];
/// Games name their own codes, and a service could name ever new ones.
const MOST_CODES: usize = 300;
/// Linux gives times in /proc in these units on all its common platforms.
const TICKS_PER_SECOND: f64 = 100.0;

static CODES: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
static PAGE: LazyLock<PrometheusHandle> = LazyLock::new(install);

/// The exporter keeps every sample of a histogram until it is asked to add them up.
pub(crate) async fn keep_up() -> Infallible {
    loop {
        PAGE.run_upkeep();
        tokio::time::sleep(Duration::from_secs(5)).await;
    }
}

pub(crate) fn note_answer(status: u16) {
    if let Some(class) = STATUS_CLASSES.get(usize::from(status / 100) - 1) {
        counter!("parlor_http_requests_total", "class" => *class).increment(1);
    }
}

pub(crate) fn note_refusal(code: &str) {
    let mut known = CODES.lock();
    let is_plain = code.len() <= 64 && code.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    let code = if is_plain && (known.len() < MOST_CODES || known.contains(code)) { code } else { "other" };
    known.insert(code.to_owned());
    counter!("parlor_refusals_total", "code" => code.to_owned()).increment(1);
}

pub(crate) fn page(counts: &Counts, sockets: usize) -> String {
    counter!("parlor_records_total").absolute(counts.records_stored);
    gauge!("parlor_rooms_awake").set(counts.rooms_awake as f64);
    gauge!("parlor_rooms_stopped").set(counts.rooms_stopped as f64);
    gauge!("parlor_sockets").set(sockets as f64);
    if let Some((cpu_seconds, resident_bytes)) = own_usage() {
        // The library's counters hold only whole numbers.
        gauge!("process_cpu_seconds_total").set(cpu_seconds);
        gauge!("process_resident_memory_bytes").set(resident_bytes as f64);
    }
    PAGE.render()
}

fn install() -> PrometheusHandle {
    let buckets = |builder: PrometheusBuilder, name: &str, bounds: &[f64]| {
        builder.set_buckets_for_metric(Matcher::Full(name.to_owned()), bounds).expect("there are bounds")
    };
    let builder = buckets(PrometheusBuilder::new(), "parlor_commit_seconds", &COMMIT_SECONDS);
    let recorder = buckets(builder, "parlor_commit_jobs", &COMMIT_JOBS).build_recorder();
    let handle = recorder.handle();
    if metrics::set_global_recorder(recorder).is_err() {
        tracing::warn!(
            "this program has a metrics recorder of its own, so Parlor's figures go there and not to /metrics"
        );
    }
    describe_counter!("parlor_records_total", "Records stored by live rooms since the start.");
    describe_gauge!("parlor_rooms_awake", "Rooms in memory.");
    describe_gauge!("parlor_rooms_stopped", "Rooms that a fault has stopped.");
    describe_gauge!("parlor_sockets", "WebSockets that have said hello.");
    describe_counter!("parlor_http_requests_total", "HTTP requests, by their answer's status.");
    describe_counter!("parlor_refusals_total", "Errors sent by HTTP and on sockets.");
    describe_histogram!("parlor_commit_seconds", "How long each commit took.");
    describe_histogram!("parlor_commit_jobs", "How many writes and claims shared each commit.");
    describe_counter!("parlor_commit_failures_total", "Commits that the store failed.");
    describe_gauge!("process_cpu_seconds_total", "User and system time.");
    describe_gauge!("process_resident_memory_bytes", "Resident memory.");
    // A figure is shown only once it has been named, and these must be there from the start.
    STATUS_CLASSES
        .into_iter()
        .for_each(|class| counter!("parlor_http_requests_total", "class" => class).increment(0));
    counter!("parlor_commit_failures_total").increment(0);
    drop([metrics::histogram!("parlor_commit_seconds"), metrics::histogram!("parlor_commit_jobs")]);
    handle
}

/// Seconds of CPU and bytes of memory, on Linux.
pub(crate) fn own_usage() -> Option<(f64, u64)> {
    let read = |name| std::fs::read_to_string(format!("/proc/self/{name}")).ok();
    let (stat, status) = (read("stat")?, read("status")?);
    let times = stat.rsplit_once(')')?.1.split_whitespace().skip(11).take(2);
    let ticks: f64 = times.map(|ticks| ticks.parse::<f64>().ok()).sum::<Option<_>>()?;
    let kilobytes: u64 = status.split_once("VmRSS:")?.1.split_whitespace().next()?.parse().ok()?;
    Some((ticks / TICKS_PER_SECOND, kilobytes * 1024))
}
