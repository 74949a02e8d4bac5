//! What people may type. Whatever shows it must treat it as text.

use icu_properties::props::{DefaultIgnorableCodePoint, GeneralCategory, GeneralCategoryGroup};
use icu_properties::{CodePointMapData, CodePointSetData};
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;

use crate::error::ApiError;

const MOST_MESSAGE_ID_BYTES: usize = 64;
/// Unicode counts it as a symbol, and no property says that it is empty.
const BLANK_BRAILLE_PATTERN: char = '\u{2800}';

pub(crate) fn name(typed: &str, most_chars: usize) -> Result<String, ApiError> {
    line(typed, most_chars, "bad_name", "A name")
}

pub(crate) fn chat(typed: &str, most_chars: usize) -> Result<String, ApiError> {
    let one_line = typed.replace(|it: char| it.is_whitespace() && acts_on_terminal_or_line(it), " ");
    line(&one_line, most_chars, "bad_message", "A message")
}

pub(crate) fn message_id(id: String) -> Result<String, ApiError> {
    match id.len() {
        ..=MOST_MESSAGE_ID_BYTES => Ok(id),
        _ => Err(ApiError::malformed(format!(
            "a message's `id` may have at most {MOST_MESSAGE_ID_BYTES} bytes"
        ))),
    }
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

/// Phones curl quotes and compose accents in their own ways, and a code must match whoever types it.
pub fn registration_code(text: &str) -> Result<String, &'static str> {
    let code = text.trim();
    let is_fit =
        code.len() >= 8 && code.bytes().all(|byte| byte.is_ascii_alphanumeric() || b" -_".contains(&byte));
    is_fit.then(|| code.to_owned()).ok_or("use 8 or more of A-Z, a-z, 0-9, space, - and _")
}

pub(crate) fn password(typed: &str) -> Result<(), ApiError> {
    match typed.chars().count() {
        8..=256 => Ok(()),
        _ => Err(ApiError::invalid("bad_password", "A password has 8 to 256 characters.")),
    }
}

/// Digests have one length, so the time taken does not tell the secret's length either.
pub(crate) fn is_same_secret(given: &str, secret: &str) -> bool {
    Sha256::digest(given)[..].ct_eq(&Sha256::digest(secret)[..]).into()
}

fn line(typed: &str, most_chars: usize, code: &'static str, what: &str) -> Result<String, ApiError> {
    let refusal = |reason: &str, fault: &str| {
        ApiError::invalid(code, format!("{what} {fault}.")).with("reason", reason)
    };
    let text = typed.replace(sets_direction, "");
    let text = text.trim();
    if !text.chars().any(draws_something) {
        Err(refusal("empty", "needs at least one visible character"))
    } else if text.chars().count() > most_chars {
        Err(refusal("long", &format!("may have at most {most_chars} characters")).with("most", most_chars))
    } else if text.chars().any(acts_on_terminal_or_line) {
        Err(refusal("control", "cannot hold control characters"))
    } else {
        Ok(text.to_owned())
    }
}

/// Phones put these unseen around copied names and numbers. Left open, one reorders all the text after it.
fn sets_direction(character: char) -> bool {
    matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn acts_on_terminal_or_line(character: char) -> bool {
    let category = CodePointMapData::<GeneralCategory>::new().get(character);
    matches!(
        category,
        GeneralCategory::Control | GeneralCategory::LineSeparator | GeneralCategory::ParagraphSeparator
    )
}

/// An accent needs a letter under it. A character that is not assigned yet counts, as it may be a new emoji.
fn draws_something(character: char) -> bool {
    let blank = [
        GeneralCategoryGroup::Mark,
        GeneralCategoryGroup::Separator,
        GeneralCategoryGroup::Control,
        GeneralCategoryGroup::Format,
    ];
    let category = CodePointMapData::<GeneralCategory>::new().get(character);
    !blank.iter().any(|group| group.contains(category))
        && !CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(character)
        && character != BLANK_BRAILLE_PATTERN
}

#[cfg(test)]
#[test]
fn names_are_one_visible_line() {
    for good in ["Zoë", "<b>Amon</b>", "李", "👨‍👩‍👧", "❤\u{fe0f}", &"é".repeat(40)] {
        assert_eq!(name(&format!(" {good} "), 40).unwrap(), good);
    }
    assert_eq!(name("\u{2068}a\u{202e}b\u{2069}", 40).unwrap(), "ab");
    let invisible =
        ["", "  ", "\u{200b}", "\u{2063}", "\u{1160}", "\u{fe0f}", "\u{301}", "\u{2800}", "\u{e0041}"];
    for bad in invisible.into_iter().chain(["a\nb", "a\u{2028}b", "\x1b[2J", "a\0", &"é".repeat(41)]) {
        assert!(name(bad, 40).is_err(), "{bad:?}");
    }
}
