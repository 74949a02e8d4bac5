//! Dealing from the shoe, with the commitments that let players check the cards.

use arrayvec::ArrayVec;
use parlor_core::{Audience, Rejection, Seated};

use super::Table;
use super::context::TableContext;
use crate::deals::{self, DeckKey};
use crate::hand::Hand;
use crate::seat_set::MOST_SEATS;
use crate::{Board, Digest, Event, cards};

pub(crate) fn open_table(table: &Table, secret: Digest, context: &mut TableContext<'_>) {
    context.conceal(Event::SecretDrawn { secret });
    commit_to_seed(table, secret, 1, context);
}

pub(super) fn add_entropy(
    table: &Table,
    seated: Seated,
    hand: u64,
    entropy: Option<Digest>,
) -> Result<Event, Rejection> {
    let shares = &table.shoe.entropy;
    if !table.options.checkable_deals {
        return Err(Rejection::forbidden("not_checkable", "This table does not have checkable deals."));
    }
    if hand != table.hand_number + 1
        || shares.len() >= MOST_SEATS
        || shares.iter().any(|(by, _)| by.player == seated.player)
    {
        return Err(Rejection::conflict("stale", "That hand takes no more randomness from you."));
    }
    Ok(Event::EntropyAdded {
        seat: seated.seat,
        player: seated.player,
        hand,
        entropy: entropy.unwrap_or_default(),
    })
}

/// Shuffles, and deals each player their cards in one go, from the button's left. The board comes next in the deck.
pub(super) fn deal_hole_cards(table: &Table, hand: &Hand, context: &mut TableContext<'_>) {
    let (number, each) = (table.hand_number + 1, hand.variant.hole_cards());
    let key = table.shoe.secret.map(|secret| {
        commit_to_seed(table, secret, number + 1, context);
        let entropy: ArrayVec<Digest, MOST_SEATS> =
            table.shoe.entropy.iter().map(|(_, share)| *share).collect();
        DeckKey::new(deals::seed(secret, number), &entropy)
    });
    let boards = 1 + usize::from(table.options.run_it_twice || hand.has_double_board());
    let reach = hand.dealt_in.len() * each + Board::new().capacity() * boards;
    let deck = key.map_or_else(|| cards::shuffle(reach, context.random()), DeckKey::deck);
    if let Some(key) = key {
        context.announce(Event::DeckCommitted { commitments: key.commitments(&deck) });
    }
    for (turn, (seat, cards)) in
        hand.dealt_in.clockwise_after(hand.positions.button).zip(deck.chunks(each)).enumerate()
    {
        let audience = hand[seat].player.map_or(Audience::Nobody, Audience::Only);
        context.emit(audience.clone(), Event::Dealt { seat, cards: cards.iter().copied().collect() });
        prove(key, turn * each, each, audience, context);
    }
    context.conceal(Event::Shuffled { deck, key: key.map(|key| key.0) });
}

/// Announces the cards that lie `skipped` places below the top of the deck, with their proof.
pub(super) fn deal_from_deck(
    table: &Table,
    skipped: usize,
    count: usize,
    event: impl FnOnce(Board) -> Event,
    context: &mut TableContext<'_>,
) -> Board {
    let first =
        table.hand.dealt_in.len() * table.hand.variant.hole_cards() + table.shoe.board_cards_dealt + skipped;
    let cards: Board = table.shoe.deck.iter().copied().skip(first).take(count).collect();
    context.announce(event(cards.clone()));
    prove(table.shoe.key.map(DeckKey), first, count, table.audience(), context);
    cards
}

/// Announces any event. One that shows a hand is followed by its proof.
pub(super) fn announce_with_proof(table: &Table, event: Event, context: &mut TableContext<'_>) {
    let (hand, each) = (&table.hand, table.hand.variant.hole_cards());
    let turn = match event {
        Event::Shown { seat, .. } => {
            hand.dealt_in.clockwise_after(hand.positions.button).position(|other| other == seat)
        }
        _ => None,
    };
    context.announce(event);
    if let Some(turn) = turn {
        prove(table.shoe.key.map(DeckKey), turn * each, each, table.audience(), context);
    }
}

fn commit_to_seed(table: &Table, secret: Digest, hand: u64, context: &mut TableContext<'_>) {
    context.announce(Event::SeedCommitted {
        hand,
        commitment: deals::commit_to_seed(deals::seed(secret, hand)),
        table: table.number,
    });
}

fn prove(
    key: Option<DeckKey>,
    first: usize,
    count: usize,
    audience: Audience,
    context: &mut TableContext<'_>,
) {
    if let Some(key) = key {
        context.emit(
            audience,
            Event::Salts { salts: (first..first + count).map(|position| key.salt(position)).collect() },
        );
    }
}
