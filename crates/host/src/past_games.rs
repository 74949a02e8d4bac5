//! "My games": each person's finished games, newest first.

use parlor_core::{Rejection, Timestamp};
use parlor_lobby::{Identity, Lobby, Outcome, Participant, RoomId, UserId, bot_name, tell_apart};

use crate::names::Names;
use crate::wire::{PastGame, PastGames, PastPlayer, to_text};
use crate::{Host, RoomError, keys};

const GAMES_PER_PAGE: usize = 20;

/// The values to store with the record that finishes a room. Its entry among the finished rooms names the
/// people who have one, so that theirs can be deleted without reading the room.
pub(crate) fn entries(
    room: &RoomId,
    lobby: &Lobby,
    names: &Names,
    at: Timestamp,
) -> Vec<(String, Option<String>)> {
    let users = Vec::from_iter(lobby.veterans().filter(|user| !names.is_erased(user)));
    let outcome = lobby.outcome().map(|it| to_text(&it));
    let played = users.iter().map(|user| (keys::played(user, at, room), outcome.clone()));
    played.chain([(keys::finished(at, room), Some(to_text(&users)))]).collect()
}

/// The keys in people's histories, given a room's entry among the finished rooms.
pub(crate) fn keys_of(room: &RoomId, at: Timestamp, finished: &str) -> Vec<String> {
    let users: Vec<UserId> = serde_json::from_str(finished).unwrap_or_default();
    users.iter().map(|user| keys::played(user, at, room)).collect()
}

impl Host {
    pub async fn past_games(&self, user: &UserId, before: Option<String>) -> Result<PastGames, RoomError> {
        if before.as_deref().is_some_and(|cursor| keys::parse_ending(cursor).is_none()) {
            return Err(
                Rejection::invalid("bad_cursor", "`before` must be the `next` of an earlier page.").into()
            );
        }
        let prefix = keys::played_prefix(user);
        let stored =
            self.log().values(format!("{prefix}{}", before.unwrap_or_default()), GAMES_PER_PAGE + 1).await?;
        let own =
            Vec::from_iter(stored.iter().map_while(|(key, value)| Some((key.strip_prefix(&prefix)?, value))));
        let (mut games, mut names) = (Vec::new(), Names::default());
        for (cursor, outcome) in own.iter().take(GAMES_PER_PAGE) {
            let Some(((finished_at, id), outcome)) =
                keys::parse_ending(cursor).zip(serde_json::from_str(outcome).ok())
            else {
                continue;
            };
            let Outcome { game, ending, forked, players: participants } = outcome;
            let mut players = Vec::new();
            for Participant { player, identity, won } in participants {
                players.push(match identity {
                    Identity::Bot(_) => PastPlayer {
                        name: bot_name(player).to_owned(),
                        label: None,
                        bot: true,
                        you: false,
                        won,
                    },
                    Identity::User(other) => {
                        names.learn(self.log(), &other).await?;
                        PastPlayer {
                            name: names.get(&other),
                            label: None,
                            bot: false,
                            you: other == *user,
                            won,
                        }
                    }
                });
            }
            let told_apart = tell_apart(players.iter().map(|player| player.name.clone()));
            players.iter_mut().zip(told_apart).for_each(|(player, name)| player.label = name.label);
            games.push(PastGame { id, game, finished_at, ending, forked, players });
        }
        let next = (own.len() > GAMES_PER_PAGE).then(|| own[GAMES_PER_PAGE - 1].0.to_owned());
        Ok(PastGames { games, next })
    }
}
