use std::fmt;
use std::ops::RangeInclusive;

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Map, Number, Value};

use crate::Random;

/// For a text or a list whose schema sets no limit.
const DEFAULT_MOST_LENGTH: usize = 1000;
/// Random texts and lists are at most this much longer than they must be.
const RANDOM_EXTRA_LENGTH: usize = 6;

/// The first makes the examples. The last is two units long in JavaScript, which finds rules that cut it in half.
const LETTERS: [char; 12] = ['a', 'e', 'i', 'o', 'n', 'r', 's', 't', 'B', ' ', 'é', '😀'];

/// The values that an option or a move's free input may have. It is written as JSON Schema, of which it has the
/// part that the web app can draw a form for.
///
/// ```
/// # use parlor_core::Schema;
/// # use serde_json::json;
/// let clue = Schema::object([
///     ("word", Schema::text(1..=20).titled("Your clue")),
///     ("count", Schema::integer(1..=9)),
///     ("colour", Schema::one_of(["red", "blue"])),
///     ("bold", Schema::boolean().described("Doubles the stakes.")),
/// ]);
/// assert_eq!(clue.check(&clue.example()), Ok(()));
/// let empty = json!({"word": "", "count": 2, "colour": "red", "bold": true});
/// assert_eq!(clue.check(&empty), Err("Your clue must have from 1 to 20 characters".to_owned()));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Schema {
    /// Without a type, any JSON fits.
    #[serde(rename = "type", skip_serializing_if = "Option::is_none")]
    kind: Option<Kind>,
    #[serde(skip_serializing_if = "Option::is_none")]
    title: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    description: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    default: Option<Value>,
    #[serde(rename = "enum", skip_serializing_if = "Vec::is_empty")]
    choices: Vec<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    minimum: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    maximum: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    min_length: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    max_length: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    items: Option<Box<Schema>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    min_items: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    max_items: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    properties: Option<Properties>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    required: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    String,
    Integer,
    Number,
    Boolean,
    Array,
    Object,
}

/// In the order in which a form shows them.
#[derive(Clone, Debug, Default, PartialEq)]
struct Properties(Vec<(String, Schema)>);

impl Schema {
    /// The length counts characters.
    pub fn text(length: RangeInclusive<usize>) -> Self {
        let (least, most) = length.into_inner();
        Self { min_length: Some(least), max_length: Some(most), ..Self::of(Kind::String) }
    }

    pub fn integer(range: RangeInclusive<i64>) -> Self {
        let (least, most) = range.into_inner();
        Self { minimum: Some(least.into()), maximum: Some(most.into()), ..Self::of(Kind::Integer) }
    }

    pub fn boolean() -> Self {
        Self::of(Kind::Boolean)
    }

    pub fn one_of(choices: impl IntoIterator<Item = impl Into<Value>>) -> Self {
        Self { choices: choices.into_iter().map(Into::into).collect(), ..Self::default() }
    }

    /// ```
    /// # use parlor_core::Schema;
    /// let words = Schema::list(Schema::text(1..=20), 1..=3);
    /// assert!(words.check(&serde_json::json!(["red", "sky"])).is_ok());
    /// ```
    pub fn list(items: Self, length: RangeInclusive<usize>) -> Self {
        let (min_items, max_items) = (Some(*length.start()), Some(*length.end()));
        Self { items: Some(Box::new(items)), min_items, max_items, ..Self::of(Kind::Array) }
    }

    /// An object with these fields and no others. Those without a default are required.
    pub fn object(fields: impl IntoIterator<Item = (impl Into<String>, Self)>) -> Self {
        let fields = Vec::from_iter(fields.into_iter().map(|(name, schema)| (name.into(), schema)));
        let required = fields.iter().filter(|(_, it)| it.default.is_none()).map(|(name, _)| name.clone());
        Self { required: required.collect(), properties: Some(Properties(fields)), ..Self::of(Kind::Object) }
    }

    /// Sets the label of its field in a form.
    #[must_use]
    pub fn titled(self, title: impl Into<String>) -> Self {
        Self { title: Some(title.into()), ..self }
    }

    /// Sets the hint under its field in a form.
    #[must_use]
    pub fn described(self, description: impl Into<String>) -> Self {
        Self { description: Some(description.into()), ..self }
    }

    /// The error is a sentence for the player, without its full stop.
    pub fn check(&self, value: &Value) -> Result<(), String> {
        self.check_named(value, "It")
    }

