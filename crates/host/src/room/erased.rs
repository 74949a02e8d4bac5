//! The one place where a game's types turn into JSON and back.

use std::any::Any;
use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;
use parlor_core::{
    Bot, Bots, DailyResult, Game, GameInfo, Input, Offers, Player, Random, Recollection, Rejection, Reports,
    Seat, Seated, Seats, Table, TimerChange, Timestamp, Turn, Viewer,
};
use serde_json::value::RawValue;

use super::record::{Entry, Prelude, Record};
use crate::RoomError;
use crate::reports::Material;
use crate::service::ServiceTable;
use crate::wire::{Json, parse_object, to_json};

pub(crate) trait AnyGame: Send + Sync {
    fn info(&self) -> &GameInfo;
    fn bot_names(&self) -> Vec<&'static str>;
    /// Checks a client's options, and fills in the defaults so that a later default cannot change the room.
    fn configure(&self, options: Option<&RawValue>) -> Result<(Json, Seats), Rejection>;
    fn public_options(&self, options: &RawValue) -> serde_json::Result<Json>;
    fn next_options(&self, options: &RawValue) -> serde_json::Result<Json>;
    fn allows_bots(&self, options: &RawValue) -> bool;
    fn setup(
        self: Arc<Self>,
        options: &RawValue,
        players: &[Seated],
    ) -> serde_json::Result<Box<dyn AnyTable>>;
    fn restore(self: Arc<Self>, state: &RawValue) -> serde_json::Result<Box<dyn AnyTable>>;
}

pub(crate) trait AnyTable: Any + Send + Sync {
    /// A service's table must wait for answers, which it does outside this trait.
    fn as_service(&mut self) -> Option<&mut ServiceTable> {
        None
    }
    /// Fails while the views are not known.
    fn check_shown(&self) -> Result<(), RoomError> {
        Ok(())
    }
    fn reseed(&mut self, random: Random);
    /// The action without whatever else a client sent along.
    fn canonical_action(&self, action: &RawValue) -> Result<Json, Rejection>;
    /// Adds what follows to the record, and gives the winning seats if the game has finished.
    fn play(&mut self, input: AnyInput<'_>, record: &mut Record) -> Result<Option<Vec<Seat>>, Rejection>;
    /// Once `play` has finished the game, its winners who have no seat.
    fn departed_winners(&self) -> Vec<Player> {
        Vec::new()
    }
    fn apply(&mut self, event: &RawValue) -> serde_json::Result<()>;
    /// For a snapshot, if the table can be restored from one.
    fn state(&self) -> Option<Json>;
    fn view(&self, viewer: Viewer) -> Json;
    fn legal(&self, player: Seated) -> Json;
    fn awaits(&self, player: Seated) -> bool;
    fn decision(&self, player: Seated) -> u64;
    fn daily_result(&self) -> Option<DailyResult>;
    fn current_options(&self) -> Option<Json> {
        None
    }
    /// `end` is a later table of the same room.
    fn fork(&self, _end: &dyn AnyTable, _now: Timestamp) -> Option<AnyFork> {
        None
    }
    /// A bot's thinking, on a copy of the state, to be run off the room's thread.
    fn thinking(&mut self, bot: Seated, kind: &str) -> Option<Thinking>;
    /// `None`, here and below, when the game has no such report.
    fn report_needs_history(&self, name: &str) -> Option<bool>;
    fn report(&self, name: &str, viewer: Viewer, material: Material) -> serde_json::Result<Option<String>>;
}

pub(crate) type AnyInput<'a> = Input<&'a RawValue, &'a RawValue>;
pub(crate) type Thinking = Box<dyn FnOnce(Random) -> Option<Json> + Send>;

/// A game's `Fork`, as JSON.
pub(crate) struct AnyFork {
    pub options: Json,
    pub seats: Vec<Seat>,
    pub events: Prelude,
    pub keeps: Option<EventTest>,
}

type EventTest = Box<dyn Fn(&RawValue) -> serde_json::Result<bool> + Send + Sync>;

pub(crate) struct Typed<G: Game> {
    game: Arc<G>,
    info: GameInfo,
    bots: Bots<G>,
    reports: Reports<G>,
}

struct TypedTable<G: Game> {
    rules: Arc<Typed<G>>,
    table: Table<G>,
    minds: HashMap<Player, Mind<G>>,
}

type Mind<G> = Arc<Mutex<Box<dyn Bot<G>>>>;

impl<G: Game> Typed<G> {
    pub fn new(game: Arc<G>) -> Self {
        Self { info: game.info(), bots: game.bots(), reports: game.reports(), game }
    }

