//! A server started just as its operator would, with its log kept.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Lines};
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::json;
use tempfile::NamedTempFile;

use crate::harness::{User, eventually};

pub struct Process {
    child: Child,
    log: NamedTempFile,
    output: Lines<BufReader<ChildStdout>>,
    pub url: String,
    pub address: String,
}

pub fn command() -> Command {
    Command::new(env!("CARGO_BIN_EXE_parlor"))
}

impl Process {
    pub fn start(command: &mut Command) -> Self {
        let log = NamedTempFile::new().unwrap();
        let stderr = File::options().append(true).open(&log).unwrap();
        let mut child = command.stdout(Stdio::piped()).stderr(stderr).spawn().unwrap();
        let mut output = BufReader::new(child.stdout.take().unwrap()).lines();
        let line = output.next().transpose().unwrap().unwrap_or_default();
        let url = line.trim().trim_start_matches("listening on ").to_owned();
        let process = Self { address: url.rsplit('/').next().unwrap().to_owned(), url, child, log, output };
        assert!(line.starts_with("listening on "), "{}", process.log());
        process
    }

    /// The rest of the next line on stdout that starts so.
    pub fn printed(&mut self, start: &str) -> Option<String> {
        self.output.find_map(|line| Some(line.unwrap().strip_prefix(start)?.to_owned()))
    }

    pub fn log(&self) -> String {
        fs::read_to_string(&self.log).unwrap()
    }

    pub fn await_log(&self, words: &str) {
        eventually(|| self.log().contains(words).then_some(()));
    }

    pub fn user(&self, token: &str) -> User {
        User::at(&self.address, token)
    }

    pub fn guest(&self, name: &str) -> User {
        self.user(self.user("").post("/guests", json!({"name": name})).ok()["token"].as_str().unwrap())
    }

    pub fn terminate(&self) {
        assert!(Command::new("kill").arg(self.child.id().to_string()).status().unwrap().success());
    }

    pub fn exits_well(&mut self) -> bool {
        eventually(|| self.child.try_wait().unwrap()).success()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
