//! The servers of a run: one at a time on its own, or three in a cluster.

use std::sync::Arc;
use std::time::Duration;

use parlor_cluster::{Cluster, Inbox, Roles};
use parlor_core::Seed;
use parlor_host::{Archive, Host, HostConfig};

use crate::link::Link;
use crate::outcome::Counted;
use crate::world::{Health, Node, World};

/// Starts the servers. On its own, a new server takes over from those that are still running.
pub(crate) fn start_all(world: &Arc<World>) {
    let roles = |gateway, lobby, games| Some(Roles { gateway, lobby, games, only: Vec::new() });
    let layout = match world.is_cluster {
        false => vec![None],
        true if world.below(2) == 0 => vec![roles(true, true, true); 3],
        true => vec![roles(true, true, false), roles(false, false, true), roles(true, false, true)],
    };
    layout.into_iter().for_each(|roles| start(world, roles));
}

/// Starts a server in place of each one that has died.
pub(crate) async fn replace_the_dead(world: Arc<World>) {
    loop {
        world.death.notified().await;
        let vacancies = std::mem::take(&mut world.state().vacancies);
        vacancies.into_iter().for_each(|roles| start(&world, roles));
    }
}

/// As on SIGTERM: the node gives up its rooms and its lease, and then ends.
pub(crate) async fn stop(world: &World, node: &Node) {
    let Some((cluster, _)) = &node.cluster else { return };
    world.fault(Counted::Drains);
    cluster.drain().await;
    let name = node.health.name();
    world.end_and_replace(&node.health);
    name.map(|name| world.state().store.members.remove(&name));
}

fn start(world: &Arc<World>, roles: Option<Roles>) {
    let (for_time, for_chance, health) = (world.clone(), world.clone(), Arc::<Health>::default());
    let config = HostConfig {
        clock: Arc::new(move || for_time.now()),
        entropy: Arc::new(move || Seed(for_chance.state().random.bytes())),
        bots_think_inline: true,
        records_per_snapshot: 4 + u64::from(world.below(24)),
        sleep_after: world.up_to_ms(2000) + Duration::from_millis(100),
        absence_grace: world.up_to_ms(1500),
        ..HostConfig::default()
    };
    let link = Arc::new(Link { world: world.clone(), health: health.clone() });
    let archive = Archive::new(link.clone(), world.catalog.clone());
    let (handles, cluster) = match roles {
        Some(roles) => {
            let cluster = Cluster::start(link.clone(), archive, config, roles.clone());
            tokio::spawn(link.take_part(Inbox(cluster.clone())));
            (cluster.handles(), Some((cluster, roles)))
        }
        None => {
            world.nodes().iter().for_each(|node| node.health.depose());
            (Host::start(archive, config), None)
        }
    };
    world.state().nodes.push(Arc::new(Node { handles, cluster, health, sockets: Default::default() }));
}
