//! Writing the change from one tree to another.

use std::collections::HashMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;

use crate::known::Known;
use crate::split::Split;
use crate::tree::{ARRAY, FALSE, JSON, NULL, Node, OBJECT, STRING, STRUCT, TRUE, Tree};
use crate::{HEX_ARRAY, NEW_ARRAY};

/// A smaller item is sent again, since a step that copies it would be no shorter.
const LEAST_COPIED_BYTES: usize = 24;
/// Past this many changed items, their old places are looked up in a table.
const MOST_ITEMS_SEARCHED: usize = 16;
const LEAST_PACKED_DIGITS: usize = 32;
/// A smaller node's change is quicker to write again than to find.
const LEAST_REMEMBERED_BYTES: usize = 48;
const USUAL_ITEMS: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum KeyOrder {
    /// An object is sent whole if a new key comes before an old one, since a screen may draw a map in its order.
    Kept,
    Any,
}

/// Writes changes. The result never depends on what it has written before, though the time does.
pub struct Differ {
    order: KeyOrder,
    known: Known,
}

struct Writer<'a> {
    json: &'a mut Vec<u8>,
    order: KeyOrder,
    known: &'a mut Known,
    trees: [&'a Tree; 2],
}

impl Differ {
    pub fn new(order: KeyOrder) -> Self {
        Self { order, known: Known::default() }
    }

    pub fn write(&mut self, old: &Tree, new: &Tree, json: &mut Vec<u8>) {
        Writer { json, order: self.order, known: &mut self.known, trees: [old, new] }
            .change(Some(old.root()), new.root());
        json.pop();
    }

    /// Writes what `write` would for the joined trees.
    pub fn write_split(&mut self, old: &Split, new: &Split, json: &mut Vec<u8>) {
        let start = json.len();
        if let Some((old_last, new_last)) = old.last.as_ref().zip(new.last.as_ref()) {
            let mut writer =
                Writer { json, order: self.order, known: &mut self.known, trees: [&old.head, &new.head] };
            let keys = new.head.root().fields().map(|(key, _)| key);
            writer.json.push(b'[');
            if let Some(key) = keys.clone().last()
                && old.head.root().fields().last() == new.head.root().fields().last()
                && writer.edit_struct(old.head.root(), new.head.root())
            {
                if old_last != new_last {
                    writer.key(key, key.is_ascii().then(|| keys.filter(|other| *other < key).count()));
                    writer.trees = [old_last, new_last];
                    writer.change(Some(old_last.root()), new_last.root());
                }
                writer.end(b']');
                json.pop();
                return;
            }
        }
        json.truncate(start);
        self.write(&old.joined(), &new.joined(), json);
    }
}

