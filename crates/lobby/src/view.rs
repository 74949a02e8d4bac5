use parlor_core::{Player, Seat, Timestamp};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Connection, Ending, Identity, Invitation, Lobby, Member, Role, Status, UserId};

const BOT_NAMES: [&str; 10] =
    ["Pixel", "Sprocket", "Widget", "Gizmo", "Bolt", "Cog", "Dynamo", "Ratchet", "Tinker", "Servo"];

/// A room's membership as one reader sees it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
pub struct LobbyView {
    pub game: String,
    pub status: Status,
    pub listed: bool,
    /// Strangers are sent to it, and it starts by itself.
    pub matchmade: bool,
    /// It plays on from a moment of another room, and is never ranked.
    pub forked: bool,
    /// How many players the game needs to start.
    pub least_players: u8,
    pub seats: u8,
    /// Whether someone without a seat could take one now.
    pub joinable: bool,
    /// Null until you have joined or begun to watch.
    pub you: Option<Player>,
    pub host: Option<Player>,
    /// Everyone who was ever in the room, so that old events keep their names.
    pub members: Vec<MemberView>,
    /// For members only, like `code` and `next`.
    pub invite: Option<String>,
    /// The short form of the invitation. It works until the room finishes.
    pub code: Option<String>,
    /// Set once the game has finished, or has been asked to.
    pub ending: Option<Ending>,
    pub winners: Vec<Player>,
    /// The room that "play again" made.
    pub next: Option<Invitation>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
pub struct MemberView {
    pub player: Player,
    pub name: String,
    /// Null for a spectator, and for someone who left.
    pub seat: Option<Seat>,
    /// The kind of bot, or null for a person.
    pub bot: Option<String>,
    /// Not followed once the room has finished.
    pub presence: Presence,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum Presence {
    Here,
    Away,
    Left,
}

impl Lobby {
    /// Names are not in the log, so the caller supplies them.
    pub fn view(
        &self,
        reader: Option<Player>,
        now: Timestamp,
        name_of: impl Fn(&UserId) -> String,
    ) -> LobbyView {
        let settings = &self.settings;
        LobbyView {
            game: settings.game.clone(),
            status: self.status,
            listed: settings.listed,
            matchmade: settings.matchmade,
            forked: settings.fork.is_some(),
            least_players: settings.least_players,
            seats: self.seats().count() as u8,
            joinable: self.free_seat().is_ok()
                || self.reclaimable_seat().is_some_and(|(_, from)| from <= now),
            you: reader,
            host: self.host,
            members: self.members.iter().map(|member| member.view(&name_of)).collect(),
            invite: reader.map(|_| settings.invite.clone()),
            code: reader.map(|_| settings.code.clone()),
            ending: self.ending,
            winners: self.winners.clone(),
            next: reader.and_then(|_| self.next.clone()),
        }
    }
}

impl Member {
    fn view(&self, name_of: impl Fn(&UserId) -> String) -> MemberView {
        let (name, bot) = match &self.identity {
            Identity::User(user) => (name_of(user), None),
            Identity::Bot(kind) => (bot_name(self.player).to_owned(), Some(kind.clone())),
        };
        let presence = match self.role {
            Role::Left | Role::Removed => Presence::Left,
            _ if bot.is_some() || self.connection == Connection::Open => Presence::Here,
            _ => Presence::Away,
        };
        MemberView { player: self.player, name, seat: self.seated().map(|seated| seated.seat), bot, presence }
    }
}

pub fn bot_name(player: Player) -> &'static str {
    BOT_NAMES[player.0 as usize % BOT_NAMES.len()]
}
