//! What the reports of all rooms share.

use std::collections::VecDeque;
use std::sync::Arc;

use parking_lot::Mutex;
use parlor_lobby::RoomId;
use tokio::sync::{OnceCell, Semaphore};

const WRITTEN_AT_ONCE: usize = 3;
const PUBLIC_REPORTS_KEPT: usize = 64;

pub(super) struct Reporting {
    /// They are given out in order, and the gateway lets each user wait for only one.
    pub permits: Arc<Semaphore>,
    public: Mutex<VecDeque<(PublicKey, Arc<OnceCell<String>>)>>,
}

/// The room, the report's name and a spectator's view.
type PublicKey = (RoomId, String, String);

impl Default for Reporting {
    fn default() -> Self {
        Self { permits: Arc::new(Semaphore::new(WRITTEN_AT_ONCE)), public: Mutex::default() }
    }
}

impl Reporting {
    pub fn public_report(&self, key: PublicKey) -> Arc<OnceCell<String>> {
        let mut kept = self.public.lock();
        if let Some((_, report)) = kept.iter().find(|(known, _)| *known == key) {
            return report.clone();
        }
        let report = Arc::<OnceCell<String>>::default();
        kept.truncate(PUBLIC_REPORTS_KEPT - 1);
        kept.push_front((key, report.clone()));
        report
    }
}
