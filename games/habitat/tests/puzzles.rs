mod plain;

use std::collections::BTreeMap;
use std::path::Path;

use parlor_core::Random;
use parlor_habitat::puzzle::{Clue, ClueFile, Puzzle, SealedMap, Space, Spaces};

fn puzzle(seed: u64) -> Puzzle {
    Puzzle::generate(3, true, &mut Random::from_number(seed)).unwrap()
}

#[test]
fn a_space_touches_six_and_a_corner_fewer() {
    let around = |name: &str| format!("{:?}", Spaces::NONE.with(name.parse().unwrap()).within(1));
    assert_eq!(around("C3"), "[B2, B3, C2, C3, C4, D2, D3]");
    assert_eq!(around("D3"), "[C3, C4, D2, D3, D4, E3, E4]");
    assert_eq!([around("A1"), around("L9")], ["[A1, A2, B1]", "[K9, L8, L9]"]);
}

#[test]
fn every_clue_reads_back_and_allows_what_a_walk_over_the_spaces_finds() {
    assert_eq!([Clue::all(false).len(), Clue::all(true).len()], [23, 48]);
    for map in (0..10).map(|seed| puzzle(seed).map) {
        for &clue in Clue::all(true) {
            assert_eq!(clue.to_string().to_uppercase().parse(), Ok(clue));
            assert_eq!(Vec::from(clue.allows(&map)), plain::Grid::new(&map).solve(&[clue]), "{clue}");
        }
    }
}

#[test]
fn generated_puzzles_have_one_solution_no_spare_clue_and_fair_shares() {
    for (seed, players) in (0..120).zip((2..=5).cycle()) {
        let advanced = seed / 4 % 2 == 1;
        let puzzle = Puzzle::generate(players, advanced, &mut Random::from_number(seed)).unwrap();
        let (grid, clues) = (plain::Grid::new(&puzzle.map), &puzzle.clues);
        assert_eq!(
            (grid.solve(clues).len(), clues.len()),
            (1, if players == 2 { 4 } else { players.into() })
        );
        for (index, clue) in clues.iter().enumerate() {
            assert!(grid.solve(&[&clues[..index], &clues[index + 1..]].concat()).len() > 1);
            assert!((27..=81).contains(&grid.solve(&[*clue]).len()) && Clue::all(advanced).contains(clue));
        }
        assert_eq!(puzzle.map.structures.len(), if advanced { 8 } else { 6 });
        assert_eq!(plain::generate(players, advanced, &mut Random::from_number(seed)), *clues);
        assert_eq!(puzzle.to_string().parse(), Ok(puzzle));
    }
}

#[test]
fn the_outside_cases_give_their_answers() {
    let folder = Path::new("../../../shared/cases/habitat");
    let Ok(answers) = std::fs::read(folder.join("answers.json")) else {
        return eprintln!("skipped: there is no {}", folder.display());
    };
    for (name, answer) in serde_json::from_slice::<BTreeMap<String, Vec<Space>>>(&answers).unwrap() {
        let puzzle: Puzzle = std::fs::read_to_string(folder.join(&name)).unwrap().parse().unwrap();
        assert_eq!(Vec::from(puzzle.solve()), answer, "{name}");
    }
}

#[test]
fn case_line_endings_and_blank_lines_make_no_difference() {
    let text = puzzle(1).to_string();
    let typed = [
        text.to_uppercase(),
        text.to_lowercase(),
        format!("\u{feff}{}", text.replace('\n', "\r\n\r\n")),
        text.replace("color", "colour"),
    ];
    for variant in typed {
        assert_eq!(variant.parse(), Ok(puzzle(1)));
    }
    let terrain_alone: Puzzle = text[..text.find("bear").unwrap()].parse().unwrap();
    assert_eq!(terrain_alone.solve(), Spaces::ALL);
}

