use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use parking_lot::Mutex;
use parlor_directory::TokenHash;

use crate::outbox::{Closed, Outbox};

/// The sockets of each token, so that logging out closes them.
#[derive(Default)]
pub(crate) struct OpenSockets(Mutex<HashMap<TokenHash, Vec<Arc<Outbox>>>>);

impl OpenSockets {
    pub fn add(&self, token: TokenHash, outbox: &Arc<Outbox>) {
        self.0.lock().entry(token).or_default().push(outbox.clone());
    }

    pub fn remove(&self, token: TokenHash, outbox: &Arc<Outbox>) {
        if let Entry::Occupied(mut sockets) = self.0.lock().entry(token) {
            sockets.get_mut().retain(|other| !Arc::ptr_eq(other, outbox));
            if sockets.get().is_empty() {
                sockets.remove();
            }
        }
    }

    pub fn close_for(&self, token: TokenHash) {
        self.0.lock().get(&token).into_iter().flatten().for_each(|outbox| outbox.close(Closed::LoggedOut));
    }

    pub fn close_all(&self) {
        self.0.lock().values().flatten().for_each(|outbox| outbox.close(Closed::Unavailable));
    }

    pub fn tokens(&self) -> Vec<TokenHash> {
        self.0.lock().keys().copied().collect()
    }

    pub fn count(&self) -> usize {
        self.0.lock().values().map(Vec::len).sum()
    }
}
