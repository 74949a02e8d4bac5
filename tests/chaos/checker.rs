//! Judges a run from what the clients wrote down, and from one last reading of each room's events.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::harness::{Room, User, eventually};
use crate::party::STACK;
use crate::player::{Acknowledged, Diary};

pub struct Played {
    pub game: &'static str,
    pub room: Room,
    pub diaries: Vec<Diary>,
}

/// A room's events as one seat may see them. Record N is at index N - 1.
type History = [Vec<Value>];

/// Everything that is wrong. Each finding starts with the promise that was broken.
pub fn check(gateway: &str, rooms: &[Played]) -> Vec<String> {
    let mut findings = Vec::new();
    for Played { game, room, diaries } in rooms {
        for diary in diaries {
            let mut found = Vec::from_iter(diary.surprises.iter().map(|what| format!("answers: {what}")));
            match read_history(&User::at(gateway, &diary.token), room) {
                Ok(history) => {
                    found.extend(exactly_once(diary, &history));
                    found.extend(one_order(diary, &history));
                }
                Err(refusal) => found.push(format!("one order: the history cannot be read: {refusal}")),
            }
            found.extend(chips_conserved(diary, diaries.len()));
            let place = format!("{game} room {}, seat {}", room.id, diary.seat);
            findings.extend(found.into_iter().take(3).map(|finding| format!("{finding} ({place})")));
        }
    }
    findings
}

fn read_history(user: &User, room: &Room) -> Result<Vec<Vec<Value>>, Value> {
    let mut history = Vec::new();
    loop {
        let path = room.path(&format!("/events?after={}", history.len()));
        let page = eventually(|| user.try_send(&path, None).filter(|reply| reply.status != 503)).body;
        let records = page["records"].as_array().ok_or_else(|| page.clone())?;
        history.extend(records.iter().map(|record| record["events"].as_array().unwrap().clone()));
        if page["more"] == false {
            return Ok(history);
        }
    }
}

/// The seat's moves in the history are its acknowledged actions, each at its acknowledged place.
fn exactly_once(diary: &Diary, history: &History) -> Vec<String> {
    let numbered = (1..).zip(history);
    let mut moves = BTreeMap::from_iter(numbered.filter(|(_, events)| mover(events) == Some(diary.seat)));
    let mut findings = Vec::new();
    for Acknowledged { id, action, seq } in &diary.acknowledged {
        if !moves.remove(seq).is_some_and(|events| shows(events, diary.seat, action)) {
            findings
                .push(format!("exactly once: action {id}, {action}, is not record {seq} as acknowledged"));
        }
    }
    let extra =
        moves.keys().map(|seq| format!("exactly once: record {seq} is a move that was not acknowledged"));
    findings.into_iter().chain(extra).collect()
}

/// The seat whose action made this record. Timers and the room make the others.
fn mover(events: &[Value]) -> Option<usize> {
    let first = events.first().filter(|event| event["timed_out"] != true)?;
    let seat = match first["type"].as_str()? {
        "threw" | "swapped" | "questioned" | "placed" => &first["seat"],
        "folded" | "checked" | "called" | "bet" | "raised" | "sat_in" => &first["seat"],
        "searched" => &first["by"]["seat"],
        _ => return None,
    };
    seat.as_u64().map(|seat| seat as usize)
}

fn shows(events: &[Value], seat: usize, action: &Value) -> bool {
    let (types, fields): (&[&str], &[&str]) = match action["type"].as_str().unwrap() {
        "throw" => {
            return events
                .iter()
                .any(|event| [&event["hand"], &event["hands"][seat]].contains(&&action["hand"]));
        }
        "swap" => (&["swapped"], &["from", "to"]),
        "question" => (&["questioned"], &["space"]),
        "search" => (&["searched"], &["space"]),
        "cube" | "disc" => (&["placed"], &["space"]),
        "fold" => (&["folded"], &[]),
        "check" => (&["checked"], &[]),
        "call" => (&["called"], &[]),
        "raise" => (&["bet", "raised"], &["to"]),
        "sit_in" => (&["sat_in"], &[]),
        other => panic!("the checker does not know the action {other}"),
    };
    let event = events.iter().find(|event| types.iter().any(|name| event["type"] == *name));
    event.is_some_and(|event| fields.iter().all(|field| event[field] == action[field]))
}

/// Every update continued the last one, with just the events that the history has there.
fn one_order(diary: &Diary, history: &History) -> Option<String> {
    let mut after = 0;
    for update in &diary.updates {
        let records = history.get(after..update.seq);
        if !records.is_some_and(|records| records.iter().flatten().eq(&update.events)) {
            return Some(format!(
                "one order: the update from {after} to {} is not in the history",
                update.seq
            ));
        }
        after = update.seq;
    }
    None
}

fn chips_conserved(diary: &Diary, players: usize) -> Option<String> {
    let bought = STACK * players as u64;
    let wrong = diary.updates.iter().find(|update| update.chips.is_some_and(|chips| chips != bought))?;
    Some(format!("chips: record {} has {:?} of {bought}", wrong.seq, wrong.chips))
}
