use parlor_club::{
    Books, Club, ClubChange, ClubRole, CsvFile, Debt, NewPayment, Night, NightResult, Payment, Selection,
    SettingsChange, SettingsList, UserNames,
};
use parlor_core::{Random, Timestamp, Unit};
use parlor_lobby::{RoomId, UserId};

/// A club of which Ann is the admin. Each user's id is their name.
struct Scene {
    club: Club,
    nights: Vec<Night>,
    payments: Vec<Payment>,
    clock: u64,
}

fn user(name: &str) -> UserId {
    UserId(name.into())
}

fn euros() -> Unit {
    Unit::new("€", 2)
}

impl Scene {
    fn new() -> Self {
        let club = Club::new("Fridays".into(), "secret".into(), user("Ann"));
        Self { club, nights: Vec::new(), payments: Vec::new(), clock: 0 }
    }

    fn now(&mut self) -> Timestamp {
        self.clock += 60_000;
        Timestamp(self.clock)
    }

    fn play(&mut self, unit: Option<Unit>, nets: &[(&str, i64)]) -> &mut Night {
        let result = |&(name, net): &(&str, i64)| {
            let (counts, largest) = Default::default();
            NightResult { person: user(name), won: net > 0, net, counts, largest }
        };
        let (room, finished_at) = (RoomId(format!("room{}", self.nights.len()).into()), self.now());
        let results = nets.iter().map(result).collect();
        self.nights.push(Night { room, game: "holdem".into(), finished_at, unit, results });
        self.nights.last_mut().unwrap()
    }

    fn change(&mut self, change: ClubChange) {
        let now = self.now();
        self.club.change(&user("Ann"), change, now).unwrap();
    }

    fn pay(&mut self, Debt { from, to, amount }: Debt) {
        let (new, now) =
            (NewPayment { from, to, amount, unit: euros(), seen: self.club.payments }, self.now());
        self.payments.push(self.books().pay(&user("Ann"), &new, now).unwrap().unwrap());
        self.club.payments += 1;
    }

    fn books(&self) -> Books {
        Books::new(self.club.clone(), self.nights.clone(), self.payments.clone())
    }

    fn transfers(&self) -> Vec<Debt> {
        self.books().balances().remove(0).transfers
    }

    /// The lines after the heading, without quotation marks.
    fn csv(&self, file: CsvFile, season: Option<u32>) -> Vec<String> {
        let books = self.books();
        let names: UserNames =
            books.users().into_iter().map(|user| (user.clone(), user.to_string())).collect();
        let people = books.people(&names, "Former player", &user("Ann"));
        let text = file.write(&books, &people, &Selection { season, game: None }).unwrap();
        text.lines().skip(1).map(|line| line.replace('"', "")).collect()
    }
}

#[test]
fn euros_are_added_to_euros_whatever_their_decimals_and_never_to_chips() {
    let mut scene = Scene::new();
    scene.play(Some(euros()), &[("Ann", 1275), ("Bob", -1275)]);
    scene.play(Some(Unit::new("€", 0)), &[("Ann", -20), ("Bob", 20)]);
    scene.play(Some(Unit::default()), &[("Ann", 500), ("Bob", -500)]);
    let expected = [
        "€,1,Bob,2,1,7.25",
        "€,2,Ann,2,1,-7.25",
        "chips,1,Ann,1,1,500",
        "chips,2,Bob,1,0,-500",
        "wins,1,Ann,3,2,",
        "wins,2,Bob,3,1,",
    ];
    assert_eq!(scene.csv(CsvFile::Standings, None), expected);
    let expected = ["chips,Ann,500,", "chips,Bob,-500,500 to Ann", "€,Bob,7.25,", "€,Ann,-7.25,7.25 to Bob"];
    assert_eq!(scene.csv(CsvFile::Balances, None), expected);
}

#[test]
fn a_season_has_the_nights_that_finished_in_it_and_the_balance_runs_on() {
    let mut scene = Scene::new();
    scene.play(Some(euros()), &[("Ann", 100), ("Bob", -100)]);
    scene.change(ClubChange::StartSeason { name: "Spring".into(), from: None });
    scene.play(Some(euros()), &[("Ann", -30), ("Bob", 30)]);
    assert_eq!(scene.csv(CsvFile::Standings, Some(1)), ["€,1,Ann,1,1,1.00", "€,2,Bob,1,0,-1.00"]);
    assert_eq!(scene.csv(CsvFile::Standings, Some(2)), ["€,1,Bob,1,1,0.30", "€,2,Ann,1,0,-0.30"]);
    assert_eq!(scene.transfers(), [Debt { from: user("Bob"), to: user("Ann"), amount: 70 }]);

    scene.change(ClubChange::RemoveSeason { season: 2 });
    assert_eq!(scene.csv(CsvFile::Standings, Some(1)), ["€,1,Ann,2,1,0.70", "€,2,Bob,2,1,-0.70"]);
}

