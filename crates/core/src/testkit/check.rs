use std::collections::HashSet;

use serde_json::Value;

use super::witness::{Witness, sight, visible_events};
use super::{Play, forks, json, stored};
use crate::{Fork, Game, Input, Offer, Player, Random, Seat, Seated, Turn, Viewer};

/// Plays a game at random, with illegal moves, timeouts and players who come and go, and checks that:
///
/// - the same seed and inputs decide the same events, also from a snapshot;
/// - the live state equals the fold of the stored events, and a snapshot plus the events after it;
/// - listed actions are accepted as they are, unlisted ones are refused, and a refusal changes nothing;
/// - a view holds nothing that its viewer's events did not tell them;
/// - a fork holds nothing that a spectator did not know by the end, and plays on as soundly;
/// - the game always waits for a player or a timer, and its bots choose legal moves.
///
/// Only the game knows which of its facts are secret. [`secrets`](Self::secrets) and
/// [`secret_action`](Self::secret_action) extend the check to what is announced by mistake.
pub struct Check<G: Game> {
    game: G,
    options: G::Options,
    matches: u64,
    steps: usize,
    secret_actions: Vec<&'static str>,
    secrets: Box<Secrets<G>>,
    invariant: Box<Invariant<G>>,
}

type Secrets<G> = dyn Fn(&<G as Game>::State, Viewer) -> Vec<String>;
type Invariant<G> = dyn Fn(&Play<'_, G>);
type GameInput<G> = Input<<G as Game>::Action, <G as Game>::Timer>;

impl<G: Game> Check<G> {
    pub fn new(game: G) -> Self {
        Self {
            game,
            options: G::Options::default(),
            matches: 20,
            steps: 100,
            secret_actions: Vec::new(),
            secrets: Box::new(|_, _| Vec::new()),
            invariant: Box::new(|_| {}),
        }
    }

    #[must_use]
    pub fn options(self, options: G::Options) -> Self {
        Self { options, ..self }
    }

    /// How many matches to play, and the most inputs in each. The default is 20 of 100.
    #[must_use]
    pub fn effort(self, matches: u64, steps: usize) -> Self {
        Self { matches, steps, ..self }
    }

    /// Actions of this `type` must all look the same to others, for as long as an event hides them.
    #[must_use]
    pub fn secret_action(mut self, action_type: &'static str) -> Self {
        self.secret_actions.push(action_type);
        self
    }

    /// Lists pieces of JSON text that must not be in this viewer's view, legal actions or newest events.
    #[must_use]
    pub fn secrets(self, secrets: impl Fn(&G::State, Viewer) -> Vec<String> + 'static) -> Self {
        Self { secrets: Box::new(secrets), ..self }
    }

    /// The game's own assertions, run after every accepted input.
    #[must_use]
    pub fn invariant(self, invariant: impl Fn(&Play<'_, G>) + 'static) -> Self {
        Self { invariant: Box::new(invariant), ..self }
    }

    pub fn run(&self) {
        for seed in 0..self.matches {
            // The test harness shows this only on failure.
            println!("match with seed {seed}");
            let mut original = Match::new(self, seed);
            original.run(Input::Start, self.steps);
            let forks =
                forks::checked(&self.game, &original.setup, original.play.history(), &original.moments);
            if let Some(fork) = original.random.pick(&forks) {
                println!("its fork");
                Match::forked(self, fork, !seed).run(Input::Resume, self.steps / 4);
            }
        }
    }
}

/// One random match, with the copies that the live state is compared against.
struct Match<'a, G: Game> {
    check: &'a Check<G>,
    play: Play<'a, G>,
    random: Random,
    capacity: u8,
    setup: G::State,
    folded: G::State,
    snapshot_and_tail: G::State,
    witnesses: Vec<Witness<G>>,
    ever_offered: Vec<G::Action>,
    host: Player,
    away: HashSet<Player>,
    departed: Vec<Player>,
    /// The length of the history after each input, from the start on.
    moments: Vec<usize>,
}

impl<'a, G: Game> Match<'a, G> {
    fn new(check: &'a Check<G>, seed: u64) -> Self {
        let mut random = Random::from_number(!seed);
        let options = stored(&check.options);
        let allowed = check.game.seats(&options).expect("the options are valid");
        let mut seats = Vec::from_iter(0..*allowed.end());
        random.shuffle(&mut seats);
        seats.truncate(usize::from(*allowed.start()) + random.index(allowed.len()));
        seats.sort_unstable();
        let play = Play::before_start(&check.game, &options, &seats, seed);
        Self::of(check, play, random, *allowed.end())
    }

    fn forked(check: &'a Check<G>, fork: &Fork<G>, seed: u64) -> Self {
        let (options, mut seats) =
            (stored(&fork.options), Vec::from_iter(fork.seats.iter().map(|seat| seat.0)));
        seats.sort_unstable();
        let capacity = *check.game.seats(&options).expect("a fork's options are valid").end();
        assert!(seats.iter().all(|seat| *seat < capacity), "a fork has a seat that its options do not allow");
        let play = Play::before_start(&check.game, &options, &seats, seed);
        let mut forked = Self::of(check, play, Random::from_number(!seed), capacity);
        forked.play.inherit(&fork.events);
        (forked.folded, forked.snapshot_and_tail) =
            (forked.play.state().clone(), stored(forked.play.state()));
        forked
    }

    fn of(check: &'a Check<G>, play: Play<'a, G>, random: Random, capacity: u8) -> Self {
        let setup = play.state().clone();
        let readers = play.players().iter().map(|seated| Some(seated.player)).chain([None]);
        Self {
            check,
            random,
            capacity,
            folded: setup.clone(),
            snapshot_and_tail: stored(&setup),
            witnesses: readers.map(|reader| Witness::new(reader, &setup)).collect(),
            setup,
            ever_offered: Vec::new(),
            host: play.players()[0].player,
            away: HashSet::new(),
            departed: Vec::new(),
            moments: Vec::new(),
            play,
        }
    }

    fn run(&mut self, start: GameInput<G>, steps: usize) {
        self.step(Input::Host(self.host));
        self.moments.clear();
        assert!(self.step(start), "the game refused to start");
        for _ in 0..steps {
            if self.play.winners().is_some() {
                return;
            }
            self.check_offers();
            let input = self.choose_input();
            self.step(input);
            self.pass_on_the_host();
        }
        self.end();
    }

    /// With no more moves from anyone, an ended game must finish by its timers alone.
    fn end(&mut self) {
        let mut input = Some(Input::End);
        for _ in 0..1000 {
            if self.play.winners().is_some() {
                return;
            }
            let next = input.take().or_else(|| self.play.next_timer());
            self.step(next.expect("the end was postponed, but no timer brings it"));
        }
        panic!("the end was postponed, and never came");
    }

    fn choose_input(&mut self) -> GameInput<G> {
        let players = self.play.players().to_vec();
        let someone = *self.random.pick(&players).expect("a player is seated");
        let offers = |optional: bool, play: &Play<'_, G>| -> Vec<(Seated, Offer<G::Action>)> {
            let of =
                |&seated: &Seated| play.legal(seated.seat.0).to_vec().into_iter().map(move |o| (seated, o));
            players.iter().flat_map(of).filter(|(_, offer)| offer.optional == optional).collect()
        };
        let unusual = match self.random.below(100) {
            0 if players.len() > 1 => Some(Input::Left(someone)),
            1..=3 => self.joiner().map(Input::Joined),
            4..=6 if self.away.remove(&someone.player) => Some(Input::Back(someone)),
            4..=5 => self.away.insert(someone.player).then_some(Input::Away(someone)),
            7..=10 => self.play.next_timer(),
            11..=22 => self.choose_action(&offers(true, &self.play)),
            _ => None,
        };
        let awaited = offers(false, &self.play);
        let usual = unusual.or_else(|| self.choose_action(&awaited)).or_else(|| self.play.next_timer());
        usual
            .or_else(|| self.choose_action(&offers(true, &self.play)))
            .or_else(|| self.joiner().map(Input::Joined))
            .expect("the game is stuck: no legal move, no timer and nobody to wait for")
    }

    fn choose_action(&mut self, offers: &[(Seated, Offer<G::Action>)]) -> Option<GameInput<G>> {
        let (seated, offer) = self.random.pick(offers)?;
        let amount = offer.min.zip(offer.max).map(|(min, max)| match self.random.below(4) {
            0 => min,
            1 => max,
            _ => min + ((max - min) as f64 * self.random.fraction().powi(3)) as u64,
        });
        let action = amount.and_then(|amount| with_amount(offer, amount));
        Some(Input::Act(*seated, action.unwrap_or_else(|| offer.action.clone())))
    }

    /// A newcomer, or someone who left earlier, for the lowest free seat.
    fn joiner(&mut self) -> Option<Seated> {
        let players = self.play.players();
        let seat = (0..self.capacity).map(Seat).find(|seat| players.iter().all(|other| other.seat != *seat));
        let seat = seat.filter(|_| self.check.game.info().joinable_after_start)?;
        let returning = self.departed.pop_if(|_| self.random.below(2) == 0);
        Some(returning.map_or(self.play.newcomer(seat), |player| Seated { player, seat }))
    }

    fn pass_on_the_host(&mut self) {
        let players = self.play.players();
        if self.play.winners().is_none() && players.iter().all(|seated| seated.player != self.host) {
            self.host = players[0].player;
            self.step(Input::Host(self.host));
        }
    }

    /// Gives one input to the live game and to a restored copy, and says whether it was accepted.
    fn step(&mut self, input: GameInput<G>) -> bool {
        let before = json(self.play.state());
        let mut twin = self.play.restored();
        let result = self.play.input(input.clone());
        assert_eq!(result, twin.input(input.clone()), "{input:?} is decided differently from a snapshot");
        if let Err(rejection) = result {
            assert!(!matches!(input, Input::Act(..)), "{input:?} is listed but refused: {rejection}");
            assert_eq!(json(self.play.state()), before, "a refusal changed the state");
            return false;
        }
        assert_eq!(effects(&self.play), effects(&twin), "{input:?} is not deterministic");
        match input {
            Input::Left(seated) => {
                self.away.remove(&seated.player);
                self.departed.push(seated.player);
            }
            Input::Joined(Seated { player, .. })
                if self.witnesses.iter().all(|w| w.reader != Some(player)) =>
            {
                self.witnesses.push(Witness::new(Some(player), &self.setup));
            }
            _ => {}
        }
        self.moments.push(self.play.history().len());
        self.check_folds();
        self.check_secrecy();
        (self.check.invariant)(&self.play);
        true
    }

    fn check_folds(&mut self) {
        for (_, event) in self.play.table().events() {
            assert!(json(event)["type"].is_string(), "{event:?} has no `type`");
            self.check.game.apply(&mut self.folded, &stored(event));
            self.check.game.apply(&mut self.snapshot_and_tail, &stored(event));
        }
        let live = json(self.play.state());
        assert_eq!(json(&self.folded), live, "the fold of the events is not the live state");
        assert_eq!(json(&self.snapshot_and_tail), live, "a snapshot and its tail are not the live state");
        if self.random.below(8) == 0 {
            self.snapshot_and_tail = stored(self.play.state());
        }
    }

    fn check_secrecy(&mut self) {
        let game = &self.check.game;
        for witness in &mut self.witnesses {
            let newcomer = witness.is_new() && self.play.history().len() > self.play.table().events().len();
            let events = witness.catch_up(game, self.play.history());
            let seated = self.play.players().iter().find(|seated| Some(seated.player) == witness.reader);
            let viewer = Viewer::from(seated.copied());
            let seen = sight(game, self.play.state(), viewer);
            assert_eq!(seen, witness.sight(game, viewer), "{viewer:?} sees what no event told them");
            // A newcomer's backlog spans earlier deals, and someone who left may still be told of their own.
            let has_left = witness.reader.is_some() && seated.is_none();
            let text = if newcomer || has_left { seen.to_string() } else { format!("{seen}{events}") };
            for secret in (self.check.secrets)(self.play.state(), viewer) {
                assert!(!text.contains(&secret), "{viewer:?} is given the secret {secret} in {text}");
            }
        }
    }

    /// Tries one player's offers, and some actions that they were not offered, on copies of the game.
    fn check_offers(&mut self) {
        let seated = *self.random.pick(self.play.players()).expect("a player is seated");
        let offers = self.play.legal(seated.seat.0);
        let mut sample = offers.to_vec();
        self.random.shuffle(&mut sample);
        sample.truncate(8);
        for offer in &sample {
            let posted = serde_json::from_value(json(offer));
            let action =
                posted.unwrap_or_else(|error| panic!("{offer:?} cannot be posted as it is: {error}"));
            self.expect_accepted(seated, action);
            if let Some((min, max)) = offer.min.zip(offer.max) {
                with_amount(offer, max).into_iter().for_each(|most| self.expect_accepted(seated, most));
                let outside =
                    [min.checked_sub(1), max.checked_add(1), Some(u64::MAX).filter(|_| max < u64::MAX)];
                for action in outside.into_iter().flatten().filter_map(|amount| with_amount(offer, amount)) {
                    self.expect_refused(seated, action);
                }
            }
        }
        self.check_secret_actions(seated, &sample);
        self.ever_offered.extend(sample.into_iter().map(|offer| offer.action));
        for _ in 0..3 {
            let Some(action) = self.random.pick(&self.ever_offered).cloned() else { break };
            if !offers.iter().any(|offer| covers(offer, &action)) {
                self.expect_refused(seated, action);
            }
        }
        if offers.awaited().next().is_some() && self.random.below(16) == 0 {
            let bots = self.check.game.bots();
            let turn = Turn::new(&self.check.game, self.play.state(), seated, &offers);
            for mut bot in bots.names().filter_map(|name| bots.make(name)) {
                if let Some(action) = bot.choose(&turn, &mut self.random) {
                    self.expect_accepted(seated, action);
                }
            }
        }
    }

    fn expect_accepted(&self, seated: Seated, action: G::Action) {
        self.play.restored().act(seated.seat.0, action);
    }

    fn expect_refused(&mut self, seated: Seated, action: G::Action) {
        let before = json(self.play.state());
        let result = self.play.input(Input::Act(seated, action.clone()));
        let Err(rejection) = result else {
            panic!("{action:?} is not listed for {seated:?}, but is accepted")
        };
        assert!(!rejection.code.is_empty() && !rejection.message.is_empty(), "a refusal must say why");
        assert_eq!(json(self.play.state()), before, "a refusal changed the state");
    }

    fn check_secret_actions(&self, seated: Seated, offers: &[Offer<G::Action>]) {
        let game = &self.check.game;
        let others = self.play.players().iter().filter(|other| **other != seated).map(|other| Some(*other));
        for viewer in others.chain([None]).map(Viewer::from) {
            for action_type in &self.check.secret_actions {
                let mut appearances = Vec::new();
                for offer in offers.iter().filter(|offer| json(&offer.action)["type"] == *action_type) {
                    let mut copy = self.play.restored();
                    copy.act(seated.seat.0, offer.action.clone());
                    let events = copy.table().events();
                    if events.iter().any(|(audience, _)| !audience.includes(viewer.player())) {
                        let seen = visible_events::<G>(events, viewer.player());
                        appearances.push((seen, sight(game, copy.state(), viewer), json(&copy.timers())));
                    }
                }
                appearances.dedup();
                assert!(appearances.len() <= 1, "{viewer:?} can tell one `{action_type}` from another");
            }
        }
    }
}

