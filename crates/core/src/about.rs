use crate::Schema;

/// What the web app shows of a game before it is played.
///
/// ```
/// # use parlor_core::{About, Schema};
/// let about = About::default()
///     .tagline("First to the target wins.")
///     .rules("Take turns to add 1, 2 or 3.")
///     .icon("icon.svg")
///     .file("icon.svg", br#"<svg xmlns="http://www.w3.org/2000/svg"/>"#)
///     .options(Schema::object([("target", Schema::integer(1..=100).titled("Play to"))]));
/// assert_eq!(about.files[0].0, "icon.svg");
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct About {
    pub tagline: Option<String>,
    /// An emoji, or the name of one of the `files`.
    pub icon: Option<String>,
    /// Plain text. An empty line ends a paragraph, `# ` begins a heading, and `- ` an item of a list.
    pub rules: Option<String>,
    /// The form that makes a room. The game's `Options` type and `Game::seats` check what it sends.
    pub options: Option<Schema>,
    /// Images and sounds. Each is served at `/games/ID/NAME`.
    pub files: Vec<(&'static str, &'static [u8])>,
}

impl About {
    #[must_use]
    pub fn tagline(self, tagline: impl Into<String>) -> Self {
        Self { tagline: Some(tagline.into()), ..self }
    }

    #[must_use]
    pub fn icon(self, icon: impl Into<String>) -> Self {
        Self { icon: Some(icon.into()), ..self }
    }

    #[must_use]
    pub fn rules(self, rules: impl Into<String>) -> Self {
        Self { rules: Some(rules.into()), ..self }
    }

    #[must_use]
    pub fn options(self, options: Schema) -> Self {
        Self { options: Some(options), ..self }
    }

    #[must_use]
    pub fn file(mut self, name: &'static str, bytes: &'static [u8]) -> Self {
        self.files.push((name, bytes));
        self
    }
}
