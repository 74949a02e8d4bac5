//! What one viewer may know. Hole cards leave the state only through `visible_cards`.

use arrayvec::ArrayVec;
use parlor_core::{Player, Seat, Seated, Viewer};
use serde::Serialize;
use ts_rs::TS;

use crate::hand::Hand;
use crate::seat_set::MOST_SEATS;
use crate::{
    Ahead, BestHand, Board, Card, ChipRequest, Chips, Digest, HoleCards, Move, Phase, Question, Stakes,
    State, Variant,
};

/// Between hands it still shows the last one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct View {
    /// From 1.
    pub hand: u64,
    pub variant: Variant,
    pub phase: Phase,
    #[ts(as = "Vec<Card>")]
    pub board: Board,
    /// When the hand is run twice. It repeats the cards that the boards share.
    #[ts(as = "Option<Vec<Card>>")]
    pub second_board: Option<Board>,
    /// How many board cards were out when the betting ended with every live hand face up.
    pub all_in_board: Option<u8>,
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
    /// What that seat is asked.
    pub question: Option<Question>,
    pub in_time_bank: bool,
    /// Your own choice ahead of turn.
    pub ahead: Option<Ahead>,
    /// What a call would cost the seat whose turn it is.
    pub to_call: Chips,
    pub small_blind: Chips,
    pub big_blind: Chips,
    pub ante: Chips,
    /// When they change with the next hand.
    pub next_stakes: Option<Stakes>,
    /// Null in a cash game.
    pub level: Option<Level>,
    /// No new hand is dealt.
    pub paused: bool,
    /// The commitment to the next hand's seed, at a table with checkable deals.
    pub next_seed: Option<Digest>,
    /// What every seed follows from, once the game has ended with `open_seeds`.
    pub opened_secret: Option<Digest>,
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
    pub waits_for_blind: bool,
    /// The missed blind that they post when they are next dealt in.
    pub owes: Chips,
    pub straddles: bool,
    pub request: Option<ChipRequest>,
    pub time_bank_seconds: u32,
    pub involvement: Involvement,
    /// Null when you may not see them.
    #[ts(as = "Option<Vec<Card>>")]
    pub cards: Option<HoleCards>,
    /// Whether everyone can see `cards`.
    pub shown: bool,
    /// From the flop on, where you can see `cards`.
    pub best: Option<BestHand>,
    pub second_best: Option<BestHand>,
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
    /// Their chips in the hand in play, which are theirs until it is decided.
    pub in_pot: Chips,
    /// What the host's corrections took off the table.
    pub cashed_out: Chips,
    /// `stack`, `in_pot` and `cashed_out`, less `bought`. Everyone's add up to zero at every moment.
    pub net: i64,
    /// In a tournament, once it is known.
    pub place: Option<u8>,
}

/// Where a tournament's clock stands. A new level's stakes start with the next hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct Level {
    /// From 1.
    pub number: u32,
    /// Counting the minute that is running. Null at the last level.
    pub minutes_left: Option<u32>,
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
            variant: state.options.variant,
            phase: state.phase,
            board: hand.board.clone(),
            second_board: hand.second_board.clone(),
            all_in_board: state.all_in_board,
            pot: hand.pot(),
            pots: pots.map(|pot| pot.amount).collect(),
            seats: (0..state.options.seats).map(Seat).map(|seat| draw(seat, occupant(seat))).collect(),
            vacated: vacated.filter_map(|seat| draw(seat, hand[seat].player)).collect(),
            button: hand.positions.button,
            turn: state.on_the_clock,
            question: state.on_the_clock.map(|_| state.question),
            in_time_bank: state.on_the_clock.is_some() && state.in_time_bank,
            ahead: viewer
                .seated()
                .filter(|it| state.holds_hand(*it))
                .and_then(|it| state.ahead[it.seat.index()]),
            to_call: state.on_the_clock.map_or(Chips::ZERO, |seat| hand.to_call(seat)),
            small_blind: state.stakes.small_blind,
            big_blind: state.stakes.big_blind,
            ante: state.stakes.ante,
            next_stakes: state.next_stakes,
            level: state.level().map(|(number, minutes_left)| Level { number, minutes_left }),
            paused: state.paused,
            next_seed: state.shoe.next_commitment,
            opened_secret: state.shoe.opened_secret,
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
        let best_on = |board: &Board| BestHand::of(hand.variant, cards.as_ref()?, board);
        Some(Self {
            seat,
            player,
            stack: account.stack,
            sitting_out: account.sitting_out,
            waits_for_blind: account.waits_for_blind,
            owes: account.owes,
            straddles: account.straddles,
            request: account.request,
            time_bank_seconds: account.time_bank_seconds,
            involvement: entrant.map_or(Involvement::NotDealtIn, |_| involvement(hand, seat)),
            shown: entrant.is_some() && hand.shown.contains(seat),
            best: best_on(&hand.board),
            second_best: hand.second_board.as_ref().and_then(best_on),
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
    let mut standings = Vec::from_iter(state.ledger.accounts().map(|account| {
        let seat = state.hand_seat(account.player).filter(|_| state.phase == Phase::InHand);
        let in_pot = seat.map_or(Chips::ZERO, |seat| state.hand.paid(seat));
        Standing {
            player: account.player,
            bought: account.bought,
            stack: account.stack,
            in_pot,
            cashed_out: account.cashed_out,
            net: account.net_with(in_pot),
            place: account.place,
        }
    }));
    standings.sort_by_key(|standing| (standing.place, -standing.net, standing.player));
    standings
}
