//! Copies of the database as it stood at one moment.

use std::fs::{self, File};
use std::path::Path;

use super::open::{self, OpenError};

/// Opens a backup, and reads all of it.
pub(super) fn check(file: &Path) -> Result<(), OpenError> {
    let failed = |error| OpenError::Database(file.to_owned(), error);
    let backup = open::for_reading(file).map_err(failed)?;
    if !open::check_format(&backup, file)? {
        return Err(OpenError::Foreign(file.to_owned()));
    }
    let verdict = backup.query_row("PRAGMA integrity_check(1)", [], |row| row.get::<_, String>(0));
    if verdict.map_err(failed)? != "ok" {
        return Err(OpenError::Damaged(file.to_owned()));
    }
    Ok(())
}

pub(super) fn restore(file: &Path, folder: &Path) -> Result<(), OpenError> {
    check(file)?;
    let _lock = open::lock(folder)?;
    let database = open::database_in(folder);
    // SQLite would apply another database's write-ahead log to this one.
    refuse_existing(&database.with_extension("db-wal"))?;
    copy(file, &database)
}

/// The copy is readable by its owner alone, and gets its name only once it is whole.
pub(super) fn copy(from: &Path, to: &Path) -> Result<(), OpenError> {
    refuse_existing(to)?;
    let failed = |cause: &dyn ToString| OpenError::Copy(to.to_owned(), cause.to_string());
    // Absolute, so that SQLite cannot take it for a URI.
    let to = std::path::absolute(to).map_err(|error| failed(&error))?;
    let partial = to.with_added_extension(format!("partial-{}", std::process::id()));
    let write = || -> Result<(), Box<dyn std::error::Error>> {
        let name = partial.to_str().ok_or("its name is not UTF-8")?;
        open::create_private(&partial)?;
        open::for_reading(from)?.execute("VACUUM INTO ?", [name])?;
        File::options().write(true).open(&partial)?.sync_all()?;
        fs::rename(&partial, &to)?;
        #[cfg(unix)]
        File::open(to.parent().unwrap_or(&to))?.sync_all()?;
        Ok(())
    };
    write().map_err(|error| {
        fs::remove_file(&partial).ok();
        failed(&error)
    })
}

fn refuse_existing(path: &Path) -> Result<(), OpenError> {
    if path.exists() { Err(OpenError::Exists(path.to_owned())) } else { Ok(()) }
}
