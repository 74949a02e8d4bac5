//! The reader's hands as a Poker Hand History file.

use std::fmt::Display;

use jiff::tz::TimeZone;
use parlor_core::{Seat, ViewerHistory};

use super::amounts::Amounts;
use super::phh_actions;
use super::seen_hands::{self, SeenHand};
use crate::history::stakes::{Stake, Stakes};
use crate::{Event, Holdem, Post};

pub(super) fn file(_: &Holdem, known: &ViewerHistory<Holdem>) -> String {
    let tables = seen_hands::finished(known).map(|hand| table(known, &hand));
    let earlier_part = (!known.is_first_part).then(String::new);
    Vec::from_iter(earlier_part.into_iter().chain(tables)).join("\n")
}

fn table(known: &ViewerHistory<Holdem>, hand: &SeenHand<'_>) -> String {
    let (stakes, date) = (stakes(hand), hand.started.to_zoned_datetime(TimeZone::UTC));
    let amounts = Amounts(known.options.unit_of_chips());
    let amount = |chips| amounts.number(chips);
    let (actions, cut_short) = phh_actions::write(hand, &stakes, amounts);
    let mut forced = stakes.players.clone();
    if forced.len() == 2 {
        forced.reverse();
    }
    let signed =
        |stake: &Stake| format!("{}{}", if stake.out_of_position { "-" } else { "" }, amount(stake.blind));
    let name = |seat: Seat| text(hand.person(seat).map_or("", |player| known.name_of(player)));
    let variant = if stakes.variant.is_omaha() { "PO" } else { "NT" };
    let at_table = hand.table.map(|table| format!("-{table}")).unwrap_or_default();
    let fields = [
        ("variant", text(variant)),
        ("ante_trimming_status", stakes.trims_antes.to_string()),
        ("antes", list(forced.iter().map(|stake| amount(stake.ante)))),
        ("blinds_or_straddles", list(forced.iter().map(signed))),
        ("min_bet", amount(stakes.least_bet)),
        ("starting_stacks", list(stakes.players.iter().map(|stake| amount(stake.stack)))),
        ("actions", list(actions.iter().map(|action| text(action)))),
        ("finishing_stacks", list(hand.seats().map(|seat| amount(hand.end[seat].stack)))),
        ("players", list(hand.seats().map(name))),
        ("seats", list(hand.seats().map(|seat| seat.index() + 1))),
        ("seat_count", known.options.seats.to_string()),
        ("venue", text("Parlor")),
        ("table", text(&format!("{}{at_table}", known.room))),
        ("hand", hand.number.to_string()),
        ("year", date.year().to_string()),
        ("month", date.month().to_string()),
        ("day", date.day().to_string()),
        ("time", date.strftime("%H:%M:%S").to_string()),
        ("time_zone", text("UTC")),
    ];
    let limit_needs_it =
        stakes.variant.is_omaha() && !hand.start.is_bomb_pot && stakes.blinds()[0].seat.is_none();
    let small_blind = limit_needs_it.then(|| ("_small_blind", amount(hand.small_blind)));
    let symbol = Some(amounts.symbol()).filter(|it| !it.is_empty()).map(|it| ("currency_symbol", text(it)));
    let hi_lo = stakes.variant.has_low().then(|| ("_hi_lo", true.to_string()));
    let cut_short = cut_short.map(|reason| ("_cut_short", text(reason)));
    let fields = fields.into_iter().chain([symbol, small_blind, hi_lo, cut_short].into_iter().flatten());
    let lines: String = fields.map(|(name, value)| format!("{name} = {value}\n")).collect();
    // Each of several tables counts its own hands.
    format!("[{}{}]\n{lines}", hand.table.map(|table| format!("{table}-")).unwrap_or_default(), hand.number)
}

fn stakes(hand: &SeenHand<'_>) -> Stakes {
    let mut players = Vec::from_iter(hand.seats().map(|seat| stake(hand, seat)));
    // With equal blinds, PokerKit would let the big blind act first.
    if let [big, small] = &mut players[..] {
        small.out_of_position |= small.blind == big.blind && !big.blind.is_zero();
    }
    // Trimming would give a lone big-blind ante back.
    let trims_antes = players.iter().filter(|stake| !stake.ante.is_zero()).count() > 1;
    Stakes {
        variant: hand.start.variant,
        least_bet: hand.big_blind,
        missing_small_blind: Some(hand.small_blind),
        players,
        trims_antes,
    }
}

fn stake(hand: &SeenHand<'_>, player: Seat) -> Stake {
    let mut stake = Stake { stack: hand.start[player].stack, ..Stake::default() };
    for event in &hand.events {
        match **event {
            Event::Posted { seat, post: Post::Ante, due, .. } if seat == player => stake.ante += due,
            Event::Posted { seat, post, due, .. } if seat == player && due >= stake.blind => {
                stake.blind = due;
                stake.out_of_position = post == Post::MissedBlind && seat != hand.start.positions.big_blind;
            }
            _ => {}
        }
    }
    stake
}

fn list<T: Display>(items: impl Iterator<Item = T>) -> String {
    format!("[{}]", Vec::from_iter(items.map(|item| item.to_string())).join(", "))
}

/// Without control characters, it needs none of the escapes that older TOML readers lack.
fn text(text: &str) -> String {
    toml::Value::from(text.replace(char::is_control, " ")).to_string()
}
