//! Who is in the cluster, and which of them should take a piece of work.

use std::collections::BTreeMap;

use parlor_room::wire::GameSummary;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::network::NodeId;

/// What a process does in a cluster.
#[derive(Clone, Debug)]
pub struct Roles {
    pub gateway: bool,
    pub lobby: bool,
    pub games: bool,
    /// The only games that it carries. Empty means all.
    pub only: Vec<String>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Description {
    gateway: bool,
    lobby: bool,
    games: bool,
    carried: Vec<GameSummary>,
    /// Games that it knows, but was told not to carry.
    declined: Vec<String>,
}

#[derive(Default)]
pub(crate) struct Roster {
    /// `None` while this node is not in the cluster.
    pub me: Option<NodeId>,
    nodes: BTreeMap<NodeId, Description>,
}

impl Description {
    pub fn new(roles: &Roles, known: Vec<GameSummary>) -> Self {
        let (carried, declined): (Vec<_>, Vec<_>) = known
            .into_iter()
            .partition(|game| roles.games && (roles.only.is_empty() || roles.only.contains(&game.id)));
        let declined = declined.into_iter().map(|game| game.id).collect();
        Self { gateway: roles.gateway, lobby: roles.lobby, games: roles.games, carried, declined }
    }
}

impl Roster {
    pub fn new(me: NodeId, nodes: Vec<(NodeId, String)>) -> Self {
        let parsed = |(id, text): (NodeId, String)| (id, serde_json::from_str(&text).unwrap_or_default());
        Self { me: Some(me), nodes: nodes.into_iter().map(parsed).collect() }
    }

    pub fn ids(&self) -> Vec<NodeId> {
        self.nodes.keys().cloned().collect()
    }

    pub fn others(&self) -> Vec<NodeId> {
        self.nodes.keys().filter(|id| self.me.as_ref() != Some(id)).cloned().collect()
    }

    pub fn other_gateways(&self) -> Vec<NodeId> {
        self.others().into_iter().filter(|id| self.nodes[id].gateway).collect()
    }

    /// In the order of the node that carries most, which is the catalog's.
    pub fn games(&self) -> Vec<GameSummary> {
        let mut nodes = Vec::from_iter(self.nodes.values());
        nodes.sort_by_key(|node| std::cmp::Reverse(node.carried.len()));
        let mut games: Vec<GameSummary> = Vec::new();
        for game in nodes.into_iter().flat_map(|node| &node.carried) {
            if games.iter().all(|known| known.id != game.id) {
                games.push(game.clone());
            }
        }
        games
    }

    /// A game that nobody knows goes to any games node, which can say so, or show a finished room's result.
    pub fn games_node(&self, game: &str, key: &str) -> Option<NodeId> {
        let carrier = self.pick(key, |node| node.carried.iter().any(|carried| carried.id == game));
        carrier.or_else(|| self.pick(key, |node| node.games && node.declined.iter().all(|id| id != game)))
    }

    pub fn lobby_node(&self, key: &str) -> Option<NodeId> {
        self.pick(key, |node| node.lobby)
    }

    /// Rendezvous hashing: every node picks the same one, and only a lost node's keys move.
    fn pick(&self, key: &str, fits: impl Fn(&Description) -> bool) -> Option<NodeId> {
        let weight = |id: &&NodeId| Sha256::new().chain_update(&***id).chain_update(key).finalize();
        self.nodes.iter().filter(|(_, node)| fits(node)).map(|(id, _)| id).max_by_key(weight).cloned()
    }
}
