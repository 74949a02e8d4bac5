//! What a table is.

use std::marker::PhantomData;

use parlor_log::Edit;

use crate::key::{self, Key, StartOf};

/// Rows with keys of type `K` and values of type `V`.
pub struct KeyedTable<K, V> {
    pub declaration: Declaration,
    types: PhantomData<fn() -> (K, V)>,
}

/// All that the work on whole installations needs to know of a table.
#[derive(Clone, Copy)]
pub struct Declaration {
    pub pattern: &'static str,
    /// What becomes of a user's rows when they are erased.
    pub on_erase: Fate,
    /// What becomes of a finished room's rows when it is deleted.
    pub on_room_deletion: Fate,
    /// It follows from the logs, and `parlor rebuild` makes it again.
    pub is_rebuilt: bool,
    pub is_exported: bool,
    /// It grows with chat, so it is stored where erasing a user need not read it: see [`Edit::PutErasable`].
    pub is_erasable: bool,
    /// Given a row's key and value, the rows of other tables that are deleted with it.
    pub(crate) dependents: fn(&str, &str) -> Option<Vec<Edit>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// No row names a user, or a room.
    Unrelated,
    /// The rows are found by the `{user}`, or the `{room}`, in their keys.
    Deleted,
    /// Likewise, but after all others, since the row is how an interrupted deletion is found again.
    DeletedLast,
    /// As dependents of the table with this pattern.
    DeletedWith(&'static str),
    /// With the record that finishes the room.
    DeletedAtFinish,
    /// For this reason.
    Kept(&'static str),
}

/// How a value is stored.
pub trait Value: Sized {
    fn write(&self) -> String;
    fn read(text: &str) -> Option<Self>;
}

impl<K: Key, V: Value> KeyedTable<K, V> {
    pub(crate) const fn new(pattern: &'static str, on_erase: Fate, on_room_deletion: Fate) -> Self {
        let declaration = Declaration {
            pattern,
            on_erase,
            on_room_deletion,
            is_rebuilt: false,
            is_exported: true,
            is_erasable: false,
            dependents: |_, _| None,
        };
        Self { declaration, types: PhantomData }
    }

    pub(crate) const fn rebuilt(mut self) -> Self {
        self.declaration.is_rebuilt = true;
        self
    }

    pub(crate) const fn not_exported(mut self) -> Self {
        self.declaration.is_exported = false;
        self
    }

    pub(crate) const fn erasable(mut self) -> Self {
        self.declaration.is_erasable = true;
        self
    }

    pub(crate) const fn with_dependents(mut self, dependents: fn(&str, &str) -> Option<Vec<Edit>>) -> Self {
        self.declaration.dependents = dependents;
        self
    }

    pub fn put(&self, key: &K, value: &V) -> Edit {
        self.declaration.put(self.key(key), value.write())
    }

    /// The whole edit fails if the key is taken.
    pub(crate) fn create(&self, key: &K, value: &V) -> Edit {
        Edit::Create(self.key(key), value.write())
    }

    pub(crate) fn delete(&self, key: &K) -> Edit {
        Edit::Delete(self.key(key))
    }

    pub(crate) fn set(&self, key: &K, value: Option<&V>) -> Edit {
        value.map_or_else(|| self.delete(key), |value| self.put(key, value))
    }

    pub(crate) fn key(&self, key: &K) -> String {
        key::fill(self.declaration.pattern, key.parts())
    }

    pub(crate) fn prefix(&self, start: &impl StartOf<K>) -> String {
        key::fill(self.declaration.pattern, start.parts())
    }

    /// `None` for a row of another table, or a damaged one.
    pub(crate) fn read(&self, key: &str, value: &str) -> Option<(K, V)> {
        Some((K::from_parts(&key::split(self.declaration.pattern, key)?)?, V::read(value)?))
    }
}

impl Declaration {
    pub fn has_key(&self, key: &str) -> bool {
        key::split(self.pattern, key).is_some()
    }

    pub(crate) fn put(&self, key: String, value: String) -> Edit {
        if self.is_erasable { Edit::PutErasable(key, value) } else { Edit::Put(key, value) }
    }
}
