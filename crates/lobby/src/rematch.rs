//! "Play again": who comes along to the next room.

use parlor_core::{Player, Rejection, Seat};
use serde::{Deserialize, Serialize};

use crate::event::Decision;
use crate::{Event, Identity, Invitation, Lobby, RoomId, Status, UserId};

/// Those who come along from a finished room, with their seats. Stored with the new room's first record.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Company {
    /// The host is first. A spectator has no seat.
    members: Vec<(Identity, Option<Seat>)>,
    locked: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    co_hosts: Vec<UserId>,
}

/// What "play again" makes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rematch {
    /// Strangers go back to matchmaking.
    Match,
    Together(Company),
}

impl Company {
    pub fn users(&self) -> impl Iterator<Item = &UserId> {
        self.members
            .iter()
            .filter_map(|(identity, _)| if let Identity::User(user) = identity { Some(user) } else { None })
    }

    /// If the host is among them, the next person in the order becomes host.
    pub fn leave_out(&mut self, users: &[UserId]) {
        self.members
            .retain(|(identity, _)| !matches!(identity, Identity::User(user) if users.contains(user)));
    }
}

impl Lobby {
    /// What follows this room for someone who is in it, once it has finished.
    pub fn rematch(&self, user: &UserId) -> Result<Rematch, Rejection> {
        self.check_play_again(user)?;
        if self.settings.matchmade {
            return Ok(Rematch::Match);
        }
        let host = self.rightful_host().map(|member| member.player).or(self.host);
        let mut members = Vec::from_iter(self.members.iter().filter(|it| it.is_in_room() && !it.is_screen));
        members.sort_by_key(|it| (Some(it.player) != host, it.user().is_none(), it.seated().is_none()));
        let members = members.iter().map(|it| (it.identity.clone(), it.seated().map(|seated| seated.seat)));
        let co_hosts = self.co_hosts().filter_map(|player| self.member(player)?.user().cloned()).collect();
        Ok(Rematch::Together(Company { members: members.collect(), locked: self.locked, co_hosts }))
    }

    /// The events that open the next room. Everyone but `asker` is expected until they open it.
    pub fn reopening(&self, asker: &UserId, company: &Company) -> Vec<Event> {
        let fits = |seat: &Seat| seat.0 < self.settings.seats;
        let staying = company.members.iter().filter(|(identity, seat)| match identity {
            Identity::User(_) => true,
            Identity::Bot(_) => !self.settings.no_bots && seat.as_ref().is_some_and(fits),
        });
        let mut events = Vec::new();
        for ((identity, seat), player) in staying.zip((0..).map(Player)) {
            events.push(Event::Admitted { player, identity: identity.clone() });
            events.push(
                seat.filter(fits).map_or(Event::Watching { player }, |seat| Event::seated(player, seat)),
            );
            if matches!(identity, Identity::User(user) if user != asker) {
                events.push(Event::Expected { player });
            }
            if matches!(identity, Identity::User(user) if company.co_hosts.contains(user)) {
                events.push(Event::CoHost { player, co_host: true });
            }
        }
        events.push(Event::Host { player: Player(0), standing_in: false });
        events.extend(company.locked.then_some(Event::Locked { locked: true }));
        events
    }

    /// The first room that is named stays the next one until it has ended too, so that everyone who asks goes
    /// to the same room.
    pub(crate) fn play_again(&self, user: &UserId, next: &Invitation, replaces: Option<&RoomId>) -> Decision {
        self.check_play_again(user)?;
        let is_first = self.next.as_ref().map(|next| &next.id) == replaces;
        Ok(Vec::from_iter(is_first.then(|| Event::Next { next: next.clone() })))
    }

    fn check_play_again(&self, user: &UserId) -> Result<(), Rejection> {
        if self.require_inside(user)?.is_screen {
            return Err(Rejection::forbidden("shared_screen", "A shared screen cannot begin a game."));
        }
        match self.status {
            Status::Finished => Ok(()),
            _ => Err(Rejection::conflict("not_finished", "This game is not over yet.")),
        }
    }
}
