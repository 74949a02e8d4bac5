//! Seeded tournaments between bots, with leavers, late entries, rebuys, watchers and a director.

use std::collections::{BTreeMap, BTreeSet};

use parlor_core::testkit::Play;
use parlor_core::{Audience, Game, Input, Offers, Player, Random, Seat, Seated, Turn};
use parlor_holdem::{Action, Audit, Chips, Event, Holdem, Options, Positions, State, View, history};
use serde_json::json;

const TOURNAMENTS: u64 = 2500;
const WATCHER: Player = Player(7);

/// Who sits where and which tables are in a hand, known from the events alone.
#[derive(Default)]
struct Floor {
    seats: BTreeMap<Player, (u8, Seat)>,
    open: BTreeSet<u8>,
    /// The step in which each table's hand began.
    in_hand: BTreeMap<u8, usize>,
    positions: BTreeMap<u8, Positions>,
    table: u8,
    still_in: usize,
    chips: u64,
    paid: u64,
    seen: BTreeMap<&'static str, u64>,
}

struct Run {
    options: Options,
    play: Play<'static, Holdem>,
    random: Random,
    floor: Floor,
    events_read: usize,
    steps: usize,
    next_player: u32,
    departed: Vec<Player>,
}

fn options(seed: u64, random: &mut Random) -> Options {
    let mut pick = |choices: &[u64]| *random.pick(choices).unwrap();
    let open_levels = pick(&[0, 1, 3]);
    let prizes = [json!([100]), json!([70, 30]), json!([50, 30, 20]), json!([37, 23, 17, 13, 10])];
    serde_json::from_value(json!({
        "seats": pick(&[2, 3, 4, 6, 9]), "tables": pick(&[1, 2, 3, 3, 5]), "stack": pick(&[15, 40]),
        "ante": pick(&[0, 1]), "turn_seconds": 25, "pause_seconds": pick(&[0, 20]),
        "variant": if pick(&[0, 0, 0, 1]) == 1 { "pot_limit_omaha_hi_lo" } else { "no_limit_holdem" },
        "dealers_choice": if seed % 10 == 3 { json!(["no_limit_holdem", "pot_limit_omaha"]) } else { json!([]) },
        "checkable_deals": seed.is_multiple_of(50), "open_seeds": seed.is_multiple_of(50),
        "tournament": {
            "level_minutes": 1, "buy_in": 1001, "bounty": pick(&[0, 101]), "prizes": prizes[pick(&[0, 1, 2, 3]) as usize],
            "open_levels": open_levels, "rebuys": open_levels.min(2), "break_every": pick(&[0, 2]), "break_minutes": 1,
            "add_on": (open_levels == 1).then(|| json!({"chips": 30, "price": 499})),
        },
    }))
    .unwrap()
}

impl Run {
    fn new(seed: u64) -> Self {
        let mut random = Random::from_number(!seed);
        let options = options(seed, &mut random);
        let players = 2 + random.index(usize::from(options.seats * options.tables) - 1);
        Self::of(options, players, seed)
    }

    fn of(options: Options, players: usize, seed: u64) -> Self {
        let play = Play::start(&Holdem, &options, players as u8, seed);
        let (terms, entries) = (options.tournament.as_ref().unwrap(), players as u64);
        let (chips, paid) = (options.stack.0 * entries, (terms.buy_in.unwrap().0 + terms.bounty.0) * entries);
        let floor = Floor { still_in: players, chips, paid, ..Floor::default() };
        let (random, departed) = (Random::from_number(seed), Vec::new());
        Self { options, play, random, floor, events_read: 0, steps: 0, next_player: 400, departed }
    }

    fn play_to_the_end(&mut self) {
        self.check_step();
        while self.play.winners().is_none() {
            self.steps += 1;
            assert!(self.steps < 100_000, "the tournament does not end");
            self.step();
            self.check_step();
        }
        self.check_end();
    }

