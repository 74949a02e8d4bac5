//! A server as one node of a cluster.

use std::sync::Arc;

use anyhow::Context;
use parlor_cluster::{Bus, Cluster, Inbox, Membership, Roles};
use parlor_gateway::GatewayConfig;
use parlor_host::{Archive, HostConfig};

use super::flags::{Role, Serve};
use super::listening::Listening;
use crate::catalog::Games;
use crate::store::{open_redis, with_services};

impl Serve {
    /// When Redis has been emptied, the node starts afresh on the new store, with the same socket.
    pub(super) async fn run_as_node(
        &self,
        url: &str,
        games: &Games,
        (mut listening, gateway): (Listening, GatewayConfig),
        host: HostConfig,
        stop: impl Future<Output = ()>,
    ) -> anyhow::Result<()> {
        let gateway =
            GatewayConfig { serves_players: self.cluster.has(Role::Gateway), is_in_cluster: true, ..gateway };
        let mut stop = std::pin::pin!(stop);
        loop {
            let (archive, cluster, mut membership) = self.join(url, games, host.clone()).await?;
            let (listener, gateway) = match listening.begin(gateway.clone()).await {
                Ok(bound) => bound,
                Err(error) => {
                    membership.leave().await;
                    return Err(error);
                }
            };
            let handles = cluster.handles();
            let until_the_end = async {
                tokio::select! {
                    () = &mut stop => {}
                    () = membership.store_replaced() => return false,
                }
                cluster.drain().await;
                membership.leave().await;
                true
            };
            if parlor_gateway::serve(listener, handles, archive, gateway, until_the_end).await {
                return Ok(());
            }
            tracing::warn!("Redis no longer holds the data that this node started on, so it starts again");
        }
    }

    async fn join(
        &self,
        url: &str,
        games: &Games,
        host: HostConfig,
    ) -> anyhow::Result<(Archive, Cluster, Membership)> {
        let log = Arc::new(open_redis(url).await?.with_feed(self.cluster.feed_length));
        log.redis().risks().await.iter().for_each(|risk| tracing::warn!("{risk}"));
        let store_id = log.prepare_to_serve().await.context("cannot join the cluster")?;
        let mut archive = games.prepare(log.clone()).await?;
        let roles = self.roles(&archive);
        if roles.games {
            archive = with_services(archive, log.redis()).await;
        }
        let bus = Bus::new(log);
        let cluster = Cluster::start(bus.clone(), archive.clone(), host, roles);
        let membership = Membership::join(bus, store_id, Inbox(cluster.clone()))
            .await
            .context("cannot join the cluster")?;
        Ok((archive, cluster, membership))
    }

    fn roles(&self, archive: &Archive) -> Roles {
        let (known, flags) = (archive.catalog.summaries(), &self.cluster);
        for id in flags.games.iter().filter(|id| known.iter().all(|game| game.id != **id)) {
            tracing::warn!(
                "--games names {id:?}, which is not built in; it is carried once a service offers it"
            );
        }
        let [gateway, lobby, games] = [Role::Gateway, Role::Lobby, Role::Games].map(|role| flags.has(role));
        Roles { gateway, lobby, games, only: flags.games.clone() }
    }
}
