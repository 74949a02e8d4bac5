//! The course of a run: a storm of faults, a calm in which play must go on, and a desertion after which every
//! room must end by itself.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use parlor_core::{Game, Seq};
use parlor_host::{Archive, Blueprint};
use parlor_lobby::{RoomId, Status, UserId};
use serde_json::value::RawValue;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep};

use crate::client::{self, Entrance};
use crate::judge::{Evidence, Model, Standing};
use crate::link::Link;
use crate::network::LEASE;
use crate::nodes;
use crate::outcome::{Counted, Promise, Violation, require};
use crate::world::{State, World};

const STORM: Duration = Duration::from_secs(10);
/// Longer than any delay, patience or pause that the storm can have left running.
const RECOVERY: Duration = Duration::from_millis(4500);
/// Longer than a thought, and than the games' short timers.
const WATCH: Duration = Duration::from_millis(2500);
const SHORT_TIMER_MS: u64 = 2000;
const HOUR_MS: u32 = 3_600_000;
/// A hand of hold'em at the default clock may take this many steps of desertion to time out.
const MOST_DESERTED_STEPS: u32 = 200;

type Models<'a, G> = BTreeMap<RoomId, Model<'a, G>>;

pub(crate) async fn play<G: Game>(world: &Arc<World>, game: &G, options: &str) -> Result<(), Violation> {
    nodes::start_all(world);
    tokio::spawn(nodes::replace_the_dead(world.clone()));
    let mut clients = gather(world, game.info().id, options).await;
    storm(world).await;
    sleep(RECOVERY + failover(world)).await;

    let (since, heads) = (Instant::now(), heads(world));
    sleep(WATCH).await;
    if let Some(Err(panic)) = clients.try_join_next() {
        return Err(Violation(Promise::Progress, panic.to_string()));
    }
    clients.shutdown().await;
    let models = judge(world, game)?;
    check_progress(&world.state().evidence, &models, &heads, since)?;

    desert(world, models).await?;
    verify(world, heads.keys()).await
}

async fn gather(world: &Arc<World>, game: &'static str, options: &str) -> JoinSet<()> {
    let user = |number: usize| UserId(format!("user{number}").into());
    let entrances = if world.below(6) == 0 {
        vec![Entrance::Match(game); 3]
    } else {
        let (listed, bots) = (world.below(3) == 0, world.below(2) as usize);
        let blueprint = || Blueprint {
            options: RawValue::from_string(options.to_owned()).ok(),
            listed,
            bots: vec!["random".to_owned(); bots],
            ..Blueprint::new(game.to_owned())
        };
        let room = client::open(world, &user(0), blueprint).await;
        let onlooker = if world.below(3) == 0 {
            Entrance::Intrude(room.id.clone())
        } else {
            Entrance::Watch(room.clone())
        };
        vec![Entrance::Join(room.clone()), Entrance::Join(room), onlooker]
    };
    (0..)
        .zip(entrances)
        .map(|(number, entrance)| client::live(world.clone(), user(number), entrance))
        .collect()
}

/// The faults that strike whole nodes. The store and the clients add their own.
async fn storm(world: &Arc<World>) {
    let end = Instant::now() + STORM;
    while Instant::now() < end {
        world.pause(2500).await;
        let nodes = world.nodes();
        let Some(victim) = world.state().random.pick(&nodes).cloned() else { continue };
        match world.below(6) {
            0 => {
                world.fault(Counted::Crashes);
                world.end_and_replace(&victim.health);
            }
            1 if world.is_cluster => nodes::stop(world, &victim).await,
            1 => {
                world.fault(Counted::Takeovers);
                nodes::start_all(world);
            }
            2 | 4 if world.is_cluster => {
                world.trace(format_args!("{:?} is cut off", victim.health.name()));
                victim.health.set_cut_off(true);
                world.pause(5000).await;
                victim.health.set_cut_off(false);
            }
            2 => {
                world.trace(format_args!("every lease lapses"));
                world.state().store.leases.clear();
            }
            3 => {
                world.fault(Counted::ClockJumps);
                let longest = if world.below(8) == 0 { 30 * HOUR_MS } else { HOUR_MS / 10 };
                let jump = i64::from(world.below(2 * longest)) - i64::from(longest);
                world.state().clock_skew_ms += jump;
            }
            _ => {
                world.fault(Counted::ReconnectStorms);
                for _ in 0..=world.below(3) {
                    world.nodes().iter().for_each(|node| node.cut_sockets());
                    world.pause(200).await;
                }
            }
        }
    }
    world
        .nodes()
        .iter()
        .filter(|node| node.health.is_deposed())
        .for_each(|node| drop(world.kill(&node.health)));
    world.nodes().iter().for_each(|node| node.health.set_cut_off(false));
    world.trace(format_args!("calm"));
    world.state().severity = 0;
}

