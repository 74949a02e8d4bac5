//! All that one node can ask of another, as data.

use parlor_core::Seq;
use parlor_directory::wire::ChatMessage;
use parlor_host::{
    Anywhere, Blueprint, ForkPage, History, Host, HostError, NewRooms, ReportPart, ReportWish, Rooms,
    Submission, Written,
};
use parlor_lobby::{Command, Invitation, RoomId, UserId};
use parlor_room::wire::{EventPage, RoomLobby, RoomState};
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Call {
    /// For the room's owner.
    Room(RoomId, RoomCall),
    /// For any node that carries the game.
    Open(UserId, Blueprint),
    /// For the game's lobby node.
    Match(UserId, String),
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum RoomCall {
    Submit(UserId, Submission),
    State(UserId),
    StateAt(UserId, Seq),
    Events { user: UserId, after: Seq },
    Report(UserId, ReportWish),
    Chat(UserId),
    Preview { user: Option<UserId>, invite: Option<String> },
    Admits { invite: String },
    PlayAgain { user: UserId, together: bool },
    Forks { user: UserId, after: Seq },
    Fork { user: UserId, at: Seq },
    TeamReplay { game: String },
}

macro_rules! answers {
    ($($variant:ident($type:ty)),* $(,)?) => {
        #[derive(Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub(crate) enum Answer {
            $($variant($type)),*
        }

        $(impl From<$type> for Answer {
            fn from(value: $type) -> Self {
                Self::$variant(value)
            }
        }

        impl TryFrom<Answer> for $type {
            type Error = HostError;

            fn try_from(answer: Answer) -> Result<Self, HostError> {
                if let Answer::$variant(value) = answer { Ok(value) } else { Err(HostError::Unavailable) }
            }
        })*
    };
}

answers! {
    Written(Written),
    State(Box<RoomState>),
    Events(EventPage),
    Text(String),
    Report(ReportPart),
    Chat(Vec<ChatMessage>),
    Lobby(Box<RoomLobby>),
    Admits(bool),
    Invitation(Invitation),
    Forks(ForkPage),
    Subscription(parlor_host::Subscription),
}

impl Call {
    /// Whether it does no harm to ask again when a node has died without answering.
    pub fn is_repeatable(&self) -> bool {
        match self {
            Self::Room(_, RoomCall::Submit(_, submission)) => matches!(
                submission,
                Submission::Act { .. }
                    | Submission::Say { id: Some(_), .. }
                    | Submission::Command(
                        Command::Join { .. }
                            | Command::Watch { .. }
                            | Command::Show { .. }
                            | Command::Claim { .. }
                            | Command::Lock { .. }
                    )
            ),
            Self::Open(..) | Self::Room(_, RoomCall::Fork { .. }) => false,
            _ => true,
        }
    }

    pub fn room(&self) -> Option<&RoomId> {
        if let Self::Room(id, _) = self { Some(id) } else { None }
    }

    /// Does the work in this process.
    pub async fn perform(self, host: &Host, anywhere: Anywhere<'_>) -> Result<Answer, HostError> {
        let Host { rooms, history, new_rooms, .. } = host;
        let (id, call) = match self {
            Self::Open(maker, blueprint) => return Ok(new_rooms.open(&maker, blueprint).await?.into()),
            Self::Match(user, game) => {
                return Ok(new_rooms.find_match_in(anywhere, &user, game).await?.into());
            }
            Self::Room(id, call) => (id, call),
        };
        Ok(match call {
            RoomCall::Submit(user, submission) => rooms.submit(&id, &user, submission).await?.into(),
            RoomCall::State(user) => Box::new(rooms.state(&id, &user).await?).into(),
            RoomCall::StateAt(user, at) => Box::new(history.state_at(&id, &user, at).await?).into(),
            RoomCall::Events { user, after } => history.events(&id, &user, after).await?.into(),
            RoomCall::Report(user, wish) => history.report(&id, &user, wish).await?.into(),
            RoomCall::Chat(user) => history.chat(&id, &user).await?.into(),
            RoomCall::Preview { user, invite } => Box::new(rooms.preview(&id, user, invite).await?).into(),
            RoomCall::Admits { invite } => rooms.admits(&Invitation { id, invite }).await?.into(),
            RoomCall::PlayAgain { user, together } => {
                new_rooms.play_again_in(anywhere, &id, &user, together).await?.into()
            }
            RoomCall::Forks { user, after } => history.forks(&id, &user, after).await?.into(),
            RoomCall::Fork { user, at } => new_rooms.fork(&id, &user, at).await?.into(),
            RoomCall::TeamReplay { game } => history.team_replay(&id, game).await?.into(),
        })
    }
}
