use std::ops::RangeInclusive;

use parlor_core::Rejection;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Chips;
use crate::seat_set::MOST_SEATS;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(from = "Given")]
#[non_exhaustive]
pub struct Options {
    pub variant: Variant,
    pub seats: u8,
    /// What each player sits down with, and what a rebuy brings.
    pub stack: Chips,
    /// A top-up may bring a stack to this.
    pub max_stack: Chips,
    pub small_blind: Chips,
    pub big_blind: Chips,
    pub ante: Chips,
    /// The big blind alone posts `ante`.
    pub big_blind_ante: bool,
    pub straddle: bool,
    pub turn_seconds: u32,
    /// Extra time for each player, for the whole game.
    pub time_bank_seconds: u32,
    /// Between hands.
    pub pause_seconds: u32,
    /// The host approves all chips bought after the start.
    pub approvals: bool,
    /// At showdown, ask whoever has a real choice between showing and mucking.
    pub choose_to_show: bool,
    /// Ask all-in players whether to deal the rest of the board twice.
    pub run_it_twice: bool,
    pub tournament: Option<Tournament>,
    /// Commit to every card before it is dealt.
    pub checkable_deals: bool,
    /// When the game ends, open the seeds. That proves the shuffles, and shows every folded hand.
    pub open_seeds: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Variant {
    #[default]
    NoLimitHoldem,
    PotLimitOmaha,
}

/// No rebuys and no late entry. It ends when one player is left.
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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Stakes {
    pub small_blind: Chips,
    pub big_blind: Chips,
    #[serde(default)]
    pub ante: Chips,
}

pub(crate) const LARGEST_STACK: u64 = 1_000_000_000_000;
const MOST_LEVELS: u64 = 100;
const LEVEL_MULTIPLES: [u64; 20] =
    [1, 2, 3, 4, 6, 8, 10, 15, 20, 30, 40, 60, 80, 100, 150, 200, 300, 400, 600, 1000];

/// The options as a host writes them. What is left out follows from the rest.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "an object of hold'em options")]
struct Given {
    variant: Variant,
    seats: Option<u8>,
    stack: Option<Chips>,
    max_stack: Option<Chips>,
    small_blind: Option<Chips>,
    big_blind: Option<Chips>,
    ante: Chips,
    big_blind_ante: bool,
    straddle: bool,
    turn_seconds: Option<u32>,
    time_bank_seconds: u32,
    pause_seconds: Option<u32>,
    approvals: bool,
    choose_to_show: bool,
    run_it_twice: bool,
    tournament: Option<Tournament>,
    checkable_deals: Option<bool>,
    open_seeds: bool,
}

impl Options {
    pub(crate) fn stakes(&self) -> Stakes {
        Stakes { small_blind: self.small_blind, big_blind: self.big_blind, ante: self.ante }
    }

    pub(crate) fn at_first_level(mut self) -> Self {
        if let Some(tournament) = &mut self.tournament {
            tournament.level = None;
            if let Some(first) = tournament.levels.first() {
                (self.small_blind, self.big_blind, self.ante) =
                    (first.small_blind, first.big_blind, first.ante);
            }
        }
        self
    }

    pub(crate) fn check(&self) -> Result<(), Rejection> {
        let invalid = |message| Rejection::invalid("bad_options", message);
        self.validate().map_err(invalid)
    }

    fn validate(&self) -> Result<(), String> {
        within("seats", self.seats.into(), 2..=MOST_SEATS as u64)?;
        self.stakes().validate()?;
        within("stack", self.stack.0, 1..=LARGEST_STACK)?;
        within("max_stack", self.max_stack.0, self.stack.0..=LARGEST_STACK)?;
        within("turn_seconds", self.turn_seconds.into(), 1..=86_400)?;
        within("time_bank_seconds", self.time_bank_seconds.into(), 0..=3600)?;
        within("pause_seconds", self.pause_seconds.into(), 0..=86_400)?;
        if self.open_seeds && !self.checkable_deals {
            return Err("`open_seeds` needs `checkable_deals`.".to_owned());
        }
        let Some(tournament) = &self.tournament else { return Ok(()) };
        within("level_minutes", tournament.level_minutes.into(), 1..=240)?;
        if tournament.levels.len() as u64 > MOST_LEVELS {
            return Err(format!("A tournament may have at most {MOST_LEVELS} `levels`."));
        }
        if let Some(level) = tournament.level {
            within("level", level.into(), 1..=tournament.levels.len() as u64)?;
        }
        let mut levels = (1..).zip(&tournament.levels);
        levels.try_for_each(|(level, stakes)| {
            stakes.validate().map_err(|fault| format!("In level {level}, {fault}"))
        })
    }
}

impl Variant {
    pub(crate) fn hole_cards(self) -> usize {
        match self {
            Self::NoLimitHoldem => 2,
            Self::PotLimitOmaha => 4,
        }
    }
}

impl Tournament {
    pub(crate) fn minutes_at_start(&self) -> u32 {
        self.levels_passed().saturating_mul(self.level_minutes)
    }

