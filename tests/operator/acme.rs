//! `serve --domain`, with Pebble as the certificate authority.

use std::fs;
use std::net::TcpStream;
use std::os::unix::fs::PermissionsExt;
use std::process::{Child, Command, Stdio};

use parlor_redis::testing::free_port;
use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;
use rustls::{ClientConfig, ClientConnection, RootCertStore};
use serde_json::json;
use tempfile::TempDir;
use ureq::tls::{Certificate, TlsConfig};

use crate::harness::eventually;
use crate::process::{Process, command};

struct Pebble {
    process: Child,
    folder: TempDir,
    port: u16,
    /// Where it looks for the answer to a challenge.
    http_port: u16,
    /// Of the certificates that it issues.
    root: String,
}

impl Pebble {
    fn start(valid_seconds: u32) -> Self {
        let (folder, [port, management, http_port]) =
            (TempDir::new().unwrap(), [(); 3].map(|()| free_port()));
        let own = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()]).unwrap();
        let config = json!({"pebble": {
            "listenAddress": format!("127.0.0.1:{port}"), "managementListenAddress": format!("127.0.0.1:{management}"),
            "certificate": "cert.pem", "privateKey": "key.pem", "httpPort": http_port, "certificateValidityPeriod": valid_seconds,
        }});
        let files = [
            ("cert.pem", own.cert.pem()),
            ("key.pem", own.signing_key.serialize_pem()),
            ("pebble.json", config.to_string()),
        ];
        files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
        let mut pebble = Command::new("pebble");
        pebble
            .args(["-config", "pebble.json"])
            .current_dir(&folder)
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        let process = pebble
            .envs([("PEBBLE_VA_NOSLEEP", "1"), ("PEBBLE_WFE_NONCEREJECT", "0")])
            .spawn()
            .expect("pebble is installed");

        parlor_gateway::cryptography().install_default().ok();
        let tls = TlsConfig::builder().root_certs([Certificate::from_der(own.cert.der()).to_owned()].into());
        let agent: ureq::Agent =
            ureq::Agent::config_builder().proxy(None).tls_config(tls.build()).build().into();
        let mut answer =
            eventually(|| agent.get(format!("https://127.0.0.1:{management}/roots/0")).call().ok());
        eventually(|| TcpStream::connect(("127.0.0.1", port)).ok());
        Self { root: answer.body_mut().read_to_string().unwrap(), process, folder, port, http_port }
    }

    fn serve(&self, http_port: u16) -> Process {
        let mut serve = command();
        serve.args(["serve", "--domain=localhost", "--listen=127.0.0.1:0", "--acme-email=host@example.org"]);
        serve.arg(format!("--http-listen=127.0.0.1:{http_port}"));
        serve.arg(format!("--acme-directory=https://127.0.0.1:{}/dir", self.port));
        Process::start(serve.current_dir(&self.folder).env("SSL_CERT_FILE", "cert.pem").env("NO_PROXY", "*"))
    }

    /// The server's certificate, if a browser that trusts only Pebble accepts it.
    fn certificate_of(&self, server: &Process) -> Option<Vec<u8>> {
        let mut roots = RootCertStore::empty();
        roots.add(CertificateDer::from_pem_slice(self.root.as_bytes()).unwrap()).unwrap();
        let config = ClientConfig::builder_with_provider(parlor_gateway::cryptography().into())
            .with_safe_default_protocol_versions()
            .unwrap()
            .with_root_certificates(roots)
            .with_no_client_auth();
        let mut connection = ClientConnection::new(config.into(), "localhost".try_into().unwrap()).unwrap();
        connection.complete_io(&mut TcpStream::connect(&server.address).unwrap()).ok()?;
        Some(connection.peer_certificates()?[0].to_vec())
    }
}

impl Drop for Pebble {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}

/// The status, and the redirect's target or else the text.
fn over_http(port: u16, path: &str) -> (u16, String) {
    let request = ureq::get(format!("http://127.0.0.1:{port}{path}")).config();
    let mut answer = request.proxy(None).max_redirects(0).http_status_as_error(false).build().call().unwrap();
    let target = answer.headers().get("location").map(|target| target.to_str().unwrap().to_owned());
    (answer.status().as_u16(), target.unwrap_or_else(|| answer.body_mut().read_to_string().unwrap()))
}

#[test]
fn a_certificate_is_fetched_and_a_restart_uses_it_without_the_authority() {
    let mut pebble = Pebble::start(90 * 86_400);
    let server = pebble.serve(pebble.http_port);
    let first = eventually(|| pebble.certificate_of(&server));
    server.await_log("got a certificate");
    let origin = server.url.replace("127.0.0.1", "localhost");
    assert_eq!(over_http(pebble.http_port, "/r/1?at=2"), (308, format!("{origin}/r/1?at=2")));
    assert_eq!(over_http(pebble.http_port, "/.well-known/acme-challenge/guess").0, 404);
    let authority =
        fs::read_dir(pebble.folder.path().join("parlor-data/acme")).unwrap().next().unwrap().unwrap();
    for secret in ["account.json", "localhost.pem"] {
        assert_eq!(authority.path().join(secret).metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }

    drop(server);
    pebble.process.kill().unwrap();
    let server = pebble.serve(free_port());
    assert_eq!(pebble.certificate_of(&server), Some(first));
    assert!(!server.log().contains("certificate"), "{}", server.log());
}

#[test]
fn a_certificate_is_renewed_while_the_server_runs() {
    let pebble = Pebble::start(18);
    let server = pebble.serve(pebble.http_port);
    let first = eventually(|| pebble.certificate_of(&server));
    eventually(|| pebble.certificate_of(&server).filter(|next| *next != first));
}

#[test]
fn a_failure_names_its_cause_and_waits() {
    let (pebble, wrong_port) = (Pebble::start(86_400), free_port());
    let server = pebble.serve(wrong_port);
    server.await_log("retry_in_seconds=60");
    let notice =
        eventually(|| Some(over_http(wrong_port, "/")).filter(|(_, text)| text.contains("try again:")));
    for said in [server.log(), notice.1] {
        assert!(
            said.contains("could not confirm localhost") && said.contains("connection refused"),
            "{said}"
        );
    }
    assert_eq!((notice.0, pebble.certificate_of(&server)), (503, None));
    assert_eq!(server.log().matches("cannot get a certificate").count(), 1);
}
