//! Everyone's result, and who pays whom or who won which prize. Chips in the pot count as still in their
//! stack, so each row adds up.

use parlor_core::csv::cell;
use parlor_core::transfers::{Transfer, settle};
use parlor_core::{Player, ViewerHistory};
use serde_json::json;

use crate::{Chips, Holdem, Standing};

pub(super) fn json(_: &Holdem, known: &ViewerHistory<Holdem>) -> String {
    let row = |(&Standing { player, bought, cashed_out, stack, in_pot, net, place }, prize)| {
        let (name, stack) = (known.name_of(player), stack + in_pot);
        json!({
            "player": player, "name": name, "bought": bought, "cashed_out": cashed_out, "stack": stack, "net": net,
            "place": place, "prize": prize,
        })
    };
    let rows = Vec::from_iter(with_prizes(&known.view.standings).map(row));
    json!({"rows": rows, "transfers": transfers(known)}).to_string()
}

/// One row a player, so that it sorts and sums. The byte order mark tells Excel that it is UTF-8.
pub(super) fn csv(_: &Holdem, known: &ViewerHistory<Holdem>) -> String {
    let names = super::names::distinct(known, str::to_owned);
    let name = |player: Player| names.get(&player).map_or("", String::as_str);
    let rows = if known.options.tournament.is_some() { places(known, name) } else { debts(known, name) };
    format!("\u{feff}{rows}")
}

fn places<'a>(known: &ViewerHistory<Holdem>, name: impl Fn(Player) -> &'a str) -> String {
    let mut text = String::from("Player,Place,Bought,Stack,Prize\r\n");
    for (&Standing { player, bought, stack, in_pot, place, .. }, prize) in with_prizes(&known.view.standings)
    {
        let place = place.map(|place| place.to_string()).unwrap_or_default();
        let prize = prize.map(|prize| prize.to_string()).unwrap_or_default();
        text += &format!("{},{place},{bought},{},{prize}\r\n", cell(name(player)), stack + in_pot);
    }
    text
}

/// First place takes all that was bought, and a tie shares it. Whoever has no place yet has no prize yet.
fn with_prizes(standings: &[Standing]) -> impl Iterator<Item = (&Standing, Option<Chips>)> {
    let pool: Chips = standings.iter().map(|standing| standing.bought).sum();
    let mut shares = pool.split(standings.iter().filter(|standing| standing.place == Some(1)).count());
    standings.iter().map(move |standing| match standing.place {
        Some(1) => (standing, shares.next()),
        place => (standing, place.map(|_| Chips::ZERO)),
    })
}

fn debts<'a>(known: &ViewerHistory<Holdem>, name: impl Fn(Player) -> &'a str) -> String {
    let transfers = transfers(known);
    let mut text = String::from("Player,Bought,Cashed out,Stack,Net,Pays\r\n");
    for &Standing { player, bought, cashed_out, stack, in_pot, net, .. } in &known.view.standings {
        let debts = transfers.iter().filter(|transfer| transfer.from == player);
        let pays = Vec::from_iter(debts.map(|debt| format!("{} to {}", debt.amount, name(debt.to))));
        let (name, stack, pays) = (cell(name(player)), stack + in_pot, cell(&pays.join(" and ")));
        text += &format!("{name},{bought},{cashed_out},{stack},{net},{pays}\r\n");
    }
    text
}

fn transfers(known: &ViewerHistory<Holdem>) -> Vec<Transfer<Player>> {
    settle(known.view.standings.iter().map(|standing| (standing.player, standing.net)))
}
