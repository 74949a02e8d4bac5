//! Seats changing hands among those who are in the room: standing up, moving, and the waiting list.

use parlor_core::{Rejection, Seat};

use crate::event::Decision;
use crate::state::{finished, not_seated};
use crate::{Connection, Event, Lobby, Member, Status, UserId};

impl Lobby {
    /// Who should be given a free seat now. Someone who is away is passed over, and keeps their place.
    pub fn due_for_seat(&self) -> Option<&UserId> {
        let mut waiting = self.waiting.iter().filter_map(|player| self.member(*player));
        waiting
            .find(|member| member.connection != Connection::Lost)
            .filter(|_| self.free_seat().is_ok())?
            .user()
    }

    pub(crate) fn stand(&self, user: &UserId) -> Decision {
        let member @ &Member { player, .. } = self.require_inside(user)?;
        if member.seated().is_none() || self.status == Status::Finished {
            return Ok(Vec::new());
        }
        if self.settings.matchmade {
            return Err(Rejection::forbidden(
                "matched_room",
                "In a room of strangers, you can play or leave.",
            ));
        }
        let runs_game = !member.is_co_host && (player == self.owner || self.is_rightful_host(player));
        let co_host = runs_game.then_some(Event::CoHost { player, co_host: true });
        Ok(co_host.into_iter().chain([Event::Watching { player }]).collect())
    }

    /// After the start, the game has its say too.
    pub(crate) fn move_to(&self, user: &UserId, seat: Seat) -> Decision {
        let from = self.require_inside(user)?.seated().ok_or_else(not_seated)?;
        match self.ending {
            Some(_) => Err(finished()),
            None if from.seat == seat => Ok(Vec::new()),
            None => self.choose(from.player, seat, from.seat),
        }
    }

    pub(crate) fn wait(&self, user: &UserId, waiting: bool) -> Decision {
        let member @ &Member { player, .. } = self.require_inside(user)?;
        if member.seated().is_some() || self.waiting.contains(&player) == waiting {
            return Ok(Vec::new());
        }
        if waiting {
            self.admit_person(user, None)?;
            self.check_seating()?;
        }
        Ok(vec![Event::Waiting { player, waiting }])
    }
}
