//! Rules that cannot decide at once return a question. The host asks it, and repeats its call with the answer.

/// A request to the program that runs a game's rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question {
    pub game: String,
    pub rules_version: u32,
    pub body: String,
}

/// The answers so far to the questions of one call. An answer is `None` if none came in time.
#[derive(Default)]
pub struct Answers(Vec<(Question, Option<Vec<u8>>)>);

impl Answers {
    pub fn add(&mut self, question: Question, answer: Option<Vec<u8>>) {
        self.0.push((question, answer));
    }

    /// Gives the question back if it has not been asked yet.
    pub fn to(&self, question: Question) -> Result<Option<&[u8]>, Question> {
        self.0
            .iter()
            .find(|(asked, _)| *asked == question)
            .map(|(_, answer)| answer.as_deref())
            .ok_or(question)
    }
}
