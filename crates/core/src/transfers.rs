//! Who pays whom, so that everyone ends even.

use std::cmp::Reverse;

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Transfer<P> {
    pub from: P,
    pub to: P,
    pub amount: u64,
}

/// A person and their net result.
type Balance<P> = (P, i64);

/// The exact search visits every subset of those who are up or down.
const MOST_FOR_EXACT_SEARCH: usize = 16;

/// A group that sums to zero settles in one transfer fewer than its size, so more groups mean fewer transfers.
pub fn settle<P: Copy + Eq>(balances: impl Iterator<Item = Balance<P>>) -> Vec<Transfer<P>> {
    let mut open = Vec::from_iter(balances.filter(|&(_, net)| net != 0));
    let mut transfers = Vec::new();
    while open.len() > MOST_FOR_EXACT_SEARCH
        && let Some(transfer) = pay_largest_debt(&mut open)
    {
        transfers.push(transfer);
    }
    for mut group in even_groups(&open) {
        transfers.extend(std::iter::from_fn(|| pay_largest_debt(&mut group)));
    }
    transfers
}

/// Pays someone who is owed exactly that much, or else whoever is owed most.
fn pay_largest_debt<P: Copy + Eq>(open: &mut Vec<Balance<P>>) -> Option<Transfer<P>> {
    let &(from, debt) = open.iter().filter(|(_, net)| *net < 0).min_by_key(|(_, net)| *net)?;
    let creditors = open.iter().filter(|(_, net)| *net > 0);
    let &(to, credit) = creditors.min_by_key(|(_, net)| (*net != -debt, Reverse(*net)))?;
    // Both balances move toward zero, so neither can overflow.
    let amount = credit.min(-debt);
    open.retain_mut(|(player, net)| {
        *net += amount * (i64::from(*player == from) - i64::from(*player == to));
        *net != 0
    });
    Some(Transfer { from, to, amount: amount.unsigned_abs() })
}

/// Splits the balances into as many groups that sum to zero as there can be.
fn even_groups<P: Copy>(open: &[Balance<P>]) -> Vec<Vec<Balance<P>>> {
    let count = open.len().min(MOST_FOR_EXACT_SEARCH);
    let members = |subset: usize| (0..count).filter(move |member| subset >> member & 1 == 1);
    let is_even = |subset| members(subset).map(|member| i128::from(open[member].1)).sum::<i128>() == 0;
    let mut most_groups = vec![0_u8; 1 << count];
    for subset in 1..most_groups.len() {
        let smaller = members(subset).map(|member| most_groups[subset ^ 1 << member]).max();
        most_groups[subset] = smaller.unwrap_or(0) + u8::from(is_even(subset));
    }
    let (mut rest, mut groups, mut group) = (most_groups.len() - 1, Vec::new(), Vec::new());
    while let Some(member) = members(rest).max_by_key(|member| most_groups[rest ^ 1 << member]) {
        group.push(open[member]);
        rest ^= 1 << member;
        if is_even(rest) {
            groups.push(std::mem::take(&mut group));
        }
    }
    groups
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Player, Random};

    /// How many transfers it takes, having checked that they leave everyone even.
    fn count(nets: &[i64]) -> usize {
        let transfers = settle((0..).map(Player).zip(nets.iter().copied()));
        let mut left = nets.to_vec();
        for Transfer { from, to, amount } in &transfers {
            left[from.0 as usize] += amount.cast_signed();
            left[to.0 as usize] -= amount.cast_signed();
        }
        assert!(left.iter().all(|&net| net == 0), "{nets:?} leaves {left:?}");
        transfers.len()
    }

    /// Tries every way to hand the first balance on to someone else.
    fn fewest(nets: &[i64]) -> usize {
        let [first, rest @ ..] = nets else { return 0 };
        let handed_to = |other: usize| {
            let mut rest = rest.to_vec();
            rest[other] += first;
            1 + fewest(&rest)
        };
        if *first == 0 { fewest(rest) } else { (0..rest.len()).map(handed_to).min().unwrap() }
    }

    fn random_nets(people: usize, random: &mut Random) -> Vec<i64> {
        let mut nets = Vec::from_iter((1..people).map(|_| i64::from(random.below(19)) - 9));
        nets.push(-nets.iter().sum::<i64>());
        nets
    }

    #[test]
    fn no_settlement_has_fewer_transfers() {
        let mut random = Random::from_number(1);
        for round in 0..200 {
            let nets = random_nets(1 + round % 8, &mut random);
            assert_eq!(count(&nets), fewest(&nets), "{nets:?}");
        }
    }

    #[test]
    fn a_crowd_is_settled_too() {
        assert!(count(&random_nets(200, &mut Random::from_number(2))) < 200);
    }
}
