//! One WebSocket, from its hello to its close.

use std::error::Error;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::ws::{CloseFrame, Message, WebSocket, close_code};
use axum::http::StatusCode;
use futures_util::SinkExt;
use parlor_directory::TokenHash;
use parlor_host::{Submission, Subscriber, Subscription, Wish};
use parlor_lobby::{RoomId, UserId};
use parlor_room::json::to_text;
use tokio::time::{Instant, MissedTickBehavior, interval_at, timeout};

use crate::error::ApiError;
use crate::gateway::Gateway;
use crate::limits::{Limits, SMALL_MESSAGE_BYTES, Share};
use crate::outbox::{Acknowledger, Closed, Outbox};
use crate::wire::{ClientFrame, Notice};

const SILENT_BEATS_ALLOWED: u32 = 3;
/// Dropping a socket with unread bytes resets it, and the client would lose the last frames.
const LINGER: Duration = Duration::from_millis(500);
/// After a frame that was past the limit. Even a refusal costs its parsing, so such a socket is read more slowly.
const PAUSE_PER_KILOBYTE: Duration = Duration::from_millis(5);

struct Session {
    gateway: Arc<Gateway>,
    outbox: Arc<Outbox>,
    token: Option<TokenHash>,
    rooms: Vec<(RoomId, Share<(UserId, RoomId)>)>,
}

/// Why a session ends.
enum End {
    Gone,
    /// With this close code, after this error.
    Refused(u16, ApiError),
    TryLater(&'static str),
}

/// Not an `async fn`, which would keep a second copy of the socket for as long as it runs.
pub(super) fn run(
    gateway: Arc<Gateway>,
    socket: WebSocket,
    shares: [Share<IpAddr>; 2],
) -> impl Future<Output = ()> {
    let mut session =
        Box::new(Session { gateway, outbox: Arc::new(Outbox::new(socket)), token: None, rooms: Vec::new() });
    let [of_the_address, before_hello] = shares;
    async move {
        let Err(end) = session.serve(before_hello).await;
        Box::pin(session.close(end)).await;
        drop(of_the_address);
    }
}

impl Session {
    async fn serve(&mut self, before_hello: Share<IpAddr>) -> Result<std::convert::Infallible, End> {
        let user = Box::pin(self.await_hello()).await?;
        drop(before_hello);
        let share = self.gateway.limits.sockets_per_user.take(&user);
        let _share = share.map_err(|error| End::Refused(close_code::AGAIN, error))?;
        let beat = self.gateway.config.heartbeat;
        let mut heartbeat = interval_at(Instant::now() + beat, beat);
        heartbeat.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let mut silent_beats = 0;
        loop {
            tokio::select! {
                message = self.outbox.receive() => {
                    silent_beats = 0;
                    let message = message?;
                    let bytes = if let Some(Ok(Message::Text(text))) = &message { text.len() } else { 0 };
                    let allowed = self.gateway.limits.requests.spend(&user);
                    let is_too_fast = allowed.is_err();
                    if bytes > SMALL_MESSAGE_BYTES {
                        let waited = Box::pin(self.gateway.limits.work.wait_to_parse(&user)).await;
                        waited.map_err(|error| End::Refused(close_code::AGAIN, error))?;
                    }
                    match read(message, &self.gateway.limits)? {
                        Some(Ok(frame)) => self.handle(&user, frame, allowed).await?,
                        Some(Err(error)) => {
                            allowed.map_err(|error| End::Refused(close_code::AGAIN, error))?;
                            self.outbox.send(error);
                        }
                        None => {}
                    }
                    if is_too_fast {
                        Box::pin(tokio::time::sleep(PAUSE_PER_KILOBYTE * (1 + bytes as u32 / 1024))).await;
                    }
                }
                _ = heartbeat.tick() => {
                    silent_beats += 1;
                    if silent_beats > SILENT_BEATS_ALLOWED {
                        return Err(End::Gone);
                    }
                    self.outbox.heartbeat();
                }
            }
        }
    }

