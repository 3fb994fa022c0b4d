//! Opaque ids that Lua and JavaScript can hold in a double.

/// The largest id: 2⁵³ − 1.
pub const MAX_ID: u64 = (1 << 53) - 1;

/// Declares an id type: opaque, non-zero and at most [`MAX_ID`].
///
/// ```
/// alife_core::id! {
///     /// A convoy on the road.
///     ConvoyId
/// }
///
/// assert_eq!(ConvoyId::new(7).map(ConvoyId::get), Some(7));
/// assert_eq!(ConvoyId::new(0), None);
/// ```
#[macro_export]
macro_rules! id {
    ($(#[$meta:meta])* $name:ident) => {
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(::core::num::NonZeroU64);

        impl $name {
            /// The id with this number, unless it is 0 or needs more than 53 bits.
            #[inline]
            pub const fn new(number: u64) -> Option<Self> {
                match ::core::num::NonZeroU64::new(number) {
                    Some(id) if number <= $crate::MAX_ID => Some(Self(id)),
                    _ => None,
                }
            }

            /// The id as a number.
            #[inline]
            pub const fn get(self) -> u64 {
                self.0.get()
            }
        }

        $crate::__id_schema!($name);

        impl ::core::fmt::Display for $name {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                self.0.fmt(f)
            }
        }

        impl $crate::__macro::serde::Serialize for $name {
            fn serialize<S: $crate::__macro::serde::Serializer>(
                &self,
                serializer: S,
            ) -> ::core::result::Result<S::Ok, S::Error> {
                serializer.serialize_u64(self.get())
            }
        }

        impl<'de> $crate::__macro::serde::Deserialize<'de> for $name {
            fn deserialize<D: $crate::__macro::serde::Deserializer<'de>>(
                deserializer: D,
            ) -> ::core::result::Result<Self, D::Error> {
                use $crate::__macro::serde::de::Error;
                Self::new(u64::deserialize(deserializer)?)
                    .ok_or_else(|| D::Error::custom("an id must be from 1 to 2^53 - 1"))
            }
        }
    };
}

/// Gives an `id!` its JSON Schema. A `cfg` inside that macro would test the caller's features, and not
/// this crate's.
#[cfg(feature = "schemars")]
#[doc(hidden)]
#[macro_export]
macro_rules! __id_schema {
    ($name:ident) => {
        impl $crate::__macro::schemars::JsonSchema for $name {
            fn schema_name() -> $crate::__macro::Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(
                _: &mut $crate::__macro::schemars::SchemaGenerator,
            ) -> $crate::__macro::schemars::Schema {
                $crate::__macro::schemars::json_schema!({
                    "type": "integer", "minimum": 1, "x-type": "id"
                })
            }
        }
    };
}

#[cfg(not(feature = "schemars"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __id_schema {
    ($name:ident) => {};
}

id! {
    /// A squad, a herd or a crew.
    GroupId
}
id! {
    /// One person or creature in a group.
    MemberId
}
id! {
    /// A machine with seats.
    VehicleId
}
id! {
    /// A person playing the game.
    PlayerId
}
id! {
    /// Whatever makes groups real: a player's body, a drone, a camera.
    ObserverId
}
id! {
    /// A place that matters: a town, an outpost, a stash.
    SiteId
}
id! {
    /// What the host answers a request by.
    Ticket
}
