//! Plays the options and actions that parse, because an extreme number does its harm only when it is used.
//!
//! Each game's randomness follows from the input alone, so an input that fails once fails again.

use parlor_core::{Game, Input, Offers, Player, Random, Seat, Seated, Table, Timestamp, Viewer};

/// This many steps take a game of hold'em past its first hand.
const STEPS: u32 = 24;

struct RunningGame<'a, G: Game> {
    game: &'a G,
    table: Table<G>,
    players: Vec<Seated>,
    timers: Vec<(G::Timer, Timestamp)>,
    now: Timestamp,
}

pub(crate) fn play_options<G: Game>(game: &G, text: &str) -> bool {
    let Ok(options) = serde_json::from_str(text) else { return false };
    let mut random = random_for(text);
    let Some(mut running) = RunningGame::start(game, &options, &mut random) else { return false };
    (0..STEPS).for_each(|_| running.step(&mut random));
    true
}

pub(crate) fn play_actions<G: Game>(game: &G, all_options: &[G::Options], text: &str) -> bool {
    let actions = serde_json::Deserializer::from_str(text).into_iter::<G::Action>();
    let Ok(actions) = actions.collect::<Result<Vec<_>, _>>() else { return false };
    let mut random = random_for(text);
    for options in all_options {
        let mut running = RunningGame::start(game, options, &mut random).expect("the game starts");
        (0..random.below(STEPS)).for_each(|_| running.step(&mut random));
        // Each action is tried at several moments, since most are legal at only a few.
        for action in actions.iter().cycle().take(actions.len().max(4)) {
            for player in running.players.clone() {
                running.play(Input::Act(player, action.clone()));
            }
            running.step(&mut random);
        }
    }
    !actions.is_empty()
}

fn random_for(text: &str) -> Random {
    Random::from_number(text.bytes().map(u64::from).sum())
}

impl<'a, G: Game> RunningGame<'a, G> {
    fn start(game: &'a G, options: &G::Options, random: &mut Random) -> Option<Self> {
        let mut counts = Vec::from_iter(game.seats(options).ok()?);
        random.shuffle(&mut counts);
        counts.into_iter().find_map(|count| Self::start_with(game, options, count, random))
    }

    fn start_with(game: &'a G, options: &G::Options, count: u8, random: &mut Random) -> Option<Self> {
        let players =
            Vec::from_iter((0..count).map(|it| Seated { player: Player(it.into()), seat: Seat(it) }));
        let table =
            Table::new(game.setup(options, &players), Random::from_number(random.below(u32::MAX).into()));
        let mut running = Self { game, table, players, timers: Vec::new(), now: Timestamp(0) };
        (running.play(Input::Host(Player(0))) && running.play(Input::Start)).then_some(running)
    }

    /// Says whether the input was accepted.
    fn play(&mut self, input: Input<G::Action, G::Timer>) -> bool {
        if self.table.winners().is_some() || self.table.play(self.game, input, self.now).is_err() {
            return false;
        }
        self.table.update_timers(&mut self.timers);
        let view = self.game.view(self.table.state(), Viewer::Player(self.players[0]));
        serde_json::to_string(&view).expect("a view is JSON");
        true
    }

    /// Makes a random legal move, or fires the next timer if nobody has one.
    fn step(&mut self, random: &mut Random) {
        let moves = self.players.iter().filter_map(|&player| {
            let mut offers = Offers::default();
            self.game.legal(self.table.state(), player, &mut offers);
            Some(Input::Act(player, offers.pick(random)?.clone()))
        });
        if let Some(input) = moves.last().or_else(|| self.next_timer()) {
            self.play(input);
        }
    }

    fn next_timer(&mut self) -> Option<Input<G::Action, G::Timer>> {
        let soonest = (0..self.timers.len()).min_by_key(|index| self.timers[*index].1)?;
        let (timer, due) = self.timers.remove(soonest);
        self.now = self.now.max(due);
        Some(Input::Timer(timer))
    }
}
