//! Runs rooms: one mailbox for each, with its order, timers, snapshots, sleep and wake.
//!
//! `room` is the pure part, and `live` the task around it. Internal to Parlor: only what it stores
//! and sends is stable.

mod admin;
mod calls;
mod catalog;
mod cluster;
mod dev;
mod error;
mod feed;
mod fork;
mod history;
mod host;
mod keys;
mod leaderboard;
mod live;
mod locks;
mod matchmaking;
mod names;
mod opening;
mod outbox;
mod past_games;
mod play_again;
pub mod refusals;
mod registry;
mod reports;
mod retention;
mod room;
mod room_lists;
mod secret;
mod service;
mod steps;
mod tables;
mod transcript;
mod users;
mod waking;
pub mod wire;

pub use admin::{Occupant, OpenRoom, OpenRooms};
pub use calls::{Call, DirectoryCall, RoomCall};
pub use catalog::Catalog;
pub use cluster::{Node, Roles};
pub use dev::Secrets;
pub use error::RoomError;
pub use feed::FeedPage;
pub use history::{Archive, Verdict};
pub use host::{Host, HostConfig, Subscription};
pub use keys::{name_key, unused_key};
pub use live::{Submission, Written};
pub use opening::Blueprint;
pub use outbox::{Closed, Outbox};
pub use secret::{Entropy, random_text};
pub use steps::{Step, Steps};
pub use tables::Tables;
