//! The quick fuzz test must fail a faulty parser, and must fail when its mutants test nothing.

const SAMPLE: &str = "raise 60";

fn amount(text: &str) -> Option<u64> {
    text.strip_prefix("raise ")?.parse().ok()
}

#[test]
fn a_sound_parser_passes_and_gets_the_same_mutants_each_time() {
    let inputs = || {
        let mut inputs = Vec::new();
        parlor_fuzz::text(&[SAMPLE], 200, |text| {
            inputs.push(text.to_owned());
            amount(text).is_some()
        });
        inputs
    };
    assert_eq!(inputs(), inputs());
}

#[test]
#[should_panic(expected = "this input fails: \"raise ")]
fn an_overflow_is_found_and_its_input_is_shown() {
    parlor_fuzz::text(&[SAMPLE], 2000, |text| amount(text).map(|it| it.checked_mul(2).unwrap()).is_some());
}

#[test]
#[should_panic(expected = "no mutant is accepted")]
fn accepting_only_the_sample_fails() {
    parlor_fuzz::text(&[SAMPLE], 200, |text| text == SAMPLE);
}

#[test]
#[should_panic(expected = "no mutant is refused")]
fn accepting_everything_fails() {
    parlor_fuzz::text(&[SAMPLE], 200, |_| true);
}

#[test]
#[should_panic(expected = "a sample is refused")]
fn refusing_a_sample_fails() {
    parlor_fuzz::checksummed(&[SAMPLE], 200, |_| false);
}
