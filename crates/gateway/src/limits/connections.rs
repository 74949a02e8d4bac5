use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::Notify;

type Open = Arc<Mutex<HashMap<IpAddr, Vec<Arc<Notify>>>>>;

/// The HTTP connections of each address, the one that was used longest ago first. Past the limit that one is
/// closed, so that idle connections cannot lock out a newcomer from the same address.
pub(crate) struct Connections {
    /// `None` when limits are off.
    most: Option<usize>,
    open: Open,
}

/// One connection, until it is dropped.
pub(crate) struct Place {
    open: Open,
    address: IpAddr,
    pub lost: Arc<Notify>,
}

impl Connections {
    pub fn new(most: Option<usize>) -> Self {
        Self { most, open: Arc::default() }
    }

    pub fn admit(&self, address: IpAddr) -> Option<Place> {
        let (most, lost, mut open) = (self.most?, Arc::new(Notify::new()), self.open.lock());
        let places = open.entry(address).or_default();
        places.push(lost.clone());
        if places.len() > most {
            places.remove(0).notify_one();
        }
        Some(Place { open: self.open.clone(), address, lost })
    }
}

impl Place {
    pub fn note_use(&self) {
        let mut open = self.open.lock();
        let Some(places) = open.get_mut(&self.address) else { return };
        if let Some(position) = places.iter().position(|place| Arc::ptr_eq(place, &self.lost)) {
            places[position..].rotate_left(1);
        }
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        let mut open = self.open.lock();
        let Some(places) = open.get_mut(&self.address) else { return };
        places.retain(|place| !Arc::ptr_eq(place, &self.lost));
        if places.is_empty() {
            open.remove(&self.address);
        }
    }
}
