mod targets;

#[test]
fn histories() {
    targets::histories().check(3000);
}

#[test]
fn deals() {
    targets::deals().check(500);
}

#[test]
fn options() {
    targets::options().check(1000);
}

#[test]
fn actions() {
    targets::actions().check(2000);
}
