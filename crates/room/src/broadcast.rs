//! One commit's frames for all of a room's subscribers: whole updates, or the patches of docs/patches.md.
//! What several readers share is worked out once.

use parlor_core::{Player, Seat, Seated, Seq, Timestamp};
use parlor_lobby::{Name, RoomId, Status};
use parlor_patch::{Differ, KeyOrder, Split, Tree};
use serde_json::value::RawValue;

use crate::json::write_field as field;
use crate::reader::Reader;
use crate::record::{Cause, Record};
use crate::room::Room;
use crate::show::Extras;
use crate::wire::{ChatMessage, RunningTimer};

/// Most patches fit in this without growing.
const PATCH_CAPACITY: usize = 384;

/// What has changed in the lobby.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LobbyNews {
    None,
    /// Only spectators have come or gone, in a crowded room. Whole updates leave that for later.
    Spectators,
    Any,
}

/// What is to be told.
#[derive(Clone, Copy)]
pub struct News<'a> {
    pub id: &'a RoomId,
    pub records: &'a [(Seq, Record)],
    pub lobby: LobbyNews,
    pub timers: &'a [RunningTimer],
    pub chat: &'a [ChatMessage],
    pub names: &'a [Name],
    pub now: Timestamp,
}

pub struct Broadcast<'a> {
    room: &'a Room,
    news: News<'a>,
    public_update: Option<String>,
    public_events: Option<Tree>,
    public_view: Option<Tree>,
    /// For each table that a reader looks at.
    timers: Vec<(Option<u8>, Tree)>,
    tables: Vec<AtTable>,
    members: Option<Tree>,
    has_several_tables: bool,
    differ: Differ,
    /// Nothing draws an event's keys in their order.
    events_differ: Differ,
}

/// What the players at one of several tables share.
struct AtTable {
    number: Option<u8>,
    /// Of their views.
    last_field: Tree,
    /// A differ remembers only a few changes, and the tables' readers come in no order.
    differ: Differ,
}

/// What one subscriber was last sent. Their next patch is made from this and from what they may see then.
pub struct Shown {
    player: Option<Player>,
    status: Status,
    seat: Option<Seat>,
    events: Tree,
    view: Split,
    legal: Tree,
    timers: Tree,
    /// Without its members.
    lobby: Tree,
    members: Tree,
}

impl<'a> Broadcast<'a> {
    pub fn new(room: &'a Room, news: News<'a>) -> Self {
        let (public_update, public_events, public_view, timers, tables, members) = Default::default();
        let (differ, events_differ) = (Differ::new(KeyOrder::Kept), Differ::new(KeyOrder::Any));
        let has_several_tables = room.has_several_tables();
        Self {
            room,
            news,
            public_update,
            public_events,
            public_view,
            timers,
            tables,
            members,
            has_several_tables,
            differ,
            events_differ,
        }
    }

    /// Whether the reader must not learn that anything has happened: it is all chat that they may not read, or
    /// others' moves in a game that hides them. Nor are they told what happens at another table.
    pub fn is_hidden_from(&self, reader: &Reader) -> bool {
        let is_hidden = |(seq, record): &(Seq, Record)| {
            let is_others_move = matches!(record.input, Cause::Act { by, .. } if Some(by) != reader.player);
            let is_secret = record.is_chat() || is_others_move && self.room.rules.hides_activity();
            (self.has_several_tables || is_secret && record.timers.is_empty())
                && record.events_for(reader.at(*seq)).next().is_none()
        };
        self.news.lobby == LobbyNews::None && self.news.records.iter().all(is_hidden)
    }

    pub fn update(&mut self, reader: &Reader) -> String {
        let (room, News { id, records, lobby, timers, names, now, .. }) = (self.room, self.news);
        let chat = &self.chat(reader);
        let lobby = (lobby == LobbyNews::Any).then(|| room.lobby_for(reader.player, now, names));
        let table = room.table_of(reader.player);
        let is_public = lobby.is_none()
            && room.seated(reader.player).is_none()
            && self.has_only_public_events(reader)
            && room.spectator_legal(reader.player).is_none()
            && room.spectator_view(reader.player).is_none();
        let timers = &room.timers_at(table, timers);
        let write = |reader| room.update_for(id, reader, records, Extras { timers, lobby, chat });
        match is_public {
            true => self.public_update.get_or_insert_with(|| write(&Reader::STRANGER)).clone(),
            false => write(reader),
        }
    }

    /// What a reader has once they are sent [`update`](Self::update) with the lobby.
    pub fn shown(&mut self, reader: &Reader) -> Shown {
        let (room, player) = (self.room, reader.player);
        Shown {
            player,
            status: room.lobby().status(),
            seat: room.seated(player).map(|seated| seated.seat),
            events: self.events(reader),
            view: self.view(player),
            legal: room.legal_tree(player),
            timers: self.timers(player),
            lobby: Tree::of(&room.lobby_without_members(player, self.news.now)),
            members: self.members(),
        }
    }

