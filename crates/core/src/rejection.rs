use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// Why an input was refused. A refusal changes nothing.
///
/// ```
/// # use parlor_core::{doc_example::*, testkit::*, *};
/// let refusal = Rejection::forbidden("out_of_turn", "It is not your turn.");
/// assert_eq!(refusal.code, "out_of_turn");
/// assert_eq!(refusal.to_string(), "It is not your turn.");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct Rejection {
    pub kind: RejectionKind,
    /// The reason, for programs to match on. It never changes once released.
    pub code: Cow<'static, str>,
    /// A sentence for the player, in English.
    pub message: Cow<'static, str>,
    /// What a client needs besides the code to word the refusal itself. It is boxed to keep a `Result` small.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    params: Option<Box<Map<String, Value>>>,
}

/// The class of a refusal. It decides the HTTP status that the client gets.
///
/// ```
/// # use parlor_core::{doc_example::*, testkit::*, *};
/// assert_eq!(Rejection::invalid("bad_options", "Play at least one round.").kind, RejectionKind::Invalid);
/// assert_eq!(Rejection::forbidden("out_of_turn", "It is not your turn.").kind, RejectionKind::Forbidden);
/// assert_eq!(Rejection::conflict("stale", "The round is over.").kind, RejectionKind::Conflict);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum RejectionKind {
    /// It could never be valid, such as an option out of range.
    Invalid,
    /// The rules or the room do not allow it.
    Forbidden,
    /// It came too late or too early, as when the room is full or the game has moved on.
    Conflict,
    /// The rules cannot be consulted just now, and the same input may be tried again. Only the engine says this.
    Unavailable,
}

impl Rejection {
    /// Adds a parameter, which clients get beside the code.
    ///
    /// ```
    /// # use parlor_core::Rejection;
    /// let refusal = Rejection::forbidden("too_high", "The limit is 20.").with("most", 20);
    /// assert_eq!(refusal.params().unwrap()["most"], 20);
    /// ```
    #[must_use]
    pub fn with(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.params.get_or_insert_default().insert(name.to_owned(), value.into());
        self
    }

    pub fn params(&self) -> Option<&Map<String, Value>> {
        self.params.as_deref()
    }

    pub fn invalid(code: &'static str, message: impl Into<Cow<'static, str>>) -> Self {
        Self { kind: RejectionKind::Invalid, code: code.into(), message: message.into(), params: None }
    }

    pub fn forbidden(code: &'static str, message: impl Into<Cow<'static, str>>) -> Self {
        Self { kind: RejectionKind::Forbidden, code: code.into(), message: message.into(), params: None }
    }

    pub fn conflict(code: &'static str, message: impl Into<Cow<'static, str>>) -> Self {
        Self { kind: RejectionKind::Conflict, code: code.into(), message: message.into(), params: None }
    }
}
