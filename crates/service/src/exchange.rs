use std::sync::Arc;

use async_trait::async_trait;
use parlor_room::ServiceQuestion;

use crate::protocol::Manifest;

/// The way to the services that are running.
#[async_trait]
pub trait Exchange: Send + Sync {
    /// The newest rules of each game.
    fn manifests(&self) -> Vec<Arc<Manifest>>;

    /// The newest rules of one game.
    fn manifest(&self, game: &str) -> Option<Arc<Manifest>>;

    /// `None` when no answer comes in time.
    async fn ask(&self, question: &ServiceQuestion) -> Option<Vec<u8>>;
}

/// For a server without Redis, which can still read the finished rooms of services.
pub struct NoServices;

#[async_trait]
impl Exchange for NoServices {
    fn manifests(&self) -> Vec<Arc<Manifest>> {
        Vec::new()
    }

    fn manifest(&self, _: &str) -> Option<Arc<Manifest>> {
        None
    }

    async fn ask(&self, _: &ServiceQuestion) -> Option<Vec<u8>> {
        None
    }
}
