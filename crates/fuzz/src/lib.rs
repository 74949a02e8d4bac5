//! Seeded mutations of valid samples, for the tests of parsers. `PARLOR_FUZZ=100` tries 100 times as many.

mod mutation;
mod rules;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use parlor_core::Random;
pub use rules::{actions, options};

/// For one input, on a loaded machine.
const HANG: Duration = Duration::from_secs(60);

/// Gives `parse` the samples, and then mutants of them. It says whether it accepted each.
///
/// # Panics
/// Showing the input, when `parse` panics; and when it refuses a sample, or no mutant.
/// When it hangs, the process exits.
pub fn bytes(samples: &[impl AsRef<[u8]>], mutants: usize, mut parse: impl FnMut(&[u8]) -> bool) {
    let samples = Vec::from_iter(samples.iter().map(AsRef::as_ref));
    let (inputs, watched) = mpsc::channel();
    std::thread::spawn(move || watch(&watched));
    let mut attempt = |input: &[u8]| {
        inputs.send(input.to_vec()).ok();
        catch_unwind(AssertUnwindSafe(|| parse(input)))
            .unwrap_or_else(|_| panic!("this input fails: \"{}\"", input.escape_ascii()))
    };
    for sample in &samples {
        assert!(attempt(sample), "a sample is refused: \"{}\"", sample.escape_ascii());
    }
    let (mut random, mutants) = (Random::from_number(1), mutants * effort());
    let accepted = (0..mutants).filter(|_| attempt(&mutation::mutant(&samples, &mut random))).count();
    println!("{accepted} of {mutants} mutants were accepted");
    assert!(accepted < mutants, "nothing is refused");
}

/// Like [`bytes`], for a parser that is only ever given UTF-8.
pub fn text(samples: &[impl AsRef<[u8]>], mutants: usize, mut parse: impl FnMut(&str) -> bool) {
    bytes(samples, mutants, |input| parse(&String::from_utf8_lossy(input)));
}

fn effort() -> usize {
    std::env::var("PARLOR_FUZZ").map_or(1, |times| times.parse().expect("PARLOR_FUZZ is a whole number"))
}

fn watch(inputs: &mpsc::Receiver<Vec<u8>>) {
    let mut current = Vec::new();
    loop {
        match inputs.recv_timeout(HANG) {
            Ok(next) => current = next,
            Err(RecvTimeoutError::Disconnected) => return,
            Err(RecvTimeoutError::Timeout) => {
                // Past the test runner's capture, which would be lost with the process.
                let message = format!("this input hangs: \"{}\"\n", current.escape_ascii());
                std::io::Write::write_all(&mut std::io::stderr(), message.as_bytes()).ok();
                std::process::exit(1);
            }
        }
    }
}
