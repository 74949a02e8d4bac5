//! The real binary, over real sockets, on real SQLite.

mod bad_input;
mod bounds;
mod coming_and_going;
mod commands;
mod durability;
mod faults;
mod fourplay;
mod fuzz;
mod habitat;
mod harness;
mod holdem;
mod identity;
mod limits;
mod load;
mod lobby;
mod own_game;
mod patches;
mod pitfalls;
mod play;
mod replays;
mod reports;
mod running_fixtures;
mod services;
mod sim;
mod sockets;
mod stored_data;
