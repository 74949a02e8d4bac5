use parlor_core::{Score, Scoresheet};

use crate::{Standing, State};

/// A tournament's amounts are its prizes and bounties, less what was paid. Its pots are not in that unit, and are left out.
/// One without a buy-in has no amounts, so that nobody owes for its chips.
pub(crate) fn scoresheet(state: &State) -> Scoresheet {
    let has_amounts = state.field.as_ref().is_none_or(|field| field.terms.buy_in.is_some());
    let rows = match &state.field {
        Some(field) => field.standings(&state.tables).rows.clone(),
        None => state.accounts().map(|it| Standing::of(it, state.first().in_pot(it.player))).collect(),
    };
    let score = |row: &Standing| {
        let (statistics, score) = (state.account(row.player)?.1.statistics, Score::new(row.player));
        let score = statistics
            .counted_in(row.result().filter(|_| has_amounts).into_iter().fold(score, Score::amount));
        Some(if state.field.is_some() {
            score
        } else {
            score.largest("biggest_pot", statistics.biggest_pot.0)
        })
    };
    Scoresheet::new(state.options().unit.clone(), rows.iter().filter_map(score))
}
