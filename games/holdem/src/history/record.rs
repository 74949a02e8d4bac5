//! One hand's fields, from TOML to an outcome.

use parlor_core::Seat;
use toml::de::{DeTable, DeValue};

use super::amount::{UNLIMITED_STACK, Unit};
use super::replay::Replay;
use super::stakes::{Stake, Stakes};
use super::step::Step;
use super::{Amount, Fault, Outcome, quoted};
use crate::Variant;
use crate::seat_set::MOST_SEATS;

pub(super) const REQUIRED_FIELDS: [&str; 6] =
    ["variant", "antes", "blinds_or_straddles", "min_bet", "starting_stacks", "actions"];

struct Fields<'a>(&'a DeTable<'a>);

/// A number as the file has it. Only stacks may be infinite, and only blinds negative.
#[derive(Clone, Copy)]
struct Number {
    size: Amount,
    negative: bool,
    infinite: bool,
}

pub(super) fn play(table: &DeTable<'_>) -> Result<Outcome, Fault> {
    let fields = Fields(table);
    let variant = fields.variant()?;
    let actions = fields.actions()?;
    let steps = Vec::from_iter(actions.iter().map(|action| Step::parse(action)));
    let bets = steps.iter().filter_map(|step| match step {
        Ok(Step::RaiseTo(_, total)) => Some(total.unit()),
        _ => None,
    });
    let (stakes, unit) = fields.stakes(variant, bets.max().unwrap_or_default())?;
    let mut replay = Replay::new(&stakes, unit);
    for ((number, action), step) in (1_u64..).zip(actions).zip(steps) {
        let played = step.and_then(|step| replay.play(&step));
        played.map_err(|rule| Fault(format!("Action {number}, {}: {rule}", quoted(action))))?;
    }
    let complete = replay.finish();
    let stack = |(seat, stake): (u8, &Stake)| {
        (stake.stack != UNLIMITED_STACK).then(|| unit.amount(replay.hand[Seat(seat)].stack))
    };
    Ok(Outcome { stacks: (0..).zip(&stakes.players).map(stack).collect(), complete })
}

impl<'a> Fields<'a> {
    fn variant(&self) -> Result<Variant, Fault> {
        match self.get("variant")?.as_str().ok_or("`variant` must be text, such as 'NT'.")? {
            "NT" => Ok(Variant::NoLimitHoldem),
            "PO" => Ok(Variant::PotLimitOmaha),
            other => Err(Fault(format!(
                "The variant {} is not supported: only 'NT' (no-limit hold'em) and 'PO' (pot-limit Omaha) are.",
                quoted(other)
            ))),
        }
    }

    fn actions(&self) -> Result<Vec<&'a str>, Fault> {
        let texts: Option<_> = self.list("actions")?.map(DeValue::as_str).collect();
        texts.ok_or_else(|| "Each of `actions` must be text, such as 'p1 f'.".into())
    }

    /// A chip is the finest unit that any amount in the hand is written in.
    fn stakes(&self, variant: Variant, unit_of_bets: Unit) -> Result<(Stakes, Unit), Fault> {
        let stacks = self.numbers("starting_stacks")?;
        let count = stacks.len();
        if !(2..=MOST_SEATS).contains(&count) {
            return Err(Fault(format!(
                "A hand has 2 to {MOST_SEATS} players, but `starting_stacks` lists {count}."
            )));
        }
        let (antes, blinds) = (self.forced("antes", count)?, self.forced("blinds_or_straddles", count)?);
        let least_bet = Number::read("min_bet", self.get("min_bet")?)?;
        let small_blind = self.get("_small_blind").ok().and_then(|it| Number::read("_small_blind", it).ok());
        let numbers = stacks.iter().chain(&antes).chain(&blinds).chain([&least_bet]).chain(&small_blind);
        let unit = numbers.map(|number| number.size.unit()).fold(unit_of_bets, Unit::max);

        let chips =
            |number: Number| if number.infinite { Ok(UNLIMITED_STACK) } else { unit.chips(number.size) };
        let stake = |index: usize| {
            let (stack, ante, blind) = (chips(stacks[index])?, chips(antes[index])?, chips(blinds[index])?);
            Ok(Stake { stack, ante, blind, out_of_position: blinds[index].negative })
        };
        let players = (0..count).map(stake).collect::<Result<Vec<_>, Fault>>()?;
        let least_bet = chips(least_bet)?;
        if least_bet.is_zero() || players.iter().any(|player| player.stack.is_zero()) {
            return Err("`min_bet` and each of `starting_stacks` must be more than 0.".into());
        }
        let trimming = self.get("ante_trimming_status").map_or(Some(false), DeValue::as_bool);
        let trims_antes = trimming.ok_or("`ante_trimming_status` must be true or false.")?;
        let missing_small_blind = small_blind.map(chips).transpose()?;
        Ok((Stakes { variant, least_bet, missing_small_blind, players, trims_antes }, unit))
    }

    /// One amount for each player. Heads-up, the file has them in reverse.
    fn forced(&self, name: &str, players: usize) -> Result<Vec<Number>, Fault> {
        let mut numbers = self.numbers(name)?;
        if numbers.len() != players {
            let count = numbers.len();
            return Err(Fault(format!(
                "`{name}` needs one amount for each of {players} players, but has {count}."
            )));
        }
        if players == 2 {
            numbers.reverse();
        }
        Ok(numbers)
    }

    fn numbers(&self, name: &str) -> Result<Vec<Number>, Fault> {
        self.list(name)?.map(|value| Number::read(name, value)).collect()
    }

    fn list(&self, name: &str) -> Result<impl Iterator<Item = &'a DeValue<'a>>, Fault> {
        let list = self.get(name)?.as_array().ok_or_else(|| Fault(format!("`{name}` must be a list.")))?;
        Ok(list.iter().map(|value| value.get_ref()))
    }

    fn get(&self, name: &str) -> Result<&'a DeValue<'a>, Fault> {
        self.0.get(name).map(|value| value.get_ref()).ok_or_else(|| Fault(format!("`{name}` is missing.")))
    }
}

impl Number {
    fn read(field: &str, value: &DeValue<'_>) -> Result<Self, Fault> {
        let text = match value {
            DeValue::Integer(integer) if integer.radix() == 10 => integer.as_str(),
            DeValue::Float(float) => float.as_str(),
            _ => return Err(Fault(format!("`{field}` takes only decimal numbers, without quotes."))),
        };
        let negated = text.strip_prefix('-').filter(|_| field == "blinds_or_straddles");
        let infinite = field == "starting_stacks" && matches!(text, "inf" | "+inf");
        let size = if infinite { Ok(Amount::default()) } else { Amount::parse(negated.unwrap_or(text)) };
        let size = size.map_err(|fault| Fault(format!("In `{field}`, {fault}")))?;
        Ok(Self { size, negative: negated.is_some(), infinite })
    }
}
