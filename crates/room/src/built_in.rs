//! The rules interface for a game that is written in Rust. Only here do a game's types turn into JSON and back.

use std::any::Any;
use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;
use parlor_core::{
    Bot, Bots, DailyResult, Game, GameInfo, Input, Offers, Player, Random, Rejection, Reports, Scoresheet,
    Seated, Table, TimerChange, Timestamp, Turn, Viewer, ViewerHistory,
};
use parlor_patch::Tree;
use serde_json::value::RawValue;

use crate::error::RoomError;
use crate::inputs::Inputs;
use crate::json::{Json, parse_object, to_json, write_json};
use crate::question::Answers;
use crate::record::{AddressedEvent, Creation};
use crate::rules::{
    Action, EventTest, ForkPlan, GameInput, InputContext, ReportInput, ReportKind, Rules, RunningGame, Terms,
    Thinking, Winners,
};
use crate::scripts::files_path;
use crate::wire::GameSummary;

pub struct BuiltIn<G: Game> {
    game: Arc<G>,
    info: GameInfo,
    bots: Bots<G>,
    reports: Reports<G>,
    inputs: Inputs,
}

struct Running<G: Game> {
    rules: Arc<BuiltIn<G>>,
    table: Table<G>,
    bots: HashMap<Player, SharedBot<G>>,
}

/// A bot thinks on another thread, and remembers from one move to the next.
type SharedBot<G> = Arc<Mutex<Box<dyn Bot<G>>>>;

impl<G: Game> BuiltIn<G> {
    pub fn new(game: Arc<G>) -> Self {
        Self {
            info: game.info(),
            bots: game.bots(),
            reports: game.reports(),
            inputs: Inputs(game.inputs()),
            game,
        }
    }

    pub fn summary(&self) -> GameSummary {
        let defaults = self.game.public_options(&G::Options::default());
        let about = self.game.about();
        let is_file = |icon: &str| about.files.iter().any(|(name, _)| *name == icon);
        GameSummary {
            id: self.info.id.to_owned(),
            name: self.info.name.to_owned(),
            tagline: about.tagline,
            icon: about.icon.map(|icon| if is_file(&icon) { files_path(self.info.id) + &icon } else { icon }),
            rules: about.rules,
            options_schema: about.options.as_ref().map(to_json),
            version: None,
            problem: None,
            languages: Vec::new(),
            min_players: *self.info.seats.start(),
            max_players: *self.info.seats.end(),
            daily: self.info.daily,
            bots: self.bots.names().map(str::to_owned).collect(),
            options: serde_json::to_value(defaults).unwrap_or_default(),
        }
    }

    fn running(self: Arc<Self>, state: G::State) -> Running<G> {
        Running { rules: self, table: Table::new(state, Random::from_number(0)), bots: HashMap::new() }
    }
}

impl<G: Game> Rules for BuiltIn<G> {
    fn version(&self) -> Option<u32> {
        Some(self.info.rules_version)
    }

    fn bot_names(&self) -> Vec<&str> {
        self.bots.names().collect()
    }

    fn hides_activity(&self) -> bool {
        self.info.hides_activity
    }

    fn has_no_host_among_strangers(&self) -> bool {
        self.info.no_host_among_strangers
    }

    fn spectators_act(&self) -> bool {
        self.info.spectators_act
    }

    fn seats_change(&self) -> bool {
        self.info.seats_change
    }

    fn configure(&self, options: Option<&RawValue>, _: &Answers) -> Result<Terms, RoomError> {
        let parsed = options.map(|options| parse_object(options.get().as_bytes())).transpose();
        let options = parsed.map_err(Terms::invalid)?.unwrap_or_default();
        let mut info = self.info.clone();
        info.seats = self.game.seats(&options)?;
        let allows_bots = self.game.allows_bots(&options);
        Ok(Terms { options: to_json(&options), info, allows_bots, service_options: None, script: None })
    }

    fn public_options(&self, creation: &Creation) -> Result<Json, RoomError> {
        Ok(to_json(&self.game.public_options(&serde_json::from_str(creation.options.get())?)))
    }

    fn next_options(&self, options: &RawValue, _: &RawValue) -> Option<Json> {
        Some(to_json(&self.game.next_options(&serde_json::from_str(options.get()).ok()?)))
    }

    fn setup(
        self: Arc<Self>,
        options: &RawValue,
        players: &[Seated],
    ) -> Result<Box<dyn RunningGame>, RoomError> {
        let state = self.game.setup(&serde_json::from_str(options.get())?, players);
        Ok(Box::new(self.running(state)))
    }

