use serde_json::Value;

use super::json;
use crate::{Audience, Fork, Game};

/// Makes the fork at each moment of a finished match, and checks that a spectator could make the same one.
///
/// `states` are the true setup and the spectator's. A moment is a length of `history`. Each fork that is
/// returned has the events that it keeps added to its own.
pub(super) fn checked<G: Game>(
    game: &G,
    mut states: [G::State; 2],
    history: &[(Audience, G::Event)],
    moments: &[usize],
) -> Vec<Fork<G>> {
    let fold = |[whole, public]: &mut [G::State; 2], events: &[(Audience, G::Event)]| {
        for (audience, event) in events {
            game.apply(whole, event);
            if audience.includes(None) {
                game.apply(public, event);
            }
        }
    };
    let mut ends = states.clone();
    fold(&mut ends, history);
    let (mut forks, mut folded) = (Vec::new(), 0);
    for &moment in moments {
        fold(&mut states, &history[folded..moment]);
        folded = moment;
        let [fork, public] = [0, 1].map(|index| game.fork(&states[index], &ends[index]));
        let alike = fork.as_ref().map(content) == public.as_ref().map(content);
        assert!(alike, "a fork holds what no spectator knew: {:?}", fork.as_ref().map(content));
        let Some(mut fork) = fork else { continue };
        let seen = history[..moment].iter().filter(|(audience, _)| audience.includes(None));
        let kept = seen.filter(|(_, event)| fork.keeps.is_some_and(|keeps| keeps(event)));
        fork.events.extend(kept.map(|(_, event)| (None, event.clone())));
        forks.push(fork);
    }
    forks
}

fn content<G: Game>(fork: &Fork<G>) -> Value {
    json(&(&fork.options, &fork.seats, &fork.events))
}
