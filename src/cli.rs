//! The commands and their flags.

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use clap_complete::Shell;

use crate::catalog::Games;
use crate::logging::Logging;
use crate::{admin, backup, config, inspect, load, new, serve, sim, transfer};

/// Game night in one binary.
#[derive(Parser)]
#[command(version, after_help = "To play with friends on your Wi-Fi, run `serve --lan`.")]
enum Command {
    /// Serve the games and the web app
    Serve(Box<serve::Serve>),
    /// Look after a running server's rooms and users
    Admin(admin::Admin),
    /// Copy a data folder's database to one file, also while its server runs
    Backup(backup::Backup),
    /// Fill an empty data folder from a backup
    Restore(backup::Backup),
    /// Let bots play many matches, and count who wins
    Sim(sim::Sim),
    /// Load a server with bots, and measure it
    Load(load::Load),
    /// Start a project for a game of your own
    New(new::New),
    /// Play random games of a game in JavaScript, and look for faults
    #[cfg(feature = "scripts")]
    Test(crate::test::Test),
    /// Show what one seat saw after a record
    Replay(inspect::Replay),
    /// Decide every stored input again, and compare
    Verify(inspect::Verify),
    /// Build the lists and leaderboards again from the logs, while no server is running
    Rebuild(inspect::Rebuild),
    /// Write a whole installation to one file, while no server is running
    Export(transfer::Export),
    /// Fill an empty data folder, or an empty Redis, from an export
    Import(transfer::Import),
    /// Tools for poker hands
    #[cfg(feature = "holdem")]
    #[command(subcommand)]
    Holdem(crate::holdem::Holdem),
    /// Habitat's puzzles and sealed rooms
    #[cfg(feature = "habitat")]
    #[command(subcommand)]
    Habitat(crate::habitat::Habitat),
    /// Fourplay's boards
    #[cfg(feature = "fourplay")]
    #[command(subcommand)]
    Fourplay(crate::fourplay::Fourplay),
    /// Runs a tunnel program for `serve --share`
    #[command(hide = true)]
    KeepTunnel {
        #[arg(last = true, required = true)]
        command: Vec<String>,
    },
    /// Print a script that completes these commands in a shell
    Completions { shell: Shell },
}

pub fn run(games: &Games) -> ExitCode {
    #[cfg(feature = "tls")]
    parlor_gateway::cryptography().install_default().ok();
    let command = config::arguments(&Command::command()).map(Command::parse_from);
    let logging = match &command {
        Ok(Command::Serve(serve)) => serve.logging.clone(),
        _ => Logging::default(),
    };
    logging.start();
    match command.and_then(|command| perform(command, games)) {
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
            logging.report(&error);
            ExitCode::FAILURE
        }
    }
}

fn perform(command: Command, games: &Games) -> anyhow::Result<()> {
    let runtime = || tokio::runtime::Runtime::new();
    match command {
        Command::Serve(serve) => serve.runtime()?.block_on(serve.run(games)),
        Command::KeepTunnel { command } => serve::tunnel_keeper::run(&command),
        Command::Admin(admin) => admin.run(),
        Command::Backup(backup) => backup.make(),
        Command::Restore(backup) => backup.restore(),
        Command::Replay(replay) => runtime()?.block_on(replay.run(games)),
        Command::Verify(verify) => runtime()?.block_on(verify.run(games)),
        Command::Rebuild(rebuild) => runtime()?.block_on(rebuild.run(games)),
        Command::Export(export) => runtime()?.block_on(export.run()),
        Command::Import(import) => runtime()?.block_on(import.run()),
        Command::Sim(sim) => sim.run(games),
        Command::Load(load) => runtime()?.block_on(load.run()),
        Command::New(new) => new.run(),
        #[cfg(feature = "scripts")]
        Command::Test(test) => test.run(),
        #[cfg(feature = "fourplay")]
        Command::Fourplay(fourplay) => fourplay.run(),
        #[cfg(feature = "habitat")]
        Command::Habitat(habitat) => habitat.run(),
        #[cfg(feature = "holdem")]
        Command::Holdem(holdem) => holdem.run(),
        Command::Completions { shell } => {
            // Straight to a closed pipe, it would panic.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Command::command(), "parlor", &mut script);
            Ok(io::stdout().write_all(&script)?)
        }
    }
}
