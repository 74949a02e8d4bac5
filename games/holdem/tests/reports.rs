//! The reports of tables that are played at random.

use std::collections::BTreeMap;
use std::path::Path;

use parlor_core::testkit::Play;
use parlor_core::{Game, HandOver, Offer, Player, Random, Timestamp, ViewerHistory};
use parlor_holdem::{Action, Chips, Event, Holdem, Options, history};
use serde_json::{Value, json};

const NAMES: [&str; 5] = ["Zoë \"Z\" O'Neil", "ann", "Ann", "=1+1\u{1b}\n[2]", "Seat 1: x: folds"];

fn report(name: &str, known: &ViewerHistory<Holdem>) -> String {
    (Holdem.reports().get(name).unwrap().write)(&Holdem, known)
}

fn json_report(name: &str, known: &ViewerHistory<Holdem>) -> Value {
    serde_json::from_str(&report(name, known)).unwrap()
}

fn options(mut given: Value) -> Options {
    given["checkable_deals"] = json!(false);
    serde_json::from_value(given).unwrap()
}

/// What seat 0 saw of a game in which the others come and go.
fn random_session(options: &Options, seed: u64) -> ViewerHistory<Holdem> {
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
    let mut known = play.viewer_history(0, options);
    known.names.iter_mut().zip(NAMES.iter().cycle()).for_each(|(name, odd)| *name = (*odd).to_owned());
    known
}

