//! What the search bot needs: a guess at the cards that it cannot see.

use parlor::prelude::*;

use crate::rules::{DECK, HAND, State, Tricks, View, other};

impl Sample for Tricks {
    fn sample(&self, view: &View, me: Seated, random: &mut Random) -> State {
        let is_unseen = |card: &u8| !view.hand.contains(card) && !view.table.played.contains(card);
        let mut theirs = Vec::from_iter(DECK.filter(is_unseen));
        random.shuffle(&mut theirs);
        theirs.truncate(2 * HAND - view.table.played.len() - view.hand.len());
        let mut hands = [view.hand.clone(), theirs];
        hands.rotate_left(me.seat.index());
        let opponent = Seated { player: Player(me.player.0 + 1), seat: other(me.seat) };
        State { players: vec![me, opponent], hands, table: view.table.clone() }
    }

    fn players(&self, state: &State) -> Vec<Seated> {
        state.players.clone()
    }
}
