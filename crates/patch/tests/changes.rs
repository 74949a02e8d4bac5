use std::collections::BTreeMap;

use parlor_core::Random;
use parlor_patch::{Differ, KeyOrder, Split, Tree, apply};
use serde::Serialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};

const KEYS: [&str; 9] = ["a", "b", "ab", "", "10", "9", "é", "\"\n", "__proto__"];

fn change_of(old: &impl Serialize, new: &impl Serialize, order: KeyOrder) -> String {
    let mut json = Vec::new();
    Differ::new(order).write(&Tree::of(old), &Tree::of(new), &mut json);
    String::from_utf8(json).unwrap()
}

#[track_caller]
fn check(old: &impl Serialize, new: &impl Serialize) {
    let read = |text: String| serde_json::from_str::<Value>(&text).unwrap();
    for order in [KeyOrder::Kept, KeyOrder::Any] {
        let (mut value, change) = (read(serde_json::to_string(old).unwrap()), change_of(old, new, order));
        assert_eq!(apply(&mut value, &read(change.clone())), Some(()), "{change}");
        assert_eq!(value, read(serde_json::to_string(new).unwrap()), "{change}");
    }
}

fn raw(text: &str) -> Box<RawValue> {
    RawValue::from_string(text.to_owned()).unwrap()
}

fn any_value(random: &mut Random, depth: u32) -> Value {
    let length = if random.below(10) == 0 { 20 } else { random.below(4) };
    match random.below(if depth == 0 { 7 } else { 11 }) {
        0 => json!([null, true, false])[random.index(3)].clone(),
        1 => json!([0, 239, 240, -1, -2, u64::MAX, i64::MIN, 0.5, -1e300])[random.index(9)].clone(),
        2 => json!(KEYS[random.index(KEYS.len())]),
        3 => json!("x".repeat(253 + random.index(4))),
        4 => json!(random.below(1000)),
        5 => (0..length).map(|_| hex::encode(random.bytes::<16>())).collect(),
        6 => json!(["A".repeat(32), "a".repeat(32), "a".repeat(33)][random.index(3)..]),
        7 | 8 => (0..length).map(|_| any_value(random, depth - 1)).collect(),
        _ => (0..length).map(|_| (KEYS[random.index(KEYS.len())], any_value(random, depth - 1))).collect(),
    }
}

fn disturb(value: &mut Value, random: &mut Random) {
    match (value, random.below(6)) {
        (Value::Array(items), 0) => items.insert(random.index(items.len() + 1), any_value(random, 2)),
        (Value::Array(items), 1) if !items.is_empty() => drop(items.remove(random.index(items.len()))),
        (Value::Array(items), 2) => random.shuffle(items),
        (Value::Array(items), 3 | 4) => items.iter_mut().step_by(2).for_each(|item| disturb(item, random)),
        (Value::Object(fields), 0) => drop(fields.remove(KEYS[random.index(KEYS.len())])),
        (Value::Object(fields), 1) => drop(fields.insert(KEYS[random.index(KEYS.len())].into(), json!([[]]))),
        (Value::Object(fields), 2..=4) => fields.values_mut().for_each(|value| disturb(value, random)),
        (value, _) => *value = any_value(random, 3),
    }
}

#[test]
fn applying_a_change_gives_the_new_value() {
    let mut random = Random::from_number(1);
    let mut value = Value::Null;
    for _ in 0..3000 {
        let old = value.clone();
        disturb(&mut value, &mut random);
        check(&old, &value);
        check(&raw(&format!("{old:#}")), &raw(&value.to_string()));
    }
}

/// Otherwise one reader's patch could tell of another reader's view.
#[test]
fn a_change_does_not_depend_on_those_written_before() {
    let (mut random, mut differ) = (Random::from_number(2), Differ::new(KeyOrder::Kept));
    for _ in 0..300 {
        let old = Value::from_iter((0..4).map(|_| any_value(&mut random, 3)));
        let mut new = old.clone();
        disturb(&mut new[0], &mut random);
        for _reader in 0..5 {
            let (mut views, mut json) = ([old.clone(), new.clone()], Vec::new());
            disturb(&mut views[random.index(2)], &mut random);
            differ.write(&Tree::of(&views[0]), &Tree::of(&views[1]), &mut json);
            assert_eq!(String::from_utf8(json).unwrap(), change_of(&views[0], &views[1], KeyOrder::Kept));
        }
    }
}

