//! The reader's side. Each function gives `None` for a patch that does not fit.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Map, Value, json};

use crate::{HEX_ARRAY, NEW_ARRAY};

/// Turns one subscription's frames back into whole updates.
#[derive(Default)]
pub struct Patcher {
    update: Value,
    lobby: Value,
}

impl Patcher {
    /// Takes a frame of the type `update` or `patch`.
    pub fn take(&mut self, frame: Value) -> Option<&Value> {
        if frame["type"] == "update" {
            self.lobby = frame["lobby"].clone();
            self.update = frame;
            return Some(&self.update);
        }
        let update = self.update.as_object_mut()?;
        let mut events = update.remove("events")?;
        apply(&mut events, frame.get("events").unwrap_or(&json!([NEW_ARRAY])))?;
        update.insert("events".to_owned(), events);
        for field in ["seq", "status", "seat", "view", "legal", "timers"] {
            if let Some(change) = frame.get(field) {
                apply(update.entry(field).or_insert(json!([])), change)?;
            }
        }
        update.retain(|field, value| {
            field != "lobby" && field != "chat" && (field != "timers" || *value != json!([]))
        });
        if let Some(change) = frame.get("lobby") {
            let mut members = self.lobby.get_mut("members")?.take();
            apply(&mut members, frame.get("members").unwrap_or(&json!([])))?;
            apply(&mut self.lobby, change)?;
            *self.lobby.get_mut("members")? = members;
            update.insert("lobby".to_owned(), self.lobby.clone());
        }
        update.extend(frame.get("chat").map(|chat| ("chat".to_owned(), chat.clone())));
        Some(&self.update)
    }
}

pub fn apply(value: &mut Value, change: &Value) -> Option<()> {
    let new = |change| {
        let mut value = Value::Null;
        apply(&mut value, change).map(|()| value)
    };
    *value = match (change, &mut *value) {
        (Value::Object(fields), _) => {
            fields.iter().map(|(key, change)| Some((key.clone(), new(change)?))).collect::<Option<_>>()?
        }
        (Value::Array(steps), _) if change[0] == NEW_ARRAY => {
            steps[1..].iter().map(new).collect::<Option<_>>()?
        }
        (Value::Array(_), _) if change[0] == HEX_ARRAY => {
            let bytes = BASE64_STANDARD.decode(change[2].as_str()?).ok()?;
            bytes.chunks(number(&change[1]).filter(|width| *width > 1)? / 2).map(hex::encode).collect()
        }
        (Value::Array(steps), Value::Array(items)) => return edit_array(items, steps),
        (Value::Array(steps), Value::Object(fields)) => return edit_object(fields, steps),
        (Value::Array(_), _) => return None,
        (scalar, _) => scalar.clone(),
    };
    Some(())
}

fn edit_array(items: &mut Vec<Value>, steps: &[Value]) -> Option<()> {
    let old = if steps.iter().any(|step| step.get(2).is_some()) { items.clone() } else { Vec::new() };
    let mut steps = steps.iter();
    while let Some(step) = steps.next() {
        match step.as_array().map(Vec::as_slice) {
            Some([length]) => items.truncate(number(length)?),
            Some([to, from, count]) => {
                for (offset, item) in old.get(number(from)?..)?.get(..number(count)?)?.iter().enumerate() {
                    *slot(items, number(to)?.checked_add(offset)?)? = item.clone();
                }
            }
            _ => apply(slot(items, number(step)?)?, steps.next()?)?,
        }
    }
    Some(())
}

fn edit_object(fields: &mut Map<String, Value>, steps: &[Value]) -> Option<()> {
    let mut keys = Vec::from_iter(fields.keys().cloned());
    keys.sort();
    let key = |step: &Value| step.as_str().map(str::to_owned).or_else(|| keys.get(number(step)?).cloned());
    let mut steps = steps.iter();
    while let Some(step) = steps.next() {
        match step.as_array() {
            Some(removed) => removed.iter().try_for_each(|it| fields.remove(&key(it)?).map(drop))?,
            None => apply(fields.entry(key(step)?).or_insert(Value::Null), steps.next()?)?,
        }
    }
    Some(())
}

/// The place just past the end is made if need be.
fn slot(items: &mut Vec<Value>, index: usize) -> Option<&mut Value> {
    items.extend((index == items.len()).then_some(Value::Null));
    items.get_mut(index)
}

fn number(value: &Value) -> Option<usize> {
    value.as_u64()?.try_into().ok()
}
