//! Giving up a seat: leaving, being removed, and handing it over.

use parlor_core::{Player, Rejection};

use crate::event::Decision;
use crate::state::finished;
use crate::{Connection, Displacement, Event, Lobby, Member, Power, Role, Status, UserId};

impl Lobby {
    /// Leaving a finished room does nothing. Its players keep their seats, so that each can still see their
    /// last view.
    pub(crate) fn leave(&self, member: &Member) -> Vec<Event> {
        if self.status == Status::Finished {
            return Vec::new();
        }
        let others = self
            .members
            .iter()
            .filter(|it| (it.is_seated_person() || it.is_co_host) && it.player != member.player);
        let next_host = others.min_by_key(|next_host| {
            (
                Some(next_host.player) != self.host,
                next_host.player != self.owner,
                next_host.connection != Connection::Open,
                !next_host.is_co_host,
            )
        });
        let (was_host, was_owner) = (self.host == Some(member.player), self.owner == member.player);
        let mut events = member.leaves(false, None);
        match next_host {
            Some(&Member { player, .. }) if was_host || was_owner => {
                events.push(Event::Host { player, standing_in: !was_owner && player != self.owner })
            }
            None if was_host || member.seated().is_some() => events.extend(self.abandon()),
            _ => {}
        }
        events
    }

    /// Removes a member for good. The room's owner, and someone who is still expected, only lose their place
    /// and may come back.
    pub(crate) fn remove(&self, user: &UserId, player: Player) -> Decision {
        let host = self.require_host(user)?;
        let member = match self.member(player) {
            _ if player == host => Err(Rejection::forbidden("own_seat", "To go yourself, leave the room.")),
            _ if self.status == Status::Finished => Err(finished()),
            _ if self.host == Some(player) => {
                Err(Rejection::forbidden("not_host", "The host cannot be removed."))
            }
            Some(member) => Ok(member),
            None => Err(Rejection::invalid("no_such_player", "There is no such player in this room.")),
        }?;
        self.check_power(if member.user().is_some() { Power::People } else { Power::Bots })?;
        let may_return = member.expected || player == self.owner || self.is_rightful_host(player);
        Ok(match member.role {
            Role::Removed => Vec::new(),
            Role::Left if may_return => Vec::new(),
            _ => member.leaves(!may_return, may_return.then_some(Displacement::Absent)),
        })
    }

    pub(crate) fn hand_over(&self, host: Player, from: Player, to: Player) -> Decision {
        if self.status == Status::Finished {
            return Err(finished());
        }
        let taker = self.member(to).filter(|member| member.role == Role::Watching && !member.is_screen);
        let same_person = taker.is_some_and(|taker| taker.claims == Some(from));
        // A spectator stands in only while no player is present, so nobody else could confirm their claim.
        let is_stand_in = self.host == Some(host) && self.has_stand_in();
        let may_take = (to != host && self.host != Some(to))
            || same_person && is_stand_in && to == host && !self.settings.listed;
        // A co-host who could give away the host's seat could take the room with it.
        let may_take = may_take && (self.host == Some(host) || self.host != Some(from));
        if taker.is_none() || !may_take || !self.member(from).is_some_and(Member::is_seated_person) {
            let message = "A seat goes from a seated person to a spectator.";
            return Err(Rejection::forbidden("cannot_hand_over", message));
        }
        let mut events = vec![Event::HandedOver { from, to, same_person }];
        // The two swap ids, and each keeps their own powers.
        let [giver, taker] = [from, to].map(|player| self.co_hosts().any(|it| it == player));
        let now = if same_person { [giver || taker, false] } else { [taker, giver] };
        let changes = [from, to].into_iter().zip([giver, taker]).zip(now).filter(|((_, was), is)| was != is);
        events.extend(changes.map(|((player, _), co_host)| Event::CoHost { player, co_host }));
        if same_person {
            let reason = Some(Displacement::NewDevice);
            events.push(Event::Left { player: to, seat: None, removed: false, reason });
        }
        events.extend((to == host).then_some(Event::Host { player: from, standing_in: from != self.owner }));
        Ok(events)
    }
}

impl Member {
    pub(crate) fn leaves(&self, removed: bool, reason: Option<Displacement>) -> Vec<Event> {
        let (player, seat) = (self.player, self.seated().map(|seated| seated.seat));
        let steps_down = self.is_co_host.then_some(Event::CoHost { player, co_host: false });
        steps_down.into_iter().chain([Event::Left { player, seat, removed, reason }]).collect()
    }
}
