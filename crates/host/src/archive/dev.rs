//! Development mode: the one way by which a state, or an event that is not yours, leaves the host.

use parlor_core::{Audience, Random, Rejection, Seq};
use parlor_directory::{StoredScripts, secret};
use parlor_lobby::{Invitation, RoomId, UserId};
use parlor_room::json::{Json, to_json};
use parlor_room::{AddressedEvent as Stored, Cause, Creation, Record};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Map, Value};
use ts_rs::TS;

use super::reading::{Archive, LATEST, PAGE, check_reached};
use crate::asker::Asker;
use crate::config::HostConfig;
use crate::error::HostError;
use crate::opening::{NewRoom, Opener};

const MOST_RECORDS_COPIED: u64 = 20_000;
/// Other rules may have decided a copy's records, so `verify` only folds them.
const COPIED_RULES: u32 = 0;

/// A room with nothing hidden.
#[derive(Serialize, JsonSchema, TS)]
pub struct Secrets {
    /// The last record that `state` and `events` include.
    pub seq: Seq,
    /// Null until the game starts.
    #[ts(type = "unknown")]
    pub state: Option<Json>,
    pub events: Vec<AddressedEvent>,
    /// The records among these that are a move or a timer.
    pub moves: Vec<Seq>,
    pub more: bool,
}

#[derive(Serialize, JsonSchema, TS)]
pub struct AddressedEvent {
    pub seq: Seq,
    /// `"all"`, `"nobody"`, `{"only": PLAYER}` or `{"group": [PLAYER]}`.
    #[ts(type = r#""all" | "nobody" | { only: number } | { group: Array<number> }"#)]
    #[schemars(with = "Json")]
    pub audience: Audience,
    #[ts(type = "unknown")]
    pub event: Json,
}

impl Archive {
    /// A page of the events after a record, and the state after them.
    pub async fn secrets(&self, id: &RoomId, user: &UserId, after: Seq) -> Result<Secrets, HostError> {
        self.require_maker(id, user).await?;
        let records = self.records(id, after, LATEST).await?;
        let room = self.load(id, records.last().map_or(after, |(seq, _)| *seq)).await?;
        let events = records.iter().flat_map(|(seq, record)| {
            record.events.iter().map(Stored::parts).map(|(audience, event)| AddressedEvent {
                seq: *seq,
                audience: audience.clone(),
                event: event.to_owned(),
            })
        });
        let is_move = |record: &Record| matches!(record.input, Cause::Act { .. } | Cause::Timer(_));
        let moves = records.iter().filter(|(_, record)| is_move(record)).map(|(seq, _)| *seq).collect();
        let more = records.len() == PAGE;
        Ok(Secrets { seq: room.seq(), state: room.whole_state(), events: events.collect(), moves, more })
    }

    /// Makes a new room with the same people, and the records up to `at`. It takes the newest version of a script.
    pub async fn copy(&self, id: &RoomId, user: &UserId, at: Seq) -> Result<Invitation, HostError> {
        self.require_maker(id, user).await?;
        if !(1..=MOST_RECORDS_COPIED).contains(&at.0) {
            let message = format!("A copy has from 1 to {MOST_RECORDS_COPIED} records.");
            return Err(Rejection::invalid("no_such_record", message).into());
        }
        let mut records = Vec::new();
        loop {
            let page = self.records(id, Seq(records.len() as u64), at).await?;
            if page.is_empty() {
                break;
            }
            records.extend(page);
        }
        check_reached(at, Seq(records.len() as u64))?;
        let HostConfig { clock, entropy, .. } = HostConfig::default();
        let opener =
            Opener { catalog: &self.catalog, directory: &self.directory, entropy: &entropy, now: clock() };
        let (invitation, code) = opener.invite_to(secret::room_id(entropy(), opener.now)).await?;
        let mut room = None;
        for (_, record) in &mut records {
            if let Cause::Create(creation) = &mut record.input {
                (creation.settings.invite, creation.settings.code) =
                    (invitation.invite.clone(), code.clone());
                creation.settings.club = None;
                self.take_newest_script(creation).await?;
            }
            record.rules = COPIED_RULES;
            self.room_for(&mut room, record)?.fold(record)?;
        }
        let mut room = room.ok_or(HostError::NotFound)?;
        Asker::new(&self.catalog, &self.directory).catch_up(&mut room).await.map_err(does_not_fit)?;
        self.store_new(NewRoom { invitation, room, records }).await
    }

    /// The action that a bot of this kind would take in the user's place.
    pub async fn suggestion(
        &self,
        id: &RoomId,
        user: &UserId,
        kind: &str,
    ) -> Result<Option<Json>, HostError> {
        let mut room = self.load_in_turn(id, LATEST).await?;
        Asker::new(&self.catalog, &self.directory).catch_up(&mut room).await?;
        let thinking = room.thinking_for(user, kind)?;
        let think = move || thinking?(Random::new(secret::seed(), 0));
        tokio::task::spawn_blocking(think).await.map_err(|_| HostError::panic())
    }

    async fn take_newest_script(&self, creation: &mut Creation) -> Result<(), HostError> {
        let newest =
            creation.script.as_ref().and_then(|_| self.catalog.offered_script(&creation.settings.game));
        let Some(script) = newest else { return Ok(()) };
        StoredScripts(self.directory.clone()).keep(&script).await?;
        creation.script = Some(script.id.clone());
        // An option that is new in this version gets its default.
        let mut options = script.summary.options.as_object().cloned().unwrap_or_default();
        options
            .extend(serde_json::from_str::<Map<String, Value>>(creation.options.get()).unwrap_or_default());
        creation.options = to_json(&options);
        Ok(())
    }

    async fn require_maker(&self, id: &RoomId, user: &UserId) -> Result<(), HostError> {
        match self.creation(id).await?.by == *user {
            true => Ok(()),
            false => {
                Err(Rejection::forbidden("not_maker", "Only the room's maker may see its secrets.").into())
            }
        }
    }
}

fn does_not_fit(error: HostError) -> HostError {
    let HostError::Stopped(cause) = error else { return error };
    Rejection::conflict("does_not_fit", format!("The new rules cannot go on from this position: {cause}"))
        .into()
}
