//! The books as files for a spreadsheet. Amounts are plain numbers, with their unit in a column of its own.

use std::collections::HashMap;

use parlor_core::csv::cell;
use parlor_core::{Rejection, Timestamp, Unit};
use parlor_lobby::UserId;

use crate::books::{Books, Selection};
use crate::people::Person;
use crate::statistics::{Statistic, StatisticKind};

#[derive(Clone, Copy)]
pub enum CsvFile {
    Standings,
    Nights,
    Balances,
    Payments,
}

type Rows = Vec<Vec<String>>;

struct Writer<'a> {
    books: &'a Books,
    names: HashMap<&'a UserId, &'a str>,
}

impl CsvFile {
    pub fn named(name: &str) -> Option<Self> {
        match name {
            "standings.csv" => Some(Self::Standings),
            "nights.csv" => Some(Self::Nights),
            "balances.csv" => Some(Self::Balances),
            "payments.csv" => Some(Self::Payments),
            _ => None,
        }
    }

    /// Only the standings follow the selection. The byte order mark tells Excel that the file is UTF-8.
    pub fn write(self, books: &Books, people: &[Person], selection: &Selection) -> Result<String, Rejection> {
        let writer = Writer { books, names: people.iter().map(|it| (&it.id, it.name.as_str())).collect() };
        let rows = match self {
            Self::Standings => writer.standings(selection)?,
            Self::Nights => writer.nights(),
            Self::Balances => writer.balances(),
            Self::Payments => writer.payments(),
        };
        Ok(rows.iter().fold("\u{feff}".to_owned(), |text, row| text + &row.join(",") + "\r\n"))
    }
}

impl Writer<'_> {
    fn standings(&self, selection: &Selection) -> Result<Rows, Rejection> {
        let mut tables = self.books.standings(selection)?;
        // Where one unit's table has every night, the table of wins would repeat its rows, and spoil a sum.
        if let [only, wins] = &tables[..]
            && only.nights.len() == wins.nights.len()
        {
            tables.pop();
        }
        let nights = self.books.selected(selection)?;
        let columns = Statistic::all_in(nights.iter().flat_map(|night| &night.results), true);
        let mut rows = vec![heading(&["Table", "Rank", "Player", "Nights", "Wins", "Net"], &columns)];
        for table in &tables {
            let unit = table.unit.as_ref();
            for row in &table.rows {
                let mut cells = vec![
                    unit.map_or_else(|| cell("wins"), unit_name),
                    row.rank.to_string(),
                    self.name(&row.person),
                    row.history.len().to_string(),
                    row.wins.to_string(),
                    unit.zip(row.net).map(|(unit, net)| unit.number(net)).unwrap_or_default(),
                ];
                cells.extend(columns.iter().map(|column| {
                    let index = table.statistics.iter().position(|it| it.name == column.name);
                    statistic(column, index.and_then(|index| row.statistics[index]), unit)
                }));
                rows.push(cells);
            }
        }
        Ok(rows)
    }

    fn nights(&self) -> Rows {
        let columns = Statistic::all_in(self.books.nights.iter().flat_map(|night| &night.results), true);
        let first = ["Finished (UTC)", "Room", "Season", "Game", "Counted", "Player", "Won", "Unit", "Net"];
        let mut rows = vec![heading(&first, &columns)];
        for night in &self.books.nights {
            let (unit, season) = (night.unit.as_ref(), self.books.club.seasons.at(night.finished_at));
            for result in &night.results {
                let mut cells = vec![
                    time(night.finished_at),
                    cell(&night.room.0),
                    cell(season.map_or("", |season| &season.name)),
                    cell(&night.game),
                    yes_or_no(self.books.is_counted(night)),
                    self.name(&result.person),
                    yes_or_no(result.won),
                    unit.map(unit_name).unwrap_or_default(),
                    unit.map(|unit| unit.number(result.net)).unwrap_or_default(),
                ];
                cells.extend(columns.iter().map(|column| statistic(column, column.value(result), unit)));
                rows.push(cells);
            }
        }
        rows
    }

    fn balances(&self) -> Rows {
        let mut rows = vec![heading(&["Unit", "Player", "Balance", "Pays"], &[])];
        for balances in self.books.balances() {
            let unit = &balances.unit;
            for balance in &balances.open {
                let debts = balances.transfers.iter().filter(|debt| debt.from == balance.person);
                let pays = debts
                    .map(|debt| format!("{} to {}", unit.number(debt.amount), self.plain_name(&debt.to)));
                let pays = cell(&Vec::from_iter(pays).join(" and "));
                rows.push(vec![
                    unit_name(unit),
                    self.name(&balance.person),
                    unit.number(balance.amount),
                    pays,
                ]);
            }
        }
        rows
    }

    fn payments(&self) -> Rows {
        let mut rows =
            vec![heading(&["Marked (UTC)", "From", "To", "Unit", "Amount", "Marked by", "Undone by"], &[])];
        rows.extend(self.books.payments.iter().map(|payment| {
            vec![
                time(payment.at),
                self.name(&payment.from),
                self.name(&payment.to),
                unit_name(&payment.unit),
                payment.unit.number(payment.amount),
                self.name(&payment.marked_by),
                payment.undone_by.as_ref().map(|person| self.name(person)).unwrap_or_default(),
            ]
        }));
        rows
    }

    fn name(&self, person: &UserId) -> String {
        cell(self.plain_name(person))
    }

    fn plain_name(&self, person: &UserId) -> &str {
        self.names.get(person).copied().unwrap_or_default()
    }
}

fn heading(first: &[&str], statistics: &[Statistic]) -> Vec<String> {
    let label = |it: &Statistic| {
        cell(&format!("{}{}", it.label, if it.kind == StatisticKind::Percent { " %" } else { "" }))
    };
    first.iter().map(|name| cell(name)).chain(statistics.iter().map(label)).collect()
}

fn statistic(column: &Statistic, value: Option<u64>, unit: Option<&Unit>) -> String {
    match (value, unit) {
        (None, _) => String::new(),
        (Some(value), Some(unit)) if column.kind == StatisticKind::Amount => unit.number(value),
        (Some(value), _) => value.to_string(),
    }
}

fn unit_name(unit: &Unit) -> String {
    cell(if *unit == Unit::default() { "chips" } else { &unit.symbol })
}

fn time(at: Timestamp) -> String {
    let time = i64::try_from(at.0).ok().and_then(|at| jiff::Timestamp::from_millisecond(at).ok());
    time.map(|time| time.strftime("%Y-%m-%d %H:%M").to_string()).unwrap_or_default()
}

fn yes_or_no(flag: bool) -> String {
    if flag { "yes" } else { "no" }.to_owned()
}
