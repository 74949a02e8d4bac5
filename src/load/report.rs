use std::collections::BTreeMap;
use std::time::Duration;

use hdrhistogram::Histogram;
use serde_json::{Value, json};

const QUANTILES: [(&str, f64); 5] =
    [("p50", 0.5), ("p90", 0.9), ("p99", 0.99), ("p99.9", 0.999), ("max", 1.0)];
const BAR_WIDTH: f64 = 50.0;

pub struct Report {
    latencies_us: Histogram<u64>,
    moves: u64,
    unsent: u64,
    /// The bytes of the frames that the average socket of each room was sent, over all rooms.
    bytes: f64,
    errors: BTreeMap<String, u64>,
}

impl Report {
    pub fn new() -> anyhow::Result<Self> {
        Ok(Self {
            latencies_us: Histogram::new(3)?,
            moves: 0,
            unsent: 0,
            bytes: 0.0,
            errors: BTreeMap::new(),
        })
    }

    pub fn moves(&self) -> u64 {
        self.moves
    }

    /// A move that arrives after the end counts for the latencies, and not for the rate.
    pub fn note_move(&mut self, latency: Duration, is_in_time: bool) {
        self.latencies_us.record(latency.as_micros() as u64).ok();
        self.moves += u64::from(is_in_time);
    }

    /// The first was due this long before the end, and another at each interval. They are taken in a hundred steps.
    pub fn note_unsent(&mut self, overdue: Duration, interval: Duration) {
        let count = overdue.div_duration_f64(interval).ceil() as u64;
        let stride = count.div_ceil(100).max(1);
        for first in (0..count).step_by(stride as usize) {
            let latency = overdue.saturating_sub(interval.mul_f64(first as f64));
            self.latencies_us.record_n(latency.as_micros() as u64, stride.min(count - first)).ok();
        }
        self.unsent += count;
    }

    /// The header of a WebSocket frame counts too.
    pub fn note_frame(&mut self, bytes: usize, sockets_in_room: usize) {
        let header = if bytes < 126 { 2 } else { 4 };
        self.bytes += (header + bytes) as f64 / sockets_in_room as f64;
    }

    fn bytes_per_move(&self) -> f64 {
        (self.bytes / self.moves.max(1) as f64).round()
    }

    pub fn note_error(&mut self, code: &str) {
        *self.errors.entry(code.escape_default().to_string()).or_default() += 1;
    }

    pub fn as_json(&self, rooms: u32, seconds: f64) -> Value {
        json!({
            "rooms": rooms,
            "seconds": seconds,
            "moves": self.moves,
            "moves_per_second": self.moves as f64 / seconds,
            "bytes_per_socket_and_move": self.bytes_per_move(),
            "p50_ms": self.milliseconds(0.5),
            "p99_ms": self.milliseconds(0.99),
            "p999_ms": self.milliseconds(0.999),
            "max_ms": self.milliseconds(1.0),
            "unsent": self.unsent,
            "errors": self.errors.values().sum::<u64>(),
            "errors_by_code": self.errors,
        })
    }

    pub fn as_text(&self, seconds: f64) -> String {
        let (rate, errors) = (self.moves as f64 / seconds, self.errors.values().sum::<u64>());
        let mut lines = vec![format!(
            "moves: {}, a second: {rate:.0}, due but not sent: {}, errors: {errors}",
            self.moves, self.unsent
        )];
        lines.extend(self.errors.iter().map(|(code, count)| format!("  {code}: {count}")));
        lines.push(format!("Bytes to each socket for a move: {}", self.bytes_per_move()));
        lines.push("From a move to the opponent's update:".to_owned());
        lines.extend(QUANTILES.map(|(name, quantile)| {
            let bar = "█".repeat((BAR_WIDTH * self.share_of_longest(quantile)).ceil() as usize);
            format!("  {name:5} {:9.2} ms  {bar}", self.milliseconds(quantile))
        }));
        lines.join("\n")
    }

    /// Latency against its percentile, with each further nine as wide as the last.
    pub fn as_svg(&self) -> String {
        let point = |step: u32| {
            let height = self.share_of_longest(1.0 - 0.1_f64.powf(f64::from(step) / 50.0));
            format!("{:.1},{:.1}", 80.0 + f64::from(step) * 2.6, 300.0 - 260.0 * height)
        };
        let curve = Vec::from_iter((0..=200).map(point)).join(" ");
        let mut grid = String::new();
        for (step, name) in (0..).zip(["0", "90%", "99%", "99.9%", "99.99%"]) {
            let (x, y, value) =
                (80 + 130 * step, 300 - 65 * step, self.milliseconds(1.0) * f64::from(step) / 4.0);
            grid += &format!(
                r##"<path d="M{x} 40V300M80 {y}H600" stroke="#ddd"/><text x="{x}" y="320" text-anchor="middle">{name}</text><text x="72" y="{y}" dy="4" text-anchor="end">{value:.1} ms</text>"##
            );
        }
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 340" font-family="sans-serif" font-size="12"><rect width="640" height="340" fill="white"/><text x="80" y="24" font-size="14">From a move to the opponent's update, by percentile</text>{grid}<polyline points="{curve}" fill="none" stroke="#1d6b4f" stroke-width="2"/></svg>"##
        )
    }

    fn milliseconds(&self, quantile: f64) -> f64 {
        self.latencies_us.value_at_quantile(quantile) as f64 / 1000.0
    }

    fn share_of_longest(&self, quantile: f64) -> f64 {
        self.milliseconds(quantile) / self.milliseconds(1.0).max(0.001)
    }
}
