//! Changes that have been written already. The readers of one move see much the same, so most parts recur.

use std::ops::Range;

use crate::tree::{Node, Part};

/// Past this many, all are forgotten, so that a search stays short.
const MOST_KNOWN: usize = 96;

#[derive(Default)]
pub(crate) struct Known {
    changes: Vec<Change>,
    json: Vec<u8>,
}

struct Change {
    old: Option<Part>,
    new: Part,
    json: Range<usize>,
}

impl Known {
    pub fn find(&self, old: Option<Node<'_>>, new: Node<'_>) -> Option<&[u8]> {
        let is_wanted =
            |known: &&Change| known.new.node() == new && known.old.as_ref().map(Part::node) == old;
        self.changes.iter().rev().find(is_wanted).map(|known| &self.json[known.json.clone()])
    }

    pub fn add(&mut self, old: Option<Part>, new: Part, json: &[u8]) {
        if self.changes.len() == MOST_KNOWN {
            *self = Self::default();
        }
        self.changes.push(Change { old, new, json: self.json.len()..self.json.len() + json.len() });
        self.json.extend_from_slice(json);
    }
}
