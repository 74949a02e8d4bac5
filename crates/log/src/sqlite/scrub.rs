//! Removing what deleted values leave behind in the files.

use rusqlite::{Connection, TransactionBehavior};

use crate::LogError;

/// `secure_delete` zeroes freed pages, but a page in use can keep stale copies of rows that have moved. So every
/// page of the table is freed, which costs far less than a `VACUUM` of all the records. Erasable values,
/// such as chat, are in other tables and are not read.
const REWRITE_VALUES: &str = "
    CREATE TEMP TABLE kept AS SELECT * FROM keyed;
    DELETE FROM keyed;
    INSERT INTO keyed SELECT * FROM kept;
    DROP TABLE kept;
";

pub(super) fn run(connection: &mut Connection) -> Result<(), LogError> {
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    transaction.execute_batch(REWRITE_VALUES)?;
    transaction.commit()?;
    match connection.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0))? {
        true => Err(LogError::Store("a reader, such as a backup, still holds the old pages".to_owned())),
        false => Ok(()),
    }
}
