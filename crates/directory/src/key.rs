//! A key is a table's pattern, such as `chat/{room}/{seq}`, with a typed part in each pair of braces.

use parlor_core::{Seq, Timestamp};
use parlor_lobby::{ClubId, RoomId, UserId};

/// Numbers have a fixed width, so that keys sort as their parts do.
pub trait Part: Sized {
    fn write(&self) -> String;
    fn read(text: &str) -> Option<Self>;
}

/// No part, one, or a tuple of them.
pub trait Key: Sized {
    fn parts(&self) -> Vec<String>;
    fn from_parts(parts: &[&str]) -> Option<Self>;
}

/// The first parts of a key of type `K`.
pub trait StartOf<K>: Key {}

/// A time that sorts backwards: later times have smaller keys.
#[derive(Clone, Copy)]
pub struct Inverted(pub Timestamp);

/// Counted from 1970, in UTC.
#[derive(Clone, Copy)]
pub struct Day(pub u32);

#[derive(Clone, Copy)]
pub struct Number(pub u32);

macro_rules! parts {
    ($($type:ty: |$value:ident| $write:expr, |$text:ident| $read:expr;)*) => {$(
        impl Part for $type {
            fn write(&self) -> String {
                let $value = self;
                $write
            }

            fn read($text: &str) -> Option<Self> {
                $read
            }
        }
    )*};
}

parts! {
    String: |text| text.clone(), |text| Some(text.to_owned());
    RoomId: |id| id.to_string(), |text| Some(RoomId(text.into()));
    UserId: |id| id.to_string(), |text| Some(UserId(text.into()));
    ClubId: |id| id.0.to_string(), |text| Some(ClubId(text.into()));
    Number: |number| format!("{:010}", number.0), |text| text.parse().ok().map(Number);
    Seq: |seq| format!("{:020}", seq.0), |text| text.parse().ok().map(Seq);
    Day: |day| format!("{:010}", day.0), |text| text.parse().ok().map(Day);
    Inverted: |time| format!("{:020}", !time.0.0), |text| Some(Inverted(Timestamp(!text.parse::<u64>().ok()?)));
}

impl Key for () {
    fn parts(&self) -> Vec<String> {
        Vec::new()
    }

    fn from_parts(parts: &[&str]) -> Option<Self> {
        parts.is_empty().then_some(())
    }
}

impl<A: Part> Key for A {
    fn parts(&self) -> Vec<String> {
        vec![self.write()]
    }

    fn from_parts(parts: &[&str]) -> Option<Self> {
        let [only] = parts else { return None };
        A::read(only)
    }
}

impl<A: Part, B: Part> Key for (A, B) {
    fn parts(&self) -> Vec<String> {
        vec![self.0.write(), self.1.write()]
    }

    fn from_parts(parts: &[&str]) -> Option<Self> {
        let [first, second] = parts else { return None };
        Some((A::read(first)?, B::read(second)?))
    }
}

impl<A: Part, B: Part, C: Part> Key for (A, B, C) {
    fn parts(&self) -> Vec<String> {
        vec![self.0.write(), self.1.write(), self.2.write()]
    }

    fn from_parts(parts: &[&str]) -> Option<Self> {
        let [first, second, third] = parts else { return None };
        Some((A::read(first)?, B::read(second)?, C::read(third)?))
    }
}

impl<K> StartOf<K> for () {}
impl<A: Part, B> StartOf<(A, B)> for A {}
impl<A: Part, B, C> StartOf<(A, B, C)> for A {}
impl<A: Part, B: Part, C> StartOf<(A, B, C)> for (A, B) {}

/// The name in braces, if this segment of a pattern is not fixed text.
pub(crate) fn placeholder(segment: &str) -> Option<&str> {
    segment.strip_prefix('{')?.strip_suffix('}')
}

/// With too few parts, this gives the prefix of all the keys that begin with them.
pub(crate) fn fill(pattern: &str, parts: Vec<String>) -> String {
    let (mut key, mut parts) = (String::new(), parts.into_iter());
    for segment in pattern.split('/') {
        match placeholder(segment).map(|_| parts.next()) {
            None => key += segment,
            Some(Some(part)) => key += &part,
            Some(None) => return key,
        }
        key.push('/');
    }
    key.pop();
    key
}

/// `None` when the key does not fit the pattern.
pub(crate) fn split<'a>(pattern: &str, key: &'a str) -> Option<Vec<&'a str>> {
    let (mut texts, mut parts) = (key.split('/'), Vec::new());
    for segment in pattern.split('/') {
        match (placeholder(segment), texts.next()?) {
            (Some(_), part) => parts.push(part),
            (None, text) if text == segment => {}
            (None, _) => return None,
        }
    }
    texts.next().is_none().then_some(parts)
}
