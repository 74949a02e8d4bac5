//! The keyed values that belong to rooms. Names and chat live here and not in records, so they can be erased.

use parlor_core::{Player, Seq, Timestamp};
use parlor_lobby::{Lobby, Member, RoomId, Status, UserId};

use crate::wire::to_text;

pub(crate) const CHAT: &str = "chat/";
pub(crate) const CODES: &str = "code/";
pub(crate) const LISTED: &str = "listed/";
pub(crate) const FINISHED: &str = "finished/";

/// Where a user's display name is kept.
pub fn name_key(user: &UserId) -> String {
    format!("name/{user}")
}

/// Present for a guest until they first enter a room or make an account.
pub fn unused_key(user: &UserId) -> String {
    format!("unused/{user}")
}

pub(crate) fn code(code: &str) -> String {
    format!("{CODES}{code}")
}

pub(crate) fn chat_prefix(room: &RoomId) -> String {
    format!("{CHAT}{room}/")
}

pub(crate) fn chat(room: &RoomId, seq: Seq) -> String {
    format!("{}{:020}", chat_prefix(room), seq.0)
}

pub(crate) fn parse_chat(key: &str) -> Option<(RoomId, Seq)> {
    let (room, seq) = key.strip_prefix(CHAT)?.split_once('/')?;
    Some((RoomId(room.into()), Seq(seq.parse().ok()?)))
}

/// Keys are listed greatest first, so the time is inverted to put the oldest there.
pub(crate) fn finished(at: Timestamp, room: &RoomId) -> String {
    format!("{FINISHED}{:020}/{room}", !at.0)
}

pub(crate) fn parse_finished(key: &str) -> Option<(Timestamp, RoomId)> {
    parse_ending(key.strip_prefix(FINISHED)?)
}

pub(crate) fn played_prefix(user: &UserId) -> String {
    format!("played/{user}/")
}

/// These are read in rising order, so the inverted time puts the newest first.
pub(crate) fn played(user: &UserId, at: Timestamp, room: &RoomId) -> String {
    format!("{}{:020}/{room}", played_prefix(user), !at.0)
}

/// What follows the prefix in a key of `finished` or `played`.
pub(crate) fn parse_ending(rest: &str) -> Option<(Timestamp, RoomId)> {
    let (inverted, room) = rest.split_once('/')?;
    Some((Timestamp(!inverted.parse::<u64>().ok()?), RoomId(room.into())))
}

pub(crate) fn open_rooms_prefix(user: &UserId) -> String {
    format!("open/{user}/")
}

/// The unfinished rooms that a user was in, and whose invitations they know.
pub(crate) fn left_rooms_prefix(user: &UserId) -> String {
    format!("left/{user}/")
}

pub(crate) fn summary(room: &RoomId) -> String {
    format!("summary/{room}")
}

pub(crate) fn vacancies_prefix(game: &str) -> String {
    format!("vacancy/{game}/")
}

pub(crate) fn vacancy(game: &str, room: &RoomId) -> String {
    format!("{}{room}", vacancies_prefix(game))
}

pub(crate) fn listed(room: &RoomId) -> String {
    format!("{LISTED}{room}")
}

/// The entries of the lists of rooms, after these members came or went. They are stored with the
/// records that change them, so the lists cannot drift from the logs. A finish is the last change:
/// afterwards the room's code may be another's.
pub(crate) fn list_entries(room: &RoomId, lobby: &Lobby, moved: &[Player]) -> Vec<(String, Option<String>)> {
    let finished = lobby.status() == Status::Finished;
    let members = lobby.members().iter().filter(|member| finished || moved.contains(&member.player));
    let own_entries = |member: &Member, user| {
        let entry =
            |prefix, is_due: bool| (format!("{prefix}{room}"), (is_due && !finished).then(String::new));
        let (open, left) = (open_rooms_prefix(user), left_rooms_prefix(user));
        [entry(open, member.is_in_room()), entry(left, !member.is_in_room())]
    };
    let open_rooms = members.filter_map(|member| Some(own_entries(member, member.user()?))).flatten();
    let listing = || (listed(room), lobby.listing().map(|listing| to_text(&listing)));
    let spent_code = finished.then(|| (code(&lobby.settings().code), None));
    let settings = lobby.settings();
    let vacancy = || (vacancy(&settings.game, room), lobby.vacancy(room).map(|it| to_text(&it)));
    open_rooms
        .chain(settings.listed.then(listing))
        .chain(settings.matchmade.then(vacancy))
        .chain(spent_code)
        .collect()
}

/// Those who were admitted after the first `earlier` members have now entered a room, and are kept for good.
pub(crate) fn entries_of_newcomers(
    lobby: &Lobby,
    earlier: usize,
) -> impl Iterator<Item = (String, Option<String>)> {
    lobby.members()[earlier..].iter().filter_map(Member::user).map(|user| (unused_key(user), None))
}
