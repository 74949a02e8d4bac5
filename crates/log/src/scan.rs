use crate::{Log, LogError};

const KEYS_PER_READ: usize = 1000;

/// All the keyed values under a prefix, a page at a time.
pub struct Scan<'a> {
    log: &'a dyn Log,
    prefix: &'a str,
    after: String,
}

impl<'a> Scan<'a> {
    pub fn new(log: &'a dyn Log, prefix: &'a str) -> Self {
        Self { log, prefix, after: prefix.to_owned() }
    }

    pub async fn next_page(&mut self) -> Result<Option<Vec<(String, String)>>, LogError> {
        let mut page = self.log.values(self.after.clone(), KEYS_PER_READ).await?;
        page.retain(|(key, _)| key.starts_with(self.prefix));
        let Some((last, _)) = page.last() else { return Ok(None) };
        self.after.clone_from(last);
        Ok(Some(page))
    }
}
