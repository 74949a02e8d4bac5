//! Commands for poker players, which need no server.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::ensure;
use clap::Subcommand;
use parlor_holdem::Audit;
use parlor_holdem::history::{self, Checked};

use crate::files::{escape_controls, fault_in, read_text};

#[derive(Subcommand)]
pub enum Holdem {
    /// Play a hand history through the table's rules, and print one line of JSON for each hand
    Check {
        /// A .phh or .phhs file
        file: PathBuf,
    },
    /// Check a game's deals against the table's commitments
    Audit {
        /// The record of the deals, as saved from the table
        file: PathBuf,
    },
}

impl Holdem {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Check { file } => check(&file),
            Self::Audit { file } => audit(&file),
        }
    }
}

fn check(path: &Path) -> anyhow::Result<()> {
    let file = std::fs::read(path).map_err(|error| fault_in(path, error))?;
    let hands = history::check(&file).map_err(|fault| fault_in(path, fault))?;
    let mut output = BufWriter::new(io::stdout().lock());
    let printed = hands.iter().try_for_each(|hand| print(hand, &mut output)).and_then(|()| output.flush());
    // This comes first, since a closed pipe must not turn a failed check into a success.
    let faulty = hands.iter().filter(|hand| hand.result.is_err()).count();
    ensure!(faulty == 0, "hands with an error: {faulty} of {}", hands.len());
    Ok(printed?)
}

fn audit(path: &Path) -> anyhow::Result<()> {
    let text = read_text(path)?;
    let Audit { hands, cards, shuffles_proven, .. } =
        Audit::of(&text).map_err(|fault| fault_in(path, fault))?;
    let shuffles = match shuffles_proven {
        true => "Every deck is the shuffle that its seed and the players' randomness give.",
        false => "The seeds are not open, so the shuffles themselves are not proven.",
    };
    Ok(writeln!(io::stdout(), "Hands: {hands}. All {cards} cards seen match their commitments.\n{shuffles}")?)
}

/// Written by hand, because an exact decimal would not survive being a float.
fn print(hand: &Checked, output: &mut impl Write) -> io::Result<()> {
    write!(output, r#"{{"hand": {}, "#, json_text(&hand.name))?;
    let outcome = match &hand.result {
        Ok(outcome) => outcome,
        Err(fault) => return writeln!(output, r#""error": {}}}"#, json_text(&fault.to_string())),
    };
    let stacks = outcome.stacks.iter().map(|stack| stack.map_or("null".to_owned(), |it| it.to_string()));
    let unfinished = if outcome.complete { "" } else { r#", "complete": false"# };
    writeln!(output, r#""finishing_stacks": [{}]{unfinished}}}"#, Vec::from_iter(stacks).join(", "))
}

fn json_text(text: &str) -> String {
    escape_controls(&serde_json::Value::from(text).to_string())
}
