use std::collections::BTreeSet;
use std::fs;
use std::process::Command;

use tempfile::TempDir;

use crate::harness::{parlor, text};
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

#[test]
fn the_compose_file_passes_on_every_setting_of_the_server() {
    let help = text(&parlor(&["serve", "--help"]).stdout);
    let mut settings = BTreeSet::from_iter(
        help.split("[env:").skip(1).filter_map(|rest| rest.trim_start().split(['=', ']']).next()),
    );
    // The image or each service's command sets these, and a name without a value would unset the image's.
    for fixed in ["PARLOR_DATA", "PARLOR_LISTEN", "PARLOR_ROLE"] {
        assert!(settings.remove(fixed), "{fixed} is not in the help: {help}");
    }

    let compose = fs::read_to_string("compose.yaml").unwrap();
    let [gateway, lobby, games] = ["gateway-1", "lobby", "games"].map(|name| environment(&compose, name));
    assert_eq!(environment(&compose, "gateway-2"), gateway);
    assert_eq!(&(&gateway | &lobby) | &games, settings);
    for secret in ["PARLOR_ADMIN_TOKEN", "PARLOR_OPERATOR_TOKEN", "PARLOR_REGISTRATION_CODE"] {
        assert_eq!([&gateway, &lobby, &games].map(|names| names.contains(secret)), [true, false, false]);
    }
    assert!(!gateway.contains("PARLOR_GAMES") && !lobby.contains("PARLOR_GAMES"));
}

/// The names of the variables that a service gets, through the anchor that its `environment` refers to.
fn environment<'a>(compose: &'a str, service: &str) -> BTreeSet<&'a str> {
    let block = |heading: String| {
        let (_, rest) = compose.split_once(&heading).unwrap_or_else(|| panic!("no {heading:?}"));
        rest.lines().map(str::trim).take_while(|line| !line.is_empty())
    };
    let mut anchor = block(format!("\n  {service}:\n")).find_map(|line| line.strip_prefix("environment: *"));
    let mut names = BTreeSet::new();
    while let Some(name) = anchor {
        let lines = block(format!(": &{name}\n"));
        anchor = lines.clone().find_map(|line| line.strip_prefix("<<: *"));
        names.extend(
            lines.filter(|line| line.starts_with("PARLOR_")).filter_map(|line| line.split(':').next()),
        );
    }
    names
}
