//! A hand's events in PHH's notation, which has no fold out of turn, no second board and no pot-limit hi/lo.
//!
//! Each action is replayed as it is written, so a file never plays out to stacks other than the table's.

use parlor_core::Seat;

use super::amounts::Amounts;
use super::seen_hands::SeenHand;
use crate::history::replay::Replay;
use crate::history::reword;
use crate::history::stakes::Stakes;
use crate::history::step::{Step, label};
use crate::seat_set::SeatSet;
use crate::{Card, Event};

const LEFT: &str = "A player left out of turn, which PHH cannot express.";
const RUN_TWICE: &str = "The board was run twice, which PHH cannot express.";
const DOUBLE_BOARD: &str = "The hand had two boards, which PHH cannot express.";
const LOW: &str = "A low hand won half a pot, and PHH has no pot-limit Omaha hi/lo.";
const OTHER: &str = "PHH cannot express this hand.";

struct Transcript {
    replay: Replay,
    actions: Vec<String>,
    /// Those who left out of turn, by their place in the file. They fold when their turn comes.
    leavers: SeatSet,
    /// The position of the first action that differs from what happened at the table, and the reason.
    first_deviation: Option<(usize, &'static str)>,
    refused: bool,
    has_low: bool,
}

/// The actions. If the last of them had to become comments, also the reason.
pub(super) fn write(
    hand: &SeenHand<'_>,
    stakes: &Stakes,
    amounts: Amounts<'_>,
) -> (Vec<String>, Option<&'static str>) {
    let replay = Replay::new(stakes, Default::default());
    let mut transcript = Transcript {
        replay,
        actions: Vec::new(),
        leavers: SeatSet::default(),
        first_deviation: None,
        refused: false,
        has_low: false,
    };
    let places = || (0..).map(Seat).zip(hand.seats());
    let place = |seat| places().find(|&(_, at)| at == seat).map_or(seat, |(place, _)| place);
    for (place, seat) in places() {
        let unseen = hand.start.variant.hole_cards() - hand.end[seat].cards.len();
        transcript.push(format!(
            "d dh {} {}{}",
            label(place),
            joined(&hand.end[seat].cards),
            "??".repeat(unseen)
        ));
    }
    if hand.start.is_bomb_pot {
        transcript.push("# a bomb pot: everyone checks to the flop".to_owned());
        while let Some(seat) = transcript.replay.hand.turn().filter(|_| !transcript.refused) {
            transcript.push(format!("{} cc", label(seat)));
        }
    }
    if hand.start.has_double_board() {
        transcript.note_deviation(DOUBLE_BOARD);
    }
    transcript.has_low = hand.events.iter().any(|event| matches!(event, Event::Won { low: true, .. }));
    hand.events.iter().for_each(|event| transcript.note(event, place));

    let complete = !transcript.refused && transcript.replay.finish();
    // PHH would read a second board's cards as the first's, and all-in hands that it knows as shown.
    let is_misread = transcript.has_low || hand.start.has_double_board();
    let agrees = complete
        && !is_misread
        && places().all(|(place, seat)| transcript.replay.hand[place].stack == hand.end[seat].stack);
    let cut = (!agrees).then(|| transcript.first_deviation.unwrap_or((stakes.players.len(), OTHER)));
    let mut actions = transcript.actions;
    if let Some((kept, _)) = cut {
        actions[kept..].iter_mut().filter(|it| !it.starts_with('#')).for_each(|it| it.insert_str(0, "# "));
    }
    actions.extend(hand.later_events.iter().filter_map(|event| match event {
        Event::Shown { seat, cards } => Some(format!("# {} shows {}", label(place(*seat)), joined(cards))),
        Event::WouldHaveCome { cards, .. } => Some(format!("# would have come: {}", joined(cards))),
        Event::SevenDeucePaid { from, to, amount } => Some(format!(
            "# for the seven-deuce, {} pays {} {amount}",
            label(place(*from)),
            label(place(*to))
        )),
        _ => None,
    }));
    let in_unit = |action: &String| match action.contains(" cbr ") || action.contains(" pays ") {
        true => reword(action, |chips| amounts.number(chips)),
        false => action.clone(),
    };
    let actions = actions.iter().map(in_unit).collect();
    (actions, cut.map(|(_, reason)| reason))
}

impl Transcript {
    fn note(&mut self, event: &Event, place: impl Fn(Seat) -> Seat) {
        let who = |seat| label(place(seat));
        if self.has_low && matches!(event, Event::Shown { .. } | Event::Mucked { .. }) {
            self.note_deviation(LOW);
        }
        let action = match *event {
            Event::Folded { seat, .. } if self.replay.hand.turn() != Some(place(seat)) => {
                self.leavers = self.leavers.with(place(seat));
                self.note_deviation(LEFT);
                format!("# {} leaves the table", who(seat))
            }
            Event::Folded { seat, .. } => format!("{} f", who(seat)),
            Event::Checked { seat, .. } | Event::Called { seat, .. } => format!("{} cc", who(seat)),
            Event::Bet { seat, to, .. } | Event::Raised { seat, to, .. } => format!("{} cbr {to}", who(seat)),
            Event::BoardDealt { ref cards } => format!("d db {}", joined(cards)),
            Event::Shown { seat, ref cards } => format!("{} sm {}", who(seat), joined(cards)),
            Event::Mucked { seat } => format!("{} sm", who(seat)),
            Event::RunningTwice => {
                self.note_deviation(RUN_TWICE);
                "# the rest of the board is run twice".to_owned()
            }
            _ => return,
        };
        self.push(action);
        while let Some(leaver) = self.replay.hand.turn().filter(|&seat| self.leavers.contains(seat)) {
            self.leavers = self.leavers.without(leaver);
            self.push(format!("{} f", label(leaver)));
        }
    }

    fn note_deviation(&mut self, reason: &'static str) {
        self.first_deviation.get_or_insert((self.actions.len(), reason));
    }

    fn push(&mut self, action: String) {
        self.refused = self.refused || Step::parse(&action).and_then(|step| self.replay.play(&step)).is_err();
        self.actions.push(action);
    }
}

fn joined(cards: &[Card]) -> String {
    cards.iter().map(Card::to_string).collect()
}
