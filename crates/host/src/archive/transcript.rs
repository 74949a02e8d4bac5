//! Storing a simulated match as a room, so that it can be replayed.

use parlor_core::transcript::{Step, Transcript};
use parlor_core::{Input, Seq};
use parlor_directory::tables::NAMES;
use parlor_lobby::{Command, Event, RoomId, UserId};
use parlor_log::Append;
use parlor_room::json::to_json;
use parlor_room::{AddressedEvent, Answers, Cause, Decided, Record};

use super::reading::Archive;
use crate::api::Blueprint;
use crate::config::HostConfig;
use crate::error::HostError;
use crate::opening::{NewRoom, Opener};

/// A simulation draws its randomness as no room does, so its records fold but cannot be decided again.
const SIMULATED_RULES: u32 = 0;

impl Archive {
    pub async fn store(&self, transcript: Transcript) -> Result<RoomId, HostError> {
        let Transcript { game, options, names, steps } = transcript;
        let HostConfig { clock, entropy, .. } = HostConfig::default();
        let opener =
            Opener { catalog: &self.catalog, directory: &self.directory, entropy: &entropy, now: clock() };
        let prefix = parlor_directory::secret::random_text(16);
        let users = Vec::from_iter((0..names.len()).map(|seat| UserId(format!("{prefix}-{seat}").into())));
        let host = users.first().ok_or(HostError::NotFound)?;
        let blueprint = Blueprint { options: Some(options), ..Blueprint::new(game) };
        let NewRoom { invitation, mut room, records } = opener.decide(host, blueprint, None).await?;
        let mut records = Vec::from_iter(records.iter().map(|(_, record)| record.to_stored()));
        for user in &users[1..] {
            let join =
                Cause::Command { by: user.clone(), command: Command::join(Some(invitation.invite.clone())) };
            if let Decided::Record(record) = room.decide(&join, opener.now, &Answers::default())? {
                records.push(record.to_stored());
            }
        }
        records.extend(steps.into_iter().map(|step| record_of(step, host).to_stored()));

        let values = users.iter().zip(&names).map(|(user, name)| NAMES.put(user, name)).collect();
        let lease = self.log.claim(invitation.id.0.clone()).await?.lease;
        self.log.append(Append { values, ..Append::new(lease, Seq(0), records) }).await?;
        Ok(invitation.id)
    }
}

fn record_of(Step { at, input, events }: Step, host: &UserId) -> Record {
    let by_host = |command| Cause::Command { by: host.clone(), command };
    let (cause, opening) = match input {
        Input::Act(by, action) => (Cause::Act { by: by.player, id: None, action }, None),
        Input::Timer(timer) => (Cause::Timer(timer), None),
        Input::End => (by_host(Command::End), None),
        _ => (
            by_host(Command::Start),
            Some(AddressedEvent::Room(Event::Started.audience(), to_json(&Event::Started))),
        ),
    };
    let mut record = Record::new(SIMULATED_RULES, at, cause);
    record.events.extend(opening);
    record.events.extend(events.into_iter().map(|(audience, event)| AddressedEvent::Game(audience, event)));
    record
}
