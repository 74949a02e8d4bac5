use parking_lot::Mutex;
use parlor_core::Seq;
use parlor_lobby::RoomId;
use tokio::sync::Notify;

use crate::RoomError;
use crate::cluster::Asker;

/// A reader this far behind is dropped, and resumes from the log.
const MOST_QUEUED_BYTES: usize = 1 << 20;

/// The frames waiting for one socket. Adding to it never waits, so no reader can hold up a room.
#[derive(Default)]
pub struct Outbox {
    queue: Mutex<Queue>,
    ready: Notify,
    /// Where the socket is at another node.
    relay: Option<Box<Asker>>,
}

/// Why a socket must close.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Closed {
    TooSlow,
    /// A room cannot be served just now, or the server is stopping.
    Unavailable,
    LoggedOut,
}

#[derive(Debug, Default)]
struct Queue {
    frames: Vec<String>,
    bytes: usize,
    closed: Option<Closed>,
}

impl Outbox {
    pub fn send(&self, frame: String) {
        self.add(frame);
        self.wake();
    }

    pub fn close(&self, reason: Closed) {
        self.queue.lock().close(reason);
        self.wake();
    }

    /// Everything that is queued, so that it can go out in one write. Safe to cancel.
    pub async fn take(&self) -> Result<Vec<String>, Closed> {
        loop {
            let frames = self.take_now()?;
            if !frames.is_empty() {
                return Ok(frames);
            }
            self.ready.notified().await;
        }
    }

    pub fn take_now(&self) -> Result<Vec<String>, Closed> {
        let mut queue = self.queue.lock();
        queue.bytes = 0;
        queue.closed.map_or_else(|| Ok(std::mem::take(&mut queue.frames)), Err)
    }

    pub(crate) fn relaying_to(gateway: Asker) -> Self {
        Self { relay: Some(Box::new(gateway)), ..Self::default() }
    }

    /// Sends the update that reaches to `seq`.
    pub(crate) fn update(&self, seq: Seq, frame: String) {
        match &self.relay {
            Some(gateway) => gateway.update(seq, &frame),
            None => self.send(frame),
        }
    }

    /// Ends a subscription. After a passing fault the socket closes, since every client knows to reconnect and resume.
    pub(crate) fn end(&self, room: &RoomId, error: &RoomError) {
        match &self.relay {
            Some(gateway) => gateway.end(error),
            None if error.is_passing() => self.close(Closed::Unavailable),
            None => self.send(error.frame(None, room)),
        }
    }

    /// Queues a frame without waking the socket, when more are about to follow.
    pub(crate) fn add(&self, frame: String) {
        let mut queue = self.queue.lock();
        if queue.bytes > MOST_QUEUED_BYTES {
            queue.close(Closed::TooSlow);
        } else if queue.closed.is_none() {
            queue.bytes += frame.len();
            queue.frames.push(frame);
        }
    }

    pub(crate) fn wake(&self) {
        self.ready.notify_one();
    }
}

impl Queue {
    fn close(&mut self, reason: Closed) {
        *self = Self { closed: self.closed.or(Some(reason)), ..Self::default() };
    }
}

#[cfg(test)]
#[test]
fn a_reader_that_falls_behind_is_closed_and_its_frames_are_freed() {
    let outbox = Outbox::default();
    (0..1000).for_each(|_| outbox.send("x".repeat(1024)));
    assert_eq!(outbox.take_now().unwrap().len(), 1000);

    (0..2000).for_each(|_| outbox.send("x".repeat(1024)));
    assert_eq!(outbox.take_now(), Err(Closed::TooSlow));
    assert!(outbox.queue.lock().frames.is_empty());
}
