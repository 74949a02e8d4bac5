//! "My games": each person's finished games, newest first.

use parlor_lobby::{Identity, Outcome, Participant, RoomId, UserId, bot_name, tell_apart};
use parlor_log::LogError;

use crate::key::{Inverted, Key};
use crate::names::Names;
use crate::store::Directory;
use crate::tables::PAST_GAMES;
use crate::wire::{PastGame, PastGames, PastPlayer};

const GAMES_PER_PAGE: usize = 20;

#[derive(Clone)]
pub struct PastGameLists(pub Directory);

/// The last game of a page.
pub struct GamesCursor((Inverted, RoomId));

impl GamesCursor {
    /// Takes the `next` of a page.
    pub fn parse(text: &str) -> Option<Self> {
        Key::from_parts(&Vec::from_iter(text.splitn(2, '/'))).map(Self)
    }
}

impl PastGameLists {
    pub async fn page(&self, user: &UserId, before: Option<GamesCursor>) -> Result<PastGames, LogError> {
        let after = before.map(|GamesCursor((at, room))| (user.clone(), at, room));
        let rows = self.0.first(PAST_GAMES, user, after.as_ref(), GAMES_PER_PAGE + 1).await?;
        let next = (rows.len() > GAMES_PER_PAGE).then(|| rows[GAMES_PER_PAGE - 1].0.parts()[1..].join("/"));
        let (mut games, mut names) = (Vec::new(), Names::default());
        for ((_, Inverted(finished_at), id), outcome) in rows.into_iter().take(GAMES_PER_PAGE) {
            let Outcome { game, ending, forked, players: participants } = outcome;
            let mut players = Vec::new();
            for Participant { player, identity, won } in participants {
                let (name, bot, you) = match identity {
                    Identity::Bot(_) => (bot_name(player).to_owned(), true, false),
                    Identity::User(other) => {
                        names.learn(&self.0, &other).await?;
                        (names.get(&other), false, other == *user)
                    }
                };
                players.push(PastPlayer { name, label: None, bot, you, won });
            }
            let told_apart = tell_apart(players.iter().map(|player| player.name.clone()));
            players.iter_mut().zip(told_apart).for_each(|(player, name)| player.label = name.label);
            games.push(PastGame { id, game, finished_at, ending, forked, players });
        }
        Ok(PastGames { games, next })
    }

    /// The rooms of the first page.
    pub async fn recent_room_ids(&self, user: &UserId) -> Result<Vec<RoomId>, LogError> {
        let rows = self.0.first(PAST_GAMES, user, None, GAMES_PER_PAGE).await?;
        Ok(rows.into_iter().map(|((_, _, id), _)| id).collect())
    }
}
