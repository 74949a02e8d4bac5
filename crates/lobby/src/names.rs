//! Telling people with one name apart.

use std::collections::{HashMap, HashSet};

use icu_normalizer::ComposingNormalizerBorrowed;
use icu_properties::CodePointSetData;
use icu_properties::props::DefaultIgnorableCodePoint;
use parlor_core::Player;

use crate::{Displacement, Identity, Lobby, UserId};

const BOT_NAMES: [&str; 10] =
    ["Pixel", "Sprocket", "Widget", "Gizmo", "Bolt", "Cog", "Dynamo", "Ratchet", "Tinker", "Servo"];

/// A member's name, and the numbered form that they need if someone came earlier with the same one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Name {
    pub name: String,
    pub label: Option<String>,
}

impl Lobby {
    /// The members' names, indexed by `Player`. Names are not in the log, so the caller supplies them.
    pub fn names(&self, name_of: impl Fn(&UserId) -> String) -> Vec<Name> {
        let mut members = Vec::from_iter(&self.members);
        // Someone who moved to a new device is a member twice. The old member sorts last, so that the new one
        // keeps the name without a number.
        members.sort_by_key(|member| (member.displaced == Some(Displacement::NewDevice), member.arrival));
        let names = members.iter().map(|member| match &member.identity {
            Identity::User(user) => name_of(user),
            Identity::Bot(_) => bot_name(member.player).to_owned(),
        });
        let mut named = Vec::from_iter(members.iter().zip(tell_apart(names)));
        named.sort_by_key(|(member, _)| member.player);
        named.into_iter().map(|(_, name)| name).collect()
    }
}

impl Name {
    pub fn into_shown(self) -> String {
        self.label.unwrap_or(self.name)
    }
}

/// The first to have a name keeps it, and the next are "Sam (2)" and "Sam (3)".
pub fn tell_apart(names: impl IntoIterator<Item = String>) -> Vec<Name> {
    let (mut taken, mut last_numbers) = (HashSet::new(), HashMap::new());
    let name = |name: String| {
        let key = comparison_key(&name);
        if taken.insert(key.clone()) {
            return Name { name, label: None };
        }
        let number = last_numbers.entry(key.clone()).or_insert(1_u32);
        loop {
            *number += 1;
            if taken.insert(format!("{key}({number})")) {
                return Name { label: Some(format!("{name} ({number})")), name };
            }
        }
    };
    names.into_iter().map(name).collect()
}

pub fn bot_name(player: Player) -> &'static str {
    BOT_NAMES[player.0 as usize % BOT_NAMES.len()]
}

/// Gives the same key for names that differ only in case, spaces, invisible characters or the way that accents
/// are coded.
fn comparison_key(name: &str) -> String {
    let invisible = CodePointSetData::new::<DefaultIgnorableCodePoint>();
    let visible = name.chars().filter(|it| !it.is_whitespace() && !invisible.contains(*it));
    ComposingNormalizerBorrowed::new_nfkc().normalize_iter(visible).flat_map(char::to_lowercase).collect()
}

#[cfg(test)]
#[test]
fn names_that_look_alike_get_numbers_that_nobody_else_has() {
    let typed = ["Sam", "sam", "Sam (3)", "S\u{200b}am", "Sam (2)", "Zoë", "Zoe\u{308}", "Zoe"];
    let shown = Vec::from_iter(tell_apart(typed.map(str::to_owned)).into_iter().map(Name::into_shown));
    let expected =
        ["Sam", "sam (2)", "Sam (3)", "S\u{200b}am (4)", "Sam (2) (2)", "Zoë", "Zoe\u{308} (2)", "Zoe"];
    assert_eq!(shown, expected);
}
