//! How a host finds the games that are written in JavaScript. `parlor-script` runs them.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use crate::record::ScriptId;
use crate::rules::Rules;
use crate::wire::GameSummary;

pub trait Scripts: Send + Sync {
    /// The newest version of each game.
    fn offered(&self) -> Vec<Arc<OfferedScript>>;
    /// The rules of a stored room, whether or not its version is still offered.
    fn rules(&self, id: &ScriptId) -> Arc<dyn Rules>;
    /// Loads one module, or the files of a built folder, without offering the game.
    fn examine(&self, files: ScriptFiles) -> Result<Arc<OfferedScript>, String>;
    /// Whether `--game` names a game with this id. It wins over an uploaded one.
    fn is_from_flag(&self, game: &str) -> bool;
    fn uploaded(&self) -> Vec<Arc<OfferedScript>>;
    /// Offers a stored version in place of its game's earlier one. Its files stay in the store.
    fn add_uploaded(&self, version: &str, stored: &str, paths: &[String]);
    fn retain_uploaded(&self, versions: &[String]);
}

/// By path, with `/` between folders.
pub type ScriptFiles = BTreeMap<String, Cow<'static, [u8]>>;

#[derive(Clone)]
pub struct OfferedScript {
    pub id: ScriptId,
    pub summary: GameSummary,
    /// It comes with Parlor, and gives way to an operator's game with the same id.
    pub is_built_in: bool,
    /// The rules in the form in which they are stored.
    pub stored: String,
    /// The screen, images and sounds, by path.
    pub files: ScriptFiles,
}

/// The path under which a game's files are served. `owner` is a script's version, or a Rust game's id.
pub fn files_path(owner: &str) -> String {
    format!("/games/{owner}/")
}
