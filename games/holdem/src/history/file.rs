//! From a file's bytes to its hands.

use std::collections::HashSet;

use toml::de::DeTable;

use super::record::{self, REQUIRED_FIELDS};
use super::{Checked, Fault};

/// A parsed document is many times the size of its text, so small parts keep it in the cache.
const PART_BYTES: usize = 8 * 1024;

/// Plays every hand of a `.phh` or `.phhs` file, in the file's order. The content says which it is.
///
/// A hand that cannot be played has its own fault. The whole fails only if it is not TOML, or has no hand.
pub fn check(file: &[u8]) -> Result<Vec<Checked>, Fault> {
    let text = decode(file)?;
    let hands = check_in_parts(text, PART_BYTES)
        .map_or_else(|| parse(text).map(|document| play_all(&document)), Ok)?;
    if hands.is_empty() {
        return Err("There is no hand in it: it needs the fields of one, or tables such as [1].".into());
    }
    Ok(hands)
}

/// Cuts the text before lines that open a table. `None` where that could change its meaning: a cut inside a
/// value leaves a part that does not parse, and a cut inside a hand repeats its name.
fn check_in_parts(mut text: &str, part_bytes: usize) -> Option<Vec<Checked>> {
    let mut hands = Vec::new();
    while !text.is_empty() {
        let least = text.ceil_char_boundary(part_bytes);
        let part;
        (part, text) = text.split_at(text[least..].find("\n[").map_or(text.len(), |cut| least + cut + 1));
        let only_hands = |document: &DeTable<'_>| {
            !is_hand(document) && document.values().all(|it| it.get_ref().is_table())
        };
        hands.extend(play_all(&parse(part).ok().filter(only_hands)?));
    }
    let names: HashSet<&str> = hands.iter().map(|hand| hand.name.as_str()).collect();
    (names.len() == hands.len()).then_some(hands)
}

fn play_all(document: &DeTable<'_>) -> Vec<Checked> {
    let mut hands = Vec::new();
    let lone_hand = is_hand(document);
    if lone_hand {
        hands.push((0, "1", document));
    }
    for (name, value) in document {
        // Beside a lone hand, a table may be just a field that we do not know.
        if let Some(table) = value.get_ref().as_table().filter(|table| !lone_hand || is_hand(table)) {
            hands.push((name.span().start, name.get_ref(), table));
        }
    }
    hands.sort_by_key(|&(start, ..)| start);
    let play =
        |(_, name, table): (_, &str, _)| Checked { name: name.to_owned(), result: record::play(table) };
    hands.into_iter().map(play).collect()
}

fn is_hand(table: &DeTable<'_>) -> bool {
    REQUIRED_FIELDS.iter().any(|&field| table.contains_key(field))
}

fn decode(file: &[u8]) -> Result<&str, Fault> {
    let file = file.strip_prefix("\u{feff}".as_bytes()).unwrap_or(file);
    let not_utf8 =
        |offset| Fault(format!("Line {} is not UTF-8 text. Save the file as UTF-8.", line_at(file, offset)));
    let text = str::from_utf8(file).map_err(|error| not_utf8(error.valid_up_to()))?;
    // UTF-16 without a byte order mark passes as UTF-8 full of zeros.
    text.find('\0').map_or(Ok(text), |offset| Err(not_utf8(offset)))
}

fn parse(text: &str) -> Result<DeTable<'_>, Fault> {
    DeTable::parse(text).map(|document| document.into_inner()).map_err(|error| {
        let place = error
            .span()
            .map_or("It".to_owned(), |span| format!("Line {}", line_at(text.as_bytes(), span.start)));
        Fault(format!("{place} is not TOML, as a hand history must be: {}.", error.message()))
    })
}

fn line_at(file: &[u8], offset: usize) -> usize {
    1 + file.iter().take(offset).filter(|&&byte| byte == b'\n').count()
}

#[cfg(test)]
#[test]
fn a_file_is_read_in_parts_only_where_that_changes_nothing() {
    let names =
        |text| check_in_parts(text, 1).map(|hands| Vec::from_iter(hands.into_iter().map(|hand| hand.name)));
    assert_eq!(names("# é\n[2]\na = 1\n[1]\n").unwrap(), ["2", "1"]);
    let unsafe_to_cut = [
        "[1]\n[1]\n",
        "[1]\n[1.notes]\n",
        "[1]\na = '''\n[2]\n'''",
        "[1]\na = [\n[2]\n]",
        "min_bet = 1\n[notes]",
        "a = 1\n[a]",
    ];
    assert_eq!(unsafe_to_cut.map(names), [const { None }; 6]);
}
