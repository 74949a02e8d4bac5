use std::panic::{AssertUnwindSafe, catch_unwind};

use serde_json::Value;

use super::{json, stored};
use crate::{Audience, Game, Offers, Player, Viewer};

/// The state as one reader could rebuild it, from only the events addressed to them. It lacks exactly the
/// secrets of others, so it must give that reader the same view as the true state does.
pub(super) struct Witness<G: Game> {
    pub reader: Option<Player>,
    state: G::State,
    /// The same events on a state that was set up with the public options. It is `None` if no option is secret.
    pub without_secret_options: Option<G::State>,
    folded: usize,
}

impl<G: Game> Witness<G> {
    pub fn new(reader: Option<Player>, setup: &G::State, public_setup: Option<&G::State>) -> Self {
        Self { reader, state: setup.clone(), without_secret_options: public_setup.cloned(), folded: 0 }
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
            self.without_secret_options = self.without_secret_options.take().and_then(|mut state| {
                try_without_secret_options(|| game.apply(&mut state, event)).map(|()| state)
            });
        }
        visible_events::<G>(unread, self.reader)
    }

    /// Checks `seen`, which is the viewer's [`sight`] of the true state.
    pub fn check(&mut self, game: &G, viewer: Viewer, seen: &Value, is_finished: bool) {
        assert_eq!(*seen, sight(game, &self.state, viewer), "{viewer:?} sees what no event told them");
        let Some(state) = &self.without_secret_options else { return };
        match try_without_secret_options(|| sight(game, state, viewer)) {
            // A finished game may reveal its options, such as the answer to a riddle.
            Some(public) if !is_finished || public == *seen => assert_eq!(
                *seen, public,
                "{viewer:?} sees something of the secret options that no event told them. If that is meant, \
                 announce it in an event, or call `Check::views_reveal_options`"
            ),
            _ => self.without_secret_options = None,
        }
    }
}

/// A room never runs the rules on the public options, so a sound game may panic on them.
pub(super) fn try_without_secret_options<T>(run: impl FnOnce() -> T) -> Option<T> {
    let result = catch_unwind(AssertUnwindSafe(run));
    result
        .inspect_err(|_| println!("the rules need the secret options, so leaks of those are not checked"))
        .ok()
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
