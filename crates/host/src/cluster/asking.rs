//! Finding the node for a call, asking it, and asking another when it has gone.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use parking_lot::Mutex;
use parlor_bus::NodeId;
use parlor_lobby::{RoomId, UserId};
use tokio::sync::oneshot;
use tokio::time::Instant;

use super::Cluster;
use super::letter::{Head, Ticket};
use crate::live::{Reply, Writer};
use crate::wire::to_text;
use crate::{Call, DirectoryCall, RoomCall, RoomError, Submission, random_text};

/// Longer than a lease, so that a caller sees a failover only as a delay.
const KEEP_TRYING: Duration = Duration::from_secs(4);
const FIRST_PAUSE: Duration = Duration::from_millis(5);
const LONGEST_PAUSE: Duration = Duration::from_millis(100);
const LONGEST_ANSWER: Duration = Duration::from_secs(30);
const MOST_PLACES_KEPT: usize = 200_000;
const ROOMS_PER_LOOKUP: usize = 500;

#[derive(Default)]
pub(super) struct Pending(Mutex<HashMap<Ticket, Question>>);

struct Question {
    node: NodeId,
    asked: Instant,
    is_repeatable: bool,
    waiter: Waiter,
}

enum Waiter {
    Task(Reply<String>),
    /// A socket's action needs no task of its own, and its acknowledgement stays ahead of its update.
    Socket(RoomId, Call, Writer),
}

impl Cluster {
    pub async fn call(&self, call: &Call) -> Result<String, RoomError> {
        let (body, room) = (to_text(call), if let Call::Room(id, _) = call { Some(id) } else { None });
        let mut tries = Tries::new(self, room);
        loop {
            let answer = match self.node_for(call).await {
                Ok(node) => self.ask(node, self.ticket(), Head::Call, &body, call.is_repeatable()).await,
                Err(error) => Err(error),
            };
            if let Some(outcome) = tries.settle(answer).await {
                return outcome;
            }
        }
    }

    /// Returns once it is posted, so that a socket's actions keep their order unless the room moves.
    pub async fn submit_from(
        self: &Arc<Self>,
        id: &RoomId,
        user: &UserId,
        action: Submission,
        writer: Writer,
    ) {
        let call = Call::Room(id.clone(), RoomCall::Submit(user.clone(), action));
        let (body, place) = (to_text(&call), self.places.lock().get(id).cloned());
        let node = match place {
            Some(node) => Ok(node),
            None => Box::pin(self.locate(id)).await,
        };
        let waiter = Waiter::Socket(id.clone(), call, writer);
        match node {
            Ok(node) => {
                let (ticket, asked) = (self.ticket(), Instant::now());
                self.pending
                    .0
                    .lock()
                    .insert(ticket, Question { node: node.clone(), asked, is_repeatable: true, waiter });
                if !self.post(&node, &Head::Call(ticket), &body) {
                    self.settle(ticket, Err(RoomError::Unavailable));
                }
            }
            Err(error) => self.deliver(waiter, Err(error)),
        }
    }

    /// Of these rooms, those that no other node owns and that this one should.
    pub async fn orphans_for_me(&self, rooms: Vec<RoomId>) -> Result<Vec<RoomId>, RoomError> {
        let mut mine = Vec::new();
        for rooms in rooms.chunks(ROOMS_PER_LOOKUP) {
            let owners = self.log.owners(&Vec::from_iter(rooms.iter().map(|id| &*id.0))).await?;
            let me = self.roster.lock().me.clone().ok_or(RoomError::Unavailable)?;
            let is_mine = async |(id, owner): (&RoomId, Option<String>)| match owner {
                // Redis may have refused to take the room back.
                Some(owner) => *owner == *me,
                None => self.place(id).await.is_ok_and(|node| node == me),
            };
            let verdicts = futures_util::future::join_all(rooms.iter().zip(owners).map(is_mine)).await;
            mine.extend(rooms.iter().zip(verdicts).filter(|(_, is_mine)| *is_mine).map(|(id, _)| id.clone()));
        }
        Ok(mine)
    }

    pub(super) fn ticket(&self) -> Ticket {
        self.next_ticket.fetch_add(1, Ordering::Relaxed)
    }

    pub(super) async fn ask(
        &self,
        node: NodeId,
        ticket: Ticket,
        head: fn(Ticket) -> Head,
        body: &str,
        is_repeatable: bool,
    ) -> Result<String, RoomError> {
        let (reply, answer) = oneshot::channel();
        let (asked, waiter) = (Instant::now(), Waiter::Task(reply));
        self.pending.0.lock().insert(ticket, Question { node: node.clone(), asked, is_repeatable, waiter });
        if !self.post(&node, &head(ticket), body) {
            self.pending.0.lock().remove(&ticket);
        }
        answer.await.unwrap_or(Err(RoomError::Unavailable))
    }

