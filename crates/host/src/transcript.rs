//! Storing a simulated match as a room, so that it can be replayed.

use parlor_core::transcript::{Step, Transcript};
use parlor_core::{Input, Seq, Timestamp};
use parlor_lobby::{Command, Event, RoomId, UserId};
use parlor_log::Append;

use crate::room::{Cause, Decided, Entry, Record, Room};
use crate::wire::to_json;
use crate::{Archive, Blueprint, HostConfig, RoomError, name_key, opening};

/// A simulation draws its randomness as no room does, so its records fold but cannot be decided again.
const SIMULATED_RULES: u32 = 0;

impl Archive {
    pub async fn store(&self, transcript: Transcript) -> Result<RoomId, RoomError> {
        let Transcript { game, options, names, steps } = transcript;
        let HostConfig { clock, entropy, .. } = HostConfig::default();
        let invitation = opening::invitation(&entropy, clock());
        let id = invitation.id.clone();
        let users = Vec::from_iter((0..names.len()).map(|seat| UserId(format!("{id}-{seat}").into())));
        let host = users.first().ok_or(RoomError::NotFound)?;
        let blueprint = Blueprint { options: Some(options), ..Blueprint::new(game) };
        let creation = opening::creation(self, &entropy, host, &blueprint, &invitation).await?;
        let mut room = Room::before(&Record::new(0, Timestamp(0), creation.clone()), &self.catalog)?;

        let join = Command::join(Some(invitation.invite));
        let joins = users[1..].iter().map(|user| Cause::Command { by: user.clone(), command: join.clone() });
        let mut records = Vec::new();
        for cause in std::iter::once(creation).chain(joins).collect::<Vec<_>>() {
            if let Decided::Record(record) = room.decide(cause, Timestamp(0)).await? {
                records.push(record.to_stored());
            }
        }
        records.extend(steps.into_iter().map(|step| record_of(step, host).to_stored()));

        let values = users.iter().map(name_key).zip(names.into_iter().map(Some)).collect();
        let lease = self.log.claim(id.0.clone()).await?.lease;
        self.log.append(Append { values, ..Append::new(lease, Seq(0), records) }).await?;
        Ok(id)
    }
}

fn record_of(Step { at, input, events }: Step, host: &UserId) -> Record {
    let by_host = |command| Cause::Command { by: host.clone(), command };
    let (cause, opening) = match input {
        Input::Act(by, action) => (Cause::Act { by: by.player, id: None, action }, None),
        Input::Timer(timer) => (Cause::Timer(timer), None),
        Input::End => (by_host(Command::End), None),
        _ => {
            (by_host(Command::Start), Some(Entry::Room(Event::Started.audience(), to_json(&Event::Started))))
        }
    };
    let mut record = Record::new(SIMULATED_RULES, at, cause);
    record.events.extend(opening);
    record.events.extend(events.into_iter().map(|(audience, event)| Entry::Game(audience, event)));
    record
}
