//! A game as its author hands it over: one module, or a built folder with a screen and other files.

use std::borrow::Cow;
use std::path::Path;
use std::sync::Arc;

use parlor_room::json::to_json;
use parlor_room::wire::GameSummary;
use parlor_room::{OfferedScript, ScriptId, files_path};
use sha2::{Digest, Sha256};
use walkdir::WalkDir;

use crate::interpreter::Source;
use crate::manifest::Manifest;
use crate::module::Module;
use crate::words;

pub(crate) const RULES: &str = "rules.js";
const LINES: &str = "rules.lines.json";
const FILES: &str = "files/";
const MOST_RULES_BYTES: u64 = 4 << 20;
const MOST_FILE_BYTES: u64 = 8 << 20;
const MOST_BYTES: u64 = 64 << 20;
const MOST_FILES: usize = 1000;

pub type Files = parlor_room::ScriptFiles;

#[derive(Clone)]
pub struct Package {
    pub(crate) module: Arc<Module>,
    pub(crate) offered: Arc<OfferedScript>,
    /// A sentence for each gap or fault in its catalogues.
    pub untranslated: Vec<String>,
}

impl Package {
    pub fn read(path: &Path) -> Result<Self, String> {
        let read = || {
            if !path.is_dir() {
                let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
                return Self::new(name, read_file(path, MOST_RULES_BYTES)?.into(), None, Files::new(), false);
            }
            if !path.join(RULES).exists() {
                return Err(no_rules());
            }
            Self::of_folder(read_folder(path)?, false)
        };
        read().map_err(|cause| format!("cannot load the game {}: {cause}", path.display()))
    }

    pub fn of_folder(mut folder: Files, is_built_in: bool) -> Result<Self, String> {
        let (rules, lines) = (folder.remove(RULES).ok_or("it has no rules")?, folder.remove(LINES));
        let lines = lines.map(|lines| serde_json::from_slice(&lines)).transpose();
        let files = folder
            .into_iter()
            .filter_map(|(path, bytes)| Some((path.strip_prefix(FILES)?.to_owned(), bytes)));
        let lines = lines.map_err(|error| format!("{LINES}: {error}"))?;
        Self::new(RULES.to_owned(), rules, lines, files.collect(), is_built_in)
    }

    /// One file is a module, and several are a built folder.
    pub(crate) fn of_upload(mut files: Files) -> Result<Self, String> {
        let is_module = files.len() == 1;
        files.retain(|path, _| is_module || is_part_of_game(path));
        for (path, bytes) in &files {
            let most_bytes = if is_module || path == RULES { MOST_RULES_BYTES } else { MOST_FILE_BYTES };
            if path.len() > 255 {
                return Err("a file's path is over 255 bytes".to_owned());
            } else if bytes.len() as u64 > most_bytes {
                return Err(format!("{path} is over {} MB", most_bytes >> 20));
            }
        }
        check_totals(&files)?;
        if is_module && let Some((name, rules)) = files.pop_first() {
            return Self::new(name, rules, None, Files::new(), false);
        }
        if !files.contains_key(RULES) {
            return Err(no_rules());
        }
        Self::of_folder(files, false)
    }

    /// Its files stay in the store.
    pub(crate) fn of_stored(version: &str, stored: &str, paths: &[String]) -> Option<Self> {
        let module = Module::from_stored(stored)?;
        let (id, summary) = describe(&module.manifest, version.to_owned(), &Vec::from_iter(paths)).ok()?;
        let offered =
            OfferedScript { id, summary, is_built_in: false, stored: stored.to_owned(), files: Files::new() };
        Some(Self { module: Arc::new(module), offered: Arc::new(offered), untranslated: Vec::new() })
    }

    pub fn summary(&self) -> &GameSummary {
        &self.offered.summary
    }

    fn new(
        name: String,
        rules: Cow<'_, [u8]>,
        lines: Option<Vec<Option<String>>>,
        mut files: Files,
        is_built_in: bool,
    ) -> Result<Self, String> {
        let text =
            String::from_utf8(rules.into_owned()).map_err(|error| format!("it is not UTF-8: {error}"))?;
        let (module, stored) = Module::evaluate(Source { name, text, lines })?;
        let completed = module.manifest.messages.as_ref().map(|english| words::complete(english, &mut files));
        let untranslated = completed.transpose()?.unwrap_or_default();
        check_totals(&files)?;
        let (id, summary) =
            describe(&module.manifest, version_of(&stored, &files), &Vec::from_iter(files.keys()))?;
        Ok(Self {
            module: Arc::new(module),
            offered: Arc::new(OfferedScript { id, summary, is_built_in, stored, files }),
            untranslated,
        })
    }
}