    fn step(&mut self) {
        let someone = *self.random.pick(self.play.players()).unwrap();
        let host = self.play.players()[0];
        match self.random.below(200) {
            0..=1 if someone != host => {
                self.departed.push(someone.player);
                self.play.input(Input::Left(someone)).unwrap();
            }
            2..=9 => self.join(),
            10..=39 => self.choose_optional(someone),
            40..=43 => self.watch(),
            44 if self.random.below(20) == 0 => self.play.input(Input::End).unwrap(),
            45..=59 if !self.play.timers().is_empty() => _ = self.play.wait(),
            _ => self.move_on(host),
        }
    }

    fn join(&mut self) {
        let is_free = |seat: &Seat| self.play.players().iter().all(|other| other.seat != *seat);
        let Some(seat) = (0..self.options.seats * self.options.tables).map(Seat).find(is_free) else {
            return;
        };
        self.next_player += 1;
        let player = self.departed.pop().unwrap_or(Player(self.next_player));
        let was_open = self.play.public_view().tournament.unwrap().entry_open;
        let joined = self.play.input(Input::Joined(Seated { player, seat }));
        assert!(was_open || joined.is_err(), "someone entered after the close");
    }

    fn choose_optional(&mut self, seated: Seated) {
        let offers = self.play.legal(seated.seat.0);
        let wanted = offers
            .iter()
            .map(|offer| offer.action)
            .filter(|action| !matches!(action, Action::SetClock { .. }));
        if let Some(action) = self.random.pick(&Vec::from_iter(wanted)) {
            self.play.input(Input::Act(seated, *action)).unwrap();
        }
    }

    fn watch(&mut self) {
        let mut offers = Offers::default();
        Holdem.spectator_legal(self.play.state(), WATCHER, &mut offers);
        if let Some(offer) = self.random.pick(&offers) {
            self.play.input(Input::SpectatorAct(WATCHER, offer.action)).unwrap();
        }
    }

    fn move_on(&mut self, host: Seated) {
        let state = self.play.state();
        let awaited = Vec::from_iter(self.play.players().iter().filter(|it| Holdem.may_await(state, **it)));
        let chosen = self.random.pick(&awaited).and_then(|&&seated| {
            let (offers, mut bot) = (self.play.legal(seated.seat.0), Holdem.bots().make("random").unwrap());
            Some(Input::Act(
                seated,
                bot.choose(&Turn::new(&Holdem, state, seated, &offers), &mut self.random)?,
            ))
        });
        if let Some(input) = chosen {
            return self.play.input(input).unwrap();
        }
        let wakes = |seated: &Seated| {
            let offers = self.play.legal(seated.seat.0);
            let action =
                offers.iter().map(|it| it.action).find(|it| matches!(it, Action::Resume | Action::SitIn));
            action.map(|action| Input::Act(*seated, action))
        };
        match wakes(&host).or_else(|| self.play.players().iter().find_map(wakes)) {
            Some(input) => self.play.input(input).unwrap(),
            None => _ = self.play.wait(),
        }
    }

    fn check_step(&mut self) {
        let new = &self.play.history()[self.events_read..];
        self.events_read += new.len();
        for (audience, event) in new {
            self.floor.follow(audience, event, &self.options, self.steps);
        }
        let is_a_bet = new.len() <= 4 && new.iter().any(|(_, event)| matches!(event, Event::ToAct { .. }));
        if new.is_empty() || is_a_bet && !self.steps.is_multiple_of(8) {
            return;
        }
        let seated = *self.random.pick(self.play.players()).unwrap();
        self.check_view(seated, &self.play.view(seated.seat.0));
        if self.steps.is_multiple_of(200) {
            let restored: State = serde_json::from_value(json!(self.play.state())).unwrap();
            assert_eq!(Holdem.view(&restored, Some(seated).into()), self.play.view(seated.seat.0));
        }
    }

