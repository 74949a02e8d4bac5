//! All that a gateway can ask, as data, so that another process can answer it.

use futures_util::future::BoxFuture;
use parlor_core::Seq;
use parlor_lobby::{Command, RoomId, UserId};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::live::Query;
use crate::wire::{Chat, Rooms, to_text};
use crate::{Blueprint, Host, RoomError, Submission};

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Call {
    /// For the room's owner.
    Room(RoomId, RoomCall),
    /// For any node that carries the game.
    Open(UserId, Blueprint),
    /// For a lobby node.
    Directory(DirectoryCall),
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RoomCall {
    Submit(UserId, Submission),
    State { user: UserId, at: Option<Seq> },
    Events { user: UserId, after: Seq },
    Report { user: UserId, name: String, at: Option<Seq> },
    Chat(UserId),
    Preview { user: Option<UserId>, invite: Option<String> },
    PlayAgain(UserId),
    PlayAgainTogether(UserId),
    CheckInvite(String),
    Forks { user: UserId, after: Seq },
    Fork { user: UserId, at: Seq },
    TeamReplay { game: String },
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DirectoryCall {
    Listed,
    RoomsOf(UserId),
    OlderRoomsOf { user: UserId, before: RoomId },
    PastGames { user: UserId, before: Option<String> },
    Code(String),
    Match { user: UserId, game: String },
    Leaderboard { game: String, day: Option<u32>, user: Option<UserId> },
}

impl Call {
    /// Whether it does no harm to ask again when a node has died without answering.
    pub(crate) fn is_repeatable(&self) -> bool {
        match self {
            Self::Room(_, RoomCall::Submit(_, submission)) => matches!(
                submission,
                Submission::Act { .. }
                    | Submission::SayOnce { .. }
                    | Submission::Command(
                        Command::Join { .. }
                            | Command::Watch { .. }
                            | Command::Claim { .. }
                            | Command::Lock { .. }
                    )
            ),
            Self::Open(..) | Self::Room(_, RoomCall::Fork { .. }) => false,
            _ => true,
        }
    }
}

impl Host {
    /// Gives the body of the answer, from whichever node has it.
    pub fn call(&self, call: Call) -> BoxFuture<'_, Result<String, RoomError>> {
        match &self.0.cluster {
            Some(cluster) => Box::pin(async move { cluster.call(&call).await }),
            None => Box::pin(self.perform(call)),
        }
    }

    pub async fn call_for<T: DeserializeOwned>(&self, call: Call) -> Result<T, RoomError> {
        serde_json::from_str(&self.call(call).await?).map_err(|_| RoomError::Unavailable)
    }

    pub(crate) async fn perform(&self, call: Call) -> Result<String, RoomError> {
        match call {
            Call::Room(id, call) => self.perform_in(&id, call).await,
            Call::Open(maker, blueprint) => Ok(to_text(&self.open(&maker, blueprint).await?)),
            Call::Directory(call) => self.look_up(call).await,
        }
    }

    async fn perform_in(&self, id: &RoomId, call: RoomCall) -> Result<String, RoomError> {
        Ok(match call {
            RoomCall::Submit(user, submission) => to_text(&self.submit(id, &user, submission).await?),
            RoomCall::State { user, at } => to_text(&self.state(id, &user, at).await?),
            RoomCall::Events { user, after } => to_text(&self.events(id, &user, after).await?),
            RoomCall::Report { user, name, at } => self.report(id, &user, name, at).await?,
            RoomCall::Chat(user) => to_text(&Chat { messages: self.chat(id, &user).await? }),
            RoomCall::Preview { user, invite } => to_text(&self.preview(id, user, invite).await?),
            RoomCall::PlayAgain(user) => to_text(&self.play_again(id, &user, false).await?),
            RoomCall::PlayAgainTogether(user) => to_text(&self.play_again(id, &user, true).await?),
            RoomCall::CheckInvite(invite) => {
                to_text(&self.ask(id, |reply| Query::CheckInvite(invite, reply)).await?)
            }
            RoomCall::Forks { user, after } => to_text(&self.forks(id, &user, after).await?),
            RoomCall::Fork { user, at } => to_text(&self.fork(id, &user, at).await?),
            RoomCall::TeamReplay { game } => self.team_replay(&game, id).await?,
        })
    }

    async fn look_up(&self, call: DirectoryCall) -> Result<String, RoomError> {
        Ok(match call {
            DirectoryCall::Listed => to_text(&Rooms { rooms: self.listed_rooms().await? }),
            DirectoryCall::RoomsOf(user) => to_text(&self.rooms_of(&user, None).await?),
            DirectoryCall::OlderRoomsOf { user, before } => {
                to_text(&self.rooms_of(&user, Some(before)).await?)
            }
            DirectoryCall::PastGames { user, before } => to_text(&self.past_games(&user, before).await?),
            DirectoryCall::Code(code) => to_text(&self.find_code(&code).await?),
            DirectoryCall::Match { user, game } => to_text(&self.find_match(&user, game).await?),
            DirectoryCall::Leaderboard { game, day, user } => {
                to_text(&self.leaderboard(&game, day, user.as_ref()).await?)
            }
        })
    }
}