fn describe(
    manifest: &Manifest,
    version: String,
    paths: &[&String],
) -> Result<(ScriptId, GameSummary), String> {
    let has_file = |path: &str| paths.iter().any(|known| *known == path);
    let languages =
        manifest.messages.as_ref().map(|_| words::languages(paths.iter().copied())).unwrap_or_default();
    let icon = match manifest.icon.as_deref() {
        Some(file) if has_file(file) => Some(files_path(&version) + file),
        Some(file) if file.contains(['.', '/']) => {
            return Err(format!("its icon {file:?} is not among its files"));
        }
        emoji => emoji.map(str::to_owned),
    };
    let own_bots = manifest.bots.iter().filter(|bot| *bot != "random").cloned();
    let bots = Vec::from_iter(["random".to_owned()].into_iter().chain(own_bots));
    let summary = GameSummary {
        id: manifest.id.clone(),
        name: manifest.name.clone(),
        tagline: manifest.tagline.clone(),
        min_players: manifest.players.min,
        max_players: manifest.players.max,
        daily: false,
        bots: bots.clone(),
        options: manifest.default_options(),
        options_schema: manifest.options.as_ref().map(to_json),
        icon,
        rules: manifest.rules.clone(),
        version: Some(version.clone()),
        problem: None,
        languages: languages.clone(),
    };
    let has_screen = has_file("index.html");
    Ok((ScriptId { version, bots, hides_activity: manifest.hide_activity, has_screen, languages }, summary))
}

fn version_of(rules: &str, files: &Files) -> String {
    let mut hash = Sha256::new().chain_update(Sha256::digest(rules));
    for (path, bytes) in files {
        hash.update(Sha256::digest(path));
        hash.update(Sha256::digest(bytes));
    }
    hex::encode(&hash.finalize()[..16])
}

fn read_folder(folder: &Path) -> Result<Files, String> {
    let mut files = Files::new();
    let parts = [RULES, LINES, FILES].map(|part| folder.join(part)).into_iter().filter(|part| part.exists());
    for entry in parts.flat_map(|part| WalkDir::new(part).follow_links(true)) {
        let entry = entry.map_err(|error| error.to_string())?;
        let path = entry.path().strip_prefix(folder).unwrap_or(entry.path());
        let name = Vec::from_iter(path.iter().map(|part| part.to_string_lossy())).join("/");
        if entry.file_type().is_file() && is_part_of_game(&name) {
            let most_bytes = if name == RULES { MOST_RULES_BYTES } else { MOST_FILE_BYTES };
            let file = read_file(entry.path(), most_bytes).map_err(|cause| format!("{name}: {cause}"))?;
            files.insert(name, file.into());
        }
        check_totals(&files)?;
    }
    Ok(files)
}

fn is_part_of_game(path: &str) -> bool {
    path == RULES || path == LINES || path.starts_with(FILES) && !path.contains("/.")
}

fn check_totals(files: &Files) -> Result<(), String> {
    let bytes: usize = files.values().map(|file| file.len()).sum();
    if bytes as u64 > MOST_BYTES || files.len() > MOST_FILES {
        return Err(format!("a game may have at most {MOST_FILES} files, and {} MB", MOST_BYTES >> 20));
    }
    Ok(())
}

fn no_rules() -> String {
    format!("it has no {RULES}. Give the folder that `npm run build` makes, which is dist")
}

fn read_file(path: &Path, most_bytes: u64) -> Result<Vec<u8>, String> {
    match std::fs::metadata(path).map_err(|error| error.to_string())? {
        file if !file.is_file() => Err("it is not a file".to_owned()),
        file if file.len() > most_bytes => Err(format!("it is over {} MB", most_bytes >> 20)),
        _ => std::fs::read(path).map_err(|error| error.to_string()),
    }
}
