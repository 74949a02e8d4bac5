use std::collections::HashSet;

use serde_json::Value;

use super::witness::{Witness, sight, try_without_secret_options, visible_events};
use super::{Play, amounts, forks, json, stored};
use crate::{Fork, Game, Input, Offer, Player, Random, Seat, Seated, Turn, Viewer};

/// Plays a game at random, with illegal moves, timeouts and players who come and go, and checks that:
///
/// - the same seed and inputs decide the same events, also from a snapshot;
/// - the live state equals the fold of the stored events, and a snapshot plus the events after it;
/// - listed actions are accepted as they are, unlisted ones are refused, and a refusal changes nothing;
/// - a view holds nothing that its viewer's events and the [public options](Game::public_options) did not tell
///   them, except that a finished game may show its secret options;
/// - a fork holds nothing that a spectator did not know by the end, and plays on as soundly;
/// - the game always waits for a player or a timer, and its bots choose legal moves.
///
/// Only the game knows which of its facts are secret. [`secrets`](Self::secrets) and
/// [`secret_action`](Self::secret_action) extend the check to what is announced by mistake.
///
/// ```
/// # use parlor_core::{doc_example::*, testkit::*, *};
/// // `run` panics at the first fault that it finds.
/// Check::new(Race).options(Options { target: 21 }).effort(5, 40).secret_action("predict").run();
/// ```
pub struct Check<G: Game> {
    game: G,
    options: G::Options,
    matches: u64,
    steps: usize,
    views_reveal_options: bool,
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
            views_reveal_options: false,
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
    ///
    /// ```should_panic
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// // This fails, because every view of `Race` shows the target.
    /// Check::new(Race).secrets(|state, _viewer| vec![format!("\"target\":{}", state.target)]).run();
    /// ```
    #[must_use]
    pub fn secrets(self, secrets: impl Fn(&G::State, Viewer) -> Vec<String> + 'static) -> Self {
        Self { secrets: Box::new(secrets), ..self }
    }

    /// Lets views show something of the secret options during play without an event that tells it. The kit then
    /// finds leaks of those options only through [`secrets`](Self::secrets).
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// Check::new(Race).views_reveal_options().effort(2, 20).run();
    /// ```
    #[must_use]
    pub fn views_reveal_options(self) -> Self {
        Self { views_reveal_options: true, ..self }
    }