fn pick(offers: &[Offer<Action>], random: &mut Random) -> Option<Action> {
    let mut weight = |offer: &Offer<Action>| match offer.action {
        Action::Check | Action::Call | Action::Rebuy | Action::SitIn => 4,
        Action::Fold | Action::Raise { .. } | Action::Show | Action::Muck | Action::Straddle { .. } => 1,
        Action::RunItTwice => 2,
        Action::RunItOnce | Action::RabbitHunt => 1,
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

fn nights() -> impl Iterator<Item = (&'static str, ViewerHistory<Holdem>)> {
    let tables = [
        ("plain", json!({"seats": 6})),
        ("heads-up", json!({"seats": 2, "choose_to_show": true})),
        ("equal-blinds", json!({"seats": 2, "small_blind": 10, "big_blind": 10})),
        ("antes", json!({"seats": 10, "stack": 61, "ante": 3, "straddle": true})),
        ("twice", json!({"seats": 3, "ante": 10, "big_blind_ante": true, "run_it_twice": true})),
        ("omaha", json!({"seats": 5, "variant": "pot_limit_omaha", "stack": 200, "straddle": true})),
        (
            "bomb-pots",
            json!({"seats": 4, "stack": 90, "bomb_pot": {"ante": 20, "every": 2}, "rabbit_hunt": true}),
        ),
        ("two-boards", json!({"seats": 4, "bomb_pot": {"ante": 20, "every": 2, "double_board": true}})),
        ("hi-lo", json!({"seats": 4, "variant": "pot_limit_omaha_hi_lo", "stack": 100})),
        ("tournament", json!({"seats": 8, "ante": 1, "tournament": {"level_minutes": 1}})),
        (
            "omaha-equal-blinds",
            json!({"seats": 5, "variant": "pot_limit_omaha", "small_blind": 10, "big_blind": 10}),
        ),
    ];
    (0..).zip(tables).map(|(seed, (name, given))| (name, random_session(&options(given), seed)))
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
    let sheet = report("ledger.csv", &play.viewer_history(0, &options));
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
        let file = report(name, &play.viewer_history(0, &options));
        let holds = |seat| file.contains(&format!("{}{gap}{}", cards(seat)[0], cards(seat)[1]));
        assert!(holds(0) && !holds(1), "{file}");
    }
}

/// What a tracker makes of one hand of `hands.txt`. As in fpdb, a second small blind is dead money.
fn tracked_results(hand: &str) -> BTreeMap<&str, i64> {
    let (mut results, mut live, mut small_blinds) = (BTreeMap::new(), BTreeMap::new(), 0);
    for line in hand.lines().take_while(|line| *line != "*** SUMMARY ***") {
        let words = Vec::from_iter(line.split([' ', '(', ')', ':']).filter(|word| !word.is_empty()));
        let number = |word: &str| word.parse::<i64>().unwrap();
        let (name, gained, is_live) = match words[..] {
            ["***", "HOLE", ..] => continue,
            ["***", ..] => {
                live.clear();
                continue;
            }
            [name, "posts", "the", "ante", amount, ..] => (name, -number(amount), false),
            [name, "posts", "small", "blind", amount, ..] => {
                small_blinds += 1;
                (name, -number(amount), small_blinds == 1)
            }
            [name, "posts", "big", "blind", amount, ..]
            | [name, "posts", "straddle", amount, ..]
            | [name, "calls" | "bets", amount, ..] => (name, -number(amount), true),
            [name, "raises", _, "to", total, ..] => {
                (name, live.get(name).unwrap_or(&0) - number(total), true)
            }
            ["Uncalled", "bet", amount, "returned", "to", name] | [name, "collected", amount, ..] => {
                (name, number(amount), false)
            }
            _ => continue,
        };
        *results.entry(name).or_default() += gained;
        *live.entry(name).or_default() -= if is_live { gained } else { 0 };
    }
    results
}

#[test]
fn a_tracker_finds_every_players_true_result() {
    for (night, known) in nights() {
        let (text, file) = (report("hands.txt", &known), report("hands.phhs", &known).parse::<toml::Table>());
        let file = file.unwrap();
        for hand in text.split_terminator("\n\n\n\n") {
            let id: u64 = hand.split(['#', ':']).nth(1).unwrap().parse().unwrap();
            let (fields, results) = (&file[&(id % 1_000_000).to_string()], tracked_results(hand));
            for (index, seat) in fields["seats"].as_array().unwrap().iter().enumerate() {
                let name = hand.split(&format!("\nSeat {seat}: ")).nth(1).unwrap().split(' ').next().unwrap();
                let stack = |field: &str| fields[field][index].as_integer().unwrap();
                let result = stack("finishing_stacks") - stack("starting_stacks");
                assert_eq!(results.get(name).unwrap_or(&0), &result, "{night}, {name}:\n{hand}");
            }
        }
    }
}

fn fold_hand<'a, 'b>(play: &'a mut Play<'b, Holdem>) -> &'a mut Play<'b, Holdem> {
    while let Some(seat) = play.public_view().turn {
        play.act(seat.0, Action::Fold);
    }
    play
}

#[test]
fn a_missed_small_blind_is_written_so_that_trackers_take_it_as_live() {
    let options = options(json!({}));
    let mut play = Play::start(&Holdem, &options, 5, 1);
    let big_blind = (play.public_view().button.0 + 2) % 5;
    fold_hand(play.act(big_blind, Action::SitOut)).wait().act(big_blind, Action::SitIn);
    fold_hand(&mut play).wait();
    while let Some(seat) = play.public_view().turn {
        play.act(seat.0, if seat.0 == big_blind { Action::Raise { to: Chips(30) } } else { Action::Fold });
    }
    let text = report("hands.txt", &play.viewer_history(0, &options));
    let last_hand = text.trim_end().rsplit("\n\n").next().unwrap();
    assert_eq!(tracked_results(last_hand).values().sum::<i64>(), 0, "{last_hand}");
    assert!(text.contains(&format!("Player_10{big_blind}: posts big blind 5\n")), "{text}");
}

#[test]
fn a_heading_ends_in_eastern_time_in_summer_and_in_winter() {
    let options = options(json!({}));
    let mut known = fold_hand(&mut Play::start(&Holdem, &options, 2, 1)).viewer_history(0, &options);
    for (seconds, ending) in [
        (1_798_772_400, " - 2027/01/01 03:00:00 UTC [2026/12/31 22:00:00 ET]"),
        (1_782_907_200, " - 2026/07/01 12:00:00 UTC [2026/07/01 08:00:00 ET]"),
    ] {
        known.history.iter_mut().for_each(|(at, _)| *at = Timestamp(seconds * 1000));
        let text = report("hands.txt", &known);
        assert!(text.lines().next().unwrap().ends_with(ending), "{text}");
    }
}

#[test]
fn each_hand_names_whoever_played_it_and_the_ledger_follows_the_stack() {
    let options = options(json!({}));
    let mut play = Play::start(&Holdem, &options, 2, 1);
    let position = fold_hand(&mut play).viewer_history(0, &options).history.len();
    let mut known = fold_hand(play.wait()).viewer_history(0, &options);
    let (seated, watching) = (play.seated(0).player, Player(7));
    known.names[seated.0 as usize] = "Dee".to_owned();
    known.names[watching.0 as usize] = "Ana".to_owned();
    known.hand_overs.push(HandOver::new(seated, watching, position));

    for (file, gap) in [("hands.txt", "\n\n\n\n"), ("hands.phhs", "\n\n")] {
        let text = report(file, &known);
        let named = text.split_terminator(gap).map(|hand| [hand.contains("Ana"), hand.contains("Dee")]);
        assert_eq!(Vec::from_iter(named), [[true, false], [false, true]], "{text}");
    }
    assert!(report("hands.txt", &known).contains("Dealt to Ana ["));
    let sheet = report("ledger.csv", &known);
    assert!(sheet.contains("Dee") && !sheet.contains("Ana"), "{sheet}");
}

#[test]
fn a_tournaments_ledger_has_places_and_prizes() {
    let options = options(json!({"tournament": {}}));
    let mut play = Play::start(&Holdem, &options, 3, 1);
    let sheet = |play: &Play<'_, Holdem>| report("ledger.csv", &play.viewer_history(0, &options));
    assert!(sheet(&play).contains("\"Player 100\",,1000,1000,\r\n"), "{}", sheet(&play));

    fold_hand(play.leave(2)).leave(1);
    let rows = Vec::from_iter(sheet(&play).lines().map(str::to_owned));
    assert_eq!(rows[0], "\u{feff}Player,Place,Bought,Stack,Prize");
    for (row, (start, prize)) in rows[1..].iter().zip([("100\",1,", 3000), ("101\",2,", 0), ("102\",3,", 0)])
    {
        assert!(row.contains(start) && row.ends_with(&format!(",{prize}")), "{rows:?}");
    }
    let first = json_report("ledger.json", &play.viewer_history(0, &options))["rows"][0].take();
    assert_eq!(json!([first["place"], first["prize"]]), json!([1, 3000]));
}

#[test]
fn chances_begin_when_all_are_all_in() {
    let options = options(json!({}));
    let mut play = Play::start(&Holdem, &options, 2, 1);
    let stages = |play: &Play<'_, Holdem>| {
        json_report("chances.json", &play.viewer_history(0, &options))["stages"].take()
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
