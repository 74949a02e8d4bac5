//! What members and admins may change.

use parlor_core::{Rejection, Timestamp};
use parlor_lobby::{RoomId, UserId};
use schemars::JsonSchema;
use serde::Deserialize;
use ts_rs::TS;

use crate::club::{Club, ClubRole};

/// Only `leave` is open to those who are not admins.
#[derive(Clone, Debug, Deserialize, JsonSchema, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ClubChange {
    Leave,
    Rename {
        name: String,
    },
    SetApproval {
        needs_approval: bool,
    },
    /// Removing someone also turns approval on, since they still have the link.
    SetRole {
        person: UserId,
        role: ClubRole,
    },
    /// Counts two entries as one person, who has the name of `into` and the higher of the two roles.
    Merge {
        person: UserId,
        into: UserId,
    },
    /// Undoes the merge of this entry.
    Separate {
        person: UserId,
    },
    /// Without `from`, it begins now.
    StartSeason {
        name: String,
        #[ts(optional)]
        from: Option<Timestamp>,
    },
    RenameSeason {
        season: u32,
        name: String,
    },
    /// Its nights go to the season before.
    RemoveSeason {
        season: u32,
    },
    /// A night that is left out counts in neither the standings nor the balances.
    CountNight {
        room: RoomId,
        finished_at: Timestamp,
        counted: bool,
    },
}

impl ClubChange {
    /// The text that a person typed, which the caller must check.
    pub fn name_mut(&mut self) -> Option<&mut String> {
        match self {
            Self::Rename { name } | Self::StartSeason { name, .. } | Self::RenameSeason { name, .. } => {
                Some(name)
            }
            _ => None,
        }
    }

    /// The caller must check that the club knows them.
    pub fn people(&self) -> Vec<&UserId> {
        match self {
            Self::SetRole { person, .. } => vec![person],
            Self::Merge { person, into } => vec![person, into],
            _ => Vec::new(),
        }
    }
}

impl Club {
    /// After a refusal, the club must be thrown away.
    pub fn change(&mut self, by: &UserId, change: ClubChange, now: Timestamp) -> Result<(), Rejection> {
        if !matches!(change, ClubChange::Leave) {
            self.require_admin(by)?;
        }
        match change {
            ClubChange::Leave if self.role_of(by) == ClubRole::Removed => {}
            ClubChange::Leave => self.set_role(by, ClubRole::Visitor)?,
            ClubChange::Rename { name } => self.name = name,
            ClubChange::SetApproval { needs_approval } => self.needs_approval = needs_approval,
            ClubChange::SetRole { role: ClubRole::Applicant, .. } => {
                return Err(Rejection::invalid(
                    "bad_role",
                    "People become applicants only by asking to join.",
                ));
            }
            ClubChange::SetRole { person, role } => {
                self.needs_approval |= role == ClubRole::Removed;
                self.set_role(&person, role)?;
            }
            ClubChange::Merge { person, into } => self.merge(&person, &into)?,
            ClubChange::Separate { person } => self.separate(&person),
            ClubChange::StartSeason { name, from } => self.seasons.start(name, from, now)?,
            ClubChange::RenameSeason { season, name } => self.seasons.rename(season, name)?,
            ClubChange::RemoveSeason { season } => self.seasons.remove(season)?,
            ClubChange::CountNight { room, counted: true, .. } => _ = self.left_out.remove(&room),
            ClubChange::CountNight { room, counted: false, .. } => _ = self.left_out.insert(room),
        }
        match self.users_with(|role| role == ClubRole::Admin).next() {
            Some(_) => Ok(()),
            None => Err(Rejection::conflict(
                "last_admin",
                "A club needs an admin. Make someone else an admin first, or delete the club.",
            )),
        }
    }

    fn merge(&mut self, person: &UserId, into: &UserId) -> Result<(), Rejection> {
        let (person, into) = (self.person_of(person).clone(), self.person_of(into).clone());
        if person == into {
            return Ok(());
        }
        self.set_role(&into, self.role_of(&person).max(self.role_of(&into)))?;
        self.entry_or_new(&person)?.merged_into = Some(into.clone());
        for entry in self.entries.iter_mut().filter(|entry| entry.merged_into.as_ref() == Some(&person)) {
            entry.merged_into = Some(into.clone());
        }
        Ok(())
    }

    /// The entry gets back the role that it had, unless the person has a lower one by now.
    fn separate(&mut self, user: &UserId) {
        let shared = self.role_of(user);
        for entry in self.entries.iter_mut().filter(|entry| entry.user == *user) {
            entry.merged_into = None;
            entry.role = entry.role.min(shared);
        }
        self.entries.retain(|entry| entry.role != ClubRole::Visitor || entry.merged_into.is_some());
    }
}
