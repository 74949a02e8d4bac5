//! Fourplay's command, and its word list.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::PathBuf;

use anyhow::ensure;
use clap::{Args, Subcommand};
use parlor_fourplay::{Board, Scoring, WordList};

use crate::files::{decode, fault_in, parse_file};

const MOST_LIST_BYTES: u64 = 32 << 20;
/// Indexing so many takes about 60 MB.
const MOST_WORDS: usize = 500_000;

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
        let mut bytes = Vec::new();
        let read = File::open(path).and_then(|file| file.take(MOST_LIST_BYTES + 1).read_to_end(&mut bytes));
        let length = read.map_err(|error| fault_in(path, error))? as u64;
        ensure!(length <= MOST_LIST_BYTES, fault_in(path, "it is too large: a word list may have 32 MB"));
        // Old lists are often Latin-1. Their plain words still count, and the others are reported.
        let text = decode(path, &bytes).unwrap_or_else(|_| String::from_utf8_lossy(&bytes).into_owned());
        drop(bytes);
        let too_many = "it has too many words: a list may have 500,000 of 3 to 8 letters";
        ensure!(WordList::count(&text) <= MOST_WORDS, fault_in(path, too_many));
        let list = WordList::parse(&text).map_err(|fault| fault_in(path, fault))?;
        if list.skipped().total() > 0 {
            tracing::warn!("{}", fault_in(path, list.skipped()));
        }
        Ok(list)
    }
}
