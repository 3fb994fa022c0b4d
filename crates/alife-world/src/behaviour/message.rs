//! Typed values that pass between the host and behaviours.

use alloc::borrow::Cow;
use alloc::string::{String, ToString};
use core::fmt;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// A type that can be sent to a behaviour, or be an event of one.
///
/// ```
/// use alife_world::behaviour::{Message, MessageType};
///
/// #[derive(Debug, PartialEq, serde::Serialize, serde::Deserialize)]
/// struct Raid {
///     site: String,
/// }
///
/// impl MessageType for Raid {
///     const KIND: &str = "raid";
/// }
///
/// let message = Message::new(&Raid { site: "Mill".into() });
/// assert_eq!((message.kind(), message.json()), ("raid", r#"{"site":"Mill"}"#));
/// assert_eq!(message.read::<Raid>()?.site, "Mill");
/// # Ok::<(), alife_world::behaviour::MessageError>(())
/// ```
pub trait MessageType: Serialize + DeserializeOwned {
    /// Its name in logs, recordings and saves.
    const KIND: &str;
}

/// A value of some [`MessageType`], kept as JSON so that it can be saved, recorded and logged.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Message {
    kind: Cow<'static, str>,
    json: String,
}

/// Why a [`Message`] cannot be read.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message names its fields")]
pub enum MessageError {
    /// It is of another type.
    #[error("the message is a `{found}`, not a `{wanted}`")]
    #[non_exhaustive]
    OtherKind { found: Cow<'static, str>, wanted: &'static str },
    /// Its fields do not suit its type. JSON has no number that is not finite.
    #[error("the message `{kind}` is malformed: {cause}")]
    #[non_exhaustive]
    Malformed { kind: &'static str, cause: String },
}

impl Message {
    /// Wraps a value.
    ///
    /// # Panics
    ///
    /// If its type has no JSON form, as a map has none whose keys are not text or whole numbers.
    pub fn new<T: MessageType>(value: &T) -> Self {
        match serde_json::to_string(value) {
            Ok(json) => Self { kind: T::KIND.into(), json },
            Err(cause) => panic!("the message type `{}` has no JSON form: {cause}", T::KIND),
        }
    }

    /// A message from a script or a file. Its JSON is checked when it is read.
    pub fn from_json(kind: impl Into<String>, json: impl Into<String>) -> Self {
        Self { kind: kind.into().into(), json: json.into() }
    }

    /// The name of its type.
    pub fn kind(&self) -> &str {
        &self.kind
    }

    /// Its value as JSON.
    pub fn json(&self) -> &str {
        &self.json
    }

    /// Whether it is of this type.
    pub fn is<T: MessageType>(&self) -> bool {
        self.kind == T::KIND
    }

    /// Its value.
    pub fn read<T: MessageType>(&self) -> Result<T, MessageError> {
        if !self.is::<T>() {
            return Err(MessageError::OtherKind { found: self.kind.clone(), wanted: T::KIND });
        }
        serde_json::from_str(&self.json)
            .map_err(|cause| MessageError::Malformed { kind: T::KIND, cause: cause.to_string() })
    }
}

impl<T: MessageType> From<T> for Message {
    fn from(value: T) -> Self {
        Self::new(&value)
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.kind, self.json)
    }
}
