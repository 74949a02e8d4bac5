//! One batch of matches. Its result follows from the seed and the batch's number alone.

use std::mem::{self, ManuallyDrop};

use parlor_core::{
    Bot, Context, Game, Offers, Player, Random, RandomBot, Seat, Seated, Seed, Timestamp, Turn,
};

use crate::Tally;
use crate::plan::{CheckedPlan, Plan};
use crate::play::{Ended, Match, Players};
use crate::watchers::Watcher;

/// Each match is played on a day of its own, so a daily game gets a fresh puzzle.
const DAYS: u64 = 1 << 20;
const MOST_INPUTS: u32 = 10_000_000;
/// A larger game gains nothing from a loop of its own, and would take longer to build.
const SMALL_STATE_BYTES: usize = 64;

/// The bots in the entrants' order.
struct AnyBots<G>(Vec<Box<dyn Bot<G>>>);

/// The usual case. Here the compiler knows the bots and their seats, and can merge them with the rules.
/// They give up on a batch in which a timer must run out, and `AnyBots` then play it from its start.
struct TwoRandomBots;

pub(crate) fn play_batch<G: Game>(
    checked: &CheckedPlan<'_, G>,
    plan: &Plan,
    batch: u64,
    watcher: &mut impl Watcher<G>,
) -> Result<Tally, String> {
    let bots = Vec::from_iter(checked.entrants.iter().filter_map(|entrant| checked.bots.make(&entrant.bot)));
    play(checked, plan, batch, AnyBots(bots), watcher)
}

pub(crate) fn play_unwatched<G: Game>(
    checked: &CheckedPlan<'_, G>,
    plan: &Plan,
    batch: u64,
) -> Result<Tally, String> {
    let is_random = |name: &str| checked.bots.make(name).is_some_and(|bot| bot.is_random_bot());
    let is_usual =
        matches!(&checked.entrants[..], [one, other] if is_random(&one.bot) && is_random(&other.bot));
    if const { size_of::<G::State>() <= SMALL_STATE_BYTES }
        && is_usual
        && let Ok(tally) = play(checked, plan, batch, TwoRandomBots, &mut ())
    {
        return Ok(tally);
    }
    play_batch(checked, plan, batch, &mut ())
}

#[inline(never)]
fn play<G: Game, P: Players<G>>(
    checked: &CheckedPlan<'_, G>,
    plan: &Plan,
    batch: u64,
    mut players: P,
    watcher: &mut impl Watcher<G>,
) -> Result<Tally, String> {
    let CheckedPlan { game, simulation, seats, .. } = checked;
    let random = |purpose| Random::new(Seed::from_number(plan.seed), batch.wrapping_mul(2) + purpose);
    // Dropping these during a panic would pass their addresses on: see `buffer` in parlor-core.
    let mut context = ManuallyDrop::new(Context::new(random(0)));
    let mut offers = ManuallyDrop::new(Offers::default());
    let (mut choices, mut timers, mut tally) = (random(1), Vec::new(), Tally::new(players.count()));
    let (first, count) = (batch * checked.batch(), players.count());
    let (counts, mut moves, mut ties) = (&mut tally.players[..count], 0, 0);
    let numbers = first..plan.matches.min(first.saturating_add(checked.batch()));
    tally.matches = numbers.end - first;
    let mut failure = None;
    for number in numbers {
        // Everyone moves one seat on after each match.
        let shift = (number % count as u64) as usize;
        watcher.begin(number, (0..count).map(|entrant| seated(entrant, shift, count).seat));
        timers.clear();
        let mut state = game.setup(&simulation.options, seats);
        let mut running = Match {
            game: *game,
            state: &mut state,
            context: &mut context,
            offers: &mut offers,
            choices: &mut choices,
            timers: &mut timers,
            watcher,
            now: Timestamp::start_of_day((number % DAYS) as u32),
            moves: &mut moves,
            failure: &mut failure,
        };
        running.play(&mut players, shift, simulation.ends_at_once).ok();
        if failure.is_some() {
            break;
        }
        let winners = context.winners().unwrap_or_default();
        ties += u64::from(winners.is_empty());
        watcher.end((0..count).map(|entrant| winners.contains(&seated(entrant, shift, count).seat)));
        for winner in winners.iter().map(|seat| seat.index()).filter(|seat| *seat < count) {
            counts[if winner < shift { winner + count - shift } else { winner - shift }].wins += 1;
        }
        offers.clear();
        players.review(*game, &state, shift, &offers);
        if let Some((_, score)) = simulation.score {
            // A copy, so that the state's own address is not passed on.
            let end = state;
            for (entrant, counted) in counts.iter_mut().enumerate() {
                counted.note_score(score(&end, seated(entrant, shift, count)));
            }
        }
    }
    drop((mem::replace(&mut *context, Context::new(random(0))), mem::take(&mut *offers)));
    failure.map_or(Ok(Tally { moves, ties, ..tally }), Err)
}

#[inline(always)]
fn seated(entrant: usize, shift: usize, count: usize) -> Seated {
    let seat = if entrant + shift < count { entrant + shift } else { entrant + shift - count };
    Seated { player: Player(seat as u32), seat: Seat(seat as u8) }
}

impl<G: Game> Players<G> for AnyBots<G> {
    fn count(&self) -> usize {
        self.0.len()
    }

    #[inline(always)]
    fn play(&mut self, running: &mut Match<'_, G, impl Watcher<G>>, shift: usize) -> Result<(), Ended> {
        let (count, mut next) = (self.0.len(), 0);
        'inputs: for _ in 0..MOST_INPUTS {
            for _ in 0..count {
                let entrant = next;
                next = if entrant + 1 == count { 0 } else { entrant + 1 };
                if running.take_turn(&mut *self.0[entrant], entrant, seated(entrant, shift, count))? {
                    continue 'inputs;
                }
            }
            running.fire_timer()?;
        }
        running.fail(format!("it has not ended after {MOST_INPUTS} inputs"))
    }

    fn review(&mut self, game: &G, state: &G::State, shift: usize, offers: &Offers<G::Action>) {
        let count = self.0.len();
        for (entrant, bot) in self.0.iter_mut().enumerate() {
            bot.review(&Turn::new(game, state, seated(entrant, shift, count), offers));
        }
    }
}

impl<G: Game> Players<G> for TwoRandomBots {
    #[inline(always)]
    fn count(&self) -> usize {
        2
    }

    #[inline(always)]
    fn play(&mut self, running: &mut Match<'_, G, impl Watcher<G>>, shift: usize) -> Result<(), Ended> {
        if shift == 0 { take_turns(running, 0) } else { take_turns(running, 1) }
    }

    #[inline(always)]
    fn review(&mut self, _: &G, _: &G::State, _: usize, _: &Offers<G::Action>) {}
}

#[inline(always)]
fn take_turns<G: Game>(running: &mut Match<'_, G, impl Watcher<G>>, shift: usize) -> Result<(), Ended> {
    for _ in 0..MOST_INPUTS / 2 {
        let first_moved = running.take_turn(&mut RandomBot, 0, seated(0, shift, 2))?;
        if !running.take_turn(&mut RandomBot, 1, seated(1, shift, 2))? && !first_moved {
            break;
        }
    }
    running.fail("it needs a timer, or does not end".to_owned())
}
