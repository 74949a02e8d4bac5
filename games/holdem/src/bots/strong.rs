use parlor_core::{Bot, Random, Turn};

use super::{answer_other_than_a_bet, check_or_call, raise_range};
use crate::{Action, Chips, Holdem, Involvement, SeatView, View, equity};

/// Bets when its hand is well ahead of its share, and calls when the pot pays for the risk.
#[derive(Clone, Copy, Debug)]
pub(super) struct StrongPlayer;

/// Enough to know the equity to within about two points in a hundred.
const SAMPLES: u32 = 500;
/// How far from a fair share toward certain victory a hand must be, to bet and to raise.
const LEAD_TO_BET: f64 = 0.16;
const LEAD_TO_RAISE: f64 = 0.36;
/// The part of its equity that a hand loses by acting before all the others, with cards to come.
const COST_OF_ACTING_FIRST: f64 = 0.1;
const BLUFF_RATE: f64 = 0.12;

/// The bot's estimate of its situation.
struct Spot {
    /// The hand's equity, reduced for the strength that others have shown and for position.
    equity: f64,
    fair_share: f64,
    /// The equity at which a call breaks even.
    pot_odds: f64,
    last_against_one: bool,
    /// The bot's total on this street if it calls, and the pot after that.
    price: Chips,
    pot: Chips,
}

impl Bot<Holdem> for StrongPlayer {
    fn choose(&mut self, turn: &Turn<'_, Holdem>, random: &mut Random) -> Option<Action> {
        let Some(stay) = check_or_call(turn) else { return answer_other_than_a_bet(turn, random) };
        let Some(spot) = Spot::read(&turn.view(), random) else { return Some(stay) };
        let free = stay == Action::Check;
        let lead = (spot.equity - spot.fair_share) / (1.0 - spot.fair_share);
        let bluffs = free && spot.last_against_one && random.fraction() < BLUFF_RATE;
        let attacks = bluffs || lead > if free { LEAD_TO_BET } else { LEAD_TO_RAISE };
        if let Some((least, most)) = raise_range(turn).filter(|_| attacks) {
            // The size varies by chance as well, so that it does not give the hand away.
            let part_of_pot = 0.5 + 0.3 * lead.max(0.0) + 0.3 * random.fraction();
            let total = spot.price + Chips((spot.pot.0 as f64 * part_of_pot) as u64);
            return Some(Action::Raise { to: total.max(least).min(most) });
        }
        Some(if free || spot.equity > spot.pot_odds { stay } else { Action::Fold })
    }
}

impl Spot {
    fn read(view: &View, random: &mut Random) -> Option<Self> {
        let seat = view.table_seat?;
        let me = view.seats.get(seat.index())?.as_ref()?;
        let others = || view.seats.iter().flatten().chain(&view.vacated).filter(|it| it.seat != seat);
        let rivals =
            || others().filter(|it| matches!(it.involvement, Involvement::Live | Involvement::AllIn));
        let hole = me.cards.as_ref().filter(|cards| !cards.is_empty())?;
        let opponents = rivals().count().max(1);
        let mut on = |board| equity::against_unknown(view.variant, (hole, board), opponents, SAMPLES, random);
        let first = on(&view.board);
        let raw = view.second_board.as_ref().map_or(first, |second| f64::midpoint(first, on(second)));

        let price = me.bet + view.to_call;
        let out_of_reach: Chips = others().map(|it| it.bet.excess_over(me.bet + me.stack)).sum();
        let pot = view.pot + view.to_call - out_of_reach;
        let pot_odds = view.to_call.0 as f64 / pot.0.max(1) as f64;
        // A player who bets probably has a better hand than average, and more so for a larger bet. A blind is
        // forced, so it does not count.
        let caution = if rivals().any(|it| it.last_move.is_some()) { 1.0 + 1.5 * pot_odds } else { 1.0 };

        let order = |it: &SeatView| (it.seat <= view.button, it.seat);
        let behind =
            rivals().filter(|it| it.involvement == Involvement::Live && order(it) > order(me)).count();
        let exposure = if view.board.is_full() { 0.0 } else { behind as f64 / opponents as f64 };
        Some(Self {
            equity: raw.powf(caution) * (1.0 - COST_OF_ACTING_FIRST * exposure),
            fair_share: 1.0 / (opponents + 1) as f64,
            pot_odds,
            last_against_one: opponents == 1 && behind == 0 && !view.board.is_empty(),
            price,
            pot,
        })
    }
}
