//! `seeds SEED` prints one run's trace, and `seeds FIRST COUNT` tries many seeds.

use std::io::{Write, stdout};
use std::process::ExitCode;

use parlor_dst::{Simulator, Tally};

const SEEDS_PER_REPORT: u64 = 5000;

fn main() -> ExitCode {
    let numbers: Result<Vec<u64>, _> = std::env::args().skip(1).map(|number| number.parse()).collect();
    let (first, count, traced) = match numbers.as_deref() {
        Ok(&[seed]) => (seed, 1, true),
        Ok(&[first, count]) => (first, count, false),
        _ => {
            eprintln!("Usage: seeds SEED, for its trace; or seeds FIRST COUNT");
            return ExitCode::from(2);
        }
    };
    let (simulator, mut tally) = (Simulator::default(), Tally::default());
    for (done, seed) in (1..=count).zip(first..=u64::MAX) {
        let run = simulator.run(seed, traced);
        run.trace.iter().try_for_each(|line| writeln!(stdout(), "{line}")).ok();
        if let Some(violation) = run.violation {
            let again = format!("cargo run -p parlor-dst --example seeds {seed}");
            writeln!(stdout(), "Seed {seed}: {violation}\nTo see it again: {again}").ok();
            return ExitCode::FAILURE;
        }
        tally.add(&run.tally);
        if done % SEEDS_PER_REPORT == 0 {
            eprintln!("{done} seeds");
        }
    }
    writeln!(stdout(), "{count} seeds from {first} kept every promise.\n{tally}").ok();
    ExitCode::SUCCESS
}
