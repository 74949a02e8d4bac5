use parlor_core::Rejection;
use parlor_log::LogError;

#[derive(Debug, thiserror::Error)]
pub enum ClubError {
    #[error(transparent)]
    Store(#[from] LogError),
    #[error(transparent)]
    Refused(#[from] Rejection),
    #[error("There is no such club.")]
    NotFound,
}
