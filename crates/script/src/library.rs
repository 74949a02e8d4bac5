//! The scripts that a server offers, and the older versions that its rooms still use.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock, Weak};
use std::time::{Duration, SystemTime};

use parking_lot::Mutex;
use parlor_room::{OfferedScript, Rules, ScriptId, Scripts};

use crate::package::{Files, Package, RULES};
use crate::running::Script;

const WATCH_INTERVAL: Duration = Duration::from_millis(80);

#[derive(Default)]
pub struct Library {
    paths: Vec<PathBuf>,
    /// One for each path.
    loaded: Mutex<Vec<Package>>,
    uploaded: Mutex<Vec<Package>>,
    /// Only loaded when it is first asked for, so that an unused server runs no JavaScript.
    built_in: Option<fn() -> Files>,
    built_in_package: OnceLock<Option<Package>>,
    in_use: Mutex<HashMap<String, Weak<Script>>>,
    is_for_author: bool,
}

impl Library {
    /// For an author, players are shown the details of a fault, and `console.log` works.
    pub fn load(
        paths: &[PathBuf],
        built_in: Option<fn() -> Files>,
        is_for_author: bool,
    ) -> Result<Self, String> {
        let loaded = Mutex::new(paths.iter().map(|path| Package::read(path)).collect::<Result<_, _>>()?);
        Ok(Self { paths: paths.to_vec(), loaded, built_in, is_for_author, ..Self::default() })
    }

    /// The ids of the games that were loaded from paths.
    pub fn own_ids(&self) -> Vec<String> {
        self.loaded.lock().iter().map(|package| package.summary().id.clone()).collect()
    }

    pub fn packages(&self) -> Vec<Package> {
        let mut packages = self.loaded.lock().clone();
        packages
            .extend(self.uploaded.lock().iter().filter(|it| !self.is_from_flag(&it.summary().id)).cloned());
        let built_in = self.built_in.and_then(|files| {
            let load =
                || Package::of_folder(files(), true).inspect_err(|cause| tracing::error!("{cause}")).ok();
            self.built_in_package.get_or_init(load).clone()
        });
        packages.extend(built_in.filter(|it| packages.iter().all(|own| own.summary().id != it.summary().id)));
        packages
    }

    /// Loads each game again when its rules have been written and have then stood still, until the library is dropped.
    pub fn watch(self: &Arc<Self>) {
        let library = Arc::downgrade(self);
        let mut seen = Vec::from_iter(self.paths.iter().map(|path| (stamps(path), false)));
        std::thread::spawn(move || {
            while let Some(library) = library.upgrade() {
                for (index, (path, (last, is_stale))) in library.paths.iter().zip(&mut seen).enumerate() {
                    let has_changed = std::mem::replace(last, stamps(path)) != *last;
                    if std::mem::replace(is_stale, has_changed) && !has_changed {
                        match Package::read(path) {
                            Ok(package) => library.loaded.lock()[index] = package,
                            Err(cause) => {
                                tracing::error!("{cause}");
                                Arc::make_mut(&mut library.loaded.lock()[index].offered).summary.problem =
                                    Some(cause);
                            }
                        }
                    }
                }
                std::thread::sleep(WATCH_INTERVAL);
            }
        });
    }
}

impl Scripts for Library {
    fn offered(&self) -> Vec<Arc<OfferedScript>> {
        self.packages().into_iter().map(|package| package.offered).collect()
    }

    fn examine(&self, files: Files) -> Result<Arc<OfferedScript>, String> {
        Package::of_upload(files).map(|package| package.offered)
    }

    fn is_from_flag(&self, game: &str) -> bool {
        self.loaded.lock().iter().any(|package| package.summary().id == game)
    }

    fn uploaded(&self) -> Vec<Arc<OfferedScript>> {
        self.uploaded.lock().iter().map(|package| package.offered.clone()).collect()
    }

    fn add_uploaded(&self, version: &str, stored: &str, paths: &[String]) {
        let Some(package) = Package::of_stored(version, stored, paths) else {
            return tracing::error!(version, "an uploaded game's stored rules are damaged");
        };
        let mut uploaded = self.uploaded.lock();
        uploaded.retain(|old| old.summary().id != package.summary().id);
        uploaded.push(package);
        uploaded.sort_by(|one, other| one.summary().name.cmp(&other.summary().name));
    }

    fn retain_uploaded(&self, versions: &[String]) {
        self.uploaded.lock().retain(|package| versions.contains(&package.offered.id.version));
    }

    fn rules(&self, id: &ScriptId) -> Arc<dyn Rules> {
        let mut in_use = self.in_use.lock();
        let script = in_use.get(&id.version).and_then(Weak::upgrade).unwrap_or_else(|| {
            let script = Arc::new(Script {
                id: id.clone(),
                module: OnceLock::new(),
                is_for_author: self.is_for_author,
            });
            in_use.retain(|_, script| script.strong_count() > 0);
            in_use.insert(id.version.clone(), Arc::downgrade(&script));
            script
        });
        drop(in_use);
        if let Some(package) = self.packages().into_iter().find(|it| it.offered.id.version == id.version) {
            script.module.get_or_init(|| package.module);
        }
        script
    }
}

fn stamps(path: &Path) -> Option<(u64, SystemTime)> {
    let file = std::fs::metadata(if path.is_dir() { path.join(RULES) } else { path.to_owned() }).ok()?;
    Some((file.len(), file.modified().ok()?))
}
