use std::collections::{BTreeSet, HashSet};
use std::path::Path;

use parlor_core::Random;
use parlor_fourplay::{Board, Scoring, Tile, WordList};
use serde_json::{Value, json};

fn board(rows: &[&str]) -> Board {
    (0..8).map(|row| format!("{:Q<8}\n", rows.get(row).unwrap_or(&""))).collect::<String>().parse().unwrap()
}

fn scored(scoring: &Scoring) -> (u32, BTreeSet<String>) {
    (scoring.score(), scoring.words().into_iter().map(|found| found.word.word).collect())
}

fn score(rows: &[&str], words: &str) -> u32 {
    Scoring::of(&board(rows), &WordList::parse(&words.replace(' ', "\n")).unwrap()).score()
}

/// The rules as they are written, one run at a time.
fn reference_score(board: Board, list: &HashSet<&str>) -> (u32, BTreeSet<String>) {
    let rows = Vec::from_iter(board.to_string().lines().map(str::to_lowercase));
    let columns =
        Vec::from_iter((0..8).map(|column| rows.iter().map(|row| &row[column..=column]).collect::<String>()));
    let mut words = BTreeSet::new();
    for line in rows.iter().chain(&columns) {
        let spans = (0..8).flat_map(|start| (start + 3..=8).map(move |end| start..end));
        let runs = Vec::from_iter(spans.filter(|span| list.contains(&line[span.clone()])));
        let outermost = runs
            .iter()
            .filter(|run| runs.iter().filter(|it| it.start <= run.start && run.end <= it.end).count() == 1);
        words.extend(outermost.map(|run| line[run.clone()].to_owned()));
    }
    (words.iter().map(|word| [1, 2, 4, 8, 16, 32][word.len() - 3]).sum(), words)
}

#[test]
fn a_run_inside_another_is_dropped_overlaps_count_and_a_word_scores_once() {
    assert_eq!(score(&["STARTED"], "started start tar art"), 16);
    assert_eq!(score(&["CATOP"], "cat atop"), 1 + 2);
    assert_eq!(score(&["CATQCAT", "A", "T"], "cat"), 1);
    assert_eq!(score(&["STARTED", "ART"], "started art"), 16 + 1);
    assert_eq!(score(&["TAC"], "cat"), 0);
}

#[test]
fn rescoring_after_each_swap_agrees_with_the_rules_as_written() {
    let (list, plain) =
        (WordList::built_in(), HashSet::from_iter(include_str!("../words/words.txt").lines()));
    let mut random = Random::from_number(1);
    let mut board = Board::random(&mut random);
    let mut scoring = Scoring::of(&board, &list);
    for _ in 0..2000 {
        let [first, second] =
            [(); 2].map(|()| Tile::at(random.below(8) as u8, random.below(8) as u8).unwrap());
        board.swap(first, second);
        scoring.rescore(&board, first, second, &list);
        assert_eq!(scored(&scoring), reference_score(board, &plain));
    }
}

#[test]
fn the_outside_cases_give_their_answers() {
    let folder = Path::new("../../../shared/cases/fourplay");
    let read = |name: &str| std::fs::read_to_string(folder.join(name));
    let Ok(answers) = read("answers.json") else {
        return eprintln!("skipped: there is no {}", folder.display());
    };
    let list = WordList::parse(&read("words.list").unwrap()).unwrap();
    for (name, answer) in serde_json::from_str::<Value>(&answers).unwrap().as_object().unwrap() {
        let (score, words) = scored(&Scoring::of(&read(name).unwrap().parse().unwrap(), &list));
        assert_eq!(json!({"score": score, "words": words}), *answer, "{name}");
    }
}

#[test]
fn the_built_in_list_has_both_spellings_and_no_names_or_slurs() {
    let list = WordList::built_in();
    let is_word = |word: &str| scored(&Scoring::of(&board(&[word]), &list)).1.contains(word);
    assert!(["colour", "color", "aardvark", "zymurgy"].map(is_word) == [true; 4] && !is_word("london"));
    let unmask = |masked: &str| {
        masked.bytes().map(|byte| char::from((byte - b'a' + 13) % 26 + b'a')).collect::<String>()
    };
    assert!(include_str!("../words/slurs.rot13").lines().all(|masked| !is_word(&unmask(masked))));
}

#[test]
fn lists_are_read_as_they_come() {
    let tidy = WordList::parse("cat\ndog\n").unwrap();
    let untidy = WordList::parse("\u{feff}DOG\r\n\r\n  Cat \r\ncat\rdog's\nox\nelephants\n").unwrap();
    assert_eq!(tidy.id(), untidy.id());
    assert_ne!(tidy.id(), WordList::parse("cat").unwrap().id());
    assert!(WordList::parse("\n12345\n").is_err());
}

#[test]
fn a_lists_flags_are_cut_its_accents_folded_and_its_skipped_lines_counted() {
    let text = "8\nhouse/MS\nwater\tpo:noun\nÉcole/S.\nme\u{300}re\ncœur\n\nox/M\nice cream\ncaf\u{fffd}\n";
    let list = WordList::parse(text).unwrap();
    assert_eq!(list.id(), WordList::parse("house\nwater\necole\nmere\ncoeur").unwrap().id());
    let skipped = list.skipped();
    assert_eq!([skipped.wrong_length, skipped.not_letters, skipped.undecodable], [1, 2, 1]);
}

#[test]
fn boards_are_read_as_they_are_typed_and_a_mistake_has_its_line() {
    let text = board(&["WORDS"]).to_string();
    let spaced: String = text
        .to_lowercase()
        .chars()
        .map(|it| if it == '\n' { "\r\n \r\n".into() } else { format!("{it}, ") })
        .collect();
    assert_eq!(format!("\u{feff}{spaced}").parse(), Ok(board(&["WORDS"])));
    let mistakes = [
        (format!("\n{}", text.replace("WORDS", "WORD")), "line 2: a row has 8 letters, and this has 7"),
        (text.replace('W', "É"), "line 1: 'É' is not a letter from A to Z"),
        (text.repeat(2), "line 9: a board has 8 rows, and this is a ninth"),
        (String::new(), "a board has 8 rows, and this has 0"),
    ];
    for (text, complaint) in mistakes {
        assert_eq!(text.parse::<Board>().unwrap_err().to_string(), complaint);
    }
}
