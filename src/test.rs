//! `parlor test`: the test kit for a game in JavaScript.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{anyhow, bail, ensure};
use clap::Args;
use indicatif::{ProgressBar, ProgressIterator};
use parlor_room::json::Json;
use parlor_script::testkit::{self, Finding, Setting};
use parlor_script::{Match, Move, Package, Saved};
use serde::Deserialize;
use serde_json::value::RawValue;

#[derive(Args)]
pub struct Test {
    /// The game's module, or the folder that its project builds
    path: PathBuf,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// The first game's seed. Each later game has the next number. [default: a fresh one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// [default: any number that the game allows]
    #[arg(long, value_name = "N")]
    players: Option<u8>,
    /// The game's options, as a JSON object [default: its defaults, or random ones]
    #[arg(long, value_name = "JSON", value_parser = |text: &str| RawValue::from_string(text.to_owned()))]
    options: Option<Json>,
    /// Answer one request of a project's own tests, from standard input
    #[arg(long, hide = true)]
    step: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Request {
    Start { players: Option<u8>, options: Option<Json>, seed: u64 },
    Resume(Box<Saved>, Option<Move>),
}

impl Test {
    pub fn run(self) -> anyhow::Result<()> {
        let package = Package::read(&self.path).map_err(anyhow::Error::msg)?;
        if self.step {
            return step(&package, serde_json::from_reader(io::stdin().lock())?);
        }
        ensure!(
            package.untranslated.is_empty(),
            "{}",
            package.untranslated.join("\n").replace(|it: char| it.is_control() && it != '\n', " ")
        );
        let first_seed = self.seed.map_or_else(|| getrandom::u32().map(u64::from), Ok)?;
        let (setting, mut inputs) = (Setting { players: self.players, options: self.options }, 0);
        for seed in (0..self.games).progress_with(ProgressBar::new(self.games.into())) {
            let seed = first_seed.wrapping_add(seed.into());
            match testkit::play(&package, &setting, seed) {
                Ok(count) => inputs += count,
                Err(Finding { cause, story }) => {
                    let (story, is_set) =
                        (story.join("\n  "), setting.players.is_some() || setting.options.is_some());
                    let others = if is_set { ", with your other flags" } else { "" };
                    let again =
                        format!("parlor test {} --seed {seed} --games 1{others}", self.path.display());
                    bail!("with seed {seed}, {cause}\n  {story}\nTo repeat it, run: {again}");
                }
            }
        }
        ensure!(inputs > 0, "no game got as far as its first move");
        Ok(writeln!(
            io::stdout(),
            "games: {}, moves: {inputs}, seed: {first_seed}, faults: none",
            self.games
        )?)
    }
}

fn step(package: &Package, request: Request) -> anyhow::Result<()> {
    let (game, input) = match request {
        Request::Start { players, options, seed } => (
            Match::new(package, players.unwrap_or(package.summary().min_players), options.as_deref(), seed),
            None,
        ),
        Request::Resume(saved, input) => (Match::resume(package, *saved), Some(input)),
    };
    let mut game = game.map_err(anyhow::Error::msg)?;
    game.log();
    let played = match input {
        None => game.start(),
        Some(input) => input.map_or(Ok(()), |input| game.play(&input)),
    };
    played.map_err(|stop| anyhow!("{stop}"))?;
    Ok(writeln!(io::stdout(), "{}", game.report())?)
}
