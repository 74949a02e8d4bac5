//! Playing on from between two hands. Only the stacks, the blinds and the button are carried over: no card,
//! and no secret. Hands count from 1 again, so the deals' proofs and the reports stand by themselves.

use parlor_core::Fork;

use super::{Phase, State};
use crate::{Event, Holdem};

pub(crate) fn at(moment: &State) -> Option<Fork<Holdem>> {
    if moment.phase == Phase::InHand {
        return None;
    }
    let stacks = moment.ledger.seated().map(|(seat, account)| (seat, account.stack));
    let stacks = Vec::from_iter(stacks.filter(|(_, stack)| !stack.is_zero()));
    (stacks.len() >= 2).then(|| {
        Fork::new(moment.current_options(), stacks.iter().map(|(seat, _)| *seat)).announce(
            Event::CarriedOver {
                stacks,
                positions: moment.last_positions(),
                stakes: moment.stakes_of_next_hand(),
                minutes_played: moment.minutes_played,
            },
        )
    })
}
