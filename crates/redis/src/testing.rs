//! A real Redis for tests.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

const START_TIMEOUT: Duration = Duration::from_secs(30);

/// On a free port, with an AOF that is synced at every write. `REDIS_SERVER` names another program, such as Valkey.
pub struct RedisServer {
    process: Child,
    pub port: u16,
    folder: PathBuf,
    settings: Vec<String>,
}

impl RedisServer {
    pub fn start() -> Self {
        Self::start_with(&[])
    }

    /// Takes more of `redis-server`'s flags.
    pub fn start_with(settings: &[&str]) -> Self {
        let settings: Vec<String> = settings.iter().map(|setting| setting.to_string()).collect();
        let name = format!("parlor-redis-{:x}", getrandom::u64().expect("the system gives random bytes"));
        let folder = std::env::temp_dir().join(name);
        std::fs::create_dir(&folder).expect("a temporary folder can be made");
        let (process, port) = retry(|| {
            let port = free_port();
            spawn(port, &folder, &settings).map(|process| (process, port))
        });
        Self { process, port, folder, settings }
    }

    pub fn url(&self) -> String {
        format!("redis://127.0.0.1:{}", self.port)
    }

    pub fn pid(&self) -> u32 {
        self.process.id()
    }

    /// SIGKILL.
    pub fn kill(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }

    /// On the same port and data.
    pub fn restart(&mut self) {
        self.kill();
        self.process = retry(|| spawn(self.port, &self.folder, &self.settings));
    }

    /// A plain connection, for a test to read or change the data.
    pub fn client(&self) -> redis::Connection {
        redis::Client::open(self.url()).and_then(|client| client.get_connection()).expect("Redis is running")
    }
}

impl Drop for RedisServer {
    fn drop(&mut self) {
        self.kill();
        std::fs::remove_dir_all(&self.folder).ok();
    }
}

pub fn free_port() -> u16 {
    TcpListener::bind("127.0.0.1:0").and_then(|it| it.local_addr()).expect("a port is free").port()
}

fn retry<T>(mut attempt: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(value) = attempt() {
            return value;
        }
        assert!(start.elapsed() < START_TIMEOUT, "Redis did not start");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// `None` when it exits, as it does when another test has taken the port.
fn spawn(port: u16, folder: &Path, settings: &[String]) -> Option<Child> {
    let marker = folder.join("redis.pid");
    std::fs::remove_file(&marker).ok();
    let mut command = Command::new(std::env::var("REDIS_SERVER").unwrap_or_else(|_| "redis-server".into()));
    command.args(["--bind", "127.0.0.1", "--save", "", "--appendonly", "yes", "--appendfsync", "always"]);
    command.args(["--port", &port.to_string(), "--dir"]).arg(folder).arg("--pidfile").arg(&marker);
    let mut process =
        command.args(settings).stdout(Stdio::null()).spawn().expect("redis-server is installed");
    let is_up = retry(|| match process.try_wait() {
        Ok(None) => (marker.exists() && has_loaded(port)).then_some(true),
        _ => Some(false),
    });
    is_up.then_some(process)
}

fn has_loaded(port: u16) -> bool {
    let mut answer = [0; 4];
    let asked = TcpStream::connect(("127.0.0.1", port)).and_then(|mut stream| {
        stream.set_read_timeout(Some(Duration::from_secs(1)))?;
        stream.write_all(b"PING\r\n")?;
        stream.read_exact(&mut answer)
    });
    asked.is_ok() && &answer != b"-LOA"
}
