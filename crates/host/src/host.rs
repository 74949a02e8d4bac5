//! Putting the parts of one process together.

use std::sync::Arc;

use parlor_directory::TokenHash;
use parlor_lobby::RoomId;
use parlor_room::wire::GameSummary;
use tokio::sync::broadcast;

use crate::api::{Counts, Handles, Node};
use crate::archive::Archive;
use crate::config::HostConfig;
use crate::history::LocalHistory;
use crate::new_rooms::LocalNewRooms;
use crate::retention;
use crate::rooms::LocalRooms;
use crate::shared::Shared;
use crate::waking::{self, Alone, Placement};

const LOGOUTS_KEPT: usize = 256;

/// The handles that do their work in this process.
#[derive(Clone)]
pub struct Host {
    pub rooms: LocalRooms,
    pub history: LocalHistory,
    pub new_rooms: Arc<LocalNewRooms>,
    pub logouts: broadcast::Sender<Option<TokenHash>>,
}

impl Host {
    /// No task runs yet.
    pub fn new(mut archive: Archive, config: HostConfig) -> Self {
        archive.records_per_snapshot = Some(config.records_per_snapshot);
        let shared = Shared { archive, config, mailboxes: Default::default(), records_stored: 0.into() };
        let rooms = LocalRooms(Arc::new(shared));
        Self {
            history: LocalHistory(rooms.clone()),
            new_rooms: Arc::new(LocalNewRooms::new(rooms.clone())),
            rooms,
            logouts: broadcast::Sender::new(LOGOUTS_KEPT),
        }
    }

    /// Starts a server that is not part of a cluster.
    pub fn start(archive: Archive, config: HostConfig) -> Handles {
        let host = Self::new(archive, config);
        host.start_waking(Arc::new(Alone));
        host.start_retention();
        let Self { rooms, history, new_rooms, .. } = host.clone();
        Handles { rooms: Arc::new(rooms), history: Arc::new(history), new_rooms, node: Arc::new(host) }
    }

    /// Wakes the rooms whose timers are due, until the host is dropped.
    pub fn start_waking(&self, placement: Arc<dyn Placement>) {
        tokio::spawn(waking::wake_due_rooms(Arc::downgrade(&self.rooms.0), placement));
    }

    /// Deletes old rooms if the config asks for that, until the host is dropped.
    pub fn start_retention(&self) {
        if let Some(keep) = self.rooms.0.config.keep_finished {
            tokio::spawn(retention::delete_old_rooms(Arc::downgrade(&self.rooms.0), keep));
        }
    }
}

impl Node for Host {
    fn games(&self) -> Vec<GameSummary> {
        self.rooms.0.archive.catalog.summaries()
    }

    fn is_ready(&self) -> bool {
        true
    }

    fn counts(&self) -> Counts {
        self.rooms.counts()
    }

    fn stopped_rooms(&self) -> Vec<(RoomId, String)> {
        self.rooms.0.mailboxes.stopped()
    }

    /// A server on its own has no other gateway to tell.
    fn announce_logout(&self, _: TokenHash) {}

    fn logouts(&self) -> broadcast::Receiver<Option<TokenHash>> {
        self.logouts.subscribe()
    }
}
