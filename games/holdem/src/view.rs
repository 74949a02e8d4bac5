//! What one viewer may know. Hole cards leave the state only through `visible_cards`.

use arrayvec::ArrayVec;
use parlor_core::{Player, Seat, Seated, Viewer};
use serde::Serialize;
use ts_rs::TS;

use crate::hand::Hand;
use crate::seat_set::MOST_SEATS;
use crate::{BestHand, Board, Card, Chips, HoleCards, Move, Phase, State};

/// Between hands it still shows the last one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct View {
    /// From 1.
    pub hand: u64,
    pub phase: Phase,
    #[ts(as = "Vec<Card>")]
    pub board: Board,
    /// Every chip that is in no stack, this street's bets included.
    pub pot: Chips,
    /// The main pot and then the side pots, without this street's bets.
    #[ts(as = "Vec<Chips>")]
    pub pots: ArrayVec<Chips, MOST_SEATS>,
    /// By seat, and null when empty.
    #[ts(as = "Vec<Option<SeatView>>")]
    pub seats: ArrayVec<Option<SeatView>, MOST_SEATS>,
    /// The hands of players who have since left the seat. One that is all-in can still win.
    pub vacated: Vec<SeatView>,
    /// It may be an empty seat.
    pub button: Seat,
    pub turn: Option<Seat>,
    /// What a call would cost the seat whose turn it is.
    pub to_call: Chips,
    pub small_blind: Chips,
    pub big_blind: Chips,
    /// The game ends after this hand.
    pub last_hand: bool,
    /// Everyone who has played, best result first.
    pub standings: Vec<Standing>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct SeatView {
    pub seat: Seat,
    pub player: Player,
    pub stack: Chips,
    pub sitting_out: bool,
    pub involvement: Involvement,
    /// Null when you may not see them.
    #[ts(as = "Option<Vec<Card>>")]
    pub cards: Option<HoleCards>,
    /// Whether everyone can see `cards`.
    pub shown: bool,
    /// From the flop on, where you can see `cards`.
    pub best: Option<BestHand>,
    /// On this street.
    pub bet: Chips,
    pub last_move: Option<Move>,
    /// From all pots of this hand.
    pub won: Chips,
}

/// A seat's part in the hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Involvement {
    NotDealtIn,
    Live,
    AllIn,
    Folded,
    Mucked,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct Standing {
    pub player: Player,
    pub bought: Chips,
    /// For someone who left, what they left with.
    pub stack: Chips,
    /// `stack` less `bought`. Chips in the pot count for nobody.
    pub net: i64,
}

impl View {
    pub(crate) fn new(state: &State, viewer: Viewer) -> Self {
        let hand = &state.hand;
        let occupant = |seat| state.ledger.at(seat).map(|account| account.player);
        let draw =
            |seat, player: Option<Player>| SeatView::new(state, Seated { player: player?, seat }, viewer);
        let vacated = hand.dealt_in.iter().filter(|&seat| hand[seat].player != occupant(seat));
        let pots = hand.swept_pots().into_iter().filter(|_| state.phase == Phase::InHand);
        Self {
            hand: state.hand_number,
            phase: state.phase,
            board: hand.board.clone(),
            pot: hand.pot(),
            pots: pots.map(|pot| pot.amount).collect(),
            seats: (0..state.options.seats).map(Seat).map(|seat| draw(seat, occupant(seat))).collect(),
            vacated: vacated.filter_map(|seat| draw(seat, hand[seat].player)).collect(),
            button: hand.positions.button,
            turn: state.on_the_clock,
            to_call: state.on_the_clock.map_or(Chips::ZERO, |seat| hand.to_call(seat)),
            small_blind: state.options.small_blind,
            big_blind: state.options.big_blind,
            last_hand: state.last_hand,
            standings: standings(state),
        }
    }
}

impl SeatView {
    fn new(state: &State, seated: Seated, viewer: Viewer) -> Option<Self> {
        let (Seated { player, seat }, hand) = (seated, &state.hand);
        let account = state.ledger.of(player)?;
        let entrant = state.holds_hand(seated).then(|| &hand[seat]);
        let cards = entrant.and_then(|_| visible_cards(hand, seat, viewer));
        Some(Self {
            seat,
            player,
            stack: account.stack,
            sitting_out: account.sitting_out,
            involvement: entrant.map_or(Involvement::NotDealtIn, |_| involvement(hand, seat)),
            shown: entrant.is_some() && hand.shown.contains(seat),
            best: cards.as_ref().and_then(|cards| BestHand::of(hand.variant, cards, &hand.board)),
            cards,
            bet: entrant.map_or(Chips::ZERO, |entrant| entrant.bet),
            last_move: entrant.and_then(|entrant| entrant.last_move),
            won: entrant.map_or(Chips::ZERO, |entrant| entrant.won),
        })
    }
}

/// Cards belong to the player who was dealt them, never to whoever has the seat now.
fn visible_cards(hand: &Hand, seat: Seat, viewer: Viewer) -> Option<HoleCards> {
    let own = viewer.player().is_some_and(|player| hand[seat].player == Some(player));
    (own || hand.shown.contains(seat)).then(|| hand[seat].cards.clone())
}

fn involvement(hand: &Hand, seat: Seat) -> Involvement {
    match seat {
        _ if !hand.live.contains(seat) => Involvement::Folded,
        _ if hand.mucked.contains(seat) => Involvement::Mucked,
        _ if hand.able_to_bet.contains(seat) => Involvement::Live,
        _ => Involvement::AllIn,
    }
}

fn standings(state: &State) -> Vec<Standing> {
    let mut standings = Vec::from_iter(state.ledger.accounts().map(|account| Standing {
        player: account.player,
        bought: account.bought,
        stack: account.stack,
        net: account.stack.0.cast_signed() - account.bought.0.cast_signed(),
    }));
    standings.sort_by_key(|standing| (-standing.net, standing.player));
    standings
}
