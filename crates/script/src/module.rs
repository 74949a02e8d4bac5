//! One version of a game's rules.

use std::sync::Arc;

use parlor_core::{Random, Timestamp};
use parlor_room::json::to_text;
use serde::{Deserialize, Serialize};

use crate::data::Data;
use crate::interpreter::{Allowance, Interpreter, Source};
use crate::manifest::Manifest;

const MOST_MANIFEST_BYTES: usize = 128 << 10;

pub(crate) struct Module {
    pub source: Arc<Source>,
    pub manifest: Manifest,
}

/// The manifest is stored too, so that loading a module again runs none of it on a room's thread.
#[derive(Serialize, Deserialize)]
struct Stored {
    source: Arc<Source>,
    manifest: String,
}

impl Module {
    /// Runs the module to learn what it is. Also gives its stored form.
    pub fn evaluate(source: Source) -> Result<(Self, String), String> {
        let source = Arc::new(source);
        let allowance =
            Allowance { now: Timestamp(0), random: Random::from_number(0), time_factor: 1, logs: false };
        let described = Interpreter::new(source.clone(), 1).and_then(|it| {
            it.call("describe", b"0".to_vec(), allowance, [("the game", MOST_MANIFEST_BYTES)])
        });
        let [Data::Text(manifest)] = described.map_err(|fault| fault.to_string())? else {
            return Err("the game cannot be described".to_owned());
        };
        let module = Self { manifest: Manifest::parse(&manifest)?, source: source.clone() };
        Ok((module, to_text(&Stored { source, manifest })))
    }

    pub fn from_stored(text: &str) -> Option<Self> {
        let Stored { source, manifest } = serde_json::from_str(text).ok()?;
        Some(Self { source, manifest: serde_json::from_str(&manifest).ok()? })
    }
}
