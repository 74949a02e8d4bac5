use std::time::Duration;

use parlor_core::{Player, Rejection, Seat, Seated, Timestamp};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Ending, Event, Identity, Invitation, Settings, UserId};

/// One room's membership: a fold of its [`Event`]s.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lobby {
    pub(crate) settings: Settings,
    pub(crate) status: Status,
    /// Everyone who was ever admitted. A `Player` is an index into it.
    pub(crate) members: Vec<Member>,
    pub(crate) host: Option<Player>,
    pub(crate) ending: Option<Ending>,
    pub(crate) winners: Vec<Player>,
    pub(crate) next: Option<Invitation>,
    last_active: Timestamp,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Waiting,
    Playing,
    Finished,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Member {
    pub player: Player,
    pub identity: Identity,
    pub role: Role,
    pub connection: Connection,
    /// When the connection was last lost.
    lost_at: Timestamp,
    /// They held a seat at some time while the game was on.
    pub(crate) has_played: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    Seated(Seat),
    Watching,
    /// May still read the room, and may come back.
    Left,
    Removed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Connection {
    /// A bot, or someone who plays over HTTP alone.
    Never,
    Open,
    Lost,
}

impl Lobby {
    pub fn new(settings: Settings, now: Timestamp) -> Self {
        Self {
            settings,
            status: Status::Waiting,
            members: Vec::new(),
            host: None,
            ending: None,
            winners: Vec::new(),
            next: None,
            last_active: now,
        }
    }

    pub fn apply(&mut self, event: &Event, now: Timestamp) {
        match *event {
            Event::Admitted { player, ref identity } => self.members.push(Member {
                player,
                identity: identity.clone(),
                role: Role::Watching,
                connection: Connection::Never,
                lost_at: now,
                has_played: false,
            }),
            Event::Seated { player, seat } => self.update(player, |member| member.role = Role::Seated(seat)),
            Event::Watching { player } => self.update(player, |member| member.role = Role::Watching),
            Event::Left { player, removed, .. } => {
                self.host.take_if(|host| *host == player);
                self.update(player, |member| {
                    member.role = if removed { Role::Removed } else { Role::Left };
                    member.connection = Connection::Never;
                });
            }
            Event::HandedOver { from, to } => self.swap_identities(from, to),
            Event::Host { player } => self.host = Some(player),
            Event::Here { player } => self.update(player, |member| member.connection = Connection::Open),
            Event::Away { player } => {
                self.update(player, |member| (member.connection, member.lost_at) = (Connection::Lost, now))
            }
            Event::Said { .. } => {}
            Event::Started => self.status = Status::Playing,
            Event::Ending { ending } => self.ending = Some(ending),
            Event::Finished { ending, ref winners } => {
                self.status = Status::Finished;
                self.ending = Some(ending);
                self.winners.clone_from(winners);
                self.members.iter_mut().for_each(|member| member.connection = Connection::Never);
            }
            Event::Next { ref next } => self.next = Some(next.clone()),
        }
        if self.status == Status::Playing
            && matches!(event, Event::Started | Event::Seated { .. } | Event::HandedOver { .. })
        {
            self.members.iter_mut().for_each(|member| member.has_played |= member.seated().is_some());
        }
    }

    /// Notes that a person, as opposed to a bot or a timer, did something.
    pub fn note_activity(&mut self, now: Timestamp) {
        self.last_active = now;
    }

    /// When the room ends itself, unless someone connects or acts first.
    pub fn abandoned_at(&self) -> Option<Timestamp> {
        let unattended = self.ending.is_none() && !self.anyone_connected();
        unattended.then(|| self.last_active.plus(Duration::from_millis(self.settings.abandon_after_ms)))
    }

    /// The user's id in this room, if they may read it. Anyone may read a listed room.
    pub fn reader(&self, user: &UserId) -> Result<Option<Player>, Rejection> {
        match self.member_of(user) {
            Some(Member { role: Role::Removed, .. }) => {
                Err(Rejection::forbidden("removed", "The host removed you from this room."))
            }
            Some(member) => Ok(Some(member.player)),
            None if self.settings.listed => Ok(None),
            None => Err(not_invited()),
        }
    }

    /// The seat from which this user may play now.
    pub fn actor(&self, user: &UserId) -> Result<Seated, Rejection> {
        let seated = self.reader(user)?.and_then(|player| self.seated(player));
        let seated =
            seated.ok_or_else(|| Rejection::forbidden("not_seated", "You have no seat in this game."))?;
        match self.status {
            Status::Waiting => Err(Rejection::conflict("not_started", "The game has not started.")),
            Status::Playing => Ok(seated),
            Status::Finished => Err(finished()),
        }
    }

    /// Lets in the holder of the invitation, and anyone at a listed room.
    pub fn check_invite(&self, invite: Option<&str>) -> Result<(), Rejection> {
        let invited = invite.is_some_and(|invite| same_secret(invite, &self.settings.invite));
        if invited || self.settings.listed { Ok(()) } else { Err(not_invited()) }
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn status(&self) -> Status {
        self.status
    }

    pub fn host(&self) -> Option<Player> {
        self.host
    }

    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    pub fn next(&self) -> Option<&Invitation> {
        self.next.as_ref()
    }

    pub fn members(&self) -> &[Member] {
        &self.members
    }

    pub fn member(&self, player: Player) -> Option<&Member> {
        self.members.get(player.0 as usize)
    }

    pub fn member_of(&self, user: &UserId) -> Option<&Member> {
        self.members.iter().find(|member| member.user() == Some(user))
    }

    pub fn seated(&self, player: Player) -> Option<Seated> {
        self.member(player)?.seated()
    }

    /// In order of first arrival.
    pub fn players(&self) -> impl Iterator<Item = Seated> {
        self.members.iter().filter_map(Member::seated)
    }

    pub fn anyone_connected(&self) -> bool {
        self.members.iter().any(|member| member.connection == Connection::Open)
    }

    /// The seat that the next joiner gets.
    pub fn free_seat(&self) -> Result<Seat, Rejection> {
        if self.ending.is_some() {
            return Err(finished());
        }
        if self.status == Status::Playing && !self.settings.joinable_after_start {
            return Err(already_started());
        }
        let free = self.seats().find(|seat| self.players().all(|other| other.seat != *seat));
        free.ok_or_else(|| Rejection::conflict("room_full", "Every seat is taken."))
    }

    /// Until it starts, a fork has only the seats of the moment that it comes from.
    pub(crate) fn seats(&self) -> impl Iterator<Item = Seat> {
        let fork = self.settings.fork.as_ref().filter(|_| self.status == Status::Waiting);
        (0..self.settings.seats)
            .map(Seat)
            .filter(move |seat| fork.is_none_or(|fork| fork.seats.contains(seat)))
    }

    /// Whose seat a newcomer to a full room can take, and from when.
    pub(crate) fn reclaimable_seat(&self) -> Option<(Seated, Timestamp)> {
        let wait = self
            .settings
            .reclaim_seats_after_ms
            .filter(|_| self.status == Status::Playing && self.ending.is_none())?;
        // The only seat of a room for one is never taken.
        let away = self
            .members
            .iter()
            .filter(|member| member.connection == Connection::Lost && self.settings.seats > 1);
        away.filter_map(|member| Some((member.seated()?, member.lost_at.plus(Duration::from_millis(wait)))))
            .min_by_key(|(_, from)| *from)
    }

    fn update(&mut self, player: Player, change: impl FnOnce(&mut Member)) {
        self.members.get_mut(player.0 as usize).map(change);
    }

    fn swap_identities(&mut self, first: Player, second: Player) {
        if let Ok([first, second]) = self.members.get_disjoint_mut([first.0 as usize, second.0 as usize]) {
            std::mem::swap(&mut first.identity, &mut second.identity);
            std::mem::swap(&mut first.has_played, &mut second.has_played);
        }
    }
}

impl Member {
    pub fn user(&self) -> Option<&UserId> {
        match &self.identity {
            Identity::User(user) => Some(user),
            Identity::Bot(_) => None,
        }
    }

    pub fn seated(&self) -> Option<Seated> {
        match self.role {
            Role::Seated(seat) => Some(Seated { player: self.player, seat }),
            _ => None,
        }
    }

    /// Seated or watching.
    pub fn is_in_room(&self) -> bool {
        matches!(self.role, Role::Seated(_) | Role::Watching)
    }
}

pub(crate) fn finished() -> Rejection {
    Rejection::conflict("finished", "This game is over.")
}

pub(crate) fn already_started() -> Rejection {
    Rejection::conflict("already_started", "The game has already started.")
}

fn not_invited() -> Rejection {
    Rejection::forbidden("not_invited", "This room is private. Ask for its invitation.")
}

/// Looks at every byte, so that the time taken does not tell how much of a guess was right.
fn same_secret(guess: &str, secret: &str) -> bool {
    let difference = guess.bytes().zip(secret.bytes()).fold(0, |difference, (a, b)| difference | (a ^ b));
    guess.len() == secret.len() && difference == 0
}
