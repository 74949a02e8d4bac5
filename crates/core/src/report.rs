use crate::{Game, Player, Timestamp};

/// Files that a game works out on request, away from the room's thread: a hand history, a ledger, the odds.
/// A report is made from a [`Recollection`], so it cannot tell its reader a secret.
pub struct Reports<G: Game>(Vec<Report<G>>);

#[non_exhaustive]
pub struct Report<G: Game> {
    /// A file name. Its extension decides the media type.
    pub name: &'static str,
    pub needs_history: bool,
    pub write: fn(&G, &Recollection<G>) -> String,
}

/// All that one reader knows of a room at one moment.
#[non_exhaustive]
pub struct Recollection<G: Game> {
    /// The room's id.
    pub room: String,
    pub reader: Option<Player>,
    /// Indexed by [`Player`]. They are users' text, so escape them for the file's format.
    pub names: Vec<String>,
    /// As [`Game::public_options`] gives them.
    pub options: G::Options,
    pub view: G::View,
    /// The game's events that the reader may see, when the report needs them.
    pub history: Vec<(Timestamp, G::Event)>,
}

impl<G: Game> Reports<G> {
    /// A report that reads only the view.
    #[must_use]
    pub fn with(mut self, name: &'static str, write: fn(&G, &Recollection<G>) -> String) -> Self {
        self.0.push(Report { name, needs_history: false, write });
        self
    }

    #[must_use]
    pub fn with_history(mut self, name: &'static str, write: fn(&G, &Recollection<G>) -> String) -> Self {
        self.0.push(Report { name, needs_history: true, write });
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

impl<G: Game> Recollection<G> {
    /// With no names and no history.
    pub fn new(room: String, reader: Option<Player>, options: G::Options, view: G::View) -> Self {
        Self { room, reader, names: Vec::new(), options, view, history: Vec::new() }
    }

    pub fn name_of(&self, player: Player) -> &str {
        self.names.get(player.0 as usize).map_or("Player", String::as_str)
    }
}
