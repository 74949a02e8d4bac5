//! What a player may ask for. `decide` and `list` must agree.

use parlor_core::{Context, Offers, Rejection, Seated};

use super::{Phase, State, ahead, buying, dealing, hosting, seating, tournament};
use crate::{Action, Event, Holdem, Question, Timer};

pub(crate) fn act(
    state: &State,
    seated: Seated,
    action: Action,
    context: &mut Context<Holdem>,
) -> Result<(), Rejection> {
    let event = decide(state, seated, action)?;
    match event {
        Event::Paused => context.cancel_timer(Timer::Minute),
        Event::Resumed => tournament::run_clock(state, context),
        _ => {}
    }
    match event {
        Event::ChoseAhead { .. } => context.tell(seated.player, event),
        _ => dealing::announce_with_proof(state, event, context),
    }
    Ok(())
}

pub(crate) fn list(state: &State, seated: Seated, offers: &mut Offers<Action>) {
    let (hand, seat) = (&state.hand, seated.seat);
    match state.question_for(seated) {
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
        None if may_show_freely(state, seated) => offers.add_optional(Action::Show),
        None if ahead::may_choose(state, seated) => {
            let street = ahead::street(state);
            let choices = [
                Action::CheckFoldAhead { street },
                Action::CallAhead { street, amount: hand.to_call(seat) },
                Action::CancelAhead,
            ];
            add_allowed(state, seated, choices, offers);
        }
        None => {}
    }
    match buying::rebuy(state, seated) {
        // With too few players, this is what the table waits for, and so bots do it too.
        Ok(_) if state.phase == Phase::Waiting && !state.paused => offers.add(Action::Rebuy),
        Ok(_) => offers.add_optional(Action::Rebuy),
        Err(_) => {}
    }
    if let Ok(amounts) = buying::top_up_range(state, seated) {
        offers.add_optional_range(
            Action::TopUp { amount: *amounts.start() },
            amounts.start().0..=amounts.end().0,
        );
    }
    let straddle = Action::Straddle { on: state.ledger.at(seat).is_some_and(|account| !account.straddles) };
    let entropy = Action::AddEntropy { hand: state.hand_number + 1, entropy: None };
    add_allowed(
        state,
        seated,
        [Action::SitOut, Action::SitIn, Action::WaitForBlind, straddle, entropy],
        offers,
    );
    hosting::list(state, seated.player, offers);
}

fn decide(state: &State, seated: Seated, action: Action) -> Result<Event, Rejection> {
    let (hand, seat) = (&state.hand, seated.seat);
    let asked = |question| match state.question_for(seated) {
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
        Action::Show if may_show_freely(state, seated) => Ok(shown()),
        Action::Show => asked(Question::ShowOrMuck).map(|()| shown()),
        Action::Muck => asked(Question::ShowOrMuck).map(|()| Event::Mucked { seat }),
        Action::RunItTwice | Action::RunItOnce => asked(Question::RunItTwice)
            .map(|()| Event::RunChosen { seat, twice: action == Action::RunItTwice }),
        Action::CheckFoldAhead { street } => ahead::check_fold(state, seated, street),
        Action::CallAhead { street, amount } => ahead::call(state, seated, street, amount),
        Action::CancelAhead => ahead::cancel(state, seated),
        Action::SitOut => seating::sit_out(state, seated),
        Action::SitIn => seating::sit_in(state, seated),
        Action::WaitForBlind => seating::wait_for_blind(state, seated),
        Action::Straddle { on } => seating::straddle(state, seated, on),
        Action::Rebuy => buying::rebuy(state, seated),
        Action::TopUp { amount } => buying::top_up(state, seated, amount),
        Action::AddEntropy { hand, entropy } => dealing::add_entropy(state, seated, hand, entropy),
        Action::Approve { .. }
        | Action::Decline { .. }
        | Action::Pause
        | Action::Resume
        | Action::SetBlinds { .. }
        | Action::CorrectStack { .. } => hosting::decide(state, seated.player, action),
    }
}

fn add_allowed<const N: usize>(
    state: &State,
    seated: Seated,
    actions: [Action; N],
    offers: &mut Offers<Action>,
) {
    actions
        .into_iter()
        .filter(|action| decide(state, seated, *action).is_ok())
        .for_each(|action| offers.add_optional(action));
}

fn may_show_freely(state: &State, seated: Seated) -> bool {
    state.phase != Phase::InHand && state.holds_hand(seated) && !state.hand.shown.contains(seated.seat)
}
