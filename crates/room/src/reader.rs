//! Whose secrets a user may read. An id stays with its seat in a hand-over, so a user may have had several.

use std::sync::Arc;

use parlor_core::{Player, Seq};
use serde::{Deserialize, Serialize};

/// Two people swapped ids in this record.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct HandOver {
    pub seq: Seq,
    pub from: Player,
    pub to: Player,
    pub same_person: bool,
}

#[derive(Clone, Debug)]
pub struct Reader {
    pub player: Option<Player>,
    /// All of the room's, oldest first.
    hand_overs: Option<Arc<[HandOver]>>,
}

impl Reader {
    pub const STRANGER: Self = Self { player: None, hand_overs: None };

    pub(crate) fn new(player: Option<Player>, hand_overs: Option<Arc<[HandOver]>>) -> Self {
        Self { player, hand_overs }
    }

    /// The id that the user had at a record. So whoever gave up a seat keeps its past, and whoever took it gets
    /// none. That holds for a confirmed claim too, or a host could read anyone's old cards from a second device.
    pub fn at(&self, seq: Seq) -> Option<Player> {
        Some(self.after(seq).iter().rev().fold(self.player?, |id, hand_over| hand_over.swap(id)))
    }

    /// The present id of the person who was `player` at a record.
    pub fn person(&self, player: Player, seq: Seq) -> Player {
        self.after(seq).iter().fold(player, |id, hand_over| match hand_over.same_person {
            true if id == hand_over.from => id,
            _ => hand_over.swap(id),
        })
    }

    fn after(&self, seq: Seq) -> &[HandOver] {
        let all = self.hand_overs.as_deref().unwrap_or_default();
        &all[all.partition_point(|hand_over| hand_over.seq <= seq)..]
    }
}

impl HandOver {
    fn swap(&self, id: Player) -> Player {
        match id {
            _ if id == self.from => self.to,
            _ if id == self.to => self.from,
            _ => id,
        }
    }
}
