//! The subscriptions that this node's rooms serve, for the sockets of any node.

use std::collections::BTreeMap;
use std::sync::Arc;

use parking_lot::Mutex;
use parlor_host::{HostError, LocalRooms, Rooms, Subscriber, Subscription};
use parlor_lobby::RoomId;
use tokio::runtime::Handle;
use tokio::sync::oneshot;

use crate::letter::{Follow, Ticket};
use crate::network::NodeId;

pub(crate) struct Relays {
    rooms: LocalRooms,
    relays: Mutex<BTreeMap<(NodeId, Ticket), Relay>>,
}

struct Relay {
    room: RoomId,
    subscriber: Arc<dyn Subscriber>,
    /// Closes once the subscription has been made or refused.
    settled: oneshot::Receiver<()>,
}

impl Relays {
    pub fn new(rooms: LocalRooms) -> Self {
        Self { rooms, relays: Mutex::default() }
    }

    pub fn begin(
        &self,
        key: (NodeId, Ticket),
        Follow { room, user, wish }: Follow,
        subscriber: Arc<dyn Subscriber>,
        reply: impl FnOnce(Result<Subscription, HostError>) + Send + 'static,
    ) {
        let (rooms, (settling, settled)) = (self.rooms.clone(), oneshot::channel());
        self.relays.lock().insert(key, Relay { room: room.clone(), subscriber: subscriber.clone(), settled });
        tokio::spawn(async move {
            reply(rooms.subscribe(&room, &user, wish, &subscriber).await);
            drop(settling);
        });
    }

    pub fn end(&self, key: &(NodeId, Ticket)) {
        let relay = self.relays.lock().remove(key);
        relay.into_iter().for_each(|relay| self.unsubscribe(relay));
    }

    /// The players of a gateway that has died are then soon marked as away.
    pub fn end_unless(&self, living: &[NodeId]) {
        let ended = Vec::from_iter(self.relays.lock().extract_if(.., |(node, _), _| !living.contains(node)));
        for (_, relay) in ended {
            // The gateway may be alive, and only newer than the roster. It must then subscribe again.
            relay.subscriber.end(&relay.room, &HostError::Unavailable);
            self.unsubscribe(relay);
        }
    }

    fn unsubscribe(&self, Relay { room, subscriber, settled }: Relay) {
        // Subscriptions also end when the runtime itself is dropped.
        let (rooms, Ok(runtime)) = (self.rooms.clone(), Handle::try_current()) else { return };
        runtime.spawn(async move {
            settled.await.ok();
            rooms.unsubscribe(&room, &subscriber).await;
        });
    }
}
