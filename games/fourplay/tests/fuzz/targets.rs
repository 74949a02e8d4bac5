//! The fuzz targets of this game. The quick tests beside this file and the programs in fuzz/ both run them.

use std::sync::LazyLock;

use parlor_core::Seed;
use parlor_fourplay::{Board, Fourplay, Scoring, WordList};
use parlor_fuzz::Target;

const WORDS: &str = "\u{feff}cat\r\nCats\ndog\nzebra\nabsolute\nab\nabsolutely\ncafé\n";
const BOARD: &str =
    "CATSXDOG\nABSOLUTE\nTZEBRAQQ\nAAAAAAAA\nb,b,b,b,c,a,t,s\nZ Z Z Z D O G S\n\nEEEEEEEE\r\nTTTTTTTT\n";

static GAME: LazyLock<Fourplay> =
    LazyLock::new(|| Fourplay::new(WordList::parse(WORDS).unwrap(), Seed::from_number(1)));

pub fn boards() -> Target<'static> {
    let words = WordList::parse(WORDS).unwrap();
    Target::text(&[BOARD], move |text| {
        text.parse::<Board>().map(|board| Scoring::of(&board, &words).words()).is_ok()
    })
}

pub fn word_lists() -> Target<'static> {
    let board: Board = BOARD.parse().unwrap();
    Target::text(&[WORDS, "one\n"], move |text| {
        WordList::parse(text).map(|words| Scoring::of(&board, &words).words()).is_ok()
    })
}

pub fn options() -> Target<'static> {
    Target::options(&*GAME, &[r#"{"practice": true}"#, r#"{"practice": false}"#])
}

pub fn actions() -> Target<'static> {
    let samples = [
        r#"{"type": "swap", "from": [0, 0], "to": [0, 1]}"#,
        r#"{"type": "swap", "from": [7, 7], "to": [6, 7]}"#,
        r#"{"type": "point", "tile": 9}"#,
        r#"{"type": "ask", "at": [3, 4], "letter": "E"}"#,
        r#"{"type": "withdraw"}"#,
    ];
    Target::actions(&*GAME, &["{}"], &samples)
}
