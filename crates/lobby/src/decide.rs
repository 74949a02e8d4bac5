use parlor_core::{Player, Rejection, Seat, Timestamp};

use crate::event::Decision;
use crate::state::{already_started, finished};
use crate::{
    Command, Connection, Displacement, Ending, Event, Identity, Lobby, Member, Power, Status, UserId,
};

impl Lobby {
    /// The events that open a room: its maker is the host, in seat 0 unless it is a fork.
    pub fn opening(&self, maker: &UserId) -> Vec<Event> {
        let (player, seat) = (Player(0), self.settings.fork.as_ref().map_or(Seat(0), |fork| fork.maker));
        let mut events = vec![
            Event::Admitted { player, identity: Identity::User(maker.clone()) },
            Event::seated(player, seat),
            Event::Host { player, standing_in: false },
        ];
        events.extend(self.starts_itself_with(1).then_some(Event::Started));
        events
    }

    /// Decides the events that follow from a command. An empty list means that there is nothing to do, as when
    /// someone joins twice.
    pub fn decide(&self, user: &UserId, command: &Command, now: Timestamp) -> Decision {
        let host = |power| self.require_power(user, power);
        match command {
            Command::Join { invite, seat } => self.join(user, invite.as_deref(), *seat, now),
            Command::Watch { invite } => self.watch(user, invite.as_deref()),
            Command::Show { invite } => self.show(user, invite.as_deref()),
            Command::Claim { invite, player } => self.claim(user, invite.as_deref(), *player),
            Command::Decline { player } => self.decline(user, *player),
            Command::Leave => Ok(self.inside(user)?.map_or_else(Vec::new, |member| self.leave(member))),
            Command::Stand => self.stand(user),
            Command::Move { seat } => self.move_to(user, *seat),
            Command::Wait { waiting } => self.wait(user, *waiting),
            Command::TakeSeat => self.join(user, None, None, now),
            Command::NameCoHost { player, co_host } => self.name_co_host(user, *player, *co_host),
            Command::Start => self.start(host(Power::Start)?),
            Command::End => host(Power::End).map(|_| self.end(Ending::ByHost)),
            Command::Remove { player } => self.remove(user, *player),
            Command::AddBot { kind } => host(Power::Bots).and_then(|_| self.add_bot(kind)),
            Command::HandOver { from, to } => self.hand_over(host(Power::People)?, *from, *to),
            Command::Lock { locked } => {
                self.check_door_control(user)?;
                Ok(Vec::from_iter((self.locked != *locked).then_some(Event::Locked { locked: *locked })))
            }
            Command::Renew { invite, code } => {
                self.check_door_control(user).map(|()| self.renew(invite, code))
            }
            Command::Say { .. } => Ok(vec![Event::Said { player: self.require_inside(user)?.player }]),
            Command::PlayAgain { next, replaces } => self.play_again(user, next, replaces.as_ref()),
            Command::Connected => Ok(self.change_presence(user, true)),
            Command::Disconnected => Ok(self.change_presence(user, false)),
            Command::TakeHost => self.require_inside(user).map(|&Member { player, .. }| {
                vec![Event::Host { player, standing_in: !self.is_rightful_host(player) }]
            }),
            Command::Banned { invite, code } => Ok(self.renew(invite, code)),
        }
    }

    pub fn abandon(&self) -> Vec<Event> {
        self.end(Ending::Abandoned)
    }

    /// The event for a game that has finished, whether or not it was asked to.
    pub fn finish(&self, winning_seats: &[Seat], departed_winners: &[Player]) -> Event {
        let winners = self.players().filter(|seated| winning_seats.contains(&seated.seat));
        let winners = winners.map(|seated| seated.player).chain(departed_winners.iter().copied()).collect();
        Event::Finished { ending: self.ending.unwrap_or(Ending::PlayedOut), winners }
    }

    /// Whether this user may lock the room, or renew its invitation.
    pub fn check_door_control(&self, user: &UserId) -> Result<(), Rejection> {
        self.require_power(user, Power::People)?;
        if self.status == Status::Finished { Err(finished()) } else { Ok(()) }
    }

    pub(crate) fn next_player(&self) -> Player {
        Player(self.members.len() as u32)
    }

    pub(crate) fn require_inside(&self, user: &UserId) -> Result<&Member, Rejection> {
        self.inside(user)?
            .ok_or_else(|| Rejection::forbidden("not_in_room", "Join or watch this room first."))
    }

    fn inside(&self, user: &UserId) -> Result<Option<&Member>, Rejection> {
        Ok(self.reader(user)?.and_then(|player| self.member(player)).filter(|member| member.is_in_room()))
    }

    fn decline(&self, user: &UserId, player: Player) -> Decision {
        if self.reader(user)? != Some(player) {
            self.require_host(user)?;
        }
        let claimant = self.member(player).filter(|member| member.claims.is_some());
        Ok(Vec::from_iter(claimant.map(|_| Event::Claimed { player, of: None })))
    }

    fn add_bot(&self, kind: &str) -> Decision {
        let (player, seat) = (self.next_player(), self.free_seat()?);
        let identity = Identity::Bot(kind.to_owned());
        Ok(vec![Event::Admitted { player, identity }, Event::seated(player, seat)])
    }

    /// Those who are still expected from the last game lose their seats, if there are enough players without them.
    fn start(&self, host: Player) -> Decision {
        let (least, seated) = (usize::from(self.settings.least_players), self.players().count());
        match self.status {
            Status::Playing => Err(already_started()),
            Status::Finished => Err(finished()),
            Status::Waiting if seated < least => Err(Rejection::conflict(
                "too_few_players",
                format!("This game needs at least {least} players."),
            )
            .with("least", least)),
            Status::Waiting => {
                let absent = self
                    .members
                    .iter()
                    .filter(|it| it.expected && it.seated().is_some() && it.player != host);
                let absent = Vec::from_iter(absent.filter(|it| self.host != Some(it.player)));
                let unseated = absent.iter().filter(|_| seated - absent.len() >= least);
                let mut events =
                    Vec::from_iter(unseated.flat_map(|it| it.leaves(false, Some(Displacement::Absent))));
                events.push(Event::Started);
                Ok(events)
            }
        }
    }

    fn end(&self, ending: Ending) -> Vec<Event> {
        match (self.status, self.ending) {
            (_, Some(_)) => Vec::new(),
            (Status::Waiting, None) => vec![Event::Finished { ending, winners: Vec::new() }],
            (_, None) => vec![Event::Ending { ending }],
        }
    }

    fn renew(&self, invite: &str, code: &str) -> Vec<Event> {
        let renewed = || Event::Renewed { invite: invite.to_owned(), code: code.to_owned() };
        Vec::from_iter((self.status != Status::Finished).then(renewed))
    }

    fn change_presence(&self, user: &UserId, connected: bool) -> Vec<Event> {
        let member =
            self.member_of(user).filter(|member| member.is_in_room() && self.status != Status::Finished);
        let changed = member.filter(|member| (member.connection == Connection::Open) != connected);
        let event =
            |&Member { player, .. }| if connected { Event::Here { player } } else { Event::Away { player } };
        changed.map(event).into_iter().collect()
    }
}
