use parlor_dst::{Counted, Simulator, Tally};

const SEEDS: u64 = 120;

#[test]
fn every_promise_is_kept_under_every_kind_of_fault() {
    let (simulator, mut tally) = (Simulator::default(), Tally::default());
    for seed in 0..SEEDS {
        let run = simulator.run(seed, false);
        if let Some(violation) = run.violation {
            panic!(
                "Seed {seed}: {violation}\nTo see it again: cargo run -p parlor-dst --example seeds {seed}"
            );
        }
        tally.add(&run.tally);
    }
    assert_eq!(tally.0.len(), Counted::ReconnectStorms as usize + 1, "something never happened:\n{tally}");
    assert!(tally.0.values().all(|number| *number >= SEEDS / 10), "something is too rare:\n{tally}");
}

#[test]
fn a_seed_gives_one_trace() {
    let simulator = Simulator::default();
    let trace = |seed| simulator.run(seed, true).trace;
    for seed in 0..12 {
        let (first, second) = (trace(seed), trace(seed));
        assert_eq!(first.iter().zip(&second).find(|(first, second)| first != second), None, "seed {seed}");
        assert_eq!(first.len(), second.len());
    }
    assert_ne!(trace(0), trace(4));
}
