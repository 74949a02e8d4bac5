//! Builds the web app and Werewolves, which the binary embeds.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

const LEAST_NODE: (u32, u32) = (20, 19);
const OTHER_SOURCES: [&str; 7] = [
    "clients/typescript/src",
    "packages/game/src",
    "games/werewolves/src",
    "games/werewolves/messages",
    "games/werewolves/public",
    "games/werewolves/index.html",
    "package-lock.json",
];

fn main() {
    println!("cargo::rerun-if-env-changed=PARLOR_WEB_DIST");
    let built = match env::var_os("PARLOR_WEB_DIST") {
        Some(folder) => use_prebuilt(Path::new(&folder)),
        None => build(),
    };
    match built {
        Ok(folder) => println!("cargo::rustc-env=PARLOR_WEB_FILES={}", folder.display()),
        Err(message) => message.lines().for_each(|line| println!("cargo::error={line}")),
    }
}

fn use_prebuilt(folder: &Path) -> Result<PathBuf, String> {
    println!("cargo::rerun-if-changed={}", folder.display());
    let found = std::path::absolute(folder).ok().filter(|folder| folder.join("index.html").is_file());
    found.ok_or_else(|| format!("PARLOR_WEB_DIST names {}, which has no index.html.", folder.display()))
}

fn build() -> Result<PathBuf, String> {
    let web = fs::read_dir("web").map_err(|error| format!("Cannot read web/: {error}"))?;
    let sources = web
        .flatten()
        .map(|entry| entry.path())
        .filter(|path| !["node_modules", "dist", "generated"].iter().any(|made| path.ends_with(made)));
    for source in sources.chain(OTHER_SOURCES.map(PathBuf::from)) {
        println!("cargo::rerun-if-changed={}", source.display());
    }
    check_node()?;
    let modified = |path: &str| fs::metadata(path).and_then(|file| file.modified()).ok();
    if modified("node_modules/.package-lock.json") < modified("package-lock.json") {
        npm(&["ci", "--include=dev", "--no-audit", "--no-fund"])?;
    }
    let folder = Path::new(&env::var("OUT_DIR").map_err(|error| error.to_string())?).join("web");
    npm(&[
        "run",
        "build",
        "--workspace",
        "web",
        "--",
        "--emptyOutDir",
        "--outDir",
        &folder.to_string_lossy(),
    ])?;
    Ok(folder)
}

fn check_node() -> Result<(), String> {
    let output =
        Command::new("node").arg("--version").output().map(|output| output.stdout).unwrap_or_default();
    let version = String::from_utf8_lossy(&output);
    let mut numbers =
        version.trim().trim_start_matches('v').split('.').map_while(|number| number.parse().ok());
    let found = match numbers.next().zip(numbers.next()) {
        Some(found) if found >= LEAST_NODE => return Ok(()),
        Some(_) => format!("this machine has {}", version.trim()),
        None => "there is no `node` on the PATH".to_owned(),
    };
    let (major, minor) = LEAST_NODE;
    Err(format!(
        "Building Parlor's web app needs Node {major}.{minor} or later, and {found}. See https://nodejs.org."
    ))
}

fn npm(arguments: &[&str]) -> Result<(), String> {
    let output = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" }).args(arguments).output();
    let output = output
        .map_err(|error| format!("Building Parlor's web app needs npm, which did not start: {error}"))?;
    if output.status.success() {
        return Ok(());
    }
    let said = [output.stdout, output.stderr].concat();
    Err(format!("`npm {}` failed:\n{}", arguments.join(" "), String::from_utf8_lossy(&said)))
}