    fn check_view(&self, viewer: Seated, view: &View) {
        let rows = &view.standings;
        assert_eq!(
            rows.iter().map(|it| it.stack.0 + it.in_pot.0).sum::<u64>(),
            self.floor.chips,
            "chips are conserved"
        );
        assert_eq!(rows.iter().map(|it| it.in_pot).sum::<Chips>(), view.pot);
        assert_eq!(BTreeSet::from_iter(rows.iter().map(|it| it.player)).len(), rows.len());
        let others = view.seats.iter().flatten().chain(&view.vacated).filter(|it| it.player != viewer.player);
        others.for_each(|other| assert!(other.shown || other.cards.is_none(), "{other:?} is not hidden"));
        if self.options.tables > 1 && self.play.winners().is_none() {
            let seats = rows.iter().filter_map(|it| Some((it.player, it.table.zip(it.table_seat)?)));
            assert_eq!(BTreeMap::from_iter(seats), self.floor.seats);
            assert_eq!(view.table.zip(view.table_seat), self.floor.seats.get(&viewer.player).copied());
        }
    }

    fn check_end(&self) {
        let view = self.play.public_view();
        let (rows, tournament) = (&view.standings, view.tournament.as_ref().unwrap());
        let places =
            Vec::from_iter(rows.iter().map(|it| usize::from(it.place.expect("everyone has a place"))));
        assert!(
            (0..places.len()).all(|rank| places[rank] == rank + 1 || places[rank] == places[rank - 1]),
            "{places:?}"
        );
        let placings = self.play.history().iter().filter(|(_, event)| matches!(event, Event::Placed { .. }));
        assert_eq!(placings.count(), rows.len(), "nobody is placed twice");
        let (prizes, bounties): (Chips, Chips) =
            (rows.iter().map(|it| it.prize.unwrap()).sum(), rows.iter().filter_map(|it| it.bounties).sum());
        assert_eq!((prizes + bounties).0, self.floor.paid, "all that was paid in is paid out");
        assert_eq!([prizes, tournament.prizes.iter().copied().sum()], [tournament.pool; 2]);
        let sheet = Holdem.scoresheet(self.play.state()).unwrap();
        assert_eq!(sheet.scores.iter().map(|score| score.amount.unwrap()).sum::<i64>(), 0);
        if self.options.checkable_deals {
            self.play.players().iter().for_each(|seated| self.check_files(seated.seat));
        }
    }

    /// Whatever tables a player has played at and watched, their files hold together.
    fn check_files(&self, seat: Seat) {
        let known = self.play.viewer_history(seat.0, &self.options);
        let report = |name| (Holdem.reports().get(name).unwrap().write)(&Holdem, &known);
        let hands =
            known.history.iter().filter(|(_, event)| matches!(event, Event::HandStarted { .. })).count();
        if hands > 0 {
            let audit = Audit::of(&report("deals.json")).unwrap();
            assert_eq!((audit.hands, audit.shuffles_proven), (hands, true));
        }
        let file = report("hands.phhs");
        if !file.is_empty() {
            history::check(file.as_bytes()).unwrap().into_iter().for_each(|hand| _ = hand.result.unwrap());
        }
        assert_eq!(
            report("hands.txt").matches("PokerStars Hand").count(),
            file.matches("\nvariant = ").count()
        );
    }
}

