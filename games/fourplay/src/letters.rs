//! Drawing a board that every player can do something with.

use parlor_core::{Random, Seat};

use crate::{Board, Letter, Tile};

/// Each quadrant draws from full bags, so a letter's count here is also the most that a quadrant can get.
const VOWELS: &str = "AAAEEEEIIOOU";
const COMMON: &str = "DDLLNNRRSSTT";
const MIDDLING: &str = "BBCCDFGGHHLMMNPPRSTWY";
const AWKWARD: &str = "BCFGHJKKMPVVWXYZ";
/// There is no Q, because it is useless without a U.
const DRAWS: [(&str, usize); 4] = [(VOWELS, 6), (COMMON, 6), (MIDDLING, 3), (AWKWARD, 1)];

impl Board {
    pub fn random(random: &mut Random) -> Self {
        let mut board = Self::BLANK;
        for owner in (0..4).map(Seat) {
            let mut drawn = Vec::new();
            for (bag, count) in DRAWS {
                let mut bag: Vec<Letter> = bag.chars().filter_map(|letter| letter.try_into().ok()).collect();
                random.shuffle(&mut bag);
                drawn.extend_from_slice(&bag[..count]);
            }
            random.shuffle(&mut drawn);
            Tile::quadrant(owner)
                .into_iter()
                .zip(drawn)
                .for_each(|(tile, letter)| board.0[tile.index()] = letter);
        }
        board
    }
}