fn effects<G: Game>(play: &Play<'_, G>) -> Value {
    json(&(play.table().events(), play.table().timer_changes(), play.winners()))
}

/// The offered action with another amount. The amount is the one field that holds the offer's `min`.
fn with_amount<A: crate::Data>(offer: &Offer<A>, amount: u64) -> Option<A> {
    let mut action = json(&offer.action);
    let field = amount_field(offer)?;
    action[field] = amount.into();
    serde_json::from_value(action).ok()
}

fn amount_field<A: crate::Data>(offer: &Offer<A>) -> Option<String> {
    let (action, min) = (json(&offer.action), offer.min?);
    let mut fields = action.as_object()?.iter().filter(|(_, value)| value.as_u64() == Some(min));
    let (name, _) = fields.next()?;
    fields.next().is_none().then(|| name.clone())
}

/// Whether the offer might stand for this action. One with an amount stands for its whole range.
fn covers<A: crate::Data>(offer: &Offer<A>, action: &A) -> bool {
    let (offered, action) = (json(&offer.action), json(action));
    let Some((min, max)) = offer.min.zip(offer.max) else { return offered == action };
    let amount = amount_field(offer).and_then(|field| action[field].as_u64());
    offered["type"] == action["type"] && amount.is_none_or(|amount| (min..=max).contains(&amount))
}
