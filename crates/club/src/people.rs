//! Everyone whom a club's books name.

use std::collections::{HashMap, HashSet};

use parlor_lobby::{UserId, tell_apart};
use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use crate::books::Books;
use crate::club::ClubRole;
use crate::night::is_bots;

/// Display names. An erased user has none.
pub type UserNames = HashMap<UserId, String>;

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
#[schemars(rename = "ClubPerson")]
#[ts(rename = "ClubPerson")]
pub struct Person {
    pub id: UserId,
    /// With a number, such as "Sam (2)", if an earlier person has the same one.
    pub name: String,
    /// Null for the bots, and for someone who was erased.
    pub role: Option<ClubRole>,
    /// The other entries that count as this person, each with its name.
    pub merged: Vec<(UserId, String)>,
}

impl Books {
    /// Those with an entry come first, and then the others in the order in which they first played.
    pub fn users(&self) -> Vec<&UserId> {
        let entered =
            self.club.entries.iter().flat_map(|entry| entry.merged_into.iter().chain([&entry.user]));
        let mut seen = HashSet::new();
        entered.chain(self.in_books()).filter(|user| seen.insert(*user)).collect()
    }

    /// `erased` is what to call those who have no name. Only admins learn who has asked to join.
    pub fn people(&self, names: &UserNames, erased: &str, reader: &UserId) -> Vec<Person> {
        let (in_books, sees_applicants) =
            (self.in_books().collect::<HashSet<_>>(), self.club.role_of(reader) == ClubRole::Admin);
        let persons = self.users().into_iter().filter(|user| self.club.person_of(user) == *user);
        let mut people = Vec::from_iter(persons.map(|user| self.person(user, names, erased)));
        for person in people.iter_mut().filter(|it| it.role == Some(ClubRole::Applicant) && !sees_applicants)
        {
            person.role = Some(ClubRole::Visitor);
        }
        people
            .retain(|it| in_books.contains(&it.id) || it.role.is_some_and(|role| role != ClubRole::Visitor));
        let labels = tell_apart(people.iter().map(|person| person.name.clone()));
        people.iter_mut().zip(labels).for_each(|(person, name)| person.name = name.into_shown());
        people
    }

    fn person(&self, id: &UserId, names: &UserNames, erased: &str) -> Person {
        let merged = self.club.entries.iter().filter(|entry| entry.merged_into.as_ref() == Some(id));
        let merged = Vec::from_iter(
            merged.filter_map(|entry| Some((entry.user.clone(), names.get(&entry.user)?.clone()))),
        );
        let name = names.get(id).or(merged.first().map(|(_, name)| name));
        let unnamed = if is_bots(id) { "Bots" } else { erased };
        Person {
            id: id.clone(),
            name: name.map_or(unnamed, String::as_str).to_owned(),
            role: name.map(|_| self.club.role_of(id)),
            merged,
        }
    }

    fn in_books(&self) -> impl Iterator<Item = &UserId> {
        let payments = self.payments.iter();
        self.players()
            .chain(payments.flat_map(|it| [&it.from, &it.to, &it.marked_by].into_iter().chain(&it.undone_by)))
    }
}
