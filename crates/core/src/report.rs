use crate::{Game, Player, Timestamp};

/// Files that a game works out on request, away from the room's thread: a hand history, a ledger, the odds.
/// A report is made from a [`ViewerHistory`], so it cannot tell its reader a secret.
///
/// ```
/// # use parlor_core::{doc_example::*, testkit::*, *};
/// let reports = Reports::<Race>::default()
///     .with("total.txt", |_, seen| seen.view.total.to_string())
///     .with_history("events.txt", |_, seen| seen.history.len().to_string());
/// assert!(!reports.get("total.txt").unwrap().needs_history);
/// assert!(reports.get("events.txt").unwrap().needs_history);
/// ```
pub struct Reports<G: Game>(Vec<Report<G>>);

/// One file that a game can write.
///
/// ```
/// # use parlor_core::{doc_example::*, testkit::*, *};
/// let seen = new_race().act(0, Action::Add { amount: 2 }).viewer_history(0, &Options::default());
/// let write = Race.reports().get("total.txt").unwrap().write;
/// assert_eq!(write(&Race, &seen), "2");
/// ```
#[non_exhaustive]
pub struct Report<G: Game> {
    /// A file name. Its extension decides the media type.
    pub name: &'static str,
    pub needs_history: bool,
    pub write: fn(&G, &ViewerHistory<G>) -> String,
    /// See [`Reports::in_parts`].
    pub begins_part: Option<fn(&G::Event) -> bool>,
    /// See [`Reports::with_public`].
    pub is_public: bool,
}

/// All that one reader knows of a room at one moment: their view, and the events that they may see.
///
/// ```
/// # use parlor_core::{doc_example::*, testkit::*, *};
/// let mut play = new_race();
/// play.act(0, Action::Predict { wins: true }).act(0, Action::Add { amount: 2 });
/// let [anns, bobs] = [0, 1].map(|seat| play.viewer_history(seat, &Options::default()));
/// assert_eq!((anns.history.len(), bobs.history.len()), (2, 1));
/// ```
#[non_exhaustive]
pub struct ViewerHistory<G: Game> {
    /// The room's id.
    pub room: String,
    pub reader: Option<Player>,
    /// The players' names, indexed by [`Player`]. Users write them, so escape them for the file's format.
    pub names: Vec<String>,
    /// The options, as [`Game::public_options`] gives them.
    pub options: G::Options,
    pub view: G::View,
    /// The game's events that the reader may see, when the report needs them.
    pub history: Vec<(Timestamp, G::Event)>,
    /// The seats that have changed hands, oldest first. See [`person_at`](Self::person_at).
    pub hand_overs: Vec<HandOver>,
    /// Both are true, unless the report is written [in parts](Reports::in_parts).
    pub is_first_part: bool,
    pub is_last_part: bool,
}

/// The host gave the seat of `from` to the spectator `to`. An id stays with its seat, so the two people swapped ids.
///
/// ```
/// # use parlor_core::{doc_example::*, testkit::*, *};
/// let hand_over = HandOver::new(Player(1), Player(4), 12);
/// assert_eq!((hand_over.from, hand_over.to, hand_over.position), (Player(1), Player(4), 12));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct HandOver {
    pub from: Player,
    pub to: Player,
    /// How many events of the history came before it. It is `usize::MAX` for one in a later part of the report.
    pub position: usize,
}

impl HandOver {
    pub fn new(from: Player, to: Player, position: usize) -> Self {
        Self { from, to, position }
    }
}

impl<G: Game> Report<G> {
    fn new(name: &'static str, write: fn(&G, &ViewerHistory<G>) -> String) -> Self {
        Self { name, needs_history: false, write, begins_part: None, is_public: false }
    }
}

impl<G: Game> Reports<G> {
    /// Adds a report that reads only the view.
    #[must_use]
    pub fn with(mut self, name: &'static str, write: fn(&G, &ViewerHistory<G>) -> String) -> Self {
        self.0.push(Report::new(name, write));
        self
    }

