//! The handles through which callers reach rooms, in this process or anywhere in a cluster.
//! Each call checks what the user may do in the room.

use std::sync::Arc;

use async_trait::async_trait;
use parlor_core::{Player, Seat, Seq};
use parlor_directory::TokenHash;
use parlor_directory::wire::ChatMessage;
use parlor_lobby::{ClubId, Command, Invitation, RoomId, UserId};
use parlor_room::json::Json;
use parlor_room::wire::{EventPage, GameSummary, RoomLobby, RoomState};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tokio::sync::broadcast;
use ts_rs::TS;

use crate::error::HostError;

#[derive(Clone)]
pub struct Handles {
    pub rooms: Arc<dyn Rooms>,
    pub history: Arc<dyn History>,
    pub new_rooms: Arc<dyn NewRooms>,
    pub node: Arc<dyn Node>,
}

/// Rooms as they are now.
#[async_trait]
pub trait Rooms: Send + Sync {
    /// Returns once the outcome is stored.
    async fn submit(&self, id: &RoomId, user: &UserId, submission: Submission) -> Result<Written, HostError>;

    /// Returns once it is queued, so that one caller's submissions keep their order.
    async fn queue(&self, id: &RoomId, user: &UserId, submission: Submission, writer: Box<dyn Writer>);

    async fn subscribe(
        &self,
        id: &RoomId,
        user: &UserId,
        wish: Wish,
        subscriber: &Arc<dyn Subscriber>,
    ) -> Result<Subscription, HostError>;

    async fn unsubscribe(&self, id: &RoomId, subscriber: &Arc<dyn Subscriber>);

    async fn state(&self, id: &RoomId, user: &UserId) -> Result<RoomState, HostError>;

    /// The lobby, for a member or for someone who has the invitation.
    async fn preview(
        &self,
        id: &RoomId,
        user: Option<UserId>,
        invite: Option<String>,
    ) -> Result<RoomLobby, HostError>;

    /// Whether this is the invitation of a room that is still on and admits people.
    async fn admits(&self, invitation: &Invitation) -> Result<bool, HostError>;

    /// Rooms that are awake keep their members' names in memory. These rooms, or else all, read this one again.
    async fn forget_name(&self, user: &UserId, rooms: Option<Vec<RoomId>>);
}

/// What has happened in rooms.
#[async_trait]
pub trait History: Send + Sync {
    async fn state_at(&self, id: &RoomId, user: &UserId, at: Seq) -> Result<RoomState, HostError>;
    async fn events(&self, id: &RoomId, user: &UserId, after: Seq) -> Result<EventPage, HostError>;
    async fn report(&self, id: &RoomId, user: &UserId, wish: ReportWish) -> Result<ReportPart, HostError>;
    async fn chat(&self, id: &RoomId, user: &UserId) -> Result<Vec<ChatMessage>, HostError>;
    async fn forks(&self, id: &RoomId, user: &UserId, after: Seq) -> Result<ForkPage, HostError>;
    /// Open to all, but only once the room's day is over, since until then it would give a board away.
    async fn team_replay(&self, id: &RoomId, game: String) -> Result<String, HostError>;
}

/// The ways to get a room.
#[async_trait]
pub trait NewRooms: Send + Sync {
    async fn open(&self, maker: &UserId, blueprint: Blueprint) -> Result<Invitation, HostError>;

    /// Seats the user with strangers, or in a new room that strangers will be sent to. Someone who
    /// already has a seat in such a room gets that room again.
    async fn find_match(&self, user: &UserId, game: String) -> Result<Invitation, HostError>;

    /// With `together`, everyone comes along in their seats under the same host, and strangers go back to
    /// matchmaking. Without it, a player opens the next room alone, as its host. A spectator never does.
    async fn play_again(&self, id: &RoomId, user: &UserId, together: bool) -> Result<Invitation, HostError>;

