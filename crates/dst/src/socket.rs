//! A client's connection, as the host sees it.

use std::sync::Arc;

use parking_lot::Mutex;
use parlor_core::Seq;
use parlor_host::{HostError, Subscriber, Writer, Written};
use parlor_lobby::RoomId;
use tokio::sync::Notify;

#[derive(Debug)]
pub(crate) enum Frame {
    Update(String),
    /// With the action's id.
    Answer(String, Result<Written, HostError>),
    Ended(HostError),
}

pub(crate) struct Socket {
    /// `None` once it has been cut.
    frames: Mutex<Option<Vec<Frame>>>,
    ready: Notify,
}

pub(crate) struct Acknowledger(pub Arc<Socket>, pub String);

impl Socket {
    pub fn new() -> Arc<Self> {
        Arc::new(Self { frames: Mutex::new(Some(Vec::new())), ready: Notify::new() })
    }

    /// What was queued is lost.
    pub fn cut(&self) {
        *self.frames.lock() = None;
        self.ready.notify_one();
    }

    /// `None` once it has been cut. Safe to cancel.
    pub async fn take(&self) -> Option<Vec<Frame>> {
        loop {
            let frames = self.frames.lock().as_mut().map(std::mem::take)?;
            if !frames.is_empty() {
                return Some(frames);
            }
            self.ready.notified().await;
        }
    }

    fn send(&self, frame: Frame) {
        if let Some(frames) = &mut *self.frames.lock() {
            frames.push(frame);
        }
        self.ready.notify_one();
    }
}

impl Subscriber for Socket {
    fn update(&self, _: Seq, frame: String) {
        self.send(Frame::Update(frame));
    }

    fn end(&self, _: &RoomId, error: &HostError) {
        self.send(Frame::Ended(error.clone()));
    }
}

impl Writer for Acknowledger {
    fn answer(&mut self, result: Result<Written, HostError>) {
        self.0.send(Frame::Answer(self.1.clone(), result));
    }
}
