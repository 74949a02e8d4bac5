//! What one viewer may know. Hole cards leave the state only through `visible_cards`.

use arrayvec::ArrayVec;
use parlor_core::{Player, Seat, Seated, Viewer};
use serde::Serialize;
use ts_rs::TS;

use crate::hand::Hand;
use crate::low::Low;
use crate::seat_set::MOST_SEATS;
use crate::state::Field;
use crate::table::variants::bomb_pot;
use crate::table::{Account, Table};
use crate::{
    Ahead, BestHand, Board, Card, ChipRequest, Chips, Digest, HoleCards, Move, Phase, Question, Stakes,
    Standing, State, TournamentView, Variant,
};

/// Between hands it still shows the last one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct View {
    /// From 1.
    pub hand: u64,
    /// From 1. Null for someone who looks at the whole field of several tables, and sees no `seats`.
    pub table: Option<u8>,
    /// Your index in `seats`.
    pub table_seat: Option<Seat>,
    pub variant: Variant,
    /// When it changes with the next hand.
    pub next_variant: Option<Variant>,
    pub bomb_pot: bool,
    pub bomb_pot_next: bool,
    /// `second_board` is a bomb pot's, and shares no cards with `board`.
    pub double_board: bool,
    pub phase: Phase,
    #[ts(as = "Vec<Card>")]
    pub board: Board,
    /// When the hand is run twice, it repeats the cards that the boards share.
    #[ts(as = "Option<Vec<Card>>")]
    pub second_board: Option<Board>,
    /// The cards that would have come to each board, once a player has asked for them.
    #[ts(as = "Vec<Card>")]
    pub rest: Board,
    #[ts(as = "Vec<Card>")]
    pub second_rest: Board,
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
    pub tournament: Option<TournamentView>,
    /// No new hand is dealt.
    pub paused: bool,
    /// The commitment to the next hand's seed, at a table with checkable deals.
    pub next_seed: Option<Digest>,
    /// What every seed follows from, once the game has ended with `open_seeds`.
    pub opened_secret: Option<Digest>,
    /// The game ends after this hand.
    pub last_hand: bool,
    /// How many more hands are dealt, once the host has announced the last ones.
    pub hands_left: Option<u32>,
    /// Everyone who has played, best result first. With several tables, those without a place are in no order.
    // It must stay the last field, for `Game::short_view`.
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
    /// In hi/lo, the five cards of the low on each board, from the highest.
    #[ts(as = "Option<Vec<Card>>")]
    pub low: Option<Board>,
    #[ts(as = "Option<Vec<Card>>")]
    pub second_low: Option<Board>,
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

/// Where a tournament's clock stands. A new level's stakes start with the next hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct Level {
    /// From 1.
    pub number: u32,
    /// Counting the minute that is running. Null at the last level.
    pub minutes_left: Option<u32>,
    /// This is the break after that level, and `minutes_left` are the break's.
    pub on_break: bool,
    /// The minutes on the clock now, and when this level or break began.
    pub minute: u32,
    pub began_at: u32,
}

impl View {
    pub(crate) fn new(state: &State, table: Option<&Table>, viewer: Viewer) -> Self {
        let standings = standings(state, table);
        Self { standings, ..Self::without_standings(state, table, viewer) }
    }

