//! A service's game in one room. It keeps the last answer, so only a move needs the service.

use std::sync::Arc;

use parlor_core::{Input, Player, Random, Rejection, RejectionKind, Seated, TimerChange, Timestamp, Viewer};
use parlor_lobby::Lobby;
use parlor_patch::Tree;
use parlor_room::json::{Json, to_json, write_json};
use parlor_room::{
    Action, AddressedEvent, Answers, GameInput, InputContext, RoomError, RunningGame, Thinking, Winners,
};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::checks;
use crate::protocol::{self, Decide, Origin, Played, Request};
use crate::service::{Service, away};

#[derive(Clone)]
pub(crate) struct Running {
    service: Arc<Service>,
    random: Random,
    known: Known,
}

/// All that Parlor knows of the game. A snapshot stores this.
#[derive(Clone, Serialize, Deserialize)]
struct Known {
    options: Json,
    first_players: Vec<Seated>,
    /// With the version of the rules that wrote it. `None` until the service has been asked.
    state: Option<(u32, Json)>,
    /// Stored events that `state` lacks.
    unapplied: Vec<Json>,
    /// `None` after loading, until the service has caught up.
    views: Option<Views>,
    legal: Vec<(Player, Vec<Json>)>,
    decisions: Vec<(Player, u64)>,
    wants_presence: bool,
}

/// What a record keeps of an answer besides its events, so that it can be folded without the service.
#[derive(Serialize, Deserialize)]
struct Memo {
    decisions: Vec<(Player, u64)>,
    /// In the record that finishes the game.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    last_views: Option<Views>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    presence: bool,
}

#[derive(Clone, Serialize, Deserialize)]
struct Views {
    spectator: Json,
    players: Vec<(Player, Json)>,
}

impl Running {
    pub fn new(service: Arc<Service>, options: &RawValue, players: &[Seated]) -> Self {
        let known = Known {
            options: options.to_owned(),
            first_players: players.to_vec(),
            state: None,
            unapplied: Vec::new(),
            views: None,
            legal: Vec::new(),
            decisions: Vec::new(),
            wants_presence: false,
        };
        Self { service, random: Random::from_number(0), known }
    }

    pub fn restore(service: Arc<Service>, saved: &RawValue) -> Option<Self> {
        Some(Self { service, random: Random::from_number(0), known: serde_json::from_str(saved.get()).ok()? })
    }

    /// Gives the version of the rules that answered.
    fn ask(
        &self,
        events: usize,
        decide: Option<Decide<'_>>,
        show: &[Seated],
        answers: &Answers,
    ) -> Result<(u32, Played), RoomError> {
        let Known { state, options, first_players, unapplied, .. } = &self.known;
        let newest = self.service.manifest().ok_or_else(away)?.rules_version;
        let (version, origin) = match state {
            Some((version, state)) => (*version, Origin::State(state)),
            None => (newest, Origin::Setup { options, players: first_players }),
        };
        let is_refusable = decide.as_ref().is_some_and(|decide| decide.input.is_refusable());
        match self.service.ask(
            version,
            Request::Play { origin, apply: &unapplied[..events], decide, show },
            answers,
        ) {
            Err(RoomError::Refused(refusal))
                if !is_refusable && refusal.kind != RejectionKind::Unavailable =>
            {
                Err(self.service.fault("it refuses what cannot be refused").into())
            }
            played => {
                let played = played?;
                checks::views(&played, show).map_err(|cause| self.service.fault(cause))?;
                Ok((version, played))
            }
        }
    }

    fn decide(
        &mut self,
        input: protocol::Input<'_>,
        context: InputContext<'_>,
    ) -> Result<Option<Winners>, RoomError> {
        let InputContext { record, lobby, timers, answers, .. } = context;
        let leaver = if let protocol::Input::Left { by } = input { Some(by.player) } else { None };
        if !matches!(input, protocol::Input::Start) {
            self.check_views()?;
        }
        let (seated, decide) =
            (lobby.players_by_seat(), Decide { input, now: record.at, seed: self.random.bytes() });
        let (version, mut played) = self.ask(0, Some(decide), &seated, answers)?;
        checks::outcome(&played, &seated, leaver)
            .and_then(|()| checks::timers(&played, timers, record))
            .map_err(|cause| self.service.fault(cause))?;

        record.rules = version;
        record.events.extend(played.events.drain(..).map(|it| AddressedEvent::Game(it.audience, it.event)));
        record.timers.extend(played.timers.iter().map(|it| TimerChange::new(to_json(&it.timer), it.due)));
        let winners = played.winners.take();
        self.keep(version, played, &seated);
        record.memo = Some(self.memo(winners.is_some()));
        Ok(winners.map(|seats| Winners { seats, ..Winners::default() }))
    }

    fn keep(&mut self, version: u32, played: Played, seated: &[Seated]) {
        let mut views = Views { spectator: played.spectator, players: Vec::new() };
        self.known.wants_presence = self.wants_presence();
        let Known { legal, decisions, .. } = &mut self.known;
        legal.clear();
        decisions.clear();
        for (Seated { player, .. }, shown) in seated.iter().zip(played.players) {
            views.players.push((*player, shown.view));
            legal.push((*player, shown.legal));
            decisions.push((*player, shown.decision));
        }
        (self.known.state, self.known.views) = (Some((version, played.state)), Some(views));
    }

    /// While the service is away, its last known wish stands.
    fn wants_presence(&self) -> bool {
        self.service.manifest().map_or(self.known.wants_presence, |manifest| manifest.presence)
    }

