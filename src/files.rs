//! Files that people name on the command line.

use std::fmt::Display;
use std::path::Path;
use std::str::FromStr;

use anyhow::anyhow;

#[cfg_attr(not(any(feature = "fourplay", feature = "habitat")), expect(dead_code))]
pub fn parse_file<T: FromStr<Err: Display>>(path: &Path) -> anyhow::Result<T> {
    read_text(path)?.parse().map_err(|fault| fault_in(path, fault))
}

/// Takes UTF-8 with or without a byte order mark, and the marked UTF-16 that Windows tools write.
pub fn read_text(path: &Path) -> anyhow::Result<String> {
    decode(path, &std::fs::read(path).map_err(|error| fault_in(path, error))?)
}

pub fn decode(path: &Path, bytes: &[u8]) -> anyhow::Result<String> {
    let utf16 = |units: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = units.as_chunks().0.iter().map(|pair| unit(*pair)).collect();
        String::from_utf16(&units).map_err(|_| fault_in(path, "it is not valid UTF-16"))
    };
    match bytes {
        [0xff, 0xfe, units @ ..] => utf16(units, u16::from_le_bytes),
        [0xfe, 0xff, units @ ..] => utf16(units, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, text @ ..] | text => str::from_utf8(text).map(str::to_owned).map_err(|error| {
            let line = 1 + text[..error.valid_up_to()].iter().filter(|byte| **byte == b'\n').count();
            fault_in(path, format!("line {line}: this is not UTF-8 text"))
        }),
    }
}

pub fn fault_in(path: &Path, cause: impl Display) -> anyhow::Error {
    anyhow!(escape_controls(&format!("{}: {cause}", path.display())))
}

/// A file must not be able to steer the terminal, or turn its text around. The escapes are JSON's.
pub fn escape_controls(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for letter in text.chars() {
        if letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}') {
            escaped += &format!("\\u{:04x}", u32::from(letter));
        } else {
            escaped.push(letter);
        }
    }
    escaped
}
