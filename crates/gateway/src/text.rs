//! What people may type. Text is stored as typed, and whatever shows it must treat it as text.

use crate::error::ApiError;

pub(crate) fn name(typed: &str, most_chars: usize) -> Result<&str, ApiError> {
    line(typed, most_chars).map_err(|fault| ApiError::invalid("bad_name", format!("A name {fault}.")))
}

pub(crate) fn chat(typed: &str, most_chars: usize) -> Result<String, ApiError> {
    let one_line = typed.replace(['\r', '\n', '\t'], " ");
    let checked = line(&one_line, most_chars).map(str::to_owned);
    checked.map_err(|fault| ApiError::invalid("bad_message", format!("A message {fault}.")))
}

/// In lower case, and only ASCII, so that no two usernames look alike.
pub(crate) fn username(typed: &str) -> Result<String, ApiError> {
    let username = typed.trim().to_ascii_lowercase();
    let allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"._-".contains(&byte);
    if (2..=32).contains(&username.len()) && username.bytes().all(allowed) {
        return Ok(username);
    }
    Err(ApiError::invalid(
        "bad_username",
        "A username has 2 to 32 letters, digits, dots, hyphens or underscores.",
    ))
}

pub(crate) fn password(typed: &str) -> Result<(), ApiError> {
    match typed.chars().count() {
        8..=256 => Ok(()),
        _ => Err(ApiError::invalid("bad_password", "A password has 8 to 256 characters.")),
    }
}

fn line(typed: &str, most_chars: usize) -> Result<&str, String> {
    let text = typed.trim();
    if text.chars().all(is_invisible) {
        Err("cannot be empty".to_owned())
    } else if text.chars().count() > most_chars {
        Err(format!("may have at most {most_chars} characters"))
    } else if text.chars().any(is_steering) {
        Err("cannot hold control characters".to_owned())
    } else {
        Ok(text)
    }
}

/// Characters that act on a terminal, break a line, or reorder the text around them.
fn is_steering(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn is_invisible(character: char) -> bool {
    character.is_whitespace()
        || matches!(
            character,
            '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{2800}' | '\u{3164}' | '\u{feff}'
        )
}

#[cfg(test)]
#[test]
fn names_are_one_visible_line() {
    for good in ["Zoë", "<b>Amon</b>", "李", "👨‍👩‍👧", &"é".repeat(40)] {
        assert_eq!(name(&format!(" {good} "), 40).unwrap(), good);
    }
    for bad in ["", "  ", "\u{200b}", "a\nb", "\x1b[2J", "a\u{202e}b", "a\0", &"é".repeat(41)] {
        assert!(name(bad, 40).is_err(), "{bad:?}");
    }
}
