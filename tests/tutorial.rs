//! The tutorial quotes the example, which `cargo test` compiles and tests.

const RULES: &str = include_str!("../examples/tutorial/rules.rs");

fn squeezed(text: &str) -> String {
    text.split_whitespace().collect()
}

#[test]
fn every_piece_of_code_in_the_tutorial_is_in_the_example() {
    let example = squeezed(&[RULES, include_str!("../examples/tutorial/main.rs")].concat());
    let blocks = include_str!("../docs/writing-a-game.md").split("```rust").skip(1);
    let blocks = Vec::from_iter(blocks.map(|rest| rest.split("```").next().unwrap()));
    assert!(blocks.len() > 5);
    blocks.iter().for_each(|block| assert!(example.contains(&squeezed(block)), "{block}"));
    assert!(RULES.lines().count() < 150);
}
