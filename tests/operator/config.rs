use std::fs;

use serde_json::json;
use tempfile::TempDir;

use crate::harness::{parlor, text};
use crate::process::{Process, command};

#[test]
fn flags_win_over_the_environment_and_that_over_the_file() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("parlor.toml");
    let settings = r#"
        listen = "127.0.0.1:0"
        data = "kept-here"
        public_url = "https://file.example"
        role = ["gateway", "lobby", "games"]
        keep-finished = 0.5
        threads = 1
        lan = false
        admin-token = "the-admins-own-token"
        trusted-proxy = ["127.0.0.1/32", "::1"]

        [limit]
        name-chars = 5
    "#;
    fs::write(&file, settings).unwrap();
    let public_url = |environment: &[(&str, &str)], flags: &[&str]| {
        let server = Process::start(
            command().arg("serve").env("PARLOR_CONFIG", &file).envs(environment.to_vec()).args(flags),
        );
        let listed = parlor(&["admin", "users", "--url", &server.url, "--config", file.to_str().unwrap()]);
        assert!(listed.status.success(), "{}", text(&listed.stderr));
        server.user("").post("/guests", json!({"name": "Belinda"})).refused(422, "bad_name");
        server.user("").get("/server").ok()["public_url"].clone()
    };
    let environment = [("PARLOR_PUBLIC_URL", "https://environment.example")];
    assert_eq!(public_url(&[], &[]), "https://file.example");
    assert_eq!(public_url(&environment, &[]), "https://environment.example");
    assert_eq!(public_url(&environment, &["--public-url", "https://flag.example"]), "https://flag.example");
    assert!(folder.path().join("kept-here/parlor.db").is_file());
}

#[test]
fn a_fault_in_the_file_names_its_line_and_no_secret() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("parlor.toml");
    for (line, cause) in [
        ("lisen = '127.0.0.1:0'", "unknown key `lisen`"),
        ("config = 'other.toml'", "unknown key `config`"),
        ("[server]", "unknown key `server`"),
        ("listen = 4000", "expected text in quotes, found integer"),
        ("listen = 'nowhere'", "expected HOST:PORT"),
        ("lan = 'yes'", "expected true or false"),
        ("threads = [1]", "found array"),
        ("threads = 0", "is not in 1..=1024"),
        ("role = ['gateway', 'cook']", "expected one of gateway, lobby, games"),
        ("log = 'loud'", "expected error, warn"),
        ("limit = { chatter = 1 }", "name-chars"),
        ("registration-code = 'hush, Zoë’s café'", "8 or more of A-Z"),
        ("stop-delay = 1", "duplicate key"),
        ("stop_delay = 1", "set twice"),
        ("admin-token = 'hush'", "16 or more"),
        ("admin-token = hush", "quoted"),
    ] {
        fs::write(&file, format!("stop-delay = 0\n\n{line}\n")).unwrap();
        let output = parlor(&["backup", "--config", file.to_str().unwrap(), "unwritten"]);
        let said = text(&output.stderr);
        assert_eq!(output.status.code(), Some(1), "{line}: {said}");
        assert!(
            said.contains("parlor.toml: line 3: ") && said.contains(cause) && !said.contains("hush"),
            "{line}: {said}"
        );
    }
}

#[test]
fn the_sample_file_starts_a_server() {
    let data = TempDir::new().unwrap();
    let flags = ["serve", "--config", "deploy/parlor.toml", "--listen", "127.0.0.1:0", "--data"];
    Process::start(command().args(flags).arg(data.path())).guest("Amon");
}
