//! Making a room.

use parlor_core::{Seq, Timestamp};
use parlor_directory::secret::{self, Entropy};
use parlor_directory::{Directory, Lists, StoredScripts, projection};
use parlor_lobby::{Command, Company, ForkSeats, Invitation, RoomId, Settings, UserId};
use parlor_log::Append;
use parlor_room::{Cause, Creation, Decided, Prelude, Record, Room, Terms};

use crate::api::Blueprint;
use crate::asker::Asker;
use crate::catalog::Catalog;
use crate::error::HostError;

/// 130 bits.
const INVITE_LENGTH: usize = 26;

/// What a room that follows another takes from it.
pub(crate) enum Origin {
    Fork(ForkSeats, Prelude),
    Rematch(Company),
}

/// A room that has not been stored yet.
pub(crate) struct NewRoom {
    pub invitation: Invitation,
    pub room: Room,
    pub records: Vec<(Seq, Record)>,
}

pub(crate) struct Opener<'a> {
    pub catalog: &'a Catalog,
    pub directory: &'a Directory,
    pub entropy: &'a Entropy,
    pub now: Timestamp,
}

impl Opener<'_> {
    /// Decides a room's first records. Only its short code and its script are stored.
    pub async fn decide(
        &self,
        maker: &UserId,
        blueprint: Blueprint,
        origin: Option<Origin>,
    ) -> Result<NewRoom, HostError> {
        let (mut asker, (rules, script)) =
            (Asker::new(self.catalog, self.directory), self.catalog.offered(&blueprint.game)?);
        let terms = asker.run(|answers| rules.configure(blueprint.options.as_deref(), answers)).await?;
        if let Some(script) = script {
            StoredScripts(self.directory.clone()).keep(&script).await?;
        }
        let (invitation, code) = self.invite_to(secret::room_id((self.entropy)(), self.now)).await?;
        let mut creation = self.creation(maker, &blueprint, terms, (invitation.invite.clone(), code));
        match origin {
            Some(Origin::Fork(seats, prelude)) => {
                creation.settings.least_players = seats.seats.len() as u8;
                (creation.settings.fork, creation.prelude) = (Some(seats), prelude);
            }
            Some(Origin::Rematch(company)) => creation.company = Some(company),
            None => {}
        }
        let (mut room, mut records) = (Room::new(&creation, self.now, rules)?, Vec::new());
        let mut causes = vec![Cause::Create(Box::new(creation))];
        causes.extend(
            blueprint
                .bots
                .into_iter()
                .map(|kind| Cause::Command { by: maker.clone(), command: Command::AddBot { kind } }),
        );
        for cause in causes {
            match asker.run(|answers| room.decide(&cause, self.now, answers)).await {
                Ok(Decided::Record(record)) => records.push((room.seq(), record)),
                Ok(Decided::Already(_)) => {}
                // The next room's options may leave no seat for a bot.
                Err(HostError::Refused(_)) if !records.is_empty() => {}
                Err(error) => return Err(error),
            }
        }
        Ok(NewRoom { invitation, room, records })
    }

    /// A new secret for a room's link, and a short code that leads to it.
    pub async fn invite_to(&self, id: RoomId) -> Result<(Invitation, String), HostError> {
        let invitation = Invitation { id, invite: secret::text((self.entropy)(), INVITE_LENGTH) };
        let code = Lists(self.directory.clone()).reserve_code(&invitation, self.entropy).await?;
        Ok((invitation, code))
    }

    fn creation(
        &self,
        maker: &UserId,
        blueprint: &Blueprint,
        terms: Terms,
        (invite, code): (String, String),
    ) -> Creation {
        let Terms { options, info, allows_bots, service_options, script } = terms;
        let settings = Settings {
            game: blueprint.game.clone(),
            least_players: *info.seats.start(),
            seats: *info.seats.end(),
            joinable_after_start: info.joinable_after_start,
            abandon_after_ms: info.abandon_after.as_millis() as u64,
            reclaim_seats_after_ms: info.reclaim_seats_after.map(|span| span.as_millis() as u64),
            listed: blueprint.listed,
            matchmade: blueprint.matchmade,
            no_bots: !allows_bots,
            invite,
            code,
            fork: None,
            club: blueprint.club.clone(),
        };
        let seed = (self.entropy)().0;
        Creation {
            by: maker.clone(),
            settings,
            options,
            seed,
            service_options,
            script,
            prelude: Vec::new(),
            company: None,
        }
    }
}

impl NewRoom {
    /// Adds the room's rows and its wake time. It wakes when somebody first asks for it, or at that time.
    pub fn complete(&self, append: Append) -> Append {
        let Self { invitation, room, .. } = self;
        let everyone = Vec::from_iter(room.lobby().members().iter().map(|member| member.player));
        let mut values = projection::lists(&invitation.id, room, &everyone);
        values.extend(projection::newcomers(room.lobby(), 0));
        // A room that has started by itself may have timers, and wakes soon to run them.
        let wake_at = if room.timers().is_empty() { room.abandoned_at() } else { Some(Timestamp(0)) };
        Append { wake_at, values, ..append }
    }
}
