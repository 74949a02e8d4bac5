//! Playing on from between two hands. Only the stacks, the blinds and the button are carried over: no card,
//! and no secret. Hands count from 1 again, so the deals' proofs and the reports stand by themselves.
//! A room with several tables has no moment at which all are between hands, and so no fork.

use parlor_core::Fork;

use crate::{Event, Holdem, Phase, State};

pub(crate) fn at(moment: &State) -> Option<Fork<Holdem>> {
    let table = moment.first();
    if table.phase == Phase::InHand || moment.has_several_tables() {
        return None;
    }
    let stacks = table.ledger.seated().map(|(seat, account)| (seat, account.stack));
    let stacks = Vec::from_iter(stacks.filter(|(_, stack)| !stack.is_zero()));
    (stacks.len() >= 2).then(|| {
        Fork::new(moment.current_options(), stacks.iter().map(|(seat, _)| *seat)).announce(
            Event::CarriedOver {
                stacks,
                positions: table.last_positions,
                stakes: table.stakes_of_next_hand(),
                minutes_played: moment.field.as_ref().map_or(0, |field| field.minute),
            },
        )
    })
}
