//! Amounts that are too large are refused where they come in. One that the rules cannot account for panics.

mod script;

use parlor_core::testkit::Play;
use parlor_core::{Game, Input, Random, Seat, Seated, Turn};
use parlor_holdem::{Action, Chips, Event, Holdem, Options, history};
use script::*;
use serde_json::json;

const TOO_LARGE: [u64; 4] = [1_000_000_000_001, 1 << 53, 1 << 63, u64::MAX];

#[test]
fn an_option_that_is_too_large_is_refused_by_name() {
    for amount in TOO_LARGE {
        for name in ["stack", "max_stack", "small_blind", "big_blind", "ante"] {
            for tournament in [json!(null), json!({})] {
                let options = json!({name: amount, "tournament": tournament});
                let refusal = Holdem.seats(&serde_json::from_value::<Options>(options).unwrap()).unwrap_err();
                assert!(refusal.message.starts_with(&format!("`{name}` must be")), "{name}: {refusal}");
            }
        }
    }
}

#[test]
fn an_action_with_too_large_an_amount_is_refused() {
    let mut table = table_with(json!({"max_stack": 5000}), &[0, 1, 2]);
    let host = table.seated(0).player;
    for amount in TOO_LARGE {
        assert_eq!(table.refused(0, raise(amount)).code, "above_stack");
    }
    table.act(0, Action::Fold);
    for amount in TOO_LARGE {
        for (action, code) in [
            (json!({"type": "top_up", "amount": amount}), "bad_top_up"),
            (json!({"type": "set_blinds", "big_blind": amount}), "bad_blinds"),
            (json!({"type": "set_blinds", "big_blind": 2, "small_blind": amount}), "bad_blinds"),
            (json!({"type": "set_blinds", "big_blind": 2, "ante": amount}), "bad_blinds"),
            (json!({"type": "correct_stack", "player": host, "to": amount}), "bad_stack"),
        ] {
            assert_eq!(table.refused(0, serde_json::from_value(action).unwrap()).code, code);
        }
    }
}

/// Ten players with unlimited stacks post `amount` as an ante, and bet it on every street.
fn history_with(amount: u64) -> Result<history::Outcome, history::Fault> {
    let calls = |players: std::ops::RangeInclusive<u8>| players.map(|player| format!("p{player} cc"));
    let mut actions = Vec::from_iter(calls(3..=10).chain(calls(1..=2)));
    for cards in ["3d8cTh", "4s", "Qd"] {
        actions.extend([format!("d db {cards}"), format!("p1 cbr {amount}")]);
        actions.extend(calls(2..=10));
    }
    actions.push("p1 sm AsAh".to_owned());
    actions.extend((2..=10).map(|player| format!("p{player} sm")));
    let file = format!(
        "variant = 'PO'
        antes = {:?}
        blinds_or_straddles = [{amount}, {amount}, 0, 0, 0, 0, 0, 0, 0, 0]
        min_bet = 1
        starting_stacks = [{}]
        actions = {actions:?}",
        [amount; 10],
        ["inf"; 10].join(", "),
    );
    history::check(file.as_bytes())?.remove(0).result
}

#[test]
fn a_hand_history_plays_at_the_largest_amounts_and_is_refused_above_them() {
    let largest = 10_u64.pow(15);
    assert!(history_with(largest).unwrap().complete);
    for amount in [largest + 1, 1 << 63, u64::MAX] {
        let fault = history_with(amount).unwrap_err().to_string();
        assert!(fault.contains("is too large"), "{fault}");
    }
}

fn apply_to_a_new_table(event: &Event) {
    Holdem.apply(&mut table(2).state().clone(), event);
}

#[test]
#[should_panic(expected = "chip arithmetic is out of range: 995 - 996")]
fn taking_more_than_a_stack_holds_panics() {
    apply_to_a_new_table(&Event::Called { seat: Seat(0), amount: Chips(996), all_in: true });
}

#[test]
#[should_panic(expected = "chip arithmetic is out of range: 995 + ")]
fn winning_more_than_a_stack_can_hold_panics() {
    apply_to_a_new_table(&Event::Won {
        low: false,
        seat: Seat(0),
        amount: Chips(u64::MAX),
        pot: 0,
        board: 0,
        with: None,
    });
}

/// Stacks and forced bets of about the same size give short blinds, short antes and side pots in most hands.
fn tight_options(random: &mut Random) -> Options {
    let [straddle, big_blind_ante, approvals, run_it_twice, omaha] = [(); 5].map(|()| random.below(2) == 0);
    let options = json!({
        "seats": 2 + random.below(5), "stack": 1 + random.below(40), "max_stack": 40 + random.below(40),
        "small_blind": 1 + random.below(5), "big_blind": 5 + random.below(10), "ante": random.below(8),
        "straddle": straddle, "big_blind_ante": big_blind_ante, "approvals": approvals, "run_it_twice": run_it_twice,
        "variant": if omaha { "pot_limit_omaha" } else { "no_limit_holdem" }, "checkable_deals": false,
    });
    serde_json::from_value(options).unwrap()
}

/// Any listed action, the host's corrections included, or now and then the move of a bot.
fn any_action(table: &Table, seated: Seated, random: &mut Random) -> Option<Action> {
    let offers = table.legal(seated.seat.0);
    if random.below(8) == 0 {
        let mut bot = Holdem.bots().make(random.pick(&["random", "strong"])?)?;
        return bot.choose(&Turn::new(&Holdem, table.state(), seated, &offers), random);
    }
    let offer = random.pick(&offers)?;
    let amount = Chips((offer.min.unwrap_or(0) + u64::from(random.below(30))).min(offer.max.unwrap_or(0)));
    Some(match offer.action {
        Action::Raise { .. } => Action::Raise { to: amount },
        Action::TopUp { .. } => Action::TopUp { amount },
        Action::CorrectStack { player, .. } => Action::CorrectStack { player, to: amount },
        Action::SetBlinds { .. } => Action::SetBlinds { big_blind: amount, small_blind: None, ante: None },
        Action::AnnounceLastHands { .. } => return None,
        Action::Pause | Action::SitOut if random.below(8) > 0 => return None,
        action => action,
    })
}

#[test]
fn legal_play_and_its_reports_stay_in_range() {
    for seed in 0..40 {
        let mut random = Random::from_number(seed);
        let options = tight_options(&mut random);
        let mut table = Play::start(&Holdem, &options, options.seats, seed);
        let mut departed = Vec::new();
        for _ in 0..600 {
            let seat = Seat(random.below(options.seats.into()) as u8);
            match (table.players().iter().copied().find(|it| it.seat == seat), random.below(40)) {
                (None, _) => {
                    let player = departed.swap_remove(random.index(departed.len()));
                    table.input(Input::Joined(Seated { player, seat })).unwrap();
                }
                (Some(seated), 0) if seat != Seat(0) => {
                    table.leave(seat.0);
                    departed.push(seated.player);
                }
                (_, 1..6) if !table.timers().is_empty() => _ = table.wait(),
                (Some(seated), _) => {
                    if let Some(action) = any_action(&table, seated, &mut random) {
                        table.act(seat.0, action);
                    }
                }
            }
            assert_eq!(table.public_view().standings.iter().map(|it| it.net).sum::<i64>(), 0, "seed {seed}");
        }
        let seen = table.viewer_history(0, &options);
        for report in ["hands.phhs", "hands.txt", "ledger.csv"] {
            assert!(!(Holdem.reports().get(report).unwrap().write)(&Holdem, &seen).is_empty(), "seed {seed}");
        }
    }
}
