//! Who is present, and what follows from that: who is the host, and whether the bots play.

use std::time::Duration;

use parlor_core::{Player, Timestamp};

use crate::{Connection, Lobby, Member, Status, UserId};

/// A request keeps someone present for this long, and a host who is away keeps the role for this long.
pub const PRESENCE_GRACE: Duration = Duration::from_secs(60);

impl Lobby {
    /// Notes a request to the room, so that someone who has no socket counts as present.
    pub fn hear(&mut self, user: &UserId, now: Timestamp) {
        if let Some(player) = self.member_of(user).map(|member| member.player) {
            self.update(player, |member| member.heard_at = Some(now));
        }
    }

    /// Who should take the host's role now, if it should move. A co-host comes first. Any other spectator has it
    /// only while no player is present.
    pub fn due_host(&self, now: Timestamp) -> Option<&UserId> {
        if self.status == Status::Finished {
            return None;
        }
        let host = self.host.and_then(|host| self.member(host));
        if let Some(rightful) = self.rightful_host().filter(|member| member.is_present(now)) {
            return rightful.user().filter(|_| self.host != Some(rightful.player));
        }
        let present = self.members.iter().filter(|member| member.is_present(now));
        let next_host = present.min_by_key(|member| (!member.is_co_host, member.seated().is_none()))?;
        let is_due = host.is_none_or(|host| {
            let has_a_part = |member: &Member| member.seated().is_some() || member.is_co_host;
            let is_outranked = !has_a_part(host) && has_a_part(next_host) && self.has_stand_in();
            is_outranked || host.gone_at().is_some_and(|moment| moment <= now)
        });
        next_host.user().filter(|_| is_due)
    }

    /// When the host's role will move, unless the host is heard from first.
    pub fn host_gone_at(&self) -> Option<Timestamp> {
        self.member(self.host?)?.gone_at()
    }

    /// While a room with bots has nobody present, the bots and the turn clocks wait. A game that has been asked
    /// to end plays on to its end.
    pub fn is_resting(&self, now: Timestamp) -> bool {
        self.ending.is_none()
            && self.members.iter().any(|member| member.user().is_none() && member.seated().is_some())
            && !self.members.iter().any(|member| member.is_present(now))
    }

    /// The member to whom the host's role returns, if they are in the room.
    pub(crate) fn rightful_host(&self) -> Option<&Member> {
        let mut entitled = [self.maker, self.owner].into_iter().filter_map(|player| self.member(player));
        entitled.find(|member| member.is_in_room())
    }

    pub(crate) fn is_rightful_host(&self, player: Player) -> bool {
        self.rightful_host().is_some_and(|member| member.player == player)
    }

    pub(crate) fn has_stand_in(&self) -> bool {
        self.host.is_some_and(|host| host != self.owner)
    }
}

impl Member {
    /// A bot is never present, and neither is a shared screen.
    pub fn is_present(&self, now: Timestamp) -> bool {
        let is_heard = self.heard_at.is_some_and(|heard| now < heard.plus(PRESENCE_GRACE));
        self.is_in_room() && !self.is_screen && (self.connection == Connection::Open || is_heard)
    }

    fn gone_at(&self) -> Option<Timestamp> {
        let last_seen = self.heard_at.map_or(self.lost_at, |heard| heard.max(self.lost_at));
        (self.connection != Connection::Open).then(|| last_seen.plus(PRESENCE_GRACE))
    }
}
