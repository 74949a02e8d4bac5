use std::io::{self, Write};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use anyhow::anyhow;
use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use parlor_core::transcript::Transcript;
use parlor_log::SqliteLog;
use parlor_sim::{Entrant, Estimate, Outcome, Plan, SimError};
use serde_json::{Map, Value, json};

use crate::catalog::{GameFlags, Games};

#[derive(Args)]
pub struct Sim {
    game: String,
    #[arg(long, value_name = "N", default_value_t = 1000)]
    matches: u64,
    /// One seed gives one result, on any number of threads [default: a fresh one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// [default: one for each core]
    #[arg(long, value_name = "T", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Who plays, such as Amon=strong,Belinda=random [default: random bots]
    #[arg(long, value_name = "NAME=BOT", value_delimiter = ',', value_parser = entrant)]
    players: Vec<Entrant>,
    /// The game's options, as a JSON object
    #[arg(long, value_name = "JSON", default_value = "{}", value_parser = options)]
    options: Map<String, Value>,
    /// Narrate each match
    #[arg(long)]
    report: bool,
    /// Print the totals as one JSON object
    #[arg(long)]
    json: bool,
    /// The data folder in which a match that fails is saved
    #[arg(long, value_name = "DIR", default_value = "parlor-failures")]
    failures: PathBuf,
    #[command(flatten)]
    game_flags: GameFlags,
}

impl Sim {
    pub fn run(self, games: &Games) -> anyhow::Result<()> {
        let seed = self.seed.map_or_else(|| getrandom::u32().map(u64::from), Ok)?;
        let games = games.with_flags(&self.game_flags, false)?;
        let cores = || std::thread::available_parallelism().map_or(1, NonZero::get);
        let threads = self.threads.map_or_else(cores, usize::from);
        let Self { matches, players, options, report: narrate, .. } = self;
        let plan = Plan { matches, seed, threads, players, options, narrate };

        let bar = if narrate { ProgressBar::hidden() } else { ProgressBar::new(matches) };
        bar.set_style(ProgressStyle::with_template(
            "{wide_bar} {human_pos}/{human_len} matches, {eta} left",
        )?);
        let (began, mut out) = (Instant::now(), io::stdout().lock());
        let outcome = games.simulate(&self.game, &plan, &mut |matches, narration| {
            bar.inc(matches);
            out.write_all(narration.as_bytes())
        });
        bar.finish_and_clear();
        let seconds = began.elapsed().as_secs_f64();
        match outcome? {
            Ok(outcome) if self.json => Ok(writeln!(out, "{}", as_json(&outcome, seed, seconds))?),
            Ok(outcome) => Ok(write!(out, "{}", as_text(&outcome, seed, seconds))?),
            Err(SimError::Output(error)) => Err(error.into()),
            Err(SimError::Match { number, cause, transcript }) => {
                let saved = save(&games, &self.failures, *transcript)
                    .unwrap_or_else(|error| format!("It could not be saved: {error:#}"));
                Err(anyhow!("match {number} of seed {seed} failed: {cause}\n{saved}"))
            }
            Err(error) => Err(error.into()),
        }
    }
}

fn save(games: &Games, folder: &Path, transcript: Transcript) -> anyhow::Result<String> {
    tokio::runtime::Runtime::new()?.block_on(async {
        let room = games.prepare(Arc::new(SqliteLog::open(folder)?)).await?.store(transcript).await?;
        Ok(format!("To see it, run: replay --data {} {room} [--at SEQ] [--seat N]", folder.display()))
    })
}

fn as_json(Outcome { players, tally, score_name }: &Outcome, seed: u64, seconds: f64) -> Value {
    let each = |of: &dyn Fn(usize) -> Value| {
        Value::from_iter(players.iter().enumerate().map(|(index, player)| (player.name.clone(), of(index))))
    };
    let estimate = |Estimate { value, low, high }| json!({"value": value, "low": low, "high": high});
    json!({
        "matches": tally.matches,
        "moves": tally.moves,
        "ties": tally.ties,
        "wins": each(&|player| tally.wins(player).into()),
        "win_rates": each(&|player| estimate(tally.win_rate(player))),
        "scores": score_name.map(|_| each(&|player| estimate(tally.mean_score(player)))),
        "seed": seed,
        "seconds": seconds,
    })
}

fn as_text(Outcome { players, tally, score_name }: &Outcome, seed: u64, seconds: f64) -> String {
    let labels = Vec::from_iter(players.iter().map(|player| format!("{} ({})", player.name, player.bot)));
    let width = labels.iter().map(|label| label.chars().count()).max().unwrap_or(0);
    let digits = tally.matches.to_string().len();
    let mut text =
        format!("matches: {}, moves: {}, seed: {seed}, seconds: {seconds:.3}\n", tally.matches, tally.moves);
    for (player, label) in labels.iter().enumerate() {
        let Estimate { value, low, high } = tally.win_rate(player);
        let [value, low, high] = [value, low, high].map(|rate| rate * 100.0);
        text += &format!(
            "{label:width$}  {:digits$} wins  {value:5.1}% ({low:.1} to {high:.1})",
            tally.wins(player)
        );
        if let Some(name) = score_name {
            let Estimate { value, high, .. } = tally.mean_score(player);
            text += &format!("  {name}: {value:.1} ± {:.1}", high - value);
        }
        text.push('\n');
    }
    text + &format!("{:width$}  {:digits$}\nIntervals have 95% confidence.\n", "ties", tally.ties)
}

fn entrant(text: &str) -> Result<Entrant, &'static str> {
    let (name, bot) = text.split_once('=').ok_or("write each player as NAME=BOT")?;
    let (name, bot) = (name.trim().to_owned(), bot.trim().to_owned());
    let is_plain = !name.is_empty() && !name.contains(char::is_control);
    is_plain.then_some(Entrant { name, bot }).ok_or("a name needs some characters, and no control characters")
}

fn options(text: &str) -> serde_json::Result<Map<String, Value>> {
    serde_json::from_str(text)
}
