//! Seating strangers together.

use parlor_core::Timestamp;
use serde::{Deserialize, Serialize};

use crate::{Connection, Invitation, Lobby, PRESENCE_GRACE, RoomId};

/// A matchmade room that can take another player. Like a listing, it is derived from the room's log.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Vacancy {
    pub invitation: Invitation,
    /// The time from which a seat is free, or can be taken from someone who is away.
    from: Timestamp,
    /// The time at which the room stops being offered, because all of its people have been away too long.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    until: Option<Timestamp>,
    people_here: u8,
}

impl Lobby {
    /// A room whose people have all gone away is offered for a short time, because they may come back. If
    /// newcomers can take the seats of absent players, it is offered without a limit, because nobody has to
    /// wait for them.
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

/// The rooms to try, in order. Those with the most people present come first, so that teams fill up, and then
/// the oldest.
pub fn rooms_to_try(mut vacancies: Vec<Vacancy>, now: Timestamp) -> impl Iterator<Item = Invitation> {
    vacancies.retain(|vacancy| vacancy.from <= now && vacancy.until.is_none_or(|until| now < until));
    vacancies.sort_by_key(|vacancy| (std::cmp::Reverse(vacancy.people_here), vacancy.invitation.id.clone()));
    vacancies.into_iter().map(|vacancy| vacancy.invitation)
}