    fn restore(self: Arc<Self>, saved: &RawValue) -> Option<Box<dyn RunningGame>> {
        Some(Box::new(self.running(serde_json::from_str(saved.get()).ok()?)))
    }
}

impl<G: Game> Running<G> {
    fn offers(&self, player: Seated) -> Offers<G::Action> {
        let mut offers = Offers::default();
        self.rules.game.legal(self.table.state(), player, &mut offers);
        offers
    }

    /// `None` for a timer that the rules have since dropped, which runs out with no effect.
    fn typed(input: GameInput<'_>) -> Option<Input<G::Action, G::Timer>> {
        let typed = |action: Box<dyn Any>| *action.downcast().expect("this game read the action");
        Some(match input {
            Input::Act(player, action) => Input::Act(player, typed(action)),
            Input::SpectatorAct(player, action) => Input::SpectatorAct(player, typed(action)),
            Input::CoHost(player, is_one) => Input::CoHost(player, is_one),
            Input::Moved(player, seat) => Input::Moved(player, seat),
            Input::Timer(timer) => Input::Timer(serde_json::from_str(timer.get()).ok()?),
            Input::Start => Input::Start,
            Input::Resume => Input::Resume,
            Input::Joined(player) => Input::Joined(player),
            Input::Left(player) => Input::Left(player),
            Input::Away(player) => Input::Away(player),
            Input::Back(player) => Input::Back(player),
            Input::Host(player) => Input::Host(player),
            Input::End => Input::End,
            _ => unreachable!("a room gives no other input"),
        })
    }
}

impl<G: Game> RunningGame for Running<G> {
    fn copy(&self) -> Box<dyn RunningGame> {
        Box::new(Running {
            bots: self.bots.clone(),
            ..self.rules.clone().running(self.table.state().clone())
        })
    }

    fn reseed(&mut self, random: Random) {
        *self.table.random_mut() = random;
    }

    fn read_action(&self, action: &RawValue) -> Result<Action, Rejection> {
        self.rules.inputs.check(action)?;
        let action: G::Action = parse_object(action.get().as_bytes()).map_err(Action::invalid)?;
        Ok(Action { json: to_json(&action), value: Box::new(action) })
    }

    fn play(
        &mut self,
        input: GameInput<'_>,
        context: InputContext<'_>,
    ) -> Result<Option<Winners>, RoomError> {
        let (Some(input), record) = (Self::typed(input), context.record) else { return Ok(None) };
        self.table.play(&self.rules.game, input, record.at)?;
        let events = self.table.events().iter();
        record
            .events
            .extend(events.map(|(audience, event)| AddressedEvent::Game(audience.clone(), to_json(event))));
        let changes = self.table.timer_changes().iter();
        record.timers.extend(changes.map(|change| TimerChange::new(to_json(&change.timer), change.due)));
        context.notes.add(self.table.notes().iter().cloned(), record);
        let departed = self.table.departed_winners();
        Ok(self.table.winners().map(|seats| Winners { seats: seats.to_vec(), departed: departed.to_vec() }))
    }

    fn apply(&mut self, event: &RawValue) -> Result<(), RoomError> {
        self.rules.game.apply(self.table.state_mut(), &serde_json::from_str(event.get())?);
        Ok(())
    }

    fn save(&self) -> Option<Json> {
        Some(to_json(self.table.state()))
    }

    fn write_view(&self, viewer: Viewer, json: &mut Vec<u8>) {
        write_json(&self.rules.game.view(self.table.state(), viewer), json);
    }

    fn write_legal(&self, player: Seated, json: &mut Vec<u8>) {
        let offers = self.offers(player);
        match self.rules.inputs.with_schemas(&offers) {
            Some(offers) => write_json(&offers, json),
            None => write_json(&offers, json),
        }
    }

    fn view_tree(&self, viewer: Viewer) -> Tree {
        Tree::of(&self.rules.game.view(self.table.state(), viewer))
    }

    fn legal_tree(&self, player: Seated) -> Tree {
        let offers = self.offers(player);
        self.rules.inputs.with_schemas(&offers).map_or_else(|| Tree::of(&offers), |offers| Tree::of(&offers))
    }

    fn spectator_view(&self, spectator: Player) -> Option<Json> {
        self.rules.game.spectator_view(self.table.state(), spectator).map(|view| to_json(&view))
    }

