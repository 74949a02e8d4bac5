use std::ops::RangeInclusive;

pub(crate) const LARGEST_STACK: u64 = 1_000_000_000_000;

pub(super) fn within(name: &str, value: u64, allowed: RangeInclusive<u64>) -> Result<(), String> {
    if allowed.contains(&value) {
        return Ok(());
    }
    let (least, most) = allowed.into_inner();
    Err(format!("`{name}` must be from {least} to {most}."))
}

pub(super) fn require(holds: bool, rule: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(rule.to_owned()) }
}