#[test]
fn a_mistake_is_named_with_its_line() {
    let text = puzzle(1).to_string();
    let mistakes = [
        (4, r#""FFFFFFFFFFF","#, "line 4: a row of terrain has 12 letters, and this has 11"),
        (5, r#""FFFFFFFFFFFX","#, "line 5: 'X' is not a terrain"),
        (6, "", "line 1: the terrain has 9 rows, and this has 8"),
        (12, r#"bear = ["M1"]"#, r#"line 12: "M1" is not a space"#),
        (13, "cougars = []", "line 13: `cougars` does not belong here: use terrain, bear, cougar"),
        (13, r#"cougar = "A1""#, "line 13: `cougar` needs a list in square brackets"),
        (13, "cougar = [7]", "line 13: `cougar` needs text in quotes"),
        (13, "cougar = [A1]", "line 13: this cannot be read; look for a missing or extra quote"),
        (13, "bear = []", "line 13: this name has been given before"),
        (13, r#"advanced = "yes""#, "line 13: `advanced` needs true or false"),
        (13, "players = -1", "line 13: `players` needs a small whole number"),
        (16, r#""A1","#, "line 16: `structures` needs each item in curly braces"),
        (16, r#"{ space = "A1", kind = "stone" },"#, "line 16: there is no `color`"),
        (16, r#"{ space = "A1", kind = "stone", color = "red" },"#, r#"line 16: "red" is not a structure's"#),
        (16, r#"{ space = "A1", kind = "tower", color = "blue" },"#, r#"line 16: "tower" is not a kind"#),
        (17, r#"{ space = "A0", kind = "stone", color = "blue" },"#, r#"line 17: "A0" is not a space"#),
        (18, text.lines().nth(14).unwrap(), "line 18: "),
        (
            26,
            r#""within 2 of water","#,
            r#"line 26: "within 2 of water" is not a clue: water goes with "within 1""#,
        ),
        (27, r#""on forest or forest","#, "line 27: "),
        (26, r#""on forest or desert"#, "line 26: "),
    ];
    for (line, replacement, complaint) in mistakes {
        let mut lines = Vec::from_iter(text.lines());
        lines[line - 1] = replacement;
        let mistake = lines.join("\r\n").parse::<Puzzle>().unwrap_err().to_string();
        assert!(mistake.starts_with(complaint), "{mistake}");
    }
    assert_eq!("".parse::<Puzzle>().unwrap_err().to_string(), "there is no `terrain`");
}

#[test]
fn a_damaged_file_is_read_or_refused_by_a_line_that_it_has() {
    let (text, mut random) = (puzzle(2).to_string(), Random::from_number(2));
    for _ in 0..2000 {
        let mut letters = Vec::from_iter(text.chars());
        let at = random.index(letters.len());
        letters[at] = *random.pick(&['é', '"', '\0', '[', '}', '9', 'z', ' ', '\\', '#']).unwrap();
        letters.truncate(at + 1 + random.index(4000));
        if let Err(mistake) = String::from_iter(letters).parse::<Puzzle>() {
            assert!(mistake.line.is_none_or(|line| line <= text.lines().count() + 1), "{mistake}");
            let jargon = ["expected", "invalid", "unknown", "missing field", "basic string", "inline table"];
            assert!(jargon.iter().all(|word| !mistake.cause.contains(word)), "{mistake}");
        }
    }
}

#[test]
fn a_sealed_deal_reads_back_and_its_map_holds_no_clue() {
    let (sealed, files) = SealedMap::deal(2, false, &mut Random::from_number(3)).unwrap();
    assert_eq!(sealed.to_string().parse(), Ok(sealed.clone()));
    assert_eq!(files[1].to_string().parse::<ClueFile>(), Ok(files[1].clone()));
    assert_eq!(files[1].clues[0].commitment(), sealed.commitments[2]);
    assert!(Clue::all(true).iter().all(|clue| !sealed.to_string().contains(&clue.to_string())));
    assert!(
        sealed.to_string().parse::<Puzzle>().is_err() && puzzle(1).to_string().parse::<SealedMap>().is_err()
    );
}
