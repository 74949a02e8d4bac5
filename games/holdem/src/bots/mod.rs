//! Players that are programs.

mod random;
mod strong;

use parlor_core::{Bots, Random, Turn};

use crate::{Action, Chips, Holdem};

pub(crate) fn all() -> Bots<Holdem> {
    Bots::default().with("random", random::RandomPlayer).with("strong", strong::StrongPlayer)
}

/// The check or the call, when it is this bot's turn to bet.
fn check_or_call(turn: &Turn<'_, Holdem>) -> Option<Action> {
    turn.legal().awaited().map(|offer| offer.action).find(|it| matches!(it, Action::Check | Action::Call))
}

/// The least and the largest total of a raise.
fn raise_range(turn: &Turn<'_, Holdem>) -> Option<(Chips, Chips)> {
    let raise = turn.legal().awaited().find(|offer| matches!(offer.action, Action::Raise { .. }))?;
    raise.min.map(Chips).zip(raise.max.map(Chips))
}

/// A bot chooses any variant, and otherwise the first answer. So it shows its cards, rebuys and agrees to run it twice.
fn answer_other_than_a_bet(turn: &Turn<'_, Holdem>, random: &mut Random) -> Option<Action> {
    match turn.legal().awaited().next()?.action {
        Action::ChooseVariant { .. } => turn.legal().pick(random).copied(),
        first => Some(first),
    }
}
