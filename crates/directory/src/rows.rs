//! The stored forms of values. Every later release must read them: see docs/storage.md.

use std::collections::BTreeMap;

use parlor_club::{Club, Night, Payment, SettingsList};
use parlor_core::{Phrase, Player, Seq, Timestamp};
use parlor_lobby::{Invitation, Listing, Outcome, RoomId, Summary, UserId, Vacancy};
use parlor_room::json::{Json, to_text};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use ts_rs::TS;

use crate::key::Part;
use crate::table::Value;

/// All that is kept of a token, or of a code for another device. They are random, so a plain hash is enough.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TokenHash(#[serde(with = "hex")] [u8; 32]);

pub struct TokenOwner {
    pub user: UserId,
    /// Marked in each token, so that checking one takes a single read.
    pub is_banned: bool,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Account {
    pub user: UserId,
    /// An Argon2id hash.
    pub password: String,
}

#[derive(Serialize, Deserialize)]
pub struct DeviceOffer {
    /// The token that made the code. The code ends with that token.
    pub token: TokenHash,
    pub expires: Timestamp,
}

#[derive(Serialize, Deserialize)]
pub struct Message {
    pub seq: Seq,
    pub at: Timestamp,
    pub player: Player,
    pub text: String,
    /// `None` in format 1, until the upgrade has looked it up.
    pub user: Option<UserId>,
    /// The group's name and its members, if not everyone may read it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub group: Option<(String, Vec<Player>)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub group_phrase: Option<Phrase>,
}

#[derive(Serialize, Deserialize)]
pub struct RoomSummary {
    pub lobby: Summary,
    pub options: Json,
}

/// What a club shows its members of an unfinished room.
#[derive(Serialize, Deserialize)]
pub struct RunningRoom {
    pub invite: String,
    pub listing: Listing,
}

/// The users who have a finished room among their past games.
pub struct PastPlayers(pub Vec<UserId>);

#[derive(Serialize, Deserialize)]
pub struct Team {
    pub room: RoomId,
    pub score: u32,
    pub moves: u32,
    pub people: Vec<UserId>,
    pub bots: usize,
}

/// The hash of each of a script's files, by path.
#[derive(Serialize, Deserialize)]
pub struct FileIndex(pub BTreeMap<String, String>);

#[derive(Serialize, Deserialize, JsonSchema, TS)]
pub struct AdminAction {
    pub at: Timestamp,
    /// Null for the admin token.
    pub by: Option<UserId>,
    pub action: String,
    /// What it was done to, such as the id of a user or a room.
    pub subject: Option<String>,
    /// `done`, or the code of the error. Null if it is under way or was cut off.
    pub outcome: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub struct Registration {
    /// `None` means that it is open.
    pub code: Option<String>,
    /// The server's `--registration-code` when this was chosen.
    pub replaces: Option<TokenHash>,
}

#[derive(Clone, Copy, Serialize, Deserialize, JsonSchema, TS)]
pub struct BackupSchedule {
    /// Null means only when an admin asks.
    #[serde(deserialize_with = "Option::deserialize")]
    pub every_hours: Option<u16>,
    pub keep: u16,
}

impl TokenHash {
    pub fn of(token: &str) -> Self {
        Self(Sha256::digest(token).into())
    }
}

impl Part for TokenHash {
    fn write(&self) -> String {
        hex::encode(self.0)
    }

    fn read(text: &str) -> Option<Self> {
        hex::FromHex::from_hex(text).ok().map(Self)
    }
}

macro_rules! stored_as_json {
    ($($type:ty),*) => {$(
        impl Value for $type {
            fn write(&self) -> String {
                to_text(self)
            }

            fn read(text: &str) -> Option<Self> {
                serde_json::from_str(text).ok()
            }
        }
    )*};
}

stored_as_json!(
    u32,
    Timestamp,
    Account,
    AdminAction,
    BackupSchedule,
    Registration,
    DeviceOffer,
    FileIndex,
    Message,
    RoomSummary,
    Team,
    Invitation,
    Listing,
    Outcome,
    Vacancy,
    Club,
    Night,
    Payment,
    RunningRoom,
    SettingsList
);

impl Value for () {
    fn write(&self) -> String {
        String::new()
    }

    fn read(_: &str) -> Option<Self> {
        Some(())
    }
}

impl Value for String {
    fn write(&self) -> String {
        self.clone()
    }

    fn read(text: &str) -> Option<Self> {
        Some(text.to_owned())
    }
}

impl Value for TokenOwner {
    fn write(&self) -> String {
        format!("{}{}", if self.is_banned { "banned/" } else { "" }, self.user)
    }

    fn read(text: &str) -> Option<Self> {
        let banned = text.strip_prefix("banned/");
        Some(Self { user: UserId(banned.unwrap_or(text).into()), is_banned: banned.is_some() })
    }
}

impl Value for PastPlayers {
    fn write(&self) -> String {
        to_text(&self.0)
    }

    /// Format 1 may have left it empty.
    fn read(text: &str) -> Option<Self> {
        Some(Self(serde_json::from_str(text).unwrap_or_default()))
    }
}
