//! Joining a room: taking a seat, watching, and asking for one's seat back.

use parlor_core::{Player, Rejection, Seat, Timestamp};

use crate::event::Decision;
use crate::state::finished;
use crate::{Displacement, Event, Identity, Lobby, Member, Power, Status, UserId};

impl Lobby {
    pub(crate) fn join(
        &self,
        user: &UserId,
        invite: Option<&str>,
        wanted: Option<Seat>,
        now: Timestamp,
    ) -> Decision {
        let (player, mut events) = self.admit_person(user, invite)?;
        if let Some(seated) = self.seated(player) {
            let is_expected = self.member(player).is_some_and(|member| member.expected);
            return match wanted {
                Some(seat) if self.status == Status::Waiting => self.choose(player, seat, seated.seat),
                None if is_expected && self.status == Status::Waiting => {
                    Ok(vec![Event::seated(player, seated.seat)])
                }
                Some(seat) if seat != seated.seat => Err(Rejection::conflict(
                    "already_started",
                    "Seats cannot change once the game has started.",
                )),
                _ => Ok(events),
            };
        }
        let own = self.earlier_holders().find(|(holder, _)| holder == user).map(|(_, seat)| *seat);
        match (self.free_seat(), self.reclaimable_seat()) {
            (Err(_), Some((absent, from))) if from <= now && wanted.is_none() => {
                let holder = self.member(absent.player).into_iter();
                events.extend(holder.flat_map(|it| it.leaves(false, Some(Displacement::SeatTaken))));
                events.push(Event::seated(player, absent.seat));
                if self.host == Some(absent.player) {
                    events.push(Event::Host { player, standing_in: false });
                }
            }
            (free, _) => {
                let free = free?;
                events.extend(match (wanted, own) {
                    (Some(seat), _) => self.choose(player, seat, free)?,
                    (None, Some(seat)) if let Ok(moves) = self.choose(player, seat, free) => moves,
                    (None, _) => vec![Event::seated(player, free)],
                });
            }
        }
        events.extend(self.starts_itself_with(self.players().count() + 1).then_some(Event::Started));
        Ok(events)
    }

    pub(crate) fn watch(&self, user: &UserId, invite: Option<&str>) -> Decision {
        let (player, mut events) = self.admit(user, invite)?;
        let stays = |member: &Member| member.seated().is_some() || member.is_in_room() && !member.expected;
        if !self.member(player).is_some_and(stays) {
            events.push(Event::Watching { player });
        }
        Ok(events)
    }

    pub(crate) fn show(&self, user: &UserId, invite: Option<&str>) -> Decision {
        let (player, mut events) = self.admit(user, invite)?;
        match self.member(player) {
            Some(member) if member.is_screen && member.is_in_room() => {}
            Some(member) if !member.is_screen => {
                return Err(Rejection::conflict("not_a_screen", "A shared screen needs a guest of its own."));
            }
            _ => events.extend([Event::Watching { player }, Event::Showing { player }]),
        }
        Ok(events)
    }

    pub(crate) fn claim(&self, user: &UserId, invite: Option<&str>, of: Player) -> Decision {
        let (player, _) = self.admit_person(user, invite)?;
        self.check_power(Power::People)?;
        if self.status == Status::Finished {
            return Err(finished());
        }
        if self.seated(player).is_some() || !self.member(of).is_some_and(Member::is_seated_person) {
            let message = "Only someone without a seat can ask for one, and it must be a person's.";
            return Err(Rejection::forbidden("cannot_claim", message));
        }
        let mut events = self.watch(user, invite)?;
        if self.member(player).is_none_or(|member| member.claims != Some(of)) {
            events.push(Event::Claimed { player, of: Some(of) });
        }
        Ok(events)
    }

    /// A matchmade room starts as soon as it can if others can still join then, and otherwise when it is full.
    pub(crate) fn starts_itself_with(&self, players: usize) -> bool {
        let settings = &self.settings;
        let enough = if settings.joinable_after_start { settings.least_players } else { settings.seats };
        settings.matchmade && self.status == Status::Waiting && players >= enough.into()
    }

    /// Before the start, whoever holds the seat without having chosen it moves to `spare`.
    pub(crate) fn choose(&self, player: Player, seat: Seat, spare: Seat) -> Decision {
        if self.seats().all(|known| known != seat) {
            return Err(Rejection::invalid("no_such_seat", format!("This room has no seat {seat}.")));
        }
        let sit = Event::Seated { player, seat, chosen: true };
        let is_theirs = |holder: &Member| {
            let mut earlier = self.earlier_holders();
            holder.chose_seat || earlier.any(|(user, held)| Some(user) == holder.user() && *held == seat)
        };
        match self.holder_of(seat) {
            None => Ok(vec![sit]),
            Some(holder) if holder.player == player => {
                Ok(Vec::from_iter((!holder.chose_seat).then_some(sit)))
            }
            Some(holder)
                if self.status == Status::Waiting && !self.settings.matchmade && !is_theirs(holder) =>
            {
                let still_expected = holder.expected.then_some(Event::Expected { player: holder.player });
                Ok([Event::seated(holder.player, spare), sit].into_iter().chain(still_expected).collect())
            }
            Some(_) => Err(Rejection::conflict("seat_taken", "Someone else has that seat.")),
        }
    }

    pub(crate) fn admit_person(
        &self,
        user: &UserId,
        invite: Option<&str>,
    ) -> Result<(Player, Vec<Event>), Rejection> {
        if self.member_of(user).is_some_and(|member| member.is_screen) {
            return Err(Rejection::forbidden("shared_screen", "A shared screen cannot take a seat."));
        }
        self.admit(user, invite)
    }

    fn admit(&self, user: &UserId, invite: Option<&str>) -> Result<(Player, Vec<Event>), Rejection> {
        if let Some(member) = self.member_of(user) {
            return self.reader(user).map(|_| (member.player, Vec::new()));
        }
        self.check_invite(invite)?;
        let player = self.next_player();
        Ok((player, vec![Event::Admitted { player, identity: Identity::User(user.clone()) }]))
    }
}
