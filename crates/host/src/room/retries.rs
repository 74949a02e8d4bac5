use std::collections::{HashMap, VecDeque};

use parlor_core::Seq;
use parlor_lobby::UserId;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

const REMEMBERED_PER_USER: usize = 1024;

/// The ids of each user's latest actions. Only fingerprints are kept, so a long id costs no more than a short one.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Retries(HashMap<UserId, VecDeque<(u64, Seq)>>);

impl Retries {
    pub fn find(&self, user: &UserId, id: &str) -> Option<Seq> {
        let wanted = fingerprint(id);
        self.0.get(user)?.iter().find(|(known, _)| *known == wanted).map(|(_, seq)| *seq)
    }

    pub fn remember(&mut self, user: &UserId, id: &str, seq: Seq) {
        let recent = self.0.entry(user.clone()).or_default();
        if recent.len() == REMEMBERED_PER_USER {
            recent.pop_front();
        }
        recent.push_back((fingerprint(id), seq));
    }
}

fn fingerprint(id: &str) -> u64 {
    Sha256::digest(id).iter().take(8).fold(0, |number, byte| number << 8 | u64::from(*byte))
}
