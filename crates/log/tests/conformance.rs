//! What every `Log` must do.

use std::sync::Arc;

use parlor_core::{Seq, Timestamp};
use parlor_log::{Append, Edit, Lease, Log, LogError, SqliteLog};
use tempfile::TempDir;

fn open() -> (Arc<dyn Log>, TempDir) {
    let folder = TempDir::new().unwrap();
    (Arc::new(SqliteLog::open(folder.path()).unwrap()), folder)
}

fn append(lease: &Lease, after: u64, records: &[&str]) -> Append {
    Append::new(lease.clone(), Seq(after), records.iter().map(|record| record.to_string()).collect())
}

async fn bodies(log: &dyn Log, stream: &str, after: u64, limit: usize) -> Vec<String> {
    let records = log.read(stream.into(), Seq(after), limit).await.unwrap();
    records.iter().map(|record| format!("{}:{}", record.seq, record.body)).collect()
}

#[tokio::test]
async fn records_come_back_in_order_and_in_pages() {
    let (log, _folder) = open();
    let lease = log.claim("a".into()).await.unwrap().lease;
    log.append(append(&lease, 0, &["x", "y"])).await.unwrap();
    log.append(append(&lease, 2, &["z"])).await.unwrap();

    assert_eq!(bodies(&*log, "a", 0, 10).await, ["1:x", "2:y", "3:z"]);
    assert_eq!(bodies(&*log, "a", 1, 1).await, ["2:y"]);
    assert!(bodies(&*log, "a", u64::MAX, 10).await.is_empty());
    assert!(bodies(&*log, "b", 0, 10).await.is_empty());
    assert_eq!(log.claim("a".into()).await.unwrap().head, Seq(3));
}

#[tokio::test]
async fn an_old_lease_or_a_wrong_head_writes_nothing() {
    let (log, _folder) = open();
    let old = log.claim("a".into()).await.unwrap().lease;
    let new = log.claim("a".into()).await.unwrap().lease;
    let with_value = Append { values: vec![("k".into(), Some("v".into()))], ..append(&old, 0, &["twin"]) };

    assert_eq!(log.append(with_value).await, Err(LogError::Fenced));
    assert_eq!(log.append(append(&new, 1, &["gap"])).await, Err(LogError::Fenced));
    log.release(old);
    log.append(append(&new, 0, &["x"])).await.unwrap();
    assert_eq!(bodies(&*log, "a", 0, 10).await, ["1:x"]);
    assert_eq!(log.get("k".into()).await.unwrap(), None);
}

#[tokio::test]
async fn a_claim_alone_makes_no_stream() {
    let (log, _folder) = open();
    log.claim("ghost".into()).await.unwrap();
    let lease = log.claim("real".into()).await.unwrap().lease;
    log.append(append(&lease, 0, &["x"])).await.unwrap();
    assert_eq!(log.streams(String::new(), 10).await.unwrap(), [Arc::from("real")]);
}

#[tokio::test]
async fn many_streams_at_once_each_keep_their_own_order() {
    let (log, _folder) = open();
    let mut writers = tokio::task::JoinSet::new();
    for stream in 0..50 {
        let log = log.clone();
        writers.spawn(async move {
            let lease = log.claim(stream.to_string().into()).await.unwrap().lease;
            for seq in 0..5 {
                log.append(append(&lease, seq, &[&stream.to_string()])).await.unwrap();
            }
            let expected: Vec<String> = (1..=5).map(|seq| format!("{seq}:{stream}")).collect();
            assert_eq!(bodies(&*log, &stream.to_string(), 0, 10).await, expected);
        });
    }
    writers.join_all().await;
}

#[tokio::test]
async fn the_newest_snapshot_not_past_a_point_is_found() {
    let (log, _folder) = open();
    let lease = log.claim("a".into()).await.unwrap().lease;
    for after in [0, 2] {
        log.append(Append { snapshot: Some("s".into()), ..append(&lease, after, &["x", "y"]) })
            .await
            .unwrap();
    }
    for (latest, found) in [(1, None), (3, Some(Seq(2))), (u64::MAX, Some(Seq(4)))] {
        assert_eq!(log.snapshot("a".into(), Seq(latest)).await.unwrap().map(|stored| stored.seq), found);
    }
}

#[tokio::test]
async fn a_stream_is_due_at_its_last_wake_time() {
    let (log, _folder) = open();
    let due = async |from, to| log.due(Timestamp(from), Timestamp(to)).await.unwrap().len();
    let lease = log.claim("a".into()).await.unwrap().lease;

    log.append(Append { wake_at: Some(Timestamp(50)), ..append(&lease, 0, &["x"]) }).await.unwrap();
    assert_eq!([due(0, 49).await, due(0, 50).await, due(51, 99).await], [0, 1, 0]);
    log.append(append(&lease, 1, &[])).await.unwrap();
    assert_eq!(due(0, 99).await, 0);
}

#[tokio::test]
async fn edits_are_all_or_nothing() {
    let (log, _folder) = open();
    let claim =
        |owner: &str| vec![Edit::Put(owner.into(), "won".into()), Edit::Create("name".into(), owner.into())];

    assert_eq!(log.edit(claim("first")).await, Ok(true));
    assert_eq!(log.edit(claim("second")).await, Ok(false));
    assert_eq!(log.get("second".into()).await.unwrap(), None);
    log.edit(vec![Edit::Delete("name".into())]).await.unwrap();
    assert_eq!(log.edit(claim("second")).await, Ok(true));
}

#[tokio::test]
async fn the_last_keys_of_a_prefix_are_listed() {
    let (log, _folder) = open();
    let keys = ["a/1", "a/2", "a/é", "a0", "b/1"];
    log.edit(keys.map(|key| Edit::Put(key.into(), String::new())).into()).await.unwrap();
    let found = log.last("a/".into(), 2).await.unwrap();
    assert_eq!(Vec::from_iter(found.iter().map(|(key, _)| key)), ["a/é", "a/2"]);
}
