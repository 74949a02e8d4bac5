//! Real nodes on a real Redis: the tests of a single server again, and then what only a cluster does.
#![cfg(unix)]

#[path = "../server/bad_input.rs"]
mod bad_input;
#[path = "../server/clubs.rs"]
mod clubs;
#[path = "../server/coming_and_going.rs"]
mod coming_and_going;
mod failover;
#[path = "../server/fourplay.rs"]
mod fourplay;
#[path = "../server/harness.rs"]
#[allow(dead_code, reason = "some of it serves only the tests of SQLite")]
mod harness;
#[path = "../server/holdem.rs"]
mod holdem;
#[path = "../server/identity.rs"]
mod identity;
#[path = "../server/lobby.rs"]
mod lobby;
mod nodes;
#[path = "../server/patches.rs"]
mod patches;
#[path = "../server/play.rs"]
mod play;
mod redis_settings;
#[path = "../server/replays.rs"]
mod replays;
#[path = "../server/reports.rs"]
mod reports;
mod roles;
#[path = "../server/scripts.rs"]
mod scripts;
#[path = "../server/sockets.rs"]
mod sockets;
#[path = "../server/werewolves.rs"]
mod werewolves;
