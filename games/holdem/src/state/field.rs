//! What a tournament knows beyond its tables: the clock, who is still in, and who sits or looks where.

use std::sync::OnceLock;

use parlor_core::{Player, Seat};
use serde::{Deserialize, Serialize};

use super::standings::Standings;
use crate::options::Period;
use crate::table::{Account, Exit, Table};
use crate::{Chips, Digest, Event, Tournament};

/// Each is named in an event after every hand. Whoever is dropped still gets the standings once a minute.
const MOST_WATCHING_THE_FIELD: usize = 250;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Field {
    pub terms: Tournament,
    pub minute: u32,
    pub entry_is_open: bool,
    pub awaits_rebuys: bool,
    pub entries: u8,
    /// How many are not knocked out.
    pub left: u8,
    pub placed: u8,
    pub hand_for_hand: bool,
    /// A round of hand for hand has begun, and no table has dealt in it yet.
    pub round_is_fresh: bool,
    /// It rises with each hand, or each round of hand for hand. Those who go out in a later one place higher.
    round: u64,
    /// The rest is for a room with several tables.
    pub secret: Option<Digest>,
    pub watching_the_field: Vec<Player>,
    only_open_table: Option<u8>,
    /// By the players' ids, since every move looks up all of them.
    whereabouts: Vec<Whereabouts>,
    #[serde(skip)]
    standings: OnceLock<Standings>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Whereabouts {
    /// The table whose ledger has the player's account.
    home: Option<u8>,
    seat: Option<Seat>,
    looks_at: Option<u8>,
}

impl Field {
    pub(super) fn new(terms: &Tournament, tables: &mut [Table]) -> Self {
        let mut field = Self {
            terms: terms.clone(),
            minute: terms.minute_at_start(),
            entry_is_open: terms.open_levels > 0,
            awaits_rebuys: false,
            entries: 0,
            left: 0,
            placed: 0,
            hand_for_hand: false,
            round_is_fresh: false,
            round: 0,
            secret: None,
            watching_the_field: Vec::new(),
            only_open_table: None,
            whereabouts: Vec::new(),
            standings: OnceLock::new(),
        };
        field.charge_entries(tables);
        field
    }

    pub fn period(&self) -> Period {
        self.terms.period_at(self.minute)
    }

    /// What it costs to enter with this many chips, bounty included.
    pub fn price_of_entry(&self, chips: Chips) -> Chips {
        self.terms.buy_in.unwrap_or(chips) + self.terms.bounty
    }

    /// They are worked out once for all viewers, and again only after an event that can change them.
    pub fn standings(&self, tables: &[Table]) -> &Standings {
        self.standings.get_or_init(|| Standings::of_tournament(&self.terms, tables))
    }

    pub(super) fn home_of(&self, player: Player) -> Option<u8> {
        self.whereabouts(player).home
    }

    pub(super) fn seat_of(&self, player: Player) -> Option<(u8, Seat)> {
        let Whereabouts { home, seat, .. } = self.whereabouts(player);
        home.zip(seat)
    }

    pub(super) fn table_seen_by(&self, reader: Option<Player>) -> Option<u8> {
        self.only_open_table.or_else(|| self.whereabouts(reader?).looks_at)
    }

    pub(super) fn apply(&mut self, event: &Event, tables: &mut [Table]) {
        match *event {
            Event::MinutePassed => self.minute += 1,
            Event::ClockSet { minute } => self.minute = minute,
            Event::EntryClosed => (self.entry_is_open, self.awaits_rebuys) = (false, false),
            Event::RebuysAwaited => self.awaits_rebuys = true,
            Event::FieldSecretDrawn { secret } => self.secret = Some(secret),
            Event::HandStarted { .. } => self.round_is_fresh = false,
            Event::HandEnded => self.round += u64::from(!self.hand_for_hand),
            Event::HandForHand { on } => self.begin_round(on, false, tables),
            Event::RoundBegan => self.begin_round(true, true, tables),
            Event::CarriedOver { minutes_played, .. } => {
                self.minute = minutes_played;
                self.charge_entries(tables);
            }
            Event::SatDown { player, .. } => self.whereabouts_mut(player).home = Some(1),
            Event::StoodUp { player, .. } => self.whereabouts_mut(player).seat = None,
            Event::Entered { .. } | Event::AddedOn { .. } | Event::BountyWon { .. } => {
                self.apply_payment(event, tables)
            }
            Event::KnockedOut { player } => self.knock_out(player, tables),
            Event::Placed { player, place } => {
                self.update(player, tables, |account| account.place = Some(place));
                self.count(tables);
            }
            Event::TableOpened { .. } | Event::TableClosed { .. } | Event::FinalTable { .. } => {
                self.apply_change_of_tables(event, tables)
            }
            Event::TookSeat { player, table, seat, .. } => self.take_seat(player, table, seat, tables),
            Event::Viewing { player, table } => self.look_at(player, table, tables),
            // A stack and its chips in the pot change only together, until the hand ends.
            _ => return,
        }
        self.standings = OnceLock::new();
    }

    fn apply_payment(&mut self, event: &Event, tables: &mut [Table]) {
        let bounty = self.terms.bounty;
        let buy = |account: &mut Account, chips, paid| {
            (account.stack, account.bought) = (account.stack + chips, account.bought + chips);
            account.entry.paid += paid;
        };
        match *event {
            Event::Entered { player, seat, chips, paid, rebuy } => {
                self.update(player, tables, |account| {
                    buy(account, chips, paid);
                    account.sit_in();
                    let entry = &mut account.entry;
                    (entry.room_seat, entry.exit, entry.bounty) = (seat, None, entry.bounty + bounty);
                    entry.rebuys += u8::from(rebuy);
                });
                self.awaits_rebuys = false;
                self.count(tables);
            }
            Event::AddedOn { player, chips, paid } => self.update(player, tables, |account| {
                buy(account, chips, paid);
                account.entry.has_added_on = true;
            }),
            Event::BountyWon { player, of, amount } => {
                self.update(of, tables, |account| account.entry.bounty -= amount);
                self.update(player, tables, |account| account.entry.bounties_won += amount);
            }
            _ => {}
        }
    }

    /// At a room's only table the player keeps their seat, since that is their seat in the room.
    fn knock_out(&mut self, player: Player, tables: &mut [Table]) {
        let Some(home) = self.home_of(player) else { return };
        let table = &mut tables[usize::from(home) - 1];
        let lost = table.hand_seat(player).map_or(Chips::ZERO, |seat| table.hand.paid(seat));
        if let Some(seat) = self.whereabouts_mut(player).seat.take() {
            table.ledger.unseat(seat);
        }
        let round = self.round;
        self.update(player, tables, |account| {
            let lost = if account.stack.is_zero() { lost } else { Chips::ZERO };
            account.entry.exit = Some(Exit { round, left_with: account.stack, began_hand_with: lost });
        });
        self.count(tables);
    }

    fn apply_change_of_tables(&mut self, event: &Event, tables: &mut [Table]) {
        match *event {
            Event::TableOpened { table } => tables[usize::from(table) - 1].is_open = true,
            Event::TableClosed { table } => tables[usize::from(table) - 1].close(),
            Event::FinalTable { table } => {
                tables.iter_mut().for_each(Table::close);
                tables[usize::from(table) - 1].is_open = true;
                self.whereabouts.iter_mut().for_each(|it| (it.seat, it.looks_at) = (None, None));
            }
            _ => {}
        }
        let open =
            Vec::from_iter(tables.iter().filter(|table| table.is_open).filter_map(|table| table.number));
        self.only_open_table = open.first().copied().filter(|_| open.len() == 1);
        tables.iter_mut().for_each(|table| table.is_public = table.number == self.only_open_table);
    }

    fn take_seat(&mut self, player: Player, table: u8, seat: Seat, tables: &mut [Table]) {
        if let Some((from, seat)) = self.seat_of(player) {
            tables[usize::from(from) - 1].forget_choice_of_variant(seat);
        }
        let account = self.home_of(player).and_then(|home| tables[usize::from(home) - 1].ledger.take(player));
        let to = &mut tables[usize::from(table) - 1];
        to.ledger.put(seat, account.unwrap_or(Account::new(player, to.options.time_bank_seconds)));
        let whereabouts = self.whereabouts_mut(player);
        (whereabouts.home, whereabouts.seat) = (Some(table), Some(seat));
        self.look_at(player, Some(table), tables);
    }

    fn look_at(&mut self, player: Player, table: Option<u8>, tables: &mut [Table]) {
        if let Some(before) = std::mem::replace(&mut self.whereabouts_mut(player).looks_at, table) {
            tables[usize::from(before) - 1].viewers.retain(|other| *other != player);
        }
        self.watching_the_field.retain(|other| *other != player);
        match table {
            Some(table) => tables[usize::from(table) - 1].viewers.push(player),
            None => self.watching_the_field.push(player),
        }
        if self.watching_the_field.len() > MOST_WATCHING_THE_FIELD {
            self.watching_the_field.remove(0);
        }
    }

    fn begin_round(&mut self, hand_for_hand: bool, may_deal: bool, tables: &mut [Table]) {
        (self.hand_for_hand, self.round_is_fresh, self.round) = (hand_for_hand, may_deal, self.round + 1);
        tables.iter_mut().for_each(|table| table.may_deal_in_round = may_deal);
    }

    /// For those who start, whose accounts are all in the first table's ledger.
    fn charge_entries(&mut self, tables: &mut [Table]) {
        for account in tables[0].ledger.accounts_mut() {
            (account.entry.paid, account.entry.bounty) =
                (self.price_of_entry(account.bought), self.terms.bounty);
            self.whereabouts_mut(account.player).home = Some(1);
        }
        self.count(tables);
    }

    fn count(&mut self, tables: &[Table]) {
        let count = |test: fn(&Account) -> bool| {
            tables.iter().flat_map(|table| table.ledger.accounts()).filter(|account| test(account)).count()
                as u8
        };
        (self.entries, self.left, self.placed) =
            (count(|_| true), count(|it| !it.is_out()), count(|it| it.place.is_some()));
    }

    fn update(&self, player: Player, tables: &mut [Table], change: impl FnOnce(&mut Account)) {
        let ledger = self.home_of(player).map(|home| &mut tables[usize::from(home) - 1].ledger);
        ledger.and_then(|ledger| ledger.of_mut(player)).map(change);
    }

    #[inline]
    fn whereabouts(&self, player: Player) -> Whereabouts {
        self.whereabouts.get(player.0 as usize).copied().unwrap_or_default()
    }

    fn whereabouts_mut(&mut self, player: Player) -> &mut Whereabouts {
        let index = player.0 as usize;
        self.whereabouts.resize(self.whereabouts.len().max(index + 1), Whereabouts::default());
        &mut self.whereabouts[index]
    }
}
