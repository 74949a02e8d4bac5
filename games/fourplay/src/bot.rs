use parlor_core::{Bot, Bots, Random, RandomBot, Turn};

use crate::{Action, Board, Fourplay, Scoring, Tile, View, solver};

const STEPS_TO_PLAN: u32 = 60_000;
/// The longest that the bot waits before it plans again, counted in its teammates' swaps.
const LONGEST_REST: u32 = 16;
/// A game lasts until midnight, and a bot that never finishes would fill the log.
const MOST_RANDOM_SWAPS: u32 = 500;

pub(crate) fn all() -> Bots<Fourplay> {
    Bots::default().with("random", Shuffler).with("strong", Planner::default())
}

#[derive(Clone, Copy)]
struct Shuffler;

/// Plans its own quadrant around the others as they stand, carries the plan out, and rests until they change.
#[derive(Clone, Default)]
struct Planner {
    target: Option<Board>,
    plans: u32,
    /// How many plans in a row found no improvement, and the swap at which the bot plans again.
    misses: u32,
    rests_until: u32,
}

impl Bot<Fourplay> for Shuffler {
    fn choose(&mut self, turn: &Turn<'_, Fourplay>, random: &mut Random) -> Option<Action> {
        RandomBot.choose(turn, random).filter(|_| turn.view().swaps < MOST_RANDOM_SWAPS)
    }
}

impl Bot<Fourplay> for Planner {
    fn choose(&mut self, turn: &Turn<'_, Fourplay>, random: &mut Random) -> Option<Action> {
        let (View { board, swaps, .. }, me, list) = (turn.view(), turn.me().seat, turn.game().words());
        let route = |target: &Board| solver::next_swap(&board, target, me);
        let mut step = self.target.as_ref().and_then(route);
        let has_news = |target: Board| Tile::all().any(|tile| target[tile] != board[tile]);
        if step.is_none() && swaps >= self.rests_until && self.target.is_none_or(has_news) {
            let (best, score) = solver::improve(board, &[me], STEPS_TO_PLAN, list, random);
            // A plan must gain more than two points, because every rearrangement disturbs the teammates' own
            // plans. The threshold rises with each plan, or two bots would answer each other's moves for hours.
            let is_worth_it = score > Scoring::of(&board, list).score() + 2 + 2 * self.plans;
            self.plans += u32::from(is_worth_it);
            self.misses = if is_worth_it { 0 } else { self.misses + 1 };
            self.rests_until = swaps + LONGEST_REST.min(self.misses.saturating_pow(2));
            step = route(self.target.insert(if is_worth_it { best } else { board }));
        }
        step.map(|(from, to)| Action::Swap { from, to })
    }
}
