//! Asking a certificate authority for one certificate.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, bail};
use instant_acme::{
    Account, AuthorizationStatus, ChallengeType, Identifier, NewAccount, NewOrder, Order, OrderStatus,
    RetryPolicy,
};
use parking_lot::Mutex;
use parlor_gateway::Certification;

use super::transport::Transport;

const POLLING: RetryPolicy = RetryPolicy::new().backoff(1.5).timeout(Duration::from_mins(2));

pub(super) struct Authority {
    pub directory: String,
    pub email: Option<String>,
    /// It holds the account's key, and the certificates.
    pub folder: PathBuf,
}

impl Authority {
    /// Gives the chain and its key, as PEM.
    pub async fn certify(
        &self,
        domain: &str,
        certification: &Mutex<Certification>,
    ) -> anyhow::Result<String> {
        let account = self.account().await.with_context(|| format!("cannot use {}", self.directory))?;
        let ordered = account.new_order(&NewOrder::new(&[Identifier::Dns(domain.to_owned())])).await;
        if let Err(instant_acme::Error::Api(problem)) = &ordered
            && problem.r#type.as_deref() == Some("urn:ietf:params:acme:error:accountDoesNotExist")
        {
            std::fs::remove_file(self.account_file())?;
        }
        let mut order = ordered.context("the authority refused the order")?;
        prove(&mut order, certification).await.with_context(|| {
            format!("the authority could not confirm {domain}; it must name this machine, with port 80 open")
        })?;
        let key = order.finalize().await?;
        Ok(format!("{}\n{key}", order.poll_certificate(&POLLING).await?))
    }

    async fn account(&self) -> anyhow::Result<Account> {
        let builder = Account::builder_with_http(Box::new(Transport::new()));
        let saved =
            std::fs::read(self.account_file()).ok().and_then(|json| serde_json::from_slice(&json).ok());
        if let Some(credentials) = saved {
            return Ok(builder.from_credentials(credentials).await?);
        }
        let contact = self.email.as_ref().map(|email| format!("mailto:{email}"));
        let contact = contact.as_deref();
        let new = NewAccount {
            contact: contact.as_slice(),
            terms_of_service_agreed: true,
            only_return_existing: false,
        };
        let (account, credentials) = builder.create(&new, self.directory.clone(), None).await?;
        save(&self.account_file(), &serde_json::to_vec(&credentials)?)?;
        Ok(account)
    }

    fn account_file(&self) -> PathBuf {
        self.folder.join("account.json")
    }
}

async fn prove(order: &mut Order, certification: &Mutex<Certification>) -> anyhow::Result<()> {
    let mut authorizations = order.authorizations();
    while let Some(mut authorization) = authorizations.next().await.transpose()? {
        if authorization.status == AuthorizationStatus::Pending {
            let mut challenge =
                authorization.challenge(ChallengeType::Http01).context("it offers no HTTP challenge")?;
            let answer = challenge.key_authorization().as_str().to_owned();
            certification.lock().challenges = [(challenge.token.clone(), answer)].into();
            challenge.set_ready().await?;
        }
    }
    if order.poll_ready(&POLLING).await? == OrderStatus::Ready {
        return Ok(());
    }
    let mut authorizations = order.authorizations();
    while let Some(mut authorization) = authorizations.next().await.transpose()? {
        if let Some(problem) =
            authorization.refresh().await?.challenges.iter().find_map(|it| it.error.as_ref())
        {
            bail!("{problem}");
        }
    }
    bail!("it gave no reason")
}

/// The file is readable by its owner alone, and is replaced only by a whole one.
pub(super) fn save(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    let write = || {
        let mut file = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(path))?;
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        anyhow::Ok(file.persist(path).map(drop)?)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}