    fn levels_passed(&self) -> u32 {
        self.level.map_or(0, |level| level.saturating_sub(1))
    }
}

impl Stakes {
    /// The small blind defaults to half the big one.
    pub(crate) fn new(small_blind: Option<Chips>, big_blind: Chips, ante: Chips) -> Self {
        Self { small_blind: small_blind.unwrap_or(Chips((big_blind.0 / 2).max(1))), big_blind, ante }
    }

    pub(crate) fn validate(self) -> Result<(), String> {
        within("big_blind", self.big_blind.0, 1..=LARGEST_STACK)?;
        within("small_blind", self.small_blind.0, 1..=self.big_blind.0)?;
        within("ante", self.ante.0, 0..=LARGEST_STACK)
    }

    /// Stakes stop rising at the largest stack. One that is already above it is kept, for `check` to refuse.
    fn times(self, multiple: u64) -> Self {
        let scaled = |chips: Chips| Chips(chips.0.saturating_mul(multiple).min(LARGEST_STACK.max(chips.0)));
        Self {
            small_blind: scaled(self.small_blind),
            big_blind: scaled(self.big_blind),
            ante: scaled(self.ante),
        }
    }
}

impl Default for Options {
    fn default() -> Self {
        Given::default().into()
    }
}

impl Default for Tournament {
    fn default() -> Self {
        Self { level_minutes: 10, levels: Vec::new(), level: None }
    }
}

impl From<Given> for Options {
    fn from(mut given: Given) -> Self {
        // Nothing is checked yet. Defaults are capped, so that `check` names the amount that the host wrote.
        let doubled = given.small_blind.map(|small| Chips(small.0.saturating_mul(2).clamp(1, LARGEST_STACK)));
        let mut stakes =
            Stakes::new(given.small_blind, given.big_blind.or(doubled).unwrap_or(Chips(10)), given.ante);
        if let Some(tournament) = &mut given.tournament {
            if tournament.levels.is_empty() {
                tournament.levels.extend(LEVEL_MULTIPLES.map(|multiple| stakes.times(multiple)));
            }
            stakes = tournament.levels.get(tournament.levels_passed() as usize).copied().unwrap_or(stakes);
        }
        let stack = given.stack.unwrap_or(Chips(stakes.big_blind.0.saturating_mul(100).min(LARGEST_STACK)));
        Self {
            variant: given.variant,
            seats: given.seats.unwrap_or(MOST_SEATS as u8),
            stack,
            max_stack: given.max_stack.unwrap_or(stack),
            small_blind: stakes.small_blind,
            big_blind: stakes.big_blind,
            ante: stakes.ante,
            big_blind_ante: given.big_blind_ante,
            straddle: given.straddle,
            turn_seconds: given.turn_seconds.unwrap_or(30),
            time_bank_seconds: given.time_bank_seconds,
            pause_seconds: given.pause_seconds.unwrap_or(5),
            approvals: given.approvals,
            choose_to_show: given.choose_to_show,
            run_it_twice: given.run_it_twice,
            tournament: given.tournament,
            checkable_deals: given.checkable_deals.unwrap_or(true),
            open_seeds: given.open_seeds,
        }
    }
}

fn within(name: &str, value: u64, allowed: RangeInclusive<u64>) -> Result<(), String> {
    if allowed.contains(&value) {
        return Ok(());
    }
    let (least, most) = allowed.into_inner();
    Err(format!("`{name}` must be from {least} to {most}."))
}
