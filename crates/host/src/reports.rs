//! A game's reports, made from the log and off the threads that serve rooms.

use parlor_core::{Player, Seq, Timestamp};
use parlor_lobby::RoomId;
use tokio::sync::Semaphore;

use crate::history::Names;
use crate::room::Reader;
use crate::wire::Json;
use crate::{Archive, RoomError};

/// A report may take a core for a second, and the rooms need the others.
static WRITING: Semaphore = Semaphore::const_new(1);

/// A `Recollection` before its game has given it types.
pub(crate) struct Material {
    pub room: String,
    pub reader: Option<Player>,
    pub names: Vec<String>,
    pub options: Json,
    pub history: Vec<(Timestamp, Json)>,
}

impl Archive {
    pub(crate) async fn report(
        &self,
        id: &RoomId,
        reader: Reader,
        at: Seq,
        name: String,
    ) -> Result<String, RoomError> {
        let permit = WRITING.acquire().await;
        let (room, _) = self.load(id, at.max(Seq(1))).await?;
        let mut history = Vec::new();
        let mut read_to = if room.report_needs_history(&name)? { Seq(0) } else { at };
        while let records @ [.., (last, _)] = self.records(id, read_to, at).await?.as_slice() {
            for (seq, record) in records {
                history.extend(
                    record.game_events_for(reader.at(*seq)).map(|event| (record.at, event.to_owned())),
                );
            }
            read_to = *last;
        }
        let mut names = Names::default();
        names.fetch(&*self.log, room.lobby()).await?;
        let members = room.lobby().view(None, Timestamp(0), |user| names.get(user)).members;
        let material = Material {
            room: id.to_string(),
            reader: reader.at(at),
            names: members.into_iter().map(|member| member.name).collect(),
            options: room.public_options().clone(),
            history,
        };
        let written = tokio::task::spawn_blocking(move || (room.report(&name, material), permit).0).await;
        written.unwrap_or(Err(RoomError::Unavailable))
    }
}
