//! A note that one person has paid another. Parlor itself moves no money.

use parlor_core::{Timestamp, Unit};
use parlor_lobby::UserId;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
pub struct Payment {
    /// Counted from 1 in each club.
    pub number: u32,
    pub at: Timestamp,
    pub from: UserId,
    pub to: UserId,
    pub amount: i64,
    pub unit: Unit,
    /// Whether it was one of the suggested transfers, or a part of one.
    pub suggested: bool,
    pub marked_by: UserId,
    /// A payment that was undone stays in the list, and counts for nothing.
    pub undone_by: Option<UserId>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema, TS)]
pub struct NewPayment {
    pub from: UserId,
    pub to: UserId,
    pub amount: i64,
    pub unit: Unit,
    /// The `last_payment` of the books that you were looking at. If the same payment has been marked since,
    /// by anyone, it is not marked again.
    pub seen: u32,
}