impl Floor {
    fn follow(&mut self, audience: &Audience, event: &Event, options: &Options, step: usize) {
        match *event {
            Event::AtTable { table } => self.table = table,
            Event::TableOpened { table } => {
                assert!(self.open.insert(table));
                self.count("tables opened late", step > 0);
            }
            Event::TableClosed { table } => {
                assert_eq!((self.players_at(table), self.in_hand.get(&table)), (0, None));
                self.open.remove(&table);
                self.positions.remove(&table);
                self.count("tables broken", true);
            }
            Event::FinalTable { table } => {
                assert!(self.in_hand.is_empty());
                (self.open, self.seats, self.positions) = ([table].into(), BTreeMap::new(), BTreeMap::new());
                self.count("final tables", true);
            }
            Event::TookSeat { player, table, seat, from } => {
                assert!(self.open.contains(&table) && seat.0 < options.seats);
                assert!(!self.seats.values().any(|taken| *taken == (table, seat)), "a seat has one player");
                assert_eq!(self.seats.insert(player, (table, seat)).map(|(table, _)| table), from);
                assert!(
                    from.is_none_or(|from| !self.in_hand.contains_key(&from)),
                    "players move between hands"
                );
                self.count("moves", from.is_some());
            }
            Event::StoodUp { player, .. } => _ = self.seats.remove(&player),
            Event::KnockedOut { player } => {
                self.seats.remove(&player);
                self.still_in -= 1;
            }
            Event::Entered { chips, paid, rebuy, .. } => {
                (self.chips, self.paid, self.still_in) =
                    (self.chips + chips.0, self.paid + paid.0, self.still_in + 1);
                self.count(if rebuy { "rebuys" } else { "late entries" }, true);
            }
            Event::AddedOn { chips, paid, .. } => {
                (self.chips, self.paid) = (self.chips + chips.0, self.paid + paid.0);
                self.count("add-ons", true);
            }
            Event::HandStarted { table: Some(table), positions, ref players, .. } => {
                self.check_deal(table, options, step);
                let is_told = |player: &Player| audience.includes(Some(*player));
                let told = self.seats.iter().filter(|(player, _)| is_told(player)).map(|(_, (at, _))| *at);
                assert_eq!(
                    Vec::from_iter(told),
                    vec![table; self.players_at(table)],
                    "only its own players are told"
                );
                let last = self.positions.insert(table, positions);
                let past = |from: Seat, seat: Seat| (seat.0 + 9 - from.0) % 10;
                let waits = |seat| {
                    last.is_some_and(|it| past(it.small_blind, seat) < past(it.small_blind, it.big_blind))
                };
                let seats =
                    Vec::from_iter(self.seats.values().filter(|(at, _)| *at == table).map(|(_, seat)| *seat));
                let due = seats.iter().filter(|seat| !waits(**seat)).count();
                assert_eq!(players.len(), if due < 2 { seats.len() } else { due });
                self.count("waits behind the button", players.len() < seats.len());
            }
            Event::HandEnded => _ = self.in_hand.remove(&self.table),
            Event::RoundBegan => self.count("rounds of hand for hand", true),
            _ => {}
        }
    }

    fn check_deal(&mut self, table: u8, options: &Options, step: usize) {
        let shortest = self.open.iter().map(|other| self.players_at(*other)).min().unwrap();
        assert!(self.players_at(table) < shortest + 2, "a table deals with two more players than another");
        let needed = self.seats.len().div_ceil(options.seats.into());
        assert_eq!(self.open.len(), needed, "a table deals though the others could seat its players");
        // A table whose player chooses the variant deals later than the others in its round.
        let is_bubble = self.still_in == options.tournament.as_ref().unwrap().prizes.len() + 1;
        if is_bubble && options.dealers_choice.is_empty() {
            assert!(self.in_hand.values().all(|began| *began == step), "a table deals ahead on the bubble");
        }
        self.in_hand.insert(table, step);
    }

    fn players_at(&self, table: u8) -> usize {
        self.seats.values().filter(|(at, _)| *at == table).count()
    }

    fn count(&mut self, what: &'static str, happened: bool) {
        *self.seen.entry(what).or_default() += u64::from(happened);
    }
}

#[test]
fn chips_prizes_seats_and_places_hold_in_every_tournament() {
    let mut seen = BTreeMap::<_, u64>::new();
    for seed in 0..TOURNAMENTS {
        // The test harness shows this only on failure.
        println!("seed {seed}");
        let mut run = Run::new(seed);
        run.play_to_the_end();
        run.floor.seen.into_iter().for_each(|(what, count)| *seen.entry(what).or_default() += count);
    }
    println!("{seen:?}");
    assert!(seen.len() == 9 && seen.values().all(|count| *count > 50), "{seen:?}");
}

#[test]
fn two_hundred_players_play_to_a_winner() {
    let terms = json!({"level_minutes": 1, "buy_in": 2000, "bounty": 500, "prizes": [40, 25, 15, 10, 5, 5]});
    let options =
        json!({"seats": 10, "tables": 20, "stack": 60, "checkable_deals": false, "tournament": terms});
    let mut run = Run::of(serde_json::from_value(options).unwrap(), 200, 1);
    run.play_to_the_end();
    assert_eq!(run.play.public_view().standings.len(), 200);
}
