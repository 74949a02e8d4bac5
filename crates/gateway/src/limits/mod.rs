//! What one user or one address may ask of a gateway. docs/hosting.md has the table.

mod connections;
mod count;
mod rate;
mod setting;
mod work;

use std::net::IpAddr;

use axum::http::StatusCode;
pub(crate) use connections::{Connections, Place};
pub(crate) use count::{Count, Share};
use parlor_host::Submission;
use parlor_lobby::{RoomId, UserId};
use rate::Rate;
use serde::de::DeserializeOwned;
pub use setting::Limit;
use setting::Settings;
use work::Work;

use crate::error::ApiError;

/// An action costs another request for each so many bytes, since it is stored.
const BYTES_PER_REQUEST: usize = 2048;
/// A write costs another request for each so many of the writer's own sockets in the room, since each is sent a frame.
const SOCKETS_PER_REQUEST: usize = 5;

/// A larger frame or body counts towards `work`.
pub(crate) const SMALL_MESSAGE_BYTES: usize = 8192;

pub(crate) struct Limits {
    pub message_bytes: usize,
    pub nesting: usize,
    pub name_chars: usize,
    pub chat_chars: usize,

    pub guests: Rate<IpAddr>,
    pub passwords: Rate<IpAddr>,
    /// New names, and codes for another device.
    pub profile: Rate<UserId>,
    pub invitations: Rate<IpAddr>,
    pub public_reads: Rate<IpAddr>,
    pub new_rooms: Rate<UserId>,
    pub new_rooms_per_address: Rate<IpAddr>,
    pub chat: Rate<UserId>,
    /// Also saved settings.
    pub club_changes: Rate<UserId>,
    pub reports: Rate<UserId>,
    /// Actions, subscriptions and other requests, by HTTP and socket together.
    pub requests: Rate<UserId>,
    pub work: Work<UserId>,
    /// For password hashes, and for what needs no token.
    pub public_work: Work<IpAddr>,

    pub open_rooms: Option<usize>,
    pub rooms_per_socket: Option<usize>,
    pub reports_at_once: Count<UserId>,
    pub connections: Connections,
    pub sockets_per_user: Count<UserId>,
    /// Only counted, since `sockets_per_user` already bounds them.
    pub subscriptions: Count<(UserId, RoomId)>,
    pub sockets_per_address: Count<IpAddr>,
    pub sockets_before_hello: Count<IpAddr>,
}

impl Limits {
    /// With `on` false, only the sizes are limited.
    pub fn new(on: bool, changes: &[Limit], open_files: usize) -> Self {
        let settings = Settings::new(on, changes);
        // One address's connections and sockets must leave descriptors for everyone else.
        let per_address = |name| settings.count(name).map(|most| most.min(open_files / 3));
        Self {
            message_bytes: settings.size("message-bytes"),
            nesting: settings.size("nesting"),
            name_chars: settings.size("name-chars"),
            chat_chars: settings.size("chat-chars"),
            guests: Rate::new("new guests", settings.rate("guests")),
            passwords: Rate::new("password attempts", settings.rate("passwords")),
            profile: Rate::new("changes", settings.rate("profile")),
            invitations: Rate::new("invitations tried", settings.rate("invitations")),
            public_reads: Rate::new("requests", settings.rate("public-reads")),
            new_rooms: Rate::new("new rooms", settings.rate("new-rooms")),
            new_rooms_per_address: Rate::new(
                "new rooms from this address",
                settings.rate("new-rooms-per-address"),
            ),
            chat: Rate::new("messages", settings.rate("chat")),
            club_changes: Rate::new("changes", settings.rate("club-changes")),
            reports: Rate::new("reports", settings.rate("reports")),
            requests: Rate::new("requests", settings.rate("requests")),
            work: Work::new(settings.rate("work")),
            public_work: Work::new(settings.rate("work")),
            reports_at_once: Count::new("reports under way", settings.count("reports-at-once")),
            connections: Connections::new(per_address("connections-per-address")),
            open_rooms: settings.count("open-rooms"),
            rooms_per_socket: settings.count("rooms-per-socket"),
            sockets_per_user: Count::new("connections for one person", settings.count("sockets-per-user")),
            subscriptions: Count::new("subscriptions", on.then_some(usize::MAX)),
            sockets_per_address: Count::new(
                "connections from this address",
                per_address("sockets-per-address"),
            ),
            sockets_before_hello: Count::new(
                "connections that have not said hello",
                settings.count("sockets-before-hello"),
            ),
        }
    }

    /// For a write to a room, beyond the one request that every call costs.
    pub fn charge_for_write(
        &self,
        user: &UserId,
        room: &RoomId,
        submission: &Submission,
    ) -> Result<(), ApiError> {
        let bytes = if let Submission::Act { action, .. } = submission { action.get().len() } else { 0 };
        let own_sockets = self.subscriptions.held(&(user.clone(), room.clone()));
        match bytes / BYTES_PER_REQUEST + own_sockets / SOCKETS_PER_REQUEST {
            0 => Ok(()),
            count => self.requests.spend_many(user, count as u32),
        }
    }

    pub fn too_large(&self) -> ApiError {
        let message = format!("A message may have at most {} bytes.", self.message_bytes);
        ApiError::new(StatusCode::PAYLOAD_TOO_LARGE, "too_large", message)
    }

    pub fn parse<T: DeserializeOwned>(&self, json: &[u8]) -> Result<T, ApiError> {
        self.check_nesting(json)?;
        parlor_room::json::parse_object(json).map_err(ApiError::malformed)
    }

    /// Actions and options are passed on unparsed, so their depth is checked here.
    fn check_nesting(&self, json: &[u8]) -> Result<(), ApiError> {
        let opens = |byte: &u8| matches!(byte, b'[' | b'{');
        if json.iter().filter(|byte| opens(byte)).count() <= self.nesting {
            return Ok(());
        }
        let (mut depth, mut in_string, mut bytes) = (0, false, json.iter());
        while let Some(byte) = bytes.next() {
            match byte {
                b'"' => in_string = !in_string,
                b'\\' if in_string => _ = bytes.next(),
                _ if in_string => {}
                b']' | b'}' => depth = usize::saturating_sub(depth, 1),
                _ if opens(byte) && depth == self.nesting => {
                    return Err(ApiError::malformed(format!("it nests more than {depth} deep")));
                }
                _ => depth += usize::from(opens(byte)),
            }
        }
        Ok(())
    }
}

#[cfg(test)]
#[test]
fn nesting_counts_brackets_outside_strings() {
    let limits = Limits::new(true, &["nesting=2".parse().unwrap()], 1024);
    let fits = |json: &str| limits.check_nesting(json.as_bytes()).is_ok();
    assert!(fits(r#"{"a":[],"b":[],"c":"[[[\"[[["}"#));
    assert!(!fits(r#"{"a":"\\","b":[{}]}"#));
}
