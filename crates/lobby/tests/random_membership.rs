//! Checks the lobby under random commands: people arrive, lose their connections, are removed, change phones
//! and play again.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use parlor_core::{Player, Random, Seat, Timestamp};
use parlor_lobby::{
    Command, Event, Identity, Lobby, Member, PRESENCE_GRACE, Power, Rematch, Role, Settings, Status, UserId,
};

const EVENINGS: u64 = 400;
const STEPS: usize = 150;
const PEOPLE: u32 = 7;

/// Does what a live room does around its lobby.
struct SimulatedRoom {
    lobby: Lobby,
    now: Timestamp,
    random: Random,
    /// The test's own account of who is present, so that it shares no mistake with the lobby.
    sockets: BTreeSet<String>,
    last_requests: BTreeMap<String, Timestamp>,
    maker: UserId,
    seen: BTreeSet<&'static str>,
}

fn name(user: &UserId) -> String {
    user.to_string()
}

impl SimulatedRoom {
    fn new(seed: u64) -> Self {
        let mut random = Random::from_number(seed);
        let joinable_after_start = random.below(2) == 0;
        let settings = Settings {
            game: "game".into(),
            least_players: 2,
            seats: 2 + random.below(4) as u8,
            joinable_after_start,
            abandon_after_ms: u64::MAX,
            reclaim_seats_after_ms: (joinable_after_start && random.below(3) == 0).then_some(180_000),
            listed: random.below(6) == 0,
            matchmade: random.below(5) == 0,
            no_bots: random.below(5) == 0,
            invite: "first".into(),
            code: "CODE".into(),
            fork: None,
            club: None,
        };
        let (now, maker) = (Timestamp(0), UserId("0".into()));
        let (lobby, sockets, last_requests, seen) =
            (Lobby::new(settings, now), BTreeSet::new(), BTreeMap::new(), BTreeSet::new());
        let mut room = Self { lobby, now, random, sockets, last_requests, maker: maker.clone(), seen };
        room.apply(room.lobby.opening(&maker));
        room.hear(&maker);
        room
    }

    fn step(&mut self) {
        let anyone = UserId(self.random.below(PEOPLE).to_string().into());
        let host = self.host().filter(|_| self.random.below(5) > 0).unwrap_or(anyone.clone());
        let members = self.lobby.members().len() as u32;
        let (one, other) = (Player(self.random.below(members)), Player(self.random.below(members)));
        let invite = Some(if self.random.below(6) == 0 {
            "first".into()
        } else {
            self.lobby.settings().invite.clone()
        });
        let seat = (self.random.below(4) == 0).then(|| Seat(self.random.below(6) as u8));
        let (locked, renewed) = (self.random.below(3) == 0, self.now.0.to_string());
        match self.random.below(32) {
            0..=3 => self.request(&anyone, Command::Join { invite, seat }),
            4 => self.request(&anyone, Command::Watch { invite }),
            5..=7 => self.connect(&anyone),
            8..=10 => self.disconnect(&anyone),
            11 => self.hear(&anyone),
            12 => self.request(&anyone, Command::Leave),
            13 => self.request(&host, Command::Remove { player: one }),
            14 => self.request(&anyone, Command::Claim { invite, player: one }),
            15 | 16 => {
                let views = self.lobby.view(None, self.now, &[]).members;
                let claim = views.iter().find_map(|it| Some((it.claims?, it.player)));
                let (from, to) = claim.unwrap_or((one, other));
                self.request(&host, Command::HandOver { from, to });
            }
            17 => self.request(&host, Command::Start),
            18 => self.request(&host, Command::AddBot { kind: "random".into() }),
            19 => self.request(&host, Command::Lock { locked }),
            20 => self.request(&host, Command::Renew { invite: renewed.clone(), code: renewed }),
            21 => self.request(&host, Command::End),
            22 => self.now = self.now.plus(Duration::from_secs(self.random.below(90).into())),
            23 => self.request(&anyone, Command::Stand),
            24 => self.request(&anyone, Command::Move { seat: seat.unwrap_or(Seat(0)) }),
            25 | 26 => self.request(&anyone, Command::Wait { waiting: !locked }),
            27 | 28 => self.request(&host, Command::NameCoHost { player: one, co_host: !locked }),
            _ => self.play_again(&anyone),
        }
        while let Some(user) = self.lobby.due_for_seat().cloned() {
            self.decide(&user, Command::TakeSeat);
            assert!(self.lobby.member_of(&user).unwrap().seated().is_some(), "the waiting list is stuck");
            self.seen.insert("a seat after waiting");
        }
        self.move_host();
    }

