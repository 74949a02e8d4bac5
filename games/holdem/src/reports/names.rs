//! Names for files in which nothing else tells two players apart.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use parlor_core::{Player, ViewerHistory};

use crate::Holdem;

pub(super) type Names = BTreeMap<Player, String>;

/// A repeated name gets a number. Whoever came first keeps the plain name, so that later exports agree with
/// earlier ones.
pub(super) fn distinct(known: &ViewerHistory<Holdem>, spell: fn(&str) -> String) -> Names {
    let at_the_table = known.view.standings.iter().map(|standing| standing.player);
    let handed_over = known.hand_overs.iter().flat_map(|hand_over| [hand_over.from, hand_over.to]);
    let first_ids = BTreeSet::from_iter(at_the_table.chain(handed_over));
    let present_id = |first_id| {
        known.hand_overs.iter().fold(first_id, |id, hand_over| match id {
            _ if id == hand_over.from => hand_over.to,
            _ if id == hand_over.to => hand_over.from,
            _ => id,
        })
    };
    let mut taken = HashSet::new();
    let name = |player| {
        let plain = spell(known.name_of(player));
        let numbered = (2..).map(|number: u64| format!("{plain}_{number}"));
        let free = std::iter::once(plain.clone()).chain(numbered).find(|it| taken.insert(it.to_lowercase()));
        Some((player, free?))
    };
    first_ids.into_iter().map(present_id).filter_map(name).collect()
}
