//! Simulated annealing. Any order of a quadrant's tiles can be reached by swaps, so it may exchange any two of them.

use parlor_core::{Random, Seat};

use crate::{Board, Scoring, Tile, WordList};

/// The temperatures at the start and at the end. Each is the loss, in points, that the search accepts about one
/// time in three.
const HOT: f64 = 5.0;
const COLD: f64 = 0.5;

/// The best board found, and its score. It counts steps and not time, so one seed gives one answer on any machine.
pub(crate) fn improve(
    mut board: Board,
    quadrants: &[Seat],
    steps: u32,
    list: &WordList,
    random: &mut Random,
) -> (Board, u32) {
    let quadrants: Vec<[Tile; 16]> = quadrants.iter().copied().map(Tile::quadrant).collect();
    let mut scoring = Scoring::of(&board, list);
    let mut score = scoring.score();
    let (mut best, mut temperature, cooling) =
        ((board, score), HOT, (COLD / HOT).powf(1.0 / f64::from(steps)));
    for _ in 0..steps {
        temperature *= cooling;
        let tiles = &quadrants[random.index(quadrants.len())];
        let (first, second) = (tiles[random.index(16)], tiles[random.index(16)]);
        if board[first] == board[second] {
            continue;
        }
        let mut tried = scoring;
        board.swap(first, second);
        tried.rescore(&board, first, second, list);
        let new_score = tried.score();
        if new_score >= score || random.fraction() < (-f64::from(score - new_score) / temperature).exp() {
            (scoring, score) = (tried, new_score);
            best = if score > best.1 { (board, score) } else { best };
        } else {
            board.swap(first, second);
        }
    }
    best
}

/// The next swap on the way to `target`. Tiles are settled row by row, and the route leaves settled ones alone.
pub(crate) fn next_swap(board: &Board, target: &Board, quadrant: Seat) -> Option<(Tile, Tile)> {
    let tiles = Tile::quadrant(quadrant);
    let unsettled = &tiles[tiles.iter().position(|tile| board[*tile] != target[*tile])?..];
    let goal = unsettled[0];
    let from = *unsettled
        .iter()
        .filter(|tile| board[**tile] == target[goal])
        .min_by_key(|tile| tile.steps_to(goal))?;
    let to = match from.column().cmp(&goal.column()) {
        std::cmp::Ordering::Less => Tile::at(from.row(), from.column() + 1),
        std::cmp::Ordering::Greater => Tile::at(from.row(), from.column() - 1),
        std::cmp::Ordering::Equal => Tile::at(from.row() - 1, from.column()),
    };
    Some((from, to?))
}
