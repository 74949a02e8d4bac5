//! The proptest strategy for mutants. It replaces whole words and numbers, so that many mutants keep the syntax
//! of their sample and reach the checks behind the parser.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

type Bytes = Vec<u8>;

/// A sample with one to three changes. It never equals a sample.
pub(crate) fn of(samples: Vec<Bytes>) -> impl Strategy<Value = Bytes> {
    let words = Vec::from_iter(samples.iter().flat_map(|sample| tokens(sample)).map(<[u8]>::to_vec));
    let edit = prop_oneof![
        4 => edit(u8::is_ascii_digit, Just(1), number()),
        3 => edit(u8::is_ascii_alphanumeric, Just(1), select(words.clone())),
        2 => edit(|_| true, 0..8_usize, vec(select(words.clone()), 0..3).prop_map(|words| words.concat())),
        2 => edit(|_| true, 0..2_usize, unusual_text()),
        1 => edit(|_| true, 0..2_usize, (select(words), 0..12_u32).prop_map(|(word, power)| word.repeat(2_usize.pow(power)))),
        1 => edit(|_| true, prop_oneof![0..2_usize, Just(usize::MAX)], vec(any::<u8>(), 0..3)),
    ];
    let edits = prop_oneof![2 => vec(edit.clone(), 1), 1 => vec(edit, 2..=3)];
    (select(samples.clone()), edits)
        .prop_map(|(sample, edits)| edits.iter().fold(sample, |text, edit| edit.apply(&text)))
        .prop_filter("it equals a sample", move |mutant| !samples.contains(mutant))
}

/// Replaces `length` tokens, starting at one whose first byte passes `starts_with`.
#[derive(Clone, Debug)]
struct Edit {
    starts_with: fn(&u8) -> bool,
    place: Index,
    length: usize,
    replacement: Bytes,
}

impl Edit {
    fn apply(&self, text: &[u8]) -> Bytes {
        let mut tokens = Vec::from_iter(tokens(text));
        let places = Vec::from_iter((0..tokens.len()).filter(|at| (self.starts_with)(&tokens[*at][0])));
        let start = if places.is_empty() { 0 } else { *self.place.get(&places) };
        let end = start.saturating_add(self.length).min(tokens.len());
        tokens.splice(start..end, [self.replacement.as_slice()]);
        tokens.concat()
    }
}

fn edit(
    starts_with: fn(&u8) -> bool,
    length: impl Strategy<Value = usize> + 'static,
    replacement: impl Strategy<Value = Bytes> + 'static,
) -> BoxedStrategy<Edit> {
    (any::<Index>(), length, replacement)
        .prop_map(move |(place, length, replacement)| Edit { starts_with, place, length, replacement })
        .boxed()
}

/// A token is a run of digits, a run of letters, or any other single byte.
fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.chunk_by(|a, b| {
        a.is_ascii_digit() && b.is_ascii_digit() || a.is_ascii_alphabetic() && b.is_ascii_alphabetic()
    })
}

/// Small numbers, the neighbours of powers of two and ten, and numbers that are not whole.
fn number() -> impl Strategy<Value = Bytes> {
    let power = prop_oneof![
        select(&[6, 7, 8, 16, 31, 32, 53, 63, 64]).prop_map(|exponent| 2_i128.pow(exponent)),
        (2..20_u32).prop_map(|exponent| 10_i128.pow(exponent)),
    ];
    prop_oneof![
        3 => (-1..14_i32).prop_map(|small| small.to_string()),
        3 => (power, -1..=1_i128).prop_map(|(power, offset)| (power + offset).to_string()),
        1 => r"-?[0-9](\.[0-9]{1,3})?(e-?[0-9]{1,3})?",
    ]
    .prop_map(String::into_bytes)
}

/// The keywords and punctuation of JSON and TOML, and characters that change length or direction.
fn unusual_text() -> impl Strategy<Value = Bytes> {
    prop_oneof![
        r#"null|true|false|nan|inf|\[\]|\{\}|""|\[\[|\\u0000|\\ud800|\r\n"#,
        r#"["'\\,=:# \n\t\x00éİß♠🂡\u{feff}\u{202e}]"#,
        any::<char>().prop_map(String::from),
    ]
    .prop_map(String::into_bytes)
}
