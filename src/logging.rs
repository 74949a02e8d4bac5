//! What goes to stderr.

use std::io::{self, IsTerminal, Write};

use clap::{Args, ValueEnum};
use tracing::{Level, Metadata};
use tracing_subscriber::filter::filter_fn;
use tracing_subscriber::prelude::*;
use tracing_subscriber::{EnvFilter, fmt};

#[derive(Args, Clone)]
pub struct Logging {
    /// How much to log: error, warn, info or debug, or a filter such as warn,parlor_host=info
    #[arg(long, value_name = "LEVEL", env = "PARLOR_LOG", default_value = "info", value_parser = filter)]
    log: String,
    /// Lines for people, or one JSON object for each
    #[arg(long, value_name = "FORMAT", env = "PARLOR_LOG_FORMAT", default_value = "text")]
    log_format: Format,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Text,
    Json,
}

/// For the commands that have no such flags.
impl Default for Logging {
    fn default() -> Self {
        Self {
            log: std::env::var("PARLOR_LOG").unwrap_or_else(|_| "info".to_owned()),
            log_format: Format::Text,
        }
    }
}

impl Logging {
    pub fn start(&self) {
        let lines = fmt::layer().with_writer(io::stderr);
        let lines = match self.log_format {
            Format::Text => lines.with_ansi(io::stderr().is_terminal()).boxed(),
            Format::Json => lines.json().flatten_event(true).boxed(),
        };
        tracing_subscriber::registry()
            .with(lines)
            .with(EnvFilter::new(&self.log))
            .with(filter_fn(is_discreet))
            .init();
    }

    /// Says why the command failed, whatever the level.
    pub fn report(&self, error: &anyhow::Error) {
        let line = match self.log_format {
            Format::Text => format!("error: {error:#}"),
            Format::Json => {
                serde_json::json!({"level": "ERROR", "message": format!("{error:#}")}).to_string()
            }
        };
        writeln!(io::stderr(), "{line}").ok();
    }
}

/// Below `info`, libraries log whole frames and headers, with their tokens and cards.
fn is_discreet(event: &Metadata<'_>) -> bool {
    *event.level() <= Level::INFO || event.target().starts_with("parlor")
}

/// A lone word that is no level would be taken for a module's name, and silence everything.
fn filter(text: &str) -> Result<String, &'static str> {
    let is_whole =
        |part: &str| part.contains('=') || part.parse::<tracing::level_filters::LevelFilter>().is_ok();
    let is_fit = text.split(',').all(is_whole) && EnvFilter::try_new(text).is_ok();
    is_fit
        .then(|| text.to_owned())
        .ok_or("expected error, warn, info or debug, or a filter such as warn,parlor_host=info")
}
