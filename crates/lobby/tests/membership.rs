use std::time::Duration;

use parlor_core::{Player, Rejection, Seat, Timestamp};
use parlor_lobby::{Command, Ending, Lobby, Settings, Status, UserId};

struct Room(Lobby);

impl Room {
    /// "a" is the host, and the others join in order.
    fn with(guests: &[&str]) -> Self {
        let settings = Settings {
            fork: None,
            game: "game".into(),
            least_players: 2,
            seats: 4,
            joinable_after_start: false,
            abandon_after_ms: 1000,
            reclaim_seats_after_ms: None,
            listed: false,
            matchmade: false,
            no_bots: false,
            invite: "secret".into(),
            code: "CODE".into(),
            club: None,
        };
        let mut room = Self(Lobby::new(settings, Timestamp(0)));
        room.0.opening(&UserId("a".into())).iter().for_each(|event| room.0.apply(event, Timestamp(0)));
        guests.iter().for_each(|guest| room.ask(guest, join()).unwrap());
        room
    }

    fn ask(&mut self, user: &str, command: Command) -> Result<(), Rejection> {
        self.0
            .decide(&UserId(user.into()), &command, Timestamp(0))?
            .iter()
            .for_each(|event| self.0.apply(event, Timestamp(0)));
        Ok(())
    }

    fn seat_of(&self, user: &str) -> Option<(Player, Seat)> {
        self.0.member_of(&UserId(user.into()))?.seated().map(|seated| (seated.player, seated.seat))
    }
}

fn join() -> Command {
    Command::join(Some("secret".into()))
}

#[test]
fn a_vacated_seat_is_reused_but_its_player_id_is_not() {
    let mut room = Room::with(&["b", "c"]);
    room.ask("b", Command::Leave).unwrap();
    room.ask("d", join()).unwrap();
    room.ask("b", Command::join(None)).unwrap();
    assert_eq!(
        [room.seat_of("d"), room.seat_of("b")],
        [Some((Player(3), Seat(1))), Some((Player(1), Seat(3)))]
    );
}

#[test]
fn only_the_whole_invitation_lets_a_stranger_in() {
    for guess in [None, Some(""), Some("secre"), Some("secrets"), Some("CODE")] {
        let refusal = Room::with(&[]).ask("b", Command::join(guess.map(Into::into))).unwrap_err();
        assert_eq!(refusal.code, "not_invited");
    }
}

#[test]
fn the_hosts_role_passes_to_a_person_and_first_to_one_who_is_here() {
    let mut room = Room::with(&["b", "c"]);
    room.ask("a", Command::AddBot { kind: "random".into() }).unwrap();
    room.ask("c", Command::Connected).unwrap();
    room.ask("a", Command::Leave).unwrap();
    assert_eq!(room.0.host(), Some(Player(2)));
    room.ask("c", Command::Leave).unwrap();
    assert_eq!(room.0.host(), Some(Player(1)));
    room.ask("b", Command::Leave).unwrap();
    assert_eq!((room.0.status(), room.0.ending()), (Status::Finished, Some(Ending::Abandoned)));
}

#[test]
fn a_started_game_takes_spectators_but_no_players() {
    let mut room = Room::with(&["b"]);
    room.ask("a", Command::Start).unwrap();
    assert_eq!(room.ask("c", join()).unwrap_err().code, "already_started");
    assert_eq!(room.ask("c", Command::Watch { invite: Some("secret".into()) }), Ok(()));
    assert_eq!(room.ask("b", join()), Ok(()));
}

#[test]
fn a_room_is_not_abandoned_while_anyone_is_connected() {
    let mut room = Room::with(&["b"]);
    assert_eq!(room.0.abandoned_at(Duration::ZERO), Some(Timestamp(1000)));
    room.ask("b", Command::Connected).unwrap();
    assert_eq!(room.0.abandoned_at(Duration::ZERO), None);
}

#[test]
fn a_shared_screen_is_never_the_host_and_keeps_no_room_going() {
    let (mut room, later) = (Room::with(&[]), Timestamp(3_600_000));
    room.ask("tv", Command::Show { invite: Some("secret".into()) }).unwrap();
    room.ask("tv", Command::Connected).unwrap();
    assert_eq!((room.0.due_host(later), room.0.abandoned_at(Duration::ZERO)), (None, Some(Timestamp(1000))));
    room.ask("b", Command::Watch { invite: Some("secret".into()) }).unwrap();
    room.ask("b", Command::Connected).unwrap();
    assert_eq!(
        (room.0.due_host(later), room.0.abandoned_at(Duration::ZERO)),
        (Some(&UserId("b".into())), None)
    );
}
