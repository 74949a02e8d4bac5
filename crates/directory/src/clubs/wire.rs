//! What a club tells a client.

use parlor_club::{Balances, ClubRole, Night, Payment, Person, SavedSettings, Season, Standings};
use parlor_lobby::{ClubId, UserId};
use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use crate::wire::ListedRoom;

/// The club's link is `/c/ID#INVITE`.
#[derive(Serialize, JsonSchema, TS)]
pub struct ClubInvitation {
    pub id: ClubId,
    pub invite: String,
}

#[derive(Serialize, JsonSchema, TS)]
pub struct OwnClubs {
    pub clubs: Vec<OwnClub>,
}

#[derive(Serialize, JsonSchema, TS)]
pub struct OwnClub {
    pub id: ClubId,
    pub name: String,
    pub role: ClubRole,
    /// It has an unfinished room.
    pub playing: bool,
}

#[derive(Serialize, JsonSchema, TS)]
pub struct ClubPreview {
    pub name: String,
    pub role: ClubRole,
    /// Joining with this invitation needs no admin's approval.
    pub admits: bool,
}

#[derive(Serialize, JsonSchema, TS)]
pub struct ClubView {
    pub id: ClubId,
    pub name: String,
    pub invite: String,
    pub needs_approval: bool,
    /// The person as whom you appear in the books.
    pub you: UserId,
    pub role: ClubRole,
    /// Oldest first. The last is the current one.
    pub seasons: Vec<Season>,
    pub settings: Vec<SavedSettings>,
    /// The unfinished ones, newest first.
    pub rooms: Vec<ClubRoom>,
    /// It changes when the books do, except for people's names.
    pub version: String,
}

#[derive(Serialize, JsonSchema, TS)]
pub struct ClubRoom {
    #[serde(flatten)]
    pub room: ListedRoom,
    pub invite: String,
}

#[derive(Serialize, JsonSchema, TS)]
pub struct ClubBooks {
    pub people: Vec<Person>,
    /// Every game that has a night which counts.
    pub games: Vec<String>,
    /// One table for each unit, and then the table of wins.
    pub standings: Vec<Standings>,
    /// Over all time, for each unit.
    pub balances: Vec<Balances>,
    /// The latest 100, newest first.
    pub payments: Vec<Payment>,
    /// The `seen` of a new payment.
    pub last_payment: u32,
}

/// Newest first.
#[derive(Serialize, JsonSchema, TS)]
pub struct ClubNights {
    pub nights: Vec<ClubNight>,
    /// The `before` of the next page, if there is one.
    pub next: Option<String>,
}

#[derive(Serialize, JsonSchema, TS)]
pub struct ClubNight {
    #[serde(flatten)]
    pub night: Night,
    pub counted: bool,
    /// You played in its room, and the room has not been deleted.
    pub has_replay: bool,
}