    /// A value that fits, unless none can. It is the default, if there is one.
    pub fn example(&self) -> Value {
        self.default.clone().unwrap_or_else(|| self.make(&mut None))
    }

    #[doc(hidden)]
    pub fn random(&self, random: &mut Random) -> Value {
        self.make(&mut Some(random))
    }

    #[doc(hidden)]
    pub fn fields(&self) -> impl Iterator<Item = (&str, &Self)> {
        self.properties.iter().flat_map(|it| &it.0).map(|(name, schema)| (name.as_str(), schema))
    }

    /// Whether it says enough of its values for a random one to make sense.
    #[doc(hidden)]
    pub fn is_specific(&self) -> bool {
        match self.kind {
            None => !self.choices.is_empty(),
            Some(Kind::Array) => self.items.as_ref().is_some_and(|items| items.is_specific()),
            _ => self.fields().all(|(_, field)| field.is_specific()),
        }
    }

    /// Moves this object's fields out of `from`, fills in their defaults, and checks them.
    #[doc(hidden)]
    pub fn take_from(&self, from: &mut Map<String, Value>) -> Result<Map<String, Value>, String> {
        let mut taken = Map::new();
        for (name, schema) in self.fields() {
            let value = from.remove(name).or_else(|| schema.default.clone());
            taken.extend(value.map(|value| (name.to_owned(), value)));
        }
        self.check_fields(&taken).map(|()| taken)
    }

    fn of(kind: Kind) -> Self {
        Self { kind: Some(kind), ..Self::default() }
    }

    fn check_named(&self, value: &Value, name: &str) -> Result<(), String> {
        let name = self.title.as_deref().unwrap_or(name);
        let must = |holds: bool, what: &dyn Fn() -> String| match holds {
            true => Ok(()),
            false => Err(format!("{name} must {}", what())),
        };
        let is_same =
            |choice: &Value| choice == value || choice.is_number() && choice.as_f64() == value.as_f64();
        must(self.choices.is_empty() || self.choices.iter().any(is_same), &|| {
            format!("be one of {}", Vec::from_iter(self.choices.iter().map(Value::to_string)).join(", "))
        })?;
        let Some(kind) = self.kind else { return Ok(()) };
        let (length, bounds) = (self.length(), self.bounds());
        let have = |what| format!("have from {} to {} {what}", length.start(), length.end());
        match (kind, value) {
            (Kind::String, Value::String(text)) => {
                must(length.contains(&text.chars().count()), &|| have("characters"))?;
                let is_control = |it: char| it.is_control() && it != '\n';
                must(!text.contains(is_control), &|| "have no control characters".to_owned())
            }
            (Kind::Integer | Kind::Number, Value::Number(number)) => {
                let number = number.as_f64().unwrap_or(f64::NAN);
                must(kind == Kind::Number || number.fract() == 0.0, &|| "be a whole number".to_owned())?;
                must(number >= *bounds.start(), &|| format!("be at least {}", bounds.start()))?;
                must(number <= *bounds.end(), &|| format!("be at most {}", bounds.end()))
            }
            (Kind::Boolean, Value::Bool(_)) => Ok(()),
            (Kind::Array, Value::Array(items)) => {
                must(length.contains(&items.len()), &|| have("items"))?;
                let (schema, name) = (self.items.as_deref(), format!("Each item of {name}"));
                items.iter().try_for_each(|item| schema.map_or(Ok(()), |it| it.check_named(item, &name)))
            }
            (Kind::Object, Value::Object(fields)) => self.check_fields(fields),
            _ => must(false, &|| format!("be {}", kind.in_words())),
        }
    }

    fn check_fields(&self, fields: &Map<String, Value>) -> Result<(), String> {
        for (name, schema) in self.fields() {
            match fields.get(name) {
                Some(value) => schema.check_named(value, &format!("`{name}`"))?,
                None if self.required.iter().any(|it| it == name) => {
                    return Err(format!("`{name}` is missing"));
                }
                None => {}
            }
        }
        let is_unknown =
            |key: &&String| self.properties.is_some() && self.fields().all(|(name, _)| name != *key);
        fields.keys().find(is_unknown).map_or(Ok(()), |key| Err(format!("There is no field {key:.40?}")))
    }

