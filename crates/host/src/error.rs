use parlor_core::{Rejection, RejectionKind};
use parlor_lobby::RoomId;
use parlor_log::LogError;
use serde::{Deserialize, Serialize};

use crate::wire::{ErrorBody, Notice, to_text};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
pub enum RoomError {
    #[error(transparent)]
    Refused(#[from] Rejection),
    #[error("There is no such room.")]
    NotFound,
    #[error("This game has no such report, or has not started.")]
    NoSuchReport,
    #[error("There is no daily game of that name.")]
    NoSuchLeaderboard,
    #[error("The server cannot store or read this just now. Try again.")]
    Unavailable,
    /// Nothing was done, and another node should be asked.
    #[error("This room is moving to another server. Try again.")]
    Moved,
    /// The cause may quote secrets, so it is for the operator and is not part of the message.
    #[error("This room has stopped because of a fault. Its history is kept.")]
    Stopped(String),
}

impl RoomError {
    /// As in HTTP. Socket errors carry it too, so that a client knows when to try again.
    pub fn status(&self) -> u16 {
        match self {
            Self::Refused(rejection) => match rejection.kind {
                RejectionKind::Invalid => 422,
                RejectionKind::Conflict => 409,
                RejectionKind::Unavailable => 503,
                _ => 403,
            },
            Self::NotFound | Self::NoSuchReport | Self::NoSuchLeaderboard => 404,
            Self::Unavailable | Self::Moved => 503,
            Self::Stopped(_) => 409,
        }
    }

    pub fn code(&self) -> &str {
        match self {
            Self::Refused(rejection) => &rejection.code,
            Self::NotFound => "no_such_room",
            Self::NoSuchReport => "no_such_report",
            Self::NoSuchLeaderboard => "no_such_leaderboard",
            Self::Unavailable | Self::Moved => "unavailable",
            Self::Stopped(_) => "room_stopped",
        }
    }

    pub(crate) fn is_passing(&self) -> bool {
        self.status() == 503
    }

    pub(crate) fn frame(&self, id: Option<&str>, room: &RoomId) -> String {
        crate::refusals::note(self.code());
        let error = ErrorBody { code: self.code(), message: &self.to_string() };
        to_text(&Notice::Error { id, room: Some(room), status: self.status(), error })
    }
}

impl From<LogError> for RoomError {
    fn from(error: LogError) -> Self {
        match error {
            LogError::Held => Self::Moved,
            LogError::Lost => Self::Stopped(error.to_string()),
            LogError::Fenced | LogError::Store(_) => {
                tracing::warn!(%error, "the log failed a request");
                Self::Unavailable
            }
        }
    }
}

/// Stored JSON that does not parse. Only the position is kept, since serde's message can quote a secret.
impl From<serde_json::Error> for RoomError {
    fn from(error: serde_json::Error) -> Self {
        Self::Stopped(format!(
            "stored JSON is damaged ({:?} error at column {})",
            error.classify(),
            error.column()
        ))
    }
}
