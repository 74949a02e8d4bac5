//! Everyone's result, and who pays whom or who won which prize. Chips in the pot count as still in their
//! stack, so each row adds up.

use parlor_core::csv::cell;
use parlor_core::transfers::{Transfer, settle};
use parlor_core::{Player, ViewerHistory};
use serde_json::json;

use super::amounts::Amounts;
use crate::{Chips, Holdem, Standing};

/// Its amounts are whole, as everywhere in the API.
pub(super) fn json(_: &Holdem, known: &ViewerHistory<Holdem>) -> String {
    let row = |standing @ &Standing {
                   player, bought, cashed_out, stack, in_pot, net, place, prize, ..
               }| {
        let (name, stack) = (known.name_of(player), stack + in_pot);
        let mut row = json!({
            "player": player, "name": name, "bought": bought, "cashed_out": cashed_out, "stack": stack, "net": net,
            "place": place, "prize": prize,
        });
        if has_price(known) {
            (row["paid"], row["bounties"]) =
                (json!(standing.paid), json!(standing.bounties.unwrap_or_default()));
        }
        row
    };
    let mut ledger =
        json!({"rows": Vec::from_iter(known.view.standings.iter().map(row)), "transfers": transfers(known)});
    if let Some(unit) = &known.options.unit {
        ledger["unit"] = json!(unit);
    }
    ledger.to_string()
}

/// One row a player, so that it sorts and sums. The byte order mark tells Excel that it is UTF-8.
pub(super) fn csv(_: &Holdem, known: &ViewerHistory<Holdem>) -> String {
    let names = super::names::distinct(known, str::to_owned);
    let name = |player: Player| names.get(&player).map_or("", String::as_str);
    let (amounts, transfers) = (Amounts(known.options.unit.as_ref()), transfers(known));
    let (amount, heading) = (|chips| amounts.number(chips), |name| amounts.heading(name));
    let maybe = |chips: Option<Chips>| chips.map(amount).unwrap_or_default();
    let cells = |row: &Standing| {
        let debts = transfers.iter().filter(|transfer| transfer.from == row.player);
        let pays =
            Vec::from_iter(debts.map(|debt| format!("{} to {}", amounts.signed(debt.amount), name(debt.to))));
        let (stack, pays) = (row.stack + row.in_pot, ("Pays".to_owned(), cell(&pays.join(" and "))));
        let result = (heading("Net"), row.result().map(|net| amounts.signed(net)).unwrap_or_default());
        let place = ("Place".to_owned(), row.place.map(|place| place.to_string()).unwrap_or_default());
        let prize = (heading("Prize"), maybe(row.prize));
        let mut cells = vec![("Player".to_owned(), cell(name(row.player)))];
        cells.extend(if known.options.tournament.is_none() {
            let chips = [("Bought", row.bought), ("Cashed out", row.cashed_out), ("Stack", stack)];
            chips
                .map(|(name, chips)| (heading(name), amount(chips)))
                .into_iter()
                .chain([result, pays])
                .collect()
        } else if has_price(known) {
            let bounties = (heading("Bounties"), amount(row.bounties.unwrap_or_default()));
            vec![place, (heading("Paid"), maybe(row.paid)), prize, bounties, result, pays]
        } else {
            vec![
                place,
                ("Bought".to_owned(), row.bought.to_string()),
                ("Stack".to_owned(), stack.to_string()),
                prize,
            ]
        });
        cells.into_iter().unzip::<_, _, Vec<_>, Vec<_>>()
    };
    let (headings, rows): (Vec<_>, Vec<_>) = known.view.standings.iter().map(cells).unzip();
    let lines = headings.iter().take(1).chain(&rows).map(|cells| cells.join(",") + "\r\n");
    format!("\u{feff}{}", String::from_iter(lines))
}

/// Whether a tournament is played for anything but its chips.
fn has_price(known: &ViewerHistory<Holdem>) -> bool {
    let terms = known.options.tournament.as_ref();
    terms.is_some_and(|it| it.buy_in.is_some() || !it.bounty.is_zero() || it.add_on.is_some())
}

/// Until a tournament has ended, only one that is played for its chips has any.
fn transfers(known: &ViewerHistory<Holdem>) -> Vec<Transfer<Player>> {
    let standings = || known.view.standings.iter();
    match standings().map(|row| Some((row.player, row.result()?))).collect::<Option<Vec<_>>>() {
        Some(results) => settle(results.into_iter()),
        None if has_price(known) => Vec::new(),
        None => settle(standings().map(|row| (row.player, row.net))),
    }
}
