//! What home games add to a table. Each is off unless the room's options ask for it.

pub(crate) mod bomb_pot;
pub(super) mod dealers_choice;
pub(super) mod rabbit_hunt;
pub(super) mod seven_deuce;
