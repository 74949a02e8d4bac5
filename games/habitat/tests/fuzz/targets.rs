//! The fuzz targets of this game. The quick tests beside this file and the programs in fuzz/ both run them.

use parlor_core::Random;
use parlor_fuzz::Target;
use parlor_habitat::Habitat;
use parlor_habitat::puzzle::{ClueFile, Puzzle, SealedMap};
use serde_json::json;

const KINDS: [(u8, bool); 3] = [(2, false), (3, true), (5, true)];

fn puzzle_files() -> [String; 3] {
    let mut random = Random::from_number(1);
    KINDS.map(|(players, advanced)| Puzzle::generate(players, advanced, &mut random).unwrap().to_string())
}

fn deals() -> [(SealedMap, Vec<ClueFile>); 3] {
    let mut random = Random::from_number(1);
    KINDS.map(|(players, advanced)| SealedMap::deal(players, advanced, &mut random).unwrap())
}

pub fn puzzles() -> Target<'static> {
    Target::text(&puzzle_files(), |text| {
        let Ok(puzzle) = text.parse::<Puzzle>() else { return false };
        assert_eq!(puzzle.to_string().parse::<Puzzle>().unwrap().solve(), puzzle.solve());
        true
    })
}

pub fn sealed_maps() -> Target<'static> {
    Target::text(&deals().map(|(map, _)| map.to_string()), |text| text.parse::<SealedMap>().is_ok())
}

pub fn clue_files() -> Target<'static> {
    Target::text(&deals().map(|(_, files)| files[1].to_string()), |text| text.parse::<ClueFile>().is_ok())
}

pub fn options() -> Target<'static> {
    let given = puzzle_files().map(|puzzle| json!({"puzzle": puzzle, "turn_seconds": 60}).to_string());
    let sealed = deals().map(|(map, _)| json!({"sealed": map.to_string(), "grace_seconds": 9}).to_string());
    Target::options(&Habitat, &[given, sealed].concat())
}

pub fn actions() -> Target<'static> {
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
    let sealed = json!({"sealed": deals()[0].0.to_string()}).to_string();
    Target::actions(&Habitat, &["{}", &sealed], &samples)
}