    pub(super) fn settle(self: &Arc<Self>, ticket: Ticket, answer: Result<&str, RoomError>) {
        let question = self.pending.0.lock().remove(&ticket);
        question.into_iter().for_each(|question| self.deliver(question.waiter, answer.clone()));
    }

    pub(super) fn fail_calls_unless(self: &Arc<Self>, living: &[NodeId]) {
        let is_late = |question: &Question| question.asked.elapsed() > LONGEST_ANSWER;
        let mut pending = self.pending.0.lock();
        let mut failed =
            Vec::from_iter(pending.extract_if(|_, it| is_late(it) || !living.contains(&it.node)));
        drop(pending);
        failed.sort_by_key(|(ticket, _)| *ticket);
        for (_, question) in failed {
            let again = question.is_repeatable && !is_late(&question);
            self.deliver(question.waiter, Err(if again { RoomError::Moved } else { RoomError::Unavailable }));
        }
    }

    /// The room's owner, or else the node that should become it.
    pub(super) async fn locate(&self, id: &RoomId) -> Result<NodeId, RoomError> {
        if let Some(node) = self.places.lock().get(id) {
            return Ok(node.clone());
        }
        if !self.is_joined() {
            return Err(RoomError::Unavailable);
        }
        let node = match self.log.owners(&[&id.0]).await?.pop().flatten() {
            Some(owner) => owner.into(),
            None => self.place(id).await?,
        };
        let mut places = self.places.lock();
        if places.len() >= MOST_PLACES_KEPT {
            places.clear();
        }
        places.insert(id.clone(), node.clone());
        Ok(node)
    }

    async fn place(&self, id: &RoomId) -> Result<NodeId, RoomError> {
        let game = self.archive.game_of(id).await?;
        self.roster.lock().games_node(&game, &id.0).ok_or(RoomError::Moved)
    }

    async fn node_for(&self, call: &Call) -> Result<NodeId, RoomError> {
        let node = match call {
            Call::Room(id, _) => return self.locate(id).await,
            Call::Open(_, blueprint) => self.roster.lock().games_node(&blueprint.game, &random_text(8)),
            // One node matches all of a game's players, or those who arrive together would each open a room.
            Call::Directory(DirectoryCall::Match { game, .. }) => self.roster.lock().lobby_node(game),
            Call::Directory(_) => self.roster.lock().lobby_node(&random_text(8)),
        };
        node.ok_or(RoomError::Moved)
    }

    fn deliver(self: &Arc<Self>, waiter: Waiter, answer: Result<&str, RoomError>) {
        match (waiter, answer) {
            (Waiter::Task(reply), answer) => drop(reply.send(answer.map(str::to_owned))),
            (Waiter::Socket(id, call, writer), Err(RoomError::Moved)) => {
                self.places.lock().remove(&id);
                let cluster = self.clone();
                tokio::spawn(async move {
                    let answer = cluster.call(&call).await;
                    acknowledge(&id, writer, answer.as_deref().map_err(Clone::clone));
                });
            }
            (Waiter::Socket(id, _, writer), answer) => acknowledge(&id, writer, answer),
        }
    }
}

/// The attempts at one call.
pub(super) struct Tries<'a> {
    cluster: &'a Cluster,
    room: Option<&'a RoomId>,
    began: Instant,
    pause: Duration,
}

impl<'a> Tries<'a> {
    pub fn new(cluster: &'a Cluster, room: Option<&'a RoomId>) -> Self {
        Self { cluster, room, began: Instant::now(), pause: FIRST_PAUSE }
    }

    /// `None`, after a pause, when another node should be tried.
    pub async fn settle<T>(&mut self, answer: Result<T, RoomError>) -> Option<Result<T, RoomError>> {
        if !matches!(answer, Err(RoomError::Moved)) {
            return Some(answer);
        }
        self.room.map(|room| self.cluster.places.lock().remove(room));
        if !self.cluster.is_joined() || self.began.elapsed() > KEEP_TRYING {
            return Some(Err(RoomError::Unavailable));
        }
        tokio::time::sleep(self.pause).await;
        self.pause = LONGEST_PAUSE.min(self.pause * 3 / 2);
        None
    }
}

fn acknowledge(id: &RoomId, writer: Writer, answer: Result<&str, RoomError>) {
    let written = answer.and_then(|body| serde_json::from_str(body).map_err(|_| RoomError::Unavailable));
    writer.answer(id, written).inspect(|outbox| outbox.wake());
}
