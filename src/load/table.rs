//! One room's bots. One task holds all their sockets, so it sees when a move reaches the opponent.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, bail};
use futures_util::stream::{SelectAll, SplitSink};
use futures_util::{SinkExt, Stream, StreamExt};
use parking_lot::Mutex;
use parlor_core::Random;
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};
use tokio::time::{Instant, timeout};
use tungstenite::Message;

use super::report::Report;
use super::seating::{PATIENCE, Socket, Venue};

const PAUSE_AFTER_REFUSAL: Duration = Duration::from_millis(50);
/// How long after the end the moves that are under way may still arrive.
const LAST_CALL: Duration = Duration::from_secs(5);
const UPDATES_REMEMBERED: usize = 16;

type Incoming = Box<dyn Stream<Item = (usize, Option<Message>)> + Send + Unpin>;

pub struct Schedule {
    pub next_due: Instant,
    /// `None` is flat out.
    pub interval: Option<Duration>,
    pub end: Instant,
}

pub struct Table {
    venue: Arc<Venue>,
    room: String,
    tokens: Vec<String>,
    /// The players, and then the spectators.
    bots: Vec<Bot>,
    incoming: SelectAll<Incoming>,
    under_way: Vec<Move>,
    random: Random,
    actions: u64,
    is_finished: bool,
    rests_until: Instant,
}

struct Bot {
    sink: SplitSink<Socket, Message>,
    /// The last updates, each with the time of its coming.
    updates: VecDeque<(u64, Instant)>,
    legal: Value,
    choice: Option<String>,
    /// It has moved, and waits until it has seen this record.
    waits_for: u64,
}

struct Move {
    seat: usize,
    due: Instant,
    seq: Option<u64>,
}

#[derive(Deserialize)]
struct Frame<'a> {
    r#type: &'a str,
    room: Option<&'a str>,
    #[serde(default)]
    seq: u64,
    legal: Option<Value>,
    status: Option<&'a RawValue>,
    id: Option<&'a str>,
    error: Option<Refusal>,
}

#[derive(Deserialize)]
struct Refusal {
    code: String,
}

impl Table {
    pub async fn set_up(venue: Arc<Venue>, number: u32) -> anyhow::Result<Self> {
        let (mut tokens, mut bots, mut incoming) = (Vec::new(), Vec::new(), SelectAll::<Incoming>::new());
        for index in 0..venue.players + venue.spectators {
            let (token, socket) = venue.admit().await?;
            let (sink, stream) = socket.split();
            let messages = stream.map(Result::ok).chain(futures_util::stream::iter([None]));
            incoming.push(Box::new(messages.map(move |message| (index, message))));
            bots.push(Bot { sink, updates: VecDeque::new(), legal: Value::Null, choice: None, waits_for: 0 });
            tokens.push(token);
        }
        let mut table = Self {
            venue,
            room: String::new(),
            tokens,
            bots,
            incoming,
            under_way: Vec::new(),
            random: Random::from_number(number.into()),
            actions: 0,
            is_finished: false,
            rests_until: Instant::now(),
        };
        table.enter_new_room().await?;
        Ok(table)
    }

    pub async fn play(mut self, mut schedule: Schedule, report: Arc<Mutex<Report>>) -> Self {
        if let Err(error) = self.play_until_the_end(&mut schedule, &report).await {
            tracing::debug!(%error, "a room has dropped out");
            report.lock().note_error("connection_lost");
        }
        self.under_way.iter().for_each(|_| report.lock().note_error("no_answer"));
        // Leaving out the moves that were due and never sent would flatter a server that fell behind.
        if let Some(interval) = schedule.interval {
            report.lock().note_unsent(schedule.end.saturating_duration_since(schedule.next_due), interval);
        }
        self
    }

    async fn play_until_the_end(
        &mut self,
        schedule: &mut Schedule,
        report: &Mutex<Report>,
    ) -> anyhow::Result<()> {
        loop {
            let now = Instant::now();
            let mut alarm = schedule.end + LAST_CALL;
            if now >= alarm || (now >= schedule.end && self.under_way.is_empty()) {
                return Ok(());
            } else if now < schedule.end && self.is_finished && self.under_way.is_empty() {
                self.enter_new_room().await?;
                schedule.next_due += now.elapsed();
                continue;
            } else if now < schedule.end {
                self.send_moves(schedule, now).await?;
                let next = schedule.next_due.max(self.rests_until);
                alarm = if next > now { next.min(schedule.end) } else { schedule.end };
            }
            if let Ok(received) = tokio::time::timeout_at(alarm, self.incoming.next()).await {
                let bytes = received.as_ref().and_then(|(_, message)| Some(message.as_ref()?.len()));
                report.lock().note_frame(bytes.unwrap_or(0), self.bots.len());
                self.take(received, |code| report.lock().note_error(code))?;
                self.settle(schedule.end, report);
            }
        }
    }

