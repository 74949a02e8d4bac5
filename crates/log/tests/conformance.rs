//! What every `Log` must do.

use std::sync::Arc;

use parlor_core::{Seq, Timestamp};
use parlor_log::{Append, Cursor, Edit, FeedContent, Lease, Log, LogError, RedisLog, SqliteLog};
use parlor_redis::Redis;
use parlor_redis::testing::RedisServer;
use tempfile::TempDir;

macro_rules! on_both_logs {
    ($($check:ident),* $(,)?) => {$(
        mod $check {
            use super::*;

            #[tokio::test]
            async fn sqlite() {
                let folder = TempDir::new().unwrap();
                $check(Arc::new(SqliteLog::open(folder.path()).unwrap())).await;
            }

            #[tokio::test]
            async fn redis() {
                let server = RedisServer::start();
                $check(Arc::new(RedisLog::open(Redis::open(&server.url()).unwrap()).await.unwrap().with_feed(1000))).await;
            }
        }
    )*};
}

on_both_logs!(
    records_come_back_in_order_and_in_pages,
    an_old_lease_or_a_wrong_head_writes_nothing,
    a_claim_alone_makes_no_stream,
    many_streams_at_once_each_keep_their_own_order,
    the_newest_snapshot_not_past_a_point_is_found,
    a_stream_is_due_at_its_last_wake_time,
    edits_are_all_or_nothing,
    the_last_keys_of_a_prefix_are_listed,
    erasable_values_are_read_like_any_others,
    a_deleted_stream_leaves_nothing,
    every_page_of_long_interleaved_streams_is_found,
    values_and_wake_times_can_be_read_without_a_claim,
    the_feed_has_each_stored_append_once_and_in_order,
);

fn append(lease: &Lease, after: u64, records: &[&str]) -> Append {
    Append::new(lease.clone(), Seq(after), records.iter().map(|record| record.to_string()).collect())
}

async fn bodies(log: &dyn Log, stream: &str, after: u64, limit: usize) -> Vec<String> {
    let records = log.read(stream.into(), Seq(after), limit).await.unwrap();
    records.iter().map(|record| format!("{}:{}", record.seq, record.body)).collect()
}

async fn records_come_back_in_order_and_in_pages(log: Arc<dyn Log>) {
    let lease = log.claim("a".into()).await.unwrap().lease;
    log.append(append(&lease, 0, &["x", "y"])).await.unwrap();
    log.append(append(&lease, 2, &["z"])).await.unwrap();

    assert_eq!(bodies(&*log, "a", 0, 10).await, ["1:x", "2:y", "3:z"]);
    assert_eq!(bodies(&*log, "a", 1, 1).await, ["2:y"]);
    assert!(bodies(&*log, "a", u64::MAX, 10).await.is_empty());
    assert!(bodies(&*log, "b", 0, 10).await.is_empty());
    assert_eq!(log.claim("a".into()).await.unwrap().head, Seq(3));
}

async fn an_old_lease_or_a_wrong_head_writes_nothing(log: Arc<dyn Log>) {
    let old = log.claim("a".into()).await.unwrap().lease;
    let new = log.claim("a".into()).await.unwrap().lease;
    let with_value = Append { values: vec![Edit::Put("k".into(), "v".into())], ..append(&old, 0, &["twin"]) };

    assert_eq!(log.append(with_value).await, Err(LogError::Fenced));
    assert_eq!(log.append(append(&new, 1, &["gap"])).await, Err(LogError::Fenced));
    log.release(old);
    log.append(append(&new, 0, &["x"])).await.unwrap();
    assert_eq!(bodies(&*log, "a", 0, 10).await, ["1:x"]);
    assert_eq!(log.get("k".into()).await.unwrap(), None);
}

async fn a_claim_alone_makes_no_stream(log: Arc<dyn Log>) {
    log.claim("ghost".into()).await.unwrap();
    let lease = log.claim("real".into()).await.unwrap().lease;
    log.append(append(&lease, 0, &["x"])).await.unwrap();
    assert_eq!(log.streams(String::new(), 10).await.unwrap(), [Arc::from("real")]);
}

