//! Matches of a game whose rules are not Rust types.

use std::io;

use parlor_core::Seats;

use crate::plan::{Entrant, Plan, entrants};
use crate::threads::play_batches;
use crate::{Outcome, SimError, Tally};

const MATCHES_PER_BATCH: u64 = 100;

pub trait UntypedGame: Sync {
    fn seats(&self) -> Seats;
    fn bots(&self) -> Vec<&str>;
    /// Gives what plays the matches of one batch.
    fn table(&self, plan: &Plan, players: usize) -> Result<Box<PlayMatch<'_>>, String>;
}

/// It is given a match's number, its players by seat, and the text to narrate it in.
pub type PlayMatch<'a> = dyn FnMut(u64, &[&Entrant], Option<&mut String>) -> Result<Played, String> + 'a;

pub struct Played {
    pub moves: u64,
    pub winning_seats: Vec<usize>,
}

pub fn simulate_untyped(
    game: &dyn UntypedGame,
    plan: &Plan,
    progress: &mut dyn FnMut(u64, &str) -> io::Result<()>,
) -> Result<Outcome, SimError> {
    let players = entrants(plan, game.seats(), None, &game.bots()).map_err(SimError::Plan)?;
    drop(game.table(plan, players.len()).map_err(SimError::Plan)?);
    let play = |batch| play_batch(game, plan, &players, batch);
    let failure =
        |batch| SimError::Plan(play(batch).err().unwrap_or_else(|| "a match failed once".to_owned()));
    let batches = plan.matches.div_ceil(MATCHES_PER_BATCH);
    let tally =
        play_batches(plan.threads, batches, players.len(), &|batch| play(batch).ok(), &failure, progress)?;
    Ok(Outcome { players, tally, score_name: None })
}

fn play_batch(
    game: &dyn UntypedGame,
    plan: &Plan,
    players: &[Entrant],
    batch: u64,
) -> Result<(Tally, String), String> {
    let (count, first) = (players.len(), batch * MATCHES_PER_BATCH);
    let (mut play, mut tally, mut text) = (game.table(plan, count)?, Tally::new(count), String::new());
    for number in first..plan.matches.min(first.saturating_add(MATCHES_PER_BATCH)) {
        // Everyone moves one seat on after each match.
        let entrant_at = |seat: usize| (seat + count - (number % count as u64) as usize) % count;
        let seated = Vec::from_iter((0..count).map(|seat| &players[entrant_at(seat)]));
        let Played { moves, winning_seats } = play(number, &seated, plan.narrate.then_some(&mut text))
            .map_err(|cause| format!("match {} of seed {} failed: {cause}", number + 1, plan.seed))?;
        let winners = Vec::from_iter((0..count).filter(|seat| winning_seats.contains(seat)).map(entrant_at));
        (tally.matches, tally.moves) = (tally.matches + 1, tally.moves + moves);
        tally.ties += u64::from(winners.is_empty());
        winners.iter().for_each(|winner| tally.players[*winner].wins += 1);
        if plan.narrate {
            text.extend(winners.iter().flat_map(|winner| [&players[*winner].name, " wins!\n"]));
            text.extend(winners.is_empty().then_some("no one wins!\n"));
        }
    }
    Ok((tally, text))
}
