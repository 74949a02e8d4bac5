mod beliefs;

use beliefs::Beliefs;
use parlor_core::{Bot, Bots, Random, RandomBot, Turn};

use crate::{Action, Colour, Habitat, Kind, Spot};

/// The bot searches only at these odds or better, because a failed search costs a cube and shows where it is
/// looking.
const ODDS_TO_SEARCH: f64 = 0.3;
/// The information, in bits, that the bot gives away by placing a cube after an answer of no.
const COST_OF_A_CUBE: f64 = 0.25;

pub(crate) fn all() -> Bots<Habitat> {
    Bots::default().with("random", Guesser).with("strong", Deducer)
}

/// Plays at random, but not in a sealed room, where it has no clue and could only lie.
#[derive(Clone, Copy)]
struct Guesser;

/// Asks the question that tells it most and reveals least, and searches when the odds are good.
#[derive(Clone, Copy)]
struct Deducer;

impl Bot<Habitat> for Guesser {
    fn choose(&mut self, turn: &Turn<'_, Habitat>, random: &mut Random) -> Option<Action> {
        RandomBot.choose(turn, random).filter(|_| !turn.view().sealed)
    }
}

impl Bot<Habitat> for Deducer {
    fn choose(&mut self, turn: &Turn<'_, Habitat>, random: &mut Random) -> Option<Action> {
        let (view, me) = (Some(turn.view()).filter(|view| !view.sealed)?, turn.me().seat);
        let beliefs = Beliefs::new(&view, me);
        let is_move = turn.legal().awaited().any(|offer| matches!(offer.action, Action::Search(_)));
        let odds = is_move.then(|| beliefs.odds());
        let colour = |seat, clue: Option<u8>| Colour { seat, clue: clue.unwrap_or(0) };
        let secrecy =
            |kind, Spot { space, clue }| beliefs.still_possible(colour(me, clue), kind, space) as f64;
        let worth = |action: &Action| match (action, &odds) {
            (&Action::Cube(spot), _) => secrecy(Kind::Cube, spot),
            (&Action::Disc(spot), _) => secrecy(Kind::Disc, spot),
            (&Action::Search(Spot { space, .. }), Some(odds)) => match odds.of_habitat(space) {
                good if good >= ODDS_TO_SEARCH => 10.0 + good,
                // A search at poor odds still scores above a question whose answer is already known.
                poor => poor / 10.0,
            },
            (&Action::Question { seat, space, clue }, Some(odds)) => {
                let yes = odds.of_disc(colour(seat, clue), space);
                entropy(yes) - COST_OF_A_CUBE * (1.0 - yes)
            }
            _ => f64::MIN,
        };
        // A little noise breaks ties, so that the order of the spaces gives nothing away.
        let scored =
            turn.legal().awaited().map(|offer| (worth(&offer.action) + random.fraction() * 1e-6, offer));
        scored
            .max_by(|(first, _), (second, _)| first.total_cmp(second))
            .map(|(_, offer)| offer.action.clone())
    }
}

/// How many bits a yes-or-no answer holds.
fn entropy(yes: f64) -> f64 {
    [yes, 1.0 - yes].into_iter().filter(|chance| *chance > 0.0).map(|chance| -chance * chance.log2()).sum()
}
