use parlor_core::Seq;
use parlor_log::{Append, Log, LogError, OpenError, SqliteLog};
use rusqlite::Connection;
use tempfile::TempDir;

#[test]
fn a_folder_has_one_server_at_a_time() {
    let folder = TempDir::new().unwrap();
    let first = SqliteLog::open(folder.path()).unwrap();
    assert!(matches!(SqliteLog::open(folder.path()), Err(OpenError::InUse(_))));
    assert!(SqliteLog::open_read_only(folder.path()).is_ok());
    drop(first);
    assert!(SqliteLog::open(folder.path()).is_ok());
}

#[test]
fn a_newer_or_foreign_database_is_refused_untouched() {
    for (change, complaint) in [("user_version = 3", "newer Parlor"), ("application_id = 7", "not a Parlor")]
    {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("parlor.db");
        drop(SqliteLog::open(folder.path()).unwrap());
        Connection::open(&path).unwrap().execute_batch(&format!("PRAGMA {change}")).unwrap();
        let before = std::fs::read(&path).unwrap();

        let error = SqliteLog::open(folder.path()).err().unwrap().to_string();
        assert!(error.contains(complaint), "{error}");
        assert_eq!(std::fs::read(&path).unwrap(), before);
    }
}

#[tokio::test]
async fn a_failed_write_stores_nothing_and_the_log_recovers() {
    let folder = TempDir::new().unwrap();
    let log = SqliteLog::open(folder.path()).unwrap();
    let fault = "CREATE TRIGGER fault BEFORE INSERT ON records WHEN new.body = 'bad' BEGIN SELECT raise(FAIL, 'no'); END";
    Connection::open(folder.path().join("parlor.db")).unwrap().execute_batch(fault).unwrap();

    let lease = log.claim("a".into()).await.unwrap().lease;
    let failed = log.append(Append::new(lease, Seq(0), vec!["good".into(), "bad".into()])).await;
    assert!(matches!(failed, Err(LogError::Store(_))));

    let claim = log.claim("a".into()).await.unwrap();
    assert_eq!(claim.head, Seq(0));
    log.append(Append::new(claim.lease, Seq(0), vec!["good".into()])).await.unwrap();
    assert_eq!(log.read("a".into(), Seq(0), 9).await.unwrap().len(), 1);
}

#[cfg(unix)]
#[test]
fn only_its_owner_can_read_a_new_database() {
    use std::os::unix::fs::MetadataExt;
    let folder = TempDir::new().unwrap();
    let _log = SqliteLog::open(folder.path()).unwrap();
    for file in ["parlor.db", "parlor.db-wal"] {
        assert_eq!(folder.path().join(file).metadata().unwrap().mode() & 0o077, 0, "{file}");
    }
}

#[tokio::test]
async fn a_damaged_stream_leaves_nothing_to_the_next() {
    let folder = TempDir::new().unwrap();
    let log = SqliteLog::open(folder.path()).unwrap();
    let lease = log.claim("old".into()).await.unwrap().lease;
    log.append(Append::new(lease.clone(), Seq(0), vec!["old".into(); 80])).await.unwrap();
    let database = rusqlite::Connection::open(folder.path().join("parlor.db")).unwrap();
    database.execute("DELETE FROM records WHERE seq = 70", []).unwrap();
    log.delete(lease).await.unwrap();

    let lease = log.claim("new".into()).await.unwrap().lease;
    log.append(Append::new(lease, Seq(0), vec!["new".into()])).await.unwrap();
    assert_eq!(log.read("new".into(), Seq(0), 1).await.unwrap()[0].body, "new");
}
