//! Dealing from the shoe, with the commitments that let players check the cards.

use arrayvec::ArrayVec;
use parlor_core::{Audience, Context, Rejection, Seated};

use super::State;
use crate::deals::{self, DeckKey};
use crate::hand::Hand;
use crate::seat_set::MOST_SEATS;
use crate::{Board, Digest, Event, Holdem, cards};

pub(super) fn open_table(state: &State, context: &mut Context<Holdem>) {
    if state.options.checkable_deals {
        let secret = Digest(context.random().bytes());
        context.conceal(Event::SecretDrawn { secret });
        commit_to_seed(secret, 1, context);
    }
}

pub(super) fn close_table(state: &State, context: &mut Context<Holdem>) {
    if let Some(secret) = state.shoe.secret.filter(|_| state.options.open_seeds) {
        context.announce(Event::SeedsOpened { secret });
    }
}

pub(super) fn add_entropy(
    state: &State,
    seated: Seated,
    hand: u64,
    entropy: Option<Digest>,
) -> Result<Event, Rejection> {
    let shares = &state.shoe.entropy;
    if !state.options.checkable_deals {
        return Err(Rejection::forbidden("not_checkable", "This table does not have checkable deals."));
    }
    if hand != state.hand_number + 1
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
pub(super) fn deal_hole_cards(state: &State, hand: &Hand, context: &mut Context<Holdem>) {
    let (number, each) = (state.hand_number + 1, hand.variant.hole_cards());
    let key = state.shoe.secret.map(|secret| {
        commit_to_seed(secret, number + 1, context);
        let entropy: ArrayVec<Digest, MOST_SEATS> =
            state.shoe.entropy.iter().map(|(_, share)| *share).collect();
        DeckKey::new(deals::seed(secret, number), &entropy)
    });
    let reach =
        hand.dealt_in.len() * each + Board::new().capacity() * (1 + usize::from(state.options.run_it_twice));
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

pub(super) fn deal_board(state: &State, count: usize, context: &mut Context<Holdem>) {
    let first = state.hand.dealt_in.len() * state.hand.variant.hole_cards() + state.shoe.board_cards_dealt;
    context.announce(Event::BoardDealt {
        cards: state.shoe.deck.iter().copied().skip(first).take(count).collect(),
    });
    prove(state.shoe.key.map(DeckKey), first, count, Audience::All, context);
}

/// Announces any event. One that shows a hand is followed by its proof.
pub(super) fn announce_with_proof(state: &State, event: Event, context: &mut Context<Holdem>) {
    let (hand, each) = (&state.hand, state.hand.variant.hole_cards());
    let turn = match event {
        Event::Shown { seat, .. } => {
            hand.dealt_in.clockwise_after(hand.positions.button).position(|other| other == seat)
        }
        _ => None,
    };
    context.announce(event);
    if let Some(turn) = turn {
        prove(state.shoe.key.map(DeckKey), turn * each, each, Audience::All, context);
    }
}

fn commit_to_seed(secret: Digest, hand: u64, context: &mut Context<Holdem>) {
    context.announce(Event::SeedCommitted {
        hand,
        commitment: deals::commit_to_seed(deals::seed(secret, hand)),
    });
}

fn prove(
    key: Option<DeckKey>,
    first: usize,
    count: usize,
    audience: Audience,
    context: &mut Context<Holdem>,
) {
    if let Some(key) = key {
        context.emit(
            audience,
            Event::Salts { salts: (first..first + count).map(|position| key.salt(position)).collect() },
        );
    }
}
