//! Where the button and the blinds go.

use parlor_core::Seat;

use crate::Positions;
use crate::seat_set::SeatSet;

impl Positions {
    /// For the first hand. With two players the button is the small blind.
    pub(super) fn from_button(button: Seat, ready: SeatSet) -> Option<Self> {
        let small_blind = if ready.len() == 2 { button } else { ready.after(button)? };
        Some(Self { button, small_blind, big_blind: ready.after(small_blind)? })
    }

    /// The big blind moves on to the next player, so nobody pays it twice running or skips it.
    /// The small blind and the button follow it, even onto seats that are now empty.
    pub(super) fn next(self, ready: SeatSet) -> Option<Self> {
        let big_blind = ready.after(self.big_blind)?;
        if ready.len() == 2 {
            return Self::from_button(ready.after(big_blind)?, ready);
        }
        let small_blind = self.big_blind;
        // A newcomer just before the small blind takes the button, so that the blinds still act first.
        let button = ready.with(self.small_blind).before(small_blind)?;
        Some(Self { button, small_blind, big_blind })
    }

    /// In the next hand, these seats lie between the button and the small blind.
    pub(super) fn between_the_blinds(self) -> SeatSet {
        SeatSet::ALL.clockwise_after(self.small_blind).take_while(|&seat| seat != self.big_blind).collect()
    }

    /// The seats that the big blind jumped on its way here.
    pub(super) fn passed_since(self, earlier: Self) -> impl Iterator<Item = Seat> {
        SeatSet::ALL.clockwise_after(earlier.big_blind).take_while(move |&seat| seat != self.big_blind)
    }
}