    fn table(self: Arc<Self>, state: G::State) -> Box<dyn AnyTable> {
        Box::new(TypedTable {
            rules: self,
            table: Table::new(state, Random::from_number(0)),
            minds: HashMap::new(),
        })
    }
}

impl<G: Game> AnyGame for Typed<G> {
    fn info(&self) -> &GameInfo {
        &self.info
    }

    fn bot_names(&self) -> Vec<&'static str> {
        self.bots.names().collect()
    }

    fn configure(&self, options: Option<&RawValue>) -> Result<(Json, Seats), Rejection> {
        let invalid =
            |cause| Rejection::invalid("bad_options", format!("The options are not valid: {cause}."));
        let options = options
            .map(|options| parse_object(options.get().as_bytes()).map_err(invalid))
            .transpose()?
            .unwrap_or_default();
        Ok((to_json(&options), self.game.seats(&options)?))
    }

    fn public_options(&self, options: &RawValue) -> serde_json::Result<Json> {
        Ok(to_json(&self.game.public_options(&serde_json::from_str(options.get())?)))
    }

    fn next_options(&self, options: &RawValue) -> serde_json::Result<Json> {
        Ok(to_json(&self.game.next_options(&serde_json::from_str(options.get())?)))
    }

    fn allows_bots(&self, options: &RawValue) -> bool {
        serde_json::from_str(options.get()).is_ok_and(|options| self.game.allows_bots(&options))
    }

    fn setup(
        self: Arc<Self>,
        options: &RawValue,
        players: &[Seated],
    ) -> serde_json::Result<Box<dyn AnyTable>> {
        let state = self.game.setup(&serde_json::from_str(options.get())?, players);
        Ok(self.table(state))
    }

    fn restore(self: Arc<Self>, state: &RawValue) -> serde_json::Result<Box<dyn AnyTable>> {
        Ok(self.table(serde_json::from_str(state.get())?))
    }
}

impl<G: Game> TypedTable<G> {
    fn offers(&self, player: Seated) -> Offers<G::Action> {
        let mut offers = Offers::default();
        self.rules.game.legal(self.table.state(), player, &mut offers);
        offers
    }

    fn run(&mut self, input: AnyInput<'_>, now: Timestamp) -> Result<bool, Rejection> {
        let input = match input {
            Input::Act(player, action) => Input::Act(player, parse_action(action)?),
            Input::Timer(timer) => match serde_json::from_str(timer.get()) {
                Ok(timer) => Input::Timer(timer),
                // A timer that the rules have since dropped runs out with no effect.
                Err(_) => return Ok(false),
            },
            Input::Start => Input::Start,
            Input::Resume => Input::Resume,
            Input::Joined(player) => Input::Joined(player),
            Input::Left(player) => Input::Left(player),
            Input::Away(player) => Input::Away(player),
            Input::Back(player) => Input::Back(player),
            Input::Host(player) => Input::Host(player),
            Input::End => Input::End,
            _ => unreachable!("a room gives no other input"),
        };
        self.table.play(&self.rules.game, input, now).map(|()| true)
    }
}

impl<G: Game> AnyTable for TypedTable<G> {
    fn reseed(&mut self, random: Random) {
        *self.table.random_mut() = random;
    }

    fn canonical_action(&self, action: &RawValue) -> Result<Json, Rejection> {
        parse_action::<G::Action>(action).map(|action| to_json(&action))
    }

