//! A person and their network. They do what our own clients do: resume from the last update, and send an
//! action again, with its id, until it is answered.

use std::sync::Arc;
use std::time::Duration;

use parlor_core::{Player, Seq};
use parlor_host::{Blueprint, HostError, Submission, Subscriber, Subscription, Wish};
use parlor_lobby::{Command, Invitation, RoomId, Status, UserId};
use parlor_patch::Patcher;
use parlor_room::json::{Json, to_text};
use serde::Deserialize;
use serde_json::value::RawValue;
use tokio::time::{Instant, sleep, sleep_until, timeout};

use crate::judge::{Acknowledgement, Claimed, Sighting, Standing};
use crate::outcome::{Counted, Promise};
use crate::socket::{Acknowledger, Frame, Socket};
use crate::world::{Node, World};

const ANSWER_TIMEOUT: Duration = Duration::from_millis(1500);
const LONGEST_THINKING_MS: u32 = 1400;

/// How someone comes into a room.
#[derive(Clone)]
pub(crate) enum Entrance {
    Join(Invitation),
    Watch(Invitation),
    /// They know the room's id, but have no invitation.
    Intrude(RoomId),
    Match(&'static str),
}

/// A person in a room. Their requests outlive their connections, so each has a copy.
#[derive(Clone)]
struct Caller {
    world: Arc<World>,
    user: UserId,
    room: RoomId,
}

struct Client {
    caller: Caller,
    /// The last update's.
    seq: Option<Seq>,
    status: Status,
    legal: Option<Json>,
    unanswered: Option<Act>,
    acts: u32,
    /// On a connection that has asked for patches.
    patcher: Option<Patcher>,
}

#[derive(Clone)]
struct Act {
    id: String,
    action: Json,
    seen: Option<Seq>,
    since: Instant,
}

#[derive(Deserialize)]
struct Update {
    seq: Seq,
    status: Status,
    events: Vec<Json>,
    view: Option<Json>,
    legal: Json,
}

/// Makes a room, however many attempts that takes.
pub(crate) async fn open(world: &World, maker: &UserId, blueprint: impl Fn() -> Blueprint) -> Invitation {
    let blueprint = &blueprint;
    let opened = retry(world, |node| async move { node.handles.new_rooms.open(maker, blueprint()).await });
    opened.await.expect("the options are valid")
}

pub(crate) async fn live(world: Arc<World>, user: UserId, entrance: Entrance) {
    world.state().evidence.standings.insert(user.0.clone(), None);
    world.pause(500).await;
    let enter = async |room: RoomId, command: Command| {
        let (id, user, command) = (&room, &user, &command);
        let submit = |node: Arc<Node>| async move {
            node.handles.rooms.submit(id, user, Submission::Command(command.clone())).await
        };
        retry(&world, submit).await.ok();
        room
    };
    let room = match entrance {
        Entrance::Join(Invitation { id, invite }) => enter(id, Command::join(Some(invite))).await,
        Entrance::Watch(Invitation { id, invite }) => {
            enter(id, Command::Watch { invite: Some(invite) }).await
        }
        Entrance::Intrude(id) => id,
        Entrance::Match(game) => {
            let user = &user;
            let find = |node: Arc<Node>| async move {
                node.handles.new_rooms.find_match(user, game.to_owned()).await
            };
            retry(&world, find).await.expect("there is always a room").id
        }
    };
    let seq = (world.below(2) == 0).then_some(Seq(0));
    let caller = Caller { world, user, room };
    Client { caller, seq, status: Status::Waiting, legal: None, unanswered: None, acts: 0, patcher: None }
        .live()
        .await;
}

/// Asks until there is an answer that is not "try again".
async fn retry<T, F: Future<Output = Result<T, HostError>>>(
    world: &World,
    request: impl Fn(Arc<Node>) -> F,
) -> Result<T, HostError> {
    loop {
        let node = world.any_gateway().await;
        match hear(world, &node, request(node.clone())).await {
            Err(error) if error.is_retryable() => world.pause(200).await,
            answer => return answer,
        }
    }
}

/// A node's answer, if it lives to give one in time.
async fn hear<T>(
    world: &World,
    node: &Node,
    request: impl Future<Output = Result<T, HostError>>,
) -> Result<T, HostError> {
    let answer = timeout(ANSWER_TIMEOUT, request).await.ok().filter(|_| !node.health.is_dead());
    if let Some(Err(HostError::Stopped(cause))) = &answer {
        world.violate(Promise::Progress, format!("a room stopped: {cause}"));
    }
    answer.unwrap_or(Err(HostError::Unavailable))
}

impl Client {
    async fn live(mut self) {
        let Caller { world, room, .. } = self.caller.clone();
        loop {
            self.report();
            let (node, socket) = (world.any_gateway().await, Socket::new());
            node.sockets.lock().push(socket.clone());
            let was_refused =
                self.follow(&node, &socket).await.is_err_and(|error| matches!(error, HostError::Refused(_)));
            let (departure, room) = (if world.strikes(10) { 2000 } else { 10 }, room.clone());
            // The server may be slow to notice that a socket has gone.
            let delay = world.up_to_ms(departure);
            tokio::spawn(async move {
                sleep(delay).await;
                node.handles.rooms.unsubscribe(&room, &(socket as Arc<dyn Subscriber>)).await;
            });
            world.pause(if was_refused || world.strikes(8) { 2500 } else { 200 }).await;
        }
    }

