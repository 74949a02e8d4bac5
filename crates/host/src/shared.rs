use std::sync::atomic::AtomicU64;

use parlor_core::Timestamp;

use crate::archive::Archive;
use crate::config::HostConfig;
use crate::mailboxes::Mailboxes;
use crate::opening::Opener;

/// What the rooms of one process share.
pub(crate) struct Shared {
    pub archive: Archive,
    pub config: HostConfig,
    pub mailboxes: Mailboxes,
    pub records_stored: AtomicU64,
}

impl Shared {
    pub fn now(&self) -> Timestamp {
        (self.config.clock)()
    }

    pub fn opener(&self) -> Opener<'_> {
        let Archive { catalog, directory, .. } = &self.archive;
        Opener { catalog, directory, entropy: &self.config.entropy, now: self.now() }
    }
}
