use std::mem::swap;
use std::time::Duration;

use parlor_core::{Player, Rejection, Seat, Seated, Timestamp};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use subtle::ConstantTimeEq;
use ts_rs::TS;

use crate::{Connection, Ending, Event, Invitation, Member, Role, Settings, UserId};

/// One room's membership: a fold of its [`Event`]s.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lobby {
    pub(crate) settings: Settings,
    pub(crate) status: Status,
    /// Everyone who was ever admitted. A `Player` is an index into it.
    pub(crate) members: Vec<Member>,
    pub(crate) host: Option<Player>,
    /// The first host, who gets the role back whenever they return.
    pub(crate) maker: Player,
    /// The last host who was not a stand-in.
    pub(crate) owner: Player,
    pub(crate) locked: bool,
    /// The spectators who wait for a seat, in their order.
    pub(crate) waiting: Vec<Player>,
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

impl Lobby {
    pub fn new(settings: Settings, now: Timestamp) -> Self {
        Self {
            settings,
            status: Status::Waiting,
            members: Vec::new(),
            host: None,
            maker: Player(0),
            owner: Player(0),
            locked: false,
            waiting: Vec::new(),
            ending: None,
            winners: Vec::new(),
            next: None,
            last_active: now,
        }
    }

    pub fn apply(&mut self, event: &Event, now: Timestamp) {
        if let Event::Seated { player, .. }
        | Event::Left { player, .. }
        | Event::Waiting { player, .. }
        | Event::HandedOver { to: player, .. } = *event
        {
            self.waiting.retain(|other| *other != player);
        }
        match *event {
            Event::Admitted { player, ref identity } => {
                self.members.push(Member::new(player, identity.clone(), now))
            }
            Event::Seated { player, seat, chosen } => self.update(player, |member| {
                member.take_role(Role::Seated(seat));
                member.chose_seat = chosen;
            }),
            Event::Watching { player } => {
                self.drop_claims_of(player);
                self.update(player, |member| member.take_role(Role::Watching));
            }
            Event::Waiting { player, waiting } => self.waiting.extend(waiting.then_some(player)),
            Event::CoHost { player, co_host } => self.update(player, |member| member.is_co_host = co_host),
            Event::Showing { player } => self.update(player, |member| member.is_screen = true),
            Event::Expected { player } => self.update(player, |member| member.expected = true),
            Event::Left { player, removed, reason, .. } => {
                self.host.take_if(|host| *host == player);
                self.drop_claims_of(player);
                self.update(player, |member| {
                    member.take_role(if removed { Role::Removed } else { Role::Left });
                    (member.connection, member.displaced) = (Connection::Never, reason);
                });
            }
            Event::Claimed { player, of } => self.update(player, |member| member.claims = of),
            Event::HandedOver { from, to, same_person } => self.swap_people(from, to, same_person),
            Event::Host { player, standing_in } => {
                self.host = Some(player);
                self.owner = if standing_in { self.owner } else { player };
            }
            Event::Locked { locked } => self.locked = locked,
            Event::Renewed { ref invite, ref code } => {
                (self.settings.invite, self.settings.code) = (invite.clone(), code.clone())
            }
            Event::Here { player } => {
                self.update(player, |member| (member.connection, member.expected) = (Connection::Open, false))
            }
            Event::Away { player } => self.update(player, |member| {
                (member.connection, member.lost_at, member.heard_at) = (Connection::Lost, now, None)
            }),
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

    /// When the room ends itself, unless someone connects or acts first. `turn` is the longest clock that runs.
    /// It must have time to run out for every player, or a slow game would end while someone may still move.
    pub fn abandoned_at(&self, turn: Duration) -> Option<Timestamp> {
        let unattended = self.ending.is_none() && !self.anyone_connected();
        unattended.then(|| {
            let round = turn.saturating_mul(self.players().count() as u32 + 1);
            self.last_active.plus(round.max(Duration::from_millis(self.settings.abandon_after_ms)))
        })
    }

    /// The user's id in this room, if they may read it. Anyone may read a listed room that is not locked.
    pub fn reader(&self, user: &UserId) -> Result<Option<Player>, Rejection> {
        match self.member_of(user) {
            Some(Member { role: Role::Removed, .. }) => {
                Err(Rejection::forbidden("removed", "The host removed you from this room."))
            }
            Some(member) => Ok(Some(member.player)),
            None => self.check_invite(None).map(|()| None),
        }
    }

    /// The seat from which this user may play now.
    pub fn actor(&self, user: &UserId) -> Result<Seated, Rejection> {
        let seated = self.reader(user)?.and_then(|player| self.seated(player)).ok_or_else(not_seated)?;
        match self.status {
            Status::Waiting => Err(Rejection::conflict("not_started", "The game has not started.")),
            Status::Playing => Ok(seated),
            Status::Finished => Err(finished()),
        }
    }

    /// Lets in the holder of the invitation, and anyone at a listed room, unless the room is locked.
    pub fn check_invite(&self, invite: Option<&str>) -> Result<(), Rejection> {
        if !self.settings.listed && !invite.is_some_and(|invite| same_secret(invite, &self.settings.invite)) {
            return Err(not_invited());
        }
        match self.locked {
            true => Err(Rejection::forbidden("locked", "This room is locked. Ask its host to unlock it.")),
            false => Ok(()),
        }
    }

    /// Whether this is the invitation of a room that is still on and admits people. A listed room needs it too.
    pub fn is_current(&self, invite: &str) -> bool {
        self.status != Status::Finished && !self.locked && same_secret(invite, &self.settings.invite)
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

    pub fn is_watching(&self, player: Player) -> bool {
        self.member(player).is_some_and(|member| member.role == Role::Watching)
    }

    /// The seated players, in the order in which they first arrived.
    pub fn players(&self) -> impl Iterator<Item = Seated> {
        self.members.iter().filter_map(Member::seated)
    }

    pub fn players_by_seat(&self) -> Vec<Seated> {
        let mut players = Vec::from_iter(self.players());
        players.sort_by_key(|seated| seated.seat);
        players
    }

    /// A shared screen does not count.
    pub fn anyone_connected(&self) -> bool {
        self.members.iter().any(|member| member.connection == Connection::Open && !member.is_screen)
    }

    /// The seat that the next joiner gets. In a fork, the seats of those who played before go last.
    pub fn free_seat(&self) -> Result<Seat, Rejection> {
        self.check_seating()?;
        let mut is_taken = [false; 1 << u8::BITS];
        self.players().for_each(|seated| is_taken[seated.seat.index()] = true);
        let free = self.seats().filter(|seat| !is_taken[seat.index()]);
        let free = free.min_by_key(|seat| self.earlier_holders().any(|(_, held)| held == seat));
        free.ok_or_else(|| Rejection::conflict("room_full", "Every seat is taken."))
    }

    pub(crate) fn holder_of(&self, seat: Seat) -> Option<&Member> {
        self.members.iter().find(|member| member.role == Role::Seated(seat))
    }

    /// Who had which seat in the game that a waiting fork comes from.
    pub(crate) fn earlier_holders(&self) -> impl Iterator<Item = &(UserId, Seat)> {
        let fork = self.settings.fork.iter().filter(|_| self.status == Status::Waiting);
        fork.flat_map(|fork| &fork.holders)
    }

    /// Whether anyone can still sit down.
    pub(crate) fn check_seating(&self) -> Result<(), Rejection> {
        if self.ending.is_some() {
            return Err(finished());
        }
        if self.status == Status::Playing && !self.settings.joinable_after_start {
            return Err(already_started());
        }
        Ok(())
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

    pub(crate) fn update(&mut self, player: Player, change: impl FnOnce(&mut Member)) {
        self.members.get_mut(player.0 as usize).map(change);
    }

    fn drop_claims_of(&mut self, player: Player) {
        self.members.iter_mut().for_each(|member| _ = member.claims.take_if(|claimed| *claimed == player));
    }

    fn swap_people(&mut self, from: Player, to: Player, same_person: bool) {
        self.drop_claims_of(from);
        let Ok([seat, spectator]) = self.members.get_disjoint_mut([from.0 as usize, to.0 as usize]) else {
            return;
        };
        swap(&mut seat.identity, &mut spectator.identity);
        swap(&mut seat.heard_at, &mut spectator.heard_at);
        swap(&mut seat.expected, &mut spectator.expected);
        spectator.claims = None;
        if !same_person {
            swap(&mut seat.has_played, &mut spectator.has_played);
            swap(&mut seat.arrival, &mut spectator.arrival);
        }
        // The right to be host stays with its person, unless they themselves gave their seat away.
        let follows_seat = same_person || self.host == Some(from);
        for holder in [&mut self.maker, &mut self.owner] {
            *holder = match *holder {
                player if player == to => from,
                player if player == from && !follows_seat => to,
                player => player,
            };
        }
    }
}

pub(crate) fn finished() -> Rejection {
    Rejection::conflict("finished", "This game is over.")
}

pub(crate) fn not_seated() -> Rejection {
    Rejection::forbidden("not_seated", "You have no seat in this game.")
}

pub(crate) fn already_started() -> Rejection {
    Rejection::conflict("already_started", "The game has already started.")
}

fn not_invited() -> Rejection {
    Rejection::forbidden("not_invited", "This room is private. Ask for its invitation.")
}

/// Compares in constant time, so that timing does not tell how much of a guess was right.
fn same_secret(guess: &str, secret: &str) -> bool {
    guess.as_bytes().ct_eq(secret.as_bytes()).into()
}