    /// One connection.
    async fn follow(&mut self, node: &Arc<Node>, socket: &Arc<Socket>) -> Result<(), HostError> {
        let Caller { world, user, room } = self.caller.clone();
        let subscriber: Arc<dyn Subscriber> = socket.clone();
        let wish = Wish { after: self.seq, patches: world.below(2) == 0 };
        self.patcher = wish.patches.then(Patcher::default);
        let subscription =
            hear(&world, node, node.handles.rooms.subscribe(&room, &user, wish, &subscriber)).await?;
        assert!(matches!(subscription, Subscription::Live), "no run is long enough for a backlog of pages");
        let mut next_thought = Instant::now() + world.up_to_ms(LONGEST_THINKING_MS / 4);
        loop {
            tokio::select! {
                biased;
                frames = socket.take() => {
                    frames.ok_or(HostError::Unavailable)?.into_iter().try_for_each(|frame| self.receive(frame))?;
                    if world.strikes(3) {
                        world.pause(600).await;
                    }
                }
                () = sleep_until(next_thought) => {
                    self.think(node, socket);
                    next_thought = Instant::now() + world.up_to_ms(LONGEST_THINKING_MS);
                }
            }
            self.report();
        }
    }

    fn report(&self) {
        let Caller { world, user, room } = &self.caller;
        let waiting_since = self.unanswered.as_ref().map(|act| act.since);
        let standing = Standing { room: room.clone(), seq: self.seq.unwrap_or_default(), waiting_since };
        world.state().evidence.standings.insert(user.0.clone(), Some(standing));
    }

