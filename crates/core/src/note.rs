//! What a game tells its room besides its events.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Audience, Phrase, Player};

/// Where a player's chat goes, when that is not to everyone.
///
/// ```
/// # use parlor_core::{doc_example::*, *};
/// let night = ChatRule::to([BOB.player], "The wolves");
/// assert_eq!(night.listeners, Some(vec![BOB.player]));
/// assert_eq!(ChatRule::closed("You are asleep.").listeners, None);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ChatRule {
    /// The name of the group, or the reason why the player cannot write. The player sees only this.
    pub label: String,
    /// Who reads the messages besides their writer. `None` when the player cannot write.
    pub listeners: Option<Vec<Player>>,
    #[doc(hidden)]
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub phrase: Option<Phrase>,
}

/// How a game ended, in its own words. `{player:N}` in a text stands for that player's name.
#[cfg_attr(doc, doc = "")]
#[cfg_attr(doc, doc = "```")]
#[cfg_attr(doc, doc = "# use parlor_core::{doc_example::*, *};")]
#[cfg_attr(doc, doc = r#"let result = GameResult::new("Red wins").team("Red", [ANN.player], Some(9));"#)]
#[cfg_attr(doc, doc = "assert_eq!(result.score(ANN.player, 9).scores.len(), 1);")]
#[cfg_attr(doc, doc = "```")]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[non_exhaustive]
pub struct GameResult {
    pub headline: Option<String>,
    /// The headline, for readers of other languages.
    #[doc(hidden)]
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub phrase: Option<Phrase>,
    pub teams: Vec<TeamResult>,
    pub scores: Vec<(Player, f64)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[non_exhaustive]
pub struct TeamResult {
    pub name: String,
    /// The name, for readers of other languages.
    #[doc(hidden)]
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub phrase: Option<Phrase>,
    pub players: Vec<Player>,
    pub score: Option<f64>,
}

/// Internal to Parlor.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq)]
pub enum Note {
    Narration(Audience, String, Option<Phrase>),
    /// `None` means that the player writes to everyone.
    Chat(Player, Option<ChatRule>),
    Result(GameResult),
}

impl ChatRule {
    pub fn to(listeners: impl IntoIterator<Item = Player>, label: impl Into<String>) -> Self {
        Self { label: label.into(), listeners: Some(listeners.into_iter().collect()), phrase: None }
    }

    pub fn closed(reason: impl Into<String>) -> Self {
        Self { label: reason.into(), listeners: None, phrase: None }
    }
}

impl GameResult {
    pub fn new(headline: impl Into<String>) -> Self {
        Self { headline: Some(headline.into()), ..Self::default() }
    }

    #[must_use]
    pub fn team(
        mut self,
        name: impl Into<String>,
        players: impl IntoIterator<Item = Player>,
        score: Option<i32>,
    ) -> Self {
        let (name, players) = (name.into(), players.into_iter().collect());
        self.teams.push(TeamResult { name, phrase: None, players, score: score.map(f64::from) });
        self
    }

    #[must_use]
    pub fn score(mut self, player: Player, score: i32) -> Self {
        self.scores.push((player, score.into()));
        self
    }
}
