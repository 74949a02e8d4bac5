//! Seating strangers together.

use parlor_core::Timestamp;
use serde::{Deserialize, Serialize};

use crate::{Connection, Invitation, Lobby, PRESENCE_GRACE, RoomId};

/// A matchmade room's call for players. Like a listing, it is a projection of the room's log.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Vacancy {
    pub invitation: Invitation,
    /// When a seat is free, or can be taken from someone who is away.
    from: Timestamp,
    /// When everyone has been away for too long to be waited for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    until: Option<Timestamp>,
    people_here: u8,
}

impl Lobby {
    /// A room whose people have all gone away is offered for a short time, as they may be back. Where newcomers take
    /// over the seats of the absent, it is offered for good, since the absent cannot hold anyone up.
    pub fn vacancy(&self, id: &RoomId) -> Option<Vacancy> {
        let people =
            || self.members.iter().filter(|member| member.is_seated_person() && self.settings.matchmade);
        let last_lost = people().map(|member| member.lost_at).max()?;
        let people_here = people().filter(|member| member.connection != Connection::Lost).count() as u8;
        let from = if self.free_seat().is_ok() { Timestamp(0) } else { self.reclaimable_seat()?.1 };
        let expires = people_here == 0 && self.settings.reclaim_seats_after_ms.is_none();
        let invitation = Invitation { id: id.clone(), invite: self.settings.invite.clone() };
        Some(Vacancy {
            invitation,
            from,
            until: expires.then(|| last_lost.plus(PRESENCE_GRACE)),
            people_here,
        })
    }
}

/// The rooms to try, in order: the liveliest first, so that teams fill up, and then the oldest.
pub fn rooms_to_try(mut vacancies: Vec<Vacancy>, now: Timestamp) -> impl Iterator<Item = Invitation> {
    vacancies.retain(|vacancy| vacancy.from <= now && vacancy.until.is_none_or(|until| now < until));
    vacancies.sort_by_key(|vacancy| (std::cmp::Reverse(vacancy.people_here), vacancy.invitation.id.clone()));
    vacancies.into_iter().map(|vacancy| vacancy.invitation)
}
