//! The reader's hands as the text that PokerStars writes, which is what trackers import.

use jiff::tz::TimeZone;
use parlor_core::{Seat, ViewerHistory};

use super::amounts::Amounts;
use super::names::{self, Names};
use super::seen_hands::{self, SeenHand};
use crate::hand::Hand;
use crate::low::Low;
use crate::{BestHand, Board, Card, Category, Chips, Event, Holdem, Post, Variant};

/// Trackers read the last time in a heading as New York's.
static EASTERN_TIME: TimeZone = jiff::tz::get!("America/New_York");

/// Writes one hand. `now` is the hand as it stood just before the event that is being written.
struct HandWriter<'a> {
    seen: &'a SeenHand<'a>,
    names: &'a Names,
    amounts: Amounts<'a>,
    now: Hand,
    price: Chips,
    lines: Vec<String>,
}

pub(super) fn file(_: &Holdem, known: &ViewerHistory<Holdem>) -> String {
    let names = names::distinct(known, screen_name);
    let tell = |seen: SeenHand<'_>| {
        let (now, lines) = (seen.start.clone(), heading(known, &seen));
        let amounts = Amounts(known.options.unit_of_chips());
        HandWriter { seen: &seen, names: &names, amounts, now, price: Chips::ZERO, lines }.text()
    };
    seen_hands::finished(known).map(tell).collect()
}

/// Importers match phrases and punctuation anywhere in a line, so a name has neither.
fn screen_name(name: &str) -> String {
    let plain = |letter: char| if letter.is_alphanumeric() { letter } else { '_' };
    name.chars().map(plain).chain(name.is_empty().then_some('_')).collect()
}

fn heading(known: &ViewerHistory<Holdem>, seen: &SeenHand<'_>) -> Vec<String> {
    // Trackers drop a hand whose number they have had before, so each room has its own range.
    let room = known.room.bytes().fold(0, |hash: u64, byte| (hash * 257 + u64::from(byte)) % 899_999_963);
    let id = (100_000_000 + room) * 1_000_000 + u64::from(seen.table.unwrap_or(0)) * 9_000 + seen.number;
    let game = match seen.start.variant {
        Variant::NoLimitHoldem => "Hold'em No Limit",
        Variant::PotLimitOmaha => "Omaha Pot Limit",
        Variant::PotLimitOmahaHiLo => "Omaha Hi/Lo Pot Limit",
    };
    let amounts = Amounts(known.options.unit_of_chips());
    let currency = amounts.currency().map(|code| format!(" {code}")).unwrap_or_default();
    let blinds = format!(
        "{}/{}{currency}",
        amounts.for_trackers(seen.small_blind),
        amounts.for_trackers(seen.big_blind)
    );
    let play_money = if currency.is_empty() { " (Play Money)" } else { "" };
    let table = seen.table.map(|table| format!(" {table}")).unwrap_or_default();
    let time_in = |zone| seen.started.to_zoned_datetime(zone).strftime("%Y/%m/%d %H:%M:%S").to_string();
    let (utc, eastern) = (time_in(TimeZone::UTC), time_in(EASTERN_TIME.clone()));
    let (size, button) = (known.options.seats, seen.start.positions.button.index() + 1);
    vec![
        format!("PokerStars Hand #{id}:  {game} ({blinds}) - {utc} UTC [{eastern} ET]"),
        format!("Table 'Parlor {}{table}' {size}-max{play_money} Seat #{button} is the button", known.room),
    ]
}

