//! The task of one room that is awake: take what is queued, decide it, store it, and only then tell anyone.

mod absences;
mod batch;
mod bots;
mod callers;
mod clocks;
mod crowd;
mod presence;
mod queries;
mod room;
mod sleep;
mod submissions;
mod subscribers;
mod task;
mod writes;

pub(crate) use task::run;
