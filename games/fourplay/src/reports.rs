use parlor_core::{DailyResult, Reports, ViewerHistory};
use serde_json::json;

use crate::{Event, Fourplay, Scoring};

pub(crate) fn all() -> Reports<Fourplay> {
    let par = |game: &Fourplay, seen: &ViewerHistory<Fourplay>| {
        json!({ "par": game.par(seen.view.start) }).to_string()
    };
    Reports::default().with_public("par.json", par).with_history(DailyResult::REPLAY, replay)
}

/// Writes the swaps that led to the team's best board.
fn replay(_: &Fourplay, seen: &ViewerHistory<Fourplay>) -> String {
    let best =
        seen.history.iter().rposition(|(_, event)| matches!(event, Event::BestReached { .. })).unwrap_or(0);
    let (mut board, mut scoring, mut swaps) = (seen.view.start, Scoring::default(), Vec::new());
    for (_, event) in &seen.history[..best] {
        match *event {
            Event::Swapped { from, to, .. } => {
                board.swap(from, to);
                swaps.push(json!({ "from": from, "to": to, "score": scoring.score() }));
            }
            Event::Scored { score, ref formed, ref broken } => {
                scoring.change(formed, broken);
                swaps.last_mut().into_iter().for_each(|swap| swap["score"] = score.into());
            }
            _ => {}
        }
    }
    json!({ "start": seen.view.start, "swaps": swaps, "board": board, "words": scoring.words() }).to_string()
}
