//! Holds all that clients were told against the log. It folds the log with the lobby and the game alone, and has
//! its own reading of records and audiences, so that it shares no mistake with the host.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use parlor_core::{Audience, Due, Game, Offers, Player, Seated, Seq, TimerChange, Timestamp, Viewer};
use parlor_lobby::{Event, Lobby, RoomId, Settings, Status, UserId};
use parlor_room::json::{Json, to_text};
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use tokio::time::Instant;

use crate::outcome::{Promise, Violation, require};
use crate::store::Store;

#[derive(Default)]
pub(crate) struct Evidence {
    pub acknowledgements: Vec<Acknowledgement>,
    pub sightings: Vec<Sighting>,
    /// By user. `None` until they have found a room.
    pub standings: BTreeMap<Arc<str>, Option<Standing>>,
}

pub(crate) struct Acknowledgement {
    pub user: UserId,
    pub room: RoomId,
    pub seq: Seq,
    pub claimed: Claimed,
}

pub(crate) enum Claimed {
    Act(String),
    Said(String),
    Command,
}

/// What a user was shown of a room at a record.
pub(crate) struct Sighting {
    pub user: UserId,
    pub room: RoomId,
    pub seq: Seq,
    /// The events since an earlier record.
    pub events: Option<(Seq, Vec<Json>)>,
    /// The view and the legal actions.
    pub scene: Option<(Option<Json>, Option<Json>)>,
}

pub(crate) struct Standing {
    pub room: RoomId,
    pub seq: Seq,
    /// When they chose an action that is still unanswered.
    pub waiting_since: Option<Instant>,
}

/// A room, as its log has it.
pub(crate) struct Model<'a, G: Game> {
    game: &'a G,
    options: G::Options,
    pub lobby: Lobby,
    state: Option<G::State>,
    records: Vec<Record>,
    timers: BTreeMap<String, Due>,
    /// The id that each user had after each record.
    ids: Vec<BTreeMap<Arc<str>, Player>>,
    /// By user and id.
    acts: BTreeMap<(Arc<str>, String), Seq>,
}

