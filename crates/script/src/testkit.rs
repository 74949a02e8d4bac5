//! `parlor test`: random games, each of which follows from one seed.

use parlor_core::{Random, Seat, Seed};
use parlor_room::json::{Json, to_json, to_text};

use crate::local::{Match, Move, Stop};
use crate::package::Package;

const MOST_INPUTS: usize = 20_000;
/// So many refusals in a row mean that no move is possible.
const MOST_TRIES: usize = 200;
/// The first inputs are all tried after a restart too, and of the later ones one in eight.
const INPUTS_ALWAYS_RESTARTED: usize = 40;
const INPUTS_SHOWN: usize = 8;

/// What is not set follows from the seed.
#[derive(Default)]
pub struct Setting {
    pub players: Option<u8>,
    pub options: Option<Json>,
}

#[derive(Debug)]
pub struct Finding {
    pub cause: String,
    /// The players, the options and the last inputs, a line each.
    pub story: Vec<String>,
}

struct Trial<'a> {
    package: &'a Package,
    game: Match,
    random: Random,
    /// Most games have no arrivals and departures, so that they are played to their end.
    has_visitors: bool,
    inputs: Vec<String>,
}

/// Plays one game, and gives the number of its inputs. A game that refuses to start has none.
pub fn play(package: &Package, setting: &Setting, seed: u64) -> Result<usize, Finding> {
    let (manifest, mut random) = (&package.module.manifest, Random::new(Seed::from_number(seed), u64::MAX));
    let (least, most) = manifest.info().seats.into_inner();
    let any_count = least + random.below((most - least + 1).into()) as u8;
    let players = setting.players.unwrap_or(any_count);
    let any_options =
        manifest.options.as_ref().filter(|_| random.below(2) == 0).map(|it| to_json(&it.random(&mut random)));
    let options =
        setting.options.clone().or(any_options).unwrap_or_else(|| to_json(&manifest.default_options()));
    let mut story = vec![format!("{players} players, with the options {options}")];
    let game = match Match::new(package, players, Some(&options), seed) {
        Ok(game) => game,
        Err(cause) => return Err(Finding { cause, story }),
    };
    let mut trial = Trial { package, game, has_visitors: random.below(5) == 0, random, inputs: Vec::new() };
    trial.run().map(|()| trial.inputs.len()).map_err(|cause| {
        let first = trial.inputs.len().saturating_sub(INPUTS_SHOWN);
        story.extend(
            trial.inputs.iter().zip(1..).skip(first).map(|(input, number)| format!("{number}. {input}")),
        );
        Finding { cause, story }
    })
}

impl Trial<'_> {
    fn run(&mut self) -> Result<(), String> {
        match self.game.start() {
            Err(Stop::Refused(_)) => return Ok(()),
            started => started.map_err(|stop| stop.to_string())?,
        }
        while self.game.winners.is_none() {
            if self.inputs.len() == MOST_INPUTS {
                return Err(format!("the game has not ended after {MOST_INPUTS} moves"));
            }
            self.advance()?;
        }
        Ok(())
    }

    fn advance(&mut self) -> Result<(), String> {
        let mut refusal = None;
        for _ in 0..MOST_TRIES {
            let Some(input) = self.choose()? else { continue };
            match self.take(&input) {
                Err(Stop::Refused(message)) => (refusal, _) = (Some(message), self.inputs.pop()),
                taken => return taken.map_err(|stop| stop.to_string()),
            }
        }
        if self.game.has_timer() {
            return self.take(&Move::Wait).map_err(|stop| stop.to_string());
        }
        Err(match refusal {
            Some(message) => {
                format!(
                    "the game is stuck: every move that was tried is refused, as with {message:?}. If \
                 random input cannot find a move, give the game a bot named `random` that can"
                )
            }
            None => "the game is stuck: nobody has a move, no timer runs, and it has not finished".to_owned(),
        })
    }

    fn choose(&mut self) -> Result<Option<Move>, String> {
        let (manifest, seats) = (&self.package.module.manifest, Vec::from_iter(self.game.seats()));
        let awaited = Vec::from_iter(seats.iter().copied().filter(|seat| self.game.awaits(*seat)));
        let Some(&anyone) = self.random.pick(&seats) else { return Ok(None) };
        // A visitor must not get a game going again that would be stuck without them.
        let has_visitor = self.has_visitors && !awaited.is_empty();
        let free = (0..manifest.players.max).map(Seat).find(|seat| !seats.contains(seat));
        let offered = |seat, random: &mut Random| self.game.step.offers.as_ref()?.pick(seat, true, random);
        Ok(match (self.random.below(20), self.random.pick(&awaited).copied()) {
            (0, _) if has_visitor && manifest.has_on_leave && seats.len() > 1 => Some(Move::Leave(anyone)),
            (1, _) if has_visitor && manifest.players.join_late => free.map(Move::Join),
            (2, _) | (10.., None) if self.game.has_timer() => Some(Move::Wait),
            (3 | 4, _) | (_, None) => {
                offered(anyone, &mut self.random).map(|action| Move::Act(anyone, action))
            }
            (_, Some(seat)) => {
                let bot = self.random.pick(&self.package.summary().bots).map_or("random", String::as_str);
                let action = self.game.think(seat, bot, &mut self.random);
                action
                    .map_err(|stop| format!("in the bot {bot:?}, {stop}"))?
                    .map(|action| Move::Act(seat, action))
            }
        })
    }

    fn take(&mut self, input: &Move) -> Result<(), Stop> {
        self.inputs.push(match input {
            Move::Act(seat, action) => format!("seat {seat}: {action}"),
            Move::Wait => "a timer runs out".to_owned(),
            Move::Join(seat) => format!("seat {seat} is taken"),
            Move::Leave(seat) => format!("seat {seat} leaves"),
        });
        let is_restarted = self.inputs.len() <= INPUTS_ALWAYS_RESTARTED || self.random.below(8) == 0;
        let restarted = is_restarted.then(|| self.game.restarted());
        let play =
            |game: &mut Match| game.play_for_outcome(input).map(|events| to_text(&(events, game.report())));
        let Some(mut restarted) = restarted else { return self.game.play(input) };
        let (usual, after_restart) = (play(&mut self.game), play(&mut restarted));
        if usual != after_restart && !matches!(usual, Err(Stop::Fault(_))) {
            let cause =
                "the game keeps data outside its state: after a restart, the last input has another effect";
            return Err(Stop::Fault(
                after_restart.err().map_or(cause.to_owned(), |stop| format!("{cause} ({stop})")),
            ));
        }
        usual.map(drop)
    }
}