    fn play(&mut self, input: AnyInput<'_>, record: &mut Record) -> Result<Option<Vec<Seat>>, Rejection> {
        if !self.run(input, record.at)? {
            return Ok(None);
        }
        let events = self.table.events().iter();
        record.events.extend(events.map(|(audience, event)| Entry::Game(audience.clone(), to_json(event))));
        let changes = self.table.timer_changes().iter();
        record.timers.extend(changes.map(|change| TimerChange::new(to_json(&change.timer), change.due)));
        Ok(self.table.winners().map(<[Seat]>::to_vec))
    }

    fn departed_winners(&self) -> Vec<Player> {
        self.table.departed_winners().to_vec()
    }

    fn apply(&mut self, event: &RawValue) -> serde_json::Result<()> {
        self.rules.game.apply(self.table.state_mut(), &serde_json::from_str(event.get())?);
        Ok(())
    }

    fn state(&self) -> Option<Json> {
        Some(to_json(self.table.state()))
    }

    fn view(&self, viewer: Viewer) -> Json {
        to_json(&self.rules.game.view(self.table.state(), viewer))
    }

    fn legal(&self, player: Seated) -> Json {
        to_json(&self.offers(player))
    }

    fn awaits(&self, player: Seated) -> bool {
        self.offers(player).awaited().next().is_some()
    }

    fn decision(&self, player: Seated) -> u64 {
        self.rules.game.decision(self.table.state(), player)
    }

    fn daily_result(&self) -> Option<DailyResult> {
        self.rules.game.daily_result(self.table.state())
    }

    fn current_options(&self) -> Option<Json> {
        let game = &self.rules.game;
        game.current_options(self.table.state()).map(|options| to_json(&game.public_options(&options)))
    }

    fn fork(&self, end: &dyn AnyTable, now: Timestamp) -> Option<AnyFork> {
        let end = (end as &dyn Any).downcast_ref::<Self>()?.table.state();
        let fork = self.rules.game.fork(self.table.state(), end);
        let fork = fork.filter(|fork| fork.not_before <= now && !fork.seats.is_empty())?;
        let on_json = |keeps: fn(&G::Event) -> bool| -> EventTest {
            Box::new(move |event| serde_json::from_str(event.get()).map(|event| keeps(&event)))
        };
        Some(AnyFork {
            options: to_json(&fork.options),
            seats: fork.seats,
            events: fork.events.iter().map(|(seat, event)| (*seat, to_json(event))).collect(),
            keeps: fork.keeps.map(on_json),
        })
    }

    fn thinking(&mut self, bot: Seated, kind: &str) -> Option<Thinking> {
        let mind = match self.minds.get(&bot.player) {
            Some(mind) => mind.clone(),
            None => {
                Arc::new(Mutex::new(self.rules.bots.make(kind).or_else(|| self.rules.bots.make("random"))?))
            }
        };
        self.minds.insert(bot.player, mind.clone());
        let (rules, state, offers) = (self.rules.clone(), self.table.state().clone(), self.offers(bot));
        Some(Box::new(move |mut random| {
            let action = mind.lock().choose(&Turn::new(&*rules.game, &state, bot, &offers), &mut random);
            action.map(|action| to_json(&action))
        }))
    }

    fn report_needs_history(&self, name: &str) -> Option<bool> {
        self.rules.reports.get(name).map(|report| report.needs_history)
    }

    fn report(&self, name: &str, viewer: Viewer, material: Material) -> serde_json::Result<Option<String>> {
        let Material { room, reader, names, options, history, hand_overs } = material;
        let view = self.rules.game.view(self.table.state(), viewer);
        let mut recollection = Recollection::new(room, reader, serde_json::from_str(options.get())?, view);
        (recollection.names, recollection.hand_overs) = (names, hand_overs);
        for (at, event) in history {
            recollection.history.push((at, serde_json::from_str(event.get())?));
        }
        Ok(self.rules.reports.get(name).map(|report| (report.write)(&self.rules.game, &recollection)))
    }
}

fn parse_action<A: parlor_core::Data>(action: &RawValue) -> Result<A, Rejection> {
    parse_object(action.get().as_bytes())
        .map_err(|cause| Rejection::invalid("bad_action", format!("That is not an action: {cause}.")))
}
