//! Game night in one binary, as a library. Implement [`Game`], and this `main` gives it the lobby, storage,
//! reconnection, replays, bots, the simulator and a table in the browser:
//!
//! ```no_run
//! # use parlor_rps::Rps as MyGame;
//! fn main() -> std::process::ExitCode {
//!     parlor::Parlor::new().game(MyGame).run()
//! }
//! ```
//!
//! `parlor new NAME` makes such a project.

mod address;
mod admin;
mod backup;
mod build_id;
mod catalog;
mod cli;
mod config;
mod files;
#[cfg(feature = "fourplay")]
mod fourplay;
#[cfg(feature = "habitat")]
mod habitat;
#[cfg(feature = "holdem")]
mod holdem;
mod http_client;
mod inspect;
mod load;
mod logging;
mod new;
mod new_typescript;
#[cfg(feature = "scripts")]
mod scripts;
mod serve;
mod sim;
mod store;
#[cfg(feature = "scripts")]
mod test;
mod transfer;

use std::process::ExitCode;

use catalog::Games;
pub use parlor_core::*;

/// What the rules of a game usually need.
pub mod prelude {
    pub use parlor_core::{
        Audience, Bot, Bots, Context, Due, Game, GameInfo, Input, NoOptions, Offers, Player, Random,
        Rejection, Sample, SearchBot, Seat, Seated, Seats, Turn, Viewer,
    };
}

/// The `parlor` command, with the games that it is given.
///
/// ```
/// # use parlor_rps::Rps as MyGame;
/// const SCREEN: &str = "export function mount(element) { return { update() {} }; }";
/// let parlor = parlor::Parlor::new().game(MyGame).table("rps", SCREEN);
/// // With no arguments, `run` prints the usage and exits.
/// let main: fn(parlor::Parlor) -> std::process::ExitCode = parlor::Parlor::run;
/// # drop((parlor, main));
/// ```
#[derive(Default)]
#[must_use]
pub struct Parlor {
    games: Games,
}

impl Parlor {
    /// With no games yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Hold'em, Habitat, Fourplay, rock-paper-scissors and Werewolves, or those of them whose Cargo features are on.
    pub fn built_in_games(mut self) -> Self {
        self.games.built_in = true;
        self
    }

    pub fn game(mut self, game: impl Game) -> Self {
        self.games.add(game);
        self
    }

    /// Gives one of the games a web table of its own, in place of the generic one. `module` is the text of an
    /// ES module that exports `mount`, as docs/tables.md describes.
    pub fn table(mut self, game_id: &str, module: &'static str) -> Self {
        self.games.screens.insert(game_id.to_owned(), module);
        self
    }

    /// Reads the command line, and does what it says.
    pub fn run(self) -> ExitCode {
        cli::run(&self.games)
    }
}
