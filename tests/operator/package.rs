use std::collections::BTreeSet;
use std::fs;
use std::process::Command;

use serde_json::{Value, json};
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
        // The minifier joins a list of names into one text, with commas.
        let quoted = body.split(['"', '`', ',']).map(|name| name.trim_start_matches('/'));
        let files = quoted
            .filter(|name| name.starts_with("assets/") && (name.ends_with(".js") || name.ends_with(".css")));
        wanted.extend(files.map(str::to_owned).filter(|name| seen.insert(name.clone())));
    }
    assert!(seen.len() > 8, "the games' own files are missing from {seen:?}");
}

#[test]
#[cfg(target_os = "linux")]
fn the_image_serves_from_its_own_files_as_its_own_user() {
    let folder = TempDir::new().unwrap();
    let run = |command: &mut Command| {
        let output = command.current_dir(&folder).output().unwrap();
        assert!(output.status.success(), "{}", text(&output.stderr));
        text(output.stdout.trim_ascii())
    };
    if run(Command::new("id").arg("-u")) != "0" {
        return eprintln!("skipped: running the image's files needs root");
    }
    let script = fs::canonicalize("scripts/package-image").unwrap();
    let image = run(Command::new(script).arg(".").env("PARLOR", env!("CARGO_BIN_EXE_parlor")));
    run(Command::new("tar").args(["-xf", &image]));
    let read =
        |path: &str| serde_json::from_slice::<Value>(&fs::read(folder.path().join(path)).unwrap()).unwrap();
    let blob = |part: &Value| format!("blobs/{}", part["digest"].as_str().unwrap().replace(':', "/"));
    let manifest = read(&blob(&read("index.json")["manifests"][0]));
    let config = &read(&blob(&manifest["config"]))["config"];
    fs::create_dir(folder.path().join("root")).unwrap();
    run(Command::new("tar").args(["-xf", &blob(&manifest["layers"][0]), "-C", "root", "--numeric-owner"]));

    let words = |name: &str| config[name].as_array().unwrap().iter().map(|word| word.as_str().unwrap());
    let mut serve = Command::new("/usr/sbin/chroot");
    serve.arg(format!("--userspec={}", config["User"].as_str().unwrap())).arg(folder.path().join("root"));
    serve.env_clear().envs(words("Env").map(|setting| setting.split_once('=').unwrap()));
    let server =
        Process::start(serve.args(words("Entrypoint").chain(words("Cmd"))).arg("--listen=127.0.0.1:0"));
    server.guest("Amon").open(json!({"game": "werewolves"}));
    assert!(server.user("").fetch("/").1.contains("<!doctype html>"));
    assert!(folder.path().join("root/data/parlor.db").exists());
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

    // These are for a server on its own.
    let starts =
        ["PARLOR_ACME_", "PARLOR_BACKUP_", "PARLOR_DOMAIN", "PARLOR_HTTP_", "PARLOR_SHARE", "PARLOR_TUNNEL_"];
    settings.retain(|name| !starts.iter().any(|start| name.starts_with(start)));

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