    fn receive(&mut self, frame: Frame) -> Result<(), HostError> {
        let Caller { world, user, .. } = &self.caller;
        world.trace(format_args!("{user} gets {frame:?}"));
        if let Frame::Answer(_, Err(HostError::Stopped(cause))) | Frame::Ended(HostError::Stopped(cause)) =
            &frame
        {
            world.violate(Promise::Progress, format!("a room stopped: {cause}"));
        }
        match frame {
            Frame::Answer(id, result) => {
                if !result.as_ref().is_err_and(HostError::is_retryable) {
                    self.unanswered.take_if(|act| act.id == id);
                }
                result
                    .iter()
                    .for_each(|written| self.caller.acknowledged(written.seq, Claimed::Act(id.clone())));
            }
            Frame::Update(mut text) => {
                if let Some(patcher) = &mut self.patcher {
                    let update = patcher.take(serde_json::from_str(&text).expect("a frame is JSON"));
                    world.count(Counted::Patches, text.starts_with(r#"{"type":"patch""#).into());
                    text = update.expect("the patch fits").to_string();
                }
                let Update { seq, status, events, view, legal } =
                    serde_json::from_str(&text).expect("an update is JSON");
                self.caller.saw(
                    seq,
                    Some((self.seq.unwrap_or(seq), events)),
                    Some((view, Some(legal.clone()))),
                );
                (self.seq, self.status, self.legal) = (Some(seq), status, Some(legal));
            }
            Frame::Ended(error) => return Err(error),
        }
        Ok(())
    }

    fn think(&mut self, node: &Arc<Node>, socket: &Arc<Socket>) {
        let caller = self.caller.clone();
        if self.status == Status::Waiting {
            tokio::spawn(caller.clone().command(Command::Start));
        } else if caller.world.strikes(8) {
            tokio::spawn(caller.clone().try_anything());
        }
        if caller.world.strikes(15) {
            tokio::spawn(caller.clone().read());
        }
        if self.unanswered.is_none() {
            self.unanswered = self.choose();
        }
        let Some(act) = &self.unanswered else { return };
        tokio::spawn(caller.clone().send(act.clone(), node.clone(), socket.clone()));
        if caller.world.strikes(10) {
            caller.world.fault(Counted::DuplicatedInputs);
            tokio::spawn(caller.post(act.clone()));
        }
    }

    fn choose(&mut self) -> Option<Act> {
        let world = &self.caller.world;
        let mut offers: Vec<&RawValue> = serde_json::from_str(self.legal.as_ref()?.get()).ok()?;
        if !world.strikes(5) {
            offers.retain(|offer| !offer.get().contains(r#""optional":true"#));
        }
        let action = (*world.state().random.pick(&offers)?).to_owned();
        self.acts += 1;
        // Without `seen`, nothing but its id keeps a copy from taking effect.
        let seen = self.seq.filter(|_| world.below(2) == 0);
        Some(Act { id: self.acts.to_string(), action, seen, since: Instant::now() })
    }
}

impl Act {
    fn submission(&self) -> Submission {
        Submission::Act { id: self.id.clone(), action: self.action.clone(), seen: self.seen }
    }
}

impl Caller {
    async fn send(self, act: Act, node: Arc<Node>, socket: Arc<Socket>) {
        self.travel(5).await;
        node.handles
            .rooms
            .queue(&self.room, &self.user, act.submission(), Box::new(Acknowledger(socket, act.id)))
            .await;
    }

    /// The same action, over HTTP.
    async fn post(self, act: Act) {
        self.travel(25).await;
        self.submit(act.submission(), Claimed::Act(act.id)).await;
    }

    async fn command(self, command: Command) {
        self.submit(Submission::Command(command), Claimed::Command).await;
    }

    /// Anyone tries anything. The lobby refuses much of it.
    async fn try_anything(self) {
        let anyone = || Player(self.world.below(5));
        match self.world.below(16) {
            0 => {
                self.clone().command(Command::Leave).await;
                self.command(Command::join(None)).await;
            }
            1 => self.clone().command(Command::Remove { player: anyone() }).await,
            2..=10 => {
                let from = Player(self.world.below(3));
                for to in (0..5).map(Player) {
                    self.clone().command(Command::HandOver { from, to }).await;
                }
            }
            _ => {
                let text = format!("Message {}", self.world.below(u32::MAX));
                self.submit(Submission::Say { id: None, text: text.clone() }, Claimed::Said(text)).await;
            }
        }
    }

    /// A read over HTTP: the state, or the whole history.
    async fn read(self) {
        let Self { world, user, room } = &self;
        let node = world.any_gateway().await;
        let acknowledged = world.state().evidence.newest_acknowledged(room);
        let seq = if world.below(2) == 0 {
            let Ok(state) = hear(world, &node, node.handles.rooms.state(room, user)).await else { return };
            self.saw(state.seq, None, Some((state.view, Some(state.legal))));
            state.seq
        } else {
            let Ok(page) = hear(world, &node, node.handles.history.events(room, user, Seq(0))).await else {
                return;
            };
            let seq = Seq(page.records.len() as u64);
            let events = page.records.into_iter().flat_map(|record| record.events).collect();
            self.saw(seq, Some((Seq(0), events)), None);
            seq
        };
        if seq < acknowledged && !node.health.is_deposed() {
            world.violate(
                Promise::Durability,
                format!("{user} read {seq} after {acknowledged} was acknowledged"),
            );
        }
    }

    async fn travel(&self, percent_delayed: u32) {
        let is_delayed = self.world.strikes(percent_delayed);
        if is_delayed {
            self.world.fault(Counted::DelayedInputs);
        }
        self.world.pause(if is_delayed { 3000 } else { 20 }).await;
    }

    async fn submit(&self, submission: Submission, claimed: Claimed) {
        let Self { world, user, room } = self;
        let node = world.any_gateway().await;
        world.trace(format_args!("{user} posts {}", to_text(&submission)));
        if let Ok(written) = hear(world, &node, node.handles.rooms.submit(room, user, submission)).await {
            self.acknowledged(written.seq, claimed);
        }
    }

    fn acknowledged(&self, seq: Seq, claimed: Claimed) {
        self.check_stored(seq);
        self.world.count(Counted::Acknowledgements, 1);
        let (user, room) = (self.user.clone(), self.room.clone());
        self.world.state().evidence.acknowledgements.push(Acknowledgement { user, room, seq, claimed });
    }

    fn saw(&self, seq: Seq, events: Option<(Seq, Vec<Json>)>, scene: Option<(Option<Json>, Option<Json>)>) {
        self.check_stored(seq);
        self.world.count(Counted::Sightings, 1);
        let (user, room) = (self.user.clone(), self.room.clone());
        self.world.state().evidence.sightings.push(Sighting { user, room, seq, events, scene });
    }

    fn check_stored(&self, seq: Seq) {
        let head = self.world.state().store.head(&self.room.0);
        if seq > head {
            let how = format!("{} heard of record {seq} while the log ended at {head}", self.user);
            self.world.violate(Promise::Durability, how);
        }
    }
}
