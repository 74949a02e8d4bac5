use serde_json::{Value, json};
use tempfile::TempDir;

use crate::harness::{Room, Server, eventually, parlor, text};

#[test]
fn the_score_command_agrees_with_the_table_and_the_days_board_survives_a_restart() {
    let mut server = Server::start();
    let player = server.guest("Amon");
    let room = Room::from(player.post("/match", json!({"game": "fourplay"})).ok());
    player.act(&room, "1", player.state(&room)["legal"][0].clone()).ok();
    let view = player.state(&room)["view"].clone();

    let file = server.data.path().join("board.txt");
    std::fs::write(&file, serde_json::from_value::<Vec<String>>(view["board"].clone()).unwrap().join("\n"))
        .unwrap();
    let scored: Value =
        serde_json::from_slice(&parlor(&["fourplay", "score", file.to_str().unwrap(), "--json"]).stdout)
            .unwrap();
    assert_eq!(scored["score"], view["score"]);
    assert_eq!(
        scored["score"],
        scored["words"].as_array().unwrap().iter().map(|word| word["points"].as_u64().unwrap()).sum::<u64>()
    );
    let par = player.get(&room.path("/reports/par.json")).ok()["par"].as_u64();
    assert!(par > view["best"].as_u64().map(|best| best + 100), "{par:?}");

    server.kill();
    assert_eq!(
        // In a cluster it waits for the leases of the nodes to run out.
        text(
            &eventually(|| Some(parlor(&["rebuild", &server.store()])).filter(|it| it.status.success()))
                .stdout
        ),
        "teams on the leaderboards: 1\n"
    );
    server.revive();
    let (later, [other]) = server.game("fourplay", json!({}));
    let later = other.state(&later)["view"].clone();
    assert_eq!(later["start"] == view["start"], later["day"] == view["day"]);
    let board = server.user("").get(&format!("/leaderboards/fourplay?day={}", view["day"])).ok();
    assert_eq!(
        json!([board["teams"][0]["names"], board["teams"][0]["score"]]),
        json!([["Amon"], view["best"]])
    );
    other.get("/leaderboards/rps").refused(404, "no_such_leaderboard");
    server.assert_verifies();
}

#[test]
fn a_game_scored_by_another_list_keeps_its_score_and_verifies_only_with_that_list() {
    let data = TempDir::new().unwrap();
    let list = data.path().join("words.txt").to_str().unwrap().to_owned();
    let letters = || b'A'..=b'Z';
    let every_three = letters()
        .flat_map(|a| letters().flat_map(move |b| letters().flat_map(move |c| [a, b, c, b'\r', b'\n'])));
    std::fs::write(&list, Vec::from_iter(every_three.chain(*b"caf\xe9\n"))).unwrap();
    let mut server = Server::start_with(data, &["--words", &list]);
    let (room, [player]) = server.game("fourplay", json!({"practice": true}));
    let view = player.state(&room)["view"].clone();
    assert_eq!(view["words"].as_array().unwrap().len(), 96);

    server.kill();
    server.revive();
    assert_eq!(server.user(&player.token).state(&room)["view"], view);
    let verify = |flags: &[&str]| text(&parlor(&[&["verify", &server.store()], flags].concat()).stdout);
    assert!(verify(&[]).contains("match: 0, skipped as of other rules: 2"));
    assert!(verify(&["--words", &list]).contains("match: 2, skipped as of other rules: 0"));
}

#[test]
fn a_hunspell_list_scores_and_one_line_counts_what_was_skipped() {
    let folder = TempDir::new().unwrap();
    let write = |name: &str, content: &str| {
        let path = folder.path().join(name);
        std::fs::write(&path, content).unwrap();
        path.to_str().unwrap().to_owned()
    };
    let board = write("board.txt", &format!("HOUSEXXX\nECOLEXXX\n{}", "XXXXXXXX\n".repeat(6)));
    let list = write("words.dic", "3\nhouse/MS\nécole\nox/M\n");
    let output = parlor(&["fourplay", "score", &board, "--words", &list, "--json"]);
    assert_eq!(serde_json::from_slice::<Value>(&output.stdout).unwrap()["score"], 8);
    let said = text(&output.stderr);
    assert!(said.lines().count() == 1 && said.contains("words.dic: skipped 2 lines"), "{said}");
}
