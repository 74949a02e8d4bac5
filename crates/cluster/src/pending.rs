//! The calls that other nodes have not answered yet.

use std::collections::BTreeMap;
use std::time::Duration;

use parking_lot::Mutex;
use parlor_host::{HostError, Writer};
use tokio::sync::oneshot;
use tokio::time::Instant;

use crate::call::Answer;
use crate::letter::Ticket;
use crate::network::NodeId;

const LONGEST_WAIT: Duration = Duration::from_secs(30);

#[derive(Default)]
pub(crate) struct Pending(Mutex<BTreeMap<Ticket, Asked>>);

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
        self.0.lock().insert(ticket, Asked { node, at: Instant::now(), is_repeatable, waiter });
    }

    pub fn settle(&self, ticket: Ticket, answer: Result<Answer, HostError>) {
        let Some(asked) = self.0.lock().remove(&ticket) else { return };
        asked.waiter.tell(answer);
    }

    /// A call to a node that has gone fails with `Moved`, and so is asked again, only if that does no harm.
    pub fn fail_unless(&self, living: &[NodeId]) {
        let is_late = |asked: &Asked| asked.at.elapsed() > LONGEST_WAIT;
        let failed =
            Vec::from_iter(self.0.lock().extract_if(.., |_, it| is_late(it) || !living.contains(&it.node)));
        for (_, asked) in failed {
            let again = asked.is_repeatable && !is_late(&asked);
            asked.waiter.tell(Err(if again { HostError::Moved } else { HostError::Unavailable }));
        }
    }
}

impl Waiter {
    fn tell(self, answer: Result<Answer, HostError>) {
        match self {
            Self::Task(reply) => drop(reply.send(answer)),
            Self::Writer(mut writer) => {
                writer.answer(answer.and_then(Answer::try_into));
                writer.flush();
            }
        }
    }
}
