//! Games in JavaScript: their flag, the one that comes with Parlor, and their matches in the simulator.

use std::path::PathBuf;

use clap::Args;
use parlor_core::{Random, Seats, Seed};
use parlor_room::json::to_json;
use parlor_script::{Files, Match, Move, Package, Stop};
use parlor_sim::{Entrant, Plan, PlayMatch, Played, UntypedGame};

const MOST_INPUTS: u64 = 1_000_000;
/// A bot that is refused this often in a row waits for a timer.
const MOST_REFUSALS: u32 = 200;

#[derive(Args)]
pub struct ScriptFlags {
    /// A game in JavaScript: one module, or the folder that its project builds
    #[arg(long = "game", id = "script", value_name = "PATH", env = "PARLOR_GAME")]
    pub paths: Vec<PathBuf>,
}

#[cfg(feature = "werewolves")]
pub const BUILT_IN: Option<fn() -> Files> = Some(|| {
    static BUILT: include_dir::Dir<'_> = include_dir::include_dir!("$PARLOR_WEB_FILES/built-in/werewolves");
    let (mut files, mut folders) = (Files::new(), vec![&BUILT]);
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        files.extend(
            folder.files().map(|it| (it.path().to_string_lossy().replace('\\', "/"), it.contents().into())),
        );
    }
    files
});
#[cfg(not(feature = "werewolves"))]
pub const BUILT_IN: Option<fn() -> Files> = None;

pub struct Simulated(pub Package);

impl UntypedGame for Simulated {
    fn seats(&self) -> Seats {
        self.0.summary().min_players..=self.0.summary().max_players
    }

    fn bots(&self) -> Vec<&str> {
        self.0.summary().bots.iter().map(String::as_str).collect()
    }

    fn table(&self, plan: &Plan, players: usize) -> Result<Box<PlayMatch<'_>>, String> {
        let (seed, unstarted) =
            (plan.seed, Match::new(&self.0, players as u8, Some(&to_json(&plan.options)), 0)?);
        Ok(Box::new(move |number, players, text| {
            let mut random = Random::new(Seed::from_number(seed), number);
            let game = unstarted.with_seed(u64::from_le_bytes(random.bytes()));
            play(game, players, &mut random, text).map_err(|stop| stop.to_string())
        }))
    }
}

fn play(
    mut game: Match,
    players: &[&Entrant],
    random: &mut Random,
    mut text: Option<&mut String>,
) -> Result<Played, Stop> {
    game.start()?;
    let (seats, mut moves, mut refusals, mut next) = (Vec::from_iter(game.seats()), 0, 0, 0);
    let mut last = None;
    for _ in 0..MOST_INPUTS {
        if let Some(text) = text.as_deref_mut().filter(|_| refusals == 0) {
            narrate(&game, last.as_ref(), players, text);
        }
        if let Some(winners) = &game.winners {
            return Ok(Played { moves, winning_seats: winners.iter().map(|seat| seat.index()).collect() });
        }
        let mut in_turn = seats.iter().cycle().skip(next).take(seats.len()).copied();
        let input = match in_turn.find(|seat| game.awaits(*seat)).filter(|_| refusals < MOST_REFUSALS) {
            Some(seat) => {
                next = seat.index() + 1;
                game.think(seat, &players[seat.index()].bot, random)?.map(|action| Move::Act(seat, action))
            }
            None if game.has_timer() => Some(Move::Wait),
            None => {
                return Err(Stop::Fault(
                    "it is stuck: no bot has a move that is accepted, and no timer runs".into(),
                ));
            }
        };
        match input.as_ref().map(|input| game.play(input)) {
            Some(Ok(())) => (moves, refusals) = (moves + u64::from(matches!(input, Some(Move::Act(..)))), 0),
            None | Some(Err(Stop::Refused(_))) => refusals += 1,
            Some(Err(fault)) => return Err(fault),
        }
        last = input;
    }
    Err(Stop::Fault(format!("it has not ended after {MOST_INPUTS} inputs")))
}

fn narrate(game: &Match, input: Option<&Move>, players: &[&Entrant], text: &mut String) {
    if let Some(Move::Act(seat, action)) = input {
        text.extend([&players[seat.index()].name, " plays ", action.get(), "\n"]);
    }
    for line in game.narration(None) {
        let named = |line: String, (seat, player): (usize, &&Entrant)| {
            line.replace(&format!("{{player:{seat}}}"), &player.name)
        };
        text.extend([&players.iter().enumerate().fold(line.replace(char::is_control, " "), named), "\n"]);
    }
}
