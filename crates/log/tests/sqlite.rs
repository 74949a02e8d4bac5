use parlor_core::{Random, Seq};
use parlor_log::{Append, Edit, LogError, OpenError, SqliteLog, Streams, Values};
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

#[tokio::test]
async fn a_write_waits_for_another_programs_lock() {
    let folder = TempDir::new().unwrap();
    let log = SqliteLog::open(folder.path()).unwrap();
    let other = Connection::open(folder.path().join("parlor.db")).unwrap();
    other.execute_batch("BEGIN IMMEDIATE").unwrap();
    let holder = std::thread::spawn(move || {
        std::thread::sleep(std::time::Duration::from_millis(500));
        other.execute_batch("COMMIT").unwrap();
    });
    // It reads before it writes, as the making of a room does.
    assert_eq!(log.edit(vec![Edit::Create("code".into(), "room".into())]).await, Ok(true));
    holder.join().unwrap();
}

#[tokio::test]
async fn the_write_ahead_log_shrinks_again_after_a_large_write() {
    let folder = TempDir::new().unwrap();
    let log = SqliteLog::open(folder.path()).unwrap();
    let megabytes = || folder.path().join("parlor.db-wal").metadata().unwrap().len() >> 20;
    log.edit(vec![Edit::Put("large".into(), "x".repeat(40 << 20))]).await.unwrap();
    assert!(megabytes() >= 40);
    log.edit(vec![Edit::Put("small".into(), String::new())]).await.unwrap();
    assert!(megabytes() <= 32);
}

#[tokio::test]
async fn deleted_erasable_values_leave_no_bytes_and_their_space_is_used_again() {
    let folder = TempDir::new().unwrap();
    let log = SqliteLog::open(folder.path()).unwrap();
    let (mut random, mut kept) = (Random::from_number(1), Vec::new());
    for round in 0..20 {
        let mut edits = Vec::new();
        for _ in 0..500 {
            let (key, is_secret) = (format!("{}/{round}", random.below(u32::MAX)), random.below(2) == 0);
            let longest = if random.below(50) == 0 { 900 } else { 40 };
            let text = if is_secret { "secret" } else { "public" }.repeat(1 + random.index(longest));
            edits.push(Edit::PutErasable(key.clone(), text));
            kept.push((key, is_secret));
        }
        edits.extend((0..300).map(|_| Edit::Delete(kept.swap_remove(random.index(kept.len())).0)));
        log.edit(edits).await.unwrap();
    }
    let secrets = kept.into_iter().filter(|(_, is_secret)| *is_secret);
    log.edit(secrets.map(|(key, _)| Edit::Delete(key)).collect()).await.unwrap();
    log.scrub().await.unwrap();

    let files = folder.path().read_dir().unwrap().map(|file| std::fs::read(file.unwrap().path()).unwrap());
    let bytes: String = files.map(|bytes| String::from_utf8_lossy(&bytes).into_owned()).collect();
    assert!(bytes.contains("public") && !bytes.contains("secret"));
    let database = Connection::open(folder.path().join("parlor.db")).unwrap();
    let slots: i64 = database.query_row("SELECT count(*) FROM slots", [], |row| row.get(0)).unwrap();
    assert!(slots < 5000, "{slots} slots for 10,000 values, of which 4,300 lived at once");
}

#[test]
fn a_page_of_values_is_found_without_sorting_them_all() {
    let folder = TempDir::new().unwrap();
    drop(SqliteLog::open(folder.path()).unwrap());
    let database = Connection::open(folder.path().join("parlor.db")).unwrap();
    for order in ["ASC", "DESC"] {
        let query = format!(
            "EXPLAIN QUERY PLAN SELECT key, value FROM all_values WHERE key > 'a' ORDER BY key {order} LIMIT 5"
        );
        let mut plan = database.prepare(&query).unwrap();
        let plan: String =
            plan.query_map([], |row| row.get::<_, String>(3)).unwrap().map(Result::unwrap).collect();
        assert!(plan.contains("MERGE") && !plan.contains("TEMP B-TREE") && !plan.contains("SCAN"), "{plan}");
    }
}
