use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{anyhow, ensure};
use clap::Args;
use parlor_core::Seq;
use parlor_directory::Installation;
use parlor_log::{Log, Scan, Stored};

use super::file::{Chain, Item, Writer};
use super::totals::{PAGE, Totals};
use crate::files::fault_in;
use crate::store::Store;

#[derive(Args)]
pub struct Export {
    #[command(flatten)]
    store: Store,
    /// The file to make, or - for standard output
    file: PathBuf,
}

impl Export {
    pub async fn run(self) -> anyhow::Result<()> {
        let log = self.store.open_for_reading_alone().await?;
        let totals = if self.file == Path::new("-") {
            // Made anew, since a closed pipe is not a success here.
            write(&*log, io::stdout().lock()).await.map_err(|error| anyhow!("{error:#}"))?
        } else {
            self.write_file(&*log).await.map_err(|error| fault_in(&self.file, format!("{error:#}")))?
        };
        writeln!(io::stderr(), "exported {totals}").ok();
        Ok(())
    }

    /// The file is readable by its owner alone, and gets its name only once it is whole.
    async fn write_file(&self, log: &dyn Log) -> anyhow::Result<Totals> {
        ensure!(!self.file.exists(), "it exists already");
        let folder = self.file.parent().unwrap_or(Path::new("."));
        let file = tempfile::Builder::new().prefix(".parlor-export").tempfile_in(folder)?;
        let totals = write(log, &file).await?;
        file.as_file().sync_all()?;
        file.persist_noclobber(&self.file)?;
        Ok(totals)
    }
}

async fn write(log: &dyn Log, output: impl Write) -> anyhow::Result<Totals> {
    let (mut writer, mut totals) = (Writer::new(BufWriter::new(output))?, Totals::default());
    walk(log, |item| {
        totals.count(&item);
        writer.write(&item)
    })
    .await?;
    // Nothing keeps a server from starting on Redis meanwhile. Two readings that agree are of one moment.
    let mut again = Chain::default();
    walk(log, |item| {
        again.add(&item);
        Ok(())
    })
    .await?;
    ensure!(again == writer.chain, "the data changed during the export; stop every server, and try again");
    writer.finish()?;
    Ok(totals)
}

async fn walk(log: &dyn Log, mut visit: impl FnMut(Item) -> io::Result<()>) -> anyhow::Result<()> {
    let mut scan = Scan::new(log, String::new());
    while let Some(values) = scan.next_page().await? {
        let mut exported = values.into_iter().filter(|(key, _)| Installation::is_exported(key));
        exported.try_for_each(|(key, value)| visit(Item::Value { key, value }))?;
    }
    let mut after = String::new();
    while let rooms @ [.., last] = log.streams(after, PAGE).await?.as_slice() {
        after = last.to_string();
        for room in rooms {
            visit(Item::Room { id: room.to_string(), wake_at: log.wake_at(room.clone()).await? })?;
            let mut head = Seq(0);
            while let records @ [_, ..] = log.read(room.clone(), head, PAGE).await?.as_mut_slice() {
                for Stored { seq, body } in records {
                    head = head.next();
                    ensure!(*seq == head, "room {room} has lost its record {head}");
                    visit(Item::Record { seq: head, body: std::mem::take(body) })?;
                }
            }
        }
    }
    Ok(())
}
