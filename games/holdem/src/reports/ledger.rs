//! Everyone's result, and who pays whom. Chips in the pot count as still in their stack, so each row adds up.

use parlor_core::{Player, Recollection};
use serde_json::json;

use super::transfers::{Transfer, settle};
use crate::{Holdem, Standing};

pub(super) fn json(_: &Holdem, known: &Recollection<Holdem>) -> String {
    let row = |&Standing { player, bought, cashed_out, stack, in_pot, net, .. }| {
        let (name, stack) = (known.name_of(player), stack + in_pot);
        json!({"player": player, "name": name, "bought": bought, "cashed_out": cashed_out, "stack": stack, "net": net})
    };
    let rows = Vec::from_iter(known.view.standings.iter().map(row));
    json!({"rows": rows, "transfers": transfers(known)}).to_string()
}

/// One row a player, so that it sorts and sums. The byte order mark tells Excel that it is UTF-8.
pub(super) fn csv(_: &Holdem, known: &Recollection<Holdem>) -> String {
    let (transfers, names) = (transfers(known), super::names::distinct(known, str::to_owned));
    let name = |player: Player| names.get(&player).map_or("", String::as_str);
    let mut text = String::from("\u{feff}Player,Bought,Cashed out,Stack,Net,Pays\r\n");
    for &Standing { player, bought, cashed_out, stack, in_pot, net, .. } in &known.view.standings {
        let debts = transfers.iter().filter(|transfer| transfer.from == player);
        let pays = Vec::from_iter(debts.map(|debt| format!("{} to {}", debt.amount, name(debt.to))));
        let (name, stack, pays) = (cell(name(player)), stack + in_pot, cell(&pays.join(" and ")));
        text += &format!("{name},{bought},{cashed_out},{stack},{net},{pays}\r\n");
    }
    text
}

fn transfers(known: &Recollection<Holdem>) -> Vec<Transfer> {
    settle(known.view.standings.iter().map(|standing| (standing.player, standing.net)))
}

/// An apostrophe goes before whatever could start a formula. That includes the text after a
/// semicolon, where a spreadsheet set up for decimal commas starts a new cell.
fn cell(text: &str) -> String {
    let defuse = |part: &str| {
        let first = part.chars().find(|&letter| !letter.is_whitespace() && letter != '"');
        let guard = if first.is_some_and(|first| "=+-@＝＋－＠".contains(first)) { "'" } else { "" };
        format!("{guard}{}", part.replace('"', "\"\""))
    };
    format!("\"{}\"", Vec::from_iter(text.replace(char::is_control, " ").split(';').map(defuse)).join(";"))
}

#[cfg(test)]
mod tests {
    use super::cell;

    #[test]
    fn a_name_is_never_a_formula_or_a_second_cell() {
        assert_eq!(cell("Zoë, \"Z\""), r#""Zoë, ""Z""""#);
        assert_eq!(cell("=1+1"), r#""'=1+1""#);
        assert_eq!(cell("\t@A1\r\n"), r#""' @A1  ""#);
        assert_eq!(cell("Al;-2"), r#""Al;'-2""#);
    }
}
