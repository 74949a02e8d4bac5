//! Deleting all the rows of a user or of a room, as the tables declare.

use parlor_core::Timestamp;
use parlor_lobby::{RoomId, UserId};
use parlor_log::{Edit, LogError, Scan};

use crate::key::{Inverted, Part, placeholder};
use crate::store::Directory;
use crate::table::{Declaration, Fate};
use crate::tables::{ALL, CLUB_ROOMS, FINISHED, LISTED, NAMES, SUMMARIES, VACANCIES};

#[derive(Clone)]
pub struct Removal(pub Directory);

pub struct FinishedRoom {
    pub id: RoomId,
    pub finished_at: Timestamp,
}

/// Values for some of a pattern's placeholders, by name.
type Known<'a> = &'a [(&'static str, String)];

impl Removal {
    /// The first step of erasing. Rooms add nothing to the lists of a user who has no name.
    pub async fn erase_name(&self, user: &UserId) -> Result<(), LogError> {
        self.0.edit(vec![NAMES.delete(user)]).await.map(drop)
    }

    /// Deletes a banned user's rows, and what the store's files still hold of them. No record changes.
    pub async fn erase(&self, user: &UserId) -> Result<(), LogError> {
        let known = [("user", user.write())];
        self.delete_from(|table| table.on_erase == Fate::Deleted, &known).await?;
        self.0.0.scrub().await?;
        self.delete_from(|table| table.on_erase == Fate::DeletedLast, &known).await
    }

    /// Oldest first.
    pub async fn finished_rooms(&self, limit: usize) -> Result<Vec<FinishedRoom>, LogError> {
        let rows = self.0.last(FINISHED, &(), limit).await?;
        Ok(rows
            .into_iter()
            .map(|((Inverted(finished_at), id), _)| FinishedRoom { id, finished_at })
            .collect())
    }

    pub async fn delete_room(&self, room: &FinishedRoom) -> Result<(), LogError> {
        let known = [("room", room.id.write()), ("finished_at", Inverted(room.finished_at).write())];
        self.delete_from(|table| table.on_room_deletion == Fate::Deleted, &known).await?;
        self.delete_from(|table| table.on_room_deletion == Fate::DeletedLast, &known).await
    }

    /// Takes a room that has stopped off the lists, so that nobody is sent to it.
    pub async fn unlist(&self, room: &RoomId) -> Result<(), LogError> {
        let lists =
            [LISTED.declaration, VACANCIES.declaration, SUMMARIES.declaration, CLUB_ROOMS.declaration]
                .map(|list| list.pattern);
        self.delete_from(|table| lists.contains(&table.pattern), &[("room", room.write())]).await
    }

    /// Deletes a guest who never entered a room, and so has nothing that needs scrubbing.
    pub(crate) async fn delete_unused_guest(&self, user: &UserId) -> Result<(), LogError> {
        let is_deleted = |table: &Declaration| matches!(table.on_erase, Fate::Deleted | Fate::DeletedLast);
        self.delete_from(is_deleted, &[("user", user.write())]).await
    }

    async fn delete_from(
        &self,
        is_wanted: impl Fn(&Declaration) -> bool,
        known: Known<'_>,
    ) -> Result<(), LogError> {
        for table in ALL.iter().filter(|table| is_wanted(table)) {
            for prefix in self.prefixes(table.pattern, known).await? {
                // The prefix is a whole key if every placeholder has been filled.
                let key = prefix.trim_end_matches('/').to_owned();
                if table.has_key(&key) {
                    let value = self.0.0.get(key.clone()).await?;
                    self.delete_rows(table, Vec::from_iter(value.map(|value| (key, value)))).await?;
                    continue;
                }
                let mut scan = Scan::new(&*self.0.0, prefix);
                while let Some(page) = scan.next_page().await? {
                    self.delete_rows(table, page).await?;
                }
            }
        }
        Ok(())
    }

    async fn delete_rows(&self, table: &Declaration, rows: Vec<(String, String)>) -> Result<(), LogError> {
        let with_dependents = |(key, value): (String, String)| {
            (table.dependents)(&key, &value).into_iter().flatten().chain([Edit::Delete(key)])
        };
        self.0.edit(rows.into_iter().flat_map(with_dependents).collect()).await.map(drop)
    }

    /// The pattern up to its last known placeholder. An unknown one before that, such as a game, takes each stored value.
    async fn prefixes(&self, pattern: &str, known: Known<'_>) -> Result<Vec<String>, LogError> {
        let value_of =
            |segment: &str| Some(&known.iter().find(|(name, _)| placeholder(segment) == Some(name))?.1);
        let segments = Vec::from_iter(pattern.split('/'));
        let Some(last) = segments.iter().rposition(|segment| value_of(segment).is_some()) else {
            return Ok(Vec::new());
        };
        let mut prefixes = vec![String::new()];
        for segment in &segments[..=last] {
            for prefix in std::mem::take(&mut prefixes) {
                let parts = match (value_of(segment), placeholder(segment)) {
                    (Some(value), _) => vec![value.clone()],
                    (None, Some(_)) => self.parts_after(&prefix).await?,
                    (None, None) => vec![(*segment).to_owned()],
                };
                prefixes.extend(parts.iter().map(|part| format!("{prefix}{part}/")));
            }
        }
        Ok(prefixes)
    }

    /// The different segments that follow a prefix. It reads one row for each.
    async fn parts_after(&self, prefix: &str) -> Result<Vec<String>, LogError> {
        let (mut parts, mut after) = (Vec::new(), prefix.to_owned());
        while let Some((key, _)) = self.0.0.values(after, 1).await?.pop()
            && let Some(part) = key.strip_prefix(prefix).and_then(|rest| rest.split('/').next())
        {
            after = format!("{prefix}{part}/{}", char::MAX);
            parts.push(part.to_owned());
        }
        Ok(parts)
    }
}
