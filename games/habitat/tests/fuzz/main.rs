mod targets;

#[test]
fn puzzles() {
    targets::puzzles().check(2000);
}

#[test]
fn sealed_maps() {
    targets::sealed_maps().check(1000);
}

#[test]
fn clue_files() {
    targets::clue_files().check(2000);
}

#[test]
fn options() {
    targets::options().check(700);
}

#[test]
fn actions() {
    targets::actions().check(1500);
}
