//! Deciding a room's stored inputs again, and comparing.

use parlor_core::Seq;
use parlor_lobby::RoomId;
use parlor_room::{Decided, Record, Room, RulesId};
use parlor_service::AWAY;

use super::reading::{Archive, LATEST, contain_panic};
use crate::asker::Asker;
use crate::error::HostError;

/// A script that just kept within its time on the server must not fail on a slower machine.
const SCRIPT_TIME_FACTOR: u32 = 10;

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Verdict {
    pub matched: u64,
    /// Records that cannot be decided again: those of other rules, and of games that are not here.
    pub skipped: u64,
    /// The room's game, if records were skipped because its service is away.
    pub absent_service: Option<String>,
    /// The first thing that is wrong. Later records are not looked at.
    pub fault: Option<String>,
}

impl Archive {
    pub async fn verify(&self, id: &RoomId) -> Result<Verdict, HostError> {
        let mut verdict = Verdict::default();
        match contain_panic(self.check_all(id, &mut verdict)).await {
            Ok(()) => Ok(verdict),
            Err(HostError::Stopped(fault)) => Ok(Verdict { fault: Some(fault), ..verdict }),
            Err(error) => Err(error),
        }
    }

    async fn check_all(&self, id: &RoomId, verdict: &mut Verdict) -> Result<(), HostError> {
        let mut page = self.records(id, Seq(0), LATEST).await?;
        let (_, first) = page.first().ok_or(HostError::NotFound)?;
        let (creation, mut asker) = (first.creation()?, Asker::new(&self.catalog, &self.directory));
        asker.time_factor = SCRIPT_TIME_FACTOR;
        let rules_id = RulesId::of(creation);
        let mut room =
            self.catalog.rules(&rules_id).map(|rules| Room::new(creation, first.at, rules)).transpose()?;
        while let Some(&(last, _)) = page.last() {
            for (seq, stored) in &page {
                let Some(current) = &mut room else {
                    verdict.skipped += 1;
                    continue;
                };
                match check_one(current, stored, &mut asker).await {
                    Ok(Check::Same) => verdict.matched += 1,
                    Ok(Check::OtherRules) => verdict.skipped += 1,
                    Ok(Check::ServiceAway) => {
                        verdict.skipped += 1;
                        (verdict.absent_service, room) = (Some(rules_id.game.clone()), None);
                    }
                    Ok(Check::Different) => {
                        return Err(HostError::Stopped(format!("record {seq} is decided differently now")));
                    }
                    Err(error) => return Err(error),
                }
            }
            page = self.records(id, last, LATEST).await?;
        }
        Ok(())
    }
}

enum Check {
    Same,
    Different,
    /// The record has been folded without being decided.
    OtherRules,
    ServiceAway,
}

async fn check_one(room: &mut Room, stored: &Record, asker: &mut Asker<'_>) -> Result<Check, HostError> {
    let Some(version) = room.rules_version() else { return Ok(Check::ServiceAway) };
    if stored.rules != version || stored.has_older_lobby_rules() {
        room.fold(stored)?;
        return Ok(Check::OtherRules);
    }
    let decided = async {
        asker.catch_up(room).await?;
        asker.run(|answers| room.decide(&stored.input, stored.at, answers)).await
    };
    Ok(match decided.await {
        Ok(Decided::Record(again)) if again.has_same_outcome(stored) => Check::Same,
        Err(error) if error.code() == AWAY || error == HostError::Unavailable => Check::ServiceAway,
        _ => Check::Different,
    })
}
