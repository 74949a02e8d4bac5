//! The page for Prometheus. Anyone may read it, so it names no room, user or address.

use std::fmt::Display;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use axum::extract::{MatchedPath, Request};
use axum::middleware::Next;
use axum::response::Response;
use parlor_host::refusals;
use parlor_log::{Commits, Histogram};

use super::App;
use super::answers::Metrics;

/// Linux gives times in /proc in these units on all its common platforms.
const TICKS_PER_SECOND: f64 = 100.0;

/// Answers, by the first digit of their status less one.
static ANSWERS: [AtomicU64; 5] = [const { AtomicU64::new(0) }; 5];

#[derive(Default)]
struct Page(String);

/// Only the route's pattern is logged: a real path or query can hold anything.
pub(super) async fn observe(request: Request, next: Next) -> Response {
    let (began, method) = (Instant::now(), request.method().clone());
    let route = request.extensions().get::<MatchedPath>().cloned();
    let response = next.run(request).await;
    let status = response.status().as_u16();
    ANSWERS.get(usize::from(status / 100) - 1).map(|count| count.fetch_add(1, Ordering::Relaxed));
    let route = route.as_ref().map_or("other", MatchedPath::as_str);
    tracing::debug!(%method, route, status, micros = began.elapsed().as_micros() as u64, "answered");
    response
}

pub(super) async fn page(app: App) -> Metrics {
    let (mut page, host, commits) = (Page::default(), &app.host, Commits::so_far());
    page.one("parlor_records_total", "Records stored by live rooms since the start.", host.records_stored());
    page.one("parlor_rooms_awake", "Rooms in memory.", host.rooms_awake());
    page.one("parlor_rooms_stopped", "Rooms that a fault has stopped.", host.rooms_stopped());
    page.one("parlor_sockets", "WebSockets that have said hello.", app.sockets.count());
    let classes =
        (1..).zip(&ANSWERS).map(|(digit, count)| (format!("{digit}xx"), count.load(Ordering::Relaxed)));
    page.counts("parlor_http_requests_total", "HTTP requests, by their answer's status.", "class", classes);
    page.counts("parlor_refusals_total", "Errors sent by HTTP and on sockets.", "code", refusals::so_far());
    page.histogram("parlor_commit_seconds", "How long each commit took.", &commits.seconds);
    page.histogram("parlor_commit_jobs", "How many writes and claims shared each commit.", &commits.jobs);
    page.one("parlor_commit_failures_total", "Commits that the store failed.", commits.failed);
    if let Some((cpu_seconds, resident_bytes)) = own_usage() {
        page.one("process_cpu_seconds_total", "User and system time.", cpu_seconds);
        page.one("process_resident_memory_bytes", "Resident memory.", resident_bytes);
    }
    Metrics(page.0)
}

impl Page {
    fn head(&mut self, name: &str, help: &str, kind: &str) {
        self.0 += &format!("# HELP {name} {help}\n# TYPE {name} {kind}\n");
    }

    fn one(&mut self, name: &str, help: &str, value: impl Display) {
        self.head(name, help, if name.ends_with("_total") { "counter" } else { "gauge" });
        self.0 += &format!("{name} {value}\n");
    }

    fn counts(
        &mut self,
        name: &str,
        help: &str,
        label: &str,
        counts: impl IntoIterator<Item = (String, u64)>,
    ) {
        self.head(name, help, "counter");
        self.0.extend(
            counts.into_iter().map(|(value, count)| format!("{name}{{{label}=\"{value}\"}} {count}\n")),
        );
    }

    fn histogram(&mut self, name: &str, help: &str, Histogram { bounds, within, count, sum }: &Histogram) {
        self.head(name, help, "histogram");
        let buckets = bounds.iter().map(f64::to_string).zip(within).chain([("+Inf".to_owned(), count)]);
        self.0.extend(buckets.map(|(bound, count)| format!("{name}_bucket{{le=\"{bound}\"}} {count}\n")));
        self.0 += &format!("{name}_sum {sum}\n{name}_count {count}\n");
    }
}

/// Seconds of CPU and bytes of memory, on Linux.
fn own_usage() -> Option<(f64, u64)> {
    let read = |name| std::fs::read_to_string(format!("/proc/self/{name}")).ok();
    let (stat, status) = (read("stat")?, read("status")?);
    let times = stat.rsplit_once(')')?.1.split_whitespace().skip(11).take(2);
    let ticks: f64 = times.map(|ticks| ticks.parse::<f64>().ok()).sum::<Option<_>>()?;
    let kilobytes: u64 = status.split_once("VmRSS:")?.1.split_whitespace().next()?.parse().ok()?;
    Some((ticks / TICKS_PER_SECOND, kilobytes * 1024))
}