#[derive(Deserialize)]
struct Record {
    at: Timestamp,
    input: Input,
    events: Vec<Addressed>,
    #[serde(default)]
    timers: Vec<TimerChange<Json>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Input {
    Create { settings: Box<Settings>, options: Json },
    Act { by: Player, id: Option<String> },
    Command(IgnoredAny),
    Timer(IgnoredAny),
    Abandon,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Addressed {
    Room(Audience, Json),
    Game(Audience, Json),
}

impl Evidence {
    pub fn newest_acknowledged(&self, room: &RoomId) -> Seq {
        self.acknowledgements.iter().filter(|it| it.room == *room).map(|it| it.seq).max().unwrap_or_default()
    }
}

impl<'a, G: Game> Model<'a, G> {
    pub fn new(game: &'a G, first_record: &str) -> Self {
        let Record { at, input: Input::Create { settings, options }, .. } = parse(first_record) else {
            panic!("record 1 creates the room");
        };
        Self {
            game,
            options: parse(options.get()),
            lobby: Lobby::new(*settings, at),
            state: None,
            records: Vec::new(),
            timers: BTreeMap::new(),
            ids: Vec::new(),
            acts: BTreeMap::new(),
        }
    }

    /// Folds the records that are new, and checks the evidence about each.
    pub fn catch_up(&mut self, room: &RoomId, store: &Store, evidence: &Evidence) -> Result<(), Violation> {
        let mut sightings = Vec::from_iter(evidence.sightings.iter().filter(|it| it.room == *room));
        sightings.retain(|sighting| sighting.seq > self.seq());
        sightings.sort_by_key(|sighting| sighting.seq);
        let mut sightings = sightings.into_iter().peekable();
        for record in &store.streams[&room.0].records[self.records.len()..] {
            self.fold(parse(record))?;
            while let Some(sighting) = sightings.next_if(|sighting| sighting.seq == self.seq()) {
                self.check_sighting(sighting)?;
            }
        }
        let mut acknowledgements = evidence.acknowledgements.iter().filter(|it| it.room == *room);
        acknowledgements
            .try_for_each(|acknowledgement| self.check_acknowledgement(acknowledgement, store))?;
        self.check_lists(room, store)
    }

    pub fn seq(&self) -> Seq {
        Seq(self.records.len() as u64)
    }

    pub fn has_timer_within(&self, span_ms: u64) -> bool {
        let is_short = |due: &Due| matches!(due, Due::AfterMs(after) if *after <= span_ms);
        self.lobby.status() == Status::Playing && self.timers.values().any(is_short)
    }

    pub fn awaits_a_move(&self) -> bool {
        self.lobby.players().any(|seated| self.offers(Some(seated)).awaited().next().is_some())
    }

    fn fold(&mut self, record: Record) -> Result<(), Violation> {
        let seq = self.seq().next();
        if let Input::Act { by, id: Some(id) } = &record.input {
            let user = self.lobby.member(*by).and_then(|member| member.user()).expect("bots give no ids");
            let first = *self.acts.entry((user.0.clone(), id.clone())).or_insert(seq);
            require!(
                first == seq,
                ExactlyOnce,
                "{user}'s action {id} is both record {first} and record {seq}"
            );
        }
        for event in &record.events {
            match event {
                Addressed::Room(_, event) => self.apply_to_lobby(&parse(event.get()), record.at),
                Addressed::Game(_, event) => {
                    self.game.apply(self.state.as_mut().expect("the game has started"), &parse(event.get()));
                }
            }
        }
        for change in &record.timers {
            self.timers.remove(change.timer.get());
            self.timers.extend(change.due.map(|due| (change.timer.get().to_owned(), due)));
        }
        let ids = self.lobby.members().iter().filter_map(|it| Some((it.user()?.0.clone(), it.player)));
        self.ids.push(ids.collect());
        self.records.push(record);
        Ok(())
    }

    fn apply_to_lobby(&mut self, event: &Event, at: Timestamp) {
        self.lobby.apply(event, at);
        if *event == Event::Started {
            self.state = Some(self.game.setup(&self.options, &self.lobby.players_by_seat()));
        }
    }

    fn check_sighting(&self, sighting: &Sighting) -> Result<(), Violation> {
        let Sighting { user, seq, .. } = sighting;
        let shut_out = |_| Violation(Promise::Secrecy, format!("{user} is shut out, and saw record {seq}"));
        let reader = self.lobby.reader(user).map_err(shut_out)?;
        if let Some((after, events)) = &sighting.events {
            require!(after <= seq, OneOrder, "{user} went back from record {after} to {seq}");
            let (due, hidden) = self.events_since(*after, user);
            let got = Vec::from_iter(events.iter().map(|event| event.get()));
            if got.len() != due.len() || !got.iter().zip(&due).all(|(got, due)| is_same(got, due)) {
                let leak = got.iter().find(|event| {
                    hidden.iter().any(|it| is_same(it, event)) && !due.iter().any(|it| is_same(it, event))
                });
                require!(leak.is_none(), Secrecy, "{user} was sent {}", leak.unwrap_or(&""));
                require!(false, OneOrder, "from record {after} to {seq}, {user} got {got:?}, not {due:?}");
            }
        }
        if let Some((view, legal)) = &sighting.scene {
            let seated = reader.and_then(|player| self.lobby.seated(player));
            let view = view.as_ref().map(|view| view.get());
            let view_of = |seated| Some(to_text(&self.game.view(self.state.as_ref()?, Viewer::from(seated))));
            let is_of =
                |seated| is_same(view.unwrap_or("null"), view_of(seated).as_deref().unwrap_or("null"));
            if !is_of(seated) {
                let is_anothers = self.lobby.players().any(|other| is_of(Some(other)));
                require!(!is_anothers, Secrecy, "{user} was sent another's view at record {seq}");
                require!(false, OneOrder, "{user}'s view at record {seq} is not the log's: {view:?}");
            }
            let is_right =
                legal.as_ref().is_some_and(|legal| is_same(legal.get(), &to_text(&self.offers(seated))));
            require!(is_right, OneOrder, "{user}'s actions at record {seq} are not the log's: {legal:?}");
        }
        Ok(())
    }

    /// Those that the reader is due, and those that are hidden from them. Each person keeps their own past.
    fn events_since(&self, after: Seq, user: &UserId) -> (Vec<&str>, BTreeSet<&str>) {
        let (mut due, mut hidden) = (Vec::new(), BTreeSet::new());
        for (ids, record) in self.ids.iter().zip(&self.records).skip(after.0 as usize) {
            let reader = ids.get(&user.0).copied();
            for Addressed::Room(audience, event) | Addressed::Game(audience, event) in &record.events {
                let may_see = match audience {
                    Audience::All => true,
                    Audience::Only(player) => reader == Some(*player),
                    Audience::Group(players) => players.iter().any(|player| reader == Some(*player)),
                    _ => false,
                };
                if may_see { due.push(event.get()) } else { hidden.extend([event.get()]) }
            }
        }
        (due, hidden)
    }

    fn offers(&self, seated: Option<Seated>) -> Offers<G::Action> {
        let mut offers = Offers::default();
        let state = self.state.as_ref().filter(|_| self.lobby.status() == Status::Playing);
        if let Some((state, seated)) = state.zip(seated) {
            self.game.legal(state, seated, &mut offers);
        }
        offers
    }

    fn check_acknowledgement(&self, acknowledged: &Acknowledgement, store: &Store) -> Result<(), Violation> {
        let Acknowledgement { user, room, seq, claimed } = acknowledged;
        match claimed {
            Claimed::Act(id) => {
                let stored = self.acts.get(&(user.0.clone(), id.clone()));
                require!(stored.is_some(), Durability, "{user}'s action {id} was acknowledged, and is lost");
                require!(stored == Some(seq), ExactlyOnce, "{user}'s action {id} is not record {seq}");
            }
            Claimed::Said(text) => {
                let stored = store.values.get(&format!("chat/{room}/{:020}", seq.0));
                require!(stored.is_some_and(|it| it.contains(text)), Durability, "message {seq} is lost");
            }
            Claimed::Command => {}
        }
        Ok(())
    }

    fn check_lists(&self, room: &RoomId, store: &Store) -> Result<(), Violation> {
        let listing = (format!("listed/{room}"), self.lobby.listing().map(|it| to_text(&it)));
        let game = &self.lobby.settings().game;
        let vacancy = (format!("vacancy/{game}/{room}"), self.lobby.vacancy(room).map(|it| to_text(&it)));
        let open = self.lobby.members().iter().filter_map(|member| {
            let is_open = member.is_in_room() && self.lobby.status() != Status::Finished;
            Some((format!("open/{}/{room}", member.user()?), is_open.then(String::new)))
        });
        for (key, due) in open.chain([listing, vacancy]) {
            let stored = store.values.get(&key);
            require!(stored == due.as_ref(), OneOrder, "{key} is {stored:?}, and by the log {due:?}");
        }
        Ok(())
    }
}

/// A client that applies patches has its keys in another order.
fn is_same(one: &str, other: &str) -> bool {
    one == other || parse::<serde_json::Value>(one) == parse::<serde_json::Value>(other)
}

fn parse<T: DeserializeOwned>(text: &str) -> T {
    serde_json::from_str(text).unwrap_or_else(|error| panic!("the log holds {text}: {error}"))
}
