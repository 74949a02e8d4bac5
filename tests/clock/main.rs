//! The real host and log, under a clock that the test moves.

mod absence;
mod daily;
mod world;
