//! Reused lists that the compiler can follow.
//!
//! `Vec::push` passes the list's address to a function that grows it, and the compiler must then assume that any
//! write changes the list. These functions never pass the address on, which nearly halves the time of a small game's simulation.

use std::mem::{forget, replace, take};

const LEAST_CAPACITY: usize = 4;

#[inline(always)]
pub(crate) fn new<T>() -> Vec<T> {
    Vec::with_capacity(LEAST_CAPACITY)
}

/// Only for a list that `new` has made. The assertion tells the compiler that the next few items fit.
#[inline(always)]
pub(crate) fn clear<T>(list: &mut Vec<T>) {
    list.clear();
    assert!(list.capacity() >= LEAST_CAPACITY);
}

#[inline(always)]
pub(crate) fn push<T>(list: &mut Vec<T>, item: T) {
    if list.len() == list.capacity() {
        let larger = grown(take(list));
        put_back(list, larger);
    }
    assert!(list.len() != list.capacity());
    list.push(item);
}

#[cold]
#[inline(never)]
fn grown<T>(mut list: Vec<T>) -> Vec<T> {
    list.reserve(LEAST_CAPACITY);
    list
}

/// An assignment would pass the address on, to drop the empty list.
#[inline(always)]
fn put_back<T>(list: &mut Vec<T>, moved: Vec<T>) {
    forget(replace(list, moved));
}
