mod targets;

#[test]
fn boards() {
    targets::boards().check(5000);
}

#[test]
fn word_lists() {
    targets::word_lists().check(5000);
}

#[test]
fn options() {
    targets::options().check(500);
}

#[test]
fn actions() {
    targets::actions().check(2000);
}
