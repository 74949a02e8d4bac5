//! What each person is owed across all nights, who should pay whom, and marking that as paid.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use parlor_core::transfers::settle;
use parlor_core::{Rejection, Timestamp, Unit};
use parlor_lobby::UserId;
use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use crate::books::Books;
use crate::club::Club;
use crate::night::Night;
use crate::payment::{NewPayment, Payment};

const MOST_PAYMENTS: u32 = 10_000;
/// Larger amounts are not exact in JavaScript.
const LARGEST_PAYMENT: i64 = (1 << 53) - 1;
/// The search for the fewest transfers takes some milliseconds, so it is made only for the units used last.
const MOST_UNITS_SETTLED: usize = 8;

#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct Balances {
    pub unit: Unit,
    /// Everyone who is not even, with whoever is owed most first.
    pub open: Vec<Balance>,
    /// Payments that would leave everyone even.
    pub transfers: Vec<Debt>,
}

#[derive(Debug, PartialEq, Eq, Serialize, JsonSchema, TS)]
pub struct Balance {
    pub person: UserId,
    /// Positive for someone who is owed.
    pub amount: i64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema, TS)]
pub struct Debt {
    pub from: UserId,
    pub to: UserId,
    pub amount: i64,
}

/// The nights and payments that count, in one unit.
#[derive(Default)]
struct Account<'a> {
    nights: Vec<&'a Night>,
    payments: Vec<&'a Payment>,
}

impl Books {
    /// One for each unit, the one that was played last first.
    pub fn balances(&self) -> Vec<Balances> {
        let mut accounts = Vec::from_iter(self.accounts());
        accounts.sort_by_key(|(_, account)| Reverse(account.last_night()));
        let balances = accounts.into_iter().enumerate().map(|(index, (unit, account))| {
            let open = account
                .after(&account.payments)
                .map(|(person, amount)| Balance { person: person.clone(), amount });
            let mut open = Vec::from_iter(open);
            open.sort_by_key(|balance| Reverse(balance.amount));
            let transfers = if index < MOST_UNITS_SETTLED { account.transfers() } else { Vec::new() };
            Balances { unit: unit.clone(), open, transfers }
        });
        balances.collect()
    }

    /// The payment to store, or `None` if it has been marked already.
    pub fn pay(&self, by: &UserId, new: &NewPayment, now: Timestamp) -> Result<Option<Payment>, Rejection> {
        let (from, to) = (self.club.person_of(&new.from), self.club.person_of(&new.to));
        self.club.require_party(by, [from, to])?;
        if from == to || !(1..=LARGEST_PAYMENT).contains(&new.amount) {
            return Err(Rejection::invalid(
                "bad_payment",
                "A payment is an amount above zero, between two people.",
            ));
        }
        let users = self.users();
        if !users.contains(&from) || !users.contains(&to) {
            return Err(Club::no_such_person());
        }
        let is_between_them = |old: &&Payment| old.from == *from && old.to == *to && old.unit == new.unit;
        match self.payments.iter().filter(is_between_them).rfind(|old| old.number > new.seen) {
            Some(old) if old.amount == new.amount && old.undone_by.is_none() => return Ok(None),
            Some(_) => return Err(stale()),
            None if new.seen > self.club.payments => return Err(stale()),
            None => {}
        }
        let Some(account) = self.accounts().remove(&new.unit) else {
            return Err(Rejection::invalid("bad_payment", "The club has no balances in that unit."));
        };
        if self.club.payments >= MOST_PAYMENTS {
            return Err(Rejection::conflict(
                "club_full",
                format!("A club records at most {MOST_PAYMENTS} payments."),
            ));
        }
        let is_part = |debt: &Debt| debt.from == *from && debt.to == *to && debt.amount >= new.amount;
        Ok(Some(Payment {
            number: self.club.payments + 1,
            at: now,
            from: from.clone(),
            to: to.clone(),
            amount: new.amount,
            unit: new.unit.clone(),
            suggested: account.transfers().iter().any(is_part),
            marked_by: by.clone(),
            undone_by: None,
        }))
    }

    fn accounts(&self) -> BTreeMap<&Unit, Account<'_>> {
        let mut accounts = BTreeMap::<_, Account<'_>>::new();
        for (unit, night) in self.counted().filter_map(|night| Some((night.unit.as_ref()?, night))) {
            accounts.entry(unit).or_default().nights.push(night);
        }
        for payment in self.payments.iter().filter(|payment| payment.undone_by.is_none()) {
            accounts.entry(&payment.unit).or_default().payments.push(payment);
        }
        accounts
    }
}

impl Club {
    /// A payment is marked, or undone, by one of its two people or by an admin.
    pub fn require_party(&self, user: &UserId, parties: [&UserId; 2]) -> Result<(), Rejection> {
        self.require_member(user)?;
        let is_party = parties.iter().any(|party| self.person_of(party) == self.person_of(user));
        if is_party || self.require_admin(user).is_ok() {
            return Ok(());
        }
        Err(Rejection::forbidden("not_your_payment", "Only the two people, or an admin, can do that."))
    }
}

impl<'a> Account<'a> {
    fn last_night(&self) -> Option<Timestamp> {
        self.nights.last().map(|night| night.finished_at)
    }

    /// The balances that are not zero after all the nights and these payments.
    fn after(&self, payments: &[&'a Payment]) -> impl Iterator<Item = (&'a UserId, i64)> + use<'a> {
        let results =
            self.nights.iter().flat_map(|night| &night.results).map(|it| (&it.person, i128::from(it.net)));
        let paid = payments
            .iter()
            .flat_map(|it| [(&it.from, i128::from(it.amount)), (&it.to, -i128::from(it.amount))]);
        let mut sums = BTreeMap::<_, i128>::new();
        results.chain(paid).for_each(|(person, amount)| *sums.entry(person).or_default() += amount);
        let narrow = |sum: i128| sum.clamp((-i64::MAX).into(), i64::MAX.into()) as i64;
        sums.into_iter().filter(|(_, sum)| *sum != 0).map(move |(person, sum)| (person, narrow(sum)))
    }

    /// Paying one suggested transfer must not change whom the others pay. So the transfers are those of the time
    /// of the last night, or of the last payment that was not suggested, less what has been paid since.
    fn transfers(&self) -> Vec<Debt> {
        let is_settled_before =
            |payment: &&Payment| !payment.suggested || Some(payment.at) < self.last_night();
        let (before, since) = self
            .payments
            .split_at(self.payments.iter().rposition(is_settled_before).map_or(0, |last| last + 1));
        let mut debts = self.settle(before);
        for payment in since {
            match debts.iter_mut().find(|debt| debt.from == payment.from && debt.to == payment.to) {
                Some(debt) if debt.amount >= payment.amount => debt.amount -= payment.amount,
                _ => return self.settle(&self.payments),
            }
        }
        debts.retain(|debt| debt.amount > 0);
        debts
    }

    fn settle(&self, payments: &[&'a Payment]) -> Vec<Debt> {
        let transfers = settle(self.after(payments)).into_iter();
        transfers
            .map(|it| Debt { from: it.from.clone(), to: it.to.clone(), amount: it.amount.cast_signed() })
            .collect()
    }
}

fn stale() -> Rejection {
    Rejection::conflict(
        "stale",
        "The payments between these two have just changed. Look again before you mark this.",
    )
    .with("reason", "payments")
}
