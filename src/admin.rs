//! The operator's commands. They go through a running server, since only it can close sockets and write to rooms.

use std::io::{self, Write};
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use clap::{Args, Subcommand};
use parlor_directory::wire::{KnownUser, NewPassword, Users};
use parlor_host::{OpenRoom, OpenRooms};
use parlor_room::json::to_text;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::address;
use crate::config::ConfigFile;
use crate::files::escape_controls;

/// Erasing a user on SQLite rewrites every name and list, which takes a while on a large server.
const TIMEOUT: Duration = Duration::from_mins(30);
const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);

#[derive(Args)]
pub struct Admin {
    #[command(flatten)]
    config: ConfigFile,
    /// The server, or any gateway of a cluster [default: the config file's `listen`, or http://127.0.0.1:4000]
    #[arg(long, value_name = "URL", env = "PARLOR_URL", global = true, value_parser = address::origin)]
    url: Option<String>,
    #[arg(long, env = "PARLOR_LISTEN", global = true, hide = true)]
    listen: Option<String>,
    /// The server's --admin-token
    #[arg(long, value_name = "TOKEN", env = "PARLOR_ADMIN_TOKEN", hide_env_values = true, global = true)]
    admin_token: Option<String>,
    /// Print lists as one JSON object to a line
    #[arg(long, global = true)]
    json: bool,
    #[command(subcommand)]
    task: Task,
}

#[derive(Subcommand)]
enum Task {
    /// List the unfinished rooms, and who is in them
    Rooms,
    /// End a room
    Close {
        /// The room's id, as in its link
        #[arg(value_parser = identifier)]
        room: String,
    },
    /// List the guests and accounts
    Users,
    /// Shut a user out, close their sockets and take them from their rooms
    Ban(Who),
    /// Let a banned user back in
    Unban(Who),
    /// Print a new password for an account, and end its sessions
    ResetPassword(Who),
    /// Delete a user's name, account, chat and list of past games, for good
    Erase(Who),
}

#[derive(Args)]
struct Who {
    /// A user's id, or @ and their username
    #[arg(value_parser = identifier)]
    user: String,
}

impl Admin {
    pub fn run(self) -> anyhow::Result<()> {
        let order = |path: String, done: &str| {
            self.ask::<Value>(&path, true)?;
            Ok(writeln!(io::stdout(), "{done}")?)
        };
        match &self.task {
            Task::Rooms => self.list("rooms", |page: OpenRooms| (page.rooms, page.next), room_line),
            Task::Users => self.list("users", |page: Users| (page.users, page.next), user_line),
            Task::Close { room } => order(format!("rooms/{room}/close"), "closed"),
            Task::Ban(Who { user }) => order(format!("users/{user}/ban"), "banned"),
            Task::Unban(Who { user }) => order(format!("users/{user}/unban"), "no longer banned"),
            Task::Erase(Who { user }) => order(format!("users/{user}/erase"), "erased"),
            Task::ResetPassword(Who { user }) => {
                let NewPassword { password } = self.ask(&format!("users/{user}/reset-password"), true)?;
                Ok(writeln!(io::stdout(), "{}", escape_controls(&password))?)
            }
        }
    }

    fn list<Page: DeserializeOwned, Item: Serialize, Cursor: std::fmt::Display>(
        &self,
        name: &str,
        split: fn(Page) -> (Vec<Item>, Option<Cursor>),
        line: fn(&Item) -> String,
    ) -> anyhow::Result<()> {
        let mut path = name.to_owned();
        loop {
            let (items, next) = split(self.ask(&path, false)?);
            for item in &items {
                writeln!(
                    io::stdout(),
                    "{}",
                    escape_controls(&if self.json { to_text(item) } else { line(item) })
                )?;
            }
            let Some(next) = next else { return Ok(()) };
            path = format!("{name}?after={next}");
        }
    }

    fn ask<T: DeserializeOwned>(&self, path: &str, is_order: bool) -> anyhow::Result<T> {
        let token = self
            .admin_token
            .as_deref()
            .context("give the server's admin token, by --config or PARLOR_ADMIN_TOKEN")?;
        let listen = self.listen.as_deref().unwrap_or("127.0.0.1:4000");
        let server = self.url.clone().unwrap_or_else(|| format!("http://{listen}"));
        let config = crate::http_client::config().proxy(None).max_redirects(0);
        let agent: ureq::Agent =
            config.timeout_connect(Some(CONNECT_TIMEOUT)).timeout_global(Some(TIMEOUT)).build().into();
        let (url, bearer) = (format!("{server}/api/v1/admin/{path}"), format!("Bearer {token}"));
        let response = match is_order {
            true => agent.post(url).header("authorization", bearer).send_empty(),
            false => agent.get(url).header("authorization", bearer).call(),
        };
        let mut response =
            response.with_context(|| format!("no server answers at {server}; name it with --url"))?;
        let strange = || format!("{server} does not answer as a Parlor gateway does");
        let body: Value = response.body_mut().read_json().with_context(strange)?;
        ensure!(
            body["error"]["code"] != "no_such_route",
            "the server at {server} was started without --admin-token"
        );
        if let Some(message) = body["error"]["message"].as_str() {
            bail!(escape_controls(message));
        }
        ensure!(response.status().is_success(), strange());
        serde_json::from_value(body).with_context(strange)
    }
}

fn room_line(OpenRoom { id, game, status, people }: &OpenRoom) -> String {
    let status =
        status.map_or_else(|| "unreadable".to_owned(), |status| format!("{status:?}").to_lowercase());
    let people =
        Vec::from_iter(people.iter().map(|person| format!("{} {:?}", person.id, person.name))).join(", ");
    format!("{id}  {:<10}  {status:<7}  {people}", game.as_deref().unwrap_or("?"))
}

fn user_line(KnownUser { id, name, username, banned, admin }: &KnownUser) -> String {
    let account = username.as_ref().map_or_else(|| "guest".to_owned(), |username| format!("@{username}"));
    format!(
        "{id}  {account:<20}  {name:?}{}{}",
        if *admin { "  admin" } else { "" },
        if *banned { "  banned" } else { "" }
    )
}

/// It becomes part of a path.
fn identifier(text: &str) -> Result<String, &'static str> {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"@._-".contains(&byte);
    let is_fit = !text.is_empty() && !text.starts_with('.') && text.bytes().all(is_plain);
    is_fit.then(|| text.to_owned()).ok_or("expected an id, or @ and a username, as the lists show them")
}