    fn apply(&mut self, events: Vec<Event>) {
        for event in events {
            match event {
                Event::HandedOver { from, to, same_person } => {
                    self.seen.insert(if same_person { "a new phone" } else { "a hand-over" });
                    let goes_along = same_person || self.lobby.host() == Some(from);
                    if goes_along && self.user(from) == self.maker {
                        self.maker = self.user(to);
                    }
                }
                Event::Host { standing_in: true, .. } => _ = self.seen.insert("a stand-in"),
                Event::CoHost { co_host: true, .. } => _ = self.seen.insert("a co-host"),
                Event::Left { removed: true, .. } => _ = self.seen.insert("a removal"),
                _ => {}
            }
            self.lobby.apply(&event, self.now);
            if matches!(event, Event::Ending { .. }) {
                self.lobby.apply(&self.lobby.finish(&[], &[]), self.now);
            }
        }
    }

    fn decide(&mut self, user: &UserId, command: Command) {
        let before = self.lobby.clone();
        let Ok(events) = self.lobby.decide(user, &command, self.now) else { return };
        self.apply(events);
        self.check_change(&before, user, &command);
    }

    fn request(&mut self, user: &UserId, command: Command) {
        self.hear(user);
        self.move_host();
        self.decide(user, command);
        self.hear(user);
        self.follow_sockets();
    }

    fn hear(&mut self, user: &UserId) {
        if self.lobby.member_of(user).is_some() {
            self.lobby.hear(user, self.now);
            self.last_requests.insert(name(user), self.now);
        }
    }

    fn connect(&mut self, user: &UserId) {
        self.sockets.insert(name(user));
        self.follow_sockets();
    }

    fn disconnect(&mut self, user: &UserId) {
        self.sockets.remove(&name(user));
        self.follow_sockets();
    }

    fn follow_sockets(&mut self) {
        for user in Vec::from_iter(self.lobby.members().iter().filter_map(Member::user).cloned()) {
            let command =
                if self.sockets.contains(&name(&user)) { Command::Connected } else { Command::Disconnected };
            let events = self.lobby.decide(&user, &command, self.now).unwrap();
            if matches!(events[..], [Event::Away { .. }]) {
                self.last_requests.remove(&name(&user));
            }
            self.apply(events);
        }
    }

    fn move_host(&mut self) {
        if let Some(user) = self.lobby.due_host(self.now).cloned() {
            self.decide(&user, Command::TakeHost);
            assert_eq!(self.lobby.due_host(self.now), None, "the host's role does not come to rest");
        }
    }

    fn play_again(&mut self, asker: &UserId) {
        if self.lobby.status() != Status::Finished {
            return;
        }
        let (old, is_inside) =
            (self.lobby.clone(), self.lobby.member_of(asker).is_some_and(Member::is_in_room));
        let mut lobby = Lobby::new(Settings { invite: "first".into(), ..old.settings().clone() }, self.now);
        let events = match old.rematch(asker) {
            Err(_) if is_inside => panic!("playing again leads nowhere"),
            Ok(Rematch::Together(company)) => lobby.reopening(asker, &company),
            _ => lobby.opening(asker),
        };
        events.iter().for_each(|event| lobby.apply(event, self.now));
        if is_inside && !old.settings().matchmade {
            self.seen.insert("a rematch");
            assert_eq!(places(&lobby), places(&old), "everyone keeps their place");
            let host = lobby.member(lobby.host().unwrap()).unwrap().user().expect("a person is the host");
            assert!(host == &self.maker || !old.member_of(&self.maker).unwrap().is_in_room());
        }
        self.lobby = lobby;
        self.maker = self.host().unwrap();
        self.sockets.clear();
        self.last_requests.clear();
        self.hear(asker);
    }

    fn user(&self, player: Player) -> UserId {
        self.lobby.member(player).unwrap().user().unwrap().clone()
    }

    fn host(&self) -> Option<UserId> {
        self.lobby.host().map(|host| self.user(host))
    }

    fn is_present(&self, user: &UserId) -> bool {
        let is_heard =
            self.last_requests.get(&name(user)).is_some_and(|at| self.now.since(*at) < PRESENCE_GRACE);
        self.lobby.member_of(user).unwrap().is_in_room() && (is_heard || self.sockets.contains(&name(user)))
    }

    fn present(&self) -> Vec<UserId> {
        self.lobby
            .members()
            .iter()
            .filter_map(Member::user)
            .filter(|user| self.is_present(user))
            .cloned()
            .collect()
    }

