//! Commands on stored data. Those that only read it work beside a running server.

use std::collections::BTreeSet;
use std::io::{self, Write};

use anyhow::{anyhow, ensure};
use clap::Args;
use parlor_core::{Seat, Seq};
use parlor_host::{HostError, Step};
use parlor_lobby::RoomId;
use parlor_room::json::to_text;

use crate::catalog::{GameFlags, Games};
use crate::store::Store;

const ROOMS_PER_READ: usize = 1000;

#[derive(Args)]
pub struct Replay {
    #[command(flatten)]
    store: Store,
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
    /// List the records up to --at, with their events, and say where a fork is possible (--json: a line each)
    #[arg(long)]
    steps: bool,
    /// With --steps, begin at this record
    #[arg(long, value_name = "SEQ", default_value_t = 1, requires = "steps")]
    from: u64,
}

#[derive(Args)]
pub struct Verify {
    #[command(flatten)]
    store: Store,
    #[command(flatten)]
    game_flags: GameFlags,
}

#[derive(Args)]
pub struct Rebuild {
    #[command(flatten)]
    store: Store,
}

impl Replay {
    pub async fn run(self, games: &Games) -> anyhow::Result<()> {
        let archive =
            self.store.reach_services(games.archive(self.store.open_for_reading().await?).await?).await?;
        let (id, at, seat) = (RoomId(self.room.into()), self.at.map(Seq), self.seat.map(Seat));
        if self.steps {
            ensure!(self.at.is_none_or(|at| self.from <= at), "--from must not be after --at");
            let mut steps = archive.steps(&id, Seq(self.from), at, seat).await.map_err(with_cause)?;
            while let page @ [_, ..] = steps.next_page().await.map_err(with_cause)?.as_slice() {
                let show = |step| if self.json { to_text(step) + "\n" } else { in_words(step) };
                io::stdout().write_all(page.iter().map(show).collect::<String>().as_bytes())?;
            }
            return Ok(());
        }
        let state = archive.seat_view(&id, at, seat).await.map_err(with_cause)?;
        let (seq, view) = (state.seq, serde_json::to_value(state.view)?);
        let shown = if self.json { view.to_string() } else { format!("After record {seq}:\n{view:#}") };
        Ok(writeln!(io::stdout(), "{shown}")?)
    }
}

impl Verify {
    pub async fn run(self, games: &Games) -> anyhow::Result<()> {
        let log = self.store.open_for_reading().await?;
        let archive = self
            .store
            .reach_services(games.with_flags(&self.game_flags, false)?.archive(log.clone()).await?)
            .await?;
        let (mut rooms, mut matched, mut skipped, mut faulty) = (0, 0, 0, 0);
        let (mut last, mut absent_services) = (String::new(), BTreeSet::new());
        while let page @ [.., end] = log.streams(last, ROOMS_PER_READ).await?.as_slice() {
            for id in page {
                let verdict = archive.verify(&RoomId(id.clone())).await?;
                (rooms, matched, skipped) = (rooms + 1, matched + verdict.matched, skipped + verdict.skipped);
                absent_services.extend(verdict.absent_service);
                if let Some(fault) = verdict.fault {
                    faulty += 1;
                    // A closed pipe must not turn a failed check into a success.
                    writeln!(io::stdout(), "room {id}: {fault}").ok();
                }
            }
            last = end.to_string();
        }
        for game in absent_services {
            writeln!(io::stderr(), "the service of {game:?} is not running, so its rooms were skipped").ok();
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

impl Rebuild {
    pub async fn run(self, games: &Games) -> anyhow::Result<()> {
        let archive = games.archive(self.store.open_alone().await?).await?;
        let (teams, unreadable) = archive.rebuild().await?;
        writeln!(io::stdout(), "teams on the leaderboards: {teams}").ok();
        let unreadable = Vec::from_iter(unreadable.iter().map(RoomId::to_string)).join(", ");
        ensure!(
            unreadable.is_empty(),
            "these rooms cannot be read, and their rows were left as they are: {unreadable}"
        );
        Ok(())
    }
}

fn in_words(Step { record, forkable }: &Step) -> String {
    let events: String = record.events.iter().map(|event| format!("  {event}\n")).collect();
    format!("Record {}{}\n{events}", record.seq, if *forkable { " (can be forked)" } else { "" })
}

/// A player is not told why a room has stopped, but the operator is.
fn with_cause(error: HostError) -> anyhow::Error {
    match error {
        HostError::Stopped(cause) => anyhow!(cause),
        error => error.into(),
    }
}
