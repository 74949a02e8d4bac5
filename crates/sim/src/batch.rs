//! One batch of matches. Its result follows from the seed and the batch's number alone.

use std::ops::Range;

use parlor_core::{Bot, Game, Input, Offers, Random, Seated, Seed, Table, Timestamp, Turn};

use crate::Tally;
use crate::plan::{CheckedPlan, Plan};
use crate::watchers::Watcher;

const MOST_INPUTS_PER_MATCH: u32 = 10_000_000;
/// Each match is played on a day of its own, so a daily game gets a fresh puzzle.
const DAYS: u64 = 1 << 20;

pub(crate) struct Batch<'a, G: Game> {
    checked: &'a CheckedPlan<'a, G>,
    numbers: Range<u64>,
    table: Table<G>,
    /// The bots in the entrants' order, each with its seat in this match.
    bots: Vec<(Box<dyn Bot<G>>, Seated)>,
    offers: Offers<G::Action>,
    choices: Random,
    timers: Vec<(G::Timer, Timestamp)>,
    now: Timestamp,
    tally: Tally,
}

impl<'a, G: Game> Batch<'a, G> {
    pub fn new(checked: &'a CheckedPlan<'a, G>, plan: &Plan, batch: u64) -> Self {
        let first = batch * checked.batch();
        let random = |purpose| Random::new(Seed::from_number(plan.seed), batch.wrapping_mul(2) + purpose);
        let seats = checked.seats.iter().cycle().skip((first % checked.seats.len() as u64) as usize);
        let bots = checked.entrants.iter().filter_map(|entrant| checked.bots.make(&entrant.bot));
        Self {
            checked,
            numbers: first..plan.matches.min(first.saturating_add(checked.batch())),
            table: Table::new(checked.game.setup(&checked.simulation.options, &checked.seats), random(0)),
            bots: bots.zip(seats.copied()).collect(),
            offers: Offers::default(),
            choices: random(1),
            timers: Vec::new(),
            now: Timestamp(0),
            tally: Tally::new(checked.entrants.len()),
        }
    }

    pub fn play(mut self, watcher: &mut impl Watcher<G>) -> Result<Tally, String> {
        for number in self.numbers.clone() {
            watcher.begin(number, self.bots.iter().map(|(_, seated)| seated.seat));
            self.play_match(number, watcher)?;
            self.count_result(watcher);
        }
        Ok(self.tally)
    }

    fn play_match(&mut self, number: u64, watcher: &mut impl Watcher<G>) -> Result<(), String> {
        let CheckedPlan { game, simulation, seats, .. } = self.checked;
        *self.table.state_mut() = game.setup(&simulation.options, seats);
        self.timers.clear();
        self.now = Timestamp::start_of_day((number % DAYS) as u32);
        self.give(Input::Start, watcher)?;
        if simulation.ends_at_once && self.table.winners().is_none() {
            self.give(Input::End, watcher)?;
        }
        let mut next = 0;
        for _ in 0..MOST_INPUTS_PER_MATCH {
            if self.table.winners().is_some() {
                return Ok(());
            }
            match self.next_move(&mut next) {
                Some((entrant, action)) => {
                    self.tally.moves += 1;
                    watcher.act(entrant, &action);
                    self.give(Input::Act(self.bots[entrant].1, action), watcher)?;
                }
                None => self.fire_timer(watcher)?,
            }
        }
        Err(format!("it has not ended after {MOST_INPUTS_PER_MATCH} inputs"))
    }

    /// Asks each bot for which the game is waiting, in turn, until one moves.
    #[inline(always)]
    fn next_move(&mut self, next: &mut usize) -> Option<(usize, G::Action)> {
        let (game, state, count) = (self.checked.game, self.table.state(), self.bots.len());
        for _ in 0..count {
            let entrant = *next;
            *next = if entrant + 1 == count { 0 } else { entrant + 1 };
            let (bot, seated) = &mut self.bots[entrant];
            self.offers.clear();
            game.legal(state, *seated, &mut self.offers);
            if self.offers.awaited().next().is_some()
                && let Some(action) =
                    bot.choose(&Turn::new(game, state, *seated, &self.offers), &mut self.choices)
            {
                return Some((entrant, action));
            }
        }
        None
    }

    #[cold]
    fn fire_timer(&mut self, watcher: &mut impl Watcher<G>) -> Result<(), String> {
        let soonest = (0..self.timers.len()).min_by_key(|index| self.timers[*index].1);
        let (timer, due) = self.timers.remove(soonest.ok_or("it is stuck: no bot moves, and no timer runs")?);
        self.now = self.now.max(due);
        self.give(Input::Timer(timer), watcher)
    }

    #[inline(always)]
    fn give(
        &mut self,
        input: Input<G::Action, G::Timer>,
        watcher: &mut impl Watcher<G>,
    ) -> Result<(), String> {
        watcher.before(&input);
        if let Err(refusal) = self.table.play(self.checked.game, input, self.now) {
            return Err(format!("the game refused {}: {refusal}", watcher.last_input()));
        }
        watcher.after(self.now, self.table.events());
        self.table.update_timers(&mut self.timers);
        Ok(())
    }

    /// Counts the match, shows each bot its end, and moves everyone one seat on.
    #[inline]
    fn count_result(&mut self, watcher: &mut impl Watcher<G>) {
        let CheckedPlan { game, simulation, seats, .. } = self.checked;
        let (state, winners) = (self.table.state(), self.table.winners().unwrap_or_default());
        self.offers.clear();
        self.tally.matches += 1;
        self.tally.ties += u64::from(winners.is_empty());
        watcher.end(self.bots.iter().map(|(_, seated)| winners.contains(&seated.seat)));
        for ((bot, seated), count) in self.bots.iter_mut().zip(&mut self.tally.players) {
            count.wins += winners.iter().filter(|winner| **winner == seated.seat).count() as u64;
            if let Some((_, score)) = simulation.score {
                count.note_score(score(state, *seated));
            }
            bot.review(&Turn::new(*game, state, *seated, &self.offers));
            *seated = *seats.get(seated.seat.index() + 1).unwrap_or(&seats[0]);
        }
    }
}
