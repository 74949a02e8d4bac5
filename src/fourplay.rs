//! Fourplay's command, and its word list.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::{Args, Subcommand};
use parlor_fourplay::{Board, Scoring, WordList};

use crate::files::{fault_in, parse_file, read_text};

#[derive(Subcommand)]
pub enum Fourplay {
    /// Score a board: eight lines of eight letters
    Score {
        file: PathBuf,
        #[command(flatten)]
        words: Words,
        /// Print {"score", "words"}
        #[arg(long)]
        json: bool,
    },
}

#[derive(Args)]
pub struct Words {
    /// Fourplay's words, one to a line [default: the built-in list]
    #[arg(id = "words", long, value_name = "LIST", env = "PARLOR_WORDS")]
    path: Option<PathBuf>,
}

impl Fourplay {
    pub fn run(self) -> anyhow::Result<()> {
        let Self::Score { file, words, json } = self;
        let scoring = Scoring::of(&parse_file::<Board>(&file)?, &words.load()?);
        let scored =
            Vec::from_iter(scoring.words().into_iter().filter(|found| !found.repeat).map(|found| found.word));
        if json {
            return Ok(writeln!(
                io::stdout(),
                "{}",
                serde_json::json!({ "score": scoring.score(), "words": scored })
            )?);
        }
        scored.iter().try_for_each(|found| writeln!(io::stdout(), "{:>4}  {}", found.points, found.word))?;
        Ok(writeln!(io::stdout(), "{:>4}  in all", scoring.score())?)
    }
}

impl Words {
    pub fn load(&self) -> anyhow::Result<WordList> {
        let Some(path) = &self.path else { return Ok(WordList::built_in()) };
        // Old lists are often Latin-1. Their plain words still count, and the others are reported.
        let lossy = |_| std::fs::read(path).map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        let text = read_text(path).or_else(lossy).map_err(|error| fault_in(path, error))?;
        let list = WordList::parse(&text).map_err(|fault| fault_in(path, fault))?;
        if list.skipped().total() > 0 {
            tracing::warn!("{}", fault_in(path, list.skipped()));
        }
        Ok(list)
    }
}
