use serde_json::Value;

use super::{json, stored};
use crate::{Audience, Game, Offers, Player, Viewer};

/// The state as one reader could rebuild it, from only the events addressed to them. It differs
/// from the true state in exactly the secrets of others, so it must give that reader the same bytes.
pub(super) struct Witness<G: Game> {
    pub reader: Option<Player>,
    state: G::State,
    folded: usize,
}

impl<G: Game> Witness<G> {
    pub fn new(reader: Option<Player>, setup: &G::State) -> Self {
        Self { reader, state: setup.clone(), folded: 0 }
    }

    pub fn is_new(&self) -> bool {
        self.folded == 0
    }

    /// Folds what is new in the history, and gives the part of it that the reader sees.
    pub fn catch_up(&mut self, game: &G, history: &[(Audience, G::Event)]) -> Value {
        let unread = &history[self.folded..];
        self.folded = history.len();
        for (_, event) in unread.iter().filter(|(audience, _)| audience.includes(self.reader)) {
            game.apply(&mut self.state, &stored(event));
        }
        visible_events::<G>(unread, self.reader)
    }

    pub fn sight(&self, game: &G, viewer: Viewer) -> Value {
        sight(game, &self.state, viewer)
    }
}

/// All that the engine derives from a state for one viewer.
pub(super) fn sight<G: Game>(game: &G, state: &G::State, viewer: Viewer) -> Value {
    let mut offers = Offers::default();
    let decision = viewer.seated().map(|seated| {
        game.legal(state, seated, &mut offers);
        game.decision(state, seated)
    });
    json(&(game.view(state, viewer), offers, decision))
}

pub(super) fn visible_events<G: Game>(events: &[(Audience, G::Event)], reader: Option<Player>) -> Value {
    events.iter().filter(|(audience, _)| audience.includes(reader)).map(|(_, event)| json(event)).collect()
}
