//! `serve --share`, with a stand-in for cloudflared.

use std::fs;
use std::net::TcpStream;
use std::process::Command;

use serde_json::json;
use tempfile::TempDir;

use crate::harness::{User, eventually, text};
use crate::process::{Process, command};

const STAND_IN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/services/cloudflared.py");
const PUBLIC: &str = "https://quiet-green-table.trycloudflare.com";

struct Shared {
    server: Process,
    tunnel_pid: String,
    /// Where the stand-in takes the internet's requests.
    address: String,
    _folder: TempDir,
}

fn share(folder: &TempDir, flags: &[&str]) -> Command {
    std::os::unix::fs::symlink(STAND_IN, folder.path().join("cloudflared")).ok();
    let path = format!("{}:{}", folder.path().display(), std::env::var("PATH").unwrap());
    let mut serve = command();
    serve.args(["serve", "--share", "--listen=127.0.0.1:0"]).args(flags).current_dir(folder);
    serve.env("PATH", path).env("TUNNEL_NOTE", folder.path().join("note"));
    serve
}

impl Shared {
    fn start(flags: &[&str]) -> Self {
        let folder = TempDir::new().unwrap();
        let server = Process::start(&mut share(&folder, flags));
        let note = fs::read_to_string(folder.path().join("note")).unwrap();
        let (pid, port) = note.split_once(' ').unwrap();
        Self { server, tunnel_pid: pid.to_owned(), address: format!("127.0.0.1:{port}"), _folder: folder }
    }

    /// Whether a second request is refused, on a server that allows an address one.
    fn count_as_one(address: &str, [first, second]: [&[(&str, &str)]; 2]) -> bool {
        let origin = format!("http://{address}");
        let ask = |headers: &[(&str, &str)]| {
            User::at(address, "").post_with("/recall", &[headers, &[("origin", &*origin)]].concat()).0.status
        };
        assert_ne!(ask(first), 429);
        ask(second) == 429
    }
}

#[test]
fn the_host_and_invited_guests_come_in_and_nobody_else() {
    let mut shared = Shared::start(&["--admin-token=the-admins-own-token"]);
    let link = shared.server.printed("your own way in, as the host: ").unwrap();
    let code = link.strip_prefix(&format!("{PUBLIC}/welcome#")).unwrap();
    assert!(shared.server.printed("█").is_some());
    let outside = |token: &str| User::at(&shared.address, token);
    assert_eq!(outside("").get("/server").ok()["public_url"], PUBLIC);

    outside("").post("/guests", json!({"name": "Stranger"})).refused(403, "registration_closed");
    let admit = |body| outside(outside("").post("/guests", body).ok()["token"].as_str().unwrap());
    let room = admit(json!({"name": "Host", "registration_code": code})).open(json!({"game": "rps"}));
    let friend = admit(json!({"name": "Friend", "invitation": {"id": room.id, "invite": room.invite}}));
    friend.join(&room).ok();
    friend.follow(&room);
    outside("the-admins-own-token").post("/admin/registration", json!({"code": null})).refused(409, "shared");
}

#[test]
fn an_address_is_taken_only_from_the_tunnels_own_header_on_its_own_listener() {
    let limit = "--limit=public-reads=1/0.001";
    let [one, other] = ["198.51.100.1", "198.51.100.2"];
    let visitors: [&[_]; 2] = [&[("x-visitor", one)], &[("x-visitor", other)]];
    let forged: [&[_]; 2] = [&[], &[("cf-connecting-ip", "203.0.113.9"), ("x-forwarded-for", "203.0.113.9")]];
    let shared = Shared::start(&[limit]);
    assert!(!Shared::count_as_one(&shared.address, visitors));
    assert!(Shared::count_as_one(&shared.address, forged));
    assert!(Shared::count_as_one(&shared.server.address, forged));

    let own =
        format!("--tunnel-command=sh -c \"'{STAND_IN}' --url {{url}} 2>&1 | grep --line-buffered -v Terms\"");
    assert!(Shared::count_as_one(&Shared::start(&[limit, &own]).address, visitors));
    let shared = Shared::start(&[limit, &own, "--tunnel-header=X-Forwarded-For"]);
    assert!(!Shared::count_as_one(&shared.address, visitors));
    assert!(Shared::count_as_one(&shared.address, forged));
    drop(shared.server);
    eventually(|| TcpStream::connect(&shared.address).err());
}

#[test]
fn the_server_and_the_tunnel_end_together() {
    let mut stopped = Shared::start(&[]);
    stopped.server.terminate();
    assert!(stopped.server.exits_well() && TcpStream::connect(&stopped.address).is_err());

    let killed = Shared::start(&[]);
    drop(killed.server);
    eventually(|| TcpStream::connect(&killed.address).err());

    let mut cut_off = Shared::start(&[]);
    assert!(Command::new("kill").arg(&cut_off.tunnel_pid).status().unwrap().success());
    assert!(!cut_off.server.exits_well() && cut_off.server.log().contains("the tunnel has ended"));
}

#[test]
fn an_address_is_found_among_colours_and_punctuation() {
    let folder = TempDir::new().unwrap();
    for line in ["url: \x1b[32mhttps://a.localhost\x1b[0m", "Ready (see https://a.localhost)."] {
        let own = r#"--tunnel-command=sh -c 'echo "$LINE"; sleep 60' {port}"#;
        let server = Process::start(share(&folder, &[own]).env("LINE", line));
        assert_eq!(server.user("").get("/server").ok()["public_url"], "https://a.localhost");
    }
}

#[test]
fn a_tunnel_command_without_share_gets_a_warning() {
    let folder = TempDir::new().unwrap();
    let flags = ["serve", "--listen=127.0.0.1:0", "--tunnel-command=false {port}"];
    let server = Process::start(command().args(flags).current_dir(&folder));
    server.await_log("not run without --share");
}

#[test]
fn a_tunnel_that_cannot_start_names_the_cause() {
    let folder = TempDir::new().unwrap();
    for (flags, setting, status, words) in [
        (&["--dev"][..], ("A", ""), 2, "--dev"),
        (
            &[],
            ("PATH", "/nowhere"),
            1,
            "cloudflared is not installed, or is not on the PATH. It needs no account",
        ),
        (&[], ("TUNNEL_FAILS", "1"), 1, "no such host"),
        (&["--tunnel-command=true"], ("A", ""), 1, "{url} or {port}"),
    ] {
        let output = share(&folder, flags).envs([setting]).output().unwrap();
        assert_eq!((output.status.code(), text(&output.stdout)), (Some(status), String::new()));
        assert!(text(&output.stderr).contains(words), "{}", text(&output.stderr));
    }
}
