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
    /// The seats that changed hands during `history`, oldest first. See [`person_at`](Self::person_at).
    pub hand_overs: Vec<HandOver>,
}

/// The host gave the seat of `from` to the spectator `to`. An id stays with its seat, so the two people swapped ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct HandOver {
    pub from: Player,
    pub to: Player,
    /// How many events of the history came before it.
    pub position: usize,
}

impl HandOver {
    pub fn new(from: Player, to: Player, position: usize) -> Self {
        Self { from, to, position }
    }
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
        Self { room, reader, names: Vec::new(), options, view, history: Vec::new(), hand_overs: Vec::new() }
    }

    /// The present id of the person who was `player` when the event at this position of `history` happened.
    /// Pass it to [`name_of`](Self::name_of), or compare it with `reader`.
    pub fn person_at(&self, player: Player, position: usize) -> Player {
        let later = self.hand_overs.iter().filter(|hand_over| hand_over.position > position);
        later.fold(player, |id, &HandOver { from, to, .. }| match id {
            _ if id == from => to,
            _ if id == to => from,
            _ => id,
        })
    }

    pub fn name_of(&self, player: Player) -> &str {
        self.names.get(player.0 as usize).map_or("Player", String::as_str)
    }
}
