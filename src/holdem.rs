//! Commands for poker players, which need no server.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{anyhow, ensure};
use clap::Subcommand;
use parlor_holdem::Audit;
use parlor_holdem::history::{self, Checked};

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
    let text = std::fs::read_to_string(path).map_err(|error| fault_in(path, error))?;
    let Audit { hands, cards, shuffles_proven, .. } =
        Audit::of(&text).map_err(|fault| fault_in(path, fault))?;
    let shuffles = match shuffles_proven {
        true => "Every deck is the shuffle that its seed and the players' randomness give.",
        false => "The seeds are not open, so the shuffles themselves are not proven.",
    };
    Ok(writeln!(io::stdout(), "Hands: {hands}. All {cards} cards seen match their commitments.\n{shuffles}")?)
}

fn fault_in(path: &Path, cause: impl std::fmt::Display) -> anyhow::Error {
    anyhow!(escape_controls(&format!("{}: {cause}", path.display())))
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

/// A file must not be able to steer the terminal, or turn its text around. The escapes are JSON's.
fn escape_controls(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for letter in text.chars() {
        if letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}') {
            escaped += &format!("\\u{:04x}", u32::from(letter));
        } else {
            escaped.push(letter);
        }
    }
    escaped
}
