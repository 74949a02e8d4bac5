mod targets;

#[test]
fn options() {
    targets::options().check(500);
}

#[test]
fn actions() {
    targets::actions().check(500);
}
