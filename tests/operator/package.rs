use std::collections::BTreeSet;
use std::fs;
use std::process::Command;

use tempfile::TempDir;

use crate::harness::text;
use crate::process::Process;

#[test]
fn the_package_serves_the_whole_web_app_with_no_other_program() {
    let folder = TempDir::new().unwrap();
    let packed = Command::new("scripts/package")
        .arg(folder.path())
        .env("PARLOR", env!("CARGO_BIN_EXE_parlor"))
        .output()
        .unwrap();
    assert!(packed.status.success(), "{}", text(&packed.stderr));
    let unpack = ["--strip-components=1", "-xzf", &text(packed.stdout.trim_ascii())];
    assert!(Command::new("tar").args(unpack).current_dir(&folder).status().unwrap().success());
    for (file, words) in [
        ("LICENSE-MIT", "Permission"),
        ("THIRD-PARTY-NOTICES", "Kevin Atkinson"),
        ("THIRD-PARTY-NOTICES", "\ntokio v"),
        ("THIRD-PARTY-NOTICES", "\nsvelte v"),
        ("deploy/parlor.service", "ExecStart"),
        ("completions/parlor.bash", "reset-password"),
    ] {
        assert!(fs::read_to_string(folder.path().join(file)).unwrap().contains(words), "{file}: {words}");
    }

    let mut serve = Command::new(folder.path().join("parlor"));
    serve
        .args(["serve", "--listen", "127.0.0.1:0"])
        .current_dir(&folder)
        .env_clear()
        .env("PATH", folder.path());
    let server = Process::start(&mut serve);
    let (mut wanted, mut seen) = (vec![String::new()], BTreeSet::new());
    while let Some(path) = wanted.pop() {
        let (status, body) = server.user("").fetch(&format!("/{path}"));
        assert!(status == 200 && body.contains("<!doctype html>") == path.is_empty(), "{path}: {status}");
        let quoted = body.split('"').map(|name| name.trim_start_matches('/'));
        let files = quoted
            .filter(|name| name.starts_with("assets/") && (name.ends_with(".js") || name.ends_with(".css")));
        wanted.extend(files.map(str::to_owned).filter(|name| seen.insert(name.clone())));
    }
    assert!(seen.len() > 8, "the games' own files are missing from {seen:?}");
}
