use std::collections::VecDeque;

use parlor_lobby::{RoomId, UserId};

use super::subscribers::Subscribers;
use crate::api::{Submission, Writer};
use crate::error::HostError;
use crate::mailboxes::Mailbox;
use crate::request::{Query, Request};

const MOST_REQUESTS_PER_COMMIT: usize = 64;

/// Everyone who is owed an answer. This outlives a failed write and a panic.
pub(super) struct Callers {
    pub mailbox: Mailbox,
    pub subscribers: Subscribers,
    /// Not decided yet.
    pub submissions: Vec<(UserId, Submission)>,
    /// One for each submission, until it is answered.
    pub writers: Vec<Box<dyn Writer>>,
    pub queries: VecDeque<Query>,
}

impl Callers {
    pub fn new(mailbox: Mailbox) -> Self {
        let subscribers = Subscribers::default();
        Self { mailbox, subscribers, submissions: Vec::new(), writers: Vec::new(), queries: VecDeque::new() }
    }

    pub fn take(&mut self, request: Request) {
        match request {
            Request::Write(user, submission, writer) => {
                self.submissions.push((user, submission));
                self.writers.push(writer);
            }
            Request::Read(query) => self.queries.push_back(query),
        }
    }

    pub fn take_queued(&mut self) {
        for _ in 0..MOST_REQUESTS_PER_COMMIT {
            let Ok(request) = self.mailbox.requests.try_recv() else { return };
            self.take(*request);
        }
    }

    /// The users who have made a request, and so are present.
    pub fn senders(&self) -> impl Iterator<Item = &UserId> {
        let own =
            self.submissions.iter().filter(|(_, it)| !matches!(it, Submission::Close | Submission::Banned));
        own.map(|(user, _)| user).chain(self.queries.iter().filter_map(Query::sender))
    }

    /// A room that waits keeps no buffers.
    pub fn free_buffers(&mut self) {
        (self.submissions, self.writers, self.queries) = Default::default();
    }

    pub fn fail_writers(&mut self, error: &HostError) {
        self.submissions.clear();
        for mut writer in self.writers.drain(..) {
            writer.answer(Err(error.clone()));
            writer.flush();
        }
    }

    pub async fn fail_all(mut self, id: &RoomId, error: &HostError) {
        self.fail_writers(error);
        self.queries.drain(..).for_each(|query| query.fail(error.clone()));
        self.subscribers.dismiss(id, error);
        self.mailbox.requests.close();
        while let Some(request) = self.mailbox.requests.recv().await {
            request.fail(error.clone());
        }
    }
}