    pub(crate) fn without_standings(state: &State, table: Option<&Table>, viewer: Viewer) -> Self {
        let Some(table) = table else { return Self::of_field(state) };
        let hand = &table.hand;
        let seated = viewer.seated().and_then(|seated| state.place_of(seated)).map(|(_, seated)| seated);
        let variant = if hand.dealt_in.len() > 0 { hand.variant } else { table.next_variant };
        let [rest, second_rest] = table.would_have_come.clone();
        let occupant = |seat| table.ledger.at(seat).map(|account| account.player);
        let draw =
            |seat, player: Option<Player>| SeatView::new(table, Seated { player: player?, seat }, viewer);
        let vacated = hand.dealt_in.iter().filter(|&seat| hand[seat].player != occupant(seat));
        let pots = hand.swept_pots().into_iter().filter(|_| table.phase == Phase::InHand);
        Self {
            hand: table.hand_number,
            table: Some(table.id()),
            table_seat: seated.map(|seated| seated.seat),
            variant,
            next_variant: Some(table.next_variant).filter(|next| *next != variant),
            bomb_pot: hand.is_bomb_pot,
            bomb_pot_next: bomb_pot::next(table).is_some(),
            double_board: hand.has_double_board(),
            rest,
            second_rest,
            phase: table.phase,
            board: hand.board.clone(),
            second_board: hand.second_board.clone(),
            all_in_board: table.all_in_board,
            pot: hand.pot(),
            pots: pots.map(|pot| pot.amount).collect(),
            seats: (0..table.options.seats).map(Seat).map(|seat| draw(seat, occupant(seat))).collect(),
            vacated: vacated.filter_map(|seat| draw(seat, hand[seat].player)).collect(),
            button: hand.positions.button,
            turn: table.on_the_clock,
            question: table.on_the_clock.map(|_| table.question),
            in_time_bank: table.on_the_clock.is_some() && table.in_time_bank,
            ahead: seated.filter(|it| table.holds_hand(*it)).and_then(|it| table.ahead[it.seat.index()]),
            to_call: table
                .on_the_clock
                .filter(|_| table.phase == Phase::InHand)
                .map_or(Chips::ZERO, |seat| hand.to_call(seat)),
            small_blind: table.stakes.small_blind,
            big_blind: table.stakes.big_blind,
            ante: table.stakes.ante,
            next_stakes: table.next_stakes,
            level: state.field.as_deref().map(Level::of),
            tournament: state.field.as_ref().map(|field| tournament(state, field)),
            paused: table.paused,
            next_seed: table.shoe.next_commitment,
            opened_secret: table.shoe.opened_secret,
            last_hand: table.is_last_hand(),
            hands_left: table.hands_left,
            standings: Vec::new(),
        }
    }

    /// An empty table that has what all tables share.
    fn of_field(state: &State) -> Self {
        let (first, mut empty) = (state.first(), Table::new(state.options(), None));
        (empty.stakes, empty.paused, empty.last_hand) =
            (first.stakes_of_next_hand(), first.paused, first.last_hand);
        empty.shoe.opened_secret = first.shoe.opened_secret;
        Self {
            table: None,
            seats: ArrayVec::new(),
            ..Self::without_standings(state, Some(&empty), Viewer::Spectator)
        }
    }
}

impl SeatView {
    fn new(table: &Table, seated: Seated, viewer: Viewer) -> Option<Self> {
        let (Seated { player, seat }, hand) = (seated, &table.hand);
        let account = table.ledger.of(player)?;
        let entrant = table.holds_hand(seated).then(|| &hand[seat]);
        let cards = entrant.and_then(|_| visible_cards(hand, seat, viewer));
        let best_on = |board: &Board| BestHand::of(hand.variant, cards.as_ref()?, board);
        let low_on = |board: &Board| Low::cards(cards.as_ref().filter(|_| hand.variant.has_low())?, board);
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
            low: low_on(&hand.board),
            second_low: hand.second_board.as_ref().and_then(low_on),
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

/// Only the chips in the pot at `table` are told apart from the stacks.
fn standings(state: &State, table: Option<&Table>) -> Vec<Standing> {
    let (is_in_hand, table) =
        (table.is_some_and(|it| it.phase == Phase::InHand), table.unwrap_or(state.first()));
    let row = |account: &Account| Standing::of(account, table.in_pot(account.player));
    let mut rows = match &state.field {
        None => table.ledger.accounts().map(row).collect(),
        Some(field) => {
            let mut rows = field.standings(&state.tables).rows.clone();
            for seat in table.hand.dealt_in.iter().filter(|_| is_in_hand) {
                let found = rows
                    .binary_search_by_key(&(None, table.hand[seat].player), |it| (it.place, Some(it.player)));
                if let Ok(row) = found.map(|index| &mut rows[index]) {
                    (row.stack, row.in_pot) = (row.stack - table.hand.paid(seat), table.hand.paid(seat));
                }
            }
            rows
        }
    };
    if !state.has_several_tables() {
        rows.sort_by_key(|standing| (standing.place, -standing.net, standing.player));
    }
    rows
}

impl Level {
    fn of(field: &Field) -> Self {
        let (period, minute) = (field.period(), field.minute);
        let minutes_left = period.ends_at.map(|end| end - minute);
        Self {
            number: period.level,
            minutes_left,
            on_break: period.is_break,
            minute,
            began_at: period.begins_at,
        }
    }
}

fn tournament(state: &State, field: &Field) -> TournamentView {
    let standings = field.standings(&state.tables);
    TournamentView {
        entries: field.entries,
        left: field.left,
        pool: standings.pool,
        prizes: standings.prizes.clone(),
        hand_for_hand: field.hand_for_hand,
        entry_open: field.entry_is_open,
        tables: standings.tables.clone(),
    }
}
