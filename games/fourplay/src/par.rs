//! Par is the score that the solver reaches on a board.

use std::sync::{Mutex, PoisonError};

use parlor_core::{Random, Seat};

use crate::{Board, WordList, solver};

const STEPS_TO_PAR: u32 = 1_000_000;
const PARS_KEPT: usize = 64;

/// The solver's score for the boards that were last asked about. Every team of a day asks about the same one.
#[derive(Default)]
pub(crate) struct ParCache(Mutex<Vec<(Board, u32)>>);

impl ParCache {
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
