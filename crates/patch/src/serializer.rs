//! Any serde value as a tree, in the shape that serde_json gives it.

use std::cell::Cell;

use serde::ser::{self, Error as _, Serialize};
use serde_json::{Error, Value};

use crate::tree::{ARRAY, FALSE, JSON, LONG, NULL, OBJECT, SMALL, STRING, STRUCT, TRUE, Tree, WHOLE};

/// serde_json passes a `RawValue` as a struct of this name, whose one field is the text.
const RAW_VALUE: &str = "$serde_json::private::RawValue";

pub(crate) struct Builder(pub Vec<u8>);

/// An array or an object that is being written.
pub(crate) struct Open<'a> {
    builder: &'a mut Builder,
    /// `None` for a `RawValue`.
    start: Option<usize>,
    /// Of the object that names an enum's variant.
    outer_start: Option<usize>,
}

type Done = Result<(), Error>;

thread_local!(static SPARE: Cell<Vec<u8>> = const { Cell::new(Vec::new()) });

impl Tree {
    /// # Panics
    /// When the value cannot be JSON, as with a map whose keys are not strings.
    pub fn of(value: &impl Serialize) -> Self {
        let mut builder = Builder(SPARE.take());
        builder.0.clear();
        value.serialize(&mut builder).expect("the value serialises as JSON");
        let tree = Self(builder.0.as_slice().into());
        SPARE.set(builder.0);
        tree
    }
}

impl Builder {
    #[inline]
    pub fn open(&mut self, tag: u8) -> usize {
        self.0.extend_from_slice(&[tag, 0, 0, 0, 0]);
        self.0.len()
    }

    #[inline]
    pub fn close(&mut self, start: usize) {
        let length = (self.0.len() - start) as u32;
        self.0[start - 4..start].copy_from_slice(&length.to_le_bytes());
    }

    #[inline(always)]
    pub fn text(&mut self, text: &[u8]) {
        self.0.push(text.len().min(LONG.into()) as u8);
        if text.len() >= LONG.into() {
            self.0.extend_from_slice(&(text.len() as u32).to_le_bytes());
        }
        self.0.extend_from_slice(text);
    }

    #[inline]
    pub fn tagged_text(&mut self, tag: u8, text: &[u8]) {
        self.0.push(tag);
        self.text(text);
    }

    /// For what is rare in a view.
    fn through_json(&mut self, value: impl Serialize) -> Done {
        serde_json::to_string(&value).map(|json| self.scan(&json))
    }

    #[inline]
    fn begin(&mut self, tag: u8, variant: Option<&str>) -> Result<Open<'_>, Error> {
        let outer_start = variant.map(|variant| {
            let start = self.open(STRUCT);
            self.text(variant.as_bytes());
            start
        });
        Ok(Open { start: Some(self.open(tag)), outer_start, builder: self })
    }
}

macro_rules! scalars {
    ($($method:ident($value:ident: $type:ty) => self.$write:ident($argument:expr);)*) => {$(
        #[inline]
        fn $method(self, $value: $type) -> Done {
            self.$write($argument)
        }
    )*};
}

impl<'a> ser::Serializer for &'a mut Builder {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Open<'a>;
    type SerializeTuple = Open<'a>;
    type SerializeTupleStruct = Open<'a>;
    type SerializeTupleVariant = Open<'a>;
    type SerializeMap = Open<'a>;
    type SerializeStruct = Open<'a>;
    type SerializeStructVariant = Open<'a>;

    scalars! {
        serialize_u8(value: u8) => self.serialize_u64(value.into());
        serialize_u16(value: u16) => self.serialize_u64(value.into());
        serialize_u32(value: u32) => self.serialize_u64(value.into());
        serialize_i8(value: i8) => self.serialize_i64(value.into());
        serialize_i16(value: i16) => self.serialize_i64(value.into());
        serialize_i32(value: i32) => self.serialize_i64(value.into());
        serialize_u128(value: u128) => self.through_json(value);
        serialize_i128(value: i128) => self.through_json(value);
        serialize_f32(value: f32) => self.through_json(value);
        serialize_f64(value: f64) => self.through_json(value);
        serialize_bytes(value: &[u8]) => self.collect_seq(value);
        serialize_char(value: char) => self.serialize_str(value.encode_utf8(&mut [0; 4]));
    }

    #[inline]
    fn serialize_bool(self, value: bool) -> Done {
        self.0.push(if value { TRUE } else { FALSE });
        Ok(())
    }

    #[inline]
    fn serialize_u64(self, value: u64) -> Done {
        if value <= (u8::MAX - SMALL).into() {
            self.0.push(SMALL + value as u8);
        } else {
            self.0.push(WHOLE);
            self.0.extend_from_slice(&value.to_le_bytes());
        }
        Ok(())
    }

