use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{anyhow, ensure};
use clap::Args;
use parlor_core::{Seq, Timestamp};
use parlor_directory::{Directory, Installation};
use parlor_log::{Append, Edit, Log};

use super::file::{Item, Reader};
use super::totals::{PAGE, Totals};
use crate::files::fault_in;
use crate::store::{REMEDY, Store};

const MOST_BATCH_BYTES: usize = 4 << 20;

#[derive(Args)]
pub struct Import {
    #[command(flatten)]
    store: Store,
    /// A file that `parlor export` made, or - for standard input
    file: PathBuf,
}

/// What has been read, but not yet stored.
#[derive(Default)]
struct Batch {
    values: Vec<Edit>,
    room: Option<Room>,
    bytes: usize,
}

struct Room {
    id: Arc<str>,
    wake_at: Option<Timestamp>,
    stored: Seq,
    records: Vec<String>,
}

impl Import {
    pub async fn run(self) -> anyhow::Result<()> {
        let (name, input): (&Path, Box<dyn BufRead>) = if self.file == Path::new("-") {
            (Path::new("standard input"), Box::new(io::stdin().lock()))
        } else {
            let file = File::open(&self.file).map_err(|error| fault_in(&self.file, error))?;
            (&self.file, Box::new(BufReader::new(file)))
        };
        let reader = Reader::new(input).map_err(|error| fault_in(name, error))?;
        let log = self.store.open_empty().await?;
        let installation = Installation(Directory::new(log.clone()));
        ensure!(installation.begin_import().await?, "another import has begun here");
        let totals = copy(reader, &*log).await.map_err(|error| {
            anyhow!("{}\nNo server will start on what was imported. {REMEDY}", fault_in(name, error))
        })?;
        installation.finish_import().await?;
        writeln!(io::stdout(), "imported {totals}").ok();
        Ok(())
    }
}

async fn copy(mut reader: Reader<impl BufRead>, log: &dyn Log) -> anyhow::Result<Totals> {
    let (mut batch, mut totals) = (Batch::default(), Totals::default());
    loop {
        let item = reader.read()?;
        totals.count(&item);
        match item {
            Item::Value { key, value } => {
                batch.bytes += key.len() + value.len();
                batch.values.push(Installation::imported(key, value));
            }
            Item::Room { id, wake_at } => {
                let is_in_order = batch.room.as_ref().map_or("", |last| &last.id) < id.as_str();
                ensure!(is_in_order, reader.fault("this room is out of order"));
                batch.store(log).await?;
                batch.room = Some(Room { id: id.into(), wake_at, stored: Seq(0), records: Vec::new() });
            }
            Item::Record { seq, body } => {
                let room = batch.room.as_mut().filter(|room| room.head().next() == seq);
                batch.bytes += body.len();
                room.ok_or_else(|| reader.fault("this record is out of order"))?.records.push(body);
            }
            Item::End => return batch.store(log).await.map(|()| totals),
        }
        if batch.is_full() {
            batch.store(log).await?;
        }
    }
}

impl Batch {
    fn is_full(&self) -> bool {
        let records = self.room.as_ref().map_or(0, |room| room.records.len());
        self.values.len() + records >= PAGE || self.bytes >= MOST_BATCH_BYTES
    }

    async fn store(&mut self, log: &dyn Log) -> anyhow::Result<()> {
        self.bytes = 0;
        if !self.values.is_empty() {
            log.edit(std::mem::take(&mut self.values)).await?;
        }
        if let Some(room) = self.room.as_mut().filter(|room| !room.records.is_empty()) {
            // A lease for each write, since one could lapse while a slow pipe is read.
            let (lease, head) = (log.claim(room.id.clone()).await?.lease, room.head());
            let append = Append::new(lease.clone(), room.stored, std::mem::take(&mut room.records));
            log.append(Append { wake_at: room.wake_at, ..append }).await?;
            log.release(lease);
            room.stored = head;
        }
        Ok(())
    }
}

impl Room {
    fn head(&self) -> Seq {
        Seq(self.stored.0 + self.records.len() as u64)
    }
}
