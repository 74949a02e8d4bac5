//! The calls that other nodes have not answered yet.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use parlor_host::{HostError, Writer};
use tokio::runtime::Handle;
use tokio::sync::oneshot;
use tokio::time::Instant;

use crate::call::Answer;
use crate::letter::Ticket;
use crate::network::NodeId;

const LONGEST_WAIT: Duration = Duration::from_secs(30);

#[derive(Default)]
pub(crate) struct Pending {
    asked: Mutex<BTreeMap<Ticket, Asked>>,
    unflushed: Arc<Mutex<Vec<Box<dyn Writer>>>>,
}

pub(crate) enum Waiter {
    Task(oneshot::Sender<Result<Answer, HostError>>),
    /// A socket's action needs no task of its own, and its acknowledgement stays ahead of its update.
    Writer(Box<dyn Writer>),
}

struct Asked {
    node: NodeId,
    at: Instant,
    is_repeatable: bool,
    waiter: Waiter,
}

impl Pending {
    pub fn add(&self, ticket: Ticket, node: NodeId, is_repeatable: bool, waiter: Waiter) {
        self.asked.lock().insert(ticket, Asked { node, at: Instant::now(), is_repeatable, waiter });
    }

    pub fn settle(&self, ticket: Ticket, answer: Result<Answer, HostError>) {
        let Some(asked) = self.asked.lock().remove(&ticket) else { return };
        self.tell(asked.waiter, answer);
    }

    /// A call to a node that has gone fails with `Moved`, and so is asked again, only if that does no harm.
    pub fn fail_unless(&self, living: &[NodeId]) {
        let is_late = |asked: &Asked| asked.at.elapsed() > LONGEST_WAIT;
        let failed = Vec::from_iter(
            self.asked.lock().extract_if(.., |_, it| is_late(it) || !living.contains(&it.node)),
        );
        for (_, asked) in failed {
            let again = asked.is_repeatable && !is_late(&asked);
            self.tell(asked.waiter, Err(if again { HostError::Moved } else { HostError::Unavailable }));
        }
    }

    fn tell(&self, waiter: Waiter, answer: Result<Answer, HostError>) {
        match waiter {
            Waiter::Task(reply) => drop(reply.send(answer)),
            Waiter::Writer(mut writer) => {
                writer.answer(answer.and_then(Answer::try_into));
                self.flush_soon(writer);
            }
        }
    }

    /// By then the update in the same parcel has usually taken the answer along, and the socket's task need not wake.
    fn flush_soon(&self, writer: Box<dyn Writer>) {
        let Ok(runtime) = Handle::try_current() else { return writer.flush() };
        let mut waiting = self.unflushed.lock();
        if waiting.is_empty() {
            let unflushed = self.unflushed.clone();
            runtime.spawn(async move {
                let writers = std::mem::take(&mut *unflushed.lock());
                writers.iter().for_each(|writer| writer.flush());
            });
        }
        waiting.push(writer);
    }
}
