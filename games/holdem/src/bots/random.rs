use parlor_core::{Bot, Random, Turn};

use super::{answer_other_than_a_bet, check_or_call, raise_range};
use crate::{Action, Chips, Holdem};

/// Ignores its cards. It mostly checks or calls, keeps its raises small, and never folds for free.
#[derive(Clone, Copy, Debug)]
pub(super) struct RandomPlayer;

impl Bot<Holdem> for RandomPlayer {
    fn choose(&mut self, turn: &Turn<'_, Holdem>, random: &mut Random) -> Option<Action> {
        let Some(stay) = check_or_call(turn) else { return answer_other_than_a_bet(turn, random) };
        Some(match (random.below(10), raise_range(turn)) {
            (0..2, Some((least, most))) => {
                let extra: Chips = std::iter::repeat_n(Chips(least.0 / 2), random.index(3)).sum();
                Action::Raise { to: most.min(least + extra) }
            }
            (2..5, _) if stay == Action::Call => Action::Fold,
            _ => stay,
        })
    }
}
