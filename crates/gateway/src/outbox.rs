use std::sync::Arc;

use parking_lot::Mutex;
use parlor_core::Seq;
use parlor_host::{HostError, Subscriber, Writer, Written};
use parlor_lobby::RoomId;
use parlor_room::json::to_text;
use tokio::sync::Notify;

use crate::error::ApiError;
use crate::wire::Notice;

/// A reader this far behind is dropped, and resumes from the log.
const MOST_QUEUED_BYTES: usize = 1 << 20;

/// The frames waiting for one socket. Adding to it never waits, so no reader can hold up a room.
#[derive(Default)]
pub struct Outbox {
    queue: Mutex<Queue>,
    ready: Notify,
}

/// Puts the acknowledgement of an action, or its error, in a socket's outbox.
pub struct Acknowledger {
    pub outbox: Arc<Outbox>,
    pub room: RoomId,
    pub action_id: String,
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

    /// Queues a frame without waking the socket, when more are about to follow.
    fn add(&self, frame: String) {
        let mut queue = self.queue.lock();
        if queue.bytes > MOST_QUEUED_BYTES {
            queue.close(Closed::TooSlow);
        } else if queue.closed.is_none() {
            queue.bytes += frame.len();
            queue.frames.push(frame);
        }
    }

    fn wake(&self) {
        self.ready.notify_one();
    }
}

impl Subscriber for Outbox {
    fn update(&self, _: Seq, frame: String) {
        self.send(frame);
    }

    /// After an error that may pass, the socket closes, since every client knows to reconnect and resume.
    fn end(&self, room: &RoomId, error: &HostError) {
        match error.is_retryable() {
            true => self.close(Closed::Unavailable),
            false => self.send(ApiError::from(error.clone()).frame(None, Some(room))),
        }
    }
}

impl Writer for Acknowledger {
    fn answer(&mut self, result: Result<Written, HostError>) {
        self.outbox.add(match result {
            Ok(Written { seq, .. }) => to_text(&Notice::Ack { id: &self.action_id, seq }),
            Err(error) => ApiError::from(error).frame(Some(&self.action_id), Some(&self.room)),
        });
    }

    fn flush(&self) {
        self.outbox.wake();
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
