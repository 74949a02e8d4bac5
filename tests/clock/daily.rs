//! Fourplay's day.

use parlor_host::Submission;
use parlor_lobby::{Command, RoomId};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::world::{DAY, serve, user};

#[test]
fn strangers_fill_one_team_before_the_next_and_keep_their_seats() {
    serve(TempDir::new().unwrap().path(), 0, async |world| {
        let rooms: [RoomId; 5] = tokio::join!(
            world.matched("a"),
            world.matched("b"),
            world.matched("c"),
            world.matched("d"),
            world.matched("e")
        )
        .into();
        assert_eq!(rooms.each_ref().map(|room| *room == rooms[0]), [true, true, true, true, false]);
        assert_eq!(
            (world.matched("b").await, world.state(&rooms[4], "e").await["status"].clone()),
            (rooms[0].clone(), json!("playing"))
        );
        assert_eq!(world.host.rooms.state(&rooms[0], &user("e")).await.unwrap_err().code(), "not_invited");

        let duel = world.host.new_rooms.find_match(&user("a"), "rps".into()).await.unwrap().id;
        assert_eq!(world.state(&duel, "a").await["status"], "waiting");
        assert_eq!(world.host.new_rooms.find_match(&user("b"), "rps".into()).await.unwrap().id, duel);
        assert_eq!(world.state(&duel, "a").await["status"], "playing");
    });
}

#[test]
fn a_newcomer_takes_over_a_quadrant_that_is_free_or_long_abandoned() {
    serve(TempDir::new().unwrap().path(), 0, async |world| {
        let room = world.matched("a").await;
        for name in ["b", "c", "d"] {
            world.matched(name).await;
        }
        world.host.rooms.submit(&room, &user("c"), Submission::Command(Command::Leave)).await.unwrap();
        assert_eq!(world.state(&world.matched("e").await, "e").await["seat"], 2);

        let presence = async || world.state(&room, "b").await["lobby"]["members"][0]["presence"].clone();
        let socket = world.connect(&room, "a").await;
        world.until(async || presence().await == "here").await;
        world.host.rooms.unsubscribe(&room, &socket).await;
        world.until(async || presence().await == "away").await;
        assert_ne!(world.matched("too early").await, room);
        world.pass_minutes(3);
        let taker = world.state(&world.matched("f").await, "f").await;
        assert_eq!(json!([taker["seat"], taker["lobby"]["host"]]), json!([0, taker["lobby"]["you"]]));
        let loser = world.state(&room, "a").await;
        assert_eq!(
            json!([loser["seat"], loser["lobby"]["members"][0]["displaced"]]),
            json!([null, "seat_taken"])
        );
    });
}

#[test]
fn midnight_ends_a_game_in_progress_and_opens_its_board() {
    serve(TempDir::new().unwrap().path(), 24 * 60 - 1, async |world| {
        world.name("a").await;
        let room = world.matched("a").await;
        world.play(&room, "a", 0, 60).await;
        let before = world.state(&room, "a").await;
        assert_eq!(
            world.host.history.team_replay(&room, "fourplay".into()).await.unwrap_err().code(),
            "day_not_over"
        );

        world.pass_minutes(1);
        assert_eq!(world.act(&room, "a", &before["legal"][0]).await.unwrap_err().code(), "finished");
        let replay: Value =
            serde_json::from_str(&world.host.history.team_replay(&room, "fourplay".into()).await.unwrap())
                .unwrap();
        let swaps = replay["swaps"].as_array().unwrap();
        assert_eq!(
            json!([swaps.len(), swaps.last().unwrap()["score"]]),
            json!([before["view"]["swaps_to_best"], before["view"]["best"]])
        );
        assert_eq!(world.leaderboard(DAY, "a").await["teams"][0]["score"], before["view"]["best"]);

        let next = world.matched("a").await;
        assert_ne!(world.state(&next, "a").await["view"]["start"], before["view"]["start"]);
        world.play(&next, "a", 0, 1).await;
        let today = world.leaderboard(DAY + 1, "a").await;
        assert_eq!(json!([today["streak"], today["days"]]), json!([2, [DAY + 1, DAY]]));
    });
}

