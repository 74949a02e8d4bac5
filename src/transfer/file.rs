//! The file of an export, one line at a time: see docs/export-format.md.

use std::io::{self, BufRead, Read, Write};

use anyhow::{Context, anyhow, bail, ensure};
use parlor_core::{Seq, Timestamp};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::files::escape_controls;

const FORMAT: &str = "parlor-export";
const VERSION: u64 = 2;
const MOST_LINE_BYTES: usize = 64 << 20;
const BYTES_PER_READ: usize = 4096;

#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Item {
    Value {
        key: String,
        value: String,
    },
    Room {
        id: String,
        wake_at: Option<Timestamp>,
    },
    /// Of the last room named. The body stays text, so that it comes back byte for byte.
    Record {
        seq: Seq,
        body: String,
    },
    End,
}

#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    version: u64,
}

#[derive(Serialize, Deserialize)]
struct Line<I> {
    #[serde(flatten)]
    item: I,
    check: String,
}

/// Each line's check covers the one before, so the first line that is changed, lost or moved fails.
#[derive(Clone, Default, PartialEq)]
pub struct Chain(String);

pub struct Writer<W> {
    output: W,
    pub chain: Chain,
}

pub struct Reader<R> {
    input: R,
    chain: Chain,
    line: u64,
}

impl Chain {
    pub fn add(&mut self, item: &Item) {
        let (kind, first, second) = match item {
            Item::Value { key, value } => ("value", key, value.as_str()),
            Item::Room { id, wake_at } => {
                ("room", id, &*wake_at.map_or(String::new(), |at| at.0.to_string()))
            }
            Item::Record { seq, body } => ("record", &seq.to_string(), body.as_str()),
            Item::End => ("end", &String::new(), ""),
        };
        let digest = Sha256::digest([&self.0, kind, first, second].join("\0"));
        self.0 = hex::encode(&digest[..8]);
    }
}

impl<W: Write> Writer<W> {
    pub fn new(output: W) -> io::Result<Self> {
        let mut writer = Self { output, chain: Chain::default() };
        writer.write_line(&Header { format: FORMAT.to_owned(), version: VERSION })?;
        Ok(writer)
    }

    pub fn write(&mut self, item: &Item) -> io::Result<()> {
        self.chain.add(item);
        self.write_line(&Line { item, check: self.chain.0.clone() })
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.write(&Item::End)?;
        self.output.flush()
    }

    fn write_line(&mut self, line: &impl Serialize) -> io::Result<()> {
        serde_json::to_writer(&mut self.output, line)?;
        self.output.write_all(b"\n")
    }
}

impl<R: BufRead> Reader<R> {
    pub fn new(input: R) -> anyhow::Result<Self> {
        let mut reader = Self { input, chain: Chain::default(), line: 0 };
        let first = reader.read_line()?.context("it is empty")?;
        let header = serde_json::from_str(&first).ok().filter(|header: &Header| header.format == FORMAT);
        match header.map(|header| header.version) {
            Some(1..=VERSION) => Ok(reader),
            Some(newer) if newer > VERSION => {
                bail!("it has format {newer}, and this Parlor reads up to {VERSION}; use a newer Parlor")
            }
            _ => Err(reader.fault("this is not the first line of a Parlor export")),
        }
    }

    /// [`Item::End`] comes only when the whole file is sound.
    pub fn read(&mut self) -> anyhow::Result<Item> {
        let text = self.read_line()?;
        let text = text.ok_or_else(|| self.fault("the file stops here, before its end: it was cut short"))?;
        let Line::<Item> { item, check } = serde_json::from_str(&text).map_err(|error| {
            // Its position counts within the one line.
            let cause = error.to_string().replace(" at line 1 column", " at column");
            self.fault(&format!("it is {}: {cause}", if error.is_eof() { "cut short" } else { "damaged" }))
        })?;
        self.chain.add(&item);
        ensure!(
            check == self.chain.0,
            self.fault("its check fails: it was changed, or a line before it is missing")
        );
        if matches!(item, Item::End) && self.read_line()?.is_some() {
            return Err(self.fault("there is more after the end"));
        }
        Ok(item)
    }

    pub fn fault(&self, cause: &str) -> anyhow::Error {
        anyhow!("line {}: {}", self.line, escape_controls(cause))
    }

    /// The next one that is not blank.
    fn read_line(&mut self) -> anyhow::Result<Option<String>> {
        loop {
            if self.input.fill_buf()?.is_empty() {
                return Ok(None);
            }
            self.line += 1;
            let mut bytes = Vec::new();
            while !bytes.ends_with(b"\n") && !self.input.fill_buf()?.is_empty() {
                ensure!(bytes.len() < MOST_LINE_BYTES, self.fault("it is too long: a line may have 64 MB"));
                // `read_until` alone would end the process where memory is short.
                bytes
                    .try_reserve(BYTES_PER_READ)
                    .map_err(|_| self.fault("it is too long for this machine's memory"))?;
                self.input.by_ref().take(BYTES_PER_READ as u64).read_until(b'\n', &mut bytes)?;
            }
            let text = str::from_utf8(&bytes).map_err(|_| self.fault("this is not UTF-8 text"))?;
            let text = text.trim_start_matches('\u{feff}').trim();
            if !text.is_empty() {
                return Ok(Some(text.to_owned()));
            }
        }
    }
}
