//! How often this process has given each refusal, for the operator.

use std::collections::BTreeMap;

use parking_lot::Mutex;

/// Games name their own codes, and a service could name ever new ones.
const MOST_CODES: usize = 300;

static COUNTS: Mutex<BTreeMap<String, u64>> = Mutex::new(BTreeMap::new());

pub fn note(code: &str) {
    let mut counts = COUNTS.lock();
    if let Some(count) = counts.get_mut(code) {
        return *count += 1;
    }
    let is_plain = code.len() <= 64 && code.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    let code = if is_plain && counts.len() < MOST_CODES { code } else { "other" };
    *counts.entry(code.to_owned()).or_default() += 1;
}

/// Each code has only letters, digits and underscores.
pub fn so_far() -> BTreeMap<String, u64> {
    COUNTS.lock().clone()
}
