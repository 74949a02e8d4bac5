//! `parlor new`: a project of its own, which starts as the tutorial's game.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use clap::Args;

const SOURCES: [(&str, &str); 4] = [
    ("src/main.rs", include_str!("../examples/tutorial/main.rs")),
    ("src/rules.rs", include_str!("../examples/tutorial/rules.rs")),
    ("src/guess.rs", include_str!("../examples/tutorial/guess.rs")),
    ("src/table.js", include_str!("../examples/tutorial/table.js")),
];
/// The new project starts on the versions that Parlor was tested with.
const LOCK_FILE: &str = include_str!("../Cargo.lock");
/// By the project's dependencies, by Cargo's own folders, and by the games whose tables are in the web app.
const TAKEN: [&str; 13] = [
    "parlor",
    "serde",
    "std",
    "core",
    "test",
    "build",
    "deps",
    "examples",
    "incremental",
    "holdem",
    "habitat",
    "fourplay",
    "rps",
];

#[derive(Args)]
pub struct New {
    /// The folder to make. Its last part names the project and the game.
    name: PathBuf,
    /// Parlor's source, as a folder or a git URL [default: the folder that this program was built from]
    #[arg(long, value_name = "SOURCE")]
    parlor: Option<String>,
    /// Write the game in TypeScript, which needs Node and no Rust
    #[arg(long, conflicts_with = "parlor")]
    typescript: bool,
}

impl New {
    pub fn run(self) -> anyhow::Result<()> {
        let (folder, id) =
            (&self.name, self.name.file_name().and_then(|name| name.to_str()).unwrap_or_default());
        ensure!(
            id.starts_with(|first: char| first.is_ascii_lowercase()) && crate::catalog::is_game_id(id),
            "the name must start with a lower-case letter, and hold only a-z, 0-9, - and _"
        );
        ensure!(!TAKEN.contains(&id), "the name {id:?} is taken; choose another");
        ensure!(!folder.exists(), "{} already exists", folder.display());
        let title = format!("{}{}", id[..1].to_uppercase(), id[1..].replace(['-', '_'], " "));
        if self.typescript {
            return crate::new_typescript::make(folder, id, &title);
        }
        let manifest = manifest(id, &self.dependency()?);
        let named = |text: &str| {
            text.replace(r#""tricks", "Tricks""#, &format!("{id:?}, {title:?}"))
                .replace(r#"table("tricks""#, &format!("table({id:?}"))
        };
        let others = [
            ("Cargo.toml", manifest),
            ("Cargo.lock", LOCK_FILE.to_owned()),
            (".gitignore", "/target\n/parlor-data\n/parlor-failures\n".to_owned()),
            ("rustfmt.toml", include_str!("../rustfmt.toml").to_owned()),
        ];
        let write = |(path, text): (&str, String)| std::fs::write(folder.join(path), text);
        std::fs::create_dir_all(folder.join("src"))
            .and_then(|()| {
                SOURCES.map(|(path, text)| (path, named(text))).into_iter().chain(others).try_for_each(write)
            })
            .with_context(|| format!("cannot write {}", folder.display()))?;
        Ok(writeln!(
            io::stdout(),
            "Made {}. The rules are in src/rules.rs, and the table in src/table.js. In that folder:\n\n  \
             cargo run -- serve --dev    play it, with every seat side by side\n  \
             cargo test                  check the rules\n  \
             cargo run --release -- sim {id} --players Amon=strong,Belinda=random",
            folder.display()
        )?)
    }

    fn dependency(&self) -> anyhow::Result<String> {
        let source = self.parlor.as_deref().unwrap_or(env!("CARGO_MANIFEST_DIR"));
        // A JSON string is also a TOML string.
        if source.contains("://") {
            return Ok(format!("git = {}", serde_json::to_string(source)?));
        }
        let found =
            std::path::absolute(source).ok().filter(|_| Path::new(source).join("crates/core").is_dir());
        let found = found.with_context(|| {
            format!("Parlor's source is not in {source}; give its folder or its git URL with --parlor")
        })?;
        Ok(format!("path = {}", serde_json::to_string(&found)?))
    }
}

fn manifest(id: &str, dependency: &str) -> String {
    let mut sections = include_str!("../Cargo.toml").split("\n[");
    let optimised =
        sections.find_map(|section| section.strip_prefix("profile.dev.package]")).unwrap_or_default();
    let is_of_use = |line: &&str| {
        !line.starts_with("parlor-") && !line.starts_with("rquickjs") || line.starts_with("parlor-core")
    };
    let optimised = Vec::from_iter(optimised.lines().filter(is_of_use)).join("\n");
    format!(
        r#"[package]
name = "{id}"
version = "0.1.0"
edition = "2024"

[dependencies]
# Parlor's features add its built-in games ("holdem", "habitat", "fourplay", "rps", "werewolves"), games in
# JavaScript ("scripts"), clusters ("redis") and HTTPS ("tls").
parlor = {{ {dependency}, default-features = false }}
serde = {{ version = "1", features = ["derive"] }}

[workspace]

# Debug information for a whole server makes each build slow and large.
[profile.dev]
debug = false

# The test kit plays thousands of games, and the server hashes passwords and writes to SQLite.
[profile.dev.package]{optimised}
"#
    )
}
