//! A service's game in one room. It keeps the last answer, so only a move needs the service.

use std::time::Duration;

use parlor_core::{DailyResult, Input, Player, Random, Rejection, RejectionKind, Seat, Seated};
use parlor_core::{TimerChange, Viewer};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use tokio::time::Instant;

use super::protocol::{self, Decide, Origin, Played, Question};
use super::{AWAY, Service, away, checks, wrong};
use crate::RoomError;
use crate::reports::Material;
use crate::room::{AnyInput, AnyTable, Entry, Record, Thinking, Timer};
use crate::wire::{Json, to_json};

/// After waiting in vain, a room asks nothing for this long, so that its mailbox empties.
const REST: Duration = Duration::from_secs(1);

pub(crate) struct ServiceTable {
    service: Service,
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
    random: Random,
    resting_until: Instant,
}

/// What a record keeps of an answer besides its events, so that it can be folded without the service.
#[derive(Serialize, Deserialize)]
pub(crate) struct Notes {
    decisions: Vec<(Player, u64)>,
    /// In the record that finishes the game.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    last_views: Option<Views>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Views {
    spectator: Json,
    players: Vec<(Player, Json)>,
}

impl ServiceTable {
    pub fn new(service: Service, options: Json, first_players: Vec<Seated>) -> Self {
        Self {
            service,
            options,
            first_players,
            state: None,
            unapplied: Vec::new(),
            views: None,
            legal: Vec::new(),
            decisions: Vec::new(),
            random: Random::from_number(0),
            resting_until: Instant::now(),
        }
    }

    pub fn fold(&mut self, notes: &Notes) {
        self.decisions.clone_from(&notes.decisions);
        self.views.clone_from(&notes.last_views);
    }

    /// Its state is of rules that have been replaced, so the room must be loaded again.
    pub fn is_outdated(&self) -> bool {
        self.state.as_ref().zip(self.service.rules_version()).is_some_and(|((old, _), new)| *old != new)
    }

    /// Has the service apply the stored events, a page at a time, and show the result.
    pub async fn catch_up(&mut self, seated: &[Seated]) -> Result<(), Rejection> {
        while self.views.is_none() {
            let mut bytes = 0;
            let fits = |event: &&Json| {
                bytes += event.get().len();
                bytes <= checks::MOST_ANSWER_BYTES
            };
            let count = self.unapplied.iter().take_while(fits).count();
            let is_last = count == self.unapplied.len();
            let show = if is_last { seated } else { &[] };
            let (rules, played) = self.ask(count, None, show).await.map_err(|it| self.not_to_refuse(it))?;
            self.unapplied.drain(..count);
            if is_last {
                self.keep(rules, played, seated);
            } else {
                self.state = Some((rules, played.state));
            }
        }
        Ok(())
    }

    /// Like [`AnyTable::play`]. `seated` is everyone at the table after the input.
    pub async fn consult(
        &mut self,
        input: AnyInput<'_>,
        seated: &[Seated],
        running: &[Timer],
        record: &mut Record,
    ) -> Result<Option<Vec<Seat>>, Rejection> {
        let (input, refusable, leaver) = match input {
            Input::Start => (protocol::Input::Start, true, None),
            Input::Act(by, action) => (protocol::Input::Act { by, action }, true, None),
            Input::Joined(by) => (protocol::Input::Joined { by }, true, None),
            Input::Timer(timer) => (protocol::Input::Timer { timer }, false, None),
            Input::Left(by) => (protocol::Input::Left { by }, false, Some(by.player)),
            input => return self.play(input, record),
        };
        if self.views.is_none() && !matches!(input, protocol::Input::Start) {
            return Err(away());
        }
        let decide = Decide { input, now: record.at, seed: self.random.bytes() };
        let asked = self.ask(0, Some(decide), seated).await;
        let (rules, mut played) = asked.map_err(|it| if refusable { it } else { self.not_to_refuse(it) })?;
        checks::outcome(&played, seated, leaver)
            .and_then(|()| checks::timers(&played, running, record.at))
            .map_err(|cause| wrong(&self.service.game, cause))?;

        record.rules = rules;
        record.events.extend(played.events.drain(..).map(|it| Entry::Game(it.audience, it.event)));
        record.timers.extend(played.timers.iter().map(|it| TimerChange::new(to_json(&it.timer), it.due)));
        let winners = played.winners.take();
        self.keep(rules, played, seated);
        record.service = Some(self.notes(winners.is_some()));
        Ok(winners)
    }