    #[inline]
    fn serialize_i64(self, value: i64) -> Done {
        if let Ok(value) = u64::try_from(value) {
            return self.serialize_u64(value);
        }
        let start = self.0.len() + 2;
        self.0.extend_from_slice(&[JSON, 0]);
        serde_json::to_writer(&mut self.0, &value)?;
        self.0[start - 1] = (self.0.len() - start) as u8;
        Ok(())
    }

    #[inline]
    fn serialize_str(self, value: &str) -> Done {
        self.tagged_text(STRING, value.as_bytes());
        Ok(())
    }

    #[inline]
    fn serialize_unit(self) -> Done {
        self.0.push(NULL);
        Ok(())
    }

    #[inline]
    fn serialize_none(self) -> Done {
        self.serialize_unit()
    }

    #[inline]
    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Done {
        value.serialize(self)
    }

    fn serialize_unit_struct(self, _: &'static str) -> Done {
        self.serialize_unit()
    }

    #[inline]
    fn serialize_unit_variant(self, _: &'static str, _: u32, variant: &'static str) -> Done {
        self.serialize_str(variant)
    }

    #[inline]
    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &'static str, value: &T) -> Done {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        value: &T,
    ) -> Done {
        let mut object = self.begin(STRUCT, None)?;
        object.field(variant, value)?;
        object.finish()
    }

    #[inline]
    fn serialize_seq(self, _: Option<usize>) -> Result<Open<'a>, Error> {
        self.begin(ARRAY, None)
    }

    #[inline]
    fn serialize_tuple(self, _: usize) -> Result<Open<'a>, Error> {
        self.begin(ARRAY, None)
    }

    fn serialize_tuple_struct(self, _: &'static str, _: usize) -> Result<Open<'a>, Error> {
        self.begin(ARRAY, None)
    }

    fn serialize_tuple_variant(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        _: usize,
    ) -> Result<Open<'a>, Error> {
        self.begin(ARRAY, Some(variant))
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Open<'a>, Error> {
        self.begin(OBJECT, None)
    }

    #[inline]
    fn serialize_struct(self, name: &'static str, _: usize) -> Result<Open<'a>, Error> {
        if name == RAW_VALUE {
            return Ok(Open { builder: self, start: None, outer_start: None });
        }
        self.begin(STRUCT, None)
    }

    fn serialize_struct_variant(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        _: usize,
    ) -> Result<Open<'a>, Error> {
        self.begin(STRUCT, Some(variant))
    }
}

impl Open<'_> {
    #[inline(always)]
    fn item(&mut self, value: &(impl Serialize + ?Sized)) -> Done {
        value.serialize(&mut *self.builder)
    }

    #[inline(always)]
    fn field(&mut self, key: &str, value: &(impl Serialize + ?Sized)) -> Done {
        if key == RAW_VALUE {
            self.builder.scan(&as_key(value)?);
            return Ok(());
        }
        self.builder.text(key.as_bytes());
        self.item(value)
    }

    #[inline]
    fn finish(self) -> Done {
        self.start.into_iter().chain(self.outer_start).for_each(|start| self.builder.close(start));
        Ok(())
    }
}

macro_rules! compounds {
    ($($kind:ident::$method:ident($($key:ident)?) => $write:ident;)*) => {$(
        impl ser::$kind for Open<'_> {
            type Ok = ();
            type Error = Error;

            #[inline(always)]
            fn $method<T: Serialize + ?Sized>(&mut self, $($key: &'static str,)? value: &T) -> Done {
                self.$write($($key,)? value)
            }

            #[inline]
            fn end(self) -> Done {
                self.finish()
            }
        }
    )*};
}

compounds! {
    SerializeSeq::serialize_element() => item;
    SerializeTuple::serialize_element() => item;
    SerializeTupleStruct::serialize_field() => item;
    SerializeTupleVariant::serialize_field() => item;
    SerializeStruct::serialize_field(key) => field;
    SerializeStructVariant::serialize_field(key) => field;
}

impl ser::SerializeMap for Open<'_> {
    type Ok = ();
    type Error = Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Done {
        // A string is a key with a tag before it.
        let start = self.builder.0.len();
        self.item(key)?;
        if self.builder.0[start] == STRING {
            self.builder.0.remove(start);
            return Ok(());
        }
        self.builder.0.truncate(start);
        as_key(key).map(|key| self.builder.text(key.as_bytes()))
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Done {
        self.item(value)
    }

    fn end(self) -> Done {
        self.finish()
    }
}

fn as_key(key: &(impl Serialize + ?Sized)) -> Result<String, Error> {
    match serde_json::to_value(key)? {
        Value::String(text) => Ok(text),
        scalar @ (Value::Number(_) | Value::Bool(_)) => Ok(scalar.to_string()),
        _ => Err(Error::custom("a key must be a string")),
    }
}
