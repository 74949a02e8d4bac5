use crate::{Game, Offers, Random, Seated, Viewer};

/// A player that is a program. It may remember earlier turns, but must cope with having forgotten them.
///
/// ```
/// # use parlor_core::{doc_example::*, testkit::*, *};
/// #[derive(Clone)]
/// struct Greedy;
///
/// impl Bot<Race> for Greedy {
///     fn choose(&mut self, turn: &Turn<'_, Race>, _: &mut Random) -> Option<Action> {
///         let view = turn.view();
///         Some(Action::Add { amount: (view.target - view.total).min(3) })
///     }
/// }
///
/// let play = new_race();
/// let legal = play.legal(0);
/// let choice = Greedy.choose(&Turn::new(&Race, play.state(), ANN, &legal), &mut Random::from_number(1));
/// assert_eq!(choice, Some(Action::Add { amount: 3 }));
/// ```
pub trait Bot<G: Game>: Send {
    /// Chooses a move when the game is waiting for this bot. After `None`, the bot is asked again only once
    /// something has changed.
    fn choose(&mut self, turn: &Turn<'_, G>, random: &mut Random) -> Option<G::Action>;

    /// Shows the end of a simulated match to a bot that will play more of them.
    fn review(&mut self, _end: &Turn<'_, G>) {}

    /// The simulator calls [`RandomBot`] directly, so that the compiler can merge it with the rules.
    #[doc(hidden)]
    fn is_random_bot(&self) -> bool {
        false
    }
}

/// All that a bot is given: its own view and its legal actions, never the state.
///
/// ```
/// # use parlor_core::{doc_example::*, testkit::*, *};
/// let play = new_race();
/// let legal = play.legal(0);
/// let turn = Turn::new(&Race, play.state(), ANN, &legal);
/// assert_eq!((turn.game().info().id, turn.me()), ("race", ANN));
/// assert_eq!((turn.view().total, turn.legal().awaited().count()), (0, 3));
/// ```
pub struct Turn<'a, G: Game> {
    game: &'a G,
    state: &'a G::State,
    me: Seated,
    legal: &'a Offers<G::Action>,
}

/// A game's bots, by name.
///
/// ```
/// # use parlor_core::{doc_example::*, testkit::*, *};
/// let bots = Bots::<Race>::default().with("strong", SearchBot::new(500));
/// assert_eq!(Vec::from_iter(bots.names()), ["random", "strong"]);
/// assert!(bots.make("strong").is_some() && bots.make("perfect").is_none());
/// ```
pub struct Bots<G: Game>(Vec<(&'static str, MakeBot<G>)>);

/// A bot that picks uniformly among the moves that the game is waiting for.
///
/// ```
/// # use parlor_core::{doc_example::*, testkit::*, *};
/// let mut play = new_race();
/// let legal = play.legal(0);
/// let choice = RandomBot.choose(&Turn::new(&Race, play.state(), ANN, &legal), &mut Random::from_number(1));
/// play.act(0, choice.unwrap());
/// assert!((1..=3).contains(&play.state().total));
/// ```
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

    /// Makes the bot's view. It is made anew on each call, so that a bot that needs no view does not pay for
    /// one.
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
    #[inline(always)]
    fn choose(&mut self, turn: &Turn<'_, G>, random: &mut Random) -> Option<G::Action> {
        turn.legal().pick(random).cloned()
    }

    fn is_random_bot(&self) -> bool {
        true
    }
}
