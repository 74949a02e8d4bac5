//! Plays `strong` against weaker bots. Every hand starts from 100 big blinds, and `strong` changes seat.

use std::time::{Duration, Instant};

use parlor_core::{Bot, Game, Input, Offers, Player, Random, Seat, Seated, Table, Timestamp, Turn, Viewer};
use parlor_holdem::{Action, Event, Holdem, Options};
use serde_json::json;

const HANDS: u32 = 24_000;

struct AlwaysCall;

impl Bot<Holdem> for AlwaysCall {
    fn choose(&mut self, turn: &Turn<'_, Holdem>, _: &mut Random) -> Option<Action> {
        turn.legal().awaited().map(|offer| offer.action).find(|action| *action != Action::Fold)
    }
}

fn main() {
    for (variant, seats) in [("no_limit_holdem", 2), ("no_limit_holdem", 6), ("pot_limit_omaha", 2)] {
        let options = serde_json::from_value(json!({"variant": variant, "checkable_deals": false})).unwrap();
        for opponent in ["random", "always-call"] {
            print!("{variant}, {seats} seats, against {opponent}: ");
            measure(&options, seats, opponent);
        }
    }
}

fn measure(options: &Options, seats: u8, opponent: &str) {
    let players =
        Vec::from_iter((0..seats).map(|seat| Seated { player: Player(seat.into()), seat: Seat(seat) }));
    let make = |name| Holdem.bots().make(name).unwrap_or(Box::new(AlwaysCall));
    let (mut strong, mut weak) = (make("strong"), make(opponent));
    let (mut thought, mut moves, mut results) = (Duration::ZERO, 0, Vec::new());
    for (hand, &hero) in (0..HANDS).zip(players.iter().cycle()) {
        let mut random = Random::from_number((HANDS + hand).into());
        let table = play_hand(options, &players, hand.into(), |turn| {
            if turn.me() != hero {
                return weak.choose(turn, &mut random);
            }
            let start = Instant::now();
            let action = strong.choose(turn, &mut random);
            (thought, moves) = (thought + start.elapsed(), moves + 1);
            action
        });
        let standings = Holdem.view(table.state(), Viewer::Spectator).standings;
        let net = standings.iter().find(|standing| standing.player == hero.player).unwrap().net;
        results.push(100.0 * net as f64 / options.big_blind.0 as f64);
    }
    let count = f64::from(HANDS);
    let mean = results.iter().sum::<f64>() / count;
    let variance = results.iter().map(|result| (result - mean).powi(2)).sum::<f64>() / (count - 1.0);
    let margin = 1.96 * (variance / count).sqrt();
    println!("{mean:+.0} ± {margin:.0} big blinds per 100 hands, {:.0?} a move", thought / moves);
}

fn play_hand(
    options: &Options,
    players: &[Seated],
    seed: u64,
    mut choose: impl FnMut(&Turn<'_, Holdem>) -> Option<Action>,
) -> Table<Holdem> {
    let mut table = Table::new(Holdem.setup(options, players), Random::from_number(seed));
    let (mut input, mut offers) = (Input::Start, Offers::default());
    loop {
        table.play(&Holdem, input, Timestamp(0)).unwrap();
        if table.events().iter().any(|(_, event)| *event == Event::HandEnded) {
            return table;
        }
        let answer = |&player: &Seated| {
            offers.clear();
            Holdem.legal(table.state(), player, &mut offers);
            offers.awaited().next()?;
            Some(Input::Act(player, choose(&Turn::new(&Holdem, table.state(), player, &offers))?))
        };
        input = players.iter().find_map(answer).expect("the hand waits for someone");
    }
}
