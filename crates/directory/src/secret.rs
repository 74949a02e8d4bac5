//! What comes from the system: the time, and randomness for ids, invitations and seeds.

use std::sync::Arc;
use std::time::SystemTime;

use parlor_core::{Random, Seed, Timestamp};
use parlor_lobby::RoomId;

/// In ASCII order, and without i, l, o and u.
const DIGITS: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";
/// No vowels, so that a code spells nothing, and no letters or digits that are mistaken for each other.
const CODE_LETTERS: &[u8] = b"BCDFGHJKMNPQRTVWXY346789";

/// Where a host gets its seeds. Only a simulation has any source but the system.
pub type Entropy = Arc<dyn Fn() -> Seed + Send + Sync>;

pub fn system_time() -> Timestamp {
    Timestamp(0).plus(SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default())
}

/// Each character holds five bits.
pub fn random_text(length: usize) -> String {
    text(seed(), length)
}

pub fn text(seed: Seed, length: usize) -> String {
    random_string(seed, DIGITS, length)
}

pub fn seed() -> Seed {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes).expect("the system gives random bytes");
    Seed(bytes)
}

/// Ids sort by age, so lists of rooms come newest first.
pub fn room_id(seed: Seed, now: Timestamp) -> RoomId {
    let time = (0..7).rev().map(|place| char::from(DIGITS[((now.0 / 1000) >> (5 * place)) as usize % 32]));
    RoomId(time.chain(text(seed, 9).chars()).collect::<String>().into())
}

pub fn short_code(seed: Seed) -> String {
    random_string(seed, CODE_LETTERS, 6)
}

fn random_string(seed: Seed, alphabet: &[u8], length: usize) -> String {
    let mut random = Random::new(seed, 0);
    (0..length).map(|_| char::from(alphabet[random.index(alphabet.len())])).collect()
}
