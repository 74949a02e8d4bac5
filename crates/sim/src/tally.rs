/// The z-score for 95% confidence.
const Z: f64 = 1.96;

/// The totals of some matches. They are whole numbers, so that their sum does not depend on the order of the
/// batches.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tally {
    pub matches: u64,
    pub moves: u64,
    /// Matches that nobody won.
    pub ties: u64,
    pub(crate) players: Vec<Count>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Count {
    pub wins: u64,
    scores: i128,
    squares: i128,
}

/// A value with its 95% confidence interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Tally {
    pub(crate) fn new(players: usize) -> Self {
        Self { matches: 0, moves: 0, ties: 0, players: vec![Count::default(); players] }
    }

    pub(crate) fn add(&mut self, other: &Self) {
        self.matches += other.matches;
        self.moves += other.moves;
        self.ties += other.ties;
        for (mine, theirs) in self.players.iter_mut().zip(&other.players) {
            mine.wins += theirs.wins;
            mine.scores += theirs.scores;
            mine.squares = mine.squares.saturating_add(theirs.squares);
        }
    }

    pub fn wins(&self, player: usize) -> u64 {
        self.players[player].wins
    }

    /// The share of matches won, with Wilson's interval, which is also accurate near 0 and 1.
    pub fn win_rate(&self, player: usize) -> Estimate {
        let count = self.matches.max(1) as f64;
        let (value, correction) = (self.wins(player) as f64 / count, Z * Z / count);
        let middle = (value + correction / 2.0) / (1.0 + correction);
        let margin = Z * ((value * (1.0 - value) + correction / 4.0) / count).sqrt() / (1.0 + correction);
        Estimate { value, low: (middle - margin).max(0.0), high: (middle + margin).min(1.0) }
    }

    pub fn mean_score(&self, player: usize) -> Estimate {
        let (Count { scores, squares, .. }, count) = (self.players[player], self.matches.max(1) as f64);
        let value = scores as f64 / count;
        let variance = (squares as f64 - value * scores as f64).max(0.0) / (count - 1.0).max(1.0);
        let margin = Z * (variance / count).sqrt();
        Estimate { value, low: value - margin, high: value + margin }
    }
}

impl Count {
    #[inline]
    pub fn note_score(&mut self, score: i64) {
        self.scores += i128::from(score);
        self.squares = self.squares.saturating_add(i128::from(score).pow(2));
    }
}

#[cfg(test)]
#[test]
fn intervals_have_their_known_values() {
    let mut tally = Tally { matches: 10, ..Tally::new(2) };
    tally.players[0].wins = 5;
    (1..=10).for_each(|score| tally.players[0].note_score(score));
    let shown = |it: Estimate| format!("{:.4} {:.4} {:.4}", it.value, it.low, it.high);
    assert_eq!(shown(tally.win_rate(0)), "0.5000 0.2366 0.7634");
    assert_eq!(shown(tally.win_rate(1)), "0.0000 0.0000 0.2775");
    assert_eq!(shown(tally.mean_score(0)), "5.5000 3.6234 7.3766");
}
