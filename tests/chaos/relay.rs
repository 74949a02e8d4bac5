//! A node's way to Redis, on which what it sends can be held up.

use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::Duration;

use crate::harness::eventually;

pub struct Relay {
    pub url: String,
    gate: Arc<Gate>,
}

#[derive(Default)]
struct Gate {
    armed: AtomicBool,
    closed: AtomicBool,
    delivered: AtomicBool,
}

impl Relay {
    pub fn to(redis_port: u16) -> Self {
        let (listener, gate) = (TcpListener::bind("127.0.0.1:0").unwrap(), Arc::<Gate>::default());
        let relay = Self { url: format!("redis://{}", listener.local_addr().unwrap()), gate: gate.clone() };
        std::thread::spawn(move || -> io::Result<()> {
            loop {
                let (node, redis) = (listener.accept()?.0, TcpStream::connect(("127.0.0.1", redis_port))?);
                [&node, &redis].into_iter().try_for_each(|stream| stream.set_nodelay(true))?;
                let (mut from, mut to, gate) = (redis.try_clone()?, node.try_clone()?, gate.clone());
                std::thread::spawn(move || io::copy(&mut from, &mut to));
                std::thread::spawn(move || gate.forward(node, redis));
            }
        });
        relay
    }

    /// Returns when the record of a Fourplay swap is on its way to Redis, and held.
    pub fn hold_next_move(&self) {
        self.gate.armed.store(true, SeqCst);
        eventually(|| self.gate.closed.load(SeqCst).then_some(()));
    }

    /// Returns when Redis has been sent it.
    pub fn let_go(&self) {
        self.gate.closed.store(false, SeqCst);
        eventually(|| self.gate.delivered.load(SeqCst).then_some(()));
    }
}

impl Gate {
    fn forward(&self, mut node: TcpStream, mut redis: TcpStream) -> io::Result<()> {
        let mut buffer = vec![0; 1 << 16];
        while let length @ 1.. = node.read(&mut buffer)? {
            let text = String::from_utf8_lossy(&buffer[..length]);
            let is_swap = text.contains("swapped") && text.contains(r#""input":{"act""#);
            let is_held = is_swap && self.armed.swap(false, SeqCst);
            if is_held {
                self.closed.store(true, SeqCst);
            }
            while self.closed.load(SeqCst) {
                std::thread::sleep(Duration::from_millis(5));
            }
            redis.write_all(&buffer[..length])?;
            self.delivered.fetch_or(is_held, SeqCst);
        }
        redis.shutdown(Shutdown::Write)
    }
}
