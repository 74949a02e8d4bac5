//! What parses is played, since that is where an absurd number does its harm.

use parlor_core::{Game, Input, Offers, Player, Random, Seat, Seated, Table, Timestamp, Viewer};

const MOVES_PER_GAME: usize = 60;

struct Match<'a, G: Game> {
    game: &'a G,
    table: Table<G>,
    players: Vec<Seated>,
    moves: usize,
}

/// Plays a few moves under each mutant of the options that the game accepts.
pub fn options<G: Game>(game: &G, samples: &[impl AsRef<[u8]>], mutants: usize) {
    let mut random = Random::from_number(1);
    crate::text(samples, mutants, |text| {
        let started = serde_json::from_str(text).ok().and_then(|it| Match::start(game, &it, &mut random));
        started.map(|mut playing| (0..8).for_each(|_| playing.move_on(&mut random))).is_some()
    });
}

/// Has every player try each mutant of an action, at all sorts of moments of games with these options.
pub fn actions<G: Game>(game: &G, options: &str, samples: &[&str], mutants: usize) {
    let (options, mut random) =
        (serde_json::from_str(options).expect("the options parse"), Random::from_number(1));
    let start = |random: &mut Random| Match::start(game, &options, random).expect("the game starts");
    let mut playing = start(&mut random);
    crate::text(samples, mutants, |text| {
        let Ok(action) = serde_json::from_str::<G::Action>(text) else { return false };
        if playing.is_over() {
            playing = start(&mut random);
        }
        playing
            .players
            .clone()
            .into_iter()
            .for_each(|player| playing.play(Input::Act(player, action.clone())));
        playing.move_on(&mut random);
        true
    });
}

impl<'a, G: Game> Match<'a, G> {
    fn start(game: &'a G, options: &G::Options, random: &mut Random) -> Option<Self> {
        let mut counts = Vec::from_iter(game.seats(options).ok()?);
        random.shuffle(&mut counts);
        counts.into_iter().find_map(|count| Self::start_with(game, options, count, random))
    }

    fn start_with(game: &'a G, options: &G::Options, count: u8, random: &mut Random) -> Option<Self> {
        let players =
            Vec::from_iter((0..count).map(|it| Seated { player: Player(it.into()), seat: Seat(it) }));
        let mut table =
            Table::new(game.setup(options, &players), Random::from_number(random.below(u32::MAX).into()));
        for input in [Input::Host(Player(0)), Input::Start] {
            table.play(game, input, Timestamp(0)).ok()?;
        }
        Some(Self { game, table, players, moves: 0 })
    }

    fn is_over(&self) -> bool {
        self.moves >= MOVES_PER_GAME || self.table.winners().is_some()
    }

    fn play(&mut self, input: Input<G::Action, G::Timer>) {
        if !self.is_over() && self.table.play(self.game, input, Timestamp(0)).is_ok() {
            let view = self.game.view(self.table.state(), Viewer::Player(self.players[0]));
            serde_json::to_string(&view).expect("a view is JSON");
        }
    }

    fn move_on(&mut self, random: &mut Random) {
        let moves = self.players.iter().filter_map(|&player| {
            let mut offers = Offers::default();
            self.game.legal(self.table.state(), player, &mut offers);
            Some(Input::Act(player, random.pick(&Vec::from_iter(offers.awaited()))?.action.clone()))
        });
        moves.last().into_iter().for_each(|input| self.play(input));
        self.moves += 1;
    }
}