/// How long the rooms of a dead node may have no owner.
fn failover(world: &World) -> Duration {
    if world.is_cluster { LEASE + LEASE / 4 } else { Duration::ZERO }
}

fn heads(world: &World) -> BTreeMap<RoomId, Seq> {
    let store = &world.state().store;
    store.streams.keys().map(|name| (RoomId(name.clone()), store.head(name))).collect()
}

fn judge<'a, G: Game>(world: &World, game: &'a G) -> Result<Models<'a, G>, Violation> {
    let State { store, evidence, .. } = &*world.state();
    let mut models = Models::new();
    for (name, stream) in &store.streams {
        let (room, mut model) = (RoomId(name.clone()), Model::new(game, &stream.records[0]));
        model.catch_up(&room, store, evidence)?;
        models.insert(room, model);
    }
    Ok(models)
}

/// Since the logs were at `heads`, everyone has caught up and been answered, and no game has stood still.
fn check_progress<G: Game>(
    evidence: &Evidence,
    models: &Models<'_, G>,
    heads: &BTreeMap<RoomId, Seq>,
    since: Instant,
) -> Result<(), Violation> {
    for (user, standing) in &evidence.standings {
        let Some(Standing { room, seq, waiting_since }) = standing else {
            return Err(Violation(Promise::Progress, format!("{user} never got into a room")));
        };
        let (model, head) = (&models[room], heads.get(room).copied().unwrap_or_default());
        if model.lobby.reader(&UserId(user.clone())).is_ok() {
            require!(*seq >= head, Progress, "{user} is left at record {seq} of {head}");
            require!(waiting_since.is_none_or(|it| it >= since), Progress, "{user} is never answered");
        }
        // Someone whom matchmaking seated twice, for want of an answer, follows only the second room.
        let follows = |user: &UserId| evidence.standings[&user.0].as_ref().is_some_and(|it| it.room == *room);
        let is_attended = model.lobby.members().iter().filter_map(|member| member.user()).all(follows);
        let is_due = model.has_timer_within(SHORT_TIMER_MS) || is_attended && model.awaits_a_move();
        let is_stuck = is_due && model.seq() == head;
        require!(!is_stuck, Progress, "room {room} stands still at record {head}");
    }
    Ok(())
}

/// Everyone goes, the node is replaced, and days pass. Nothing but the stored wake times can end the rooms.
async fn desert<G: Game>(world: &Arc<World>, mut models: Models<'_, G>) -> Result<(), Violation> {
    world.trace(format_args!("desertion"));
    world.nodes().iter().for_each(|node| drop(world.kill(&node.health)));
    nodes::start_all(world);
    sleep(WATCH + failover(world)).await;
    for (room, model) in &models {
        let may_rest = model.lobby.members().iter().any(|it| it.user().is_none() && it.seated().is_some());
        let is_due = model.lobby.anyone_connected() || model.has_timer_within(SHORT_TIMER_MS) && !may_rest;
        let has_moved = world.state().store.head(&room.0) > model.seq();
        require!(has_moved || !is_due, Progress, "room {room} does not wake after a restart");
    }
    for _ in 0..MOST_DESERTED_STEPS {
        models.retain(|_, model| model.lobby.status() != Status::Finished);
        if models.is_empty() {
            return Ok(());
        }
        sleep(Duration::from_secs(2)).await;
        let State { store, clock_skew_ms, .. } = &mut *world.state();
        *clock_skew_ms += i64::from(26 * HOUR_MS);
        models.iter_mut().try_for_each(|(room, model)| model.catch_up(room, store, &Evidence::default()))?;
    }
    Err(Violation(Promise::Progress, format!("deserted rooms never end: {:?}", models.keys())))
}

/// What `parlor verify` does. Every record was decided on the state that the log gives.
async fn verify(world: &Arc<World>, rooms: impl Iterator<Item = &RoomId>) -> Result<(), Violation> {
    let link = Link { world: world.clone(), health: Arc::default() };
    let archive = Archive::new(Arc::new(link), world.catalog.clone());
    for room in rooms {
        let fault = archive.verify(room).await.map(|verdict| verdict.fault);
        require!(fault == Ok(None), OneOrder, "room {room} does not verify: {fault:?}");
    }
    Ok(())
}