    /// `None` when there is nothing to tell this reader.
    pub fn patch(&mut self, reader: &Reader, shown: &mut Shown) -> Option<String> {
        let (room, seated) = (self.room, self.room.seated(reader.player));
        let mut json = Vec::with_capacity(PATCH_CAPACITY);
        field(&mut json, r#"{"type":"patch","room":"#, self.news.id);
        field(&mut json, r#","seq":"#, &room.seq());
        if !self.add_lobby(reader.player, shown, &mut json) && self.news.records.is_empty() {
            return None;
        }
        let (status, seat) = (room.lobby().status(), seated.map(|seated| seated.seat));
        if std::mem::replace(&mut shown.status, status) != status {
            field(&mut json, r#","status":"#, &status);
        }
        if std::mem::replace(&mut shown.seat, seat) != seat {
            field(&mut json, r#","seat":"#, &seat);
        }
        let (events, view, timers) =
            (self.events(reader), self.view(reader.player), self.timers(reader.player));
        if self.news.records.iter().any(|(seq, record)| record.events_for(reader.at(*seq)).next().is_some()) {
            json.extend_from_slice(br#","events":"#);
            self.events_differ.write(&shown.events, &events, &mut json);
        }
        shown.events = events;
        if shown.view != view {
            json.extend_from_slice(br#","view":"#);
            let number = (!self.tables.is_empty()).then(|| room.table_of(reader.player));
            let table = self.tables.iter_mut().find(|table| Some(table.number) == number);
            table.map_or(&mut self.differ, |table| &mut table.differ).write_split(
                &shown.view,
                &view,
                &mut json,
            );
        }
        shown.view = view;
        add_change(
            r#","legal":"#,
            &mut self.differ,
            &mut shown.legal,
            room.legal_tree(reader.player),
            &mut json,
        );
        add_change(r#","timers":"#, &mut self.differ, &mut shown.timers, timers, &mut json);
        let chat = self.chat(reader);
        if !chat.is_empty() {
            field(&mut json, r#","chat":"#, &chat);
        }
        json.push(b'}');
        Some(String::from_utf8(json).expect("JSON is UTF-8"))
    }

    /// Says whether anything in the lobby differs from what was shown.
    fn add_lobby(&mut self, player: Option<Player>, shown: &mut Shown, json: &mut Vec<u8>) -> bool {
        if self.news.lobby == LobbyNews::None {
            return false;
        }
        let (room, members, start) = (self.room, self.members(), json.len());
        add_change(r#","members":"#, &mut self.differ, &mut shown.members, members, json);
        // A spectator's coming changes nothing else for the other spectators, who may be thousands.
        let is_bystander = std::mem::replace(&mut shown.player, player) == player
            && player != room.lobby().host()
            && room.lobby().co_hosts().all(|co_host| Some(co_host) != player)
            && room.seated(player).is_none();
        let before_lobby = json.len();
        if self.news.lobby == LobbyNews::Any || !is_bystander {
            let lobby = Tree::of(&room.lobby_without_members(player, self.news.now));
            add_change(r#","lobby":"#, &mut self.differ, &mut shown.lobby, lobby, json);
        }
        let has_changed = json.len() > start;
        if json.len() == before_lobby {
            json.extend_from_slice(br#","lobby":[]"#);
        }
        has_changed
    }

    /// A reader sees all public events, so one who sees no more than those sees the same.
    fn has_only_public_events(&self, reader: &Reader) -> bool {
        let is_public = |(seq, record): &(Seq, Record)| {
            record.events_for(reader.at(*seq)).count() == record.events_for(None).count()
        };
        self.news.records.iter().all(is_public)
    }

    /// A message goes to those who may see its record's event.
    fn chat(&self, reader: &Reader) -> Vec<ChatMessage> {
        let is_seen = |message: &&ChatMessage| {
            let record = self.news.records.iter().find(|(seq, _)| *seq == message.seq);
            record.is_some_and(|(seq, record)| record.events_for(reader.at(*seq)).next().is_some())
        };
        self.news.chat.iter().filter(is_seen).cloned().collect()
    }

    fn events(&mut self, reader: &Reader) -> Tree {
        let records = self.news.records;
        let tree = || {
            let seen = records.iter().flat_map(|(seq, record)| record.events_for(reader.at(*seq)));
            Tree::of(&seen.collect::<Vec<&RawValue>>())
        };
        match self.has_only_public_events(reader) {
            true => self.public_events.get_or_insert_with(tree).clone(),
            false => tree(),
        }
    }

    fn view(&mut self, player: Option<Player>) -> Split {
        Split::from(match self.room.seated(player) {
            Some(seated)
                if self.has_several_tables
                    && let Some(view) = self.split_view(seated) =>
            {
                return view;
            }
            None if let Some(view) = self.room.spectator_view(player) => Tree::of(&view),
            None => self.public_view.get_or_insert_with(|| self.room.view_tree(None)).clone(),
            seated => self.room.view_tree(seated),
        })
    }

    fn split_view(&mut self, player: Seated) -> Option<Split> {
        let head = self.room.game.as_ref()?.short_view_tree(player)?;
        let number = self.room.table_of(Some(player.player));
        if let Some(table) = self.tables.iter().find(|table| table.number == number) {
            return Split::new(head, table.last_field.clone());
        }
        let last_field = self.room.view_tree(Some(player)).last_field()?;
        self.tables.push(AtTable {
            number,
            last_field: last_field.clone(),
            differ: Differ::new(KeyOrder::Kept),
        });
        Split::new(head, last_field)
    }

    fn timers(&mut self, player: Option<Player>) -> Tree {
        let table = self.room.table_of(player.filter(|_| self.has_several_tables));
        if let Some((_, timers)) = self.timers.iter().find(|(known, _)| *known == table) {
            return timers.clone();
        }
        let timers = Tree::of(&self.room.timers_at(table, self.news.timers));
        self.timers.push((table, timers.clone()));
        timers
    }

    fn members(&mut self) -> Tree {
        self.members.get_or_insert_with(|| Tree::of(&self.room.lobby().member_views(self.news.names))).clone()
    }
}

fn add_change(name: &str, differ: &mut Differ, shown: &mut Tree, new: Tree, json: &mut Vec<u8>) {
    if *shown != new {
        json.extend_from_slice(name.as_bytes());
        differ.write(shown, &new, json);
    }
    *shown = new;
}
