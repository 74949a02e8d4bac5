//! TLS, a proxy, and connections that are slow or too many.

use std::fs;
use std::io::{Read, Write};
use std::net::TcpStream;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::Arc;
use std::time::Duration;

use parlor_gateway::{GatewayConfig, Tls};
use parlor_redis::testing::free_port;
use rustls::{ClientConfig, ClientConnection, RootCertStore, StreamOwned};
use serde_json::{Value, json};
use tempfile::TempDir;
use tungstenite::Message;
use tungstenite::client::IntoClientRequest;

use crate::harness::{eventually, text};
use crate::process::{Process, command};

const PATIENCE: Duration = Duration::from_secs(30);

/// A self-signed certificate, and a browser that trusts no other.
struct Certificate {
    chain: PathBuf,
    key: PathBuf,
    client: Arc<ClientConfig>,
}

struct Nginx(Child);

impl Certificate {
    fn write(folder: &Path) -> Self {
        let made = rcgen::generate_simple_self_signed(["localhost".to_owned()]).unwrap();
        let (chain, key) = (folder.join("fullchain.pem"), folder.join("privkey.pem"));
        fs::write(&chain, made.cert.pem()).unwrap();
        fs::write(&key, made.signing_key.serialize_pem()).unwrap();
        let mut roots = RootCertStore::empty();
        roots.add(made.cert.der().clone()).unwrap();
        let client = ClientConfig::builder_with_provider(parlor_gateway::cryptography().into());
        Self {
            chain,
            key,
            client: client
                .with_safe_default_protocol_versions()
                .unwrap()
                .with_root_certificates(roots)
                .with_no_client_auth()
                .into(),
        }
    }

    fn connect(&self, address: &str) -> Option<StreamOwned<ClientConnection, TcpStream>> {
        let stream = TcpStream::connect(address).ok()?;
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        Some(StreamOwned::new(
            ClientConnection::new(self.client.clone(), "localhost".try_into().unwrap()).unwrap(),
            stream,
        ))
    }

    fn ask(&self, address: &str, request: &str, body: &str) -> Option<String> {
        let (mut stream, mut answer) = (self.connect(address)?, Vec::new());
        let head = format!("host: localhost\r\nconnection: close\r\ncontent-length: {}", body.len());
        write!(stream, "{request} HTTP/1.1\r\n{head}\r\n\r\n{body}").ok()?;
        stream.read_to_end(&mut answer).ok();
        Some(text(&answer)).filter(|answer| !answer.is_empty())
    }

