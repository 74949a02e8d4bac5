//! Reads the words out of a list as people find it: a plain one, or a Hunspell dictionary.

use std::fmt;

/// How many lines of a list gave no word that could be on a board, by reason. Blank lines are not counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Skipped {
    pub wrong_length: usize,
    pub not_letters: usize,
    /// They hold U+FFFD, which stands for bytes that could not be decoded.
    pub undecodable: usize,
}

/// The words in lower case and without accents, sorted and distinct.
pub(crate) fn read(text: &str) -> (Vec<String>, Skipped) {
    let mut skipped = Skipped::default();
    let mut words = Vec::from_iter(words(text, &mut skipped));
    words.sort_unstable();
    words.dedup();
    (words, skipped)
}

pub(crate) fn words(text: &str, skipped: &mut Skipped) -> impl Iterator<Item = String> {
    let lines = text.trim_start_matches('\u{feff}').split(['\n', '\r']).map(str::trim);
    lines.filter(|line| !line.is_empty()).filter_map(|line| {
        // Hunspell puts flags after a slash, and notes after a tab.
        let written = line.split(['/', '\t']).next().unwrap_or(line).trim_end();
        let word = deunicode::deunicode(written).to_ascii_lowercase();
        if written.contains(char::REPLACEMENT_CHARACTER) {
            skipped.undecodable += 1;
        } else if !word.bytes().all(|byte| byte.is_ascii_lowercase()) {
            skipped.not_letters += 1;
        } else if !(3..=8).contains(&word.len()) {
            skipped.wrong_length += 1;
        } else {
            return Some(word);
        }
        None
    })
}

impl Skipped {
    pub fn total(self) -> usize {
        self.wrong_length + self.not_letters + self.undecodable
    }
}

impl fmt::Display for Skipped {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let reasons = [
            (self.wrong_length, "with fewer than 3 or more than 8 letters"),
            (self.not_letters, "with characters other than letters"),
            (self.undecodable, "not in UTF-8; save the list as UTF-8 to use those"),
        ];
        let found = reasons.iter().filter(|(count, _)| *count > 0);
        let found = Vec::from_iter(found.map(|(count, reason)| format!("{count} {reason}"))).join(", ");
        let lines = if self.total() == 1 { "line" } else { "lines" };
        write!(formatter, "skipped {} {lines}: {found}", self.total())
    }
}
