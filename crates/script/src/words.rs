//! A game's texts in several languages.

use std::collections::{BTreeMap, BTreeSet};

use parlor_core::Phrase;
use parlor_room::ScriptFiles;
use parlor_room::json::to_text;
use serde::Deserialize;
use serde_json::{Map, Value};

const FOLDER: &str = "messages/";
/// The language of the rules' own catalogue, and of the text that every client gets.
const ENGLISH: &str = "en";
const MOST_LANGUAGES: usize = 100;

pub(crate) type Catalogue = BTreeMap<String, String>;

/// A text in English, and the message that it was made from, if any.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(from = "Given")]
pub(crate) struct Words {
    pub text: String,
    pub phrase: Option<Phrase>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a text, or what `say` returns")]
enum Given {
    Plain(String),
    Said { text: String, code: String, params: Map<String, Value> },
}

impl From<Given> for Words {
    fn from(given: Given) -> Self {
        match given {
            Given::Plain(text) => Self { text, phrase: None },
            Given::Said { text, code, params } => Self { text, phrase: Some(Phrase::new(code, params)) },
        }
    }
}

pub(crate) fn languages<'a>(paths: impl IntoIterator<Item = &'a String>) -> Vec<String> {
    let is_language =
        |name: &&str| matches!(name.len(), 2 | 3) && name.bytes().all(|it| it.is_ascii_lowercase());
    let names = paths.into_iter().filter_map(|path| path.strip_prefix(FOLDER)?.strip_suffix(".json"));
    names.filter(is_language).map(str::to_owned).collect()
}

/// Fills the gaps of each catalogue with English, so that a player needs only one. A faulty message
/// counts as missing. Returns a sentence for each gap.
pub(crate) fn complete(english: &Catalogue, files: &mut ScriptFiles) -> Result<Vec<String>, String> {
    files.insert(format!("{FOLDER}{ENGLISH}.json"), to_text(english).into_bytes().into());
    let (languages, mut gaps) = (languages(files.keys()), Vec::new());
    if languages.len() > MOST_LANGUAGES {
        return Err(format!("a game may have at most {MOST_LANGUAGES} languages"));
    }
    for path in languages.iter().map(|language| format!("{FOLDER}{language}.json")) {
        let json = files[&path].strip_prefix(b"\xef\xbb\xbf").unwrap_or(&files[&path]);
        let mut own: Catalogue = serde_json::from_slice(json).map_err(|error| format!("{path}: {error}"))?;
        let missing =
            Vec::from_iter(english.keys().filter(|code| !own.contains_key(*code)).map(String::as_str));
        if !missing.is_empty() {
            gaps.push(format!("{path} lacks: {}", missing.join(", ")));
        }
        own.retain(|code, message| {
            let fault = fault_in(message, english.get(code));
            gaps.extend(fault.iter().map(|fault| format!("{path}: `{code}` {fault}")));
            fault.is_none()
        });
        let whole = Catalogue::from_iter(english.clone().into_iter().chain(own));
        files.insert(path, to_text(&whole).into_bytes().into());
    }
    Ok(gaps)
}

fn fault_in(message: &str, english: Option<&String>) -> Option<String> {
    let known = english.and_then(|english| parameters(english).ok()).unwrap_or_default();
    match parameters(message) {
        Ok(used) => {
            used.difference(&known).next().map(|name| format!("has {{{name}}}, which the English lacks"))
        }
        Err(fault) => Some(fault.to_owned()),
    }
}

/// In ICU's format, braces open a parameter and a case's text by turns.
fn parameters(message: &str) -> Result<BTreeSet<&str>, &'static str> {
    const UNPAIRED: &str = "has a brace without its partner";
    let (mut names, mut depth) = (BTreeSet::new(), 0_usize);
    for (at, brace) in message.match_indices(['{', '}']) {
        depth = if brace == "{" { depth + 1 } else { depth.checked_sub(1).ok_or(UNPAIRED)? };
        if brace == "{" && depth % 2 == 1 {
            let mut parts = message[at + 1..].split(['{', '}']).next().unwrap_or_default().split(',');
            names.extend(parts.next());
            if parts.any(|part| !part.starts_with(' ')) {
                return Err("needs a space after each comma of a parameter");
            }
        }
    }
    (depth == 0).then_some(names).ok_or(UNPAIRED)
}
