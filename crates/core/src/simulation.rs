use crate::{Game, Seated};

/// How the simulator plays a game and reports on it. The default suits most.
///
/// ```
/// # use parlor_core::{doc_example::*, testkit::*, *};
/// let simulation = Simulation::<Race>::default().options(Options { target: 21 }).players(2).batch(100);
/// assert_eq!((simulation.options.target, simulation.players, simulation.batch), (21, Some(2), 100));
/// assert!(simulation.ends_at_once().ends_at_once);
/// ```
#[non_exhaustive]
pub struct Simulation<G: Game> {
    pub options: G::Options,
    /// How many `random` bots play when none are named. The default is the fewest that the options allow.
    pub players: Option<u8>,
    /// Bots remember within a batch of this many matches, and one thread plays each batch.
    pub batch: u64,
    /// Whether [`Input::End`](crate::Input::End) follows the start at once. A game that postpones its end then
    /// plays one round.
    pub ends_at_once: bool,
    pub score: Option<Score<G>>,
    /// Completes a sentence that starts with the player's name. The default is the action's JSON.
    pub narrate: Option<Narration<G>>,
}

/// What a player's score is called, and how to read it from a finished match.
pub type Score<G> = (&'static str, fn(&<G as Game>::State, Seated) -> i64);
pub type Narration<G> = fn(&<G as Game>::Action, &mut String);

impl<G: Game> Simulation<G> {
    #[must_use]
    pub fn options(self, options: G::Options) -> Self {
        Self { options, ..self }
    }

    #[must_use]
    pub fn players(self, count: u8) -> Self {
        Self { players: Some(count), ..self }
    }

    #[must_use]
    pub fn batch(self, matches: u64) -> Self {
        Self { batch: matches, ..self }
    }

    #[must_use]
    pub fn ends_at_once(self) -> Self {
        Self { ends_at_once: true, ..self }
    }

    /// Names a score, and says how to read it from a finished match. The simulator reports its mean.
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// let simulation = Simulation::<Race>::default().score("total", |state, _| state.total as i64);
    /// let (name, read) = simulation.score.unwrap();
    /// assert_eq!((name, read(new_race().act(0, Action::Add { amount: 2 }).state(), ANN)), ("total", 2));
    /// ```
    #[must_use]
    pub fn score(self, name: &'static str, read: fn(&G::State, Seated) -> i64) -> Self {
        Self { score: Some((name, read)), ..self }
    }

    /// Sets how the simulator describes an action, after the player's name.
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// let simulation = Simulation::<Race>::default().narrate(|action, text| match action {
    ///     Action::Add { amount } => *text += &format!("adds {amount}"),
    ///     Action::Predict { .. } => *text += "predicts",
    /// });
    /// let mut text = "Ann ".to_owned();
    /// simulation.narrate.unwrap()(&Action::Add { amount: 2 }, &mut text);
    /// assert_eq!(text, "Ann adds 2");
    /// ```
    #[must_use]
    pub fn narrate(self, narration: Narration<G>) -> Self {
        Self { narrate: Some(narration), ..self }
    }
}

impl<G: Game> Default for Simulation<G> {
    fn default() -> Self {
        let options = G::Options::default();
        Self { options, players: None, batch: 32, ends_at_once: false, score: None, narrate: None }
    }
}
