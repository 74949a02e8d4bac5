use std::sync::{Mutex, PoisonError};

use parlor_core::{DailyResult, Random, Recollection, Reports, Seat};
use serde_json::json;

use crate::{Board, Event, Fourplay, Scoring, WordList, solver};

const STEPS_TO_PAR: u32 = 1_000_000;
const PARS_KEPT: usize = 64;

/// The solver's score for the boards that were last asked about. Every team of a day asks about the same one.
#[derive(Default)]
pub(crate) struct Pars(Mutex<Vec<(Board, u32)>>);

pub(crate) fn all() -> Reports<Fourplay> {
    let par = |game: &Fourplay, seen: &Recollection<Fourplay>| {
        json!({ "par": game.par(seen.view.start) }).to_string()
    };
    Reports::default().with("par.json", par).with_history(DailyResult::REPLAY, replay)
}

impl Pars {
    pub fn of(&self, board: Board, list: &WordList) -> u32 {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let found = known.iter().position(|(other, _)| *other == board).map(|index| known.remove(index).1);
        let par = found.unwrap_or_else(|| {
            solver::improve(board, &[0, 1, 2, 3].map(Seat), STEPS_TO_PAR, list, &mut Random::from_number(0)).1
        });
        known.insert(0, (board, par));
        known.truncate(PARS_KEPT);
        par
    }
}

/// The way to the team's best board.
fn replay(_: &Fourplay, seen: &Recollection<Fourplay>) -> String {
    let best =
        seen.history.iter().rposition(|(_, event)| matches!(event, Event::BestReached { .. })).unwrap_or(0);
    let (mut board, mut scoring, mut swaps) = (seen.view.start, Scoring::default(), Vec::new());
    for (_, event) in &seen.history[..best] {
        match *event {
            Event::Swapped { from, to, .. } => {
                board.swap(from, to);
                swaps.push(json!({ "from": from, "to": to, "score": scoring.score() }));
            }
            Event::Scored { score, ref formed, ref broken } => {
                scoring.change(formed, broken);
                swaps.last_mut().into_iter().for_each(|swap| swap["score"] = score.into());
            }
            _ => {}
        }
    }
    json!({ "start": seen.view.start, "swaps": swaps, "board": board, "words": scoring.words() }).to_string()
}
