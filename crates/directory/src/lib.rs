//! Typed tables beside the logs. `tables` declares each one once: its key, its value, and what erasing a user,
//! deleting a room, a rebuild and an export do with it.
//!
//! Internal to Parlor: only what it stores and sends is stable.

mod accounts;
mod administration;
mod chat;
pub mod clubs;
mod installation;
mod key;
mod leaderboards;
mod lists;
mod names;
mod past_games;
pub mod projection;
mod rebuild;
mod removal;
mod rows;
mod scripts;
pub mod secret;
mod store;
mod table;
pub mod tables;
mod upgrade;
mod user_settings;
pub mod wire;

pub use accounts::{AccountError, Accounts, Expiry};
pub use administration::Administration;
pub use chat::Chats;
pub use clubs::{ClubError, Clubs, NightsCursor};
pub use installation::Installation;
pub use leaderboards::Leaderboards;
pub use lists::Lists;
pub use names::Names;
pub use past_games::{GamesCursor, PastGameLists};
pub use rebuild::Rebuild;
pub use removal::{FinishedRoom, Removal};
pub use rows::{AdminAction, BackupSchedule, TokenHash};
pub use scripts::StoredScripts;
pub use store::Directory;
pub use table::{Declaration, Fate, KeyedTable};
pub use upgrade::Upgrade;
pub use user_settings::UserSettings;