    fn spectator_legal(&self, spectator: Player) -> Option<Json> {
        let mut offers = Offers::default();
        self.rules.game.spectator_legal(self.table.state(), spectator, &mut offers);
        (!offers.is_empty())
            .then(|| self.rules.inputs.with_schemas(&offers).unwrap_or_else(|| to_json(&offers)))
    }

    fn has_several_tables(&self) -> bool {
        self.rules.game.has_several_tables(self.table.state())
    }

    fn short_view_tree(&self, player: Seated) -> Option<Tree> {
        self.rules.game.short_view(self.table.state(), player).map(|view| Tree::of(&view))
    }

    fn table_of(&self, reader: Player) -> Option<u8> {
        self.rules.game.table_of(self.table.state(), reader)
    }

    fn table_of_timer(&self, timer: &RawValue) -> Option<u8> {
        self.rules.game.table_of_timer(&serde_json::from_str(timer.get()).ok()?)
    }

    fn awaits(&self, player: Seated) -> bool {
        self.rules.game.may_await(self.table.state(), player)
            && self.offers(player).awaited().next().is_some()
    }

    fn decision(&self, player: Seated) -> u64 {
        self.rules.game.decision(self.table.state(), player)
    }

    fn daily_result(&self) -> Option<DailyResult> {
        self.rules.game.daily_result(self.table.state())
    }

    fn scoresheet(&self) -> Option<Scoresheet> {
        self.rules.game.scoresheet(self.table.state())
    }

    fn current_options(&self) -> Option<Json> {
        let game = &self.rules.game;
        game.current_options(self.table.state()).map(|options| to_json(&game.public_options(&options)))
    }

    fn fork(&self, end: &dyn RunningGame, now: Timestamp) -> Option<ForkPlan> {
        let end = (end as &dyn Any).downcast_ref::<Self>()?.table.state();
        let fork = self.rules.game.fork(self.table.state(), end);
        let fork = fork.filter(|fork| fork.not_before <= now && !fork.seats.is_empty())?;
        let on_json = |keeps: fn(&G::Event) -> bool| -> EventTest {
            Box::new(move |event| Ok(keeps(&serde_json::from_str(event.get())?)))
        };
        Some(ForkPlan {
            options: to_json(&fork.options),
            seats: fork.seats,
            events: fork.events.iter().map(|(seat, event)| (*seat, to_json(event))).collect(),
            keeps: fork.keeps.map(on_json),
        })
    }

    fn thinking(&mut self, bot: Seated, kind: &str) -> Option<Thinking> {
        let known = self.bots.get(&bot.player).cloned();
        let make = || self.rules.bots.make(kind).or_else(|| self.rules.bots.make("random"));
        let chooser = known.or_else(|| make().map(|made| Arc::new(Mutex::new(made))))?;
        self.bots.insert(bot.player, chooser.clone());
        let (rules, state, offers) = (self.rules.clone(), self.table.state().clone(), self.offers(bot));
        Some(Box::new(move |mut random| {
            let action = chooser.lock().choose(&Turn::new(&*rules.game, &state, bot, &offers), &mut random);
            action.map(|action| to_json(&action))
        }))
    }

    fn report_kind(&self, name: &str) -> Option<ReportKind> {
        let report = self.rules.reports.get(name)?;
        Some(ReportKind { needs_history: report.needs_history, is_public: report.is_public })
    }

    fn begins_report_part(&self, name: &str, event: &RawValue) -> bool {
        let begins_part = self.rules.reports.get(name).and_then(|report| report.begins_part);
        begins_part.is_some_and(|begins| serde_json::from_str(event.get()).is_ok_and(|event| begins(&event)))
    }

    fn report(&self, name: &str, viewer: Viewer, input: ReportInput) -> Result<Option<String>, RoomError> {
        let ReportInput { room, reader, names, options, history, hand_overs, is_first_part, is_last_part } =
            input;
        let view = self.rules.game.view(self.table.state(), viewer);
        let mut seen = ViewerHistory::new(room, reader, serde_json::from_str(options.get())?, view);
        (seen.names, seen.hand_overs) = (names, hand_overs);
        (seen.is_first_part, seen.is_last_part) = (is_first_part, is_last_part);
        for (at, event) in history {
            seen.history.push((at, serde_json::from_str(event.get())?));
        }
        Ok(self.rules.reports.get(name).map(|report| (report.write)(&self.rules.game, &seen)))
    }
}
