//! A room as a pure state machine. Given an input and the time, it returns a record. Given a record, it folds it.
//! Given a viewer, it returns what they may see.
//!
//! Nothing here does I/O, waits or reads a clock. Internal to Parlor: only what it stores and sends is stable.

mod broadcast;
mod built_in;
mod decide;
mod error;
mod inputs;
pub mod json;
mod notes;
mod question;
mod reader;
mod record;
mod retries;
mod room;
mod rules;
mod scripts;
mod show;
mod snapshot;
pub mod wire;

pub use broadcast::{Broadcast, LobbyNews, News, Shown};
pub use built_in::BuiltIn;
pub use decide::Decided;
pub use error::RoomError;
pub use notes::{Notes, in_own_words};
pub use question::{Answer, Answers, Job, JobResult, Question, ServiceQuestion};
pub use reader::{HandOver, Reader};
pub use record::{AddressedEvent, Cause, Creation, Prelude, Record, ScriptId};
pub use room::Room;
pub use rules::{
    Action, ForkPlan, GameInput, InputContext, ReportInput, ReportKind, Rules, RulesId, RunningGame, Terms,
    Thinking, Timer, Winners,
};
pub use scripts::{OfferedScript, ScriptFiles, Scripts, files_path};
pub use show::Extras;
