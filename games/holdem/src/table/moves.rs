//! What a player may ask for at their table. `decide` and `list` must agree.

use parlor_core::{Offers, Rejection, Seated};

use super::context::TableContext;
use super::variants::{dealers_choice, rabbit_hunt, seven_deuce};
use super::{Phase, Table, ahead, buying, dealing, seating};
use crate::{Action, Event, Question};

pub(crate) fn act(
    table: &Table,
    seated: Seated,
    action: Action,
    context: &mut TableContext<'_>,
) -> Result<(), Rejection> {
    if action == Action::RabbitHunt {
        return rabbit_hunt::check(table, seated).map(|()| rabbit_hunt::show(table, context));
    }
    let event = decide(table, seated, action)?;
    if let Event::VariantChosen { .. } = event {
        context.end_turn();
    }
    match event {
        Event::ChoseAhead { .. } => context.tell(seated.player, event),
        _ => dealing::announce_with_proof(table, event, context),
    }
    Ok(())
}

pub(crate) fn list(table: &Table, seated: Seated, offers: &mut Offers<Action>) {
    let (hand, seat) = (&table.hand, seated.seat);
    match table.question_for(seated) {
        Some(Question::Bet) => {
            offers.add(Action::Fold);
            offers.add(if hand.to_call(seat).is_zero() { Action::Check } else { Action::Call });
            if let Ok(totals) = hand.raise_range(seat) {
                offers.add_range(Action::Raise { to: *totals.start() }, totals.start().0..=totals.end().0);
            }
        }
        Some(Question::ShowOrMuck) => [Action::Show, Action::Muck].into_iter().for_each(|it| offers.add(it)),
        Some(Question::RunItTwice) => {
            [Action::RunItTwice, Action::RunItOnce].into_iter().for_each(|it| offers.add(it))
        }
        Some(Question::Variant) => table
            .options
            .dealers_choice
            .iter()
            .for_each(|&variant| offers.add(Action::ChooseVariant { variant })),
        None if ahead::may_choose(table, seated) => {
            let street = ahead::street(table);
            let choices = [
                Action::CheckFoldAhead { street },
                Action::CallAhead { street, amount: hand.to_call(seat) },
                Action::CancelAhead,
            ];
            add_allowed(table, seated, choices, offers);
        }
        None => {}
    }
    if may_show_freely(table, seated) {
        // The table does not wait for a seven-deuce, but this way its player is alerted and a bot shows it.
        if seven_deuce::winner(table) == Some(seat) {
            offers.add(Action::Show)
        } else {
            offers.add_optional(Action::Show)
        }
    }
    if table.options.rabbit_hunt && rabbit_hunt::check(table, seated).is_ok() {
        offers.add_optional(Action::RabbitHunt);
    }
    match buying::rebuy(table, seated) {
        // With too few players, this is what the table waits for, and so bots do it too.
        Ok(_) if table.phase == Phase::Waiting && !table.paused => offers.add(Action::Rebuy),
        Ok(_) => offers.add_optional(Action::Rebuy),
        Err(_) => {}
    }
    if let Ok(amounts) = buying::top_up_range(table, seated) {
        offers.add_optional_range(
            Action::TopUp { amount: *amounts.start() },
            amounts.start().0..=amounts.end().0,
        );
    }
    let straddle = Action::Straddle { on: table.ledger.at(seat).is_some_and(|account| !account.straddles) };
    let entropy = Action::AddEntropy { hand: table.hand_number + 1, entropy: None };
    add_allowed(
        table,
        seated,
        [Action::SitOut, Action::SitIn, Action::WaitForBlind, straddle, entropy],
        offers,
    );
}

fn decide(table: &Table, seated: Seated, action: Action) -> Result<Event, Rejection> {
    let (hand, seat) = (&table.hand, seated.seat);
    let asked = |question| match table.question_for(seated) {
        Some(asked) if asked == question => Ok(()),
        Some(_) => Err(Rejection::forbidden("wrong_question", "That is not what the table is asking you.")),
        None => Err(Rejection::forbidden("out_of_turn", "It is not your turn.")),
    };
    let shown = || Event::Shown { seat, cards: hand[seat].cards.clone() };
    match action {
        Action::Fold => asked(Question::Bet).map(|()| Event::Folded { seat, timed_out: false }),
        Action::Check => asked(Question::Bet).and_then(|()| hand.check(seat)),
        Action::Call => asked(Question::Bet).and_then(|()| hand.call(seat)),
        Action::Raise { to } => asked(Question::Bet).and_then(|()| hand.raise(seat, to)),
        Action::Show if may_show_freely(table, seated) => Ok(shown()),
        Action::Show => asked(Question::ShowOrMuck).map(|()| shown()),
        Action::Muck => asked(Question::ShowOrMuck).map(|()| Event::Mucked { seat }),
        Action::RunItTwice | Action::RunItOnce => asked(Question::RunItTwice)
            .map(|()| Event::RunChosen { seat, twice: action == Action::RunItTwice }),
        Action::CheckFoldAhead { street } => ahead::check_fold(table, seated, street),
        Action::CallAhead { street, amount } => ahead::call(table, seated, street, amount),
        Action::CancelAhead => ahead::cancel(table, seated),
        Action::SitOut => seating::sit_out(table, seated),
        Action::SitIn => seating::sit_in(table, seated),
        Action::WaitForBlind => seating::wait_for_blind(table, seated),
        Action::Straddle { on } => seating::straddle(table, seated, on),
        Action::Rebuy => buying::rebuy(table, seated),
        Action::TopUp { amount } => buying::top_up(table, seated, amount),
        Action::AddEntropy { hand, entropy } => dealing::add_entropy(table, seated, hand, entropy),
        Action::ChooseVariant { variant } => {
            asked(Question::Variant).and_then(|()| dealers_choice::choose(table, seat, variant))
        }
        _ => Err(Rejection::forbidden("cash_game", "That is possible only in a tournament.")),
    }
}

fn add_allowed<const N: usize>(
    table: &Table,
    seated: Seated,
    actions: [Action; N],
    offers: &mut Offers<Action>,
) {
    actions
        .into_iter()
        .filter(|action| decide(table, seated, *action).is_ok())
        .for_each(|action| offers.add_optional(action));
}

fn may_show_freely(table: &Table, seated: Seated) -> bool {
    table.phase != Phase::InHand && table.holds_hand(seated) && !table.hand.shown.contains(seated.seat)
}
