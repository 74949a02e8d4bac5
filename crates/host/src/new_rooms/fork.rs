//! "Play on from here": a new room that begins at a moment of a finished one. It gets a copy of all that it
//! needs, as events, so it outlives both its parent and the shape of its game's state.

use parlor_core::{Rejection, Seq};
use parlor_lobby::{ForkSeats, Invitation, RoomId, UserId};

use super::local::LocalNewRooms;
use crate::api::Blueprint;
use crate::archive::check_reached;
use crate::error::HostError;
use crate::opening::Origin;

impl LocalNewRooms {
    pub(super) async fn open_fork(
        &self,
        id: &RoomId,
        user: &UserId,
        at: Seq,
    ) -> Result<Invitation, HostError> {
        let (reader, head) = self.rooms.access(id, user).await?;
        check_reached(at, head)?;
        let archive = &self.rooms.0.archive;
        let not_finished = || Rejection::conflict("not_finished", "This game is not over yet.");
        let end = archive.finished(id).await?.ok_or_else(not_finished)?;
        let moment = archive.load(id, at.max(Seq(1))).await?;
        let unsafe_moment =
            || Rejection::conflict("cannot_fork", "This game cannot be played on from that moment.");
        let fork = moment.fork(&end, self.rooms.0.now()).ok_or_else(unsafe_moment)?;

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
        self.store_new(user, blueprint, Some(Origin::Fork(seats, prelude))).await
    }
}
