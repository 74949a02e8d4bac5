//! What the commands that call a server share.

use ureq::config::ConfigBuilder;
use ureq::typestate::AgentScope;

/// An error status is an answer like any other. Certificates are checked against the system's store, or the
/// file that `SSL_CERT_FILE` names.
pub fn config() -> ConfigBuilder<AgentScope> {
    let config = ureq::Agent::config_builder().http_status_as_error(false);
    #[cfg(feature = "tls")]
    let config = {
        use ureq::tls::{Certificate, TlsConfig};
        let roots = rustls_native_certs::load_native_certs().certs;
        let roots = roots.iter().map(|root| Certificate::from_der(root).to_owned());
        config.tls_config(TlsConfig::builder().root_certs(roots.into()).build())
    };
    config
}
