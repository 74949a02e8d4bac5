//! Telling one build of the program from another. A game's author can change how events fold without
//! changing any version number, so only the program's own bytes will do.

use std::fs::File;
use std::io;

use parlor_directory::secret::random_text;
use xxhash_rust::xxh3::Xxh3Default;

/// If the program cannot read itself, the id is random, and so no stored snapshot is trusted.
pub fn build_id() -> String {
    let hash = || {
        let mut hasher = Xxh3Default::new();
        io::copy(&mut File::open(std::env::current_exe()?)?, &mut hasher)?;
        io::Result::Ok(format!("{:x}", hasher.digest128()))
    };
    hash().unwrap_or_else(|_| random_text(16))
}
