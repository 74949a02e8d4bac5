use std::future::poll_fn;
use std::sync::Arc;
use std::task::{Context, Poll, Waker, ready};

use axum::extract::ws::{Message, WebSocket};
use futures_util::{SinkExt, StreamExt};
use parking_lot::Mutex;
use parlor_core::Seq;
use parlor_host::{HostError, Subscriber, Writer, Written};
use parlor_lobby::RoomId;
use parlor_room::json::to_text;

use crate::error::ApiError;
use crate::wire::Notice;

/// A reader this far behind is dropped, and resumes from the log.
const MOST_QUEUED_BYTES: usize = 1 << 20;

/// A socket that rooms write to. Writing never waits, so no reader can hold up a room: what the system does not
/// take at once stays queued, and the socket's own task sends it later.
pub struct Outbox(Mutex<State>);

/// Puts the acknowledgement of an action, or its error, in a socket's outbox.
pub struct Acknowledger {
    pub outbox: Arc<Outbox>,
    pub room: RoomId,
    pub action_id: String,
}

/// Why a socket must close.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Closed {
    Broken,
    TooSlow,
    /// A room cannot be served just now, or the server is stopping.
    Unavailable,
    LoggedOut,
}

struct State {
    /// `None` once the session has taken it back.
    socket: Option<WebSocket>,
    /// Since the socket's buffer was last empty.
    queued_bytes: usize,
    /// Whether bytes that were queued at the last heartbeat are still there.
    is_stalled: bool,
    closed: Option<Closed>,
    session: Waker,
}

impl Outbox {
    pub fn new(socket: WebSocket) -> Self {
        let (socket, session) = (Some(socket), Waker::noop().clone());
        Self(Mutex::new(State { socket, queued_bytes: 0, is_stalled: false, closed: None, session }))
    }

    pub fn send(&self, frame: String) {
        let mut state = self.0.lock();
        state.add(frame.len(), Message::text(frame));
        state.flush_now();
    }

    /// A client that has not taken its frames since the last heartbeat is gone.
    pub fn heartbeat(&self) {
        let mut state = self.0.lock();
        if state.is_stalled {
            state.close(Closed::Broken);
        }
        state.add(1, Message::Ping(Default::default()));
        state.is_stalled = true;
        state.flush_now();
    }

    pub fn close(&self, reason: Closed) {
        self.0.lock().close(reason);
    }

    /// The client's next message. Nothing is read while frames wait to be sent. Safe to cancel.
    pub fn receive(&self) -> impl Future<Output = Result<Option<Result<Message, axum::Error>>, Closed>> {
        poll_fn(|context| {
            let mut state = self.0.lock();
            state.session.clone_from(context.waker());
            ready!(state.poll_flush(context))?;
            let message = ready!(state.socket()?.poll_next_unpin(context));
            // tungstenite has queued a pong by itself.
            state.queued_bytes += usize::from(matches!(message, Some(Ok(Message::Ping(_)))));
            Poll::Ready(Ok(message))
        })
    }

    /// Waits until the system has taken all that is queued.
    pub fn sent(&self) -> impl Future<Output = Result<(), Closed>> {
        poll_fn(|context| self.0.lock().poll_flush(context))
    }

    /// Nothing is written after this, though rooms may still hold the outbox.
    pub fn take_socket(&self) -> Option<WebSocket> {
        self.0.lock().socket.take()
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
        let frame = match result {
            Ok(Written { seq, .. }) => to_text(&Notice::Ack { id: &self.action_id, seq }),
            Err(error) => ApiError::from(error).frame(Some(&self.action_id), Some(&self.room)),
        };
        self.outbox.0.lock().add(frame.len(), Message::text(frame));
    }

    /// An update has usually taken the answer along. In a cluster one may be about to, so this leaves it to the session.
    fn flush(&self) {
        let state = self.outbox.0.lock();
        if state.queued_bytes > 0 {
            state.session.wake_by_ref();
        }
    }
}

impl State {
    fn socket(&mut self) -> Result<&mut WebSocket, Closed> {
        self.closed.map_or(self.socket.as_mut().ok_or(Closed::Broken), Err)
    }

    /// tungstenite's buffer has no limit, so it takes a message whether or not the socket is ready.
    fn add(&mut self, bytes: usize, message: Message) {
        if self.queued_bytes > MOST_QUEUED_BYTES {
            self.close(Closed::TooSlow);
        }
        match self.socket().map(|socket| socket.start_send_unpin(message)) {
            Ok(Ok(())) => self.queued_bytes += bytes,
            _ => self.close(Closed::Broken),
        }
    }

    fn flush_now(&mut self) {
        match self.poll_flush(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(Ok(())) => {}
            Poll::Ready(Err(reason)) => self.close(reason),
            Poll::Pending => self.session.wake_by_ref(),
        }
    }

    fn poll_flush(&mut self, context: &mut Context<'_>) -> Poll<Result<(), Closed>> {
        let has_queued = self.queued_bytes > 0;
        let socket = self.socket()?;
        if has_queued {
            ready!(socket.poll_flush_unpin(context)).map_err(|_| Closed::Broken)?;
            (self.queued_bytes, self.is_stalled) = (0, false);
        }
        Poll::Ready(Ok(()))
    }

    fn close(&mut self, reason: Closed) {
        self.closed.get_or_insert(reason);
        self.session.wake_by_ref();
    }
}