    /// Everyone gets the seat that they had. A maker who had none gets a bot's if there is one, or else the first.
    async fn fork(&self, id: &RoomId, user: &UserId, at: Seq) -> Result<Invitation, HostError>;
}

/// This process, and its peers if it has any.
pub trait Node: Send + Sync {
    fn games(&self) -> Vec<GameSummary>;
    /// `false` while it is cut off from its cluster.
    fn is_ready(&self) -> bool;
    fn counts(&self) -> Counts;
    /// Up to 100 of the rooms that a fault has stopped in this process, each with its cause.
    fn stopped_rooms(&self) -> Vec<(RoomId, String)>;
    /// Tells the other gateways that a token has ended.
    fn announce_logout(&self, token: TokenHash);
    /// `None` means that some may have been missed.
    fn logouts(&self) -> broadcast::Receiver<Option<TokenHash>>;
}

/// A socket that follows a room, or the relay to one. No method may wait, so that no reader holds up a room.
pub trait Subscriber: Send + Sync {
    /// The frame reaches to the record `seq`.
    fn update(&self, seq: Seq, frame: String);
    fn end(&self, room: &RoomId, error: &HostError);
}

/// Whoever waits for a submission.
pub trait Writer: Send + Sync {
    /// Called once.
    fn answer(&mut self, result: Result<Written, HostError>);
    /// Called when the updates of the same commit have been queued too, so that a socket can send all in one write.
    fn flush(&self) {}
}

/// Something that a user wants stored.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Submission {
    Act {
        id: String,
        action: Json,
        seen: Option<Seq>,
    },
    Command(Command),
    /// The same id again is not posted again.
    Say {
        id: Option<String>,
        text: String,
    },
    /// Replaces the link and the code. Whoever it is `removing` goes in the same commit, and never learns the new ones.
    Renew {
        removing: Option<Player>,
    },
    /// The operator has banned the user.
    Banned,
    /// In development mode, the next timer runs out now.
    SkipTimer,
    /// The operator ends the room as if everyone had gone. The user is ignored.
    Close,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Written {
    pub seq: Seq,
    /// The writer's seat afterwards.
    pub seat: Option<Seat>,
}

/// What a subscriber asks for.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Wish {
    /// The last record that it has. Without one, events begin from now.
    pub after: Option<Seq>,
    /// After its first update, it is sent only what has changed.
    pub patches: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Subscription {
    /// The subscriber has been given the first update, and the rest will follow.
    Live,
    /// The backlog is long. Send this update, at the socket's own pace, and ask again from `through`.
    Behind { update: String, through: Seq },
}

/// One part of a report.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ReportWish {
    pub name: String,
    pub at: Option<Seq>,
    /// The record at which a later part begins, and how many of its events the part before has had.
    pub from: Option<(Seq, usize)>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct ReportPart {
    pub text: String,
    pub next: Option<ReportWish>,
}

/// What a new room is made from.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Blueprint {
    pub game: String,
    pub options: Option<Json>,
    pub listed: bool,
    pub matchmade: bool,
    /// The kinds of the bots to seat.
    pub bots: Vec<String>,
    /// The caller has checked that the room may belong to it.
    pub club: Option<ClubId>,
}

/// The moments from which a finished game can be played on. A game in play has none.
#[derive(Debug, Serialize, Deserialize, JsonSchema, TS)]
pub struct ForkPage {
    /// The first and the last record of each run of such moments.
    pub spans: Vec<(Seq, Seq)>,
    /// The `after` of the next page, if there is one.
    pub next: Option<Seq>,
}

pub struct Counts {
    pub rooms_awake: usize,
    pub rooms_stopped: usize,
    pub records_stored: u64,
}

impl Blueprint {
    /// A private room with the default options.
    pub fn new(game: String) -> Self {
        Self { game, options: None, listed: false, matchmade: false, bots: Vec::new(), club: None }
    }
}