    /// Loads the app, becomes a guest and talks over a socket, as a page from that address would.
    fn assert_serves(&self, address: &str) {
        assert!(eventually(|| self.ask(address, "GET /", "")).contains("<script"));
        let answer = self.ask(address, "POST /api/v1/guests", r#"{"name": "Amon"}"#).unwrap();
        let guest: Value = serde_json::from_str(answer.split_once("\r\n\r\n").unwrap().1).unwrap();
        let mut request = format!("wss://{address}/api/v1/connect").into_client_request().unwrap();
        request.headers_mut().insert("origin", format!("https://{address}").parse().unwrap());
        let (mut socket, _) = tungstenite::client(request, self.connect(address).unwrap()).unwrap();
        for frame in [json!({"type": "hello", "token": guest["token"]}), json!({"type": "ping"})] {
            socket.send(Message::text(frame.to_string())).unwrap();
        }
        assert_eq!(socket.read().unwrap().to_text().unwrap(), r#"{"type":"pong"}"#);
    }
}

impl Drop for Nginx {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

fn serve(folder: &TempDir) -> Command {
    let mut serve = command();
    serve.args(["serve", "--listen", "127.0.0.1:0", "--data"]).arg(folder.path());
    serve
}

fn serve_tls(folder: &TempDir, chain: &Path, key: &Path) -> Command {
    let mut serve = serve(folder);
    serve.arg("--tls-cert").arg(chain).arg("--tls-key").arg(key);
    serve
}

#[test]
fn admin_and_load_trust_the_certificates_that_the_system_does() {
    let folder = TempDir::new().unwrap();
    let (certificate, token) = (Certificate::write(folder.path()), "the-admins-own-token");
    let server = Process::start(
        serve_tls(&folder, &certificate.chain, &certificate.key).args(["--admin-token", token]),
    );
    let url = server.url.replace("127.0.0.1", "localhost");
    let admin = ["admin", "--admin-token", token, "users"];
    for words in [&admin[..], &["load", "--game", "rps", "--rooms", "1", "--seconds", "1"]] {
        let run = |command: &mut Command| command.args(words).args(["--url", &url]).output().unwrap();
        let (trusting, wary) = (run(command().env("SSL_CERT_FILE", &certificate.chain)), run(&mut command()));
        assert!(trusting.status.success(), "{}", text(&trusting.stderr));
        assert!(text(&wary.stderr).contains("certificate"), "{}", text(&wary.stderr));
    }
}

#[test]
fn tls_carries_pages_and_sockets_and_follows_a_renewal() {
    let folder = TempDir::new().unwrap();
    let old = Certificate::write(folder.path());
    let server = Process::start(&mut serve_tls(&folder, &old.chain, &old.key));
    assert!(server.url.starts_with("https://"));
    assert!(server.user("").try_send("/games", None).is_none());
    old.assert_serves(&server.address);

    fs::write(&old.chain, "half written").unwrap();
    server.await_log("keeping the old certificate");
    old.assert_serves(&server.address);

    Certificate::write(folder.path()).assert_serves(&server.address);
}

#[test]
fn unusable_certificate_files_are_named() {
    let folders = [(); 2].map(|()| TempDir::new().unwrap());
    let [ours, other] = folders.each_ref().map(|folder| Certificate::write(folder.path()));
    for (chain, key, cause) in [
        (&ours.chain, &other.key, "privkey.pem is not a usable key for"),
        (&ours.key, &ours.key, "privkey.pem holds no certificate"),
        (&ours.chain, &ours.chain, "fullchain.pem holds no unencrypted private key"),
        (&ours.chain, &ours.key.with_extension("gone"), "privkey.gone: No such file"),
    ] {
        let output = serve_tls(&folders[0], chain, key).output().unwrap();
        assert!(output.status.code() == Some(1) && text(&output.stderr).contains(cause), "{output:?}");
    }
}

#[test]
fn the_nginx_recipe_carries_pages_and_sockets() {
    let folder = TempDir::new().unwrap();
    let (certificate, server) = (Certificate::write(folder.path()), Process::start(&mut serve(&folder)));
    let (here, file) = (folder.path().to_str().unwrap(), folder.path().join("nginx.conf"));
    // Another test may take a free port first, and then nginx exits.
    let (_nginx, address) = eventually(|| {
        let address = format!("127.0.0.1:{}", free_port());
        let site = include_str!("../../deploy/nginx.conf")
            .replace("listen 80", &format!("listen unix:{here}/plain"))
            .replace("listen 443", &format!("listen {address}"))
            .replace("/etc/letsencrypt/live/games.example.org", here)
            .replace("127.0.0.1:4000", &server.address);
        let buffers = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
            .map(|kind| format!("{kind}_temp_path {here};"));
        let main = format!("daemon off; master_process off; pid {here}/pid; events {{}}");
        fs::write(&file, format!("{main} http {{ access_log off; {}\n{site} }}", buffers.concat())).unwrap();
        fs::remove_file(folder.path().join("plain")).ok();
        let mut nginx = Command::new(std::env::var("NGINX").unwrap_or_else(|_| "nginx".to_owned()));
        let mut nginx = Nginx(
            nginx.args(["-e", "stderr", "-p", here, "-c"]).arg(&file).spawn().expect("nginx is installed"),
        );
        let is_up = eventually(|| match nginx.0.try_wait().unwrap() {
            Some(_) => Some(false),
            None => folder.path().join("pid").exists().then_some(true),
        });
        is_up.then_some((nginx, address))
    });
    certificate.assert_serves(&address);
    assert!(certificate.ask(&address, "GET /metrics", "").unwrap().starts_with("HTTP/1.1 404"));
}

#[test]
fn a_connection_that_dawdles_over_its_handshake_or_headers_is_closed() {
    let runtime = tokio::runtime::Runtime::new().unwrap();
    for (has_tls, sent) in
        [(false, ""), (false, "GET / HTTP/1.1\r\nhost:"), (true, ""), (true, "\x16\x03\x01")]
    {
        let (folder, _entered) = (TempDir::new().unwrap(), runtime.enter());
        let Certificate { chain, key, .. } = Certificate::write(folder.path());
        let log = Arc::new(parlor_log::SqliteLog::open(folder.path()).unwrap());
        let archive = parlor_host::Archive::new(log, Default::default());
        let host = parlor_host::Host::start(archive.clone(), Default::default());
        let listener = runtime.block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).unwrap();
        let mut stream = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
        stream.write_all(sent.as_bytes()).unwrap();
        let tls = has_tls.then(|| Tls::load(chain, key).unwrap());
        let config = GatewayConfig { tls, header_timeout: Duration::from_millis(100), ..Default::default() };
        runtime.spawn(parlor_gateway::serve(listener, host, archive, config, std::future::pending::<()>()));
        stream.set_read_timeout(Some(PATIENCE / 2)).unwrap();
        stream.read_to_end(&mut Vec::new()).unwrap();
    }
}

#[test]
fn a_server_outlives_running_out_of_descriptors() {
    let (folder, mut shell) = (TempDir::new().unwrap(), Command::new("sh"));
    let serve = serve(&folder);
    shell.args(["-c", r#"ulimit -n 48 && exec "$0" "$@""#]).arg(serve.get_program()).args(serve.get_args());
    // With limits, one address cannot use them all.
    let server = Process::start(shell.arg("--no-rate-limits"));
    let amon = server.guest("Amon");
    let mut socket = amon.follow(&amon.open(json!({"game": "rps"})));
    let crowd = [(); 64].map(|()| TcpStream::connect(&server.address).unwrap());
    server.await_log("cannot accept connections");
    socket.send(json!({"type": "ping"}));
    socket.until(|frame| frame["type"] == "pong");
    drop(crowd);
    server.guest("Belinda");
}
