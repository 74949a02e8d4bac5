//! Everything about a club but its nights and payments. It is stored as one row.

use std::collections::BTreeSet;

use parlor_core::Rejection;
use parlor_lobby::{RoomId, UserId};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use subtle::ConstantTimeEq;
use ts_rs::TS;

use crate::seasons::Seasons;
use crate::settings::SettingsList;

/// Members, applicants, and those who were removed or merged.
const MOST_ENTRIES: usize = 1000;
const MOST_APPLICANTS: usize = 50;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Club {
    pub name: String,
    /// The secret part of the link.
    pub invite: String,
    /// Whether an admin must let in someone who has the link.
    pub needs_approval: bool,
    /// It rises with each stored change.
    pub revision: u64,
    /// How many have been recorded, which is the number of the latest.
    pub payments: u32,
    pub seasons: Seasons,
    pub settings: SettingsList,
    pub left_out: BTreeSet<RoomId>,
    /// In the order in which they came. A visitor has none, unless they were merged.
    pub(crate) entries: Vec<Entry>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub user: UserId,
    pub role: ClubRole,
    /// This user has the role and the record of that one, who is not merged into anyone.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub merged_into: Option<UserId>,
}

/// A visitor is anyone else, such as someone who left, or who played by a room's link.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum ClubRole {
    Visitor,
    Applicant,
    Removed,
    Member,
    Admin,
}

impl ClubRole {
    pub fn is_member(self) -> bool {
        matches!(self, Self::Member | Self::Admin)
    }
}

impl Club {
    pub fn new(name: String, invite: String, founder: UserId) -> Self {
        Self {
            name,
            invite,
            needs_approval: false,
            revision: 0,
            payments: 0,
            seasons: Seasons::default(),
            settings: SettingsList::default(),
            left_out: BTreeSet::new(),
            entries: vec![Entry { user: founder, role: ClubRole::Admin, merged_into: None }],
        }
    }

    /// The user under whom this one's results are counted.
    pub fn person_of<'a>(&'a self, user: &'a UserId) -> &'a UserId {
        self.entry(user).and_then(|entry| entry.merged_into.as_ref()).unwrap_or(user)
    }

    pub fn role_of(&self, user: &UserId) -> ClubRole {
        self.entry(self.person_of(user)).map_or(ClubRole::Visitor, |entry| entry.role)
    }

    /// Longest-standing first.
    pub fn users_with(&self, is_wanted: impl Fn(ClubRole) -> bool) -> impl Iterator<Item = &UserId> {
        let role = |entry: &Entry| entry.merged_into.as_ref().map_or(entry.role, |into| self.role_of(into));
        self.entries.iter().filter(move |entry| is_wanted(role(entry))).map(|entry| &entry.user)
    }

    pub fn has_entry(&self, user: &UserId) -> bool {
        self.entry(user).is_some()
    }

    /// Whether this invitation makes a newcomer a member at once.
    pub fn admits(&self, invite: Option<&str>) -> bool {
        let is_right = |invite: &str| bool::from(invite.as_bytes().ct_eq(self.invite.as_bytes()));
        !self.needs_approval && invite.is_some_and(is_right)
    }

    /// Whoever is not admitted at once becomes an applicant.
    pub fn join(&mut self, user: &UserId, invite: Option<&str>) -> Result<(), Rejection> {
        match self.role_of(user) {
            ClubRole::Removed => Err(removed()),
            ClubRole::Admin | ClubRole::Member => Ok(()),
            _ if self.admits(invite) => self.set_role(user, ClubRole::Member),
            ClubRole::Applicant => Ok(()),
            ClubRole::Visitor => {
                // The oldest request makes way, so that requests which nobody answers cannot shut others out.
                let applicants = Vec::from_iter(self.users_with(|role| role == ClubRole::Applicant));
                if applicants.len() >= MOST_APPLICANTS {
                    self.set_role(&applicants[0].clone(), ClubRole::Visitor)?;
                }
                self.set_role(user, ClubRole::Applicant)
            }
        }
    }

    pub fn require_member(&self, user: &UserId) -> Result<(), Rejection> {
        match self.role_of(user) {
            ClubRole::Admin | ClubRole::Member => Ok(()),
            ClubRole::Removed => Err(removed()),
            _ => Err(Rejection::forbidden("not_a_member", "This club is for its members. Ask for its link.")),
        }
    }

    pub fn require_admin(&self, user: &UserId) -> Result<(), Rejection> {
        self.require_member(user)?;
        match self.role_of(user) {
            ClubRole::Admin => Ok(()),
            _ => Err(Rejection::forbidden("not_admin", "Only the club's admins can do that.")),
        }
    }

    pub fn set_role(&mut self, user: &UserId, role: ClubRole) -> Result<(), Rejection> {
        let person = self.person_of(user).clone();
        if role == ClubRole::Visitor {
            self.entries.retain(|entry| entry.user != person);
        } else {
            self.entry_or_new(&person)?.role = role;
        }
        Ok(())
    }

    pub fn no_such_person() -> Rejection {
        Rejection::invalid("no_such_person", "The club has no such person.")
    }

    pub(crate) fn entry_or_new(&mut self, user: &UserId) -> Result<&mut Entry, Rejection> {
        let index = self.entries.iter().position(|entry| entry.user == *user).unwrap_or(self.entries.len());
        if index == MOST_ENTRIES {
            return Err(Rejection::conflict(
                "club_full",
                format!("A club has at most {MOST_ENTRIES} people."),
            ));
        }
        if index == self.entries.len() {
            self.entries.push(Entry { user: user.clone(), role: ClubRole::Visitor, merged_into: None });
        }
        Ok(&mut self.entries[index])
    }

    fn entry(&self, user: &UserId) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.user == *user)
    }
}

fn removed() -> Rejection {
    Rejection::forbidden("removed", "An admin removed you from this club.").with("reason", "club")
}
