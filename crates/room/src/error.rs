use parlor_core::Rejection;

use crate::question::Question;

#[derive(Debug, thiserror::Error)]
pub enum RoomError {
    /// Nothing has changed.
    #[error(transparent)]
    Refused(#[from] Rejection),
    /// Nothing has changed. The caller adds the answer to its [`Answers`](crate::Answers), and calls again.
    #[error("the rules need an answer from outside")]
    Asks(Box<Question>),
    /// The stored records cannot be used. The cause is for the operator.
    #[error("{0}")]
    Damaged(String),
}

impl From<Question> for RoomError {
    fn from(question: Question) -> Self {
        Self::Asks(Box::new(question))
    }
}

/// Only the position is kept, since serde's message can quote a secret.
impl From<serde_json::Error> for RoomError {
    fn from(error: serde_json::Error) -> Self {
        let (kind, column) = (error.classify(), error.column());
        Self::Damaged(format!("stored JSON is damaged ({kind:?} error at column {column})"))
    }
}
