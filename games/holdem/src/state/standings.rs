//! Everyone's result, and a tournament's prizes.

use parlor_core::{Player, Seat};
use serde::Serialize;
use ts_rs::TS;

use crate::table::{Account, Table};
use crate::{Chips, Tournament};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct Standing {
    pub player: Player,
    pub bought: Chips,
    /// For someone who left, what they left with.
    pub stack: Chips,
    /// Their chips in the hand in play, which are theirs until it is decided. At another table they count in `stack`.
    pub in_pot: Chips,
    /// What the host's corrections took off the table.
    pub cashed_out: Chips,
    /// `stack`, `in_pot` and `cashed_out`, less `bought`. Everyone's add up to zero at every moment.
    pub net: i64,
    /// In a tournament, once it is known.
    pub place: Option<u8>,
    /// Where someone who is still in a tournament sits.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub table: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub table_seat: Option<Seat>,
    /// All that they paid into a tournament. This, `prize` and `bounties` are in the room's unit.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub paid: Option<Chips>,
    /// It comes with the place.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub prize: Option<Chips>,
    /// Once they have won any.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub bounties: Option<Chips>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct TournamentView {
    /// The number of players. Rebuys are not counted.
    pub entries: u8,
    pub left: u8,
    /// All that was paid in, without the bounties.
    pub pool: Chips,
    /// From the first place down.
    pub prizes: Vec<Chips>,
    pub hand_for_hand: bool,
    /// For late entries and rebuys.
    pub entry_open: bool,
    /// Those that are open.
    pub tables: Vec<TableSummary>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct TableSummary {
    pub table: u8,
    pub players: u8,
    /// The number of its latest hand.
    pub hand: u64,
}

/// A tournament as it stood between hands.
#[derive(Clone, Debug)]
pub(crate) struct Standings {
    /// Those without a place come first, in the order of their ids, so that rows seldom move.
    pub rows: Vec<Standing>,
    pub pool: Chips,
    pub prizes: Vec<Chips>,
    pub tables: Vec<TableSummary>,
}

impl Standing {
    pub(crate) fn of(account: &Account, in_pot: Chips) -> Self {
        Self {
            player: account.player,
            bought: account.bought,
            stack: account.stack,
            in_pot,
            cashed_out: account.cashed_out,
            net: account.net_with(in_pot),
            place: account.place,
            table: None,
            table_seat: None,
            paid: None,
            prize: None,
            bounties: None,
        }
    }

    /// What the player has won or lost, in the room's unit. In a tournament it needs their place.
    pub(crate) fn result(&self) -> Option<i64> {
        let Some(paid) = self.paid else { return Some(self.net) };
        Some((self.prize? + self.bounties.unwrap_or_default()).signed_difference(paid))
    }
}

impl Standings {
    pub(super) fn of_tournament(terms: &Tournament, tables: &[Table]) -> Self {
        let (mut rows, mut paid, mut bounties, mut summaries) =
            (Vec::new(), Chips::ZERO, Chips::ZERO, Vec::new());
        for (number, table) in (1..).zip(tables) {
            let seats = table.ledger.seated().map(|(seat, account)| (!account.is_out()).then_some(seat));
            let players = seats.chain(std::iter::repeat(None)).zip(table.ledger.accounts());
            let first = rows.len();
            for (seat, account @ Account { entry, .. }) in players {
                let row = Standing::of(account, table.in_pot(account.player));
                rows.push(Standing {
                    stack: row.stack + row.in_pot,
                    in_pot: Chips::ZERO,
                    table: seat.map(|_| number),
                    table_seat: seat,
                    paid: Some(entry.paid),
                    bounties: Some(entry.bounties_won).filter(|won| !won.is_zero()),
                    ..row
                });
                (paid, bounties) = (paid + entry.paid, bounties + entry.bounty + entry.bounties_won);
            }
            let players = rows[first..].iter().filter(|row| row.table.is_some()).count() as u8;
            summaries.extend(table.is_open.then_some(TableSummary {
                table: number,
                players,
                hand: table.hand_number,
            }));
        }
        rows.sort_unstable_by_key(|row| (row.place, row.player));
        let pool = paid - bounties;
        let prizes = prizes(pool, &terms.prizes[..terms.prizes.len().min(rows.len())]);
        share_out(&prizes, &mut rows);
        Self { rows, pool, prizes, tables: summaries }
    }
}

/// Each is rounded down, and the first place gets what is left. So they add up to the pool, also when there are
/// fewer players than paid places.
fn prizes(pool: Chips, percentages: &[u8]) -> Vec<Chips> {
    let share = |percent: &u8| Chips((u128::from(pool.0) * u128::from(*percent) / 100) as u64);
    let lower = Vec::from_iter(percentages.iter().skip(1).map(share));
    std::iter::once(pool - lower.iter().copied().sum()).chain(lower).collect()
}

/// Those who tie share the prizes of the places that they cover.
fn share_out(prizes: &[Chips], rows: &mut [Standing]) {
    for tied in rows.chunk_by_mut(|one, next| one.place == next.place) {
        let Some(place) = tied[0].place else { continue };
        let covered: Chips = prizes.iter().skip(usize::from(place) - 1).take(tied.len()).copied().sum();
        for (share, row) in covered.split(tied.len()).zip(tied) {
            row.prize = Some(share);
        }
    }
}
