//! Reads the values of a TOML file. Its error messages assume no knowledge of TOML.

use std::fmt;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{cause}", line.map_or(String::new(), |line| format!("line {line}: ")))]
pub struct Mistake {
    pub line: Option<usize>,
    pub cause: String,
}

/// A file's text, with the differences that do not matter taken out. Its lines stay as they were.
pub(super) struct Source(String);

/// The named values of a whole file, or of one pair of braces.
pub(super) struct Fields<'a> {
    source: &'a Source,
    table: DeTable<'a>,
    /// Where the braces begin.
    offset: Option<usize>,
}

/// One value, with the name that it stands under.
pub(super) struct Field<'a> {
    source: &'a Source,
    name: &'static str,
    value: Spanned<DeValue<'a>>,
}

impl Mistake {
    pub(super) fn whole(cause: impl fmt::Display) -> Self {
        Self { line: None, cause: cause.to_string() }
    }
}

impl Source {
    pub fn new(text: &str) -> Self {
        Self(
            text.trim_start_matches('\u{feff}')
                .replace("\r\n", "\n")
                .replace('\r', "\n")
                .to_ascii_lowercase(),
        )
    }

    /// `names` are all that the file may have.
    pub fn fields(&self, names: &[&str]) -> Result<Fields<'_>, Mistake> {
        let (table, errors) = DeTable::parse_recoverable(&self.0);
        // After an unclosed quote, the error that the parser puts first is on the next line.
        let earliest = errors.iter().min_by_key(|error| error.span().map_or(usize::MAX, |span| span.start));
        let Some(error) = earliest else {
            return Fields { source: self, table: table.into_inner(), offset: None }.limited_to(names);
        };
        let cause = if error.message().starts_with("duplicate key") {
            "this name has been given before"
        } else {
            "this cannot be read; look for a missing or extra quote, comma, bracket or equals sign"
        };
        Err(self.mistake(error.span().map(|span| span.start), cause))
    }

    fn mistake(&self, offset: Option<usize>, cause: impl fmt::Display) -> Mistake {
        let line_at = |offset| 1 + self.0.bytes().take(offset).filter(|byte| *byte == b'\n').count();
        Mistake { line: offset.map(line_at), cause: cause.to_string() }
    }
}

impl<'a> Fields<'a> {
    pub fn optional(&mut self, name: &'static str) -> Option<Field<'a>> {
        self.table.remove(name).map(|value| Field { source: self.source, name, value })
    }

    pub fn required(&mut self, name: &'static str) -> Result<Field<'a>, Mistake> {
        self.optional(name).ok_or_else(|| self.source.mistake(self.offset, format!("there is no `{name}`")))
    }

    /// A list that is left out is empty.
    pub fn each<T>(
        &mut self,
        name: &'static str,
        read: impl FnMut(Field<'a>) -> Result<T, Mistake>,
    ) -> Result<Vec<T>, Mistake> {
        self.optional(name).map_or(Ok(Vec::new()), |list| list.each(read))
    }

    fn limited_to(self, names: &[&str]) -> Result<Self, Mistake> {
        match self.table.keys().find(|key| !names.contains(&key.get_ref().as_ref())) {
            Some(key) => Err(self.source.mistake(
                Some(key.span().start),
                format!("`{}` does not belong here: use {}", key.get_ref(), names.join(", ")),
            )),
            None => Ok(self),
        }
    }
}

impl<'a> Field<'a> {
    pub fn text<T, E: fmt::Display>(&self, parse: impl FnOnce(&str) -> Result<T, E>) -> Result<T, Mistake> {
        let text = self.value.get_ref().as_str().ok_or_else(|| self.needs("text in quotes"))?;
        parse(text).map_err(|cause| self.mistake(cause))
    }

    pub fn small_number(&self) -> Result<u8, Mistake> {
        let digits = self.value.get_ref().as_integer();
        let number = digits.and_then(|digits| u8::from_str_radix(digits.as_str(), digits.radix()).ok());
        number.ok_or_else(|| self.needs("a small whole number, without quotes"))
    }

    pub fn flag(&self) -> Result<bool, Mistake> {
        self.value.get_ref().as_bool().ok_or_else(|| self.needs("true or false, without quotes"))
    }

    pub fn each<T>(&self, read: impl FnMut(Self) -> Result<T, Mistake>) -> Result<Vec<T>, Mistake> {
        let items = self.value.get_ref().as_array().ok_or_else(|| self.needs("a list in square brackets"))?;
        items.iter().map(|item| Self { value: item.clone(), ..*self }).map(read).collect()
    }

    /// `names` are all that the braces may hold.
    pub fn fields(&self, names: &[&str]) -> Result<Fields<'a>, Mistake> {
        let table = self.value.get_ref().as_table().ok_or_else(|| self.needs("each item in curly braces"))?;
        Fields { source: self.source, table: table.clone(), offset: Some(self.value.span().start) }
            .limited_to(names)
    }

    pub fn mistake(&self, cause: impl fmt::Display) -> Mistake {
        self.source.mistake(Some(self.value.span().start), cause)
    }

    fn needs(&self, what: &str) -> Mistake {
        self.mistake(format!("`{}` needs {what}", self.name))
    }
}
