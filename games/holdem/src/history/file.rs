//! From a file's bytes to its hands.

use toml::de::DeTable;

use super::record::{self, REQUIRED_FIELDS};
use super::{Checked, Fault};

/// Plays every hand of a `.phh` or `.phhs` file, in the file's order. The content says which it is.
///
/// A hand that cannot be played has its own fault. The whole fails only if it is not TOML, or has no hand.
pub fn check(file: &[u8]) -> Result<Vec<Checked>, Fault> {
    let document = parse(file)?;
    let is_hand = |table: &DeTable<'_>| REQUIRED_FIELDS.iter().any(|&field| table.contains_key(field));
    let mut hands = Vec::new();
    let lone_hand = is_hand(&document);
    if lone_hand {
        hands.push((0, "1", &document));
    }
    for (name, value) in &document {
        // Beside a lone hand, a table may be just a field that we do not know.
        if let Some(table) = value.get_ref().as_table().filter(|table| !lone_hand || is_hand(table)) {
            hands.push((name.span().start, name.get_ref(), table));
        }
    }
    if hands.is_empty() {
        return Err("There is no hand in it: it needs the fields of one, or tables such as [1].".into());
    }
    hands.sort_by_key(|&(start, ..)| start);
    let play =
        |(_, name, table): (_, &str, _)| Checked { name: name.to_owned(), result: record::play(table) };
    Ok(hands.into_iter().map(play).collect())
}

fn parse(file: &[u8]) -> Result<DeTable<'_>, Fault> {
    let file = file.strip_prefix("\u{feff}".as_bytes()).unwrap_or(file);
    let line = |offset| 1 + file.iter().take(offset).filter(|&&byte| byte == b'\n').count();
    let not_utf8 =
        |offset| Fault(format!("Line {} is not UTF-8 text. Save the file as UTF-8.", line(offset)));
    let text = str::from_utf8(file).map_err(|error| not_utf8(error.valid_up_to()))?;
    // UTF-16 without a byte order mark passes as UTF-8 full of zeros.
    if let Some(offset) = text.find('\0') {
        return Err(not_utf8(offset));
    }
    DeTable::parse(text).map(|document| document.into_inner()).map_err(|error| {
        let place = error.span().map_or("It".to_owned(), |span| format!("Line {}", line(span.start)));
        Fault(format!("{place} is not TOML, as a hand history must be: {}.", error.message()))
    })
}
