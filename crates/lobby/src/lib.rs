//! Who is in a room, and which rooms are listed: pure state machines, like the games.
//!
//! Internal to Parlor: only what it stores and sends is stable.

mod command;
mod decide;
mod directory;
mod event;
mod ids;
mod matchmaking;
mod outcome;
mod state;
mod view;

pub use command::Command;
pub use directory::Listing;
pub use event::{Ending, Event, ForkSeats, Identity, Invitation, Settings};
pub use ids::{RoomId, UserId};
pub use matchmaking::{Vacancy, rooms_to_try};
pub use outcome::{Outcome, Participant};
pub use state::{Connection, Lobby, Member, Role, Status};
pub use view::{LobbyView, MemberView, Presence, bot_name};
