//! What an operator does around the servers: installs, configures, watches, backs up and moves them.
#![cfg(unix)]

mod acme;
mod admin;
mod admin_page;
mod backup;
mod config;
mod feed;
#[allow(dead_code)]
#[path = "../server/harness.rs"]
mod harness;
mod listening;
mod local_cluster;
mod package;
mod process;
mod share;
mod tables;
mod transfer;
mod watching;

use harness::{Room, Server, User};
use parlor_redis::testing::RedisServer;
use serde_json::json;
use tempfile::TempDir;

const GAMES: [&str; 4] = ["rps", "holdem", "habitat", "fourplay"];

struct Table {
    room: Room,
    players: [User; 2],
}

impl Table {
    /// One of each game, a few moves in.
    fn of_each_game(server: &Server) -> [Self; 4] {
        GAMES.map(|game| {
            let options = match game {
                "rps" => json!({"rounds": 1000}),
                "holdem" => json!({"pause_seconds": 0, "turn_seconds": 600}),
                _ => json!({}),
            };
            let (room, players) = server.game(game, options);
            let table = Self { room, players };
            (0..3).for_each(|number| table.play(server, &format!("opening {number}")));
            table
        })
    }

    /// The first move of whoever has one.
    fn play(&self, server: &Server, id: &str) {
        let mut moves = self.players.iter().filter_map(|player| {
            let player = server.user(&player.token);
            let first = player.state(&self.room)["legal"].get(0).cloned();
            Some((player, first.filter(|offer| offer["optional"] != true)?))
        });
        let (player, action) = moves.next().unwrap();
        player.act(&self.room, id, action).ok();
    }
}

fn serve_on(redis: &RedisServer, flags: &[&str]) -> Server {
    Server::start_with(
        TempDir::new().unwrap(),
        &[&["--no-rate-limits", "--bus", &redis.url()], flags].concat(),
    )
}
