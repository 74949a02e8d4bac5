use std::collections::HashSet;
use std::time::Duration;

use parlor_core::{Player, Random, Seated, Seq};
use parlor_lobby::RoomId;
use parlor_room::Room;
use parlor_room::json::Json;
use tokio::task::JoinHandle;
use tokio::time::Instant;

use crate::config::HostConfig;

/// Lets a room's bots move one at a time, in turn, at a pace that people can follow.
#[derive(Default)]
pub(super) struct BotDriver {
    phase: Phase,
    last: Option<Player>,
    /// Bots that have been asked since the last record, and are not asked again until the next.
    asked: (Seq, Vec<Player>),
    was_refused: bool,
}

#[derive(Default)]
enum Phase {
    #[default]
    Idle,
    Pausing(Instant),
    Thinking(Seated, Seq, JoinHandle<Option<Json>>),
}

pub(super) struct BotMove {
    pub bot: Seated,
    pub seen: Seq,
    pub action: Option<Json>,
}

impl BotDriver {
    pub fn advance(&mut self, room: &mut Room, config: &HostConfig, is_resting: bool) {
        if self.asked.0 != room.seq() {
            self.asked = (room.seq(), Vec::new());
        }
        let waiting = room.awaited_bots().filter(|bot| !is_resting && !self.asked.1.contains(&bot.player));
        let waiting = Vec::from_iter(waiting);
        let next = waiting.iter().copied().min_by_key(|bot| (Some(bot.player) <= self.last, bot.player));
        match (&self.phase, next) {
            (Phase::Thinking(..), _) => {}
            (_, None) => self.phase = Phase::Idle,
            (Phase::Idle, Some(_)) => {
                // The tables take turns, so that each of them sees the usual pace.
                let tables =
                    HashSet::<_>::from_iter(waiting.iter().map(|bot| room.table_of(Some(bot.player))));
                self.phase = Phase::Pausing(Instant::now() + config.bot_pause / tables.len() as u32);
            }
            (Phase::Pausing(until), Some(_)) if Instant::now() < *until => {}
            (Phase::Pausing(_), Some(bot)) => {
                self.last = Some(bot.player);
                self.asked.1.push(bot.player);
                let (thinking, seed) = (room.thinking(bot), (config.entropy)());
                let think = move || thinking?(Random::new(seed, 0));
                let task = match config.bots_think_inline {
                    true => tokio::spawn(async { think() }),
                    false => tokio::task::spawn_blocking(think),
                };
                self.phase = Phase::Thinking(bot, room.seq(), task);
            }
        }
    }

    /// The last move could not be decided, so its bot is asked again.
    pub fn ask_again(&mut self) {
        self.asked.1.clear();
    }

    /// The game has refused the last move, so its bot is asked again. The operator is told once.
    pub fn retry(&mut self, room: &RoomId) {
        if !std::mem::replace(&mut self.was_refused, true) {
            tracing::warn!(%room, "the game refused its bot's move; it may need a bot of its own named `random`");
        }
        self.ask_again();
    }

    pub fn is_busy(&self) -> bool {
        !matches!(self.phase, Phase::Idle)
    }

    pub fn pause_left(&self) -> Option<Duration> {
        match self.phase {
            Phase::Pausing(until) => Some(until.saturating_duration_since(Instant::now())),
            _ => None,
        }
    }

    /// Waits for ever when no bot is thinking. A bot that panics makes no move. Safe to cancel.
    pub async fn next_move(&mut self) -> BotMove {
        let Phase::Thinking(bot, seen, task) = &mut self.phase else { return std::future::pending().await };
        let chosen = BotMove { bot: *bot, seen: *seen, action: task.await.ok().flatten() };
        self.phase = Phase::Idle;
        chosen
    }
}