    fn length(&self) -> RangeInclusive<usize> {
        let least = self.min_length.or(self.min_items).unwrap_or(0);
        least..=self.max_length.or(self.max_items).unwrap_or(DEFAULT_MOST_LENGTH)
    }

    fn bounds(&self) -> RangeInclusive<f64> {
        let bound = |number: &Option<Number>, otherwise| {
            number.as_ref().and_then(Number::as_f64).unwrap_or(otherwise)
        };
        bound(&self.minimum, f64::MIN)..=bound(&self.maximum, f64::MAX)
    }

    /// Without randomness, it makes the smallest value.
    fn make(&self, random: &mut Option<&mut Random>) -> Value {
        let mut draw = |count: usize| random.as_mut().map_or(0, |random| random.index(count));
        if let Some(choice) = self.choices.get(draw(self.choices.len())) {
            return choice.clone();
        }
        let (least, most) = self.length().into_inner();
        let length = (least + draw(RANDOM_EXTRA_LENGTH)).min(most).min(DEFAULT_MOST_LENGTH);
        match self.kind {
            None => Value::Null,
            Some(Kind::String) => String::from_iter((0..length).map(|_| LETTERS[draw(LETTERS.len())])).into(),
            Some(Kind::Boolean) => (draw(2) == 1).into(),
            Some(Kind::Integer | Kind::Number) => {
                let (least, most) = self.bounds().into_inner();
                let first = if self.minimum.is_some() { least.ceil() } else { most.floor().min(0.0) };
                match first <= most {
                    true => ((first + draw((most - first).min(100.0) as usize + 1) as f64) as i64).into(),
                    false => least.into(),
                }
            }
            Some(Kind::Array) => match &self.items {
                Some(items) => (0..length).map(|_| items.make(random)).collect(),
                None => vec![Value::Null; least.min(length)].into(),
            },
            Some(Kind::Object) => {
                let mut field = |it: &Self| if random.is_some() { it.make(random) } else { it.example() };
                self.fields().map(|(name, schema)| (name, field(schema))).collect()
            }
        }
    }
}

impl Kind {
    fn in_words(self) -> &'static str {
        match self {
            Self::String => "text",
            Self::Integer => "a whole number",
            Self::Number => "a number",
            Self::Boolean => "true or false",
            Self::Array => "a list",
            Self::Object => "an object",
        }
    }
}

impl Serialize for Properties {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, schema)| (name, schema)))
    }
}

impl<'de> Deserialize<'de> for Properties {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Properties {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("an object with a schema for each field")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut fields: A) -> Result<Self, A::Error> {
        while let Some(field) = fields.next_entry()? {
            self.0.push(field);
        }
        Ok(self)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn examples_and_random_values_fit_their_schema() {
        let schemas = [
            json!({"type": "string", "minLength": 3, "maxLength": 4}),
            json!({"type": "integer", "maximum": -7}),
            json!({"type": "integer", "minimum": 1.5, "maximum": 3}),
            json!({"type": "number", "minimum": 0.25, "maximum": 0.5}),
            json!({"type": "array", "items": {"enum": [1, "b"]}, "minItems": 2}),
            json!({"type": "object", "properties": {"x": {"type": "boolean"}}, "required": ["x"]}),
        ];
        let mut random = Random::from_number(1);
        for schema in schemas.map(|it| serde_json::from_value::<Schema>(it).unwrap()) {
            for value in (0..50).map(|_| schema.random(&mut random)).chain([schema.example()]) {
                assert_eq!(schema.check(&value), Ok(()), "{value} for {schema:?}");
            }
        }
    }

    #[test]
    fn a_refusal_names_the_field_and_the_cause() {
        let schema = Schema::object([("n", Schema::integer(1..=9)), ("t", Schema::text(1..=2))]);
        for (value, cause) in [
            (json!({"t": "é"}), "`n` is missing"),
            (json!({"n": 1.5, "t": "é"}), "`n` must be a whole number"),
            (json!({"n": "1", "t": "é"}), "`n` must be a whole number"),
            (json!({"n": 10, "t": "é"}), "`n` must be at most 9"),
            (json!({"n": 1, "t": "ééé"}), "`t` must have from 1 to 2 characters"),
            (json!({"n": 1, "t": "\u{1b}"}), "`t` must have no control characters"),
            (json!({"n": 1, "t": "é", "x": 0}), "There is no field \"x\""),
        ] {
            assert_eq!(schema.check(&value), Err(cause.to_owned()));
        }
    }
}
