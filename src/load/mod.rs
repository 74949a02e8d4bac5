//! `parlor load`: bots that play any game from its `legal`, over real WebSockets.

mod report;
mod seating;
mod table;

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, ensure};
use clap::Args;
use futures_util::{StreamExt, TryStreamExt};
use parking_lot::Mutex;
use report::Report;
use seating::Venue;
use serde_json::{Value, json};
use table::{Schedule, Table};
use tokio::time::Instant;

const ROOMS_SET_UP_AT_ONCE: usize = 32;

#[derive(Args)]
pub struct Load {
    /// The server, such as http://127.0.0.1:4000. For more than a few rooms, start it with --no-rate-limits.
    #[arg(long, value_parser = crate::address::origin)]
    url: String,
    #[arg(long)]
    game: String,
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    rooms: u32,
    #[arg(long, value_name = "S", value_parser = positive)]
    seconds: f64,
    /// Moves a second in each room. Latency then counts from when each was due. [default: flat out]
    #[arg(long, value_name = "R", value_parser = positive)]
    rate: Option<f64>,
    /// In each room [default: the fewest that the game takes, and two if it can]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..))]
    players: Option<u8>,
    /// In each room
    #[arg(long, value_name = "N", default_value_t = 0)]
    spectators: u16,
    /// The rooms' options [default: ones that make a built-in game last]
    #[arg(long, value_name = "JSON", value_parser = |text: &str| serde_json::from_str::<Value>(text))]
    options: Option<Value>,
    /// Also draw the latencies into this SVG file
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    /// Print the results as one JSON object
    #[arg(long)]
    json: bool,
}

impl Load {
    pub async fn run(self) -> anyhow::Result<()> {
        #[allow(deprecated, reason = "ring lacks post-quantum key exchange, but builds without CMake")]
        rlimit::increase_nofile_limit(u64::MAX).ok();
        let options = self.options.unwrap_or_else(|| lasting_options(&self.game));
        let venue = Arc::new(Venue::find(self.url, self.game, options, self.players, self.spectators).await?);
        let set_up =
            futures_util::stream::iter(0..self.rooms).map(|number| Table::set_up(venue.clone(), number));
        let tables: Vec<Table> = set_up.buffer_unordered(ROOMS_SET_UP_AT_ONCE).try_collect().await?;
        tracing::info!(rooms = self.rooms, "playing");

        let (start, report) = (Instant::now(), Arc::new(Mutex::new(Report::new()?)));
        let end = start + Duration::from_secs_f64(self.seconds);
        let interval = self.rate.map(|rate| Duration::from_secs_f64(1.0 / rate));
        let mut playing = tokio::task::JoinSet::new();
        for (number, table) in (0..).zip(tables) {
            // The rooms take turns, or they would all move in the same instant.
            let first_due = start + interval.unwrap_or_default() * number / self.rooms;
            playing.spawn(table.play(Schedule { next_due: first_due, interval, end }, report.clone()));
        }
        // The sockets stay open until all are done, so that no room's leaving is another's load.
        let _tables = playing.join_all().await;

        let report = report.lock();
        if let Some(path) = &self.plot {
            std::fs::write(path, report.as_svg())
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
        let shown = if self.json {
            report.as_json(self.rooms, self.seconds).to_string()
        } else {
            report.as_text(self.seconds)
        };
        writeln!(io::stdout(), "{shown}")?;
        ensure!(report.moves() > 0, "no move was played");
        Ok(())
    }
}

fn lasting_options(game: &str) -> Value {
    match game {
        "rps" => json!({"rounds": 1_000_000}),
        "holdem" => json!({"stack": 1_000_000_000, "pause_seconds": 0, "turn_seconds": 3600}),
        _ => json!({}),
    }
}

fn positive(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|number| (0.001..=1e6).contains(number))
        .ok_or("give a number from 0.001 to 1,000,000")
}
