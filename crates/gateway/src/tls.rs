//! A certificate that can be replaced while the server runs: by new files, or by whoever fetches it.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};
use std::time::Duration;

use parking_lot::Mutex;
use rustls::ServerConfig;
use rustls::crypto::CryptoProvider;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::server::{ClientHello, ResolvesServerCert};
use rustls::sign::CertifiedKey;
use tokio_rustls::TlsAcceptor;

const CHECK_INTERVAL: Duration = Duration::from_secs(2);

#[derive(Clone)]
pub struct Tls {
    config: Arc<ServerConfig>,
    current: Arc<Current>,
}

#[derive(Debug, Default)]
struct Current(Mutex<Option<Arc<CertifiedKey>>>);

struct Files {
    chain: PathBuf,
    key: PathBuf,
}

/// The text of the chain and of the key.
type Contents = [Vec<u8>; 2];

impl Tls {
    /// Takes PEM files, and follows them for as long as it lives.
    pub fn load(chain: PathBuf, key: PathBuf) -> Result<Self, String> {
        let files = Files { chain, key };
        let contents = files.read()?;
        let tls = Self::without_certificate()?;
        *tls.current.0.lock() = Some(files.parse(&contents)?);
        let followed = Arc::downgrade(&tls.current);
        let follower = std::thread::Builder::new().name("certificate".to_owned());
        follower.spawn(move || files.follow(contents, &followed)).map_err(|error| error.to_string())?;
        Ok(tls)
    }

    /// Every handshake fails until [`install`](Self::install) is called.
    pub fn without_certificate() -> Result<Self, String> {
        let current = Arc::<Current>::default();
        let versions = ServerConfig::builder_with_provider(cryptography().into())
            .with_safe_default_protocol_versions()
            .map_err(|error| error.to_string())?;
        let mut config = versions.with_no_client_auth().with_cert_resolver(current.clone());
        config.alpn_protocols = vec![b"http/1.1".to_vec()];
        Ok(Self { config: config.into(), current })
    }

    /// `pem` holds the chain and the key, and `file` is its name in errors.
    pub fn install(&self, pem: &[u8], file: &Path) -> Result<(), String> {
        let files = Files { chain: file.to_owned(), key: file.to_owned() };
        *self.current.0.lock() = Some(files.parse(&[pem.to_vec(), pem.to_vec()])?);
        Ok(())
    }

    pub(crate) fn acceptor(&self) -> TlsAcceptor {
        self.config.clone().into()
    }
}

pub fn cryptography() -> CryptoProvider {
    #[allow(deprecated, reason = "ring lacks post-quantum key exchange, but builds without CMake")]
    rustls::crypto::ring::default_provider()
}

impl ResolvesServerCert for Current {
    fn resolve(&self, _: ClientHello<'_>) -> Option<Arc<CertifiedKey>> {
        self.0.lock().clone()
    }
}

impl Files {
    fn read(&self) -> Result<Contents, String> {
        let read = |path: &Path| std::fs::read(path).map_err(|error| format!("{}: {error}", path.display()));
        Ok([read(&self.chain)?, read(&self.key)?])
    }

    /// The parser's own errors are left out, since they can quote the key.
    fn parse(&self, [chain, key]: &Contents) -> Result<Arc<CertifiedKey>, String> {
        let (chain_name, key_name) = (self.chain.display(), self.key.display());
        let chain = CertificateDer::pem_slice_iter(chain).collect::<Result<Vec<_>, _>>().unwrap_or_default();
        if chain.is_empty() {
            return Err(format!("{chain_name} holds no certificate in PEM form"));
        }
        let key = PrivateKeyDer::from_pem_slice(key)
            .map_err(|_| format!("{key_name} holds no unencrypted private key in PEM form"))?;
        CertifiedKey::from_der(chain, key, &cryptography())
            .map(Arc::new)
            .map_err(|error| format!("{key_name} is not a usable key for {chain_name}: {error}"))
    }

    fn follow(self, first: Contents, current: &Weak<Current>) {
        let mut seen = Ok(first);
        loop {
            std::thread::sleep(CHECK_INTERVAL);
            let Some(current) = current.upgrade() else { return };
            let contents = self.read();
            if contents == seen {
                continue;
            }
            seen = contents;
            match seen.clone().and_then(|contents| self.parse(&contents)) {
                Ok(renewed) => {
                    *current.0.lock() = Some(renewed);
                    tracing::info!("loaded a new certificate");
                }
                Err(cause) => tracing::warn!(cause, "keeping the old certificate"),
            }
        }
    }
}
