//! Rules that cannot decide at once return a question. The host asks it, and repeats its call with the answer.

use std::any::Any;
use std::fmt;

#[derive(Debug)]
pub enum Question {
    Service(ServiceQuestion),
    /// Asks for the stored script of this version.
    Script(String),
    Job(Job),
}

/// A request to the program that runs a game's rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ServiceQuestion {
    pub game: String,
    pub rules_version: u32,
    pub body: String,
}

/// Work that must be done off the room's thread.
pub struct Job {
    /// It tells the jobs of one call apart.
    pub key: u64,
    /// It is given the factor by which it may exceed its usual time.
    pub run: Box<dyn FnOnce(u32) -> JobResult + Send + Sync>,
}

pub type JobResult = Box<dyn Any + Send + Sync>;

/// Each is `None` if nothing came in time, or there is no such script.
pub enum Answer {
    Service(ServiceQuestion, Option<Vec<u8>>),
    Script(Option<String>),
    Job(u64, Option<JobResult>),
}

/// The answers so far to the questions of one call.
#[derive(Default)]
pub struct Answers(Vec<Answer>);

impl Answers {
    pub fn add(&mut self, answer: Answer) {
        self.0.push(answer);
    }

    /// Gives the question back if it has not been asked yet.
    pub fn of_service(&self, question: ServiceQuestion) -> Result<Option<&[u8]>, Question> {
        let found = self.0.iter().find_map(|answer| match answer {
            Answer::Service(asked, bytes) if *asked == question => Some(bytes.as_deref()),
            _ => None,
        });
        found.ok_or(Question::Service(question))
    }

    pub fn script(&self, version: &str) -> Result<Option<&str>, Question> {
        let found = self.0.iter().find_map(|answer| match answer {
            Answer::Script(text) => Some(text.as_deref()),
            _ => None,
        });
        found.ok_or_else(|| Question::Script(version.to_owned()))
    }

    /// `None` if the job has not been asked for yet.
    pub fn of_job<T: 'static>(&self, key: u64) -> Option<Option<&T>> {
        self.0.iter().find_map(|answer| match answer {
            Answer::Job(done, result) if *done == key => {
                Some(result.as_deref().and_then(|it| it.downcast_ref()))
            }
            _ => None,
        })
    }
}

impl fmt::Debug for Job {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Job({})", self.key)
    }
}
