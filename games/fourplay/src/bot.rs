use parlor_core::{Bot, Bots, Random, RandomBot, Turn};

use crate::{Action, Board, Fourplay, Scoring, Tile, solver};

const STEPS_TO_PLAN: u32 = 60_000;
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
}

impl Bot<Fourplay> for Shuffler {
    fn choose(&mut self, turn: &Turn<'_, Fourplay>, random: &mut Random) -> Option<Action> {
        RandomBot.choose(turn, random).filter(|_| turn.view().swaps < MOST_RANDOM_SWAPS)
    }
}

impl Bot<Fourplay> for Planner {
    fn choose(&mut self, turn: &Turn<'_, Fourplay>, random: &mut Random) -> Option<Action> {
        let (board, me, list) = (turn.view().board, turn.me().seat, turn.game().words());
        let route = |target: &Board| solver::next_swap(&board, target, me);
        let mut step = self.target.as_ref().and_then(route);
        let has_news = |target: Board| Tile::all().any(|tile| target[tile] != board[tile]);
        if step.is_none() && self.target.is_none_or(has_news) {
            let (best, score) = solver::improve(board, &[me], STEPS_TO_PLAN, list, random);
            // Rearranging for a point or two would keep pulling the board from under its teammates.
            let is_worth_it = score > Scoring::of(&board, list).score() + 2;
            step = route(self.target.insert(if is_worth_it { best } else { board }));
        }
        step.map(|(from, to)| Action::Swap { from, to })
    }
}
