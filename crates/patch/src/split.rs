//! A struct whose last field is long and the same for many readers. Kept apart, it is written and compared once.

use crate::serializer::Builder;
use crate::tree::{STRUCT, Tree};

#[derive(Clone, PartialEq, Eq)]
pub struct Split {
    pub(crate) head: Tree,
    /// It stands in place of the value of `head`'s last field.
    pub(crate) last: Option<Tree>,
}

impl Split {
    /// `None` unless `head` is a struct with a field.
    pub fn new(head: Tree, last: Tree) -> Option<Self> {
        let has_field = head.root().tag() == STRUCT && head.root().fields().next().is_some();
        has_field.then_some(Self { head, last: Some(last) })
    }

    pub(crate) fn joined(&self) -> Tree {
        let (Some(last), root) = (&self.last, self.head.root()) else { return self.head.clone() };
        let replaced = root.fields().last().map_or(0, |(_, value)| value.0.len());
        let mut builder = Builder(Vec::new());
        let start = builder.open(STRUCT);
        builder.0.extend_from_slice(&root.0[start..root.0.len() - replaced]);
        builder.0.extend_from_slice(&last.0);
        builder.close(start);
        Tree(builder.0.into())
    }
}

impl From<Tree> for Split {
    fn from(head: Tree) -> Self {
        Self { head, last: None }
    }
}

impl Tree {
    pub fn last_field(&self) -> Option<Self> {
        let (_, value) = self.root().is_object().then(|| self.root().fields().last())??;
        Some(Self(value.0.into()))
    }
}
