//! Keeps the checked-in TypeScript types equal to the Rust ones. Not part of the stable surface.

use std::any::TypeId;
use std::collections::{BTreeSet, HashSet};
use std::path::Path;

use ts_rs::{Config, TS, TypeVisitor};

/// The declarations of some types and of all that they mention.
pub struct Declarations {
    config: Config,
    visited: HashSet<TypeId>,
    texts: BTreeSet<(String, String)>,
}

impl Declarations {
    #[must_use]
    pub fn with<T: TS + 'static>(mut self) -> Self {
        self.visit::<T>();
        self
    }

    /// Rewrites the file when `UPDATE_TYPES` is set.
    ///
    /// # Panics
    /// When the file is stale.
    pub fn assert_current(&self, file: impl AsRef<Path>) {
        let file = file.as_ref();
        let mut text =
            "// Generated from Rust. To update: UPDATE_TYPES=1 cargo test --workspace types\n".to_owned();
        for (_, declaration) in &self.texts {
            text += declaration;
        }
        if std::env::var_os("UPDATE_TYPES").is_some() {
            std::fs::write(file, &text).expect("the types file is writable");
        }
        let current = std::fs::read_to_string(file).is_ok_and(|stored| stored.replace("\r\n", "\n") == text);
        assert!(current, "{} is stale: run UPDATE_TYPES=1 cargo test --workspace types", file.display());
    }
}

impl Default for Declarations {
    fn default() -> Self {
        let config = Config::new().with_large_int("number");
        Self { config, visited: HashSet::new(), texts: BTreeSet::new() }
    }
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if T::output_path().is_none() || !self.visited.insert(TypeId::of::<T>()) {
            return;
        }
        let text = format!("\n{}export {}\n", T::docs().unwrap_or_default(), T::decl(&self.config));
        let trimmed: String = text.lines().flat_map(|line| [line.trim_end(), "\n"]).collect();
        self.texts.insert((T::ident(&self.config), trimmed));
        T::visit_dependencies(self);
    }
}
