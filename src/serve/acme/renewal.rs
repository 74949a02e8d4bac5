//! Keeping a certificate current: when to ask for one, and when to ask again after a failure.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use anyhow::Context;
use instant_acme::LetsEncrypt;
use parking_lot::Mutex;
use parlor_gateway::{Certification, GatewayConfig, PlainHttp, Tls};
use sha2::{Digest, Sha256};
use tokio::time::sleep;

use super::authority::{Authority, save};
use crate::serve::flags::AcmeFlags;
use crate::serve::listening;

/// A timer does not count the time for which a machine is suspended, so the clock is read again this often.
const LONGEST_SLEEP: Duration = Duration::from_mins(10);

struct Renewal {
    domain: String,
    file: PathBuf,
    authority: Authority,
    tls: Tls,
    certification: Arc<Mutex<Certification>>,
}

/// Gives `config` its TLS and its listener for plain HTTP. The server runs while the first certificate is fetched.
pub async fn start(flags: &AcmeFlags, data: &Path, config: &mut GatewayConfig) -> anyhow::Result<()> {
    let Some(domain) = flags.domain.clone() else { return Ok(()) };
    let directory = flags.acme_directory.as_deref().unwrap_or(LetsEncrypt::Production.url()).to_owned();
    // A certificate from an authority for trials must not be used once the real one is named.
    let folder = data.join("acme").join(hex::encode(&Sha256::digest(&directory)[..8]));
    std::fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
    let listener = Arc::new(
        listening::bind(flags.http_listen.as_deref().unwrap_or("0.0.0.0:80"), "--http-listen").await?,
    );
    let renewal = Renewal {
        file: folder.join(format!("{domain}.pem")),
        domain,
        authority: Authority { directory, email: flags.acme_email.clone(), folder },
        tls: Tls::without_certificate().map_err(anyhow::Error::msg)?,
        certification: Arc::default(),
    };
    renewal.certification.lock().notice =
        Some("Parlor is getting its certificate. Try again in a moment.\n".into());
    let due = std::fs::read(&renewal.file).ok().and_then(|pem| renewal.install(&pem).ok());
    config.tls = Some(renewal.tls.clone());
    config.plain_http = Some(PlainHttp { listener, certification: renewal.certification.clone() });
    tokio::spawn(renewal.keep_current(due.unwrap_or(SystemTime::UNIX_EPOCH)));
    Ok(())
}

impl Renewal {
    async fn keep_current(self, mut due: SystemTime) {
        let mut failures = 0;
        loop {
            while let Ok(left) = due.duration_since(SystemTime::now()) {
                sleep(left.min(LONGEST_SLEEP)).await;
            }
            match self.renew().await {
                Ok(next) => (due, failures) = (next, 0),
                Err(error) => {
                    let (pause, cause) = (pause_after(failures), format!("{error:#}"));
                    tracing::error!(cause, retry_in_seconds = pause.as_secs(), "cannot get a certificate");
                    if let Some(notice) = &mut self.certification.lock().notice {
                        *notice = format!("Parlor has no certificate yet, and will try again: {cause}\n");
                    }
                    (due, failures) = (SystemTime::now() + pause, failures + 1);
                }
            }
        }
    }

    async fn renew(&self) -> anyhow::Result<SystemTime> {
        let pem = self.authority.certify(&self.domain, &self.certification).await?;
        let due = self.install(pem.as_bytes())?;
        // Asking again would not mend a full disk, and an authority issues only a few certificates a week.
        if let Err(error) = save(&self.file, pem.as_bytes()) {
            tracing::error!(
                cause = format!("{error:#}"),
                "the new certificate is in use, but a restart will lose it"
            );
        }
        anyhow::ensure!(
            due > SystemTime::now(),
            "the new certificate seems old already; is this machine's clock right?"
        );
        tracing::info!(domain = self.domain, "got a certificate");
        Ok(due)
    }

    /// Gives the time to renew it, which is when a third of its life is left.
    fn install(&self, pem: &[u8]) -> anyhow::Result<SystemTime> {
        let (_, first) = x509_parser::pem::parse_x509_pem(pem)?;
        let certificate = first.parse_x509()?;
        let [from, until] = [certificate.validity().not_before, certificate.validity().not_after]
            .map(|time| Duration::from_secs(time.timestamp().try_into().unwrap_or(0)));
        self.tls.install(pem, &self.file).map_err(anyhow::Error::msg)?;
        self.certification.lock().notice = None;
        Ok(SystemTime::UNIX_EPOCH + until - until.saturating_sub(from) / 3)
    }
}

/// Let's Encrypt allows five failed validations an hour.
fn pause_after(earlier_failures: u32) -> Duration {
    (Duration::from_mins(1) * 4u32.pow(earlier_failures.min(5))).min(Duration::from_hours(6))
}

#[cfg(test)]
#[test]
fn each_failure_waits_longer_up_to_six_hours() {
    let minutes = [0, 1, 2, 3, 4, 5, u32::MAX].map(|failures| pause_after(failures).as_secs() / 60);
    assert_eq!(minutes, [1, 4, 16, 64, 256, 360, 360]);
}
