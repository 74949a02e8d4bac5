//! Seating strangers together.

use parlor_core::Timestamp;
use serde::{Deserialize, Serialize};

use crate::{Connection, Invitation, Lobby, RoomId};

/// A matchmade room's call for players. Like a listing, it is a projection of the room's log.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Vacancy {
    pub invitation: Invitation,
    /// When a seat is free, or can be taken from someone who is away.
    from: Timestamp,
    people_here: u8,
}

impl Lobby {
    /// `None` also when everyone has gone away: a newcomer is better off starting a room that others can join.
    pub fn vacancy(&self, id: &RoomId) -> Option<Vacancy> {
        let people =
            || self.members.iter().filter(|member| member.seated().is_some() && member.user().is_some());
        let people_here = people().filter(|member| member.connection != Connection::Lost).count() as u8;
        let from = if self.free_seat().is_ok() { Timestamp(0) } else { self.reclaimable_seat()?.1 };
        let invitation = Invitation { id: id.clone(), invite: self.settings.invite.clone() };
        (self.settings.matchmade && people_here > 0).then_some(Vacancy { invitation, from, people_here })
    }
}

/// The rooms to try, in order: the liveliest first, so that teams fill up, and then the oldest.
pub fn rooms_to_try(mut vacancies: Vec<Vacancy>, now: Timestamp) -> impl Iterator<Item = Invitation> {
    vacancies.retain(|vacancy| vacancy.from <= now);
    vacancies.sort_by_key(|vacancy| (std::cmp::Reverse(vacancy.people_here), vacancy.invitation.id.clone()));
    vacancies.into_iter().map(|vacancy| vacancy.invitation)
}
