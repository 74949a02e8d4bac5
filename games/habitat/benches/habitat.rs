//! Times the generator beside a per-space one, and plays `strong` against two `random` bots.

#[path = "../tests/arena/mod.rs"]
mod arena;
#[path = "../tests/plain/mod.rs"]
mod plain;

use std::time::{Duration, Instant};

use parlor_core::Random;
use parlor_habitat::puzzle::{Clue, Puzzle};

const PUZZLES: u64 = 5000;
const GAMES: u64 = 3000;

fn time(generate: impl Fn(&mut Random) -> Vec<Clue>) -> (Vec<Vec<Clue>>, Vec<Duration>) {
    let timed = |seed| {
        let (mut random, start) = (Random::from_number(seed), Instant::now());
        (generate(&mut random), start.elapsed())
    };
    let (puzzles, mut times): (Vec<_>, Vec<_>) = (0..PUZZLES).map(timed).unzip();
    times.sort();
    (puzzles, times)
}

fn main() {
    let (puzzles, with_sets) = time(|random| Puzzle::generate(5, true, random).unwrap().clues);
    let (same_puzzles, per_space) = time(|random| plain::generate(5, true, random));
    assert_eq!(puzzles, same_puzzles);
    let rate = |times: &[Duration]| PUZZLES as f64 / times.iter().sum::<Duration>().as_secs_f64();
    for (name, times) in [("128-bit sets", &with_sets), ("per space", &per_space)] {
        let (median, p99) = (times[times.len() / 2], times[times.len() * 99 / 100]);
        println!(
            "{name}: median {median:.1?}, p99 {p99:.1?}, {:.0} five-player advanced puzzles a second",
            rate(times)
        );
    }
    println!("ratio of the rates: {:.0}", rate(&with_sets) / rate(&per_space));

    for (game, advanced) in [("standard", false), ("advanced", true)] {
        let share = arena::wins_of_strong(GAMES, advanced) as f64 / GAMES as f64;
        let margin = 1.96 * (share * (1.0 - share) / GAMES as f64).sqrt();
        println!(
            "strong wins {:.1}% ± {:.1} of {GAMES} {game} games against two random bots",
            share * 100.0,
            margin * 100.0
        );
    }
}
