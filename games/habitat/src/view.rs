use parlor_core::{Player, Seat, Viewer};
use serde::Serialize;
use ts_rs::TS;

use crate::puzzle::{Clue, Map, Space};
use crate::{Ending, Finding, Presence, State, Token, Wait};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct View {
    pub map: Map,
    pub advanced: bool,
    pub sealed: bool,
    /// Your own. Null for a spectator, in a sealed room, and with two players.
    pub clue: Option<Clue>,
    /// With two players, your own two. Empty for a spectator and in a sealed room.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub clues: Option<Vec<Clue>>,
    /// Clockwise. Seat numbers may have gaps.
    pub players: Vec<SeatView>,
    /// In the order in which they were placed.
    pub tokens: Vec<Token>,
    pub opening: bool,
    pub turn: Option<Seat>,
    pub waiting: Option<Wait>,
    /// The space of a search that is under way, or whose penalty is.
    pub searching: Option<Space>,
    /// Who found the creature. In a sealed room, the audit can still cost them the game.
    pub winner: Option<Seat>,
    pub ending: Option<Ending>,
    /// Null until every seat has opened its clues or failed to.
    pub findings: Option<Vec<Finding>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct SeatView {
    pub seat: Seat,
    pub player: Player,
    pub presence: Presence,
    /// In a sealed room, for each clue: SHA-256 of `salt:clue`.
    pub commitments: Vec<String>,
    /// Null until the end. Empty if they did not open them.
    pub opened: Option<Vec<Clue>>,
}

impl View {
    pub(crate) fn new(state: &State, viewer: Viewer) -> Self {
        let (board, keepers) = (&state.board, &state.keepers);
        let own = viewer.seat().map(|seat| keepers.clues_of(board, seat)).unwrap_or_default();
        let players =
            state.players.iter().zip(&keepers.opened).map(|(&(seated, presence), opened)| SeatView {
                seat: seated.seat,
                player: seated.player,
                presence,
                commitments: board
                    .colours_of(seated.seat)
                    .filter_map(|it| keepers.commitments.get(board.index(it)).cloned())
                    .collect(),
                opened: opened.clone(),
            });
        Self {
            map: state.map.clone(),
            advanced: state.advanced,
            sealed: keepers.is_sealed(),
            clue: own.first().copied().filter(|_| board.clues_each() == 1),
            clues: (board.clues_each() > 1).then_some(own),
            players: players.collect(),
            tokens: board.tokens.clone(),
            opening: board.is_opening(),
            turn: board.turn,
            waiting: board.waiting,
            searching: board.searched_space().filter(|_| board.ending.is_none()),
            winner: board.ending.and_then(Ending::finder),
            ending: board.ending,
            findings: state.findings.clone(),
        }
    }

    /// Your clue, or your two.
    pub fn own_clues(&self) -> &[Clue] {
        self.clues.as_deref().unwrap_or(self.clue.as_slice())
    }
}