impl HandWriter<'_> {
    fn text(mut self) -> String {
        for seat in self.now.dealt_in.iter() {
            let (name, stack) = (self.name(seat), self.amount(self.now[seat].stack));
            self.lines.push(format!("Seat {}: {name} ({stack} in chips)", seat.index() + 1));
        }
        let (posts, play): (Vec<&Event>, _) =
            self.seen.events.iter().partition(|event| matches!(event, Event::Posted { .. }));
        posts.into_iter().for_each(|event| self.tell(event));
        self.lines.push("*** HOLE CARDS ***".to_owned());
        self.tell_play(&play);
        self.summarize();
        self.lines.join("\n") + "\n\n\n\n"
    }

    /// All-in hands are shown before the board at the table, but after it in this format.
    fn tell_play(&mut self, events: &[&Event]) {
        let (showdown, betting): (Vec<&Event>, _) = events
            .iter()
            .partition(|it| matches!(it, Event::Shown { .. } | Event::Mucked { .. } | Event::Won { .. }));
        betting.into_iter().for_each(|event| self.tell(event));
        for board in 0..self.seen.end.boards().count() as u8 {
            if self.now.live.len() > 1 {
                self.lines.push(format!("*** {}SHOW DOWN ***", self.ordinal(board)));
            }
            let here =
                showdown.iter().filter(|it| !matches!(it, Event::Won { board: on, .. } if *on != board));
            self.lines.extend(Vec::from_iter(here.filter_map(|event| self.line(event, board))));
        }
    }

    fn tell(&mut self, event: &Event) {
        self.lines.extend(self.line(event, 0));
        self.now.apply(event);
        match *event {
            Event::Posted { post: Post::Ante, .. } => {}
            Event::Posted { due, .. } => self.price = self.price.max(due),
            Event::Bet { to, .. } | Event::Raised { to, .. } => self.price = to,
            _ => {}
        }
    }

    fn line(&self, event: &Event, board: u8) -> Option<String> {
        let does = |seat, deed: &str, all_in| {
            format!("{}: {deed}{}", self.name(seat), if all_in { " and is all-in" } else { "" })
        };
        Some(match *event {
            Event::Posted { seat, post, amount, .. } if !amount.is_zero() => does(
                seat,
                &format!("posts {} {}", post_name(post), self.amount(amount)),
                amount == self.now[seat].stack,
            ),
            Event::Dealt { seat, ref cards } => format!("Dealt to {} {}", self.name(seat), bracketed(cards)),
            Event::Folded { seat, .. } => does(seat, "folds", false),
            Event::Checked { seat, .. } => does(seat, "checks", false),
            Event::Called { seat, amount, all_in } => {
                does(seat, &format!("calls {}", self.amount(amount)), all_in)
            }
            Event::Bet { seat, to, all_in } => does(seat, &format!("bets {}", self.amount(to)), all_in),
            Event::Raised { seat, to, all_in } => {
                does(seat, &format!("raises {} to {}", self.amount(to - self.price), self.amount(to)), all_in)
            }
            Event::Returned { seat, amount } => {
                format!("Uncalled bet ({}) returned to {}", self.amount(amount), self.name(seat))
            }
            Event::BoardDealt { ref cards } => self.street(cards),
            Event::Shown { seat, ref cards } => {
                let made = self.made(seat, board).map(|made| format!(" ({made})")).unwrap_or_default();
                does(seat, &format!("shows {}{made}", bracketed(cards)), false)
            }
            Event::Mucked { seat } => does(seat, "mucks hand", false),
            Event::Won { seat, amount, pot, .. } => {
                format!(
                    "{} collected {} from {}",
                    self.name(seat),
                    self.amount(amount),
                    pot_name(pot, self.pots().len())
                )
            }
            _ => return None,
        })
    }

    fn street(&self, cards: &Board) -> String {
        let number = self.now.next_cards().map_or(0, |(number, _)| number);
        let before = self.now.boards().nth(number.into()).unwrap_or(cards);
        let run = if self.now.second_board.is_some() { self.ordinal(number) } else { "" };
        match before.len() {
            0 => format!("*** {run}FLOP *** {}", bracketed(cards)),
            3 => format!("*** {run}TURN *** {} {}", bracketed(before), bracketed(cards)),
            _ => format!("*** {run}RIVER *** {} {}", bracketed(before), bracketed(cards)),
        }
    }

    fn summarize(&mut self) {
        let (end, pots) = (&self.seen.end, self.pots());
        let part = |(pot, &amount)| {
            let name = pot_name(pot, pots.len());
            format!(" {}{} {}.", name[..1].to_uppercase(), &name[1..], self.amount(amount))
        };
        let parts: String = (0..).zip(&pots).filter(|_| pots.len() > 1).map(part).collect();
        let (total, rake) = (
            self.amount(pots.iter().copied().sum()),
            self.amounts.currency().map_or("", |_| self.amounts.symbol()),
        );
        self.lines.extend(["*** SUMMARY ***".to_owned(), format!("Total pot {total}{parts} | Rake {rake}0")]);
        self.lines.extend(end.second_board.as_ref().map(|_| "Hand was run twice".to_owned()));
        for (number, board) in (0..).zip(end.boards()).filter(|(_, board)| !board.is_empty()) {
            self.lines.push(format!("{}Board {}", self.ordinal(number), bracketed(board)));
        }
        for seat in end.dealt_in.iter() {
            let at = end.positions;
            let roles = [
                (at.button, " (button)"),
                (at.small_blind, " (small blind)"),
                (at.big_blind, " (big blind)"),
            ];
            let roles: String = roles.iter().filter(|(at, _)| *at == seat).map(|(_, role)| *role).collect();
            self.lines.push(format!(
                "Seat {}: {}{roles} {}",
                seat.index() + 1,
                self.name(seat),
                self.seat_summary(seat)
            ));
        }
    }

    fn seat_summary(&self, seat: Seat) -> String {
        let end = &self.seen.end;
        if !end.live.contains(seat) {
            let folds = |event: &Event| matches!(*event, Event::Folded { seat: who, .. } if who == seat);
            let before = self.seen.events.iter().take_while(|event| !folds(event));
            let streets = before.filter(|event| matches!(event, Event::BoardDealt { .. })).count();
            return format!(
                "folded {}",
                ["before Flop", "on the Flop", "on the Turn", "on the River"][streets.min(3)]
            );
        }
        let (cards, won, lost) =
            (bracketed(&end[seat].cards), self.amount(end[seat].won), end[seat].won.is_zero());
        match self.made(seat, 0).filter(|_| end.shown.contains(seat) && end.live.len() > 1) {
            Some(made) if lost => format!("showed {cards} and lost with {made}"),
            Some(made) => format!("showed {cards} and won ({won}) with {made}"),
            None if lost => "mucked".to_owned(),
            None => format!("collected ({won})"),
        }
    }

    fn made(&self, seat: Seat, board: u8) -> Option<String> {
        let (end, high) = (&self.seen.end, self.high(seat, board)?);
        if !end.variant.has_low() {
            return Some(high.to_owned());
        }
        let low = Low::cards(&end[seat].cards, end.boards().nth(board.into())?).map(|five| {
            format!(
                "; LO: {}",
                Vec::from_iter(five.iter().map(|card| card.to_string()[..1].to_owned())).join(",")
            )
        });
        Some(format!("HI: {high}{}", low.unwrap_or_default()))
    }

    fn amount(&self, chips: Chips) -> String {
        self.amounts.for_trackers(chips)
    }

    fn high(&self, seat: Seat, board: u8) -> Option<&'static str> {
        let end = &self.seen.end;
        Some(match BestHand::of(end.variant, &end[seat].cards, end.boards().nth(board.into())?)?.category {
            Category::HighCard => "high card",
            Category::Pair => "a pair",
            Category::TwoPair => "two pair",
            Category::ThreeOfAKind => "three of a kind",
            Category::Straight => "a straight",
            Category::Flush => "a flush",
            Category::FullHouse => "a full house",
            Category::FourOfAKind => "four of a kind",
            Category::StraightFlush => "a straight flush",
        })
    }

    fn pots(&self) -> Vec<Chips> {
        let mut pots = Vec::new();
        for event in &self.seen.events {
            if let Event::Won { pot, amount, .. } = **event {
                pots.resize(pots.len().max(usize::from(pot) + 1), Chips::ZERO);
                pots[usize::from(pot)] += amount;
            }
        }
        pots
    }

    fn ordinal(&self, board: u8) -> &'static str {
        match (&self.seen.end.second_board, board) {
            (None, _) => "",
            (_, 0) => "FIRST ",
            _ => "SECOND ",
        }
    }

    fn name(&self, seat: Seat) -> &str {
        self.seen.person(seat).and_then(|player| self.names.get(&player)).map_or("_", String::as_str)
    }
}

/// A missed blind of any size is live. Trackers read a second "small blind" as dead, and every "big blind" as live.
fn post_name(post: Post) -> &'static str {
    match post {
        Post::Ante => "the ante",
        Post::SmallBlind => "small blind",
        Post::BigBlind | Post::MissedBlind => "big blind",
        Post::Straddle => "straddle",
    }
}

fn pot_name(pot: u8, pots: usize) -> String {
    match (pot, pots) {
        (_, 1) => "pot".to_owned(),
        (0, _) => "main pot".to_owned(),
        (_, 2) => "side pot".to_owned(),
        _ => format!("side pot-{pot}"),
    }
}

fn bracketed(cards: &[Card]) -> String {
    format!("[{}]", Vec::from_iter(cards.iter().map(Card::to_string)).join(" "))
}
