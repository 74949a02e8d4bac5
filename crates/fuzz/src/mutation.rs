use std::ops::Range;

use parlor_core::Random;

const NUMBERS: &str = "0 1 2 3 4 5 7 8 9 10 11 12 13 63 64 108 127 128 255 256 65535 65536 86400 4294967295 \
    4294967296 1000000000000 9223372036854775807 18446744073709551615 18446744073709551616 -1 -0 0.5 1e-15 1e308 1e999";
const ODDITIES: &str = "null true false nan inf [] {} \"\" [[ {\"a\": \" ' \\ \\u0000 \\ud800 , = : # \n \r\n \t \0 \
    é İ ß ♠ 🂡 \u{feff} \u{202e}";

/// One of the samples, with one to three changes. Most keep its syntax, so that they get past the first check.
pub(crate) fn mutant(samples: &[&[u8]], random: &mut Random) -> Vec<u8> {
    let mut text = samples[random.index(samples.len())].to_vec();
    for _ in 0..=random.below(5).saturating_sub(2) {
        let donor = samples[random.index(samples.len())];
        let at = random.index(text.len() + 1);
        let short = at..text.len().min(at + random.index(8));
        let (place, new) = match random.below(16) {
            0..=4 => (run(&text, u8::is_ascii_digit, random), one_of(NUMBERS, random)),
            5..=7 => (run(&text, is_in_word, random), donor[run(donor, is_in_word, random)].to_vec()),
            8 => (run(&text, is_in_word, random), one_of(ODDITIES, random)),
            9 => (at..at, one_of(ODDITIES, random)),
            10 => (at..text.len().min(at + 1), random.bytes::<1>().to_vec()),
            11 => (short, Vec::new()),
            12 => (at..at, text[short].repeat(1 << random.below(12))),
            13 => (run(&text, is_in_item, random), donor[run(donor, is_in_item, random)].to_vec()),
            14 => {
                let item = run(&text, is_in_item, random);
                let with_its_end = item.start..text.len().min(item.end + 1);
                (with_its_end.clone(), text[with_its_end].repeat(random.index(4)))
            }
            _ => (at..text.len(), Vec::new()),
        };
        text.splice(place, new);
    }
    text
}

fn one_of(list: &str, random: &mut Random) -> Vec<u8> {
    let choices = Vec::from_iter(list.split(' '));
    choices[random.index(choices.len())].into()
}

/// One of the longest stretches of such bytes, or an empty one at the start.
fn run(text: &[u8], belongs: fn(&u8) -> bool, random: &mut Random) -> Range<usize> {
    let from = random.index(text.len());
    let Some(inside) = (from..text.len()).chain(0..from).find(|at| belongs(&text[*at])) else { return 0..0 };
    let start = text[..inside].iter().rposition(|byte| !belongs(byte)).map_or(0, |before| before + 1);
    start..inside + text[inside..].iter().take_while(|byte| belongs(byte)).count()
}

fn is_in_word(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || b"_?".contains(byte)
}

fn is_in_item(byte: &u8) -> bool {
    !b",\n{}[]".contains(byte)
}
