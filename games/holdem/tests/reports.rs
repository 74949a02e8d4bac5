//! The reports of tables that are played at random.

use std::collections::BTreeMap;
use std::path::Path;

use parlor_core::testkit::Play;
use parlor_core::{Game, Offer, Random, Recollection};
use parlor_holdem::{Action, Chips, Event, Holdem, Options, history};
use serde_json::{Value, json};

const NAMES: [&str; 5] = ["Zoë \"Z\" O'Neil", "ann", "Ann", "=1+1\u{1b}\n[2]", "Seat 1: x: folds"];

fn report(name: &str, known: &Recollection<Holdem>) -> String {
    (Holdem.reports().get(name).unwrap().write)(&Holdem, known)
}

fn json_report(name: &str, known: &Recollection<Holdem>) -> Value {
    serde_json::from_str(&report(name, known)).unwrap()
}

fn options(mut given: Value) -> Options {
    given["checkable_deals"] = json!(false);
    serde_json::from_value(given).unwrap()
}

/// What seat 0 recalls of a night on which the others come and go.
fn random_night(options: &Options, seed: u64) -> Recollection<Holdem> {
    let (mut play, mut random) =
        (Play::start(&Holdem, options, options.seats, seed), Random::from_number(seed));
    for _ in 0..1500 {
        let seat = random.below(options.seats.into()) as u8;
        let seated = Vec::from_iter(play.players().iter().map(|it| it.seat.0));
        let waited_for = play.public_view().turn.map(|seat| seat.0);
        let actor = waited_for.filter(|_| random.below(5) > 0).unwrap_or(seat);
        match random.below(100) {
            _ if play.winners().is_some() => break,
            0 if seat != 0 && seated.contains(&seat) && options.tournament.is_none() => _ = play.leave(seat),
            1..20 if !seated.contains(&seat) => _ = play.join(seat),
            roll if !play.timers().is_empty() && roll > if waited_for.is_some() { 98 } else { 70 } => {
                _ = play.wait()
            }
            _ if seated.contains(&actor) => {
                if let Some(action) = pick(&play.legal(actor), &mut random) {
                    play.act(actor, action);
                }
            }
            _ => {}
        }
    }
    let mut known = play.recollection(0, options);
    known.names.iter_mut().zip(NAMES.iter().cycle()).for_each(|(name, odd)| *name = (*odd).to_owned());
    known
}

fn pick(offers: &[Offer<Action>], random: &mut Random) -> Option<Action> {
    let mut weight = |offer: &Offer<Action>| match offer.action {
        Action::Check | Action::Call | Action::Rebuy | Action::SitIn => 4,
        Action::Fold | Action::Raise { .. } | Action::Show | Action::Muck | Action::Straddle { .. } => 1,
        Action::RunItTwice => 2,
        Action::RunItOnce => 1,
        Action::SitOut => usize::from(random.below(8) == 0),
        _ => 0,
    };
    let weighted = Vec::from_iter(offers.iter().flat_map(|offer| std::iter::repeat_n(offer, weight(offer))));
    let offer = random.pick(&weighted)?;
    Some(match (offer.action, offer.max) {
        (Action::Raise { .. }, Some(most)) if random.below(4) == 0 => Action::Raise { to: Chips(most) },
        (action, _) => action,
    })
}

fn nights() -> impl Iterator<Item = (&'static str, Recollection<Holdem>)> {
    let tables = [
        ("plain", json!({"seats": 6})),
        ("heads-up", json!({"seats": 2, "choose_to_show": true})),
        ("equal-blinds", json!({"seats": 2, "small_blind": 10, "big_blind": 10})),
        ("antes", json!({"seats": 10, "stack": 61, "ante": 3, "straddle": true})),
        ("twice", json!({"seats": 3, "ante": 10, "big_blind_ante": true, "run_it_twice": true})),
        ("omaha", json!({"seats": 5, "variant": "pot_limit_omaha", "stack": 200, "straddle": true})),
        ("tournament", json!({"seats": 8, "ante": 1, "tournament": {"level_minutes": 1}})),
    ];
    (0..).zip(tables).map(|(seed, (name, given))| (name, random_night(&options(given), seed)))
}

