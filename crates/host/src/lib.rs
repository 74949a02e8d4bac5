//! One task for each room that is awake: its mailbox, its clock, its commits, its subscribers and its sleep.
//!
//! Callers use the handles in `api`, which a cluster offers too. Internal to Parlor: only what it stores and
//! sends is stable.

mod api;
mod archive;
mod asker;
mod catalog;
mod config;
mod error;
mod history;
mod host;
mod live;
mod mailboxes;
mod new_rooms;
mod opening;
mod request;
mod retention;
mod rooms;
mod shared;
mod users;
mod waking;
mod workers;

pub use api::{
    Blueprint, Counts, ForkPage, Handles, History, NewRooms, Node, ReportPart, ReportWish, Rooms, Submission,
    Subscriber, Subscription, Wish, Writer, Written,
};
pub use archive::{Archive, FeedPage, Occupant, OpenRoom, OpenRooms, Secrets, Step, Steps, Verdict};
pub use catalog::Catalog;
pub use config::HostConfig;
pub use error::HostError;
pub use history::LocalHistory;
pub use host::Host;
pub use new_rooms::{Anywhere, LocalNewRooms};
pub use rooms::LocalRooms;
pub use users::UserRooms;
pub use waking::Placement;
