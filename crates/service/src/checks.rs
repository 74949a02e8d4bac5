//! Nothing from a service is used until it has passed these. Each gives the cause of a failure.

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::time::Duration;

use parlor_core::{Audience, Player, Rejection, Seated, Seats};
use parlor_room::json::parse_object;
use parlor_room::{Record, Timer};
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use crate::protocol::{Head, Manifest, Played, Refusal, RefusalKind, VERSION};

pub const MOST_ANSWER_BYTES: usize = 256 * 1024;
const MOST_MANIFEST_BYTES: usize = 4 * 1024;
const MOST_CLIENT_BYTES: usize = 16 * 1024;
/// Well within what JSON parsers take, also inside a record or a frame.
const MOST_DEPTH: usize = 32;
const MOST_SEATS: u8 = 32;
const MOST_TIMERS: usize = 16;
const MOST_TIMER_NAME_BYTES: usize = 256;
/// The least keeps timers that set each other off from flooding the log.
const TIMER_SPANS: RangeInclusive<Duration> = Duration::from_millis(100)..=Duration::from_hours(30 * 24);

type Checked<T = ()> = Result<T, &'static str>;

#[cfg_attr(not(feature = "redis"), expect(dead_code))]
pub fn manifest(text: &[u8]) -> Checked<Manifest> {
    require(text.len() <= MOST_MANIFEST_BYTES, "it is over 4 KiB")?;
    let manifest: Manifest = answer(text)?.map_err(|_| "it does not fit the schema")?;
    require(manifest.v == VERSION, "it is for another version of the protocol")?;
    require(is_identifier(&manifest.id), "its id is not 1 to 40 of a-z, 0-9 and _")?;
    require(is_line(&manifest.name, 40), "its name is not 1 to 40 characters")?;
    require(manifest.tagline.iter().all(|it| is_line(it, 100)), "its tagline is not 1 to 100 characters")?;
    let (least, most) = (manifest.min_players, manifest.max_players);
    require(1 <= least && least <= most && most <= MOST_SEATS, "its seats are not a range within 1 to 32")?;
    Ok(manifest)
}

/// The inner error is the service's own refusal.
pub fn answer<T: DeserializeOwned>(text: &[u8]) -> Checked<Result<T, Rejection>> {
    require(text.len() <= MOST_ANSWER_BYTES, "it is over 256 KiB")?;
    let mut whole: Map<String, Value> =
        serde_json::from_slice(text).map_err(|_| "it is not a JSON object")?;
    require(whole.values().all(|value| depth(value) < MOST_DEPTH), "it is nested too deeply")?;
    require(!whole.contains_key("error"), "it reports an error")?;
    if let Some(refused) = whole.remove("refused") {
        return refusal(refused).map(Err);
    }
    // Parts of the answer are stored as they are, and a record must stay on one line. In JSON a line break is only spacing.
    let line = Vec::from_iter(text.iter().map(|byte| if b"\r\n".contains(byte) { b' ' } else { *byte }));
    serde_json::from_slice(&line).map(Ok).map_err(|_| "it does not fit the schema")
}

/// Options or an action, on their way to a service.
pub fn from_client(text: &str) -> Result<Map<String, Value>, String> {
    require(text.len() <= MOST_CLIENT_BYTES, "it is over 16 KiB")?;
    let object: Map<String, Value> = parse_object(text.as_bytes())?;
    require(object.values().all(|value| depth(value) < MOST_DEPTH / 2), "it is nested too deeply")?;
    Ok(object)
}

pub fn seats(seats: &Seats, manifest: &Manifest) -> Checked {
    let within = manifest.min_players <= *seats.start() && *seats.end() <= manifest.max_players;
    require(within && !seats.is_empty(), "its seats are outside those of the manifest")
}

pub fn views(played: &Played, seated: &[Seated]) -> Checked {
    require(played.players.len() == seated.len(), "it does not show each player once")?;
    let mut legal = played.players.iter().flat_map(|shown| &shown.legal);
    require(legal.all(|offer| head(offer).is_some()), "a legal action is not an object with a type")
}

/// `leaver` has just given up their seat, and may still be told something.
pub fn outcome(played: &Played, seated: &[Seated], leaver: Option<Player>) -> Checked {
    let is_known = |player: &Player| leaver == Some(*player) || seated.iter().any(|it| it.player == *player);
    for emitted in &played.events {
        let head = head(&emitted.event).ok_or("an event is not an object with a type")?;
        require(!head.r#type.starts_with("room."), "an event's type begins with `room.`")?;
        let is_for_players = match &emitted.audience {
            Audience::Only(player) => is_known(player),
            Audience::Group(players) => players.iter().all(is_known),
            _ => true,
        };
        require(is_for_players, "an audience names someone who is not seated")?;
    }
    let mut winners = played.winners.iter().flatten();
    require(winners.all(|seat| seated.iter().any(|it| it.seat == *seat)), "an empty seat wins")
}

pub fn timers(played: &Played, running: &[Timer], record: &Record) -> Checked {
    let mut names: HashSet<String> = running.iter().map(|timer| timer.name.get().to_owned()).collect();
    for earlier in &record.timers {
        names.remove(earlier.timer.get());
        names.extend(earlier.due.map(|_| earlier.timer.get().to_owned()));
    }
    for change in &played.timers {
        let name = change.timer.to_string();
        require(name.len() <= MOST_TIMER_NAME_BYTES, "a timer's name is over 256 bytes")?;
        let span = change.due.map(|due| due.moment(record.at).since(record.at));
        require(span.is_none_or(|span| TIMER_SPANS.contains(&span)), "a timer is not 100 ms to 30 days off")?;
        if span.is_some() {
            names.insert(name);
        } else {
            names.remove(&name);
        }
    }
    require(names.len() <= MOST_TIMERS, "more than 16 timers would run")
}

pub fn head(object: &RawValue) -> Option<Head> {
    parse_object(object.get().as_bytes()).ok()
}

fn refusal(refused: Value) -> Checked<Rejection> {
    let Refusal { kind, code, message } =
        serde_json::from_value(refused).map_err(|_| "its refusal does not fit the schema")?;
    require(is_identifier(&code) && is_line(&message, 300), "its refusal has a bad code or message")?;
    let mut rejection = match kind {
        RefusalKind::Invalid => Rejection::invalid("", message),
        RefusalKind::Forbidden => Rejection::forbidden("", message),
        RefusalKind::Conflict => Rejection::conflict("", message),
    };
    rejection.code = code.into();
    Ok(rejection)
}

fn depth(value: &Value) -> usize {
    match value {
        Value::Array(items) => 1 + items.iter().map(depth).max().unwrap_or(0),
        Value::Object(fields) => 1 + fields.values().map(depth).max().unwrap_or(0),
        _ => 0,
    }
}

fn is_identifier(text: &str) -> bool {
    is_line(text, 40) && text.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_'))
}

fn is_line(text: &str, most_characters: usize) -> bool {
    (1..=most_characters).contains(&text.chars().count()) && !text.contains(char::is_control)
}

fn require(holds: bool, cause: &'static str) -> Checked {
    holds.then_some(()).ok_or(cause)
}