    async fn await_hello(&mut self) -> Result<UserId, End> {
        let first = timeout(self.gateway.config.hello_timeout, async {
            loop {
                if let Some(frame) = read(self.outbox.receive().await?, &self.gateway.limits)? {
                    return Ok::<_, End>(frame.ok());
                }
            }
        });
        // A phone may go to sleep before its hello. Its token is still good, so it is told to try later.
        let first = first.await.map_err(|_| End::TryLater("no hello in time"))??;
        let hello = first.filter(|frame| frame.r#type == "hello");
        let token = hello.and_then(|hello| hello.token).ok_or_else(|| {
            let message = r#"The first frame must be {"type": "hello", "token": "…"}."#;
            End::Refused(close_code::POLICY, ApiError::new(StatusCode::UNAUTHORIZED, "no_hello", message))
        })?;
        let token = *self.token.insert(TokenHash::of(&token));
        // Before the check, so that a logout cannot fall between the two.
        self.gateway.sockets.add(token, &self.outbox);
        self.gateway.accounts.authenticate(token).await.map_err(|error| match error.is_bad_token() {
            true => End::Refused(close_code::POLICY, error.into()),
            false => End::TryLater("unavailable"),
        })
    }

    async fn handle(
        &mut self,
        user: &UserId,
        frame: ClientFrame,
        allowed: Result<(), ApiError>,
    ) -> Result<(), End> {
        let ClientFrame { r#type, room, after, patches, id, action, seen, .. } = frame;
        let limits = &self.gateway.limits;
        let outcome = match (r#type.as_str(), &room, &id, action) {
            _ if allowed.is_err() => allowed,
            ("act", Some(room), Some(id), Some(action)) => {
                let submission = Submission::Act { id: id.clone(), action, seen };
                let allowed = limits.charge_for_write(user, room, &submission);
                if allowed.is_ok() {
                    let writer = Acknowledger {
                        outbox: self.outbox.clone(),
                        room: room.clone(),
                        action_id: id.clone(),
                    };
                    self.gateway.rooms.queue(room, user, submission, Box::new(writer)).await;
                }
                allowed
            }
            ("subscribe", Some(room), ..) => {
                let patches = patches.is_some_and(|patches| patches.get() == "true");
                Box::pin(self.subscribe(user, room, Wish { after, patches })).await?
            }
            ("unsubscribe", Some(room), ..) => {
                Box::pin(self.unsubscribe(room)).await;
                Ok(())
            }
            ("ping", ..) => {
                self.outbox.send(to_text(&Notice::Pong));
                Ok(())
            }
            ("act", ..) => Err(ApiError::malformed("`act` needs `room`, `id` and `action`")),
            ("subscribe" | "unsubscribe", ..) => Err(ApiError::malformed("`room` is missing")),
            ("hello", ..) => Err(ApiError::malformed("this socket has already said hello")),
            _ => Err(ApiError::malformed("`type` is not one of act, subscribe, unsubscribe and ping")),
        };
        if let Err(error) = outcome {
            self.outbox.send(error.frame(id.as_deref(), room.as_ref()));
        }
        Ok(())
    }

    async fn subscribe(
        &mut self,
        user: &UserId,
        room: &RoomId,
        mut wish: Wish,
    ) -> Result<Result<(), ApiError>, End> {
        self.unsubscribe(room).await;
        if self.gateway.limits.rooms_per_socket.is_some_and(|most| self.rooms.len() >= most) {
            let message = "This socket follows too many rooms. Unsubscribe from one.";
            return Ok(Err(ApiError::new(StatusCode::TOO_MANY_REQUESTS, "too_many_rooms", message)));
        }
        loop {
            // A backlog goes at the client's own pace, so that it cannot overflow the outbox.
            timeout(self.gateway.config.heartbeat, self.outbox.sent()).await.map_err(|_| End::Gone)??;
            let subscribed = async {
                let _turn =
                    if wish.after.is_some() { self.gateway.limits.work.turn(user).await? } else { None };
                Ok::<_, ApiError>(self.gateway.rooms.subscribe(room, user, wish, &self.subscriber()).await?)
            };
            match subscribed.await {
                Ok(Subscription::Live) => break,
                Ok(Subscription::Behind { update, through }) => {
                    self.outbox.send(update);
                    wish.after = Some(through);
                }
                Err(error) if error.is_unavailable() => return Err(End::TryLater("unavailable")),
                Err(error) => return Ok(Err(error)),
            }
        }
        let share = self.gateway.limits.subscriptions.take(&(user.clone(), room.clone()));
        // Most sockets follow one room, and `push` would make space for four.
        self.rooms.reserve_exact(1);
        Ok(share.map(|share| self.rooms.push((room.clone(), share))))
    }

    async fn unsubscribe(&mut self, room: &RoomId) {
        if let Some(position) = self.rooms.iter().position(|(followed, _)| followed == room) {
            self.gateway.rooms.unsubscribe(&self.rooms.swap_remove(position).0, &self.subscriber()).await;
        }
    }

    fn subscriber(&self) -> Arc<dyn Subscriber> {
        self.outbox.clone()
    }

    async fn close(self: Box<Self>, end: End) {
        self.token.inspect(|token| self.gateway.sockets.remove(*token, &self.outbox));
        for (room, _) in &self.rooms {
            self.gateway.rooms.unsubscribe(room, &self.subscriber()).await;
        }
        let Some(mut socket) = self.outbox.take_socket() else { return };
        let (error, code, reason) = match end {
            End::Gone => return drop(timeout(LINGER, socket.close()).await),
            End::Refused(code, error) => (Some(Message::text(error.frame(None, None))), code, "refused"),
            End::TryLater(reason) => (None, close_code::AGAIN, reason),
        };
        let close_frame = Message::Close(Some(CloseFrame { code, reason: reason.into() }));
        let mut last = futures_util::stream::iter(error.into_iter().chain([close_frame]).map(Ok));
        if let Ok(Ok(())) = timeout(self.gateway.config.heartbeat, socket.send_all(&mut last)).await {
            tokio::time::sleep(LINGER).await;
        }
    }
}

impl From<Closed> for End {
    fn from(closed: Closed) -> Self {
        match closed {
            Closed::Broken => Self::Gone,
            Closed::TooSlow => Self::TryLater("too slow: reconnect and resume"),
            Closed::Unavailable => Self::TryLater("unavailable"),
            Closed::LoggedOut => Self::Refused(close_code::POLICY, ApiError::unauthorized()),
        }
    }
}

/// A client's frame, or the error frame that answers it. `None` is a ping or a pong.
fn read(
    message: Option<Result<Message, axum::Error>>,
    limits: &Limits,
) -> Result<Option<Result<ClientFrame, String>>, End> {
    match message {
        Some(Ok(Message::Text(text))) => Ok(Some(limits.parse(text.as_bytes()).map_err(|error| {
            let loose = serde_json::from_str::<serde_json::Value>(&text).unwrap_or_default();
            let room = loose["room"].as_str().map(|room| RoomId(room.into()));
            error.frame(loose["id"].as_str(), room.filter(|_| loose["type"] == "subscribe").as_ref())
        }))),
        Some(Ok(Message::Binary(_))) => {
            Ok(Some(Err(ApiError::malformed("frames must be text").frame(None, None))))
        }
        Some(Ok(Message::Ping(_) | Message::Pong(_))) => Ok(None),
        Some(Err(error)) => Err(match error.source().and_then(|source| source.downcast_ref()) {
            Some(tungstenite::Error::Capacity(_)) => End::Refused(close_code::SIZE, limits.too_large()),
            Some(tungstenite::Error::Utf8(_)) => {
                End::Refused(close_code::INVALID, ApiError::malformed("a frame is not UTF-8"))
            }
            _ => End::Gone,
        }),
        Some(Ok(Message::Close(_))) | None => Err(End::Gone),
    }
}
