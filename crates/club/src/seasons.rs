//! Seasons follow each other without gaps, and a night belongs to the one in which it finished.

use std::ops::Range;

use parlor_core::{Rejection, Timestamp};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

const MOST_SEASONS: usize = 200;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
pub struct Season {
    pub id: u32,
    pub name: String,
    /// It lasts until the next one begins. The first begins at 0.
    pub from: Timestamp,
}

/// Oldest first, and never empty.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Seasons(Vec<Season>);

impl Default for Seasons {
    fn default() -> Self {
        Self(vec![Season { id: 1, name: "Season 1".to_owned(), from: Timestamp(0) }])
    }
}

impl Seasons {
    pub fn all(&self) -> &[Season] {
        &self.0
    }

    pub(crate) fn at(&self, time: Timestamp) -> Option<&Season> {
        self.0.iter().rfind(|season| season.from <= time)
    }

    pub(crate) fn span(&self, id: u32) -> Result<Range<Timestamp>, Rejection> {
        let index = self.index_of(id)?;
        Ok(self.0[index].from..self.0.get(index + 1).map_or(Timestamp(u64::MAX), |next| next.from))
    }

    pub(crate) fn start(
        &mut self,
        name: String,
        from: Option<Timestamp>,
        now: Timestamp,
    ) -> Result<(), Rejection> {
        self.check_name_is_free(&name, None)?;
        if self.0.len() >= MOST_SEASONS {
            return Err(Rejection::conflict(
                "club_full",
                format!("A club has at most {MOST_SEASONS} seasons."),
            ));
        }
        let (from, last) = (from.unwrap_or(now), self.0.last());
        if from > now || last.is_some_and(|last| from <= last.from) {
            let message = "A season must begin after the one before it, and not in the future.";
            return Err(Rejection::invalid("bad_date", message));
        }
        self.0.push(Season { id: last.map_or(1, |last| last.id.saturating_add(1)), name, from });
        Ok(())
    }

    pub(crate) fn rename(&mut self, id: u32, name: String) -> Result<(), Rejection> {
        self.check_name_is_free(&name, Some(id))?;
        let index = self.index_of(id)?;
        self.0[index].name = name;
        Ok(())
    }

    pub(crate) fn remove(&mut self, id: u32) -> Result<(), Rejection> {
        match self.index_of(id)? {
            0 => return Err(Rejection::conflict("first_season", "The first season cannot be removed.")),
            index => self.0.remove(index),
        };
        Ok(())
    }

    fn index_of(&self, id: u32) -> Result<usize, Rejection> {
        let index = self.0.iter().position(|season| season.id == id);
        index.ok_or_else(|| Rejection::invalid("no_such_season", "The club has no such season."))
    }

    /// This also keeps a request that is sent twice from starting two seasons.
    fn check_name_is_free(&self, name: &str, own: Option<u32>) -> Result<(), Rejection> {
        match self.0.iter().any(|season| season.name == name && Some(season.id) != own) {
            true => Err(Rejection::conflict("name_taken", "Another season has that name.")),
            false => Ok(()),
        }
    }
}
