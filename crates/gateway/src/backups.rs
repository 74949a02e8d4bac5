//! A folder of backups, each named for its time, and the schedule that fills it.

use std::convert::Infallible;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use parking_lot::Mutex;
use parlor_core::Timestamp;
use parlor_directory::Administration;
use parlor_directory::secret::system_time;
use tokio::sync::Notify;
use tokio::task::spawn_blocking;
use tokio::time::{sleep, timeout};

use crate::admin_wire::{BackupFile, DiskUse};

const NAME: &str = "parlor-%Y-%m-%dT%H-%M-%S%.3fZ.db";
/// A copy keeps a name with this start until it has been checked.
const UNCHECKED: &str = "parlor-unchecked.";
const CHECK_INTERVAL: Duration = Duration::from_mins(1);
const PAUSE_AFTER_FAILURE: Duration = Duration::from_mins(15);

/// Copies the database of a data folder to a new file, and checks that by opening it.
pub type MakeBackup = fn(&Path, &Path) -> Result<(), String>;

#[derive(Clone)]
pub struct Backups(Arc<Shared>);

struct Shared {
    data: PathBuf,
    folder: PathBuf,
    copy: MakeBackup,
    making: Mutex<()>,
    last_failure: Mutex<Option<String>>,
    new_schedule: Notify,
}

impl Backups {
    pub fn new(data: PathBuf, folder: PathBuf, copy: MakeBackup) -> Self {
        let (making, last_failure, new_schedule) = Default::default();
        Self(Arc::new(Shared { data, folder, copy, making, last_failure, new_schedule }))
    }

    /// A backup is due by the age of the newest, so a server that runs only on game nights makes one when it starts.
    pub(crate) async fn follow_schedule(&self, administration: &Administration) -> Infallible {
        loop {
            if let Ok(schedule) = administration.backup_schedule().await
                && let Some(hours) = schedule.every_hours
            {
                let files = self.files().await.unwrap_or_default();
                let (now, interval) = (system_time(), Duration::from_hours(hours.into()));
                let is_recent = |file: &BackupFile| file.made_at <= now && now < file.made_at.plus(interval);
                if !files.iter().any(is_recent) && self.make(schedule.keep).await.is_err() {
                    sleep(PAUSE_AFTER_FAILURE).await;
                }
            }
            timeout(CHECK_INTERVAL, self.0.new_schedule.notified()).await.ok();
        }
    }

    pub(crate) fn note_new_schedule(&self) {
        self.0.new_schedule.notify_one();
    }

    /// Older ones are deleted only once the new one has passed its check.
    pub(crate) async fn make(&self, keep: u16) -> Result<BackupFile, String> {
        let made = self.off_thread(move |shared| shared.make(keep.into())).await;
        match &made {
            Ok(file) => tracing::info!(name = file.name, bytes = file.bytes, "made a backup"),
            Err(cause) => tracing::error!(cause, "cannot make a backup"),
        }
        *self.0.last_failure.lock() = made.as_ref().err().cloned();
        made
    }

    pub(crate) async fn files(&self) -> Result<Vec<BackupFile>, String> {
        self.off_thread(Shared::files).await
    }

    /// Also gives its length. Only a name that is listed is opened.
    pub(crate) async fn open(&self, name: &str) -> Option<(tokio::fs::File, u64)> {
        let listed = self.files().await.ok()?.into_iter().find(|file| file.name == name)?;
        Some((tokio::fs::File::open(self.0.folder.join(listed.name)).await.ok()?, listed.bytes))
    }

    pub(crate) async fn disk_use(&self) -> Result<DiskUse, String> {
        self.off_thread(|shared| {
            let database =
                sizes_in(&shared.data)?.into_iter().filter(|(name, _)| name.starts_with("parlor.db"));
            Ok(DiskUse {
                database_bytes: database.map(|(_, bytes)| bytes).sum(),
                backup_bytes: shared.files()?.iter().map(|file| file.bytes).sum(),
                free_bytes: fs4::available_space(&shared.data)?,
            })
        })
        .await
    }

    pub(crate) fn folder(&self) -> String {
        std::path::absolute(&self.0.folder).as_ref().unwrap_or(&self.0.folder).display().to_string()
    }

    pub(crate) fn last_failure(&self) -> Option<String> {
        self.0.last_failure.lock().clone()
    }

    async fn off_thread<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Shared) -> io::Result<T> + Send + 'static,
    ) -> Result<T, String> {
        let shared = self.0.clone();
        let outcome = spawn_blocking(move || work(&shared)).await.map_err(|error| error.to_string())?;
        outcome.map_err(|error| format!("{}: {error}", self.folder()))
    }
}

impl Shared {
    fn make(&self, keep: usize) -> io::Result<BackupFile> {
        let _turn = self.making.lock();
        fs::create_dir_all(&self.folder)?;
        self.delete_unchecked()?;
        let (now, unchecked) = (jiff::Timestamp::now(), self.folder.join(format!("{UNCHECKED}db")));
        if let Err(cause) = (self.copy)(&self.data, &unchecked) {
            self.delete_unchecked().ok();
            return Err(io::Error::other(cause));
        }
        let (name, bytes) = (now.strftime(NAME).to_string(), unchecked.metadata()?.len());
        fs::rename(unchecked, self.folder.join(&name))?;
        for old in self.files()?.iter().filter(|file| file.name != name).skip(keep.saturating_sub(1)) {
            fs::remove_file(self.folder.join(&old.name))?;
        }
        Ok(BackupFile { name, made_at: Timestamp(now.as_millisecond().unsigned_abs()), bytes })
    }

    fn delete_unchecked(&self) -> io::Result<()> {
        let mut left = sizes_in(&self.folder)?.into_iter().filter(|(name, _)| name.starts_with(UNCHECKED));
        left.try_for_each(|(name, _)| fs::remove_file(self.folder.join(name)))
    }

    /// Newest first. A file with any other name is not Parlor's, and is left alone.
    fn files(&self) -> io::Result<Vec<BackupFile>> {
        let describe = |(name, bytes): (String, u64)| {
            let time = TimeZone::UTC.to_timestamp(DateTime::strptime(NAME, &name).ok()?).ok()?;
            Some(BackupFile { name, made_at: Timestamp(time.as_millisecond().try_into().ok()?), bytes })
        };
        let mut files = Vec::from_iter(sizes_in(&self.folder)?.into_iter().filter_map(describe));
        files.sort_by_key(|file| std::cmp::Reverse(file.made_at));
        Ok(files)
    }
}

fn sizes_in(folder: &Path) -> io::Result<Vec<(String, u64)>> {
    let entries = match folder.read_dir() {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            return Ok(Vec::new());
        }
        entries => entries?.flatten(),
    };
    Ok(entries
        .filter_map(|it| Some((it.file_name().into_string().ok()?, it.metadata().ok()?.len())))
        .collect())
}
