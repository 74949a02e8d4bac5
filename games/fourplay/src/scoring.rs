use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::board::SIDE;
use crate::{Board, Letter, Tile, WordList};

const SHORTEST: usize = 3;
/// The number of lines on a board. The rows are numbered first, and then the columns.
const LINES: usize = 2 * SIDE as usize;
const MOST_RUNS_IN_A_LINE: usize = SIDE as usize - SHORTEST + 1;

/// The words on a board, line by line, so that a swap needs only its own lines read again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scoring([[Run; MOST_RUNS_IN_A_LINE]; LINES]);

/// A word on the board that is not inside a longer one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[non_exhaustive]
pub struct Word {
    /// In lower case.
    pub word: String,
    pub points: u32,
    /// Of its first letter.
    pub row: u8,
    pub column: u8,
    pub across: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct ScoredWord {
    #[serde(flatten)]
    pub word: Word,
    /// The same word is earlier in the list, so this one adds nothing.
    pub repeat: bool,
}

/// The word that starts at one place in a line, at five bits a letter. 0 is none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Run(u64);

impl Scoring {
    pub fn of(board: &Board, list: &WordList) -> Self {
        let mut scoring = Self::default();
        (0..LINES).for_each(|line| scoring.read_line(board, line, list));
        scoring
    }

    /// Updates the words after these two tiles have changed.
    #[inline]
    pub fn rescore(&mut self, board: &Board, first: Tile, second: Tile, list: &WordList) {
        for (one, other) in [(first.row(), second.row()), (SIDE + first.column(), SIDE + second.column())] {
            self.read_line(board, one.into(), list);
            if other != one {
                self.read_line(board, other.into(), list);
            }
        }
    }

    /// Each different word scores once.
    pub fn score(&self) -> u32 {
        // The runs are packed without a branch, because the processor cannot predict which places hold a word.
        let (mut runs, mut count) = ([Run(0); LINES * MOST_RUNS_IN_A_LINE], 0);
        for run in self.0.as_flattened() {
            runs[count] = *run;
            count += usize::from(run.0 != 0);
        }
        // Each word sets one bit of `seen`. A word whose bit is still clear cannot be a repeat, so most words
        // need no search.
        let (mut seen, mut score) = (0_u128, 0);
        for (index, run) in runs[..count].iter().enumerate() {
            let bit = 1 << (run.0 % 127);
            if seen & bit == 0 || !runs[..index].contains(run) {
                score += run.points();
            }
            seen |= bit;
        }
        score
    }

    /// Lists the words across, from the top row, and then the words down, from the left column.
    pub fn words(&self) -> Vec<ScoredWord> {
        let mut words = Vec::<ScoredWord>::new();
        for word in self.words_not_in(&Self::default()) {
            words.push(ScoredWord {
                repeat: words.iter().any(|earlier| earlier.word.word == word.word),
                word,
            });
        }
        words
    }

    pub(crate) fn words_not_in(&self, other: &Self) -> Vec<Word> {
        let places = (0..LINES).flat_map(|line| (0..MOST_RUNS_IN_A_LINE).map(move |start| (line, start)));
        let differing = places.filter(|&(line, start)| {
            self.0[line][start].0 != 0 && self.0[line][start] != other.0[line][start]
        });
        differing.map(|(line, start)| self.0[line][start].word(line as u8, start as u8)).collect()
    }

    /// Applies the changes that a stored event lists. This needs no word list.
    pub(crate) fn change(&mut self, formed: &[Word], broken: &[Word]) {
        let packed =
            |word: &Word| Run::of(word.word.chars().filter_map(|letter| Letter::try_from(letter).ok()));
        let changes =
            broken.iter().map(|word| (word, Run(0))).chain(formed.iter().map(|word| (word, packed(word))));
        for (word, run) in changes {
            let (line, start) =
                if word.across { (word.row, word.column) } else { (SIDE + word.column, word.row) };
            self.0[usize::from(line)][usize::from(start)] = run;
        }
    }

    /// A run is inside another exactly when a longer one has the same start, or an earlier one reaches as far.
    #[inline]
    fn read_line(&mut self, board: &Board, line: usize, list: &WordList) {
        let (first, stride) = if line < 8 { (line * 8, 1) } else { (line - 8, 8) };
        let letters: [Letter; 8] = std::array::from_fn(|step| board.0[first + step * stride]);
        let (trie, mut reached) = (list.trie(), 0);
        for (start, run) in self.0[line].iter_mut().enumerate() {
            let end = start + trie.longest_word(&letters[start..]);
            *run = Run(0);
            if end > reached.max(start) {
                (*run, reached) = (Run::of(letters[start..end].iter().copied()), end);
            }
        }
    }
}

impl Run {
    #[inline]
    fn of(letters: impl Iterator<Item = Letter>) -> Self {
        Self(letters.fold(0, |packed, letter| packed << 5 | u64::from(letter.0 + 1)))
    }

    fn length(self) -> u32 {
        self.0.ilog2() / 5 + 1
    }

    fn points(self) -> u32 {
        1 << self.length() >> SHORTEST
    }

    fn word(self, line: u8, start: u8) -> Word {
        let word = (0..self.length())
            .rev()
            .map(|place| char::from(b'a' - 1 + (self.0 >> (5 * place) & 31) as u8))
            .collect();
        let (row, column) = if line < SIDE { (line, start) } else { (start, line - SIDE) };
        Word { word, points: self.points(), row, column, across: line < SIDE }
    }
}
