use std::fmt::Write;
use std::ops::Range;

/// The letters in one message to a node. Each is the body's length, a space, the head, a newline and the body.
/// A body that repeats the one before is left out, and its length is `=`. So spectators' shared frame crosses once.
#[derive(Default)]
pub(crate) struct Parcel {
    pub text: String,
    pub letters: usize,
    last_body: Range<usize>,
}

impl Parcel {
    pub fn add(&mut self, head: &str, body: &str) {
        if self.letters > 0 && self.text[self.last_body.clone()] == *body {
            self.text.extend(["= ", head, "\n"]);
        } else {
            write!(self.text, "{} ", body.len()).ok();
            self.text.extend([head, "\n", body]);
            self.last_body = self.text.len() - body.len()..self.text.len();
        }
        self.letters += 1;
    }
}

/// Heads and bodies, up to the first that is damaged.
pub(crate) fn letters_in(mut text: &str) -> impl Iterator<Item = (&str, &str)> {
    let mut body = None;
    std::iter::from_fn(move || {
        let (length, rest) = text.split_once(' ')?;
        let (head, rest) = rest.split_once('\n')?;
        text = rest;
        if length != "=" {
            let (new, rest) = rest.split_at_checked(length.parse().ok()?)?;
            (body, text) = (Some(new), rest);
        }
        Some((head, body?))
    })
}

#[cfg(test)]
#[test]
fn letters_come_out_as_they_went_in() {
    let letters = [("a b", "é\n3 x\n"), ("", ""), ("c", "shared"), ("d", "shared"), ("e", "shared")];
    let mut parcel = Parcel::default();
    letters.iter().for_each(|(head, body)| parcel.add(head, body));
    assert_eq!(Vec::from_iter(letters_in(&parcel.text)), letters);
    assert_eq!(parcel.text.matches("shared").count(), 1);
    assert_eq!(letters_in("1 cut\né").count(), 0);
}

#[cfg(test)]
#[test]
fn no_mutant_of_a_parcel_gives_more_than_it_holds() {
    let mut sample = Parcel::default();
    [(r#"{"update":[7,12]}"#, "é🂡\n3 x\n"), ("", ""), ("news", "12 ")]
        .iter()
        .for_each(|it| sample.add(it.0, it.1));
    parlor_fuzz::text(&[sample.text], 20_000, |text| {
        let mut again = Parcel::default();
        letters_in(text).for_each(|(head, body)| again.add(head, body));
        assert!(again.text.len() <= text.len());
        again.text == text
    });
}
