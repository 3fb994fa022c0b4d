//! One key of a scenario file, as the reference and the schema describe it.

use alife_core::settings::{Kind, Setting};

/// What a key takes.
#[derive(Debug, Clone)]
pub(super) enum Shape {
    Switch,
    Count,
    Number,
    Duration,
    Text,
    Choice(Vec<String>),
    Point,
    Position,
    /// An event or a command, as the protocol writes it.
    OfProtocol,
    List(Box<Self>),
    ByName(Box<Self>),
    Table(Vec<Key>),
}

impl Shape {
    /// A `[[list]]` whose tables have these keys.
    pub(super) fn tables(keys: Vec<Key>) -> Self {
        Self::List(Self::Table(keys).into())
    }
}

#[derive(Debug, Clone)]
pub(super) struct Key {
    /// Its dotted path, within its list if it is in one.
    pub(super) path: String,
    pub(super) shape: Shape,
    pub(super) description: String,
    /// As it would be written in the file.
    pub(super) default: Option<String>,
    pub(super) takes_none: bool,
    pub(super) unit: Option<&'static str>,
    pub(super) range: Option<(f64, f64)>,
    pub(super) live: bool,
}

impl Key {
    pub(super) fn new(path: &str, shape: Shape, description: &str) -> Self {
        let (path, description) = (path.into(), description.into());
        Self {
            path,
            shape,
            description,
            default: None,
            takes_none: false,
            unit: None,
            range: None,
            live: false,
        }
    }

    pub(super) fn under(self, section: &str) -> Self {
        Self { path: format!("{section}.{}", self.path), ..self }
    }
}

impl From<Setting> for Key {
    fn from(
        Setting { key, description, kind, optional, unit, range, live, several, value, .. }: Setting,
    ) -> Self {
        let (shape, written) = match kind {
            Kind::Switch => (Shape::Switch, value.clone()),
            Kind::Count => (Shape::Count, value.clone()),
            Kind::Number => (Shape::Number, value.clone()),
            Kind::Duration => (Shape::Duration, format!("{value:?}")),
            Kind::Choice(words) => (
                Shape::Choice(words.iter().map(ToString::to_string).collect()),
                format!("{value:?}"),
            ),
            Kind::List => {
                let names: Vec<&str> = value.split(", ").filter(|name| !name.is_empty()).collect();
                (Shape::List(Shape::Text.into()), format!("{names:?}"))
            }
            Kind::Text if several => (Shape::List(Shape::Text.into()), format!("{value:?}")),
            Kind::Text => (Shape::Text, format!("{value:?}")),
            _ => panic!("the reference has no words for {kind:?}"),
        };
        let default = Some(written).filter(|_| !optional || value != "none");
        Self { path: key, shape, description, default, takes_none: optional, unit, range, live }
    }
}