    /// Adds a report that is the same for every reader. It is given a spectator's view and no names, and is
    /// written once for all who ask about that view.
    #[must_use]
    pub fn with_public(mut self, name: &'static str, write: fn(&G, &ViewerHistory<G>) -> String) -> Self {
        self.0.push(Report { is_public: true, ..Report::new(name, write) });
        self
    }

    /// Adds a report that is given the whole history at once. The server refuses it past 16 MB of events, so a
    /// game that can run long should use [`in_parts`](Self::in_parts).
    #[must_use]
    pub fn with_history(mut self, name: &'static str, write: fn(&G, &ViewerHistory<G>) -> String) -> Self {
        self.0.push(Report { needs_history: true, ..Report::new(name, write) });
        self
    }

    /// Adds a report that streams, however long the history is. `write` is called for one stretch of the history
    /// after another, and the texts are joined. The history is cut only before an event for which `begins_part`
    /// is true, and every stretch but the last holds such an event. The view is always that of the report's end.
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// let reports = Reports::<Race>::default().in_parts("marks.txt", |_| true, |_, seen| {
    ///     let heading = if seen.is_first_part { "Events: " } else { "" };
    ///     format!("{heading}{}", "x".repeat(seen.history.len()))
    /// });
    /// let seen = new_race().act(0, Action::Add { amount: 2 }).viewer_history(0, &Options::default());
    /// assert_eq!((reports.get("marks.txt").unwrap().write)(&Race, &seen), "Events: x");
    /// ```
    #[must_use]
    pub fn in_parts(
        mut self,
        name: &'static str,
        begins_part: fn(&G::Event) -> bool,
        write: fn(&G, &ViewerHistory<G>) -> String,
    ) -> Self {
        self.0.push(Report {
            needs_history: true,
            begins_part: Some(begins_part),
            ..Report::new(name, write)
        });
        self
    }

    pub fn get(&self, name: &str) -> Option<&Report<G>> {
        self.0.iter().find(|report| report.name == name)
    }
}

impl<G: Game> Default for Reports<G> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<G: Game> ViewerHistory<G> {
    /// Makes one with no names and no events.
    pub fn new(room: String, reader: Option<Player>, options: G::Options, view: G::View) -> Self {
        let (names, history, hand_overs) = Default::default();
        Self {
            room,
            reader,
            names,
            options,
            view,
            history,
            hand_overs,
            is_first_part: true,
            is_last_part: true,
        }
    }

    /// The present id of the person who was `player` when the event at this position of `history` happened.
    /// Pass it to [`name_of`](Self::name_of), or compare it with `reader`.
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// let mut seen = new_race().viewer_history(0, &Options::default());
    /// seen.hand_overs.push(HandOver::new(Player(1), Player(4), 12));
    /// assert_eq!(seen.person_at(Player(1), 11), Player(4));
    /// assert_eq!(seen.person_at(Player(1), 12), Player(1));
    /// ```
    pub fn person_at(&self, player: Player, position: usize) -> Player {
        let later = self.hand_overs.iter().filter(|hand_over| hand_over.position > position);
        later.fold(player, |id, &HandOver { from, to, .. }| match id {
            _ if id == from => to,
            _ if id == to => from,
            _ => id,
        })
    }

    /// The player's name, or "Player" if it is not known.
    ///
    /// ```
    /// # use parlor_core::{doc_example::*, testkit::*, *};
    /// let mut seen = ViewerHistory::<Race>::new("room".into(), None, Options::default(), new_race().public_view());
    /// seen.names.push("Ann".into());
    /// assert_eq!([seen.name_of(Player(0)), seen.name_of(Player(1))], ["Ann", "Player"]);
    /// ```
    pub fn name_of(&self, player: Player) -> &str {
        self.names.get(player.0 as usize).map_or("Player", String::as_str)
    }
}
