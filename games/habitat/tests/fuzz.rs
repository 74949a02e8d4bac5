use parlor_core::Random;
use parlor_habitat::Habitat;
use parlor_habitat::puzzle::{ClueFile, Puzzle, SealedMap};
use serde_json::json;

const KINDS: [(u8, bool); 3] = [(2, false), (3, true), (5, true)];

fn puzzles() -> [String; 3] {
    let mut random = Random::from_number(1);
    KINDS.map(|(players, advanced)| Puzzle::generate(players, advanced, &mut random).unwrap().to_string())
}

fn deals() -> [(SealedMap, Vec<ClueFile>); 3] {
    let mut random = Random::from_number(1);
    KINDS.map(|(players, advanced)| SealedMap::deal(players, advanced, &mut random).unwrap())
}

#[test]
fn puzzle_files() {
    parlor_fuzz::text(&puzzles(), 2000, |text| {
        let Ok(puzzle) = text.parse::<Puzzle>() else { return false };
        assert_eq!(puzzle.to_string().parse::<Puzzle>().unwrap().solve(), puzzle.solve());
        true
    });
}

#[test]
fn sealed_maps_and_clue_files() {
    let maps = deals().map(|(map, _)| map.to_string());
    parlor_fuzz::text(&maps, 1000, |text| text.parse::<SealedMap>().is_ok());
    let clues = deals().map(|(_, files)| files[1].to_string());
    parlor_fuzz::text(&clues, 2000, |text| text.parse::<ClueFile>().is_ok());
}

#[test]
fn options() {
    let given = puzzles().map(|puzzle| json!({"puzzle": puzzle, "turn_seconds": 60}).to_string());
    let sealed = deals().map(|(map, _)| json!({"sealed": map.to_string(), "grace_seconds": 9}).to_string());
    parlor_fuzz::options(&Habitat, &[given, sealed].concat(), 700);
}

#[test]
fn actions() {
    let samples = [
        r#"{"type": "question", "seat": 1, "space": "C7", "clue": 0}"#,
        r#"{"type": "question", "seat": 0, "space": "L9"}"#,
        r#"{"type": "search", "space": "A1"}"#,
        r#"{"type": "cube", "space": "F5", "clue": 1}"#,
        r#"{"type": "disc", "space": "B2", "clue": 0}"#,
        r#"{"type": "answer", "space": "C7", "clue": 0, "fits": true}"#,
        r#"{"type": "no_space"}"#,
        r#"{"type": "extend"}"#,
        r#"{"type": "open", "clues": []}"#,
    ];
    parlor_fuzz::actions(&Habitat, "{}", &samples, 2000);
    parlor_fuzz::actions(&Habitat, &json!({"sealed": deals()[0].0.to_string()}).to_string(), &samples, 1000);
}
