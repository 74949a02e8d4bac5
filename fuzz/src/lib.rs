//! Runs the targets of the games' quick fuzz tests under libFuzzer. See docs/fuzzing.md.

#[path = "../../games/fourplay/tests/fuzz/targets.rs"]
pub mod fourplay;
#[path = "../../games/habitat/tests/fuzz/targets.rs"]
pub mod habitat;
#[path = "../../games/holdem/tests/fuzz/targets.rs"]
pub mod holdem;
#[path = "../../games/rps/tests/fuzz/targets.rs"]
pub mod rps;

use std::fs;
use std::path::Path;

use parlor_fuzz::Target;

/// Defines the libFuzzer program for one target.
#[macro_export]
macro_rules! run {
    ($game:ident::$target:ident) => {
        static TARGET: std::sync::LazyLock<parlor_fuzz::Target> = std::sync::LazyLock::new($crate::$game::$target);

        libfuzzer_sys::fuzz_target!(init: $crate::seed_corpus(env!("CARGO_BIN_NAME"), &TARGET), |input: &[u8]| {
            (TARGET.parse)(input);
        });
    };
}

/// Writes the target's samples to the folder from which `cargo fuzz run` starts.
pub fn seed_corpus(name: &str, target: &Target) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(name);
    fs::create_dir_all(&folder).expect("the corpus folder can be made");
    for (number, sample) in target.samples.iter().enumerate() {
        fs::write(folder.join(format!("sample-{number}")), sample).expect("the corpus folder is writable");
    }
}