#[test]
fn every_shape_of_serde_is_the_one_that_json_has() {
    #[derive(Serialize)]
    struct Unit;
    #[derive(Serialize)]
    struct Pair(u8, char);
    #[derive(Serialize)]
    enum Shape {
        Plain,
        Wrapped(Option<f32>),
        Tuple(i128, Unit, Pair),
        Fields {
            #[serde(skip_serializing_if = "Option::is_none")]
            first: Option<i8>,
            #[serde(rename = "é")]
            second: u16,
            third: Box<RawValue>,
        },
        Flat {
            #[serde(flatten)]
            map: BTreeMap<u8, bool>,
            #[serde(rename = "1")]
            again: u8,
        },
    }
    let shapes = [
        Shape::Plain,
        Shape::Wrapped(Some(0.1)),
        Shape::Wrapped(Some(f32::NAN)),
        Shape::Tuple(-5, Unit, Pair(1, '🂡')),
        Shape::Fields { first: None, second: 1, third: raw(r#"{"a": 1, "a": 2, "\u0062": "\\"}"#) },
        Shape::Fields { first: Some(-1), second: 1, third: raw(r#"{"a": 3, "a": 2}"#) },
        Shape::Fields { first: Some(2), second: 900, third: raw("[1.0 , 1E2]") },
        Shape::Flat { map: [(1, true), (2, false)].into(), again: 1 },
        Shape::Flat { map: [(2, true)].into(), again: 2 },
    ];
    shapes.iter().for_each(|old| shapes.iter().for_each(|new| check(old, new)));
}

#[test]
fn a_change_follows_what_changed() {
    let change = |old: Value, new: Value| change_of(&old, &new, KeyOrder::Kept);
    let seats = |bet| json!({"pot": 30, "seats": [{"bet": 0}, {"bet": bet}]});
    assert_eq!(change(seats(0), seats(20)), "[1,[1,[0,20]]]");
    assert_eq!(change(json!({"b": 1}), json!({"a": 0, "b": 1})), r#"{"a":0,"b":1}"#);
    assert_eq!(change(json!({"a": 1, "b": 2, "c": 3}), json!({"b": 2})), "[[0,2]]");
    let ranked =
        |rows: [(u8, u8); 2]| json!(rows.map(|(id, score)| json!({"id": id, "score": score, "team": "red"})));
    assert_eq!(change(ranked([(1, 5), (2, 4)]), ranked([(2, 6), (1, 5)])), "[[0,1,1],0,[1,6],[1,0,1]]");
    let rows = Vec::from_iter((0..100).map(|player| json!({"player": player, "bought": 1000})));
    assert_eq!(change(json!(rows), json!([&rows[99..], &rows[..98]].concat())), "[[0,99,1],[1,0,98],[99]]");
    assert_eq!(
        change_of(&0, &raw("123456789012345678901234567890.10"), KeyOrder::Any),
        "123456789012345678901234567890.10"
    );
}

/// The TypeScript and Python clients are tested on the same file.
#[test]
fn each_kind_of_change_is_applied() {
    let cases: Vec<[Value; 3]> =
        serde_json::from_str(include_str!("../../../tests/fixtures/changes.json")).unwrap();
    for [mut value, change, expected] in cases {
        assert_eq!((apply(&mut value, &change), value), (Some(()), expected));
    }
}

#[test]
fn a_split_value_changes_as_the_whole_one_does() {
    #[derive(Serialize)]
    struct View<'a> {
        seats: &'a Value,
        board: &'a Value,
        rows: &'a Value,
    }
    let mut random = Random::from_number(1);
    for _ in 0..2000 {
        let values = [(); 4].map(|()| any_value(&mut random, 3));
        let [(old, old_split), (new, new_split)] = [(); 2].map(|()| {
            let [seats, board, rows] = [(); 3].map(|()| &values[random.index(4)]);
            let (whole, head) =
                (View { seats, board, rows }, Tree::of(&View { seats, board, rows: &json!([]) }));
            let split =
                Split::new(head, Tree::of(&whole).last_field().unwrap()).filter(|_| random.below(4) > 0);
            (Tree::of(&whole), split.unwrap_or_else(|| Tree::of(&whole).into()))
        });
        let (mut expected, mut written) = (Vec::new(), Vec::new());
        Differ::new(KeyOrder::Kept).write(&old, &new, &mut expected);
        Differ::new(KeyOrder::Kept).write_split(&old_split, &new_split, &mut written);
        assert_eq!(written, expected);
    }
}
