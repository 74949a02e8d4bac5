use parlor_core::{Bot, Random, Turn};

use crate::{Action, Chips, Holdem};

/// Ignores its cards. It mostly checks or calls, keeps its raises small, and never folds for free.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RandomPlayer;

impl Bot<Holdem> for RandomPlayer {
    fn choose(&mut self, turn: &Turn<'_, Holdem>, random: &mut Random) -> Option<Action> {
        let moves = || turn.legal().awaited();
        let stay = moves().map(|offer| offer.action).find(|it| matches!(it, Action::Check | Action::Call))?;
        let raise = moves().find_map(|offer| offer.min.zip(offer.max));
        Some(match (random.below(10), raise) {
            (0..2, Some((least, most))) => {
                Action::Raise { to: Chips(most.min(least + least / 2 * u64::from(random.below(3)))) }
            }
            (2..5, _) if stay == Action::Call => Action::Fold,
            _ => stay,
        })
    }
}
