//! Making a room.

use parlor_core::{Seq, Timestamp};
use parlor_lobby::{Command, Company, ForkSeats, Identity, Invitation, RoomId, Settings, UserId};
use parlor_log::{Append, Edit};
use serde::{Deserialize, Serialize};

use crate::catalog::Terms;
use crate::registry::Registry;
use crate::room::{Cause, Creation, Decided, Prelude, Record, Room};
use crate::wire::{Json, to_text};
use crate::{Archive, Entropy, RoomError, feed, keys, room_lists, secret};

/// 130 bits.
const INVITE_LENGTH: usize = 26;

/// What a new room is made from.
#[derive(Debug, Serialize, Deserialize)]
pub struct Blueprint {
    pub game: String,
    pub options: Option<Json>,
    pub listed: bool,
    pub matchmade: bool,
    /// The kinds of the bots to seat.
    pub bots: Vec<String>,
}

/// What a room that follows another takes from it.
pub(crate) enum Origin {
    Fork(ForkSeats, Prelude),
    Rematch(Company),
}

impl Blueprint {
    /// A private room with the default options.
    pub fn new(game: String) -> Self {
        Self { game, options: None, listed: false, matchmade: false, bots: Vec::new() }
    }

    pub(crate) fn like(room: &Room) -> Self {
        let seated = room.lobby().members().iter().filter(|member| member.seated().is_some());
        let bots = seated.filter_map(|member| match &member.identity {
            Identity::Bot(kind) => Some(kind.clone()),
            Identity::User(_) => None,
        });
        let Settings { game, listed, .. } = room.lobby().settings();
        Self {
            options: room.next_options(),
            listed: *listed,
            bots: bots.collect(),
            ..Self::new(game.clone())
        }
    }
}

/// Stores a room's first records. It wakes when somebody first asks for it.
pub(crate) async fn open(
    registry: &Registry,
    maker: &UserId,
    blueprint: Blueprint,
    origin: Option<Origin>,
) -> Result<Invitation, RoomError> {
    let (log, catalog, now) = (&registry.archive.log, &registry.archive.catalog, registry.now());
    let entropy = &registry.config.entropy;
    let invitation = invitation(entropy, now);
    let mut creation = creation(&registry.archive, entropy, maker, &blueprint, &invitation).await?;
    match (&mut creation, origin) {
        (Cause::Create(creation), Some(Origin::Fork(seats, prelude))) => {
            creation.settings.least_players = seats.seats.len() as u8;
            (creation.settings.fork, creation.prelude) = (Some(seats), prelude);
        }
        (Cause::Create(creation), Some(Origin::Rematch(company))) => creation.company = Some(company),
        _ => {}
    }
    let mut room = Room::before(&Record::new(0, now, creation.clone()), catalog)?;
    let bots = blueprint
        .bots
        .into_iter()
        .map(|kind| Cause::Command { by: maker.clone(), command: Command::AddBot { kind } });
    let mut records = Vec::new();
    for cause in std::iter::once(creation).chain(bots) {
        match room.decide(cause, now).await {
            Ok(Decided::Record(record)) => records.push((room.seq(), record)),
            Ok(Decided::Already(_)) => {}
            // The next room's options may leave no seat for a bot.
            Err(RoomError::Refused(_)) if !records.is_empty() => {}
            Err(error) => return Err(error),
        }
    }

    let lease = log.claim(invitation.id.0.clone()).await?.lease;
    let everyone = Vec::from_iter(room.lobby().members().iter().map(|member| member.player));
    let mut values = keys::list_entries(&invitation.id, room.lobby(), &everyone);
    values.extend(keys::entries_of_newcomers(room.lobby(), 0));
    values.push(room_lists::summary_entry(&invitation.id, &room));
    // A room that has started by itself may have timers, and wakes soon to run them.
    let wake_at = if room.timers().is_empty() { room.abandoned_at() } else { Some(Timestamp(0)) };
    let feed = feed::entries(&**log, &invitation.id, &room, &records);
    let records = records.iter().map(|(_, record)| record.to_stored()).collect();
    let append = Append { wake_at, values, feed, ..Append::new(lease.clone(), Seq(0), records) };
    let stored = log.append(append).await;
    log.release(lease);
    Ok(stored.map(|()| invitation)?)
}

pub(crate) fn invitation(entropy: &Entropy, now: Timestamp) -> Invitation {
    Invitation { id: secret::room_id(entropy(), now), invite: secret::text(entropy(), INVITE_LENGTH) }
}

pub(crate) async fn creation(
    archive: &Archive,
    entropy: &Entropy,
    maker: &UserId,
    blueprint: &Blueprint,
    invitation: &Invitation,
) -> Result<Cause, RoomError> {
    let Terms { options, info, allows_bots, service_options } =
        archive.catalog.configure(&blueprint.game, blueprint.options.as_deref()).await?;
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
        invite: invitation.invite.clone(),
        code: reserve_code(archive, entropy, invitation).await?,
        fork: None,
    };
    Ok(Cause::Create(Box::new(Creation {
        by: maker.clone(),
        settings,
        options,
        seed: entropy().0,
        service_options,
        prelude: Vec::new(),
        company: None,
    })))
}

/// A new secret for a room's link, and a short code that leads to it.
pub(crate) async fn renewal(registry: &Registry, id: &RoomId) -> Result<(String, String), RoomError> {
    let entropy = &registry.config.entropy;
    let invitation = Invitation { id: id.clone(), invite: secret::text(entropy(), INVITE_LENGTH) };
    let code = reserve_code(&registry.archive, entropy, &invitation).await?;
    Ok((invitation.invite, code))
}

async fn reserve_code(
    archive: &Archive,
    entropy: &Entropy,
    invitation: &Invitation,
) -> Result<String, RoomError> {
    loop {
        let code = secret::short_code(entropy());
        if archive.log.edit(vec![Edit::Create(keys::code(&code), to_text(invitation))]).await? {
            return Ok(code);
        }
    }
}
