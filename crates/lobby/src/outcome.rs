use parlor_core::Player;
use serde::{Deserialize, Serialize};

use crate::{Ending, Identity, Lobby, Member, Role, Status, UserId};

/// What its players' histories show of a finished game. It is stored in the same write as the record that
/// finishes the game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    pub game: String,
    pub ending: Ending,
    pub forked: bool,
    pub players: Vec<Participant>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Participant {
    pub player: Player,
    pub identity: Identity,
    pub won: bool,
}

impl Lobby {
    /// `None` until the room has finished.
    pub fn outcome(&self) -> Option<Outcome> {
        let participant = |member: &Member| Participant {
            player: member.player,
            identity: member.identity.clone(),
            won: self.winners.contains(&member.player),
        };
        Some(Outcome {
            game: self.settings.game.clone(),
            ending: self.ending.filter(|_| self.status == Status::Finished)?,
            forked: self.settings.fork.is_some(),
            players: self.members.iter().filter(|member| member.has_played).map(participant).collect(),
        })
    }

    /// The people who played, and may still read the room.
    pub fn past_players(&self) -> impl Iterator<Item = &UserId> {
        let members = self.members.iter();
        members.filter(|member| member.has_played && member.role != Role::Removed).filter_map(Member::user)
    }
}
