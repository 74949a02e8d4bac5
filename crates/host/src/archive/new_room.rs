use parlor_core::Seq;
use parlor_lobby::Invitation;

use super::reading::Archive;
use crate::error::HostError;
use crate::opening::NewRoom;

impl Archive {
    pub(crate) async fn store_new(&self, new: NewRoom) -> Result<Invitation, HostError> {
        let lease = self.log.claim(new.invitation.id.0.clone()).await?.lease;
        let stored =
            self.log.append(new.complete(self.append(lease.clone(), Seq(0), &new.room, &new.records))).await;
        self.log.release(lease);
        Ok(stored.map(|()| new.invitation)?)
    }
}
