//! Players that are programs.

mod random;
mod strong;

use parlor_core::{Bots, Turn};

use crate::{Action, Holdem};

pub(crate) fn all() -> Bots<Holdem> {
    Bots::default().with("random", random::RandomPlayer).with("strong", strong::StrongPlayer)
}

/// The check or the call, when it is this bot's turn to bet.
fn way_to_stay(turn: &Turn<'_, Holdem>) -> Option<Action> {
    turn.legal().awaited().map(|offer| offer.action).find(|it| matches!(it, Action::Check | Action::Call))
}

/// The least and the largest total of a raise.
fn raise_range(turn: &Turn<'_, Holdem>) -> Option<(u64, u64)> {
    let raise = turn.legal().awaited().find(|offer| matches!(offer.action, Action::Raise { .. }))?;
    raise.min.zip(raise.max)
}

/// Answers whatever else the table waits for. A bot goes along with the people at the table.
fn oblige(turn: &Turn<'_, Holdem>) -> Option<Action> {
    turn.legal().awaited().next().map(|offer| offer.action)
}
