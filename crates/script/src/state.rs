//! A script's state, what each viewer sees of it, and the events that store its changes.

use std::collections::{BTreeMap, BTreeSet};

use parlor_core::{Audience, Seat, Seated};
use parlor_room::json::{Json, to_json};
use serde::{Deserialize, Serialize};

use crate::changes::{self, Change};
use crate::data::Data;
use crate::fault::{Fault, MISUSE};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct State {
    #[serde(flatten)]
    pub parts: Parts,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub phase: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turn: Option<Seat>,
    /// The game has finished, and has opened its secrets to everyone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub revealed: Option<Data>,
}

/// What the script itself changes. An entry that is null is not kept.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Parts {
    shared: Data,
    /// By seat. The keys are texts, as they are in JavaScript.
    own: BTreeMap<String, Data>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    teams: BTreeMap<String, Data>,
    secret: Data,
}

#[derive(Serialize)]
pub(crate) struct View<'a> {
    shared: &'a Data,
    own: Option<&'a Data>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    teams: BTreeMap<&'a str, &'a Data>,
    #[serde(skip_serializing_if = "Option::is_none")]
    phase: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    turn: Option<Seat>,
    #[serde(skip_serializing_if = "Option::is_none")]
    revealed: Option<&'a Data>,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "type")]
pub(crate) enum Event {
    #[serde(rename = "state.shared")]
    Shared { changes: Vec<Change> },
    #[serde(rename = "state.own")]
    Own { seat: u8, changes: Vec<Change> },
    #[serde(rename = "state.team")]
    Team { team: String, changes: Vec<Change> },
    /// It changes nothing, and only tells those who are no longer in the team.
    #[serde(rename = "state.left_team")]
    LeftTeam { team: String },
    #[serde(rename = "state.secret")]
    Secret { changes: Vec<Change> },
    #[serde(rename = "state.flow")]
    Flow { phase: Option<String>, turn: Option<Seat> },
    #[serde(rename = "state.revealed")]
    Revealed { revealed: Data },
}

impl Parts {
    pub fn from_script(state: Data) -> Result<Self, Fault> {
        let misuse = |cause: String| Err(Fault::new(MISUSE, cause));
        let Data::Object(fields) = state else { return misuse("the state must be an object".to_owned()) };
        let mut parts = Self::default();
        let entries =
            |fields: Vec<(String, Data)>| fields.into_iter().filter(|(_, it)| *it != Data::Null).collect();
        for (name, value) in fields {
            match (name.as_str(), value) {
                ("shared", value) => parts.shared = value,
                ("secret", value) => parts.secret = value,
                ("own" | "teams", Data::Null) => {}
                ("own", Data::Object(own)) => parts.own = entries(own),
                ("teams", Data::Object(teams)) => parts.teams = entries(teams),
                ("own" | "teams", _) => {
                    return misuse(format!("state.{name} must be an object, and not an array"));
                }
                _ => return misuse(format!("state.{name} must go in shared, own, teams or secret")),
            }
        }
        if let Some(key) =
            parts.own.keys().find(|key| key.parse::<u8>().ok().is_none_or(|it| it.to_string() != **key))
        {
            return misuse(format!("the keys of state.own must be seats, unlike {key:?}"));
        }
        let has_seats = |team: &Data| matches!(team.get("seats"), Some(Data::List(seats)) if seats.iter().all(|it| matches!(it, Data::Number(_))));
        match parts.teams.iter().find(|(_, team)| !has_seats(team)) {
            Some((name, _)) => misuse(format!("state.teams.{name}.seats must be an array of seats")),
            None => Ok(parts),
        }
    }

    pub fn secrets(&self) -> Data {
        let object = |entries: &BTreeMap<String, Data>| Data::Object(entries.clone().into_iter().collect());
        let parts =
            [("own", object(&self.own)), ("teams", object(&self.teams)), ("secret", self.secret.clone())];
        Data::Object(parts.map(|(name, part)| (name.to_owned(), part)).into())
    }
}

