//! What to simulate, and the check that the game allows it.

use parlor_core::{Bots, Game, Player, Seat, Seated, Seats, Simulation};
use serde_json::{Map, Value};

const NAMES: [&str; 10] =
    ["Amon", "Belinda", "Cyrus", "Dalia", "Emeka", "Freya", "Goran", "Hana", "Idris", "Juno"];

#[derive(Clone, Debug)]
pub struct Plan {
    pub matches: u64,
    pub seed: u64,
    pub threads: usize,
    /// If this is empty, the game's usual number of `random` bots play.
    pub players: Vec<Entrant>,
    /// These fields replace those of the game's own options for simulations.
    pub options: Map<String, Value>,
    pub narrate: bool,
}

#[derive(Clone, Debug)]
pub struct Entrant {
    pub name: String,
    pub bot: String,
}

/// A plan that has been checked against its game.
pub(crate) struct CheckedPlan<'a, G: Game> {
    pub game: &'a G,
    pub simulation: Simulation<G>,
    pub entrants: Vec<Entrant>,
    pub bots: Bots<G>,
    pub seats: Vec<Seated>,
}

impl<'a, G: Game> CheckedPlan<'a, G> {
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
        let entrants = entrants(plan, allowed, simulation.players, &Vec::from_iter(bots.names()))?;
        let seats = (0..entrants.len() as u8)
            .map(|seat| Seated { player: Player(seat.into()), seat: Seat(seat) })
            .collect();
        Ok(Self { game, simulation, entrants, bots, seats })
    }

    pub fn batch(&self) -> u64 {
        self.simulation.batch.max(1)
    }
}

/// Those whom the plan names, or else random bots, as many as is `usual`.
pub(crate) fn entrants(
    plan: &Plan,
    allowed: Seats,
    usual: Option<u8>,
    bots: &[&str],
) -> Result<Vec<Entrant>, String> {
    let mut entrants = plan.players.clone();
    if entrants.is_empty() {
        let count = usual.filter(|count| allowed.contains(count)).unwrap_or(*allowed.start());
        let name = |index| NAMES.get(index).map_or_else(|| format!("Player{index}"), ToString::to_string);
        entrants.extend((0..count.into()).map(|index| Entrant { name: name(index), bot: "random".into() }));
    }
    if !u8::try_from(entrants.len()).is_ok_and(|count| count > 0 && allowed.contains(&count)) {
        let (least, most) = allowed.into_inner();
        return Err(format!("this game takes from {least} to {most} players, not {}", entrants.len()));
    }
    for (index, Entrant { name, bot }) in entrants.iter().enumerate() {
        if !bots.contains(&bot.as_str()) {
            let known = bots.join(", ");
            return Err(format!("there is no bot {bot:?}; this game has: {known}"));
        }
        if entrants[..index].iter().any(|earlier| earlier.name == *name) {
            return Err(format!("two players are called {name:?}"));
        }
    }
    Ok(entrants)
}
