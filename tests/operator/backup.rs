use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};

use parlor_redis::testing::RedisServer;
use tempfile::TempDir;

use crate::harness::{Server, eventually, parlor, text};
use crate::{Table, serve_on};

fn assert_plays_on(tables: &[Table], old: &Server, restored: &Server) {
    for table in tables {
        let [before, after] = [old, restored].map(|server| server.user(&table.players[0].token));
        eventually(|| (after.get(&table.room.path("")).status == 200).then_some(()));
        let kept = after.records(&table.room);
        assert_eq!(kept, before.records(&table.room)[..kept.len()]);
        table.play(restored, "after the restore");
    }
}

#[test]
fn a_backup_made_during_play_is_restored_and_played_on() {
    let (server, folder, data) = (Server::start(), TempDir::new().unwrap(), TempDir::new().unwrap());
    let (tables, file) = (Table::of_each_game(&server), folder.path().join("tonight.db"));
    let head =
        |server: &Server| server.user(&tables[0].players[0].token).state(&tables[0].room)["seq"].as_u64();
    let (acknowledged, is_done, name) = (head(&server), AtomicBool::new(false), file.to_str().unwrap());
    let made = std::thread::scope(|scope| {
        let moves = (0..1500).take_while(|_| !is_done.load(Ordering::Relaxed));
        scope.spawn(|| moves.for_each(|number| tables[0].play(&server, &number.to_string())));
        let made = parlor(&["backup", &server.store(), name]);
        is_done.store(true, Ordering::Relaxed);
        made
    });
    assert!(made.status.success(), "{made:?}");
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);

    assert!(parlor(&["restore", "--data", data.path().to_str().unwrap(), name]).status.success());
    let restored = Server::alone(data, &[]);
    assert!(head(&restored) >= acknowledged);
    assert_plays_on(&tables, &server, &restored);
    restored.assert_verifies();
}

#[test]
fn nothing_is_overwritten_and_a_bad_backup_is_refused() {
    let (mut server, folder) = (Server::start(), TempDir::new().unwrap());
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    let refused = |command: &str, store: &str, file: &str, cause: &str| {
        let output = parlor(&[command, store, &path(file)]);
        assert!(
            output.status.code() == Some(1) && text(&output.stderr).contains(cause),
            "{cause}: {output:?}"
        );
    };
    let (used, empty) = (server.store(), format!("--data={}", path("empty")));
    assert!(parlor(&["backup", &used, &path("good")]).status.success());
    refused("backup", &used, "good", "exists already");
    refused("backup", &used, "no/folder", "cannot write");
    refused("backup", &empty, "other", "no Parlor data");
    refused("backup", "--bus=redis://127.0.0.1:1", "other", "redis-cli --rdb");
    refused("restore", &used, "good", "another Parlor server");
    server.kill();
    refused("restore", &used, "good", "exists already");

    let good = fs::read(path("good")).unwrap();
    for (bytes, cause) in
        [(&good[..good.len() / 2], "malformed"), (b"a letter", "not a database"), (b"", "not a Parlor")]
    {
        fs::write(path("bad"), bytes).unwrap();
        refused("restore", &empty, "bad", cause);
    }
    assert!(!folder.path().join("empty").exists());
}

#[test]
fn a_cluster_is_restored_from_a_dump_of_its_redis() {
    let (redis, folder) =
        (RedisServer::start_with(&["--repl-diskless-sync-delay", "0"]), TempDir::new().unwrap());
    let server = serve_on(&redis, &[]);
    let tables = Table::of_each_game(&server);
    let dump = Command::new("redis-cli")
        .args(["-u", &redis.url(), "--rdb"])
        .arg(folder.path().join("dump.rdb"))
        .output();
    assert!(dump.unwrap().status.success());

    let copy = RedisServer::start_with(&["--appendonly", "no", "--dir", folder.path().to_str().unwrap()]);
    assert_plays_on(&tables, &server, &serve_on(&copy, &[]));
    assert!(parlor(&["verify", "--bus", &copy.url()]).status.success());
}
