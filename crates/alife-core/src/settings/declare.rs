//! The macros that declare settings, and the hidden helpers that they expand to.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Deserializer, Serializer};

use super::{Setting, SettingError, Settings, Value};

/// Called with each setting and its value.
pub type Visitor<'a> = dyn FnMut(Setting, &mut dyn Value) + 'a;

/// A single value, or a section of them.
pub trait Field {
    /// Shows the visitor each value, under what is known of it so far.
    fn visit(&mut self, setting: Setting, visitor: &mut Visitor<'_>);
    /// Adds the contradictions within this section.
    fn contradictions(&self, _key: &str, _problems: &mut Vec<SettingError>) {}
    /// Changes whatever follows from a key having been set.
    fn after_set(&mut self, _key: &str) {}
}

impl<T: Value> Field for T {
    fn visit(&mut self, setting: Setting, visitor: &mut Visitor<'_>) {
        let (kind, optional, value) = (self.kind(), self.is_optional(), self.text());
        visitor(Setting { kind, optional, value, ..setting }, self);
    }
}

impl Setting {
    #[doc(hidden)]
    pub fn __key(section: &str, name: &str) -> String {
        if section.is_empty() { name.into() } else { format!("{section}.{name}") }
    }

    #[doc(hidden)]
    pub fn __child(&self, name: &str, description: &str) -> Self {
        let key = Self::__key(&self.key, name);
        Self { key, description: description.trim().into(), live: self.live, ..Self::default() }
    }
}

/// Writes settings as a map of key to text.
pub fn serialize<T: Settings, S: Serializer>(settings: &T, to: S) -> Result<S::Ok, S::Error> {
    to.collect_map(settings.describe().into_iter().map(|setting| (setting.key, setting.value)))
}

/// Reads and validates what `serialize` wrote; absent keys keep their defaults.
pub fn deserialize<'de, T: Settings, D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
    let mut settings = T::default();
    for (key, text) in BTreeMap::<String, String>::deserialize(from)? {
        settings.set(&key, &text).map_err(serde::de::Error::custom)?;
    }
    settings.validate().map_err(serde::de::Error::custom)?;
    Ok(settings)
}

/// Declares a struct that implements [`Settings`], `Default` and serde's traits.
///
/// Each field has a doc comment, and is written `name: Type = default`, where the type is a [`Value`].
/// Any of `unit("m")`, `range(0, 100)`, `several` and `live` may follow; [`Setting`] explains them. A
/// field whose type is itself a settings struct is a section, and passes `live` on to all of its fields.
///
/// `check` names a function that reports the field and the cause of each contradiction. `after_set`
/// names one that is given the struct and the key after each [`Settings::set`] on this very struct.
///
/// ```
/// use alife_core::Span;
/// use alife_core::settings::Settings;
///
/// alife_core::settings! {
///     /// How convoys run.
///     pub struct ConvoySettings {
///         /// The fewest trucks in one.
///         least: u32 = 2, range(1, 20), live;
///         /// The most trucks in one.
///         most: u32 = 5, range(1, 20), live;
///         /// The time from one to the next.
///         interval: Span = Span::from_hours(2), unit("world time");
///     }
///     check least_is_not_over_most;
/// }
///
/// fn least_is_not_over_most(settings: &ConvoySettings, report: &mut dyn FnMut(&str, String)) {
///     if settings.least > settings.most {
///         report("least", format!("{} is over `most`", settings.least));
///     }
/// }
///
/// let mut settings = ConvoySettings::default();
/// settings.set("interval", "45m")?;
/// assert_eq!(settings.interval, Span::from_mins(45));
/// assert!(settings.set("most", "21").is_err());
/// settings.set("least", "6")?;
/// assert_eq!(settings.validate().unwrap_err().key(), "least");
/// # Ok::<(), alife_core::settings::SettingError>(())
/// ```
#[macro_export]
macro_rules! settings {
    (@rule $setting:ident unit($unit:expr)) => { $setting.unit = Some($unit) };
    (@rule $setting:ident range($least:expr, $greatest:expr)) => {
        $setting.range = Some(($least as f64, $greatest as f64))
    };
    (@rule $setting:ident several) => { $setting.several = true };
    (@rule $setting:ident live) => { $setting.live = true };
    (
        $(#[$meta:meta])*
        pub struct $name:ident {$(
            $(#[doc = $doc:literal])+
            $field:ident: $type:ty = $default:expr $(, $rule:ident $(($($argument:expr),+))?)*;
        )+}
        $(check $check:expr;)?
        $(after_set $after_set:expr;)?
    ) => {
        $(#[$meta])*
        #[derive(Debug, Clone, PartialEq)]
        #[non_exhaustive]
        pub struct $name {$(
            $(#[doc = $doc])+
            $($(#[doc = concat!(
                "\n\n*", stringify!($rule), "*:" $(, " ", stringify!($argument))+
            )])?)*
            pub $field: $type,
        )+}

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default,)+ }
            }
        }

        impl $crate::settings::Settings for $name {}

        impl $crate::__macro::Field for $name {
            fn visit(
                &mut self,
                section: $crate::settings::Setting,
                visitor: &mut $crate::__macro::Visitor<'_>,
            ) {$(
                #[allow(unused_mut)]
                let mut setting = section.__child(stringify!($field), concat!($($doc),+));
                $($crate::settings!(@rule setting $rule $(($($argument),+))?);)*
                $crate::__macro::Field::visit(&mut self.$field, setting, visitor);
            )+}

            $(fn after_set(&mut self, key: &str) {
                $after_set(self, key);
            })?

            fn contradictions(
                &self,
                section: &str,
                problems: &mut $crate::__macro::Vec<$crate::settings::SettingError>,
            ) {
                let key = |field: &str| $crate::settings::Setting::__key(section, field);
                $($crate::__macro::Field::contradictions(
                    &self.$field,
                    &key(stringify!($field)),
                    problems,
                );)+
                $($check(self, &mut |field: &str, cause: $crate::__macro::String| {
                    problems.push($crate::settings::SettingError::invalid(key(field), cause))
                });)?
            }
        }

        impl $crate::__macro::serde::Serialize for $name {
            fn serialize<S: $crate::__macro::serde::Serializer>(
                &self,
                serializer: S,
            ) -> ::core::result::Result<S::Ok, S::Error> {
                $crate::__macro::serialize(self, serializer)
            }
        }

        impl<'de> $crate::__macro::serde::Deserialize<'de> for $name {
            fn deserialize<D: $crate::__macro::serde::Deserializer<'de>>(
                deserializer: D,
            ) -> ::core::result::Result<Self, D::Error> {
                $crate::__macro::deserialize(deserializer)
            }
        }
    };
}

