//! One batch of matches. Its result follows from the seed and the batch's number alone.

use std::ops::Range;

use parlor_core::{
    Bot, Bots, Game, Input, Offers, Player, Random, Seat, Seated, Seed, Simulation, Table, Timestamp, Turn,
};
use serde_json::Value;

use crate::watchers::Watcher;
use crate::{Entrant, NAMES, Plan, Tally};

const MOST_INPUTS_PER_MATCH: u32 = 10_000_000;
/// Each match is played on a day of its own, so a daily game gets a fresh puzzle.
const DAYS: u64 = 1 << 20;

/// A plan that has been checked against its game.
pub(crate) struct Rules<'a, G: Game> {
    pub game: &'a G,
    pub simulation: Simulation<G>,
    pub entrants: Vec<Entrant>,
    bots: Bots<G>,
    seats: Vec<Seated>,
}

pub(crate) struct Arena<'a, G: Game> {
    rules: &'a Rules<'a, G>,
    numbers: Range<u64>,
    table: Table<G>,
    /// In the entrants' order, each with its seat in this match.
    bots: Vec<(Box<dyn Bot<G>>, Seated)>,
    offers: Offers<G::Action>,
    choices: Random,
    timers: Vec<(G::Timer, Timestamp)>,
    now: Timestamp,
    tally: Tally,
}

impl<'a, G: Game> Rules<'a, G> {
    pub fn new(game: &'a G, plan: &Plan) -> Result<Self, String> {
        let (mut simulation, bots) = (game.simulation(), game.bots());
        if !plan.options.is_empty() {
            let mut options = serde_json::to_value(&simulation.options).map_err(|error| error.to_string())?;
            options.as_object_mut().into_iter().for_each(|usual| usual.extend(plan.options.clone()));
            let options = if options.is_object() { options } else { Value::Object(plan.options.clone()) };
            simulation.options = serde_json::from_value(options)
                .map_err(|error| format!("the options are not valid: {error}"))?;
        }
        let allowed = game.seats(&simulation.options).map_err(|refusal| refusal.to_string())?;
        let mut entrants = plan.players.clone();
        if entrants.is_empty() {
            let count =
                simulation.players.filter(|count| allowed.contains(count)).unwrap_or(*allowed.start());
            let name = |index| NAMES.get(index).map_or_else(|| format!("Player{index}"), ToString::to_string);
            entrants
                .extend((0..count.into()).map(|index| Entrant { name: name(index), bot: "random".into() }));
        }
        let Some(count) =
            u8::try_from(entrants.len()).ok().filter(|count| *count > 0 && allowed.contains(count))
        else {
            let (least, most) = allowed.into_inner();
            return Err(format!("this game takes from {least} to {most} players, not {}", entrants.len()));
        };
        for (index, Entrant { name, bot }) in entrants.iter().enumerate() {
            if bots.names().all(|known| known != bot) {
                let known = Vec::from_iter(bots.names()).join(", ");
                return Err(format!("there is no bot {bot:?}; this game has: {known}"));
            }
            if entrants[..index].iter().any(|earlier| earlier.name == *name) {
                return Err(format!("two players are called {name:?}"));
            }
        }
        let seats = (0..count).map(|seat| Seated { player: Player(seat.into()), seat: Seat(seat) }).collect();
        Ok(Self { game, simulation, entrants, bots, seats })
    }

    pub fn batch(&self) -> u64 {
        self.simulation.batch.max(1)
    }
}

impl<'a, G: Game> Arena<'a, G> {
    pub fn new(rules: &'a Rules<'a, G>, plan: &Plan, batch: u64) -> Self {
        let first = batch * rules.batch();
        let random = |purpose| Random::new(Seed::from_number(plan.seed), batch.wrapping_mul(2) + purpose);
        let seats = rules.seats.iter().cycle().skip((first % rules.seats.len() as u64) as usize);
        let bots = rules.entrants.iter().filter_map(|entrant| rules.bots.make(&entrant.bot));
        Self {
            rules,
            numbers: first..plan.matches.min(first.saturating_add(rules.batch())),
            table: Table::new(rules.game.setup(&rules.simulation.options, &rules.seats), random(0)),
            bots: bots.zip(seats.copied()).collect(),
            offers: Offers::default(),
            choices: random(1),
            timers: Vec::new(),
            now: Timestamp(0),
            tally: Tally::new(rules.entrants.len()),
        }
    }

    pub fn play(mut self, watcher: &mut impl Watcher<G>) -> Result<Tally, String> {
        for number in self.numbers.clone() {
            watcher.begin(number, self.bots.iter().map(|(_, seated)| seated.seat));
            self.play_match(number, watcher)?;
            self.conclude(watcher);
        }
        Ok(self.tally)
    }

    fn play_match(&mut self, number: u64, watcher: &mut impl Watcher<G>) -> Result<(), String> {
        let Rules { game, simulation, seats, .. } = self.rules;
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

    /// Asks each bot on whom the table waits, in turn, until one moves.
    #[inline(always)]
    fn next_move(&mut self, next: &mut usize) -> Option<(usize, G::Action)> {
        let (game, state, count) = (self.rules.game, self.table.state(), self.bots.len());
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
        if let Err(refusal) = self.table.play(self.rules.game, input, self.now) {
            return Err(format!("the game refused {}: {refusal}", watcher.last_input()));
        }
        watcher.after(self.now, self.table.events());
        for change in self.table.timer_changes() {
            self.timers.retain(|(timer, _)| *timer != change.timer);
            self.timers.extend(change.due.map(|due| (change.timer.clone(), due.moment(self.now))));
        }
        Ok(())
    }

    /// Counts the match, shows each bot its end, and moves everyone one seat on.
    #[inline]
    fn conclude(&mut self, watcher: &mut impl Watcher<G>) {
        let Rules { game, simulation, seats, .. } = self.rules;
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
