//! Everyone who has sat at the table: their chips, and their standing choices.

use parlor_core::{Player, Seat, Seated};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::statistics::Statistics;
use crate::seat_set::{MOST_SEATS, SeatSet};
use crate::{Chips, Event, Options, Post};

pub(super) const TIMEOUTS_BEFORE_SITTING_OUT: u8 = 2;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Ledger {
    seated: [Option<Account>; MOST_SEATS],
    /// The players without a seat at this table. The list allocates nothing until someone does.
    departed: Vec<Account>,
    /// All chips ever bought.
    issued: Chips,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Account {
    pub player: Player,
    pub stack: Chips,
    pub bought: Chips,
    /// What the host's corrections took off the table.
    pub cashed_out: Chips,
    pub request: Option<ChipRequest>,
    /// The largest blind that passed while they were left out.
    pub owes: Chips,
    pub sitting_out: bool,
    pub waits_for_blind: bool,
    pub straddles: bool,
    pub has_played: bool,
    /// How many turns in a row have timed out.
    pub timeouts: u8,
    pub time_bank_seconds: u32,
    /// The hand in which the player left, and the seat that they left.
    pub left: Option<(u64, Seat)>,
    pub place: Option<u8>,
    pub entry: Entry,
    pub statistics: Statistics,
}

/// A player's part in a tournament. Its amounts are in the room's unit.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub room_seat: Seat,
    /// At this table, before they were knocked out.
    pub last_seat: Option<Seat>,
    pub paid: Chips,
    pub rebuys: u8,
    pub has_added_on: bool,
    /// What is on their own head.
    pub bounty: Chips,
    pub bounties_won: Chips,
    pub exit: Option<Exit>,
}

/// How someone went out of a tournament. The greater one places higher.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Exit {
    pub round: u64,
    pub left_with: Chips,
    pub began_hand_with: Chips,
}

/// Chips that wait for the host's approval, or for the hand to end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[non_exhaustive]
pub struct ChipRequest {
    pub amount: Chips,
    pub approved: bool,
}

impl Ledger {
    pub fn at(&self, seat: Seat) -> Option<&Account> {
        self.seated.get(seat.index())?.as_ref()
    }

    pub fn of(&self, player: Player) -> Option<&Account> {
        self.accounts().find(|account| account.player == player)
    }

    pub fn of_mut(&mut self, player: Player) -> Option<&mut Account> {
        self.accounts_mut().find(|account| account.player == player)
    }

    pub fn accounts_mut(&mut self) -> impl Iterator<Item = &mut Account> {
        self.seated.iter_mut().flatten().chain(&mut self.departed)
    }

    /// Every account. Those of players who have left come last.
    pub fn accounts(&self) -> impl Iterator<Item = &Account> {
        self.seated.iter().flatten().chain(&self.departed)
    }

    pub fn seated(&self) -> impl Iterator<Item = (Seat, &Account)> {
        (0..).zip(&self.seated).filter_map(|(seat, account)| Some((Seat(seat), account.as_ref()?)))
    }

    pub fn seats_where(&self, test: impl Fn(&Account) -> bool) -> SeatSet {
        self.seated().filter(|(_, account)| test(account)).map(|(seat, _)| seat).collect()
    }

    pub fn room_for_chips(&self) -> Chips {
        Chips::MOST - self.issued
    }

    /// Those with the best result: their seats, and the ones who have left. Nobody leads when nobody is ahead.
    pub fn leaders(&self) -> (SeatSet, Vec<Player>) {
        let best = self.accounts().map(Account::net).max().filter(|best| *best > 0);
        let leads = |account: &Account| Some(account.net()) == best;
        let departed = self.departed.iter().filter(|account| leads(account));
        (self.seats_where(leads), departed.map(|account| account.player).collect())
    }

    pub fn update(&mut self, seat: Seat, change: impl FnOnce(&mut Account)) {
        if let Some(account) = &mut self.seated[seat.index()] {
            change(account);
        }
    }

    /// For someone who is there at the start. With several tables, they wait for the draw.
    pub fn open_account(&mut self, Seated { player, seat }: Seated, options: &Options) {
        let mut account = Account::new(player, options.time_bank_seconds);
        (account.stack, account.bought, account.entry.room_seat) = (options.stack, options.stack, seat);
        self.issued += options.stack;
        if options.tables > 1 { self.departed.push(account) } else { self.put(seat, account) }
    }

    /// Takes an account out of this ledger, to move it.
    pub fn take(&mut self, player: Player) -> Option<Account> {
        let seat = self.seated.iter_mut().find_map(|seat| seat.take_if(|account| account.player == player));
        seat.or_else(|| self.departed.extract_if(.., |account| account.player == player).next())
    }

    pub fn put(&mut self, seat: Seat, account: Account) {
        self.seated[seat.index()] = Some(Account { left: None, ..account });
    }

    /// Frees a seat whose player stays in the room.
    pub fn unseat(&mut self, seat: Seat) {
        if let Some(mut account) = self.seated[seat.index()].take() {
            account.entry.last_seat = Some(seat);
            self.departed.push(account);
        }
    }

