//! The commands and their flags.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, Parser};
use tracing_subscriber::EnvFilter;

use crate::catalog::Games;
use crate::{fourplay, habitat, holdem, inspect, load, new, serve, sim, transfer};

/// Game night in one binary.
#[derive(Parser)]
#[command(version)]
enum Command {
    /// Serve the games and the web app
    Serve(serve::Serve),
    /// Let bots play many matches, and count who wins
    Sim(sim::Sim),
    /// Load a server with bots, and measure it
    Load(load::Load),
    /// Start a project for a game of your own
    New(new::New),
    /// Show what one seat saw after a record
    Replay(inspect::Replay),
    /// Decide every stored input again, and compare
    Verify(inspect::Verify),
    /// Build the leaderboards again from the logs, while no server is running
    Rebuild(inspect::Rebuild),
    /// Write a whole installation to one file, while no server is running
    Export(transfer::Export),
    /// Fill an empty data folder, or an empty Redis, from an export
    Import(transfer::Import),
    /// Tools for poker hands
    #[command(subcommand)]
    Holdem(holdem::Holdem),
    /// Habitat's puzzles and sealed rooms
    #[command(subcommand)]
    Habitat(habitat::Habitat),
    /// Fourplay's boards
    #[command(subcommand)]
    Fourplay(fourplay::Fourplay),
}

#[derive(Args)]
pub struct DataFolder {
    /// The folder that holds the database
    #[arg(long = "data", value_name = "DIR", default_value = "parlor-data", env = "PARLOR_DATA")]
    pub path: PathBuf,
}

pub fn run(games: &Games) -> ExitCode {
    let command = Command::parse();
    let filter = EnvFilter::try_from_env("PARLOR_LOG").unwrap_or_else(|_| EnvFilter::new("info"));
    tracing_subscriber::fmt()
        .with_env_filter(filter)
        .with_writer(io::stderr)
        .with_ansi(io::stderr().is_terminal())
        .init();
    match perform(command, games) {
        Ok(()) => ExitCode::SUCCESS,
        // The reader has seen enough, as `head` does.
        Err(error)
            if error
                .downcast_ref::<io::Error>()
                .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            writeln!(io::stderr(), "error: {error:#}").ok();
            ExitCode::FAILURE
        }
    }
}

fn perform(command: Command, games: &Games) -> anyhow::Result<()> {
    let runtime = || tokio::runtime::Runtime::new();
    match command {
        Command::Serve(serve) => serve.runtime()?.block_on(serve.run(games)),
        Command::Replay(replay) => runtime()?.block_on(replay.run(games)),
        Command::Verify(verify) => runtime()?.block_on(verify.run(games)),
        Command::Rebuild(rebuild) => runtime()?.block_on(rebuild.run(games)),
        Command::Export(export) => runtime()?.block_on(export.run()),
        Command::Import(import) => runtime()?.block_on(import.run()),
        Command::Sim(sim) => sim.run(games),
        Command::Load(load) => runtime()?.block_on(load.run()),
        Command::New(new) => new.run(),
        Command::Fourplay(fourplay) => fourplay.run(),
        Command::Habitat(habitat) => habitat.run(),
        Command::Holdem(holdem) => holdem.run(),
    }
}