#[test]
fn the_day_ends_even_if_the_server_was_down_at_midnight() {
    let folder = TempDir::new().unwrap();
    let room = serve(folder.path(), 600, async |world| world.private_team("a").await);
    serve(folder.path(), 24 * 60 + 5, async |world| {
        world.until(async || world.host.node.counts().records_stored > 0).await;
        let state = world.state(&room, "a").await;
        assert_eq!(json!([state["status"], state["lobby"]["ending"]]), json!(["finished", "played_out"]));
    });
}

#[test]
fn teams_rank_by_score_then_swaps_then_time_and_a_deleted_leaderboard_is_rebuilt() {
    let folder = TempDir::new().unwrap();
    let before = serve(folder.path(), 0, async |world| {
        for (name, wasted, swaps) in
            [("idle", 0, 0), ("low", 0, 1), ("wasteful", 2, 60), ("first", 0, 60), ("later", 0, 60)]
        {
            world.play(&world.private_team(name).await, name, wasted, swaps).await;
            world.pass_minutes(1);
        }
        for (name, rank) in [("first", 0), ("later", 1), ("wasteful", 2), ("low", 3)] {
            let teams = world.leaderboard(DAY, name).await["teams"].clone();
            assert_eq!(json!([teams[rank]["yours"], teams[4]]), json!([true, null]), "{name} in {teams}");
        }
        world.leaderboard(DAY, "later").await
    });

    let database = rusqlite::Connection::open(folder.path().join("parlor.db")).unwrap();
    database.execute("DELETE FROM keyed WHERE key LIKE 'leaderboard/%'", []).unwrap();
    serve(folder.path(), 10, async |world| {
        assert_eq!(world.leaderboard(DAY, "later").await["teams"], json!([]));
        assert_eq!(world.archive.rebuild().await, Ok((4, Vec::new())));
        assert_eq!(world.leaderboard(DAY, "later").await, before);
    });
}

#[test]
fn teams_with_bots_rank_below_people_and_bots_alone_are_not_ranked() {
    serve(TempDir::new().unwrap().path(), 0, async |world| {
        for name in ["helped", "idle"] {
            let room = world.open(name, "fourplay", json!({})).await;
            world.command(&room, name, json!({"type": "add_bot", "kind": "random"})).await.unwrap();
            world.command(&room, name, json!({"type": "start"})).await.unwrap();
            world.until(async || world.state(&room, name).await["view"]["swaps"] != 0).await;
            world.play(&room, name, 0, if name == "helped" { 60 } else { 0 }).await;
            world.command(&room, name, json!({"type": "end"})).await.unwrap();
        }
        world.play(&world.private_team("alone").await, "alone", 0, 1).await;
        let teams = world.leaderboard(DAY, "alone").await["teams"].clone();
        assert_eq!(
            json!([teams[0]["names"], teams[1]["names"], teams[2]]),
            json!([["alone"], ["helped"], null])
        );
        assert!(teams[0]["score"].as_u64() < teams[1]["score"].as_u64());
    });
}

#[test]
fn a_team_far_down_the_list_is_told_its_rank() {
    serve(TempDir::new().unwrap().path(), 0, async |world| {
        for number in 1..=205 {
            let name = format!("team {number}");
            world.play(&world.private_team(&name).await, &name, 0, 1).await;
            world.pass_seconds(1);
        }
        let board = world.leaderboard(DAY, "team 204").await;
        assert_eq!(
            json!([board["teams"].as_array().unwrap().len(), board["your_team"]["rank"]]),
            json!([100, 204])
        );
        assert_eq!(world.leaderboard(DAY, "nobody").await["your_team"], Value::Null);
    });
}
