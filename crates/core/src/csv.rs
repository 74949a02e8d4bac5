//! Text in files that spreadsheets open.

/// An apostrophe goes before whatever could start a formula. That includes the text after a
/// semicolon, where a spreadsheet set up for decimal commas starts a new cell.
pub fn cell(text: &str) -> String {
    let escape = |part: &str| {
        let first = part.chars().find(|&letter| !letter.is_whitespace() && letter != '"');
        let guard = if first.is_some_and(|first| "=+-@＝＋－＠".contains(first)) { "'" } else { "" };
        format!("{guard}{}", part.replace('"', "\"\""))
    };
    format!("\"{}\"", Vec::from_iter(text.replace(char::is_control, " ").split(';').map(escape)).join(";"))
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
