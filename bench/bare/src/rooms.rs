use std::sync::mpsc::Sender;

use axum::extract::ws::{Message, Utf8Bytes, WebSocket};
use futures_util::stream::SplitSink;
use futures_util::{SinkExt, StreamExt};
use serde::Deserialize;
use tokio::sync::Mutex;

use crate::recording::Recording;
use crate::store::Job;

pub struct Rooms {
    recording: &'static Recording,
    jobs: Sender<Job>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// A token is an index into this. Each guest has a room and a seat.
    guests: Vec<(usize, usize)>,
    rooms: Vec<Room>,
}

#[derive(Default)]
struct Room {
    sockets: Vec<Option<SplitSink<WebSocket, Message>>>,
    /// The seat and the id of each action that waits for its acknowledgement.
    actions: Vec<(usize, String)>,
    next_commit: usize,
    is_storing: bool,
}

#[derive(Deserialize)]
struct Frame<'a> {
    token: Option<&'a str>,
    id: Option<&'a str>,
}

impl Rooms {
    pub fn new(recording: &'static Recording, jobs: Sender<Job>) -> Self {
        Self { recording, jobs, state: Mutex::default() }
    }

    pub async fn admit(&self) -> String {
        let guests = &mut self.state.lock().await.guests;
        guests.push((0, 0));
        (guests.len() - 1).to_string()
    }

    /// Gives the room's number. Without one, it makes a room.
    pub async fn seat(&self, token: &str, room: Option<usize>) -> Option<usize> {
        let State { guests, rooms } = &mut *self.state.lock().await;
        let number = room.unwrap_or_else(|| {
            rooms.push(Room::default());
            rooms.len() - 1
        });
        let sockets = &mut rooms.get_mut(number)?.sockets;
        *guests.get_mut(token.parse::<usize>().ok()?)? = (number, sockets.len());
        sockets.push(None);
        Some(number)
    }

    /// The first frame is the hello, the second the subscription, and all others are actions.
    pub async fn serve(&self, socket: WebSocket) -> Option<()> {
        let (mut sink, mut messages) = socket.split();
        let hello = messages.next().await?.ok()?.into_text().ok()?;
        let guest: usize = serde_json::from_str::<Frame<'_>>(&hello).ok()?.token?.parse().ok()?;
        messages.next().await?.ok()?;
        let mut state = self.state.lock().await;
        let (number, seat) = *state.guests.get(guest)?;
        sink.send(text(self.recording.first.get(seat)?)).await.ok()?;
        state.rooms[number].sockets[seat] = Some(sink);
        drop(state);
        loop {
            let action = messages.next().await?.ok()?.into_text().ok()?;
            let id = serde_json::from_str::<Frame<'_>>(&action).ok()?.id?.to_owned();
            let room = &mut self.state.lock().await.rooms[number];
            room.actions.push((seat, id));
            self.store_next(number, room);
        }
    }

    pub async fn publish(&self, batch: Vec<Job>) {
        let rooms = &mut self.state.lock().await.rooms;
        for (number, commit) in batch {
            let room = &mut rooms[number];
            for (seat, id) in room.actions.drain(..commit.actions) {
                let Some(socket) = &mut room.sockets[seat] else { continue };
                let ack = format!(r#"{{"type":"ack","id":"{id}","seq":{}}}"#, commit.seq);
                socket.feed(Message::text(ack)).await.ok();
            }
            for (socket, frame) in room.sockets.iter_mut().flatten().zip(&commit.frames) {
                socket.send(text(frame)).await.ok();
            }
            room.is_storing = false;
            self.store_next(number, room);
        }
    }

    fn store_next(&self, number: usize, room: &mut Room) {
        let Some(commit) = self.recording.commits.get(room.next_commit) else {
            // Rooms that stood still would make the figures wrong.
            eprintln!("the recording is too short");
            std::process::exit(1);
        };
        if !room.is_storing && room.actions.len() >= commit.actions {
            (room.is_storing, room.next_commit) = (true, room.next_commit + 1);
            self.jobs.send((number, commit)).ok();
        }
    }
}

fn text(frame: &'static str) -> Message {
    Message::Text(Utf8Bytes::from_static(frame))
}
