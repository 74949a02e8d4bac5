//! What every request is served from.

use std::sync::Arc;

use parlor_directory::{
    Accounts, Administration, Clubs, Installation, Leaderboards, Lists, PastGameLists, TokenHash,
    UserSettings,
};
use parlor_host::{Archive, Handles, History, NewRooms, Node, Rooms, UserRooms};
use parlor_log::LogError;
use tokio::sync::Mutex;
use tokio::time::Instant;

use crate::config::GatewayConfig;
use crate::limits::Limits;
use crate::open_sockets::OpenSockets;
use crate::readiness::WriteProbe;

pub(crate) struct Gateway {
    pub config: GatewayConfig,
    pub rooms: Arc<dyn Rooms>,
    pub history: Arc<dyn History>,
    pub new_rooms: Arc<dyn NewRooms>,
    pub node: Arc<dyn Node>,
    pub user_rooms: UserRooms,
    pub accounts: Accounts,
    pub administration: Administration,
    /// `None` once it has been used.
    pub first_admin_code: Mutex<Option<String>>,
    pub uploading: Mutex<()>,
    pub started: Instant,
    pub lists: Lists,
    pub past_games: PastGameLists,
    pub leaderboards: Leaderboards,
    pub clubs: Clubs,
    pub user_settings: UserSettings,
    /// For the operator's routes, which read the log themselves.
    pub archive: Archive,
    pub limits: Limits,
    pub sockets: OpenSockets,
    pub writes: WriteProbe,
}

impl Gateway {
    pub fn new(
        Handles { rooms, history, new_rooms, node }: Handles,
        archive: Archive,
        config: GatewayConfig,
    ) -> Self {
        let directory = || archive.directory.clone();
        Self {
            user_rooms: UserRooms { rooms: rooms.clone(), directory: directory() },
            accounts: Accounts::new(directory()),
            administration: Administration(directory()),
            first_admin_code: Mutex::new(config.first_admin_code.clone()),
            uploading: Mutex::default(),
            started: Instant::now(),
            lists: Lists(directory()),
            past_games: PastGameLists(directory()),
            leaderboards: Leaderboards(directory()),
            clubs: Clubs(directory()),
            user_settings: UserSettings(directory()),
            limits: Limits::new(config.rate_limits, &config.limits, config.open_files),
            sockets: OpenSockets::default(),
            writes: WriteProbe::new(Installation(directory())),
            config,
            rooms,
            history,
            new_rooms,
            node,
            archive,
        }
    }

    pub async fn registration_code(&self) -> Result<Option<String>, LogError> {
        self.administration.registration_code(self.config.registration_code.as_deref()).await
    }

    pub async fn is_registration_closed(&self) -> Result<bool, LogError> {
        Ok(self.config.tunnel.is_some() || self.registration_code().await?.is_some())
    }

    /// At every gateway.
    pub fn close_sockets_of(&self, tokens: impl IntoIterator<Item = TokenHash>) {
        for token in tokens {
            self.sockets.close_for(token);
            self.node.announce_logout(token);
        }
    }
}
