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

#[test]
fn the_search_bot_takes_a_trick_with_its_cheapest_winner() {
    let players = Vec::from([0, 1].map(|seat| Seated { player: Player(seat.into()), seat: Seat(seat) }));
    let played = vec![1, 2, 3, 4, 5, 6, 7, 8, 10];
    let table = crate::rules::Public { turn: Seat(1), led: Some(10), played, tricks: [2, 2] };
    let state = State { players, hands: [vec![15, 16], vec![9, 11, 20]], table };
    let mut legal = Offers::default();
    Tricks.legal(&state, state.players[1], &mut legal);
    for seed in 0..10 {
        let turn = Turn::new(&Tricks, &state, state.players[1], &legal);
        let action = SearchBot::new(500).choose(&turn, &mut Random::from_number(seed));
        assert_eq!(action, Some(crate::rules::Action::Play { card: 11 }));
    }
}
