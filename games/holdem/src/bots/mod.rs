//! Players that are programs.

mod random;
mod strong;

use parlor_core::{Bots, Turn};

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

/// Answers a question that is not a bet with the first choice. So a bot shows its cards, rebuys and agrees to
/// run it twice.
fn first_awaited_action(turn: &Turn<'_, Holdem>) -> Option<Action> {
    turn.legal().awaited().next().map(|offer| offer.action)
}