async fn many_streams_at_once_each_keep_their_own_order(log: Arc<dyn Log>) {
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

async fn the_newest_snapshot_not_past_a_point_is_found(log: Arc<dyn Log>) {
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

async fn a_stream_is_due_at_its_last_wake_time(log: Arc<dyn Log>) {
    let due = async |from, to| log.due(Timestamp(from), Timestamp(to)).await.unwrap().len();
    let lease = log.claim("a".into()).await.unwrap().lease;

    log.append(Append { wake_at: Some(Timestamp(50)), ..append(&lease, 0, &["x"]) }).await.unwrap();
    assert_eq!([due(0, 49).await, due(0, 50).await, due(51, 99).await], [0, 1, 0]);
    log.append(append(&lease, 1, &[])).await.unwrap();
    assert_eq!(due(0, 99).await, 0);
}

async fn edits_are_all_or_nothing(log: Arc<dyn Log>) {
    let claim =
        |owner: &str| vec![Edit::Put(owner.into(), "won".into()), Edit::Create("name".into(), owner.into())];

    assert_eq!(log.edit(claim("first")).await, Ok(true));
    assert_eq!(log.edit(claim("second")).await, Ok(false));
    assert_eq!(log.get("second".into()).await.unwrap(), None);
    log.edit(vec![Edit::Delete("name".into())]).await.unwrap();
    assert_eq!(log.edit(claim("second")).await, Ok(true));

    let replace = |key: &str, old: &str| {
        vec![Edit::Expect(key.into(), old.into()), Edit::Put(key.into(), "third".into())]
    };
    assert_eq!(log.edit(replace("name", "first")).await, Ok(false));
    assert_eq!(log.edit(replace("missing", "")).await, Ok(false));
    assert_eq!(log.edit(replace("name", "second")).await, Ok(true));
    assert_eq!(log.get("name".into()).await.unwrap().unwrap(), "third");
}

async fn the_last_keys_of_a_prefix_are_listed(log: Arc<dyn Log>) {
    let keys = ["a/1", "a/2", "a/é", "a0", "b/1"];
    log.edit(keys.map(|key| Edit::Put(key.into(), String::new())).into()).await.unwrap();
    let found = log.last("a/".into(), 2).await.unwrap();
    assert_eq!(Vec::from_iter(found.iter().map(|(key, _)| key)), ["a/é", "a/2"]);
}

async fn erasable_values_are_read_like_any_others(log: Arc<dyn Log>) {
    let erasable = |key: &str, value: &str| Edit::PutErasable(key.into(), value.into());
    let plain = |key: &str, value: &str| Edit::Put(key.into(), value.into());
    log.edit(vec![erasable("a", "é "), plain("b", "2"), erasable("c", "3"), plain("d", "4")]).await.unwrap();
    log.edit(vec![plain("c", "5"), erasable("d", "6"), erasable("e", ""), Edit::Delete("e".into())])
        .await
        .unwrap();

    let all =
        [("a", "é "), ("b", "2"), ("c", "5"), ("d", "6")].map(|(key, value)| (key.into(), value.into()));
    assert_eq!(log.values(String::new(), 9).await.unwrap(), all);
    assert_eq!(log.last(String::new(), 2).await.unwrap(), [all[3].clone(), all[2].clone()]);
    assert_eq!(log.get("d".into()).await.unwrap().unwrap(), "6");
    assert_eq!(log.edit(vec![Edit::Create("a".into(), String::new())]).await, Ok(false));
}

async fn a_deleted_stream_leaves_nothing(log: Arc<dyn Log>) {
    let old = log.claim("a".into()).await.unwrap().lease;
    let whole = Append { snapshot: Some("s".into()), wake_at: Some(Timestamp(5)), ..append(&old, 0, &["x"]) };
    log.append(whole).await.unwrap();
    let new = log.claim("a".into()).await.unwrap().lease;
    assert_eq!(log.delete(old).await, Err(LogError::Fenced));
    log.delete(new).await.unwrap();

    assert!(bodies(&*log, "a", 0, 10).await.is_empty());
    assert_eq!(log.snapshot("a".into(), Seq(9)).await, Ok(None));
    assert_eq!(log.due(Timestamp(0), Timestamp(9)).await, Ok(Vec::new()));
    assert_eq!(log.streams(String::new(), 9).await, Ok(Vec::new()));
}

async fn values_and_wake_times_can_be_read_without_a_claim(log: Arc<dyn Log>) {
    let lease = log.claim("a".into()).await.unwrap().lease;
    let values = ["c", "a", "b"].map(|key| Edit::Put(key.to_owned(), key.repeat(2))).into();
    log.append(Append { values, wake_at: Some(Timestamp(7)), ..append(&lease, 0, &["x"]) }).await.unwrap();

    assert_eq!(log.values("a".into(), 1).await.unwrap(), [("b".into(), "bb".into())]);
    assert_eq!(log.values(String::new(), 9).await.unwrap().len(), 3);
    assert_eq!(log.wake_at("a".into()).await.unwrap(), Some(Timestamp(7)));
    assert_eq!(log.wake_at("b".into()).await.unwrap(), None);
}

async fn the_feed_has_each_stored_append_once_and_in_order(log: Arc<dyn Log>) {
    let write = async |lease: &Lease, after, text: &str| {
        log.append(Append { feed: vec![text.into()], ..append(lease, after, &[text]) }).await
    };
    let follow = async |cursor: &mut Cursor, limit| {
        let stretch = log.feed(*cursor, limit).await.unwrap();
        assert!(!stretch.gap);
        *cursor = stretch.items.last().unwrap().0;
        Vec::from_iter(stretch.items.into_iter().map(|(_, content)| match content {
            FeedContent::Entry(text) => text,
            FeedContent::Record(_, stored) => stored.body,
        }))
    };
    let (a, b) = (log.claim("a".into()).await.unwrap().lease, log.claim("b".into()).await.unwrap().lease);
    write(&b, 0, "1").await.unwrap();
    write(&a, 0, "2").await.unwrap();
    write(&a, 0, "refused").await.unwrap_err();
    write(&b, 1, "3").await.unwrap();

    let mut cursor = Cursor::default();
    assert_eq!(follow(&mut cursor, 2).await, ["1", "2"]);
    assert_eq!(follow(&mut cursor, 9).await, ["3"]);
    log.delete(b).await.unwrap();
    write(&a, 1, "4").await.unwrap();
    assert_eq!(follow(&mut cursor, 9).await, ["4"]);
    assert!(log.feed("99-0".parse().unwrap(), 9).await.unwrap().gap);
}

async fn every_page_of_long_interleaved_streams_is_found(log: Arc<dyn Log>) {
    for after in (0..200).step_by(50) {
        for stream in ["a", "b"] {
            let lease = log.claim(stream.into()).await.unwrap().lease;
            log.append(append(&lease, after, &[stream; 50])).await.unwrap();
        }
    }
    for after in [0, 1, 62, 63, 64, 65, 127, 191, 192, 199, 200] {
        for limit in [0, 1, 2, 64, 65, 500] {
            let expected = Vec::from_iter((after + 1..=200).take(limit).map(|seq| format!("{seq}:a")));
            assert_eq!(bodies(&*log, "a", after, limit).await, expected);
        }
    }
}