/// Declares an enum of words, usable as a setting. It prints, parses and serialises by word where
/// people read it, and by position elsewhere, so new words go last. Mark one `#[default]`. The
/// crate that uses it must depend on `serde`.
///
/// ```
/// alife_core::choice! {
///     /// What guards a convoy.
///     pub enum Escort {
///         /// Nothing does.
///         #[default]
///         Unguarded = "unguarded",
///         /// An armoured car leads it.
///         ArmouredCar = "armoured-car",
///     }
/// }
///
/// assert_eq!(Escort::from_name("armoured-car"), Some(Escort::ArmouredCar));
/// assert_eq!(Escort::default().to_string(), "unguarded");
/// ```
#[macro_export]
macro_rules! choice {
    (
        $(#[$meta:meta])*
        pub enum $name:ident { $($(#[$variant_meta:meta])* $variant:ident = $word:literal,)+ }
    ) => {
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(::serde::Serialize, ::serde::Deserialize)]
        #[non_exhaustive]
        pub enum $name { $($(#[$variant_meta])* #[serde(rename = $word)] $variant,)+ }

        impl $name {
            /// Every choice.
            pub const ALL: &'static [Self] = &[$(Self::$variant),+];

            /// The word for this choice in files and on the command line.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$variant => $word,)+ }
            }

            /// The choice with that word.
            pub fn from_name(name: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|choice| choice.name() == name)
            }
        }

        $crate::__choice_schema!($name: $($word),+);

        impl ::core::fmt::Display for $name {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                f.pad(self.name())
            }
        }

        impl $crate::settings::Value for $name {
            fn kind(&self) -> $crate::settings::Kind {
                $crate::settings::Kind::Choice(&[$($word),+])
            }
            fn text(&self) -> $crate::__macro::String {
                self.name().into()
            }
            fn read(&mut self, text: &str) -> ::core::result::Result<(), $crate::__macro::String> {
                *self = Self::from_name(text).ok_or_else(|| {
                    ["`", text, "` is not one of ", &[$($word),+].join(", ")].concat()
                })?;
                Ok(())
            }
        }
    };
}

/// Gives a `choice!` its JSON Schema. A `cfg` inside that macro would test the caller's features, and
/// not this crate's.
#[cfg(feature = "schemars")]
#[doc(hidden)]
#[macro_export]
macro_rules! __choice_schema {
    ($name:ident: $($word:literal),+) => {
        impl $crate::__macro::schemars::JsonSchema for $name {
            fn schema_name() -> $crate::__macro::Cow<'static, str> {
                stringify!($name).into()
            }

            fn schema_id() -> $crate::__macro::Cow<'static, str> {
                concat!(module_path!(), "::", stringify!($name)).into()
            }

            fn json_schema(
                _: &mut $crate::__macro::schemars::SchemaGenerator,
            ) -> $crate::__macro::schemars::Schema {
                $crate::__macro::schemars::json_schema!({ "enum": [$($word),+] })
            }
        }
    };
}

#[cfg(not(feature = "schemars"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __choice_schema {
    ($($ignored:tt)+) => {};
}
