//! What a script asks for besides changing its state: timers, narration, chat and the end.

use std::collections::BTreeMap;

use parlor_core::{Audience, ChatRule, GameResult, Note, Player, Seat, Seated};
use serde::Deserialize;

use crate::fault::{Fault, MISUSE};
use crate::words::Words;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Effects {
    pub refusal: Option<Words>,
    /// A phase has begun.
    pub began: bool,
    /// In seconds. `None` cancels a timer.
    pub timers: Vec<(String, Option<f64>)>,
    narration: Vec<(Words, Option<Vec<Seat>>)>,
    /// For each seated player, in order.
    chat: Vec<Option<Chat>>,
    pub result: Option<Ending>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "{ to, label } or { closed }")]
enum Chat {
    To { to: Vec<Seat>, label: Words },
    Closed { closed: Words },
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Ending {
    pub winners: Vec<Seat>,
    pub reveal: bool,
    headline: Option<Words>,
    teams: Vec<Team>,
    scores: Option<Scores>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a number for each seat")]
enum Scores {
    List(Vec<Option<f64>>),
    BySeat(BTreeMap<String, f64>),
}

#[derive(Deserialize)]
struct Team {
    name: Words,
    seats: Vec<Seat>,
    score: Option<f64>,
}

impl Effects {
    pub fn parse(text: &str) -> Result<Self, Fault> {
        serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(text)).map_err(|error| {
            let cause = error.inner().to_string();
            Fault::new(
                MISUSE,
                format!("`{}`: {}", error.path(), cause.split(" at line ").next().unwrap_or_default()),
            )
        })
    }

    /// `holders` has the last player of each seat, so that a result can name someone who has left.
    pub fn notes(&mut self, seated: &[Seated], holders: &[Option<Player>]) -> Vec<Note> {
        let present = |seats: Vec<Seat>| {
            Vec::from_iter(seated.iter().filter(|it| seats.contains(&it.seat)).map(|it| it.player))
        };
        let narration = self.narration.drain(..).map(|(Words { text, phrase }, to)| {
            Note::Narration(to.map_or(Audience::All, |seats| Audience::Group(present(seats))), text, phrase)
        });
        let chat = seated.iter().zip(self.chat.drain(..)).map(|(seated, chat)| {
            let rule = chat.map(|chat| {
                let (mut rule, phrase) = match chat {
                    Chat::To { to, label } => (ChatRule::to(present(to), label.text), label.phrase),
                    Chat::Closed { closed } => (ChatRule::closed(closed.text), closed.phrase),
                };
                rule.phrase = phrase;
                rule
            });
            Note::Chat(seated.player, rule)
        });
        let result = self.result.as_ref().map(|ending| ending.in_words(holders));
        narration
            .chain(chat)
            .chain(result.filter(|it| *it != GameResult::default()).map(Note::Result))
            .collect()
    }
}

impl Ending {
    fn in_words(&self, holders: &[Option<Player>]) -> GameResult {
        let holder = |seat: usize| holders.get(seat).copied().flatten();
        let mut result = GameResult::default();
        for Team { name, seats, score } in &self.teams {
            result = result.team(&name.text, seats.iter().filter_map(|seat| holder(seat.index())), None);
            result
                .teams
                .last_mut()
                .into_iter()
                .for_each(|team| (team.score, team.phrase) = (*score, name.phrase.clone()));
        }
        if let Some(Words { text, phrase }) = self.headline.clone() {
            (result.headline, result.phrase) = (Some(text), phrase);
        }
        result.scores = match &self.scores {
            Some(Scores::List(all)) => {
                all.iter().enumerate().filter_map(|(seat, it)| holder(seat).zip(*it)).collect()
            }
            Some(Scores::BySeat(all)) => {
                all.iter().filter_map(|(seat, score)| Some((holder(seat.parse().ok()?)?, *score))).collect()
            }
            None => Vec::new(),
        };
        result
    }
}
