//! Commands that only read the data folder, and so work beside a running server.

use std::io::{self, Write};
use std::sync::Arc;

use anyhow::{anyhow, ensure};
use clap::Args;
use parlor_core::{Seat, Seq};
use parlor_host::{Archive, Catalog, RoomError};
use parlor_lobby::RoomId;
use parlor_log::{Log, SqliteLog};

use crate::DataFolder;

const ROOMS_PER_READ: usize = 1000;

#[derive(Args)]
pub struct Replay {
    #[command(flatten)]
    data: DataFolder,
    /// The room's id, as in its link
    room: String,
    /// After this record [default: the last]
    #[arg(long, value_name = "SEQ")]
    at: Option<u64>,
    /// As this seat, from 0 [default: a spectator]
    #[arg(long, value_name = "N")]
    seat: Option<u8>,
    /// Print the view alone, as one line of JSON
    #[arg(long)]
    json: bool,
}

#[derive(Args)]
pub struct Verify {
    #[command(flatten)]
    data: DataFolder,
}

impl Replay {
    pub async fn run(self, catalog: Catalog) -> anyhow::Result<()> {
        let archive = Archive::new(Arc::new(SqliteLog::open_read_only(&self.data.path)?), catalog);
        let state = archive.seat_view(&RoomId(self.room.into()), self.at.map(Seq), self.seat.map(Seat)).await;
        let state = state.map_err(|error| match error {
            RoomError::Stopped(cause) => anyhow!(cause),
            error => error.into(),
        })?;
        let (seq, view) = (state.seq, serde_json::to_value(state.view)?);
        let shown = if self.json { view.to_string() } else { format!("After record {seq}:\n{view:#}") };
        Ok(writeln!(io::stdout(), "{shown}")?)
    }
}

impl Verify {
    pub async fn run(self, catalog: Catalog) -> anyhow::Result<()> {
        let log = Arc::new(SqliteLog::open_read_only(&self.data.path)?);
        let archive = Archive::new(log.clone(), catalog);
        let (mut rooms, mut matched, mut skipped, mut faulty) = (0, 0, 0, 0);
        let mut last = String::new();
        while let page @ [.., end] = log.streams(last, ROOMS_PER_READ).await?.as_slice() {
            for id in page {
                let verdict = archive.verify(&RoomId(id.clone())).await?;
                (rooms, matched, skipped) = (rooms + 1, matched + verdict.matched, skipped + verdict.skipped);
                if let Some(fault) = verdict.fault {
                    faulty += 1;
                    // A closed pipe must not turn a failed check into a success.
                    writeln!(io::stdout(), "room {id}: {fault}").ok();
                }
            }
            last = end.to_string();
        }
        writeln!(
            io::stdout(),
            "rooms: {rooms}, records that match: {matched}, skipped as of other rules: {skipped}"
        )
        .ok();
        ensure!(faulty == 0, "rooms that do not verify: {faulty}");
        Ok(())
    }
}
