use crate::{Game, Offers, Random, Seated, Viewer};

/// A player that is a program. It may remember earlier turns, but must cope with having forgotten them.
pub trait Bot<G: Game>: Send {
    /// Called when the table waits for this bot. `None` passes until something changes.
    fn choose(&mut self, turn: &Turn<'_, G>, random: &mut Random) -> Option<G::Action>;

    /// Shows the end of a simulated match to a bot that will play more of them.
    fn review(&mut self, _end: &Turn<'_, G>) {}
}

/// All that a bot is given: its own view and its legal actions, never the state.
pub struct Turn<'a, G: Game> {
    game: &'a G,
    state: &'a G::State,
    me: Seated,
    legal: &'a Offers<G::Action>,
}

/// A game's bots, by name.
pub struct Bots<G: Game>(Vec<(&'static str, MakeBot<G>)>);

/// Picks uniformly among the moves that the table is waiting for.
#[derive(Clone, Copy, Debug, Default)]
pub struct RandomBot;

type MakeBot<G> = Box<dyn Fn() -> Box<dyn Bot<G>> + Send + Sync>;

impl<'a, G: Game> Turn<'a, G> {
    #[inline]
    pub fn new(game: &'a G, state: &'a G::State, me: Seated, legal: &'a Offers<G::Action>) -> Self {
        Self { game, state, me, legal }
    }

    #[inline]
    pub fn game(&self) -> &'a G {
        self.game
    }

    #[inline]
    pub fn me(&self) -> Seated {
        self.me
    }

    /// Drawn on each call, so a bot that does not look pays nothing.
    #[inline]
    pub fn view(&self) -> G::View {
        self.game.view(self.state, Viewer::Player(self.me))
    }

    #[inline]
    pub fn legal(&self) -> &'a Offers<G::Action> {
        self.legal
    }
}

impl<G: Game> Bots<G> {
    /// Adds a bot, or replaces the one of that name. Each seat gets its own clone.
    #[must_use]
    pub fn with(mut self, name: &'static str, bot: impl Bot<G> + Clone + Sync + 'static) -> Self {
        self.0.retain(|(known, _)| *known != name);
        self.0.push((name, Box::new(move || Box::new(bot.clone()))));
        self
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.0.iter().map(|(name, _)| *name)
    }

    pub fn make(&self, name: &str) -> Option<Box<dyn Bot<G>>> {
        self.0.iter().find(|(known, _)| *known == name).map(|(_, make)| make())
    }
}

impl<G: Game> Default for Bots<G> {
    fn default() -> Self {
        Self(Vec::new()).with("random", RandomBot)
    }
}

impl<G: Game> Bot<G> for RandomBot {
    #[inline]
    fn choose(&mut self, turn: &Turn<'_, G>, random: &mut Random) -> Option<G::Action> {
        turn.legal().pick(random).cloned()
    }
}
