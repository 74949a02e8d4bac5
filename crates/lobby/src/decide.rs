use parlor_core::{Player, Rejection, Seat, Timestamp};

use crate::state::{already_started, finished};
use crate::{Command, Connection, Ending, Event, Identity, Invitation, Lobby, Member, Role, Status, UserId};

type Decision = Result<Vec<Event>, Rejection>;

impl Lobby {
    /// The events that open a room: its maker is the host, in seat 0 unless it is a fork.
    pub fn opening(&self, maker: &UserId) -> Vec<Event> {
        let (player, seat) = (Player(0), self.settings.fork.as_ref().map_or(Seat(0), |fork| fork.maker));
        let mut events = vec![
            Event::Admitted { player, identity: Identity::User(maker.clone()) },
            Event::Seated { player, seat },
            Event::Host { player },
        ];
        events.extend(self.starts_itself_with(1).then_some(Event::Started));
        events
    }

    /// No events means that there is nothing to do, as when someone joins twice.
    pub fn decide(&self, user: &UserId, command: &Command, now: Timestamp) -> Decision {
        match command {
            Command::Join { invite } => self.join(user, invite.as_deref(), now),
            Command::Watch { invite } => self.watch(user, invite.as_deref()),
            Command::Leave => {
                Ok(self.present(user)?.map_or_else(Vec::new, |member| self.depart(member, false)))
            }
            Command::Start => self.require_host(user).and_then(|_| self.start()),
            Command::End => self.require_host(user).map(|_| self.end(Ending::ByHost)),
            Command::Remove { player } => self.remove(self.require_host(user)?, *player),
            Command::AddBot { kind } => self.require_host(user).and_then(|_| self.add_bot(kind)),
            Command::HandOver { from, to } => self.hand_over(self.require_host(user)?, *from, *to),
            Command::Say => Ok(vec![Event::Said { player: self.require_present(user)?.player }]),
            Command::PlayAgain { next } => self.require_present(user).and_then(|_| self.play_again(next)),
            Command::Connected => Ok(self.change_presence(user, true)),
            Command::Disconnected => Ok(self.change_presence(user, false)),
        }
    }

    pub fn abandon(&self) -> Vec<Event> {
        self.end(Ending::Abandoned)
    }

    /// The event for a game that has finished, whether or not it was asked to.
    pub fn finish(&self, winning_seats: &[Seat]) -> Event {
        let winners = self.players().filter(|seated| winning_seats.contains(&seated.seat));
        let winners = winners.map(|seated| seated.player).collect();
        Event::Finished { ending: self.ending.unwrap_or(Ending::PlayedOut), winners }
    }

    /// Whether this user could name the next game now.
    pub fn check_play_again(&self, user: &UserId) -> Result<(), Rejection> {
        self.require_present(user).and_then(|_| self.require_finished())
    }

    fn join(&self, user: &UserId, invite: Option<&str>, now: Timestamp) -> Decision {
        let (player, mut events) = self.admit(user, invite)?;
        if self.seated(player).is_some() {
            return Ok(events);
        }
        match (self.free_seat(), self.reclaimable_seat()) {
            (Err(_), Some((absent, from))) if from <= now => {
                events.push(Event::Left { player: absent.player, seat: Some(absent.seat), removed: false });
                events.push(Event::Seated { player, seat: absent.seat });
                events.extend((self.host == Some(absent.player)).then_some(Event::Host { player }));
            }
            (seat, _) => events.push(Event::Seated { player, seat: seat? }),
        }
        events.extend(self.starts_itself_with(self.players().count() + 1).then_some(Event::Started));
        Ok(events)
    }

    /// A matchmade room starts as soon as it can if others can still join then, and otherwise when it is full.
    fn starts_itself_with(&self, players: usize) -> bool {
        let settings = &self.settings;
        let enough = if settings.joinable_after_start { settings.least_players } else { settings.seats };
        settings.matchmade && self.status == Status::Waiting && players >= enough.into()
    }

    fn watch(&self, user: &UserId, invite: Option<&str>) -> Decision {
        let (player, mut events) = self.admit(user, invite)?;
        if !self.member(player).is_some_and(Member::is_in_room) {
            events.push(Event::Watching { player });
        }
        Ok(events)
    }

    fn admit(&self, user: &UserId, invite: Option<&str>) -> Result<(Player, Vec<Event>), Rejection> {
        if let Some(member) = self.member_of(user) {
            return self.reader(user).map(|_| (member.player, Vec::new()));
        }
        self.check_invite(invite)?;
        let player = self.next_player();
        Ok((player, vec![Event::Admitted { player, identity: Identity::User(user.clone()) }]))
    }

