use serde_json::Value;

use crate::harness::{Server, parlor, text};

fn load(server: &Server, flags: &str) -> std::process::Output {
    let url = format!("http://{}", server.address);
    parlor(&Vec::from_iter(["load", "--url", &url].into_iter().chain(flags.split(' '))))
}

fn figures(server: &Server, flags: &str) -> Value {
    let output = load(server, &format!("{flags} --json"));
    assert!(output.status.success(), "{}", text(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn every_game_is_played_without_errors_and_its_moves_are_really_stored() {
    let server = Server::start();
    let mut moves = 0;
    for game in ["rps", "holdem", "habitat", "fourplay"] {
        let figures = figures(&server, &format!("--game {game} --rooms 2 --seconds 1 --spectators 1"));
        assert_eq!(figures["errors"], 0, "{game}: {figures}");
        assert!(
            figures["p50_ms"].as_f64() > Some(0.0)
                && figures["p50_ms"].as_f64() <= figures["p999_ms"].as_f64()
        );
        moves += figures["moves"].as_u64().unwrap();
    }
    let database = rusqlite::Connection::open(server.data.path().join("parlor.db")).unwrap();
    let count = "SELECT count(*) FROM records WHERE body ->> '$.input.act.id' IS NOT NULL";
    let stored: u32 = database.query_row(count, [], |row| row.get(0)).unwrap();
    assert!((moves..=moves + 32).contains(&stored.into()), "{moves} counted, {stored} stored");
}

#[test]
fn a_server_on_four_threads_plays_every_game_at_once_and_its_log_verifies() {
    let server =
        Server::start_with(tempfile::TempDir::new().unwrap(), &["--no-rate-limits", "--threads", "4"]);
    std::thread::scope(|scope| {
        for game in ["rps", "holdem", "habitat", "fourplay"] {
            let server = &server;
            scope.spawn(move || {
                let figures = figures(server, &format!("--game {game} --rooms 4 --seconds 2 --spectators 1"));
                assert!(figures["errors"] == 0 && figures["moves"].as_u64() > Some(0), "{game}: {figures}");
            });
        }
    });
    server.assert_verifies();
}

#[cfg(unix)]
#[test]
fn at_a_fixed_rate_a_stall_counts_against_every_move_that_was_due() {
    let server = Server::start();
    let signal = |name: &str| {
        std::process::Command::new("kill").args([name, &server.pid().to_string()]).status().unwrap()
    };
    let figures = std::thread::scope(|scope| {
        let run = scope.spawn(|| figures(&server, "--game rps --rooms 1 --seconds 3 --rate 50"));
        let stored = || {
            server
                .user("")
                .fetch("/metrics")
                .1
                .lines()
                .find_map(|it| it.strip_prefix("parlor_records_total ")?.parse::<u32>().ok())
        };
        crate::harness::eventually(|| (stored() > Some(6)).then_some(()));
        signal("-STOP");
        std::thread::sleep(std::time::Duration::from_millis(2500));
        signal("-CONT");
        run.join().unwrap()
    });
    // Only one or two moves were under way during the stall, but most were due in it.
    assert!(figures["p50_ms"].as_f64() > Some(200.0), "{figures}");
    assert!(figures["moves"].as_u64() <= Some(150));
}

#[test]
fn it_plots_and_says_what_is_wrong() {
    let server = Server::start_with(tempfile::TempDir::new().unwrap(), &[]);
    let plot = server.data.path().join("plot.svg");
    let output =
        load(&server, &format!("--game rps --rooms 1 --seconds 1 --rate 20 --plot {}", plot.display()));
    assert!(
        text(&output.stdout).contains("p99.9")
            && std::fs::read_to_string(plot).unwrap().contains("<polyline")
    );
    for (flags, cause) in
        [("--game chess --rooms 1", "no game \"chess\""), ("--game rps --rooms 200", "--no-rate-limits")]
    {
        let output = load(&server, &format!("{flags} --seconds 1"));
        assert!(
            output.status.code() == Some(1) && text(&output.stderr).contains(cause),
            "{}",
            text(&output.stderr)
        );
    }
}
