use crate::{LogError, Values};

const KEYS_PER_READ: usize = 1000;

/// All the keyed values under a prefix, a page at a time.
pub struct Scan<'a> {
    values: &'a dyn Values,
    prefix: String,
    after: String,
}

impl<'a> Scan<'a> {
    pub fn new(values: &'a dyn Values, prefix: String) -> Self {
        Self { values, after: prefix.clone(), prefix }
    }

    pub async fn next_page(&mut self) -> Result<Option<Vec<(String, String)>>, LogError> {
        let mut page = self.values.values(self.after.clone(), KEYS_PER_READ).await?;
        page.retain(|(key, _)| key.starts_with(&self.prefix));
        let Some((last, _)) = page.last() else { return Ok(None) };
        self.after.clone_from(last);
        Ok(Some(page))
    }
}
