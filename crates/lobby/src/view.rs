use parlor_core::{Player, Seat, Timestamp};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{
    ClubId, Connection, Displacement, Ending, Identity, Invitation, Lobby, Member, Name, Power, Role, Status,
};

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
    /// The club in whose books the result goes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub club: Option<ClubId>,
    /// How many players the game needs to start.
    pub least_players: u8,
    pub seats: u8,
    /// Whether someone without a seat could take one now.
    pub joinable: bool,
    /// Null until you have joined or begun to watch.
    pub you: Option<Player>,
    pub host: Option<Player>,
    /// The host has the role only until its owner is back.
    #[serde(default)]
    pub standing_in: bool,
    /// What you may do as the host.
    #[serde(default)]
    pub powers: Vec<Power>,
    /// Whether you may name co-hosts.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub owner: Option<bool>,
    /// The spectators who wait for a seat, in their order. It is left out where nobody can sit down any more.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub waiting: Option<Vec<Player>>,
    /// It admits nobody new.
    #[serde(default)]
    pub locked: bool,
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
    /// The name with a number, such as "Sam (2)", if someone came earlier with the same one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub label: Option<String>,
    /// Null for a spectator, and for someone who left.
    pub seat: Option<Seat>,
    /// The kind of bot, or null for a person.
    pub bot: Option<String>,
    /// Not followed once the room has finished.
    pub presence: Presence,
    /// They came along from the last game, and have not opened this room yet.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub expected: Option<bool>,
    /// This spectator is a shared screen.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub screen: Option<bool>,
    /// They have the host's powers, with a seat or without.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub co_host: Option<bool>,
    /// The seated player whose seat this spectator asks to have back.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub claims: Option<Player>,
    /// How they lost their place, if they did not choose to go.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub displaced: Option<Displacement>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum Presence {
    Here,
    Away,
    Left,
}

impl Lobby {
    pub fn view(&self, reader: Option<Player>, now: Timestamp, names: &[Name]) -> LobbyView {
        LobbyView { members: self.member_views(names), ..self.view_without_members(reader, now) }
    }

    /// These are the same for every reader.
    pub fn member_views(&self, names: &[Name]) -> Vec<MemberView> {
        self.members.iter().map(|member| member.view(names.get(member.player.0 as usize))).collect()
    }

    pub fn view_without_members(&self, reader: Option<Player>, now: Timestamp) -> LobbyView {
        let settings = &self.settings;
        LobbyView {
            game: settings.game.clone(),
            status: self.status,
            listed: settings.listed,
            matchmade: settings.matchmade,
            forked: settings.fork.is_some(),
            club: settings.club.clone(),
            least_players: settings.least_players,
            seats: self.seats().count() as u8,
            joinable: self.free_seat().is_ok()
                || self.reclaimable_seat().is_some_and(|(_, from)| from <= now),
            you: reader,
            host: self.host,
            standing_in: self.has_stand_in(),
            powers: reader.map_or_else(Vec::new, |reader| self.powers_of(reader)),
            owner: reader.is_some_and(|reader| self.owns_room(reader)).then_some(true),
            waiting: self.check_seating().is_ok().then(|| self.waiting.clone()),
            locked: self.locked,
            members: Vec::new(),
            invite: reader.map(|_| settings.invite.clone()),
            code: reader.map(|_| settings.code.clone()),
            ending: self.ending,
            winners: self.winners.clone(),
            next: reader.and_then(|_| self.next.clone()),
        }
    }
}

impl Member {
    fn view(&self, name: Option<&Name>) -> MemberView {
        let Name { name, label } = name.cloned().unwrap_or_default();
        let bot = match &self.identity {
            Identity::User(_) => None,
            Identity::Bot(kind) => Some(kind.clone()),
        };
        let presence = match self.role {
            Role::Left | Role::Removed => Presence::Left,
            _ if bot.is_some() || self.connection == Connection::Open => Presence::Here,
            _ => Presence::Away,
        };
        MemberView {
            player: self.player,
            name,
            label,
            seat: self.seated().map(|seated| seated.seat),
            bot,
            presence,
            expected: self.expected.then_some(true),
            screen: self.is_screen.then_some(true),
            co_host: self.is_co_host.then_some(true),
            claims: self.claims,
            displaced: self.displaced,
        }
    }
}
