//! Matches between bots, by the game's own rules, without sockets or disk. Internal to Parlor.

mod batch;
mod outcome;
mod plan;
mod play;
mod tally;
mod threads;
mod untyped;
mod watchers;

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};

use batch::{play_batch, play_unwatched};
pub use outcome::{Outcome, SimError};
use parlor_core::Game;
use plan::CheckedPlan;
pub use plan::{Entrant, Plan};
pub use tally::{Estimate, Tally};
use threads::play_batches;
pub use untyped::{PlayMatch, Played, UntypedGame, simulate_untyped};
use watchers::{Narrator, Recorder};

/// Gives `progress` each batch in order: its number of matches, and their narration.
pub fn simulate<G: Game>(
    game: &G,
    plan: &Plan,
    progress: &mut dyn FnMut(u64, &str) -> io::Result<()>,
) -> Result<Outcome, SimError> {
    let checked = CheckedPlan::new(game, plan).map_err(SimError::Plan)?;
    let batches = plan.matches.div_ceil(checked.batch());
    let (play, failure) =
        (|batch| play(&checked, plan, batch), |batch| replay_failed_batch(&checked, plan, batch));
    let total = play_batches(plan.threads, batches, checked.entrants.len(), &play, &failure, progress)?;
    let score_name = checked.simulation.score.map(|(name, _)| name);
    Ok(Outcome { players: checked.entrants, tally: total, score_name })
}

/// Plays one batch, and gives its tally and narration. It gives `None` when a match fails.
fn play<G: Game>(checked: &CheckedPlan<'_, G>, plan: &Plan, batch: u64) -> Option<(Tally, String)> {
    let played = catch_unwind(AssertUnwindSafe(|| {
        if plan.narrate {
            let mut narrator = Narrator::new(checked);
            play_batch(checked, plan, batch, &mut narrator).map(|tally| (tally, narrator.text))
        } else {
            play_unwatched(checked, plan, batch).map(|tally| (tally, String::new()))
        }
    }));
    played.ok()?.ok()
}

/// Plays a batch that failed again, and this time keeps a transcript.
fn replay_failed_batch<G: Game>(checked: &CheckedPlan<'_, G>, plan: &Plan, batch: u64) -> SimError {
    let mut recorder = Recorder::new(checked);
    let cause = match catch_unwind(AssertUnwindSafe(|| play_batch(checked, plan, batch, &mut recorder))) {
        Ok(Err(cause)) => cause,
        Ok(Ok(_)) => {
            "it or one before it failed once and not again, so the game or a bot is not deterministic".into()
        }
        Err(panic) => {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message");
            format!("a panic ({text}) at or after the input {}", recorder.last_input)
        }
    };
    SimError::Match { number: recorder.number + 1, cause, transcript: Box::new(recorder.transcript) }
}
