use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use ts_rs::TS;

use super::{Color, Map, Shape, Spaces, Terrain};

/// Worded as in a puzzle file: `"on forest or desert"`, `"not within 3 of blue"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, TS)]
#[ts(type = "string")]
pub struct Clue {
    #[ts(skip)]
    pub rule: Rule,
    pub negated: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    On(Terrain, Terrain),
    Near(Landmark),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Landmark {
    Terrain(Terrain),
    Animal,
    Shape(Shape),
    Bear,
    Cougar,
    Color(Color),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{text:?} is not a clue: {reason}")]
pub struct NotAClue {
    text: String,
    reason: String,
}

const STANDARD_CLUES: usize = 23;

/// The standard clues come first.
static CLUES: LazyLock<Vec<Clue>> = LazyLock::new(|| {
    let pairs = Terrain::ALL.into_iter().flat_map(|first| Terrain::ALL.map(|second| (first, second)));
    let on = pairs.filter(|(first, second)| first < second).map(|(first, second)| Rule::On(first, second));
    let rules: Vec<Rule> = on.chain(Landmark::all().map(Rule::Near)).collect();
    [false, true]
        .into_iter()
        .flat_map(|negated| rules.iter().map(move |&rule| Clue { rule, negated }))
        .collect()
});

impl Clue {
    /// The 23 clues of the standard game, or the 48 of the advanced one.
    pub fn all(advanced: bool) -> &'static [Self] {
        if advanced { &CLUES } else { &CLUES[..STANDARD_CLUES] }
    }

    pub fn allows(self, map: &Map) -> Spaces {
        let spaces = match self.rule {
            Rule::On(first, second) => map.spaces_of(first) | map.spaces_of(second),
            Rule::Near(landmark) => landmark.spaces(map).within(landmark.reach()),
        };
        if self.negated { !spaces } else { spaces }
    }

    pub(super) fn is_advanced(self) -> bool {
        self.negated || self.rule == Rule::Near(Landmark::Color(Color::Black))
    }
}

impl Landmark {
    pub fn reach(self) -> u8 {
        match self {
            Self::Terrain(_) | Self::Animal => 1,
            Self::Shape(_) | Self::Bear | Self::Cougar => 2,
            Self::Color(_) => 3,
        }
    }

    fn all() -> impl Iterator<Item = Self> {
        let others =
            [Self::Animal, Self::Shape(Shape::Stone), Self::Shape(Shape::Shack), Self::Bear, Self::Cougar];
        Terrain::ALL.map(Self::Terrain).into_iter().chain(others).chain(Color::ALL.map(Self::Color))
    }

    fn name(self) -> &'static str {
        match self {
            Self::Terrain(terrain) => terrain.name(),
            Self::Animal => "animal",
            Self::Shape(shape) => shape.name(),
            Self::Bear => "bear",
            Self::Cougar => "cougar",
            Self::Color(color) => color.name(),
        }
    }

    fn spaces(self, map: &Map) -> Spaces {
        match self {
            Self::Terrain(terrain) => map.spaces_of(terrain),
            Self::Animal => map.bear | map.cougar,
            Self::Shape(shape) => map.structures_where(|structure| structure.kind == shape),
            Self::Bear => map.bear,
            Self::Cougar => map.cougar,
            Self::Color(color) => map.structures_where(|structure| structure.color == color),
        }
    }
}

impl FromStr for Clue {
    type Err = NotAClue;

    fn from_str(text: &str) -> Result<Self, NotAClue> {
        let lower = text.to_ascii_lowercase();
        let words: Vec<&str> = lower.split_whitespace().collect();
        let rest = words.strip_prefix(&["not"]);
        let rule = parse_rule(rest.unwrap_or(&words))
            .map_err(|reason| NotAClue { text: text.to_owned(), reason })?;
        Ok(Self { rule, negated: rest.is_some() })
    }
}

fn parse_rule(words: &[&str]) -> Result<Rule, String> {
    let terrain = |word| {
        Terrain::ALL.into_iter().find(|it| it.name() == word).ok_or(format!("{word:?} is not a terrain"))
    };
    match *words {
        ["on", first, "or", second] if first == second => Err("its terrains must differ".to_owned()),
        ["on", first, "or", second] => Ok(Rule::On(terrain(first)?, terrain(second)?)),
        ["within", steps, "of", name] => match Landmark::all().find(|landmark| landmark.name() == name) {
            Some(landmark) if steps.parse() == Ok(landmark.reach()) => Ok(Rule::Near(landmark)),
            Some(landmark) => Err(format!("{name} goes with \"within {}\"", landmark.reach())),
            None => Err(format!("{name:?} is not a terrain, an animal, a structure or a colour")),
        },
        _ => Err("write \"on X or Y\" or \"within N of X\", perhaps after \"not\"".to_owned()),
    }
}

impl fmt::Display for Clue {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let not = if self.negated { "not " } else { "" };
        match self.rule {
            Rule::On(first, second) => write!(formatter, "{not}on {} or {}", first.name(), second.name()),
            Rule::Near(landmark) => {
                write!(formatter, "{not}within {} of {}", landmark.reach(), landmark.name())
            }
        }
    }
}

super::serde_as_text!(Clue);
