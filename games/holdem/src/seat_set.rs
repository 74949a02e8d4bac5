use parlor_core::Seat;
use serde::{Deserialize, Serialize};

pub(crate) const MOST_SEATS: usize = 10;

/// Some of a table's seats, with ways to go round them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SeatSet(u16);

impl SeatSet {
    pub const ALL: Self = Self((1 << MOST_SEATS) - 1);

    pub fn contains(self, seat: Seat) -> bool {
        self.0 & bit(seat) != 0
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    #[must_use]
    pub fn with(self, seat: Seat) -> Self {
        Self(self.0 | bit(seat))
    }

    #[must_use]
    pub fn without(self, seat: Seat) -> Self {
        Self(self.0 & !bit(seat))
    }

    /// The next seat clockwise. It is `seat` itself only when there is no other.
    pub fn after(self, seat: Seat) -> Option<Seat> {
        let later = self.0 & !(bit(seat) | bit(seat).wrapping_sub(1));
        let candidates = if later == 0 { self.0 } else { later };
        (candidates != 0).then(|| Seat(candidates.trailing_zeros() as u8))
    }

    pub fn before(self, seat: Seat) -> Option<Seat> {
        self.without(seat).clockwise_after(seat).last()
    }

    /// Once round the table, so `seat` itself comes last.
    pub fn clockwise_after(mut self, seat: Seat) -> impl Iterator<Item = Seat> {
        std::iter::from_fn(move || self.after(seat).inspect(|&next| self = self.without(next)))
    }

    /// Goes through the seats, from the lowest.
    pub fn iter(self) -> impl Iterator<Item = Seat> {
        self.clockwise_after(Seat(MOST_SEATS as u8))
    }

    #[must_use]
    pub fn filter(self, mut keep: impl FnMut(Seat) -> bool) -> Self {
        self.iter().filter(|&seat| keep(seat)).collect()
    }
}

impl FromIterator<Seat> for SeatSet {
    fn from_iter<I: IntoIterator<Item = Seat>>(seats: I) -> Self {
        seats.into_iter().fold(Self::default(), Self::with)
    }
}

fn bit(seat: Seat) -> u16 {
    1_u16.checked_shl(seat.0.into()).unwrap_or(0)
}
