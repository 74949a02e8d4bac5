//! Sharing batches out among threads, and adding them up in order.

use std::io;
use std::sync::mpsc;

use crate::outcome::SimError;
use crate::tally::Tally;

/// How far a thread may run ahead of the output, in batches.
const BATCHES_AHEAD: usize = 8;

/// `play` gives a batch's tally and narration, or `None` when a match fails. `failure` then says why.
pub(crate) fn play_batches(
    threads: usize,
    batches: u64,
    players: usize,
    play: &(dyn Fn(u64) -> Option<(Tally, String)> + Sync),
    failure: &dyn Fn(u64) -> SimError,
    progress: &mut dyn FnMut(u64, &str) -> io::Result<()>,
) -> Result<Tally, SimError> {
    let threads = threads.clamp(1, usize::try_from(batches).unwrap_or(usize::MAX).max(1));
    let mut total = Tally::new(players);
    std::thread::scope(|scope| {
        let mut queues = Vec::new();
        for first in 0..threads as u64 {
            let (results, queue) = mpsc::sync_channel(BATCHES_AHEAD);
            let work =
                move || (first..batches).step_by(threads).try_for_each(|batch| results.send(play(batch)));
            std::thread::Builder::new().spawn_scoped(scope, work)?;
            queues.push(queue);
        }
        for (batch, queue) in (0..batches).zip(queues.iter().cycle()) {
            let (tally, text) = queue.recv().ok().flatten().ok_or_else(|| failure(batch))?;
            total.add(&tally);
            progress(tally.matches, &text)?;
        }
        Ok(total)
    })
}
