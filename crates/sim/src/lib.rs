//! Matches between bots, by the game's own rules, without sockets or disk. Internal to Parlor.

mod batch;
mod plan;
mod play;
mod tally;
mod watchers;

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc;

use batch::{play_batch, play_unwatched};
use parlor_core::Game;
use parlor_core::transcript::Transcript;
use plan::CheckedPlan;
pub use plan::{Entrant, Plan};
pub use tally::{Estimate, Tally};
use watchers::{Narrator, Recorder};

/// How far a thread may run ahead of the output, in batches.
const BATCHES_AHEAD: usize = 8;

#[derive(Debug)]
pub struct Outcome {
    pub players: Vec<Entrant>,
    pub tally: Tally,
    /// What the game calls its scores, if it has them.
    pub score_name: Option<&'static str>,
}

#[derive(Debug, thiserror::Error)]
pub enum SimError {
    #[error("{0}")]
    Plan(String),
    /// The transcript stops before the input that failed.
    #[error("match {number} failed: {cause}")]
    Match { number: u64, cause: String, transcript: Box<Transcript> },
    #[error(transparent)]
    Output(#[from] io::Error),
}

/// Gives `progress` each batch in order: its number of matches, and their narration.
pub fn simulate<G: Game>(
    game: &G,
    plan: &Plan,
    progress: &mut dyn FnMut(u64, &str) -> io::Result<()>,
) -> Result<Outcome, SimError> {
    let checked = CheckedPlan::new(game, plan).map_err(SimError::Plan)?;
    let batches = plan.matches.div_ceil(checked.batch());
    let threads = plan.threads.clamp(1, usize::try_from(batches).unwrap_or(usize::MAX).max(1));
    let mut total = Tally::new(checked.entrants.len());
    std::thread::scope(|scope| {
        let mut queues = Vec::new();
        for first in 0..threads as u64 {
            let (checked, (results, queue)) = (&checked, mpsc::sync_channel(BATCHES_AHEAD));
            let work = move || {
                (first..batches)
                    .step_by(threads)
                    .try_for_each(|batch| results.send(play(checked, plan, batch)))
            };
            std::thread::Builder::new().spawn_scoped(scope, work)?;
            queues.push(queue);
        }
        for (batch, queue) in (0..batches).zip(queues.iter().cycle()) {
            let (tally, text) =
                queue.recv().ok().flatten().ok_or_else(|| replay_failed_batch(&checked, plan, batch))?;
            total.add(&tally);
            progress(tally.matches, &text)?;
        }
        Ok::<_, SimError>(())
    })?;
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
