//! Offers with a range of amounts. An offer does not name the field that holds its amount, so every field that
//! equals its `min` is a candidate.

use serde_json::Value;

use super::json;
use crate::{Data, Offer};

/// The candidate fields, as JSON pointers. A field whose type cannot hold the offer's `max` is not one.
pub(super) fn fields<A: Data>(offer: &Offer<A>) -> Vec<String> {
    let Some((min, max)) = offer.min.zip(offer.max) else { return Vec::new() };
    let mut fields = pointers_to(min, &json(&offer.action), "");
    fields.retain(|field| with_amount(offer, field, max).is_some());
    fields
}

/// The offered action with another amount, or `None` if the field's type cannot hold it.
pub(super) fn with_amount<A: Data>(offer: &Offer<A>, field: &str, amount: u64) -> Option<A> {
    let mut action = json(&offer.action);
    *action.pointer_mut(field)? = amount.into();
    serde_json::from_value(action).ok()
}

/// Actions whose amount is outside the offer's range, except those that another of the `offers` lists.
pub(super) fn outside<A: Data>(offer: &Offer<A>, field: &str, offers: &[Offer<A>]) -> Vec<A> {
    let Some((min, max)) = offer.min.zip(offer.max) else { return Vec::new() };
    let amounts = [min.checked_sub(1), max.checked_add(1), Some(u64::MAX).filter(|_| max < u64::MAX)];
    let actions = amounts.into_iter().flatten().filter_map(|amount| with_amount(offer, field, amount));
    actions.filter(|action| !offers.iter().any(|other| lists(other, &json(action)))).collect()
}

/// Whether the offer might stand for this action. For an offer with a range, only the type and the amount are
/// compared, because the game may accept other values in the other fields.
pub(super) fn might_list<A: Data>(offer: &Offer<A>, action: &A) -> bool {
    let (offered, action, fields) = (json(&offer.action), json(action), fields(offer));
    if offer.min.is_none() {
        return offered == action;
    }
    let fits = |field: &String| action.pointer(field).is_none() || amount_in(offer, &action, field).is_some();
    offered["type"] == action["type"] && (fields.is_empty() || fields.iter().any(fits))
}

/// Whether the action is the offered one, or differs from it only by an amount in its range.
fn lists<A: Data>(offer: &Offer<A>, action: &Value) -> bool {
    let changed = |field: &String| with_amount(offer, field, amount_in(offer, action, field)?);
    json(&offer.action) == *action || fields(offer).iter().filter_map(changed).any(|it| json(&it) == *action)
}

/// The number in this field of the action, if it is in the offer's range.
fn amount_in<A>(offer: &Offer<A>, action: &Value, field: &str) -> Option<u64> {
    let range = offer.min?..=offer.max?;
    action.pointer(field)?.as_u64().filter(|amount| range.contains(amount))
}

fn pointers_to(number: u64, value: &Value, at: &str) -> Vec<String> {
    let within = |key: &str, inner| {
        pointers_to(number, inner, &format!("{at}/{}", key.replace('~', "~0").replace('/', "~1")))
    };
    match value {
        Value::Object(fields) => fields.iter().flat_map(|(key, inner)| within(key, inner)).collect(),
        Value::Array(items) => {
            items.iter().enumerate().flat_map(|(index, inner)| within(&index.to_string(), inner)).collect()
        }
        _ => Vec::from_iter((value.as_u64() == Some(number)).then(|| at.to_owned())),
    }
}