    /// The game's own assertions, run after every accepted input.
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// Check::new(Race).invariant(|play| assert!(play.state().total < 13)).effort(5, 40).run();
    /// ```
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
            let setups = [original.setup.clone(), original.spectators_setup().clone()];
            let forks = forks::checked(&self.game, setups, original.play.history(), &original.moments);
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
    /// The state that the public options set up, if they differ from the true ones.
    public_setup: Option<G::State>,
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
        Self::of(check, &options, play, random, *allowed.end())
    }

    fn forked(check: &'a Check<G>, fork: &Fork<G>, seed: u64) -> Self {
        let (options, mut seats) =
            (stored(&fork.options), Vec::from_iter(fork.seats.iter().map(|seat| seat.0)));
        seats.sort_unstable();
        let capacity = *check.game.seats(&options).expect("a fork's options are valid").end();
        assert!(seats.iter().all(|seat| *seat < capacity), "a fork has a seat that its options do not allow");
        let play = Play::before_start(&check.game, &options, &seats, seed);
        let mut forked = Self::of(check, &options, play, Random::from_number(!seed), capacity);
        forked.play.inherit(&fork.events);
        (forked.folded, forked.snapshot_and_tail) =
            (forked.play.state().clone(), stored(forked.play.state()));
        forked
    }

    fn of(
        check: &'a Check<G>,
        options: &G::Options,
        play: Play<'a, G>,
        random: Random,
        capacity: u8,
    ) -> Self {
        let setup = play.state().clone();
        let public = check.game.public_options(options);
        let public_setup = (!check.views_reveal_options && json(&public) != json(options))
            .then(|| try_without_secret_options(|| check.game.setup(&public, play.players())))
            .flatten();
        let readers = play.players().iter().map(|seated| Some(seated.player)).chain([None]);
        Self {
            check,
            random,
            capacity,
            folded: setup.clone(),
            snapshot_and_tail: stored(&setup),
            witnesses: readers.map(|reader| Witness::new(reader, &setup, public_setup.as_ref())).collect(),
            setup,
            public_setup,
            ever_offered: Vec::new(),
            host: play.players()[0].player,
            away: HashSet::new(),
            departed: Vec::new(),
            moments: Vec::new(),
            play,
        }
    }

    /// The state before any event, as far as a spectator knows it at the end of the match.
    fn spectators_setup(&self) -> &G::State {
        let is_still_secret = |it: &Witness<G>| it.reader.is_none() && it.without_secret_options.is_some();
        self.public_setup
            .as_ref()
            .filter(|_| self.witnesses.iter().any(is_still_secret))
            .unwrap_or(&self.setup)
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
            23..=24 if self.check.game.info().seats_change => {
                self.free_seat().map(|to| Input::Moved(someone, to))
            }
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
        let mut fields = amounts::fields(offer);
        if fields.len() > 1 {
            let listed = self.play.legal(seated.seat.0);
            fields.retain(|field| self.keeps_range(*seated, offer, field, &listed));
        }
        let action = match (&fields[..], amount) {
            ([field], Some(amount)) => amounts::with_amount(offer, field, amount),
            _ => None,
        };
        Some(Input::Act(*seated, action.unwrap_or_else(|| offer.action.clone())))
    }

    /// A newcomer, or someone who left earlier, for the lowest free seat.
    fn free_seat(&self) -> Option<Seat> {
        (0..self.capacity).map(Seat).find(|seat| self.play.players().iter().all(|other| other.seat != *seat))
    }

    fn joiner(&mut self) -> Option<Seated> {
        let seat = self.free_seat().filter(|_| self.check.game.info().joinable_after_start)?;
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
        let mut restored = self.play.restored();
        let result = self.play.input(input.clone());
        assert_eq!(result, restored.input(input.clone()), "{input:?} is decided differently from a snapshot");
        if let Err(rejection) = result {
            assert!(!matches!(input, Input::Act(..)), "{input:?} is listed but refused: {rejection}");
            assert_eq!(json(self.play.state()), before, "a refusal changed the state");
            return false;
        }
        assert_eq!(effects(&self.play), effects(&restored), "{input:?} is not deterministic");
        match input {
            Input::Left(seated) => {
                self.away.remove(&seated.player);
                self.departed.push(seated.player);
            }
            Input::Joined(Seated { player, .. })
                if self.witnesses.iter().all(|w| w.reader != Some(player)) =>
            {
                self.witnesses.push(Witness::new(Some(player), &self.setup, self.public_setup.as_ref()));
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
            witness.check(game, viewer, &seen, self.play.winners().is_some());
            // The events are not searched for two readers. A newcomer's include earlier deals, whose public
            // cards may be secret now, and someone who left may still be told their own secrets.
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
        let may_await = self.check.game.may_await(self.play.state(), seated);
        assert!(may_await || offers.awaited().next().is_none(), "`may_await` denies what `legal` lists");
        let mut sample = offers.to_vec();
        self.random.shuffle(&mut sample);
        sample.truncate(8);
        for offer in &sample {
            let posted = serde_json::from_value(json(offer));
            let action =
                posted.unwrap_or_else(|error| panic!("{offer:?} cannot be posted as it is: {error}"));
            self.expect_accepted(seated, action);
            self.check_range(seated, offer, &offers);
        }
        self.check_secret_actions(seated, &sample);
        self.ever_offered.extend(sample.into_iter().map(|offer| offer.action));
        for _ in 0..3 {
            let Some(action) = self.random.pick(&self.ever_offered).cloned() else { break };
            if !offers.iter().any(|offer| amounts::might_list(offer, &action)) {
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

    /// The largest amount must be accepted, and those outside the range refused. Where several fields could be
    /// the amount, that must hold for at least one of them.
    fn check_range(&mut self, seated: Seated, offer: &Offer<G::Action>, listed: &[Offer<G::Action>]) {
        match &amounts::fields(offer)[..] {
            [] => {}
            [field] => {
                let largest = offer.max.and_then(|max| amounts::with_amount(offer, field, max));
                largest.into_iter().for_each(|action| self.expect_accepted(seated, action));
                for action in amounts::outside(offer, field, listed) {
                    self.expect_refused(seated, action);
                }
            }
            fields => assert!(
                fields.iter().any(|field| self.keeps_range(seated, offer, field, listed)),
                "{offer:?} has no field in which `max` is accepted and amounts outside the range are refused"
            ),
        }
    }

    fn keeps_range(
        &self,
        seated: Seated,
        offer: &Offer<G::Action>,
        field: &str,
        listed: &[Offer<G::Action>],
    ) -> bool {
        let is_accepted = |action| self.play.restored().input(Input::Act(seated, action)).is_ok();
        offer.max.and_then(|max| amounts::with_amount(offer, field, max)).is_some_and(is_accepted)
            && !amounts::outside(offer, field, listed).into_iter().any(is_accepted)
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
