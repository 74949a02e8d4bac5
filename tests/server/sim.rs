use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::harness::{parlor, text};

fn totals(arguments: &str) -> Value {
    let output = parlor(&Vec::from_iter(["sim", "--json"].into_iter().chain(arguments.split(' '))));
    assert!(output.status.success(), "{}", text(&output.stderr));
    let mut totals: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(totals["seconds"].take().as_f64() > Some(0.0));
    totals
}

#[test]
fn one_seed_gives_one_result_on_any_number_of_threads() {
    for (game, matches) in [("rps", 25_000), ("holdem", 1200), ("habitat", 70), ("fourplay", 3)] {
        let run =
            |seed, threads| totals(&format!("{game} --matches {matches} --seed {seed} --threads {threads}"));
        let one = run(1, 1);
        assert_eq!(one, run(1, 3));
        assert_ne!((&one["wins"], &one["scores"]), (&run(2, 3)["wins"], &run(2, 3)["scores"]), "{game}");
        let wins: u64 = one["wins"].as_object().unwrap().values().filter_map(Value::as_u64).sum();
        assert_eq!([wins + one["ties"].as_u64().unwrap(), one["matches"].as_u64().unwrap()], [matches; 2]);
    }
}

#[test]
fn a_seed_gives_the_result_that_it_gave_in_earlier_releases() {
    let totals = totals(r#"rps --matches 30000 --seed 1 --options {"rounds":3}"#);
    assert_eq!(
        [&totals["wins"]["Amon"], &totals["wins"]["Belinda"], &totals["ties"]],
        [11_076, 11_131, 7793]
    );
}

#[test]
fn the_strong_thrower_exploits_habits_and_gives_nothing_away() {
    let rates = |opponent| {
        let totals = totals(&format!("rps --matches 20000 --seed 1 --players A=strong,B={opponent}"));
        ["A", "B"].map(|name| (totals["win_rates"][name]["value"].as_f64().unwrap() * 20.0).round() * 5.0)
    };
    assert_eq!(["repeating", "biased", "random"].map(rates), [[100.0, 0.0], [50.0, 25.0], [35.0, 35.0]]);
}

#[test]
fn a_report_narrates_each_match_and_agrees_with_the_totals() {
    let output = text(&parlor(&["sim", "rps", "--matches", "300", "--seed", "4", "--report"]).stdout);
    let lines = Vec::from_iter(output.lines());
    for lines in lines[..900].chunks(3) {
        let hands = (
            lines[0].strip_prefix("Amon throws ").unwrap(),
            lines[1].strip_prefix("Belinda throws ").unwrap(),
        );
        let verdict = match hands {
            ("rock", "scissors") | ("paper", "rock") | ("scissors", "paper") => "Amon wins!",
            (first, second) if first == second => "no one wins!",
            _ => "Belinda wins!",
        };
        assert_eq!(lines[2], verdict);
    }
    let wins = &totals("rps --matches 300 --seed 4")["wins"]["Belinda"];
    assert_eq!(*wins, output.matches("Belinda wins!").count());
    assert!(lines[902].contains(&format!(" {wins} wins")), "{}", lines[902]);
}

#[test]
fn a_reader_that_leaves_ends_it_quietly() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_parlor"));
    command.args(["sim", "rps", "--report", "--matches", "1000000000000"]);
    let mut process = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    BufReader::new(process.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    let output = process.wait_with_output().unwrap();
    assert_eq!((output.status.code(), text(&output.stderr)), (Some(0), String::new()));
}

#[test]
fn a_plan_that_cannot_be_played_names_its_fault() {
    for (arguments, code, cause) in [
        ("chess", 1, "there are: holdem"),
        ("rps --players A=random", 1, "from 2 to 2 players, not 1"),
        ("rps --players A=random,B=clever", 1, "this game has: random, strong"),
        ("rps --players A=random,A=strong", 1, "two players are called"),
        (r#"rps --options {"rounds":0}"#, 1, "`rounds` must be"),
        (r#"holdem --options {"blinds":1}"#, 1, "unknown field `blinds`"),
        ("rps --players A", 2, "NAME=BOT"),
        ("rps --threads 0", 2, "--threads"),
    ] {
        let output = parlor(&Vec::from_iter(["sim"].into_iter().chain(arguments.split(' '))));
        assert_eq!(output.status.code(), Some(code), "{arguments}");
        assert!(text(&output.stderr).contains(cause), "{}", text(&output.stderr));
    }
}

#[test]
fn a_saved_match_is_replayed_seat_by_seat() {
    use parlor_core::transcript::{Step, Transcript};
    use parlor_core::{Game, Input, Player, Random, Seat, Seated, Table, Timestamp, Viewer};
    use parlor_holdem::Holdem;
    use serde_json::value::to_raw_value;

    let options = parlor_holdem::Options::default();
    let players = [0, 1].map(|seat| Seated { player: Player(seat.into()), seat: Seat(seat) });
    let mut table = Table::new(Holdem.setup(&options, &players), Random::from_number(1));
    table.play(&Holdem, Input::Start, Timestamp(0)).unwrap();
    let events =
        table.events().iter().map(|(audience, event)| (audience.clone(), to_raw_value(event).unwrap()));
    let transcript = Transcript {
        game: "holdem".into(),
        options: to_raw_value(&options).unwrap(),
        names: vec!["Amon".into(), "Belinda".into()],
        steps: vec![Step { at: Timestamp(0), input: Input::Start, events: events.collect() }],
    };
    let mut server = crate::harness::Server::start();
    server.kill();
    let room = tokio::runtime::Runtime::new().unwrap().block_on(async {
        let log = std::sync::Arc::new(parlor_log::SqliteLog::open(server.data.path()).unwrap());
        let catalog = parlor_host::Catalog::default().with(Holdem);
        parlor_host::Archive::new(log, catalog).store(transcript).await.unwrap()
    });
    for seat in [0, 1] {
        let output = parlor(&["replay", &server.store(), &room.0, "--json", "--seat", &seat.to_string()]);
        let view: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(
            view,
            serde_json::to_value(Holdem.view(table.state(), Viewer::Player(players[seat]))).unwrap()
        );
    }
    server.assert_verifies();
}
