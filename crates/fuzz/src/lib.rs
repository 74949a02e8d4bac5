//! Tests a parser with mutants of valid samples. proptest makes and shrinks them, from a fixed seed.
//!
//! `PARLOR_FUZZ=100` tries 100 times as many. docs/fuzzing.md describes the coverage-guided runs, which use the
//! same [`Target`]s.

mod mutants;
mod running_game;

use std::cell::{Cell, RefCell};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use parlor_core::Game;
use proptest::test_runner::{Config, RngSeed, TestError, TestRunner};

/// An input counts as a hang after this long, which allows for a loaded machine.
const HANG_TIMEOUT: Duration = Duration::from_secs(60);
/// Some parsers under test start a process for each input, so shrinking a failure is limited.
const MOST_SHRINK_STEPS: u32 = 500;

/// A parser with valid samples of its input.
pub struct Target<'a> {
    pub samples: Vec<Vec<u8>>,
    /// It says whether the input was accepted, and panics if it finds a fault.
    pub parse: Box<Parse<'a>>,
}

type Parse<'a> = dyn Fn(&[u8]) -> bool + Send + Sync + 'a;

impl<'a> Target<'a> {
    pub fn bytes(samples: &[impl AsRef<[u8]>], parse: impl Fn(&[u8]) -> bool + Send + Sync + 'a) -> Self {
        Self {
            samples: samples.iter().map(|sample| sample.as_ref().to_vec()).collect(),
            parse: Box::new(parse),
        }
    }

    /// A target for a parser that is only ever given UTF-8.
    pub fn text(samples: &[impl AsRef<[u8]>], parse: impl Fn(&str) -> bool + Send + Sync + 'a) -> Self {
        Self::bytes(samples, move |input| parse(&String::from_utf8_lossy(input)))
    }

    /// The input is a game's options. If the game accepts them, some moves are played under them.
    pub fn options<G: Game>(game: &'a G, samples: &[impl AsRef<[u8]>]) -> Self {
        Self::text(samples, |text| running_game::play_options(game, text))
    }

    /// The input is one or more actions. Every player tries them during a game under each of these options.
    pub fn actions<G: Game>(game: &'a G, options: &[&str], samples: &[&str]) -> Self {
        let parse = |text: &&str| serde_json::from_str(text).expect("the options parse");
        let options = Vec::from_iter(options.iter().map(parse));
        Self::text(samples, move |text| running_game::play_actions(game, &options, text))
    }

    /// Runs the quick test that [`bytes`] describes.
    pub fn check(&self, mutants: usize) {
        bytes(&self.samples, mutants, &self.parse);
    }
}

/// Gives `parse` the samples, and then mutants of them. `parse` says whether it accepted each.
///
/// # Panics
/// When `parse` panics or refuses a sample, and when it accepts all of the mutants or none. If none is accepted,
/// the code behind the parser's first check was never tested. When `parse` hangs, the process exits.
pub fn bytes(samples: &[impl AsRef<[u8]>], mutants: usize, parse: impl FnMut(&[u8]) -> bool) {
    assert!(count_accepted(samples, mutants, parse) > 0, "no mutant is accepted");
}

/// Like [`bytes`], for a parser that is only ever given UTF-8.
pub fn text(samples: &[impl AsRef<[u8]>], mutants: usize, mut parse: impl FnMut(&str) -> bool) {
    bytes(samples, mutants, |input| parse(&String::from_utf8_lossy(input)));
}

/// Like [`bytes`], for a format with a checksum, whose parser is right to refuse every mutant.
pub fn checksummed(samples: &[impl AsRef<[u8]>], mutants: usize, parse: impl FnMut(&[u8]) -> bool) {
    count_accepted(samples, mutants, parse);
}

/// Checks [`Target::options`].
pub fn options<G: Game>(game: &G, samples: &[impl AsRef<[u8]>], mutants: usize) {
    Target::options(game, samples).check(mutants);
}

/// Checks [`Target::actions`] under one set of options.
pub fn actions<G: Game>(game: &G, options: &str, samples: &[&str], mutants: usize) {
    Target::actions(game, &[options], samples).check(mutants);
}

fn count_accepted(samples: &[impl AsRef<[u8]>], mutants: usize, parse: impl FnMut(&[u8]) -> bool) -> u32 {
    let (inputs, watched) = mpsc::channel();
    std::thread::spawn(move || exit_on_hang(&watched));
    let parse = RefCell::new(parse);
    let accepts = |input: &[u8]| {
        inputs.send(input.to_vec()).ok();
        parse.borrow_mut()(input)
    };
    let samples = Vec::from_iter(samples.iter().map(|sample| sample.as_ref().to_vec()));
    for sample in &samples {
        assert!(accepts(sample), "a sample is refused: \"{}\"", sample.escape_ascii());
    }
    let cases = u32::try_from(mutants * effort()).expect("the number of mutants fits in 32 bits");
    let mut runner = TestRunner::new(Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        max_shrink_iters: MOST_SHRINK_STEPS,
        max_local_rejects: u32::MAX,
        failure_persistence: None,
        ..Config::default()
    });
    let accepted = Cell::new(0);
    let result = runner.run(&mutants::of(samples), |mutant| {
        accepted.set(accepted.get() + u32::from(accepts(&mutant)));
        Ok(())
    });
    match result {
        Ok(()) => println!("{} of {cases} mutants were accepted", accepted.get()),
        Err(TestError::Fail(cause, input)) => {
            panic!("this input fails: \"{}\": {cause}", input.escape_ascii())
        }
        Err(error) => panic!("{error}"),
    }
    assert!(accepted.get() < cases, "no mutant is refused");
    accepted.get()
}

fn effort() -> usize {
    std::env::var("PARLOR_FUZZ").map_or(1, |times| times.parse().expect("PARLOR_FUZZ is a whole number"))
}

fn exit_on_hang(inputs: &mpsc::Receiver<Vec<u8>>) {
    let mut current = Vec::new();
    loop {
        match inputs.recv_timeout(HANG_TIMEOUT) {
            Ok(next) => current = next,
            Err(RecvTimeoutError::Disconnected) => return,
            Err(RecvTimeoutError::Timeout) => {
                // The test runner captures `eprintln!`, and would lose the message when the process exits.
                let message = format!("this input hangs: \"{}\"\n", current.escape_ascii());
                std::io::Write::write_all(&mut std::io::stderr(), message.as_bytes()).ok();
                std::process::exit(1);
            }
        }
    }
}