/// It also leaves the files in `PARLOR_EXPORTS`, for PokerKit to read.
#[test]
fn exported_hands_replay_to_the_tables_stacks() {
    let mut endings = BTreeMap::new();
    for (night, known) in nights() {
        let file = report("hands.phhs", &known);
        let (written, checked) =
            (file.parse::<toml::Table>().unwrap(), history::check(file.as_bytes()).unwrap());
        assert_eq!(checked.len(), known.history.iter().filter(|(_, it)| *it == Event::HandEnded).count());
        for hand in checked {
            let (fields, outcome) = (&written[&hand.name], hand.result.unwrap());
            let reason = fields.get("_cut_short").map_or("whole", |it| it.as_str().unwrap());
            assert!(!reason.contains("this hand"), "{night}: {fields}");
            assert_eq!(outcome.complete, reason == "whole", "{night}: {fields}");
            let stacks = Vec::from_iter(outcome.stacks.iter().map(|it| it.unwrap().to_string())).join(", ");
            assert!(!outcome.complete || format!("[{stacks}]") == fields["finishing_stacks"].to_string());
            *endings.entry(reason.to_owned()).or_insert(0) += 1;
        }
        if let Some(folder) = std::env::var_os("PARLOR_EXPORTS") {
            std::fs::create_dir_all(&folder).unwrap();
            std::fs::write(Path::new(&folder).join(format!("{night}.phhs")), file).unwrap();
            std::fs::write(Path::new(&folder).join(format!("{night}.txt")), report("hands.txt", &known))
                .unwrap();
        }
    }
    println!("{endings:?}");
    assert!(endings["whole"] > 200 && endings.len() > 1, "{endings:?}");
}

#[test]
fn the_transfers_settle_the_ledger() {
    for (night, known) in nights() {
        let ledger = json_report("ledger.json", &known);
        let (rows, transfers) = (ledger["rows"].as_array().unwrap(), ledger["transfers"].as_array().unwrap());
        for row in rows {
            let total = |side: &str| -> i64 {
                let own = transfers.iter().filter(|transfer| transfer[side] == row["player"]);
                own.map(|transfer| transfer["amount"].as_i64().unwrap()).sum()
            };
            assert_eq!(total("to") - total("from"), row["net"], "{night}");
        }
        let sheet = report("ledger.csv", &known);
        assert!(sheet.starts_with("\u{feff}Player,") && !sheet.contains("\"=1"));
        assert_eq!(sheet.lines().count(), 1 + rows.len());
    }
}

#[test]
fn a_ledger_row_adds_up_during_a_hand_and_after_a_correction() {
    let options = options(json!({}));
    let mut play = Play::start(&Holdem, &options, 3, 1);
    let folder = play.seated(play.public_view().turn.unwrap().0);
    play.act(folder.seat.0, Action::Fold)
        .act(0, Action::CorrectStack { player: folder.player, to: Chips(400) });
    let sheet = report("ledger.csv", &play.recollection(0, &options));
    let rows = |figures| sheet.lines().filter(|row| row.contains(figures)).count();
    assert_eq!([rows(",1000,600,400,0,"), rows(",1000,0,1000,0,")], [1, 2], "{sheet}");
}

#[test]
fn an_export_has_only_the_cards_that_its_reader_saw() {
    let options = options(json!({}));
    let mut play = Play::start(&Holdem, &options, 2, 1);
    play.act(play.public_view().turn.unwrap().0, Action::Fold);
    let cards = |seat: u8| play.view(seat).seats[usize::from(seat)].clone().unwrap().cards.unwrap();
    for (name, gap) in [("hands.phhs", ""), ("hands.txt", " ")] {
        let file = report(name, &play.recollection(0, &options));
        let holds = |seat| file.contains(&format!("{}{gap}{}", cards(seat)[0], cards(seat)[1]));
        assert!(holds(0) && !holds(1), "{file}");
    }
}

#[test]
fn chances_begin_when_all_are_all_in() {
    let options = options(json!({}));
    let mut play = Play::start(&Holdem, &options, 2, 1);
    let stages = |play: &Play<'_, Holdem>| {
        json_report("chances.json", &play.recollection(0, &options))["stages"].take()
    };
    for action in [Action::Call, Action::Check, Action::Raise { to: Chips(990) }, Action::Call] {
        assert_eq!(stages(&play), json!([]));
        play.act(play.public_view().turn.unwrap().0, action);
    }
    let stages = stages(&play);
    assert_eq!(json!([stages[0]["board"], stages[1]["board"], stages[2]]), json!([3, 4, null]));
    let equity = |seat: usize| stages[0]["chances"][seat]["equity"].as_f64().unwrap();
    assert!(stages[0]["exact"] == true && (equity(0) + equity(1) - 1.0).abs() < 1e-9);
}
