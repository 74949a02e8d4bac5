mod limits;
mod stakes;
mod tournament;

pub(crate) use limits::LARGEST_STACK;
use limits::{require, within};
use parlor_core::{Rejection, Unit};
use serde::{Deserialize, Serialize};
pub use stakes::Stakes;
pub(crate) use tournament::Period;
pub use tournament::{AddOn, Tournament};
use ts_rs::TS;

use crate::Chips;
use crate::seat_set::MOST_SEATS;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(from = "Given")]
#[non_exhaustive]
pub struct Options {
    pub variant: Variant,
    /// At each table.
    pub seats: u8,
    /// More than one needs a tournament.
    pub tables: u8,
    /// How amounts are written: a cash game's chips, or a tournament's buy-ins and prizes.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub unit: Option<Unit>,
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
    /// The players take turns to choose each orbit's variant from these. `variant` is the first orbit's.
    pub dealers_choice: Vec<Variant>,
    pub bomb_pot: Option<BombPots>,
    /// What each other player pays to whoever wins a hand of hold'em with a seven and a deuce, and shows them.
    pub seven_deuce: Chips,
    /// After a hand that ended early, its players may ask for the cards that would have come.
    pub rabbit_hunt: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Variant {
    #[default]
    NoLimitHoldem,
    PotLimitOmaha,
    PotLimitOmahaHiLo,
}

/// A hand in which everyone pays `ante`, there are no blinds, and the betting starts on the flop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct BombPots {
    pub ante: Chips,
    /// One hand in so many is a bomb pot. With 0, only those that the host calls are.
    #[serde(default)]
    pub every: u32,
    #[serde(default)]
    pub double_board: bool,
}

const MOST_PLAYERS: u8 = 200;
const LEVEL_MULTIPLES: [u64; 20] =
    [1, 2, 3, 4, 6, 8, 10, 15, 20, 30, 40, 60, 80, 100, 150, 200, 300, 400, 600, 1000];

/// The options as a host writes them. What is left out follows from the rest.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "an object of hold'em options")]
struct Given {
    variant: Variant,
    seats: Option<u8>,
    tables: Option<u8>,
    unit: Option<Unit>,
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
    dealers_choice: Vec<Variant>,
    bomb_pot: Option<BombPots>,
    seven_deuce: Chips,
    rabbit_hunt: bool,
}

impl Options {
    pub(crate) fn stakes(&self) -> Stakes {
        Stakes { small_blind: self.small_blind, big_blind: self.big_blind, ante: self.ante }
    }

    /// The unit in which chips are written. A tournament's chips have none.
    pub(crate) fn unit_of_chips(&self) -> Option<&Unit> {
        self.unit.as_ref().filter(|_| self.tournament.is_none())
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
        self.unit.as_ref().map_or(Ok(()), Unit::check)?;
        let choices = &self.dealers_choice;
        let is_repeated = |index| choices[..index].contains(&choices[index]);
        require(
            choices.is_empty() || choices.len() > 1 && !(0..choices.len()).any(is_repeated),
            "`dealers_choice` lists two or more different variants.",
        )?;
        within("seven_deuce", self.seven_deuce.0, 0..=LARGEST_STACK)?;
        if let Some(BombPots { ante, every, .. }) = self.bomb_pot {
            within("ante", ante.0, 1..=LARGEST_STACK).map_err(|fault| format!("In `bomb_pot`, {fault}"))?;
            require(every != 1, "In `bomb_pot`, `every` cannot be 1, or the button would never move.")?;
        }
        within("tables", self.tables.into(), 1..=u64::from(MOST_PLAYERS / self.seats))?;
        let Some(tournament) = &self.tournament else {
            return require(self.tables == 1, "Only a `tournament` can have several `tables`.");
        };
        let is_plain = self.bomb_pot.is_none() && self.seven_deuce.is_zero();
        require(is_plain, "`bomb_pot` and `seven_deuce` are for cash games.")?;
        tournament.validate()
    }
}

impl Variant {
    pub(crate) fn hole_cards(self) -> usize {
        if self.is_omaha() { 4 } else { 2 }
    }

    /// Omaha is always played pot-limit.
    #[inline]
    pub(crate) fn is_omaha(self) -> bool {
        self != Self::NoLimitHoldem
    }

    #[inline]
    pub(crate) fn has_low(self) -> bool {
        self == Self::PotLimitOmahaHiLo
    }
}

impl Default for Options {
    fn default() -> Self {
        Given::default().into()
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
            tables: given.tables.unwrap_or(1),
            unit: given.unit,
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
            dealers_choice: given.dealers_choice,
            bomb_pot: given.bomb_pot,
            seven_deuce: given.seven_deuce,
            rabbit_hunt: given.rabbit_hunt,
        }
    }
}