/// Every value is written with a comma after it, and `end` takes the last one away.
impl Writer<'_> {
    #[inline]
    fn change(&mut self, old: Option<Node<'_>>, new: Node<'_>) {
        if new.0.len() < LEAST_REMEMBERED_BYTES {
            self.edit_or_replace(old, new);
        } else if let Some(json) = self.known.find(old, new) {
            self.json.extend_from_slice(json);
        } else {
            let ([old_tree, new_tree], start) = (self.trees, self.json.len());
            self.edit_or_replace(old, new);
            self.known.add(old.map(|old| old_tree.part(old)), new_tree.part(new), &self.json[start..]);
        }
    }

    fn edit_or_replace(&mut self, old: Option<Node<'_>>, new: Node<'_>) {
        let Some(old) = old.filter(|_| matches!(new.tag(), ARRAY | OBJECT | STRUCT)) else {
            return self.whole(new);
        };
        let start = self.json.len();
        self.json.push(b'[');
        let is_edited = match (old.tag(), new.tag()) {
            (ARRAY, ARRAY) if hex_width(new).is_none() => self.edit_array(old, new),
            (STRUCT, STRUCT) if self.edit_struct(old, new) => true,
            _ if old.is_object() && new.is_object() => {
                self.json.truncate(start + 1);
                self.edit_object(old, new)
            }
            _ => false,
        };
        if is_edited {
            self.end(b']');
        } else {
            self.json.truncate(start);
            self.whole(new);
        }
    }

    /// `false` unless both have the same keys in the same order.
    fn edit_struct(&mut self, old: Node<'_>, new: Node<'_>) -> bool {
        let (old_fields, mut new_fields) = (listed(old.fields()), new.fields());
        for &(key, before) in &old_fields {
            let Some((_, after)) = new_fields.next().filter(|(new_key, _)| key == *new_key) else {
                return false;
            };
            if before != after {
                let earlier = old_fields.iter().filter(|(other, _)| other.iter().lt(key));
                self.key(key, key.is_ascii().then(|| earlier.count()));
                self.change(Some(before), after);
            }
        }
        new_fields.next().is_none()
    }

    /// `false` if a key stands twice, or if the keys would end up in another order and that matters.
    fn edit_object(&mut self, old: Node<'_>, new: Node<'_>) -> bool {
        let (Some(old_sorted), Some(new_sorted)) = (sorted_fields(old), sorted_fields(new)) else {
            return false;
        };
        let find =
            |sorted: &[(&[u8], Node<'_>)], key: &[u8]| sorted.binary_search_by_key(&key, |(key, _)| key).ok();
        let kept = old.fields().filter(|(key, _)| find(&new_sorted, key).is_some());
        if self.order == KeyOrder::Kept && !kept.zip(new.fields()).all(|((old, _), (new, _))| old == new) {
            return false;
        }
        let removed = old_sorted.iter().enumerate().filter(|(_, (key, _))| find(&new_sorted, key).is_none());
        if removed.clone().next().is_some() {
            self.json.push(b'[');
            removed.for_each(|(rank, (key, _))| self.key(key, key.is_ascii().then_some(rank)));
            self.end(b']');
        }
        for (key, after) in new.fields() {
            match find(&old_sorted, key) {
                Some(rank) if old_sorted[rank].1 == after => {}
                Some(rank) => {
                    self.key(key, key.is_ascii().then_some(rank));
                    self.change(Some(old_sorted[rank].1), after);
                }
                None => {
                    self.key(key, None);
                    self.change(None, after);
                }
            }
        }
        true
    }

    fn edit_array(&mut self, old: Node<'_>, new: Node<'_>) -> bool {
        let (old, mut places) = (listed(old.items()), None::<HashMap<Node<'_>, usize>>);
        let (mut items, mut index) = (new.items().peekable(), 0);
        let mut searches = 0..MOST_ITEMS_SEARCHED;
        while let Some(item) = items.next() {
            let here = index;
            index += 1;
            let from = match old.get(here) {
                Some(before) if *before == item => continue,
                _ if item.0.len() < LEAST_COPIED_BYTES => None,
                _ if searches.next().is_some() => old.iter().position(|before| *before == item),
                _ => places.get_or_insert_with(|| old.iter().copied().zip(0..).collect()).get(&item).copied(),
            };
            if let Some(from) = from {
                while items.next_if(|next| old.get(from + index - here) == Some(next)).is_some() {
                    index += 1;
                }
                self.scalar([here, from, index - here]);
                continue;
            }
            let similar = place_of_similar(&old, item, here);
            similar.into_iter().for_each(|from| self.scalar([here, from, 1]));
            self.scalar(here);
            self.change(old.get(similar.unwrap_or(here)).copied(), item);
        }
        if index < old.len() {
            self.scalar([index]);
        }
        true
    }

    fn whole(&mut self, node: Node<'_>) {
        match node.tag() {
            NULL => self.scalar(()),
            FALSE | TRUE => self.scalar(node.tag() == TRUE),
            STRING => self.key(node.text(), None),
            JSON => {
                self.json.extend_from_slice(node.text());
                self.json.push(b',');
            }
            ARRAY => {
                self.json.push(b'[');
                if let Some(width) = hex_width(node) {
                    self.packed(node, width);
                } else {
                    self.scalar(NEW_ARRAY);
                    node.items().for_each(|item| self.whole(item));
                }
                self.end(b']');
            }
            OBJECT | STRUCT => {
                self.json.push(b'{');
                for (key, value) in node.fields() {
                    self.key(key, None);
                    self.json.pop();
                    self.json.push(b':');
                    self.whole(value);
                }
                self.end(b'}');
            }
            _ => self.scalar(node.whole()),
        }
    }

    /// Hashes, such as the commitments to a deck, would otherwise be half of what a poker table is sent.
    fn packed(&mut self, array: Node<'_>, width: usize) {
        let mut bytes = vec![0; array.items().count() * width / 2];
        for (item, bytes) in array.items().zip(bytes.chunks_mut(width / 2)) {
            hex::decode_to_slice(item.text(), bytes).expect("the digits were checked");
        }
        self.scalar(HEX_ARRAY);
        self.scalar(width);
        self.scalar(BASE64_STANDARD.encode(bytes));
    }

    /// Only an ASCII key has a rank, since languages sort other text differently.
    fn key(&mut self, key: &[u8], rank: Option<usize>) {
        match rank {
            Some(rank) => self.scalar(rank),
            None => self.scalar(str::from_utf8(key).expect("a tree's texts are UTF-8")),
        }
    }

    fn scalar(&mut self, value: impl Serialize) {
        serde_json::to_writer(&mut *self.json, &value).expect("a vector takes any bytes");
        self.json.push(b',');
    }

    fn end(&mut self, bracket: u8) {
        self.json.pop_if(|last| *last == b',');
        self.json.extend([bracket, b',']);
    }
}

/// In one allocation, unless there are unusually many.
fn listed<T>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut list = Vec::with_capacity(USUAL_ITEMS);
    list.extend(items);
    list
}

/// The place of an object with the same first field, which is usually its type or its id.
fn place_of_similar(old: &[Node<'_>], item: Node<'_>, here: usize) -> Option<usize> {
    let first = item.first_field().filter(|_| item.0.len() >= LEAST_COPIED_BYTES)?;
    let is_similar = |before: &Node<'_>| before.first_field() == Some(first);
    let is_worth_a_search = old.len() <= MOST_ITEMS_SEARCHED && !old.get(here).is_some_and(is_similar);
    is_worth_a_search.then(|| old.iter().position(is_similar))?
}

/// `None` if a key stands twice.
fn sorted_fields(object: Node<'_>) -> Option<Vec<(&[u8], Node<'_>)>> {
    let mut fields = listed(object.fields());
    fields.sort_unstable_by_key(|(key, _)| *key);
    fields.is_sorted_by(|(one, _), (next, _)| one < next).then_some(fields)
}

/// The digits in each item, if all are long lower-case hexadecimal strings of one length.
fn hex_width(array: Node<'_>) -> Option<usize> {
    let first = array.items().next().filter(|first| first.tag() == STRING)?;
    let width = Some(first.text().len()).filter(|width| *width >= LEAST_PACKED_DIGITS && width % 2 == 0)?;
    let is_hex = |text: &[u8]| {
        text.len() == width && text.iter().all(|digit| matches!(digit, b'0'..=b'9' | b'a'..=b'f'))
    };
    array.items().all(|item| item.tag() == STRING && is_hex(item.text())).then_some(width)
}
