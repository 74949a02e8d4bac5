//! Reading a script's value as JSON. `JSON.stringify` would silently turn NaN into null, and a Map into `{}`.

use rquickjs::{Ctx, Object, Value};

use crate::data::{Data, Fields};
use crate::fault::Fault;

/// Well within what JSON parsers take, also inside a record or a frame.
const MOST_DEPTH: usize = 32;

pub(crate) struct Reader<'js> {
    plain_prototype: Option<Object<'js>>,
    bytes_left: usize,
}

pub(crate) enum Unreadable {
    /// What it is, and the path to it from the inside out.
    NotJson(&'static str, Vec<String>),
    TooLarge,
    /// A getter threw, or the script's time or memory ran out.
    Thrown(rquickjs::Error),
}

impl<'js> Reader<'js> {
    pub fn new(context: &Ctx<'js>) -> rquickjs::Result<Self> {
        Ok(Self { plain_prototype: Object::new(context.clone())?.get_prototype(), bytes_left: 0 })
    }

    /// `most_bytes` is about the length of its JSON.
    pub fn read(&mut self, value: &Value<'js>, most_bytes: usize) -> Result<Data, Unreadable> {
        self.bytes_left = most_bytes;
        self.any(value, 0)
    }

    fn any(&mut self, value: &Value<'js>, depth: usize) -> Result<Data, Unreadable> {
        let not_json = |what| Err(Unreadable::NotJson(what, Vec::new()));
        self.spend(2)?;
        if let Some(number) = value.as_int() {
            self.spend(number.unsigned_abs().checked_ilog10().unwrap_or(0) as usize)?;
            Ok(Data::Number(number.into()))
        } else if let Some(number) = value.as_float() {
            self.spend(16)?;
            // Adding zero turns -0 into 0, as JSON does.
            if number.is_finite() { Ok(Data::Number(number + 0.0)) } else { not_json("NaN or infinite") }
        } else if let Some(flag) = value.as_bool() {
            self.spend(3).map(|()| Data::Bool(flag))
        } else if value.is_null() {
            self.spend(3).map(|()| Data::Null)
        } else if value.is_string()
            && let Some(text) = value.as_string()
        {
            self.text(text).map(Data::Text)
        } else if value.is_undefined() {
            not_json("undefined")
        } else if depth == MOST_DEPTH {
            not_json("nested too deeply, or holds itself")
        } else {
            match value.as_object() {
                Some(list) if value.is_array() => self.list(list, depth),
                Some(_) if value.is_function() => not_json("a function"),
                Some(object) if !value.is_proxy() && self.is_plain(object) => self.object(object, depth),
                Some(_) => not_json("an instance of a class, such as a Map, a Set or a Date"),
                None => not_json("a BigInt or a symbol"),
            }
        }
    }

    fn list(&mut self, list: &Object<'js>, depth: usize) -> Result<Data, Unreadable> {
        let length = list.get::<_, f64>(rquickjs::atom::PredefinedAtom::Length)? as u32;
        let mut items = Vec::with_capacity(self.bytes_left.min(length as usize));
        for index in 0..length {
            let item = self.any(&list.get(index)?, depth + 1);
            items.push(item.map_err(|error| error.inside(format!("[{index}]")))?);
        }
        Ok(Data::List(items))
    }

    /// A field that is undefined is left out.
    fn object(&mut self, object: &Object<'js>, depth: usize) -> Result<Data, Unreadable> {
        let mut fields = Fields::new();
        for field in object.props::<rquickjs::Atom<'js>, Value<'js>>() {
            let (key, value) = field?;
            let key = self.text(&key.to_js_string()?)?;
            if key.contains(char::REPLACEMENT_CHARACTER) {
                fields.retain(|(other, _)| *other != key);
            }
            if !value.is_undefined() {
                let value = self.any(&value, depth + 1).map_err(|error| error.inside(format!(".{key}")))?;
                fields.push((key, value));
            }
        }
        Ok(Data::Object(fields))
    }

    fn is_plain(&self, object: &Object<'js>) -> bool {
        object.get_prototype().is_none_or(|prototype| Some(prototype) == self.plain_prototype)
    }

    /// Half of a character, which cutting a text can leave, becomes U+FFFD.
    fn text(&mut self, text: &rquickjs::String<'js>) -> Result<String, Unreadable> {
        // Each of its three bytes is replaced.
        let lossy =
            |_| text.to_string_lossy().map(|text| text.replace("\u{fffd}\u{fffd}\u{fffd}", "\u{fffd}"));
        let text = text.to_string().or_else(lossy)?;
        self.spend(text.len() + 1).map(|()| text)
    }

    fn spend(&mut self, bytes: usize) -> Result<(), Unreadable> {
        self.bytes_left = self.bytes_left.checked_sub(bytes).ok_or(Unreadable::TooLarge)?;
        Ok(())
    }
}

impl Unreadable {
    /// `name` is what the author calls the value.
    pub fn into_fault(self, name: &str, most_bytes: usize) -> Result<Fault, rquickjs::Error> {
        match self {
            Self::NotJson(what, path) => {
                let path = String::from_iter(path.into_iter().rev().take(8));
                Ok(Fault::new("made a value that is not JSON", format!("{name}{path} is {what}")))
            }
            Self::TooLarge => Ok(Fault::new(
                "made a value that is too large",
                format!("{name} is over {} KB", most_bytes >> 10),
            )),
            Self::Thrown(error) => Err(error),
        }
    }

    fn inside(mut self, key: String) -> Self {
        if let Self::NotJson(_, path) = &mut self {
            path.push(key);
        }
        self
    }
}

impl From<rquickjs::Error> for Unreadable {
    fn from(error: rquickjs::Error) -> Self {
        Self::Thrown(error)
    }
}
