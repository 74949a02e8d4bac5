//! Getting a room: opening one, matchmaking, playing again and forking.

mod fork;
mod handle;
mod local;
mod locks;
mod matchmaking;
mod play_again;

pub use local::{Anywhere, LocalNewRooms};
