//! The moves that a script offers, and whether an action is one of them.

use std::sync::Arc;

use parlor_core::{Random, Rejection, Schema, Seat, Seated};
use parlor_room::Action;
use parlor_room::json::{Json, parse_object, to_json};
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use crate::data::{Data, Fields, has_same_fields};
use crate::fault::{Fault, MISUSE};
use crate::manifest::{MoveKind, RESERVED_FIELDS};
use crate::module::Module;

const MOST_ACTION_BYTES: usize = 16 << 10;

pub(crate) struct Offers {
    module: Arc<Module>,
    by_seat: Vec<(Seat, Vec<Offer>)>,
}

#[derive(PartialEq)]
struct Offer {
    /// The index of its move.
    kind: usize,
    args: Fields,
    is_optional: bool,
    /// The player fills in the move's input.
    is_open: bool,
}

/// An offer as a client gets it.
pub(crate) struct Legal<'a>(&'a Offer, &'a MoveKind);

/// A client's action, without what an offer has beside it.
pub(crate) struct Sent {
    kind: String,
    args: Map<String, Value>,
}

impl Sent {
    pub fn parse(action: &RawValue) -> Result<(Self, Json), Rejection> {
        let mut args: Map<String, Value> = parse_object(action.get().as_bytes()).map_err(Action::invalid)?;
        args.retain(|field, _| field == "type" || !RESERVED_FIELDS.contains(&field.as_str()));
        let json = to_json(&args);
        match args.remove("type") {
            _ if json.get().len() > MOST_ACTION_BYTES => Err(Action::invalid("it is over 16 KiB".to_owned())),
            Some(Value::String(kind)) => Ok((Self { kind, args }, json)),
            _ => Err(Action::invalid("it has no `type`".to_owned())),
        }
    }
}

impl Offers {
    /// `lists` has a list for each seat, and in it a list for each move.
    pub fn from_script(module: Arc<Module>, seated: &[Seated], lists: Data) -> Result<Self, Fault> {
        let items = |list| if let Data::List(items) = list { items } else { Vec::new() };
        let mut by_seat = Vec::with_capacity(seated.len());
        for (seated, lists) in seated.iter().zip(items(lists)) {
            let mut offers = Vec::new();
            for ((index, kind), list) in module.manifest.moves.iter().enumerate().zip(items(lists)) {
                for args in items(list) {
                    offers.push(Offer::new(index, kind, args)?);
                }
            }
            by_seat.push((seated.seat, offers));
        }
        Ok(Self { module, by_seat })
    }

    pub fn legal(&self, seat: Seat) -> Vec<Legal<'_>> {
        self.of(seat).iter().map(|offer| Legal(offer, self.kind(offer))).collect()
    }

    pub fn awaits(&self, seat: Seat) -> bool {
        self.of(seat).iter().any(|offer| !offer.is_optional)
    }

    pub fn are_same(&self, other: &Self, seat: Seat) -> bool {
        self.of(seat) == other.of(seat)
    }

    /// Gives the name of the move, and the arguments for its `play`.
    pub fn find(&self, seat: Seat, sent: &Sent) -> Result<(String, Data), Rejection> {
        let mut offers = self.of(seat).iter().filter(|offer| self.kind(offer).name == sent.kind).peekable();
        let not_offered = |message| Rejection::forbidden("not_offered", message);
        let kind = self.kind(offers.peek().ok_or_else(|| not_offered("You cannot make that move now."))?);
        let found = |args| Ok((kind.name.clone(), Data::Object(args)));
        if let Some(offer) = offers.clone().find(|it| !it.is_open && has_same_fields(&it.args, &sent.args)) {
            return found(offer.args.clone());
        }
        if let Some(schema) = &kind.input {
            let mut listed = sent.args.clone();
            listed.retain(|field, _| schema.fields().all(|(name, _)| name != field));
            if let Some(offer) = offers.find(|it| it.is_open && has_same_fields(&it.args, &listed)) {
                let input = schema.take_from(&mut sent.args.clone()).map_err(Action::bad_input)?;
                return found(offer.args.iter().cloned().chain(fields_of(input.into())).collect());
            }
        }
        Err(not_offered("That is not one of the moves on offer."))
    }

    /// One of the awaited actions, or of the optional ones too, with random input.
    pub fn pick(&self, seat: Seat, with_optional: bool, random: &mut Random) -> Option<Json> {
        let is_specific = |offer: &Offer| offer.input(self.kind(offer)).is_none_or(Schema::is_specific);
        let offers = Vec::from_iter(
            self.of(seat).iter().filter(|it| !it.is_optional || with_optional && is_specific(it)),
        );
        let offer = random.pick(&offers)?;
        let kind = self.kind(offer);
        let input = offer.input(kind).map_or_else(Vec::new, |schema| fields_of(schema.random(random)));
        let name = ("type".to_owned(), Data::Text(kind.name.clone()));
        Some(to_json(&Data::Object([name].into_iter().chain(offer.args.clone()).chain(input).collect())))
    }

    fn of(&self, seat: Seat) -> &[Offer] {
        self.by_seat.iter().find(|(other, _)| *other == seat).map_or(&[], |(_, offers)| offers)
    }

    fn kind(&self, offer: &Offer) -> &MoveKind {
        &self.module.manifest.moves[offer.kind]
    }
}

impl Offer {
    fn new(index: usize, kind: &MoveKind, args: Data) -> Result<Self, Fault> {
        let misuse = |cause: &str| Fault::new(MISUSE, format!("an offer of {:?} {cause}", kind.name));
        let is_optional = kind.optional || args.get("optional") == Some(&Data::Bool(true));
        let Data::Object(mut args) = args else {
            return Err(misuse("must be an object, such as { card: 3 }"));
        };
        let is_own_name = |value: &Data| matches!(value, Data::Text(name) if *name == kind.name);
        args.retain(|(key, value)| key != "optional" && !(key == "type" && is_own_name(value)));
        if let Some((field, _)) = args.iter().find(|(key, _)| RESERVED_FIELDS.contains(&key.as_str())) {
            return Err(misuse(&format!("cannot have a field named `{field}`")));
        }
        let is_filled_in =
            |schema: &Schema| schema.fields().any(|(name, _)| args.iter().any(|(key, _)| key == name));
        let is_open = kind.input.as_ref().is_some_and(|schema| !is_filled_in(schema));
        Ok(Self { kind: index, args, is_optional, is_open })
    }

    fn input<'a>(&self, kind: &'a MoveKind) -> Option<&'a Schema> {
        kind.input.as_ref().filter(|_| self.is_open)
    }
}

impl Serialize for Legal<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (Self(offer, kind), mut map) = (self, serializer.serialize_map(None)?);
        map.serialize_entry("type", &kind.name)?;
        offer.args.iter().try_for_each(|(key, value)| map.serialize_entry(key, value))?;
        if let Some(schema) = offer.input(kind) {
            schema.fields().try_for_each(|(name, field)| map.serialize_entry(name, &field.example()))?;
            map.serialize_entry("schema", schema)?;
        }
        if offer.is_optional {
            map.serialize_entry("optional", &true)?;
        }
        map.end()
    }
}

fn fields_of(object: Value) -> Fields {
    if let Data::Object(fields) = object.into() { fields } else { Vec::new() }
}
