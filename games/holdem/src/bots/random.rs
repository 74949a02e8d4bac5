use parlor_core::{Bot, Random, Turn};

use super::{oblige, raise_range, way_to_stay};
use crate::{Action, Chips, Holdem};

/// Ignores its cards. It mostly checks or calls, keeps its raises small, and never folds for free.
#[derive(Clone, Copy, Debug)]
pub(super) struct RandomPlayer;

impl Bot<Holdem> for RandomPlayer {
    fn choose(&mut self, turn: &Turn<'_, Holdem>, random: &mut Random) -> Option<Action> {
        let Some(stay) = way_to_stay(turn) else { return oblige(turn) };
        Some(match (random.below(10), raise_range(turn)) {
            (0..2, Some((least, most))) => {
                Action::Raise { to: Chips(most.min(least + least / 2 * u64::from(random.below(3)))) }
            }
            (2..5, _) if stay == Action::Call => Action::Fold,
            _ => stay,
        })
    }
}
