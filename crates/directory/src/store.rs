//! Typed reads of the tables.

use std::sync::Arc;

use parlor_log::{Edit, LogError, Scan, Values};

use crate::key::{Key, StartOf};
use crate::table::{KeyedTable, Value};

/// How often a change is tried while other writers of the same row are quicker. One of them succeeds each time.
pub(crate) const MOST_ATTEMPTS: usize = 32;

/// The tables of one store. Each handle of this crate is made from it. Reads pass over damaged rows.
#[derive(Clone)]
pub struct Directory(pub(crate) Arc<dyn Values>);

/// All the rows whose keys begin alike, a page at a time.
pub(crate) struct Rows<'a, K, V> {
    table: KeyedTable<K, V>,
    scan: Scan<'a>,
}

impl Directory {
    pub fn new(values: Arc<dyn Values>) -> Self {
        Self(values)
    }

    pub(crate) async fn get<K: Key, V: Value>(
        &self,
        table: KeyedTable<K, V>,
        key: &K,
    ) -> Result<Option<V>, LogError> {
        Ok(self.0.get(table.key(key)).await?.and_then(|value| V::read(&value)))
    }

    /// Also gives an edit that fails its write if the row has changed since this reading.
    pub(crate) async fn get_for_update<K: Key, V: Value>(
        &self,
        table: KeyedTable<K, V>,
        key: &K,
    ) -> Result<(Option<V>, Edit), LogError> {
        let key = table.key(key);
        Ok(match self.0.get(key.clone()).await? {
            Some(text) => (V::read(&text), Edit::Expect(key, text)),
            None => (None, Edit::Create(key, String::new())),
        })
    }

    pub(crate) async fn has<K: Key, V: Value>(
        &self,
        table: KeyedTable<K, V>,
        key: &K,
    ) -> Result<bool, LogError> {
        Ok(self.0.get(table.key(key)).await?.is_some())
    }

    /// Greatest key first.
    pub(crate) async fn last<K: Key, V: Value>(
        &self,
        table: KeyedTable<K, V>,
        start: &impl StartOf<K>,
        limit: usize,
    ) -> Result<Vec<(K, V)>, LogError> {
        let rows = self.0.last(table.prefix(start), limit).await?;
        Ok(rows.iter().filter_map(|(key, value)| table.read(key, value)).collect())
    }

    /// Smallest key first, from the one after `after`.
    pub(crate) async fn first<K: Key, V: Value>(
        &self,
        table: KeyedTable<K, V>,
        start: &impl StartOf<K>,
        after: Option<&K>,
        limit: usize,
    ) -> Result<Vec<(K, V)>, LogError> {
        let prefix = table.prefix(start);
        let rows =
            self.0.values(after.map_or_else(|| prefix.clone(), |after| table.key(after)), limit).await?;
        let rows = rows.iter().take_while(|(key, _)| key.starts_with(&prefix));
        Ok(rows.filter_map(|(key, value)| table.read(key, value)).collect())
    }

    pub(crate) fn scan<K: Key, V: Value>(
        &self,
        table: KeyedTable<K, V>,
        start: &impl StartOf<K>,
    ) -> Rows<'_, K, V> {
        Rows { scan: Scan::new(&*self.0, table.prefix(start)), table }
    }

    /// Makes all the changes, unless one would create a row that exists, or expects another value: then none, and `false`.
    pub(crate) async fn edit(&self, edits: Vec<Edit>) -> Result<bool, LogError> {
        if edits.is_empty() { Ok(true) } else { self.0.edit(edits).await }
    }
}

impl<K: Key, V: Value> Rows<'_, K, V> {
    pub async fn next_page(&mut self) -> Result<Option<Vec<(K, V)>>, LogError> {
        let page = self.scan.next_page().await?;
        Ok(page.map(|page| page.iter().filter_map(|(key, value)| self.table.read(key, value)).collect()))
    }

    pub async fn all(mut self) -> Result<Vec<(K, V)>, LogError> {
        let mut rows = Vec::new();
        while let Some(page) = self.next_page().await? {
            rows.extend(page);
        }
        Ok(rows)
    }
}

pub(crate) fn too_many_writers() -> LogError {
    LogError::Store("a row kept changing while it was being updated".to_owned())
}