    pub fn sit_down(&mut self, Seated { player, seat }: Seated, time_bank_seconds: u32) {
        let mut account = self.take(player).unwrap_or(Account::new(player, time_bank_seconds));
        account.sit_in();
        self.put(seat, account);
    }

    pub fn stand_up(&mut self, seat: Seat, hand: u64) {
        let leaver = self.seated[seat.index()].take();
        self.departed.extend(leaver.map(|account| Account {
            left: Some((hand, seat)),
            request: None,
            ..account
        }));
    }

    pub fn buy_in(&mut self, seat: Seat, amount: Chips) {
        self.issued += amount;
        self.update(seat, |account| {
            account.stack += amount;
            account.bought += amount;
        });
    }

    /// Folds the events that concern only accounts.
    pub fn apply(&mut self, event: &Event) {
        match *event {
            // A bomb pot has no blinds, so one that is owed stays owed.
            Event::HandStarted { ref players, bomb_pot: Some(_), .. } => {
                players.iter().for_each(|starting| self.update(starting.seat, |it| it.has_played = true))
            }
            Event::ChangedSeat { player, to, .. } => {
                self.take(player).into_iter().for_each(|it| self.put(to, it))
            }
            Event::HandStarted { ref players, .. } => players.iter().for_each(|starting| {
                self.update(starting.seat, |it| {
                    (it.owes, it.waits_for_blind, it.has_played) = (Chips::ZERO, false, true)
                });
            }),
            Event::ChipsRequested { seat, amount, approved, .. } => {
                self.update(seat, |it| it.request = Some(ChipRequest { amount, approved }));
            }
            Event::RequestApproved { seat, .. } => {
                self.update(seat, |it| {
                    it.request = it.request.map(|request| ChipRequest { approved: true, ..request })
                });
            }
            Event::RequestDropped { seat, .. } => self.update(seat, |it| it.request = None),
            Event::BoughtIn { seat, amount, .. } => {
                self.buy_in(seat, amount);
                self.update(seat, |it| it.request = None);
            }
            Event::StackCorrected { seat, from, to, .. } => {
                self.buy_in(seat, to.excess_over(from));
                self.update(seat, |it| {
                    (it.stack, it.cashed_out) = (to, it.cashed_out + from.excess_over(to))
                });
            }
            Event::CarriedOver { ref stacks, .. } => {
                self.issued = Chips::ZERO;
                for &(seat, stack) in stacks {
                    self.update(seat, |it| (it.stack, it.bought) = (Chips::ZERO, Chips::ZERO));
                    self.buy_in(seat, stack);
                }
            }
            Event::SatOut { seat, .. } => {
                self.update(seat, |it| (it.sitting_out, it.waits_for_blind) = (true, false))
            }
            Event::SatIn { seat, .. } => self.update(seat, Account::sit_in),
            Event::WaitingForBlind { seat, .. } => self.update(seat, |it| {
                it.sit_in();
                it.waits_for_blind = true;
            }),
            Event::MissedBlind { seat, amount } => self.update(seat, |it| it.owes = amount),
            Event::StraddleChosen { seat, on } => self.update(seat, |it| it.straddles = on),
            Event::Posted { seat, post: Post::Straddle, .. } => self.update(seat, |it| it.straddles = false),
            Event::TimeBankUsed { seat, seconds } => {
                self.update(seat, |it| it.time_bank_seconds = it.time_bank_seconds.saturating_sub(seconds));
            }
            _ => {}
        }
    }
}

impl Account {
    /// The player's result, in which their chips in the pot count as lost.
    pub fn net(&self) -> i64 {
        self.net_with(Chips::ZERO)
    }

    /// The player's result, in which `in_pot` still counts as theirs.
    pub fn net_with(&self, in_pot: Chips) -> i64 {
        (self.stack + self.cashed_out + in_pot).signed_difference(self.bought)
    }

    /// The table does not wait for them. Someone who only asked to miss the next hand still plays this one.
    pub fn is_absent(&self, in_tournament: bool) -> bool {
        self.sitting_out && (in_tournament || self.timeouts >= TIMEOUTS_BEFORE_SITTING_OUT)
    }

    pub fn is_out(&self) -> bool {
        self.entry.exit.is_some() || self.place.is_some()
    }

    pub fn new(player: Player, time_bank_seconds: u32) -> Self {
        Self {
            player,
            stack: Chips::ZERO,
            bought: Chips::ZERO,
            cashed_out: Chips::ZERO,
            request: None,
            owes: Chips::ZERO,
            sitting_out: false,
            waits_for_blind: false,
            straddles: false,
            has_played: false,
            timeouts: 0,
            time_bank_seconds,
            left: None,
            place: None,
            entry: Entry::default(),
            statistics: Statistics::default(),
        }
    }

    pub fn sit_in(&mut self) {
        (self.sitting_out, self.waits_for_blind, self.timeouts) = (false, false, 0);
    }
}
