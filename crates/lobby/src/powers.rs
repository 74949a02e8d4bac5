//! What the host and the co-hosts may do.

use parlor_core::{Player, Rejection};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::event::Decision;
use crate::state::finished;
use crate::{Event, Lobby, Member, Status, UserId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum Power {
    Start,
    End,
    /// Add and remove bots.
    Bots,
    /// Remove people, hand over seats, lock the room and renew its invitation.
    People,
}

impl Lobby {
    pub fn powers_of(&self, player: Player) -> Vec<Power> {
        let all = [Power::Start, Power::End, Power::Bots, Power::People];
        all.into_iter().filter(|power| self.is_hosting(player) && self.check_power(*power).is_ok()).collect()
    }

    pub fn co_hosts(&self) -> impl Iterator<Item = Player> {
        self.members.iter().filter(|member| member.is_co_host).map(|member| member.player)
    }

    /// Whether this member may name co-hosts. A stand-in may not, as the powers would outlast their own.
    pub(crate) fn owns_room(&self, player: Player) -> bool {
        !self.settings.matchmade && self.is_rightful_host(player)
    }

    /// A co-host may also step down.
    pub(crate) fn name_co_host(&self, user: &UserId, player: Player, co_host: bool) -> Decision {
        let by = self.require_inside(user)?.player;
        if !self.owns_room(by) && (by != player || co_host) {
            return Err(Rejection::forbidden("not_host", "Only the room’s own host can name co-hosts."));
        }
        let is_person = |it: &&Member| it.is_in_room() && it.user().is_some() && !it.is_screen;
        match self.member(player).filter(is_person).filter(|_| !self.owns_room(player)) {
            _ if self.status == Status::Finished => Err(finished()),
            Some(member) if member.is_co_host == co_host => Ok(Vec::new()),
            Some(_) => Ok(vec![Event::CoHost { player, co_host }]),
            None => {
                Err(Rejection::invalid("no_such_player", "A co-host must be another person in this room."))
            }
        }
    }

    fn is_hosting(&self, player: Player) -> bool {
        self.host == Some(player) || self.member(player).is_some_and(|member| member.is_co_host)
    }

    /// Gives the user's id, if they are the host or a co-host, and the host has this power here.
    pub fn require_power(&self, user: &UserId, power: Power) -> Result<Player, Rejection> {
        let host = self.require_host(user)?;
        self.check_power(power).map(|()| host)
    }

    pub(crate) fn require_host(&self, user: &UserId) -> Result<Player, Rejection> {
        let host = self.reader(user)?.filter(|player| self.is_hosting(*player));
        host.ok_or_else(|| Rejection::forbidden("not_host", "Only the host can do that."))
    }

    /// In a matchmade room, the host may start the game and add bots before it starts. Ending it, or changing
    /// its bots later, is allowed only when no other person is seated.
    pub(crate) fn check_power(&self, power: Power) -> Result<(), Rejection> {
        let is_alone =
            || self.members.iter().all(|it| !it.is_seated_person() || Some(it.player) == self.host);
        let is_allowed = match power {
            Power::Bots if self.settings.no_bots => {
                return Err(Rejection::forbidden("no_bots", "Bots cannot play in this room."));
            }
            _ if !self.settings.matchmade => true,
            Power::Start => true,
            Power::End => is_alone(),
            Power::Bots => self.status == Status::Waiting || is_alone(),
            Power::People => false,
        };
        let message = "Nobody can do that in a room of strangers. You can leave it.";
        is_allowed.then_some(()).ok_or_else(|| Rejection::forbidden("matched_room", message))
    }
}
