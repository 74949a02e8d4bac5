//! The rules of a tournament, on one table or several. Each function that returns `bool` says whether it took a step.

pub(crate) mod clock;
pub(crate) mod entry;
pub(crate) mod hand_for_hand;
pub(crate) mod places;
pub(crate) mod seating;
pub(crate) mod watching;
