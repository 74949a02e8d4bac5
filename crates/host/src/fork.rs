//! "Play on from here": a new room that begins at a moment of a finished one. It gets a copy of all that it
//! needs, as events, so it outlives both its parent and the shape of its game's state.

use parlor_core::{Rejection, Seq, Timestamp};
use parlor_lobby::{ForkSeats, Invitation, RoomId, Status, UserId};

use crate::history::check_reached;
use crate::room::{AnyFork, Prelude, Room};
use crate::wire::ForkPage;
use crate::{Archive, Blueprint, Host, RoomError, opening};

/// How many records one request looks through.
const STRETCH: u64 = 5000;

impl Host {
    pub async fn forks(&self, id: &RoomId, user: &UserId, after: Seq) -> Result<ForkPage, RoomError> {
        self.access(id, user).await?;
        self.0.archive.forks(id, after, self.0.now()).await
    }

    /// Everyone gets the seat that they had. A maker who had none gets a bot's if there is one, or else the first.
    pub async fn fork(&self, id: &RoomId, user: &UserId, at: Seq) -> Result<Invitation, RoomError> {
        let (reader, head) = self.access(id, user).await?;
        check_reached(at, head)?;
        let archive = &self.0.archive;
        let not_finished = || Rejection::conflict("not_finished", "This game is not over yet.");
        let end = archive.finished(id).await?.ok_or_else(not_finished)?;
        let (moment, _) = archive.load(id, at.max(Seq(1))).await?;
        let unsafe_moment =
            || Rejection::conflict("cannot_fork", "This game cannot be played on from that moment.");
        let fork = moment.fork(&end, self.0.now()).ok_or_else(unsafe_moment)?;

        let holders = Vec::from_iter(fork.seats.iter().filter_map(|seat| {
            let seated = moment.lobby().players().find(|seated| seated.seat == *seat)?;
            let person = end.lobby().member(reader.person(seated.player, at))?;
            Some((person.user()?.clone(), *seat))
        }));
        let own = holders.iter().find(|(holder, _)| holder == user).map(|(_, seat)| *seat);
        let unheld = || fork.seats.iter().copied().find(|seat| holders.iter().all(|(_, held)| held != seat));
        let maker = own.or_else(unheld).unwrap_or(fork.seats[0]);
        let prelude = archive.prelude(id, &fork, at).await?;
        let blueprint =
            Blueprint { options: Some(fork.options), ..Blueprint::new(end.lobby().settings().game.clone()) };
        let seats = ForkSeats { seats: fork.seats, maker, holders };
        opening::open(&self.0, user, blueprint, Some(opening::Origin::Fork(seats, prelude))).await
    }
}

impl Archive {
    pub(crate) async fn finished(&self, id: &RoomId) -> Result<Option<Room>, RoomError> {
        let (room, _) = self.load(id, Seq(u64::MAX)).await?;
        Ok((room.lobby().status() == Status::Finished).then_some(room))
    }

    async fn forks(&self, id: &RoomId, after: Seq, now: Timestamp) -> Result<ForkPage, RoomError> {
        let Some(end) = self.finished(id).await?.filter(|end| after < end.seq()) else {
            return Ok(ForkPage { spans: Vec::new(), next: None });
        };
        let through = end.seq().min(Seq(after.0 + STRETCH));
        let (mut room, _) = self.load(id, after.max(Seq(1))).await?;
        let mut spans: Vec<(Seq, Seq)> = Vec::new();
        while let records @ [_, ..] = self.records(id, room.seq(), through).await?.as_slice() {
            for (seq, record) in records {
                room.fold(record)?;
                match spans.last_mut() {
                    _ if room.fork(&end, now).is_none() => {}
                    Some((_, last)) if last.next() == *seq => *last = *seq,
                    _ => spans.push((*seq, *seq)),
                }
            }
        }
        Ok(ForkPage { spans, next: (through < end.seq()).then_some(through) })
    }

    async fn prelude(&self, id: &RoomId, fork: &AnyFork, at: Seq) -> Result<Prelude, RoomError> {
        let (mut prelude, mut read_to) = (fork.events.clone(), Seq(0));
        let Some(keeps) = &fork.keeps else { return Ok(prelude) };
        while let records @ [.., (last, _)] = self.records(id, read_to, at).await?.as_slice() {
            for event in records.iter().flat_map(|(_, record)| record.game_events_for(None)) {
                prelude.extend(keeps(event)?.then(|| (None, event.to_owned())));
            }
            read_to = *last;
        }
        Ok(prelude)
    }
}
