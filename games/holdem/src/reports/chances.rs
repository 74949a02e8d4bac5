//! Each hand's chances, street by street, once all are all-in and shown. A double board has none.

use parlor_core::ViewerHistory;
use serde_json::{Value, json};

use crate::{Equity, Holdem, Involvement, View};

const CARDS_OUT_BEFORE_THE_RIVER: [usize; 3] = [0, 3, 4];

pub(super) fn json(_: &Holdem, known: &ViewerHistory<Holdem>) -> String {
    let view = &known.view;
    let first = view.all_in_board.filter(|_| !view.double_board).map_or(usize::MAX, usize::from);
    let streets = CARDS_OUT_BEFORE_THE_RIVER.into_iter().filter(|&cards_out| cards_out >= first);
    json!({"stages": Vec::from_iter(streets.filter_map(|cards_out| stage(view, cards_out)))}).to_string()
}

fn stage(view: &View, cards_out: usize) -> Option<Value> {
    let everyone = view.seats.iter().flatten().chain(&view.vacated);
    let mut live = Vec::from_iter(
        everyone.filter(|it| matches!(it.involvement, Involvement::Live | Involvement::AllIn)),
    );
    live.sort_by_key(|it| it.seat);
    let hands: Vec<_> = live.iter().map(|it| it.cards.clone()).collect::<Option<_>>()?;
    let board = view.board.get(..cards_out)?.iter().copied().collect();
    let Equity { shares, exact } = Equity::of(view.variant, &hands, &board)?;
    let chances = live.iter().zip(shares).map(|(it, share)| json!({"seat": it.seat, "equity": share}));
    Some(json!({"board": cards_out, "chances": Vec::from_iter(chances), "exact": exact}))
}
