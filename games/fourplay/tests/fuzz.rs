use parlor_core::Seed;
use parlor_fourplay::{Board, Fourplay, Scoring, WordList};

const WORDS: &str = "\u{feff}cat\r\nCats\ndog\nzebra\nabsolute\nab\nabsolutely\ncafé\n";
const BOARD: &str =
    "CATSXDOG\nABSOLUTE\nTZEBRAQQ\nAAAAAAAA\nb,b,b,b,c,a,t,s\nZ Z Z Z D O G S\n\nEEEEEEEE\r\nTTTTTTTT\n";

#[test]
fn boards() {
    let words = WordList::parse(WORDS).unwrap();
    parlor_fuzz::text(&[BOARD], 5000, |text| {
        text.parse::<Board>().map(|board| Scoring::of(&board, &words).words()).is_ok()
    });
}

#[test]
fn word_lists() {
    let board: Board = BOARD.parse().unwrap();
    parlor_fuzz::text(&[WORDS, "one\n"], 5000, |text| {
        WordList::parse(text).map(|words| Scoring::of(&board, &words).words()).is_ok()
    });
}

#[test]
fn actions() {
    let samples = [
        r#"{"type": "swap", "from": [0, 0], "to": [0, 1]}"#,
        r#"{"type": "swap", "from": [7, 7], "to": [6, 7]}"#,
        r#"{"type": "point", "tile": 9}"#,
        r#"{"type": "ask", "at": [3, 4], "letter": "E"}"#,
        r#"{"type": "withdraw"}"#,
    ];
    let game = Fourplay::new(WordList::parse(WORDS).unwrap(), Seed::from_number(1));
    parlor_fuzz::actions(&game, "{}", &samples, 4000);
}
