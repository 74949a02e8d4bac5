use std::ops::RangeInclusive;

use parlor_core::Random;

use super::{Clue, Map, Puzzle, Spaces};

/// How many spaces a clue may allow: from a quarter of the map to three quarters.
pub const FAIR_SHARE: RangeInclusive<u32> = 27..=81;
/// Some maps have few puzzles or none, so after this many tries another is laid out.
pub const ATTEMPTS_PER_MAP: usize = 200;

/// Two players hold two clues each. `None` for a number who cannot play.
pub fn clue_count(players: u8) -> Option<usize> {
    match players {
        2 => Some(4),
        3..=5 => Some(players.into()),
        _ => None,
    }
}

impl Puzzle {
    /// A fresh map, and clues with fair shares that leave exactly one space, and more without any one of them.
    pub fn generate(players: u8, advanced: bool, random: &mut Random) -> Option<Self> {
        let count = clue_count(players)?;
        loop {
            let map = Map::random(advanced, random);
            let shares = Clue::all(advanced).iter().map(|&clue| (clue, clue.allows(&map)));
            let mut fair: Vec<_> =
                shares.filter(|(_, allowed)| FAIR_SHARE.contains(&allowed.len())).collect();
            if fair.len() >= count && (0..ATTEMPTS_PER_MAP).any(|_| draw_clues(&mut fair, count, random)) {
                let mut clues: Vec<Clue> = fair[..count].iter().map(|(clue, _)| *clue).collect();
                // The last clue was searched for, and must not tend to go to the last seat.
                random.shuffle(&mut clues);
                return Some(Self { map, clues, advanced });
            }
        }
    }
}

/// Draws all but one clue to the front at random, and looks for a last one that makes a puzzle of them.
fn draw_clues(fair: &mut [(Clue, Spaces)], count: usize, random: &mut Random) -> bool {
    let last = count - 1;
    for drawn in 0..last {
        fair.swap(drawn, drawn + random.index(fair.len() - drawn));
    }
    let fitting = |clues: &[(Clue, Spaces)], without: usize| {
        let kept = clues[..count].iter().enumerate().filter(|(index, _)| *index != without);
        kept.fold(Spaces::ALL, |fitting, (_, (_, allowed))| fitting & *allowed)
    };
    let left = fitting(fair, last);
    left.len() > 1
        && (last..fair.len()).any(|candidate| {
            fair.swap(last, candidate);
            (left & fair[last].1).is_single() && (0..last).all(|without| !fitting(fair, without).is_single())
        })
}
