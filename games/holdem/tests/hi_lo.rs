//! Hands of Omaha hi/lo with uneven stacks. They are left in `PARLOR_EXPORTS`, for PokerKit to pay out too.

use std::path::Path;

use parlor_core::testkit::Play;
use parlor_core::{Game, Random};
use parlor_holdem::{Action, Chips, Event, Holdem, Options, Phase};
use serde_json::{Value, json};

const HANDS: usize = 2100;
/// Halves of any multiple of this divide evenly among up to six winners.
const EVEN: u64 = 120;

/// The events of a table's second hand, for which the host has set each stack. Amounts are multiples of `unit`.
fn hand(seed: u64, unit: u64) -> Vec<Event> {
    let given = json!({"variant": "pot_limit_omaha_hi_lo", "small_blind": unit, "checkable_deals": false});
    let (options, mut random): (Options, _) =
        (serde_json::from_value(given).unwrap(), Random::from_number(seed));
    let players = 3 + random.below(4) as u8;
    let mut play = Play::start(&Holdem, &options, players, seed);
    while let Some(seat) = play.public_view().turn {
        play.act(seat.0, Action::Fold);
    }
    for seat in 0..players {
        let to = Chips(unit * (3 + u64::from(random.below(40))));
        play.act(0, Action::CorrectStack { player: play.seated(seat).player, to });
    }
    let start = play.history().len();
    play.wait();
    while let Some(seat) = play.public_view().turn {
        let offers = play.legal(seat.0);
        let most = offers.iter().find_map(|it| it.max.filter(|_| matches!(it.action, Action::Raise { .. })));
        let action = match (random.below(20), most) {
            (0, _) if offers[1].action == Action::Call => Action::Fold,
            (1..=5, Some(most)) => Action::Raise { to: Chips(most) },
            _ => offers[1].action,
        };
        play.act(seat.0, action);
    }
    assert_eq!(play.public_view().phase, Phase::BetweenHands);
    assert_eq!(
        Holdem.scoresheet(play.state()).unwrap().scores.iter().filter_map(|it| it.amount).sum::<i64>(),
        0
    );
    play.history()[start..].iter().map(|(_, event)| event.clone()).collect()
}

/// Whether some pot's low was shared by two while its high was not, or the other way round.
fn is_quartered(events: &[Event]) -> bool {
    let winners = |wanted| {
        events.iter().filter(|it| matches!(it, Event::Won { pot, low, .. } if (*pot, *low) == wanted)).count()
    };
    (0..6).any(|pot| matches!((winners((pot, false)), winners((pot, true))), (1, 2) | (2, 1)))
}

#[test]
fn generated_hands_have_side_pots_and_quartered_pots() {
    let all = (0..).map(|seed| hand(seed, if seed % 3 == 0 { 1 } else { EVEN }));
    let has_side_pot = |events: &Vec<Event>| events.iter().any(|it| matches!(it, Event::Won { pot: 1, .. }));
    let hands = Vec::from_iter(all.take(2 * HANDS).filter(has_side_pot).take(HANDS));
    let quartered = hands.iter().filter(|events| is_quartered(events)).count();
    println!("{quartered} hands have a quartered pot");
    assert!(hands.len() == HANDS && quartered > 150, "{quartered}");
    if let Some(folder) = std::env::var_os("PARLOR_EXPORTS") {
        std::fs::create_dir_all(&folder).unwrap();
        std::fs::write(Path::new(&folder).join("hi-lo.json"), Value::to_string(&json!(hands))).unwrap();
    }
}