    fn add_bot(&self, kind: &str) -> Decision {
        let (player, seat) = (self.next_player(), self.free_seat()?);
        Ok(vec![
            Event::Admitted { player, identity: Identity::Bot(kind.to_owned()) },
            Event::Seated { player, seat },
        ])
    }

    fn start(&self) -> Decision {
        let least = self.settings.least_players;
        match self.status {
            Status::Playing => Err(already_started()),
            Status::Finished => Err(finished()),
            Status::Waiting if self.players().count() < least.into() => Err(Rejection::conflict(
                "too_few_players",
                format!("This game needs at least {least} players."),
            )),
            Status::Waiting => Ok(vec![Event::Started]),
        }
    }

    fn end(&self, ending: Ending) -> Vec<Event> {
        match (self.status, self.ending) {
            (_, Some(_)) => Vec::new(),
            (Status::Waiting, None) => vec![Event::Finished { ending, winners: Vec::new() }],
            (_, None) => vec![Event::Ending { ending }],
        }
    }

    fn remove(&self, host: Player, player: Player) -> Decision {
        match self.member(player) {
            _ if player == host => Err(Rejection::forbidden("own_seat", "To go yourself, leave the room.")),
            _ if self.status == Status::Finished => Err(finished()),
            Some(member) if member.role == Role::Removed => Ok(Vec::new()),
            Some(member) => Ok(self.depart(member, true)),
            None => Err(Rejection::invalid("no_such_player", "There is no such player in this room.")),
        }
    }

    /// A finished room keeps its seats, so that everyone's last view stays.
    fn depart(&self, member: &Member, removed: bool) -> Vec<Event> {
        if self.status == Status::Finished {
            return Vec::new();
        }
        let seat = member.seated().map(|seated| seated.seat);
        let mut events = vec![Event::Left { player: member.player, seat, removed }];
        if self.host == Some(member.player) {
            let people =
                self.members.iter().filter(|other| other.user().is_some() && other.seated().is_some());
            let heirs = people.filter(|other| other.player != member.player);
            match heirs.min_by_key(|heir| heir.connection != Connection::Open) {
                Some(heir) => events.push(Event::Host { player: heir.player }),
                None => events.extend(self.abandon()),
            }
        }
        events
    }

    fn hand_over(&self, host: Player, from: Player, to: Player) -> Decision {
        let person = |player| self.member(player).filter(|member| member.user().is_some());
        let old = person(from).filter(|member| member.seated().is_some());
        let new = person(to).filter(|member| member.role == Role::Watching && member.player != host);
        match old.zip(new) {
            _ if self.status == Status::Finished => Err(finished()),
            Some(_) => Ok(vec![Event::HandedOver { from, to }]),
            None => Err(Rejection::forbidden(
                "cannot_hand_over",
                "A seat goes from a seated person to a spectator.",
            )),
        }
    }

    /// The first next room stands, so that everyone who asks ends up together.
    fn play_again(&self, next: &Invitation) -> Decision {
        self.require_finished()?;
        Ok(Vec::from_iter(self.next.is_none().then(|| Event::Next { next: next.clone() })))
    }

    fn change_presence(&self, user: &UserId, connected: bool) -> Vec<Event> {
        let member =
            self.member_of(user).filter(|member| member.is_in_room() && self.status != Status::Finished);
        let changed = member.filter(|member| (member.connection == Connection::Open) != connected);
        let event =
            |&Member { player, .. }| if connected { Event::Here { player } } else { Event::Away { player } };
        changed.map(event).into_iter().collect()
    }

    fn next_player(&self) -> Player {
        Player(self.members.len() as u32)
    }

    fn present(&self, user: &UserId) -> Result<Option<&Member>, Rejection> {
        Ok(self.reader(user)?.and_then(|player| self.member(player)).filter(|member| member.is_in_room()))
    }

    fn require_present(&self, user: &UserId) -> Result<&Member, Rejection> {
        self.present(user)?
            .ok_or_else(|| Rejection::forbidden("not_in_room", "Join or watch this room first."))
    }

    fn require_host(&self, user: &UserId) -> Result<Player, Rejection> {
        let host = self.reader(user)?.filter(|player| self.host == Some(*player));
        host.ok_or_else(|| Rejection::forbidden("not_host", "Only the host can do that."))
    }

    fn require_finished(&self) -> Result<(), Rejection> {
        match self.status {
            Status::Finished => Ok(()),
            _ => Err(Rejection::conflict("not_finished", "This game is not over yet.")),
        }
    }
}
