//! Staying in the cluster: one session after another.

use std::sync::Arc;
use std::time::Duration;

use parlor_log::LogError;
use tokio::sync::oneshot;
use tokio::task::JoinHandle;

use super::outgoing::Bus;
use super::session::{Fault, Session};
use crate::network::Listener;

const PAUSE_BEFORE_JOINING_AGAIN: Duration = Duration::from_millis(100);
const LEAVE_GRACE: Duration = Duration::from_secs(1);

/// The running task of a node.
pub struct Membership {
    leave: oneshot::Sender<()>,
    task: JoinHandle<()>,
}

impl Membership {
    /// Fails if the first attempt does. After that the node joins again by itself, as long as Redis holds this store.
    pub async fn join(bus: Arc<Bus>, store_id: String, listener: impl Listener) -> Result<Self, LogError> {
        let listener: Arc<dyn Listener> = Arc::new(listener);
        let begin = {
            let (bus, listener) = (bus.clone(), listener.clone());
            move || Session::begin(bus.clone(), store_id.clone(), listener.clone())
        };
        let mut session = begin().await.map_err(|fault| LogError::Store(fault.to_string()))?;
        let (leave, mut leaving) = oneshot::channel();
        let task = tokio::spawn(async move {
            while let Err(fault) = session.run(&mut leaving).await {
                tracing::warn!(%fault, "this node has lost its place in the cluster, and will join again");
                *bus.unsent.lock() = None;
                listener.lost();
                session = loop {
                    // Leaving frees its rooms now, and not when the lease runs out.
                    match async {
                        session.leave().await?;
                        begin().await
                    }
                    .await
                    {
                        Ok(next) => break next,
                        Err(Fault::OtherStore) => return,
                        Err(_) => tokio::time::sleep(PAUSE_BEFORE_JOINING_AGAIN).await,
                    }
                };
            }
            session.leave().await.ok();
        });
        Ok(Self { leave, task })
    }

    /// Returns when Redis has been emptied or replaced. All that the node read from the old store is then out of date.
    pub async fn store_replaced(&mut self) {
        (&mut self.task).await.ok();
    }

    /// Sends the last letters, gives up the lease, and tells the others.
    pub async fn leave(self) {
        self.leave.send(()).ok();
        tokio::time::timeout(LEAVE_GRACE, self.task).await.ok();
    }
}
