//! Commands for Habitat's puzzles and sealed rooms.

mod keeper;

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use clap::{Args, Subcommand};
use parlor_core::{Random, Seed};
use parlor_habitat::puzzle::{Puzzle, SealedMap};

use crate::files::parse_file;

#[derive(Subcommand)]
pub enum Habitat {
    /// Print a fresh puzzle
    Generate {
        #[command(flatten)]
        size: Size,
        /// The same seed gives the same puzzle [default: a random one]
        #[arg(long, value_name = "S")]
        seed: Option<u64>,
    },
    /// Print every space that fits all of a puzzle's clues
    Solve {
        file: PathBuf,
        /// Print {"spaces": [...]}
        #[arg(long)]
        json: bool,
    },
    /// Write a sealed deal without showing it: a public map, and a clue file for each seat
    Deal {
        #[command(flatten)]
        size: Size,
        /// The folder to write to
        #[arg(long, value_name = "DIR", default_value = "habitat-deal")]
        out: PathBuf,
    },
    /// Answer for one seat of a sealed room, until the game ends
    Keeper(keeper::Keeper),
}

#[derive(Args)]
pub struct Size {
    /// From 2 to 5. Two players hold two clues each.
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(2..=5))]
    players: u8,
    /// Add black structures and clues with "not"
    #[arg(long)]
    advanced: bool,
}

impl Habitat {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Generate { size, seed } => {
                let mut random = seed.map_or_else(secret_randomness, |seed| Ok(Random::from_number(seed)))?;
                let puzzle = Puzzle::generate(size.players, size.advanced, &mut random)
                    .context("that many cannot play")?;
                Ok(write!(io::stdout(), "{puzzle}")?)
            }
            Self::Solve { file, json } => solve(&file, json),
            Self::Deal { size, out } => deal(&size, &out),
            Self::Keeper(keeper) => keeper.run(),
        }
    }
}

fn solve(file: &Path, json: bool) -> anyhow::Result<()> {
    let spaces = parse_file::<Puzzle>(file)?.solve();
    let answer = match Vec::from_iter(spaces.iter().map(|space| space.to_string())) {
        names if json => serde_json::json!({ "spaces": names }).to_string(),
        names if names.is_empty() => "No space fits all the clues.".to_owned(),
        names => names.join(" "),
    };
    Ok(writeln!(io::stdout(), "{answer}")?)
}

fn deal(size: &Size, folder: &Path) -> anyhow::Result<()> {
    let dealt = SealedMap::deal(size.players, size.advanced, &mut secret_randomness()?);
    let (map, clue_files) = dealt.context("that many cannot play")?;
    let seats =
        clue_files.iter().map(|file| (folder.join(format!("seat-{}.toml", file.seat)), file.to_string()));
    let files: Vec<_> = [(folder.join("map.toml"), map.to_string())].into_iter().chain(seats).collect();
    for (path, _) in &files {
        ensure!(
            !path.exists(),
            "{} exists, and may belong to a game in play; choose another --out",
            path.display()
        );
    }
    fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    for (path, text) in &files {
        let written = options
            .write(true)
            .create_new(true)
            .open(path)
            .and_then(|mut file| file.write_all(text.as_bytes()));
        written.with_context(|| format!("cannot write {}", path.display()))?;
    }
    files.iter().try_for_each(|(path, _)| Ok(writeln!(io::stdout(), "{}", path.display())?))
}

fn secret_randomness() -> anyhow::Result<Random> {
    let mut seed = [0; 32];
    getrandom::fill(&mut seed)
        .map_err(|error| anyhow::anyhow!("the system gives no random bytes: {error}"))?;
    Ok(Random::new(Seed(seed), 0))
}
