//! Everyone who has sat at the table, and their chips.

use parlor_core::{Player, Seat, Seated};
use serde::{Deserialize, Serialize};

use crate::Chips;
use crate::seat_set::{MOST_SEATS, SeatSet};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Ledger {
    seated: [Option<Account>; MOST_SEATS],
    /// It allocates only once someone leaves.
    departed: Vec<Account>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Account {
    pub player: Player,
    pub stack: Chips,
    pub bought: Chips,
    /// The largest blind that passed while they sat out.
    pub owes: Chips,
    pub sitting_out: bool,
    /// In a row.
    pub timeouts: u8,
}

impl Ledger {
    pub fn at(&self, seat: Seat) -> Option<&Account> {
        self.seated.get(seat.index())?.as_ref()
    }

    pub fn of(&self, player: Player) -> Option<&Account> {
        self.accounts().find(|account| account.player == player)
    }

    pub fn of_mut(&mut self, player: Player) -> Option<&mut Account> {
        self.seated.iter_mut().flatten().chain(&mut self.departed).find(|account| account.player == player)
    }

    /// Those who left come last.
    pub fn accounts(&self) -> impl Iterator<Item = &Account> {
        self.seated.iter().flatten().chain(&self.departed)
    }

    pub fn seats_where(&self, test: impl Fn(&Account) -> bool) -> SeatSet {
        let passes = |(_, account): &(u8, &Option<Account>)| account.as_ref().is_some_and(&test);
        (0..).zip(&self.seated).filter(passes).map(|(seat, _)| Seat(seat)).collect()
    }

    /// The seats that the next hand would be dealt to.
    pub fn ready(&self) -> SeatSet {
        self.seats_where(|account| !account.sitting_out && !account.stack.is_zero())
    }

    pub fn has_room_for(&self, more: Chips) -> bool {
        self.accounts().map(|account| account.bought).sum::<Chips>() + more <= Chips::MOST
    }

    /// The seats with the best result. Nobody wins when nobody is ahead.
    pub fn leaders(&self) -> SeatSet {
        let profit = |account: &Account| account.stack - account.bought;
        let best = self.accounts().map(profit).max().filter(|best| !best.is_zero());
        self.seats_where(|account| Some(profit(account)) == best)
    }

    pub fn update(&mut self, seat: Seat, change: impl FnOnce(&mut Account)) {
        if let Some(account) = &mut self.seated[seat.index()] {
            change(account);
        }
    }

    pub fn sit_down(&mut self, Seated { player, seat }: Seated) {
        let earlier = self.departed.iter().position(|account| account.player == player);
        let mut account = earlier.map_or(Account::new(player), |index| self.departed.remove(index));
        account.sit_in();
        self.seated[seat.index()] = Some(account);
    }

    pub fn stand_up(&mut self, seat: Seat) {
        self.departed.extend(self.seated[seat.index()].take());
    }

    pub fn buy_in(&mut self, seat: Seat, amount: Chips) {
        self.update(seat, |account| {
            account.stack += amount;
            account.bought += amount;
        });
    }
}

impl Account {
    fn new(player: Player) -> Self {
        let none = Chips::ZERO;
        Self { player, stack: none, bought: none, owes: none, sitting_out: false, timeouts: 0 }
    }

    pub fn sit_in(&mut self) {
        (self.sitting_out, self.timeouts) = (false, 0);
    }
}
