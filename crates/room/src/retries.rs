use std::borrow::Cow;
use std::collections::{HashMap, VecDeque};

use parlor_core::Seq;
use parlor_lobby::UserId;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{xxh3_64, xxh3_128};

const REMEMBERED_PER_USER: usize = 1024;
const MOST_STORED_BYTES: usize = 64;

/// The ids of each user's latest actions. Only fingerprints are kept, so a long id costs no more than a short one.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Retries(HashMap<UserId, Recent>);

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(from = "VecDeque<(u64, Seq)>", into = "VecDeque<(u64, Seq)>")]
struct Recent {
    actions: VecDeque<(u64, Seq)>,
    /// The last two bytes of each fingerprint. Nearly every id is new, and these show that faster.
    tags: VecDeque<u16>,
}

impl Retries {
    pub fn find(&self, user: &UserId, id: &str) -> Option<Seq> {
        let wanted = fingerprint(id);
        let recent = self.0.get(user).filter(|recent| recent.tags.contains(&(wanted as u16)))?;
        recent.actions.iter().find(|(known, _)| *known == wanted).map(|(_, seq)| *seq)
    }

    pub fn remember(&mut self, user: &UserId, id: &str, seq: Seq) {
        let (Recent { actions, tags }, new) = (self.0.entry(user.clone()).or_default(), fingerprint(id));
        if actions.len() == REMEMBERED_PER_USER {
            actions.pop_front();
            tags.pop_front();
        }
        actions.push_back((new, seq));
        tags.push_back(new as u16);
    }
}

impl From<VecDeque<(u64, Seq)>> for Recent {
    fn from(actions: VecDeque<(u64, Seq)>) -> Self {
        Self { tags: actions.iter().map(|(fingerprint, _)| *fingerprint as u16).collect(), actions }
    }
}

impl From<Recent> for VecDeque<(u64, Seq)> {
    fn from(recent: Recent) -> Self {
        recent.actions
    }
}

/// The hash need not resist an attack, since a user's ids can collide only with their own.
fn fingerprint(id: &str) -> u64 {
    xxh3_64(shortened(id).as_bytes())
}

/// An id as a record stores it. Records of format 1 may hold longer ones.
pub(crate) fn shortened(id: &str) -> Cow<'_, str> {
    // JSON takes up to six bytes for a character that it must escape.
    let is_plain =
        id.len() <= MOST_STORED_BYTES && !id.contains(|letter| matches!(letter, '\0'..' ' | '"' | '\\'));
    if is_plain { id.into() } else { format!("#{:032x}", xxh3_128(id.as_bytes())).into() }
}
