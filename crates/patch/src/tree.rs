//! A JSON value as bytes that are quick to write and to compare. Each node states its length, so equal parts of
//! two trees are passed over with one comparison.

use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::sync::Arc;

pub(crate) const NULL: u8 = 0;
pub(crate) const FALSE: u8 = 1;
pub(crate) const TRUE: u8 = 2;
/// Eight bytes follow.
pub(crate) const WHOLE: u8 = 3;
/// A text follows: its length and its bytes, as for a key.
pub(crate) const STRING: u8 = 4;
/// The text of a number or a string, as JSON has it.
pub(crate) const JSON: u8 = 5;
/// Four bytes of length follow, and then the items.
pub(crate) const ARRAY: u8 = 6;
/// Likewise, with a key before each item.
pub(crate) const OBJECT: u8 = 7;
/// An object whose keys are known to differ from each other.
pub(crate) const STRUCT: u8 = 8;
/// The tags from here on are the whole numbers from 0.
pub(crate) const SMALL: u8 = 16;
/// In place of a text's length, which then follows in four bytes.
pub(crate) const LONG: u8 = u8::MAX;

/// Clones share their bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tree(pub(crate) Arc<[u8]>);

#[derive(Clone, Copy, Eq)]
pub(crate) struct Node<'a>(pub &'a [u8]);

/// A node that keeps its tree.
pub(crate) struct Part(Tree, Range<usize>);

impl Tree {
    pub(crate) fn root(&self) -> Node<'_> {
        Node(&self.0)
    }

    /// For a node of this tree.
    pub(crate) fn part(&self, node: Node<'_>) -> Part {
        let start = node.0.as_ptr().addr() - self.0.as_ptr().addr();
        Part(self.clone(), start..start + node.0.len())
    }
}

impl Part {
    #[inline]
    pub fn node(&self) -> Node<'_> {
        Node(&self.0.0[self.1.clone()])
    }
}

impl PartialEq for Node<'_> {
    /// Most nodes are one byte, and a call to `memcmp` costs more than that. Spectators share their trees.
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        match (self.0, other.0) {
            ([one], [other]) => one == other,
            (one, other) => std::ptr::eq(one, other) || one == other,
        }
    }
}

impl Hash for Node<'_> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.hash(hasher);
    }
}

impl<'a> Node<'a> {
    pub fn tag(self) -> u8 {
        self.0[0]
    }

    pub fn is_object(self) -> bool {
        matches!(self.tag(), OBJECT | STRUCT)
    }

    pub fn whole(self) -> u64 {
        self.0[1..].try_into().map_or_else(|_| (self.tag() - SMALL).into(), u64::from_le_bytes)
    }

    pub fn text(self) -> &'a [u8] {
        take_text(&mut &self.0[1..])
    }

    pub fn items(self) -> impl Iterator<Item = Node<'a>> + Clone {
        let mut rest = &self.0[5..];
        std::iter::from_fn(move || (!rest.is_empty()).then(|| take_node(&mut rest)))
    }

    pub fn first_field(self) -> Option<(&'a [u8], Node<'a>)> {
        self.is_object().then(|| self.fields().next())?
    }

    pub fn fields(self) -> impl Iterator<Item = (&'a [u8], Node<'a>)> + Clone {
        let mut rest = &self.0[5..];
        std::iter::from_fn(move || (!rest.is_empty()).then(|| (take_text(&mut rest), take_node(&mut rest))))
    }
}

#[inline(always)]
fn take_node<'a>(rest: &mut &'a [u8]) -> Node<'a> {
    let length = match rest[0] {
        WHOLE => 9,
        STRING | JSON if rest[1] == LONG => 6 + length_at(&rest[2..]),
        STRING | JSON => 2 + usize::from(rest[1]),
        ARRAY | OBJECT | STRUCT => 5 + length_at(&rest[1..]),
        _ => 1,
    };
    let node;
    (node, *rest) = rest.split_at(length);
    Node(node)
}

#[inline(always)]
fn take_text<'a>(rest: &mut &'a [u8]) -> &'a [u8] {
    let (start, length) = if rest[0] == LONG { (5, length_at(&rest[1..])) } else { (1, rest[0].into()) };
    let text;
    (text, *rest) = rest[start..].split_at(length);
    text
}

#[inline]
fn length_at(bytes: &[u8]) -> usize {
    u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]) as usize
}
