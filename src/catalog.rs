//! The only list of the games.

use anyhow::Context;
use parlor_core::Seed;
use parlor_fourplay::{Fourplay, WordList};
use parlor_habitat::Habitat;
use parlor_holdem::Holdem;
use parlor_host::{Catalog, random_text};
use parlor_log::{Edit, Log};
use parlor_rps::Rps;

/// The daily boards follow from it. It is made once, so a restart does not change today's.
const SECRET_KEY: &str = "secret/daily";

pub async fn ensure_secret(log: &dyn Log) -> anyhow::Result<()> {
    crate::store::ensure_whole(log).await?;
    log.edit(vec![Edit::Create(SECRET_KEY.to_owned(), random_text(size_of::<Seed>()))]).await?;
    Ok(())
}

pub async fn load(log: &dyn Log, words: WordList) -> anyhow::Result<Catalog> {
    let secret = log.get(SECRET_KEY.to_owned()).await?.and_then(|secret| secret.as_bytes().try_into().ok());
    let secret = Seed(secret.context("the secret of the daily boards is missing or damaged")?);
    Ok(Catalog::default().with(Holdem).with(Habitat).with(Fourplay::new(words, secret)).with(Rps))
}
