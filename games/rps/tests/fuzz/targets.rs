//! The fuzz targets of this game. The quick tests beside this file and the programs in fuzz/ both run them.

use parlor_fuzz::Target;
use parlor_rps::Rps;

pub fn options() -> Target<'static> {
    Target::options(&Rps, &[r#"{"rounds": 3}"#])
}

pub fn actions() -> Target<'static> {
    let samples = [r#"{"type": "throw", "hand": "rock"}"#, r#"{"type": "throw", "hand": "paper"}"#];
    Target::actions(&Rps, &[r#"{"rounds": 20}"#], &samples)
}