    fn check_change(&self, before: &Lobby, user: &UserId, command: &Command) {
        let (was, is) = (places(before), places(&self.lobby));
        for member in before.members().iter().filter(|member| member.role == Role::Removed) {
            assert_eq!(
                self.lobby.member(member.player).unwrap().role,
                Role::Removed,
                "a removed guest is back"
            );
        }
        let is_standing_in = before.view(None, self.now, &[]).standing_in;
        if before.member_of(&self.maker).is_some_and(|maker| maker.is_in_room()) && is_standing_in {
            assert!(self.lobby.reader(&self.maker).is_ok(), "a stand-in shut the maker out");
        }
        if before.member_of(user).is_none() && self.lobby.member_of(user).is_some() {
            let (Command::Join { invite, .. } | Command::Watch { invite } | Command::Claim { invite, .. }) =
                command
            else {
                panic!("{command:?} lets someone in");
            };
            assert!(!before.view(None, self.now, &[]).locked, "a locked room lets someone in");
            assert!(before.settings().listed || invite.as_ref() == Some(&before.settings().invite));
        }
        if before.settings().matchmade {
            let others =
                || was.iter().filter(|(other, _)| **other != name(user) && !other.starts_with("bot"));
            let reclaims =
                matches!(command, Command::Join { .. }) && before.settings().reclaim_seats_after_ms.is_some();
            assert!(
                reclaims || others().all(|(other, seat)| is.get(other) == Some(seat)),
                "{command:?} moves a stranger"
            );
            let ends = before.ending().is_none() && self.lobby.ending().is_some();
            assert!(!ends || others().all(|(_, seat)| seat.is_none()), "{command:?} ends strangers' game");
        }
    }

    fn check_state(&self) {
        let seats = Vec::from_iter(self.lobby.players().map(|seated| seated.seat));
        assert_eq!(BTreeSet::from_iter(&seats).len(), seats.len(), "two people share a seat");
        assert!(seats.iter().all(|seat| seat.0 < self.lobby.settings().seats));
        if self.lobby.status() == Status::Finished {
            return;
        }
        assert!(self.lobby.member_of(&self.host().expect("there is a host")).unwrap().is_in_room());
        assert!(
            !self.is_present(&self.maker) || self.host().unwrap() == self.maker,
            "the maker is back, but not host"
        );
        let is_in_room = |player| self.lobby.member(player).unwrap().is_in_room();
        assert!(self.lobby.co_hosts().all(|player| is_in_room(player) && !self.lobby.settings().matchmade));
        let waiting = self.lobby.view(None, self.now, &[]).waiting.unwrap_or_default();
        assert!(waiting.iter().all(|player| self.lobby.is_watching(*player)));
        let has_bots = self.lobby.members().iter().any(|it| it.user().is_none() && it.is_in_room());
        assert_eq!(self.lobby.is_resting(self.now), has_bots && self.present().is_empty());
    }

    /// If a person is present and stays so, then after the grace period a person who is present can move the room on.
    fn check_progress(&self) {
        let Some(stayer) = self.present().pop().filter(|_| self.lobby.status() != Status::Finished) else {
            return;
        };
        let mut later = Self {
            lobby: self.lobby.clone(),
            now: self.now.plus(PRESENCE_GRACE),
            random: Random::from_number(0),
            sockets: self.sockets.clone(),
            last_requests: self.last_requests.clone(),
            maker: self.maker.clone(),
            seen: BTreeSet::new(),
        };
        later.hear(&stayer);
        later.move_host();
        let host = later.host().unwrap();
        assert!(later.is_present(&host), "the room waits for {host}, who has gone");
        let lobby = &later.lobby;
        if lobby.status() == Status::Waiting && lobby.players().count() >= 2 {
            assert!(lobby.decide(&host, &Command::Start, later.now).unwrap().contains(&Event::Started));
        }
        if !lobby.settings().matchmade {
            assert!(!lobby.decide(&host, &Command::End, later.now).unwrap().is_empty());
            assert_eq!(lobby.require_power(&host, Power::People).ok(), lobby.host());
        }
    }
}

/// Who is in the room, and in which seat.
fn places(lobby: &Lobby) -> BTreeMap<String, Option<Seat>> {
    let place = |member: &Member| {
        let seat = member.seated().map(|seated| seated.seat);
        match &member.identity {
            Identity::User(user) => (name(user), seat),
            Identity::Bot(_) => (format!("bot {seat:?}"), seat),
        }
    };
    lobby.members().iter().filter(|member| member.is_in_room()).map(place).collect()
}

#[test]
fn a_room_never_depends_on_one_person() {
    let mut seen = BTreeSet::new();
    for seed in 0..EVENINGS {
        println!("seed {seed}");
        let mut room = SimulatedRoom::new(seed);
        for _ in 0..STEPS {
            room.step();
            room.check_state();
            room.check_progress();
        }
        seen.extend(room.seen);
    }
    assert_eq!(
        Vec::from_iter(seen),
        [
            "a co-host",
            "a hand-over",
            "a new phone",
            "a rematch",
            "a removal",
            "a seat after waiting",
            "a stand-in"
        ]
    );
}
