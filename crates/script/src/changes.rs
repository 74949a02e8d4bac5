//! The changes from one value to another, as a record stores them: see docs/storage.md.

use serde::{Deserialize, Serialize};

use crate::data::{Data, Fields};

/// A list or an object with more changed entries than this is stored whole.
const MOST_ENTRIES_CHANGED: usize = 32;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum Change {
    /// A new key goes last in its object, and so does the index just past the end of a list.
    Set(Path, Data),
    Remove((Path,)),
}

type Path = Vec<Key>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum Key {
    Index(usize),
    Name(String),
}

/// What has become of an entry of a list or an object: its old and its new value.
type Entry<'a> = (Key, Option<&'a Data>, Option<&'a Data>);

pub(crate) fn between(old: &Data, new: &Data) -> Vec<Change> {
    let mut changes = Vec::new();
    if old != new {
        add(old, new, &mut Vec::new(), &mut changes);
    }
    changes
}

/// `None` if a change does not fit the value.
pub(crate) fn apply(root: &mut Data, changes: Vec<Change>) -> Option<()> {
    for change in changes {
        let (mut path, value) = match change {
            Change::Set(path, value) => (path, Some(value)),
            Change::Remove((path,)) => (path, None),
        };
        let Some(last) = path.pop() else {
            *root = value?;
            continue;
        };
        let parent = path.iter().try_fold(&mut *root, entry)?;
        match (entry(parent, &last), value) {
            (Some(old), Some(new)) => *old = new,
            (_, value) => match (parent, last, value) {
                (Data::List(items), Key::Index(index), Some(new)) if index == items.len() => items.push(new),
                (Data::List(items), Key::Index(index), None) if index < items.len() => {
                    drop(items.remove(index))
                }
                (Data::Object(fields), Key::Name(name), Some(new)) => fields.push((name, new)),
                (Data::Object(fields), Key::Name(name), None) => fields.retain(|(key, _)| *key != name),
                _ => return None,
            },
        }
    }
    Some(())
}

fn entry<'a>(parent: &'a mut Data, key: &Key) -> Option<&'a mut Data> {
    match (parent, key) {
        (Data::List(items), Key::Index(index)) => items.get_mut(*index),
        (Data::Object(fields), Key::Name(name)) => {
            fields.iter_mut().find(|(key, _)| key == name).map(|it| &mut it.1)
        }
        _ => None,
    }
}

/// For values that differ.
fn add(old: &Data, new: &Data, path: &mut Path, changes: &mut Vec<Change>) {
    let (entries, length) = match (old, new) {
        (Data::List(old), Data::List(new)) => (changed_items(old, new), new.len()),
        (Data::Object(old), Data::Object(new)) => (changed_fields(old, new), new.len()),
        _ => (Vec::new(), 0),
    };
    // Where everything has changed, the whole is shorter than its parts. A single entry may be large, though.
    if entries.is_empty() || entries.len() > MOST_ENTRIES_CHANGED || entries.len() >= length.max(2) {
        return changes.push(Change::Set(path.clone(), new.clone()));
    }
    for (key, old, new) in entries {
        path.push(key);
        match (old, new) {
            (Some(old), Some(new)) => add(old, new, path, changes),
            (None, Some(new)) => changes.push(Change::Set(path.clone(), new.clone())),
            (_, None) => changes.push(Change::Remove((path.clone(),))),
        }
        path.pop();
    }
}

/// A list that has lost one run of items, as a deck does, is told as that.
fn changed_items<'a>(old: &'a [Data], new: &'a [Data]) -> Vec<Entry<'a>> {
    let same = old.iter().zip(new).take_while(|(old, new)| old == new).count();
    if let Some(lost) = old.len().checked_sub(new.len()).filter(|lost| *lost > 0) {
        let is_one_run = old[same + lost..] == new[same..];
        return (0..if is_one_run { lost } else { 0 }).map(|_| (Key::Index(same), None, None)).collect();
    }
    let changed = (same..new.len()).filter(|index| old.get(*index) != new.get(*index));
    changed.map(|index| (Key::Index(index), old.get(index), new.get(index))).collect()
}

/// Keys that have moved are removed and set again, so that their order comes out right.
fn changed_fields<'a>(old: &'a Fields, new: &'a Fields) -> Vec<Entry<'a>> {
    let (mut entries, mut new) = (Vec::new(), new.iter().peekable());
    for (key, value) in old {
        match new.next_if(|(next, _)| next == key) {
            Some((_, now)) if now == value => {}
            now => entries.push((Key::Name(key.clone()), Some(value), now.map(|(_, now)| now))),
        }
    }
    entries.extend(new.map(|(key, value)| (Key::Name(key.clone()), None, Some(value))));
    entries
}

#[cfg(test)]
mod tests {
    use parlor_core::Random;
    use parlor_room::json::to_text;

    use super::*;

    fn any(random: &mut Random, depth: u32) -> Data {
        match random.below(if depth == 0 { 3 } else { 7 }) {
            0 => Data::Null,
            1 => Data::Number([0.0, 1.0, 0.1 + 0.2, 1e300][random.index(4)]),
            2 => Data::Text("é".repeat(random.index(2))),
            3 | 4 => Data::List((0..random.below(6)).map(|_| any(random, depth - 1)).collect()),
            _ => {
                let mut keys = ["a", "b", "c", "0", "__proto__"];
                random.shuffle(&mut keys[2..]);
                let keys = &keys[..random.index(6)];
                Data::Object(keys.iter().map(|key| (key.to_string(), any(random, depth - 1))).collect())
            }
        }
    }

    fn changed(value: &Data, random: &mut Random) -> Data {
        let mut value = value.clone();
        match (&mut value, random.below(4)) {
            (Data::List(items), 0) if !items.is_empty() => drop(items.remove(random.index(items.len()))),
            (Data::List(items), 1) => items.insert(random.index(items.len() + 1), Data::Bool(true)),
            (Data::List(items), _) => items.iter_mut().for_each(|item| *item = changed(item, random)),
            (Data::Object(fields), 0) => random.shuffle(fields),
            (Data::Object(fields), 1) => fields.retain(|_| random.below(4) > 0),
            (Data::Object(fields), _) => fields.iter_mut().for_each(|(_, it)| *it = changed(it, random)),
            (_, 0) => value = any(random, 2),
            _ => {}
        }
        value
    }

    #[test]
    fn stored_changes_give_the_new_value_with_its_keys_in_order() {
        let mut random = Random::from_number(1);
        for _ in 0..5000 {
            let mut old = any(&mut random, 3);
            let new = changed(&old, &mut random);
            let stored = to_text(&between(&old, &new));
            assert_eq!(apply(&mut old, serde_json::from_str(&stored).unwrap()), Some(()), "{stored}");
            assert_eq!(old, new, "{stored}");
        }
    }

    #[test]
    fn a_small_change_to_a_large_value_is_small() {
        let parse = |text| serde_json::from_str(text).unwrap();
        let old = parse(r#"{"deck": [1, 2, 3, 4, 5], "log": ["a", "b"], "x": 1, "y": 2, "z": 3}"#);
        let new = parse(r#"{"deck": [2, 3, 4, 5], "log": ["a", "b", "c"], "x": 1, "y": 2, "z": 3}"#);
        assert_eq!(to_text(&between(&old, &new)), r#"[[["deck",0]],[["log",2],"c"]]"#);
    }
}
