//! The bodies of requests and answers. What a room says is in `parlor_room::wire`.

use parlor_club::ClubRole;
use parlor_core::{Player, Seat, Seq};
use parlor_directory::wire::Session;
use parlor_lobby::{ClubId, Invitation, RoomId};
use parlor_room::json::Json;
use parlor_room::wire::GameSummary;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Deserialize, JsonSchema, TS)]
#[ts(optional_fields)]
pub struct NewGuest {
    pub name: String,
    /// Where registration is closed, a guest needs this or `invitation`.
    pub registration_code: Option<String>,
    /// Of a room that has not finished, or of a club that needs no approval.
    pub invitation: Option<Invitation>,
}

#[derive(Deserialize, JsonSchema, TS)]
pub struct Credentials {
    pub username: String,
    pub password: String,
}

#[derive(Deserialize, JsonSchema, TS)]
pub struct SignUp {
    #[serde(flatten)]
    pub guest: NewGuest,
    #[serde(flatten)]
    pub credentials: Credentials,
}

#[derive(Deserialize, JsonSchema, TS)]
pub struct NewName {
    pub name: String,
}

#[derive(Deserialize, JsonSchema, TS)]
pub struct PasswordChange {
    pub current: String,
    pub password: String,
}

#[derive(Serialize, JsonSchema, TS)]
pub struct Recalled {
    /// Null if this browser has no cookie, or its token has ended.
    pub session: Option<Session>,
}

#[derive(Deserialize, JsonSchema, TS)]
#[ts(optional_fields)]
pub struct NewRoom {
    pub game: String,
    #[ts(type = "unknown", optional)]
    pub options: Option<Json>,
    pub listed: Option<bool>,
    /// One of your clubs, in whose books the result goes.
    pub club: Option<ClubId>,
}

#[derive(Serialize, JsonSchema, TS)]
pub struct JoinedClub {
    pub role: ClubRole,
}

#[derive(Deserialize, JsonSchema, TS)]
pub struct PaymentNumber {
    pub number: u32,
}

#[derive(Deserialize, JsonSchema, TS)]
#[ts(optional_fields)]
pub struct Entry {
    pub invite: Option<String>,
}

#[derive(Serialize, JsonSchema, TS)]
pub struct Suggestion {
    /// Null when the bot would do nothing.
    #[ts(type = "unknown")]
    pub action: Option<Json>,
}

#[derive(Deserialize, JsonSchema, TS)]
#[ts(optional_fields)]
pub struct Seating {
    pub invite: Option<String>,
    /// Before the start, a player who holds it without having chosen it is moved.
    pub seat: Option<Seat>,
}

#[derive(Deserialize, JsonSchema, TS)]
#[ts(optional_fields)]
pub struct Claim {
    pub invite: Option<String>,
    /// The seated player who you were on another device.
    pub player: Player,
}

#[derive(Deserialize, JsonSchema, TS)]
pub struct Claimant {
    pub player: Player,
}

#[derive(Deserialize, JsonSchema, TS)]
pub struct SeatChange {
    pub seat: Seat,
}

#[derive(Deserialize, JsonSchema, TS)]
pub struct Wait {
    pub waiting: bool,
}

#[derive(Deserialize, JsonSchema, TS)]
pub struct CoHost {
    pub player: Player,
    pub co_host: bool,
}

#[derive(Deserialize, JsonSchema, TS)]
pub struct Lock {
    pub locked: bool,
}

#[derive(Deserialize, JsonSchema, TS)]
#[ts(optional_fields)]
pub struct Again {
    /// Bring everyone along, in their seats and with the same host. Strangers go back to matchmaking.
    pub together: Option<bool>,
}

#[derive(Deserialize, JsonSchema, TS)]
pub struct MatchWish {
    pub game: String,
}

#[derive(Deserialize, JsonSchema, TS)]
pub struct Code {
    pub code: String,
}

#[derive(Deserialize, JsonSchema, TS)]
#[ts(optional_fields)]
pub struct Removal {
    pub player: Player,
    /// Also replace the link and the code, so that they cannot come back as someone else.
    pub renew: Option<bool>,
}

#[derive(Deserialize, JsonSchema, TS)]
pub struct HandOver {
    pub from: Player,
    pub to: Player,
}

#[derive(Deserialize, JsonSchema, TS)]
#[ts(optional_fields)]
pub struct NewBot {
    pub kind: Option<String>,
}

#[derive(Deserialize, JsonSchema, TS)]
#[ts(optional_fields)]
pub struct NewMessage {
    pub text: String,
    /// The same id again, of at most 64 bytes, is not posted again.
    pub id: Option<String>,
}

/// What a QR code should say.
#[derive(Deserialize, JsonSchema, TS)]
pub struct Text {
    pub text: String,
}