    fn memo(&self, is_last: bool) -> Json {
        let Known { views, decisions, wants_presence, .. } = &self.known;
        let last_views = views.as_ref().filter(|_| is_last).cloned();
        to_json(&Memo { decisions: decisions.clone(), last_views, presence: *wants_presence })
    }

    fn view(&self, viewer: Viewer) -> Option<&Json> {
        let Views { spectator, players } = self.known.views.as_ref()?;
        Some(viewer.seated().and_then(|player| find(players, player)).unwrap_or(spectator))
    }

    fn offers(&self, player: Seated) -> &[Json] {
        find(&self.known.legal, player).map_or(&[], Vec::as_slice)
    }

    fn awaited(&self, player: Seated) -> impl Iterator<Item = &Json> {
        self.offers(player).iter().filter(|offer| checks::head(offer).is_some_and(|head| !head.optional))
    }
}

impl RunningGame for Running {
    fn copy(&self) -> Box<dyn RunningGame> {
        Box::new(self.clone())
    }

    fn reseed(&mut self, random: Random) {
        self.random = random;
    }

    fn read_action(&self, action: &RawValue) -> Result<Action, Rejection> {
        let mut action = checks::from_client(action.get()).map_err(Action::invalid)?;
        if !action.get("type").is_some_and(|it| it.is_string()) {
            return Err(Action::invalid("it has no `type`".to_owned()));
        }
        action.retain(|field, _| !["min", "max", "optional"].contains(&field.as_str()));
        let json = to_json(&action);
        Ok(Action { value: Box::new(json.clone()), json })
    }

    fn play(
        &mut self,
        input: GameInput<'_>,
        context: InputContext<'_>,
    ) -> Result<Option<Winners>, RoomError> {
        let input = match &input {
            Input::Start => protocol::Input::Start,
            Input::Act(by, action) => protocol::Input::Act {
                by: *by,
                action: action.downcast_ref::<Json>().expect("this game read the action"),
            },
            Input::Timer(timer) => protocol::Input::Timer { timer },
            &Input::Joined(by) => protocol::Input::Joined { by },
            &Input::Left(by) => protocol::Input::Left { by },
            &Input::Away(by) if self.wants_presence() => protocol::Input::Away { by },
            &Input::Back(by) if self.wants_presence() => protocol::Input::Back { by },
            // The service is not asked, so that a room can be ended while it is away.
            Input::End => {
                context.record.memo = Some(self.memo(true));
                return Ok(Some(Winners::default()));
            }
            _ => return Ok(None),
        };
        self.decide(input, context)
    }

    fn apply(&mut self, event: &RawValue) -> Result<(), RoomError> {
        self.known.unapplied.push(event.to_owned());
        Ok(())
    }

    fn apply_memo(&mut self, memo: &RawValue, _: Timestamp) -> Result<(), RoomError> {
        let (Memo { decisions, last_views, presence }, known) =
            (serde_json::from_str(memo.get())?, &mut self.known);
        (known.decisions, known.views, known.wants_presence) = (decisions, last_views, presence);
        Ok(())
    }

    fn check_views(&self) -> Result<(), Rejection> {
        self.known.views.as_ref().map(drop).ok_or_else(away)
    }

    /// Has the service apply one page of the stored events, and with the last page show the result.
    fn catch_up(&mut self, lobby: &Lobby, answers: &Answers) -> Result<(), RoomError> {
        let mut bytes = 0;
        let fits = |event: &&Json| {
            bytes += event.get().len();
            bytes <= checks::MOST_ANSWER_BYTES
        };
        let unapplied = &self.known.unapplied;
        let count = unapplied.iter().take_while(fits).count().max(1).min(unapplied.len());
        let is_last = count == unapplied.len();
        let show = if is_last { lobby.players_by_seat() } else { Vec::new() };
        let (version, played) = self.ask(count, None, &show, answers)?;
        self.known.unapplied.drain(..count);
        if is_last {
            self.keep(version, played, &show);
        } else {
            self.known.state = Some((version, played.state));
        }
        Ok(())
    }

    fn is_outdated(&self) -> bool {
        let versions = self.known.state.as_ref().zip(self.service.manifest());
        versions.is_some_and(|((written_by, _), newest)| *written_by != newest.rules_version)
    }

    fn save(&self) -> Option<Json> {
        let Known { state, unapplied, .. } = &self.known;
        (state.is_some() && unapplied.is_empty()).then(|| to_json(&self.known))
    }

    fn write_view(&self, viewer: Viewer, json: &mut Vec<u8>) {
        write_json(&self.view(viewer), json);
    }

    fn write_legal(&self, player: Seated, json: &mut Vec<u8>) {
        write_json(&self.offers(player), json);
    }

    fn view_tree(&self, viewer: Viewer) -> Tree {
        Tree::of(&self.view(viewer))
    }

    fn legal_tree(&self, player: Seated) -> Tree {
        Tree::of(&self.offers(player))
    }

    fn awaits(&self, player: Seated) -> bool {
        self.awaited(player).next().is_some()
    }

    fn decision(&self, player: Seated) -> u64 {
        find(&self.known.decisions, player).copied().unwrap_or_default()
    }

    fn thinking(&mut self, bot: Seated, _kind: &str) -> Option<Thinking> {
        let offers: Vec<Json> = self.awaited(bot).cloned().collect();
        Some(Box::new(move |mut random| random.pick(&offers).cloned()))
    }
}

fn find<T>(by_player: &[(Player, T)], seated: Seated) -> Option<&T> {
    by_player.iter().find(|(player, _)| *player == seated.player).map(|(_, found)| found)
}