#[test]
fn percentages_are_of_all_nights_hands_together_and_the_biggest_pot_is_the_largest() {
    let mut scene = Scene::new();
    for (hands, voluntary, pot) in [(10, 10, 900), (90, 15, 400)] {
        let result = &mut scene.play(Some(euros()), &[("Ann", 0)]).results[0];
        let counts =
            [("hands", hands + 1), ("preflop_hands", hands), ("voluntary", voluntary), ("raised", 1)];
        result.counts.extend(counts.map(|(name, count)| (name.to_owned(), count)));
        result.largest.insert("biggest_pot".into(), pot);
    }
    assert_eq!(scene.csv(CsvFile::Standings, None), ["€,1,Ann,2,0,0.00,102,25,2,9.00"]);
}

#[test]
fn merged_entries_are_one_person_until_they_are_separated() {
    let mut scene = Scene::new();
    scene.club.join(&user("Bob"), Some("secret")).unwrap();
    scene.play(Some(euros()), &[("Ann", 300), ("Bob", -100), ("Phone", -200)]);
    let before = scene.csv(CsvFile::Standings, None);

    scene.change(ClubChange::Merge { person: user("Bob"), into: user("Phone") });
    assert_eq!(scene.csv(CsvFile::Standings, None), ["€,1,Ann,1,1,3.00", "€,2,Phone,1,0,-3.00"]);
    assert_eq!(["Bob", "Phone"].map(|name| scene.club.role_of(&user(name))), [ClubRole::Member; 2]);

    scene.change(ClubChange::Separate { person: user("Bob") });
    assert_eq!(scene.csv(CsvFile::Standings, None), before);
}

#[test]
fn paying_a_suggested_transfer_leaves_the_others_as_they_were() {
    let (names, mut random) = (["Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus"], Random::from_number(1));
    for _ in 0..200 {
        let mut scene = Scene::new();
        let mut nets = names.map(|name| (name, i64::from(random.below(41)) - 20));
        nets[0].1 -= nets.iter().map(|(_, net)| net).sum::<i64>();
        scene.play(Some(euros()), &nets);
        scene.pay(Debt { from: user("Bob"), to: user("Cy"), amount: 100 });
        let mut expected = scene.transfers();
        while !expected.is_empty() {
            scene.pay(expected.remove(random.index(expected.len())));
            assert_eq!(scene.transfers(), expected, "{nets:?}");
        }
        assert_eq!(scene.books().balances()[0].open, []);
    }
}

#[test]
fn leaving_out_a_night_that_was_paid_for_asks_for_the_payment_back() {
    let mut scene = Scene::new();
    let Night { room, finished_at, .. } = scene.play(Some(euros()), &[("Ann", 500), ("Bob", -500)]).clone();
    scene.pay(scene.transfers().remove(0));
    scene.change(ClubChange::CountNight { room, finished_at, counted: false });
    assert_eq!(scene.transfers(), [Debt { from: user("Ann"), to: user("Bob"), amount: 500 }]);
    assert_eq!(
        scene.csv(CsvFile::Nights, None)[0],
        "1970-01-01 00:01,room0,Season 1,holdem,no,Ann,yes,€,5.00"
    );
}

#[test]
fn the_largest_amounts_do_not_overflow() {
    let mut scene = Scene::new();
    for decimals in [0, 0, 3] {
        scene.play(Some(Unit::new("€", decimals)), &[("Ann", i64::MAX), ("Bob", i64::MIN)]);
    }
    assert_eq!(scene.transfers(), [Debt { from: user("Bob"), to: user("Ann"), amount: i64::MAX }]);
    assert_eq!(scene.csv(CsvFile::Standings, None).len(), 2);
}

#[test]
fn the_books_and_the_list_of_applicants_have_bounds() {
    let mut scene = Scene::new();
    (1..5000).for_each(|_| _ = scene.play(None, &[("Ann", 0)]));
    assert_eq!(scene.books().check_space(), Ok(()));
    scene.play(None, &[("Ann", 0)]);
    assert_eq!(scene.books().check_space().unwrap_err().code, "club_full");

    let stranger = |number: usize| user(&number.to_string());
    (0..60).for_each(|number| scene.club.join(&stranger(number), None).unwrap());
    assert!(scene.club.users_with(|role| role == ClubRole::Applicant).cloned().eq((10..60).map(stranger)));
    let mut join = |number, invite| scene.club.join(&stranger(number), invite).is_ok();
    assert_eq!((0..1100).filter(|number| join(*number, Some("secret"))).count(), 999);
}

#[test]
fn named_settings_are_refused_past_their_bound_and_the_last_used_make_way() {
    let mut list = SettingsList::default();
    let mut save = |game: usize, name: Option<&str>| {
        let (game, name) = (game.to_string(), name.map(str::to_owned));
        list.change(SettingsChange { game, name, options: Some(Default::default()) }).is_ok()
    };
    assert_eq!((0..30).filter(|game| save(*game, Some("Usual"))).count(), 20);
    assert_eq!((0..30).filter(|game| save(*game, None)).count(), 30);
    assert!(save(3, Some("Usual")));
    assert_eq!((list.saved.len(), list.saved[19].game.as_str()), (40, "10"));
}
