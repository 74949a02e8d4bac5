//! The config file. Its keys are the flags of `serve`, so a new flag needs nothing here.

use std::any::TypeId;
use std::collections::BTreeMap;
use std::error::Error;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::parser::ValueSource;
use clap::{Arg, ArgAction, Args, Command};
use toml::{Spanned, Value};

use crate::files::{fault_in, read_text};

#[derive(Args)]
pub struct ConfigFile {
    /// A TOML file whose keys are the flags of `serve`; flags and the environment override it
    #[arg(long, value_name = "FILE", env = "PARLOR_CONFIG", global = true)]
    config: Option<PathBuf>,
}

/// The command line, with flags added for what only the file says. Other commands take the keys that they share with `serve`.
pub fn arguments(parlor: &Command) -> anyhow::Result<Vec<OsString>> {
    let mut arguments = Vec::from_iter(std::env::args_os());
    // What is missing may be in the file, and the real parse reports the rest.
    let Ok(matches) = parlor.clone().ignore_errors(true).try_get_matches_from(&arguments) else {
        return Ok(arguments);
    };
    let Some(((name, given), serve)) = matches.subcommand().zip(parlor.find_subcommand("serve")) else {
        return Ok(arguments);
    };
    let Ok(Some(path)) = given.try_get_one::<PathBuf>("config") else { return Ok(arguments) };
    for (key, flags) in read(path, serve)? {
        let own = parlor.find_subcommand(name).and_then(|command| flag_named(command, &key));
        let source = own.map(|flag| given.value_source(flag.get_id().as_str()));
        if matches!(source, Some(None | Some(ValueSource::DefaultValue))) {
            arguments.splice(2..2, flags);
        }
    }
    Ok(arguments)
}

/// Errors name a line, but never quote it, since it may hold a secret.
fn read(path: &Path, serve: &Command) -> anyhow::Result<BTreeMap<String, Vec<OsString>>> {
    let text = read_text(path)?;
    let fault = |offset: usize, cause: &str| {
        let line = 1 + text.bytes().take(offset).filter(|byte| *byte == b'\n').count();
        fault_in(path, format!("line {line}: {cause}"))
    };
    let entries: BTreeMap<Spanned<String>, Value> = toml::from_str(&text)
        .map_err(|error| fault(error.span().unwrap_or_default().start, error.message()))?;
    let (folder, mut settings) = (path.parent().unwrap_or(Path::new("")), BTreeMap::new());
    for (key, value) in entries {
        let (offset, key) = (key.span().start, key.get_ref().replace('_', "-"));
        let unknown = || {
            fault(offset, &format!("unknown key `{key}`; the keys are the flags in `parlor serve --help`"))
        };
        let flag = flag_named(serve, &key).filter(|_| key != "config").ok_or_else(unknown)?;
        let flags = as_flags(flag, &key, value, folder)
            .map_err(|cause| fault(offset, &format!("`{key}`: {cause}")))?;
        if settings.insert(key.clone(), flags).is_some() {
            return Err(fault(offset, &format!("`{key}` is set twice")));
        }
    }
    Ok(settings)
}

fn flag_named<'a>(command: &'a Command, name: &str) -> Option<&'a Arg> {
    command.get_arguments().find(|flag| flag.get_long() == Some(name))
}

/// A flag that can be repeated takes a list, or a table for `NAME=VALUE`. Paths start from the file's folder.
fn as_flags(flag: &Arg, key: &str, value: Value, folder: &Path) -> Result<Vec<OsString>, String> {
    let parsed_type = flag.get_value_parser().type_id();
    let is_path = parsed_type == TypeId::of::<PathBuf>();
    let is_text = is_path || parsed_type == TypeId::of::<String>();
    let texts: Result<Vec<String>, _> = match (flag.get_action(), value) {
        (ArgAction::SetTrue, Value::Boolean(on)) => {
            return Ok(Vec::from_iter(on.then(|| format!("--{key}").into())));
        }
        (ArgAction::SetTrue, _) => Err("expected true or false, without quotes".to_owned()),
        (ArgAction::Append, Value::Array(items)) => {
            items.into_iter().map(|item| scalar(item, is_text)).collect()
        }
        (ArgAction::Append, Value::Table(pairs)) => {
            pairs.into_iter().map(|(name, value)| Ok(format!("{name}={}", scalar(value, false)?))).collect()
        }
        (_, value) => scalar(value, is_text).map(|text| vec![text]),
    };
    let as_flag = |text: String| {
        let value = if is_path && !text.is_empty() { folder.join(text).into() } else { OsString::from(text) };
        check(flag, &value)?;
        Ok([format!("--{key}").into(), value].join("=".as_ref()))
    };
    texts?.into_iter().map(as_flag).collect()
}

fn scalar(value: Value, is_text: bool) -> Result<String, String> {
    match value {
        Value::String(text) => Ok(text),
        Value::Integer(_) | Value::Float(_) if !is_text => Ok(value.to_string()),
        _ if is_text => Err(format!("expected text in quotes, found {}", value.type_str())),
        _ => Err(format!("expected one number or text, found {}", value.type_str())),
    }
}

/// Runs the flag's own parser now, while the line is still known.
fn check(flag: &Arg, value: &OsString) -> Result<(), String> {
    let alone = Arg::new("value")
        .value_parser(flag.get_value_parser().clone())
        .value_delimiter(flag.get_value_delimiter());
    let parser = Command::new("config").no_binary_name(true).arg(alone.action(ArgAction::Append));
    parser.try_get_matches_from([&"--".into(), value]).map(drop).map_err(|error| {
        let choices =
            Vec::from_iter(flag.get_possible_values().iter().map(|choice| choice.get_name().to_owned()));
        match error.source() {
            Some(cause) => cause.to_string(),
            None if choices.is_empty() => "this is not a value that it takes".to_owned(),
            None => format!("expected one of {}", choices.join(", ")),
        }
    })
}
