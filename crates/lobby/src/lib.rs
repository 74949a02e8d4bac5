//! Who is in a room, and which rooms are listed: pure state machines, like the games.
//!
//! Internal to Parlor: only what it stores and sends is stable.

mod arrival;
mod command;
mod decide;
mod departure;
mod directory;
mod event;
mod ids;
mod matchmaking;
mod member;
mod names;
mod outcome;
mod powers;
mod presence;
mod rematch;
mod seats;
mod state;
mod view;

pub use command::Command;
pub use directory::{Listing, Summary};
pub use event::{Displacement, Ending, Event, ForkSeats, Identity, Invitation, Settings};
pub use ids::{ClubId, RoomId, UserId};
pub use matchmaking::{Vacancy, rooms_to_try};
pub use member::{Connection, Member, Role};
pub use names::{Name, bot_name, tell_apart};
pub use outcome::{Outcome, Participant};
pub use powers::Power;
pub use presence::PRESENCE_GRACE;
pub use rematch::{Company, Rematch};
pub use state::{Lobby, Status};
pub use view::{LobbyView, MemberView, Presence};
