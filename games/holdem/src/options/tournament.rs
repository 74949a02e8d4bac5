//! A tournament's terms, and the schedule that follows from them.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::limits::{LARGEST_STACK, require, within};
use super::stakes::Stakes;
use crate::Chips;

const MOST_LEVELS: u64 = 100;
/// With the limit on entries, this keeps all the chips in play exact in JavaScript.
const MOST_REBUYS: u64 = 20;
const MOST_PRIZES: usize = 50;

/// It ends when one player is left. `buy_in`, `bounty` and an add-on's `price` are in the room's unit, and are not chips.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Tournament {
    pub level_minutes: u32,
    /// The last one lasts to the end. Left empty, they rise from the room's blinds.
    pub levels: Vec<Stakes>,
    /// Where the clock stands, from 1, if it is past the first level. A fork starts there.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub level: Option<u32>,
    /// What an entry or a rebuy adds to the prizes. Without it, that is the chips which it brings.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub buy_in: Option<Chips>,
    /// Paid on top of each buy-in, and won by knocking that player out.
    pub bounty: Chips,
    /// Percentages, from the first place down.
    pub prizes: Vec<u8>,
    /// Late entry and rebuys are open through this level, and the break after it.
    pub open_levels: u32,
    /// For each player.
    pub rebuys: u8,
    /// Offered once to each player, in a break after the last open level.
    pub add_on: Option<AddOn>,
    /// There is a break after every so many levels, or never if this is 0.
    pub break_every: u32,
    pub break_minutes: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct AddOn {
    pub chips: Chips,
    pub price: Chips,
}

/// A level, or the break after it. Times are minutes on the tournament's clock.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Period {
    /// From 1.
    pub level: u32,
    pub is_break: bool,
    pub begins_at: u32,
    /// `None` for the last level.
    pub ends_at: Option<u32>,
}

impl Tournament {
    pub(crate) fn period_at(&self, minute: u32) -> Period {
        let mut period = self.level_from(1, 0);
        while let Some(end) = period.ends_at.filter(|end| *end <= minute) {
            period = if !period.is_break && self.has_break_after(period.level) {
                Period { is_break: true, begins_at: end, ends_at: Some(end + self.break_minutes), ..period }
            } else {
                self.level_from(period.level + 1, end)
            };
        }
        period
    }

    pub(crate) fn last_minute(&self) -> u32 {
        self.period_at(u32::MAX).begins_at
    }

    pub(crate) fn minute_at_start(&self) -> u32 {
        let length = |level| self.level_minutes + u32::from(self.has_break_after(level)) * self.break_minutes;
        (1..=self.levels_passed()).map(length).sum()
    }

    pub(super) fn levels_passed(&self) -> u32 {
        self.level.map_or(0, |level| level.saturating_sub(1))
    }

    pub(super) fn validate(&self) -> Result<(), String> {
        let levels = self.levels.len() as u64;
        within("level_minutes", self.level_minutes.into(), 1..=240)?;
        if levels > MOST_LEVELS {
            return Err(format!("A tournament may have at most {MOST_LEVELS} `levels`."));
        }
        within("level", self.level.unwrap_or(1).into(), 1..=levels)?;
        for (level, stakes) in (1..).zip(&self.levels) {
            stakes.validate().map_err(|fault| format!("In level {level}, {fault}"))?;
        }
        within("buy_in", self.buy_in.unwrap_or_default().0, 0..=LARGEST_STACK)?;
        within("bounty", self.bounty.0, 0..=LARGEST_STACK)?;
        within("open_levels", self.open_levels.into(), 0..=levels - 1)?;
        within("rebuys", self.rebuys.into(), 0..=MOST_REBUYS)?;
        within("break_every", self.break_every.into(), 0..=MOST_LEVELS)?;
        within("break_minutes", self.break_minutes.into(), 1..=120)?;
        if let Some(AddOn { chips, price }) = self.add_on {
            within("chips", chips.0, 1..=LARGEST_STACK)?;
            within("price", price.0, 0..=LARGEST_STACK)?;
        }
        let needs_open_levels = self.rebuys > 0 || self.add_on.is_some();
        require(self.open_levels > 0 || !needs_open_levels, "`rebuys` and `add_on` need `open_levels`.")?;
        let prizes = &self.prizes;
        require(
            prizes.len() <= MOST_PRIZES
                && prizes.is_sorted_by(|higher, lower| higher >= lower && *lower > 0)
                && prizes.iter().map(|share| u32::from(*share)).sum::<u32>() == 100,
            "`prizes` are up to 50 percentages that add up to 100, with the largest first.",
        )
    }

    fn has_break_after(&self, level: u32) -> bool {
        level.is_multiple_of(self.break_every) || self.add_on.is_some() && level == self.open_levels
    }

    fn level_from(&self, level: u32, begins_at: u32) -> Period {
        let is_last = level as usize >= self.levels.len();
        Period {
            level,
            is_break: false,
            begins_at,
            ends_at: (!is_last).then(|| begins_at + self.level_minutes),
        }
    }
}

impl Default for Tournament {
    fn default() -> Self {
        Self {
            level_minutes: 10,
            levels: Vec::new(),
            level: None,
            buy_in: None,
            bounty: Chips::ZERO,
            prizes: vec![100],
            open_levels: 0,
            rebuys: 0,
            add_on: None,
            break_every: 0,
            break_minutes: 5,
        }
    }
}