impl State {
    pub fn view(&self, seat: Option<Seat>) -> View<'_> {
        let Parts { shared, own, teams, .. } = &self.parts;
        let teams = teams.iter().filter(|(_, team)| seat.is_some_and(|seat| is_member(team, seat)));
        View {
            shared,
            own: seat.and_then(|seat| own.get(&seat.to_string())),
            teams: teams.map(|(name, team)| (name.as_str(), team)).collect(),
            phase: self.phase.as_deref(),
            turn: self.turn,
            revealed: self.revealed.as_ref(),
        }
    }

    /// Each event is made from one part alone, so it tells its audience nothing else. A `newcomer` to a seat is
    /// given that seat's parts whole.
    pub fn events_since(
        &self,
        old: &Self,
        seated: &[Seated],
        newcomer: Option<Seat>,
    ) -> Vec<(Audience, Json)> {
        let (was, now, mut events) = (&old.parts, &self.parts, Vec::new());
        let mut add = |audience, event: Event| events.push((audience, to_json(&event)));
        let changes = |old: Option<&Data>, new: Option<&Data>, is_whole: bool| {
            let new = new.unwrap_or(&Data::Null);
            let changes = match is_whole {
                true => vec![Change::Set(Vec::new(), new.clone())],
                false => changes::between(old.unwrap_or(&Data::Null), new),
            };
            Some(changes).filter(|changes| !changes.is_empty())
        };
        let those = |test: &dyn Fn(Seat) -> bool| match Vec::from_iter(
            seated.iter().filter(|it| test(it.seat)),
        )[..]
        {
            [] => Audience::Nobody,
            [one] => Audience::Only(one.player),
            ref many => Audience::Group(many.iter().map(|it| it.player).collect()),
        };
        if let Some(changes) = changes(Some(&was.shared), Some(&now.shared), false) {
            add(Audience::All, Event::Shared { changes });
        }
        if (&old.phase, old.turn) != (&self.phase, self.turn) {
            add(Audience::All, Event::Flow { phase: self.phase.clone(), turn: self.turn });
        }
        for key in keys_of(&was.own, &now.own) {
            let seat = key.parse().unwrap_or_default();
            if let Some(changes) = changes(was.own.get(key), now.own.get(key), newcomer == Some(Seat(seat))) {
                add(those(&|it| it.0 == seat), Event::Own { seat, changes });
            }
        }
        for name in keys_of(&was.teams, &now.teams) {
            let (old, new) = (was.teams.get(name), now.teams.get(name));
            let was_in = |seat| Some(seat) != newcomer && old.is_some_and(|team| is_member(team, seat));
            let is_in = |seat| new.is_some_and(|team| is_member(team, seat));
            let has_new_member = those(&|seat| is_in(seat) && !was_in(seat)) != Audience::Nobody;
            if let Some(changes) = changes(old, new, has_new_member) {
                add(those(&is_in), Event::Team { team: name.clone(), changes });
            }
            match those(&|seat| was_in(seat) && !is_in(seat)) {
                Audience::Nobody => {}
                former => add(former, Event::LeftTeam { team: name.clone() }),
            }
        }
        if let Some(changes) = changes(Some(&was.secret), Some(&now.secret), false) {
            add(Audience::Nobody, Event::Secret { changes });
        }
        if let Some(revealed) = self.revealed.clone() {
            add(Audience::All, Event::Revealed { revealed });
        }
        events
    }

    /// `None` if the event does not fit the state.
    pub fn apply(&mut self, event: Event) -> Option<()> {
        let in_entry = |entries: &mut BTreeMap<String, Data>, key: String, changes| {
            let mut entry = entries.remove(&key).unwrap_or_default();
            changes::apply(&mut entry, changes)?;
            entries.extend((entry != Data::Null).then_some((key, entry)));
            Some(())
        };
        match event {
            Event::Shared { changes } => changes::apply(&mut self.parts.shared, changes)?,
            Event::Secret { changes } => changes::apply(&mut self.parts.secret, changes)?,
            Event::Own { seat, changes } => in_entry(&mut self.parts.own, seat.to_string(), changes)?,
            Event::Team { team, changes } => in_entry(&mut self.parts.teams, team, changes)?,
            Event::LeftTeam { .. } => {}
            Event::Flow { phase, turn } => (self.phase, self.turn) = (phase, turn),
            Event::Revealed { revealed } => self.revealed = Some(revealed),
        }
        Some(())
    }
}

fn is_member(team: &Data, seat: Seat) -> bool {
    team.get("seats").is_some_and(|seats| seats.items().contains(&Data::Number(seat.0.into())))
}

fn keys_of<'a>(one: &'a BTreeMap<String, Data>, other: &'a BTreeMap<String, Data>) -> BTreeSet<&'a String> {
    one.keys().chain(other.keys()).collect()
}