#[derive(Deserialize, JsonSchema, TS)]
#[ts(optional_fields)]
pub struct NewAction {
    pub id: String,
    #[ts(type = "unknown")]
    pub action: Json,
    pub seen: Option<Seq>,
}

#[derive(Serialize, JsonSchema, TS)]
pub struct Accepted {
    pub seq: Seq,
}

#[derive(Serialize, JsonSchema, TS)]
pub struct Joined {
    pub seat: Option<Seat>,
}

#[derive(Deserialize, JsonSchema, TS)]
pub struct NewFork {
    /// The new room begins as the old one stood after this record.
    pub at: Seq,
}

#[derive(Serialize, JsonSchema, TS)]
pub struct Games {
    pub games: Vec<GameSummary>,
}

#[derive(Serialize, JsonSchema, TS)]
pub struct ServerInfo {
    pub version: String,
    /// The address that others should use, when the server was told it.
    pub public_url: Option<String>,
    /// It was started with `--dev`.
    pub dev: bool,
    /// The games that have a table at `/tables/GAME.js`.
    pub tables: Vec<String>,
}

/// Any frame from a client. It is one struct, so that an error about a missing field can still name the `id`.
#[derive(Deserialize)]
pub struct ClientFrame {
    pub r#type: String,
    pub token: Option<String>,
    pub room: Option<RoomId>,
    pub after: Option<Seq>,
    /// Only `true` counts. Any other value is ignored, like a field that is not known.
    pub patches: Option<Json>,
    pub id: Option<String>,
    pub action: Option<Json>,
    pub seen: Option<Seq>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Empty {}

#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct ErrorBody<'a> {
    pub code: &'a str,
    /// A sentence in English.
    pub message: &'a str,
    /// What a client needs besides the code to word the refusal itself. `reason` tells apart the cases of one code.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional, type = "Record<string, unknown>")]
    pub params: Option<&'a serde_json::Map<String, serde_json::Value>>,
}

/// Every frame from the server but an [`Update`].
#[derive(Debug, Serialize, JsonSchema, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Notice<'a> {
    Ack {
        id: &'a str,
        seq: Seq,
    },
    /// With `id`, an action was refused. With `room` alone, that subscription was refused or has ended.
    Error {
        #[serde(skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        id: Option<&'a str>,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        room: Option<&'a RoomId>,
        /// The HTTP status that the same failure would have.
        status: u16,
        error: ErrorBody<'a>,
    },
    Pong,
}

#[cfg(test)]
#[test]
fn typescript_types_are_current() {
    use parlor_club::{ClubChange, NewPayment, Selection, SettingsChange, SettingsList};
    use parlor_directory::clubs::wire::{
        ClubBooks, ClubInvitation, ClubNights, ClubPreview, ClubView, OwnClubs,
    };
    use parlor_directory::wire::{Chat, DeviceCode, Leaderboard, OwnRooms, PastGames, Rooms};
    use parlor_host::ForkPage;
    use parlor_lobby::Event;
    use parlor_room::wire::{EventPage, Patch, RoomState, Update};

    let types = parlor_core::typescript::Declarations::default();
    let requests =
        types.with::<NewGuest>().with::<Credentials>().with::<NewRoom>().with::<Entry>().with::<Code>();
    let requests =
        requests.with::<Removal>().with::<HandOver>().with::<NewBot>().with::<Text>().with::<NewAction>();
    let answers =
        requests.with::<Session>().with::<Accepted>().with::<Joined>().with::<Games>().with::<Rooms>();
    let answers = answers.with::<Chat>().with::<ServerInfo>().with::<Invitation>().with::<EventPage>();
    let all = answers.with::<RoomState>().with::<Update<'_>>().with::<Notice<'_>>().with::<Event>();
    let all = all.with::<NewFork>().with::<ForkPage>().with::<PastGames>();
    let all = all.with::<parlor_host::Secrets>().with::<OwnRooms>().with::<NewMessage>();
    let all = all
        .with::<SignUp>()
        .with::<NewName>()
        .with::<PasswordChange>()
        .with::<DeviceCode>()
        .with::<Recalled>();
    let all = all
        .with::<Seating>()
        .with::<Claim>()
        .with::<Claimant>()
        .with::<Lock>()
        .with::<SeatChange>()
        .with::<Wait>()
        .with::<CoHost>()
        .with::<Again>();
    let all = all.with::<ClubChange>().with::<NewPayment>().with::<Selection>().with::<JoinedClub>();
    let all = all.with::<ClubBooks>().with::<ClubInvitation>().with::<ClubNights>().with::<ClubPreview>();
    let all = all.with::<ClubView>().with::<OwnClubs>().with::<SettingsChange>().with::<SettingsList>();
    all.with::<Patch<'_>>()
        .with::<Suggestion>()
        .with::<parlor_room::wire::NoteEvent>()
        .with::<MatchWish>()
        .with::<Leaderboard>()
        .assert_current("../../clients/typescript/src/wire.ts");
}