    async fn enter_new_room(&mut self) -> anyhow::Result<()> {
        let left = std::mem::replace(&mut self.room, self.venue.open_room(&self.tokens).await?);
        for bot in &mut self.bots {
            (bot.updates, bot.choice, bot.waits_for) = Default::default();
            for (kind, room) in [("unsubscribe", &left), ("subscribe", &self.room)] {
                if !room.is_empty() {
                    bot.sink
                        .send(Message::text(json!({"type": kind, "room": room, "patches": true}).to_string()))
                        .await?;
                }
            }
        }
        self.is_finished = false;
        while self.bots.iter().any(|bot| bot.updates.is_empty()) {
            let received =
                timeout(PATIENCE, self.incoming.next()).await.context("a subscription got no answer")?;
            self.take(received, |_| ())?;
        }
        Ok(())
    }

    async fn send_moves(&mut self, schedule: &mut Schedule, now: Instant) -> anyhow::Result<()> {
        let first = self.actions as usize;
        for seat in (first..first + self.venue.players).map(|turn| turn % self.venue.players) {
            let bot = &mut self.bots[seat];
            let seen = bot.updates.back().map_or(0, |(seq, _)| *seq);
            let may_move = now >= schedule.next_due.max(self.rests_until) && seen >= bot.waits_for;
            let Some(action) = bot.choice.as_ref().filter(|_| may_move) else { continue };
            self.actions += 1;
            let (room, id) = (&self.room, self.actions);
            let frame =
                format!(r#"{{"type":"act","room":"{room}","id":"{id}","seen":{seen},"action":{action}}}"#);
            bot.sink.send(Message::text(frame)).await?;
            bot.waits_for = u64::MAX;
            self.under_way.push(Move {
                seat,
                due: schedule.interval.map_or(now, |_| schedule.next_due),
                seq: None,
            });
            schedule.next_due += schedule.interval.unwrap_or_default();
        }
        Ok(())
    }

    fn take(
        &mut self,
        received: Option<(usize, Option<Message>)>,
        refused: impl FnOnce(&str),
    ) -> anyhow::Result<()> {
        let Some((index, Some(message))) = received else { bail!("the server closed a socket") };
        let Message::Text(text) = message else { return Ok(()) };
        let (frame, bot): (Frame<'_>, _) = (serde_json::from_str(&text)?, &mut self.bots[index]);
        let own_move = self.under_way.iter().position(|sent| sent.seat == index && sent.seq.is_none());
        match (frame.r#type, own_move) {
            ("update" | "patch", _) if frame.room == Some(&self.room) => {
                match frame.legal {
                    Some(legal) if frame.r#type == "update" => bot.legal = legal,
                    Some(change) => {
                        parlor_patch::apply(&mut bot.legal, &change).context("a patch does not fit")?
                    }
                    None => {}
                }
                if bot.updates.len() == UPDATES_REMEMBERED {
                    bot.updates.pop_front();
                }
                bot.updates.push_back((frame.seq, Instant::now()));
                let awaited =
                    bot.legal.as_array().into_iter().flatten().filter(|offer| offer["optional"] != true);
                bot.choice = self.random.pick(&Vec::from_iter(awaited)).map(|offer| offer.to_string());
                self.is_finished |= frame.status.is_some_and(|status| status.get() == r#""finished""#);
            }
            ("ack", Some(position)) => {
                (self.under_way[position].seq, bot.waits_for) = (Some(frame.seq), frame.seq)
            }
            ("error", Some(position)) if frame.id.is_some() => {
                self.under_way.remove(position);
                (bot.waits_for, self.rests_until) = (0, Instant::now() + PAUSE_AFTER_REFUSAL);
                refused(frame.error.as_ref().map_or("unknown", |error| &error.code));
            }
            ("error", _) => {
                bail!("the server refused a subscription: {:?}", frame.error.map(|error| error.code))
            }
            _ => {}
        }
        Ok(())
    }

    /// Counts the moves that have reached the next seat.
    fn settle(&mut self, end: Instant, report: &Mutex<Report>) {
        self.under_way.retain(|sent| {
            let updates = &self.bots[(sent.seat + 1) % self.venue.players].updates;
            let arrival = updates.iter().find(|(seq, _)| sent.seq.is_some_and(|own| *seq >= own));
            arrival.map(|(_, at)| report.lock().note_move(*at - sent.due, *at <= end)).is_none()
        });
    }
}
