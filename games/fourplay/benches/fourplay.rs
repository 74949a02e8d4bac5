//! Times the word list's first use, a swap's rescoring, and the solver.

use std::hint::black_box;
use std::time::Instant;

use parlor_core::{Random, Seed};
use parlor_fourplay::{Board, Fourplay, Scoring, Tile, WordList};

const SWAPS: u32 = 2_000_000;

fn main() {
    let (list, start) = (WordList::built_in(), Instant::now());
    let megabytes = list.bytes() as f64 / 1e6;
    println!("the built-in list: {megabytes:.1} MB, indexed on first use in {:.1?}", start.elapsed());

    let mut random = Random::from_number(1);
    let mut neighbours = || {
        let (line, step, across) =
            (random.below(8) as u8, [0, 1, 2, 4, 5, 6][random.index(6)], random.below(2) == 0);
        [step, step + 1].map(|step| if across { Tile::at(line, step) } else { Tile::at(step, line) }.unwrap())
    };
    let swaps = Vec::from_iter((0..SWAPS).map(|_| neighbours()));
    let mut board = Board::random(&mut random);
    let (mut scoring, start) = (Scoring::of(&board, &list), Instant::now());
    for [first, second] in swaps {
        board.swap(first, second);
        scoring.rescore(&board, first, second, &list);
        black_box(scoring.score());
    }
    println!("a swap, its three lines and the new total: {:.0?}", start.elapsed() / SWAPS);

    let game = Fourplay::new(list, Seed::from_number(1));
    for board in (0..5).map(|_| Board::random(&mut random)) {
        let start = Instant::now();
        println!("par {} in {:.2?}", game.par(board), start.elapsed());
    }
}
