//! Stored rooms, read straight from the log. None of this runs through a room's mailbox.

mod dev;
mod feed;
mod forks;
mod maintenance;
mod new_room;
mod open_rooms;
mod reading;
mod reporting;
mod reports;
mod steps;
mod transcript;
mod uploads;
mod verify;
mod views;

pub use dev::Secrets;
pub use feed::FeedPage;
pub use open_rooms::{Occupant, OpenRoom, OpenRooms};
pub use reading::Archive;
pub(crate) use reading::{LATEST, PAGE, check_reached};
pub use steps::{Step, Steps};
pub use verify::Verdict;
pub(crate) use views::records_in_a_frame;
