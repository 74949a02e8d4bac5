use parlor_core::{Rejection, RejectionKind};
use parlor_directory::ClubError;
use parlor_log::LogError;
use parlor_room::RoomError;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
pub enum HostError {
    #[error(transparent)]
    Refused(#[from] Rejection),
    #[error("There is no such room.")]
    NotFound,
    #[error("This game has no such report, or has not started.")]
    NoSuchReport,
    #[error("The server cannot store or read this just now. Try again.")]
    Unavailable,
    /// Nothing was done, and another node should be asked.
    #[error("This room is moving to another server. Try again.")]
    Moved,
    /// The cause may quote secrets, so it is for the operator and is not part of the message.
    #[error("This room has stopped because of a fault. Its history is kept.")]
    Stopped(String),
}

impl HostError {
    pub fn code(&self) -> &str {
        match self {
            Self::Refused(rejection) => &rejection.code,
            Self::NotFound => "no_such_room",
            Self::NoSuchReport => "no_such_report",
            Self::Unavailable | Self::Moved => "unavailable",
            Self::Stopped(_) => "room_stopped",
        }
    }

    pub fn is_retryable(&self) -> bool {
        match self {
            Self::Refused(rejection) => rejection.kind == RejectionKind::Unavailable,
            error => matches!(error, Self::Unavailable | Self::Moved),
        }
    }

    pub(crate) fn panic() -> Self {
        Self::Stopped("its game panicked".to_owned())
    }
}

impl From<RoomError> for HostError {
    fn from(error: RoomError) -> Self {
        match error {
            RoomError::Refused(rejection) => Self::Refused(rejection),
            RoomError::Damaged(cause) => Self::Stopped(cause),
            RoomError::Asks(_) => Self::Unavailable,
        }
    }
}

impl From<LogError> for HostError {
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

impl From<ClubError> for HostError {
    fn from(error: ClubError) -> Self {
        match error {
            ClubError::Store(error) => error.into(),
            ClubError::Refused(rejection) => Self::Refused(rejection),
            ClubError::NotFound => Self::NotFound,
        }
    }
}

/// A refusal concerns one caller. Any other error concerns the room.
pub(crate) fn ignore_refusal<T>(result: Result<T, HostError>) -> Result<(), HostError> {
    match result {
        Ok(_) | Err(HostError::Refused(_)) => Ok(()),
        Err(error) => Err(error),
    }
}
