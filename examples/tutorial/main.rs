mod guess;
mod rules;

use rules::Tricks;

fn main() -> std::process::ExitCode {
    parlor::Parlor::new().game(Tricks).table("tricks", include_str!("table.js")).run()
}

#[test]
fn the_rules_keep_the_engines_promises() {
    parlor::testkit::Check::new(Tricks).run();
}

#[test]
fn the_higher_card_takes_the_trick() {
    let mut play = parlor::testkit::Play::start(&Tricks, &Default::default(), 2, 1);
    let [led, answer] = [0, 1].map(|seat| play.state().hands[seat][0]);
    play.act(0, rules::Action::Play { card: led });
    play.act(1, rules::Action::Play { card: answer });
    assert_eq!(play.state().table.tricks, if led > answer { [1, 0] } else { [0, 1] });
}