    async fn ask(
        &mut self,
        events: usize,
        decide: Option<Decide<'_>>,
        show: &[Seated],
    ) -> Result<(u32, Played), Rejection> {
        let running = self.service.rules_version().filter(|_| Instant::now() >= self.resting_until);
        let (services, running) = self.service.services.as_ref().zip(running).ok_or_else(away)?;
        let (rules, origin) = match &self.state {
            Some((rules, state)) => (*rules, Origin::State(state)),
            None => (running, Origin::Setup { options: &self.options, players: &self.first_players }),
        };
        let question = Question::Play { origin, apply: &self.unapplied[..events], decide, show };
        let asked = services.ask(&self.service.game, rules, question).await;
        if asked
            .as_ref()
            .is_err_and(|it: &Rejection| it.kind == RejectionKind::Unavailable && it.code == AWAY)
        {
            self.resting_until = Instant::now() + REST;
        }
        let played = asked?;
        checks::views(&played, show).map_err(|cause| wrong(&self.service.game, cause))?;
        Ok((rules, played))
    }

    fn keep(&mut self, rules: u32, played: Played, seated: &[Seated]) {
        let mut views = Views { spectator: played.spectator, players: Vec::new() };
        self.legal.clear();
        self.decisions.clear();
        for (Seated { player, .. }, shown) in seated.iter().zip(played.players) {
            views.players.push((*player, shown.view));
            self.legal.push((*player, shown.legal));
            self.decisions.push((*player, shown.decision));
        }
        (self.state, self.views) = (Some((rules, played.state)), Some(views));
    }

    fn notes(&self, is_last: bool) -> Box<Notes> {
        let last_views = self.views.as_ref().filter(|_| is_last).cloned();
        Box::new(Notes { decisions: self.decisions.clone(), last_views })
    }

    fn not_to_refuse(&self, rejection: Rejection) -> Rejection {
        match rejection.kind {
            RejectionKind::Unavailable => rejection,
            _ => wrong(&self.service.game, "it refuses what cannot be refused"),
        }
    }

    fn offers(&self, player: Seated) -> &[Json] {
        of(&self.legal, player).map_or(&[], Vec::as_slice)
    }

    fn awaited(&self, player: Seated) -> impl Iterator<Item = &Json> {
        self.offers(player).iter().filter(|offer| checks::head(offer).is_some_and(|head| !head.optional))
    }
}

impl AnyTable for ServiceTable {
    fn as_service(&mut self) -> Option<&mut ServiceTable> {
        Some(self)
    }

    fn check_shown(&self) -> Result<(), RoomError> {
        self.views.as_ref().map(drop).ok_or_else(|| away().into())
    }

    fn reseed(&mut self, random: Random) {
        self.random = random;
    }

    fn canonical_action(&self, action: &RawValue) -> Result<Json, Rejection> {
        let invalid = |cause| Rejection::invalid("bad_action", format!("That is not an action: {cause}."));
        let mut action = checks::from_client(action.get()).map_err(invalid)?;
        if !action.get("type").is_some_and(|it| it.is_string()) {
            return Err(invalid("it has no `type`".to_owned()));
        }
        action.retain(|field, _| !["min", "max", "optional"].contains(&field.as_str()));
        Ok(to_json(&action))
    }

    /// Presence and the end are not put to a service, so that they work while it is away.
    fn play(&mut self, input: AnyInput<'_>, record: &mut Record) -> Result<Option<Vec<Seat>>, Rejection> {
        let ends = matches!(input, Input::End);
        if ends {
            record.service = Some(self.notes(true));
        }
        Ok(ends.then(Vec::new))
    }

    fn apply(&mut self, event: &RawValue) -> serde_json::Result<()> {
        self.unapplied.push(event.to_owned());
        Ok(())
    }

    fn state(&self) -> Option<Json> {
        None
    }

    fn view(&self, viewer: Viewer) -> Json {
        let Some(views) = &self.views else { return to_json(&()) };
        viewer.seated().and_then(|player| of(&views.players, player)).unwrap_or(&views.spectator).clone()
    }

    fn legal(&self, player: Seated) -> Json {
        to_json(&self.offers(player))
    }

    fn awaits(&self, player: Seated) -> bool {
        self.awaited(player).next().is_some()
    }

    fn decision(&self, player: Seated) -> u64 {
        of(&self.decisions, player).copied().unwrap_or_default()
    }

    fn daily_result(&self) -> Option<DailyResult> {
        None
    }

    fn thinking(&mut self, bot: Seated, _kind: &str) -> Option<Thinking> {
        let offers: Vec<Json> = self.awaited(bot).cloned().collect();
        Some(Box::new(move |mut random| random.pick(&offers).cloned()))
    }

    fn report_needs_history(&self, _name: &str) -> Option<bool> {
        None
    }

    fn report(
        &self,
        _name: &str,
        _viewer: Viewer,
        _material: Material,
    ) -> serde_json::Result<Option<String>> {
        Ok(None)
    }
}

fn of<T>(entries: &[(Player, T)], seated: Seated) -> Option<&T> {
    entries.iter().find(|(player, _)| *player == seated.player).map(|(_, entry)| entry)
}
