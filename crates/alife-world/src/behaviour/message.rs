//! Typed values that pass between the host and behaviours.

use alloc::borrow::Cow;
use alloc::string::{String, ToString};
use core::fmt;

use serde::de::{DeserializeOwned, IgnoredAny};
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
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Message {
    kind: Cow<'static, str>,
    json: String,
    /// Why it cannot be sent, if it cannot.
    #[serde(default)]
    fault: Option<String>,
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
    /// It is not JSON, or its fields do not suit its type.
    #[error("the message `{kind}` is malformed: {cause}")]
    #[non_exhaustive]
    Malformed { kind: Cow<'static, str>, cause: String },
}

impl Message {
    /// Wraps a value. If JSON cannot hold it, the message is refused when it is sent.
    pub fn new<T: MessageType>(value: &T) -> Self {
        let (json, fault) = match serde_json::to_string(value) {
            Ok(json) if has_lost_a_number(value, &json) => {
                (json, Some("it holds a number that is not finite".into()))
            }
            Ok(json) => (json, None),
            Err(cause) => (String::new(), Some(cause.to_string())),
        };
        Self { kind: T::KIND.into(), json, fault }
    }

    /// A message from a script or a file. If it is not JSON, it is refused when it is sent.
    pub fn from_json(kind: impl Into<String>, json: impl Into<String>) -> Self {
        let json = json.into();
        let fault = serde_json::from_str::<IgnoredAny>(&json).err().map(|cause| cause.to_string());
        Self { kind: kind.into().into(), json, fault }
    }

    /// Refuses a message that does not hold what it was made from.
    pub fn check(&self) -> Result<(), MessageError> {
        self.fault.clone().map_or(Ok(()), |cause| Err(self.malformed(cause)))
    }

    fn malformed(&self, cause: String) -> MessageError {
        MessageError::Malformed { kind: self.kind.clone(), cause }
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
        self.check()?;
        serde_json::from_str(&self.json).map_err(|cause| self.malformed(cause.to_string()))
    }
}

/// JSON writes a number that is not finite as `null`, which then cannot be read or is read as `None`.
/// The second shows as a value that has shrunk.
fn has_lost_a_number<T: MessageType>(value: &T, json: &str) -> bool {
    let size = |value: &T| postcard::to_allocvec(value).ok().map(|bytes| bytes.len());
    json.contains("null")
        && !serde_json::from_str(json).is_ok_and(|read| size(&read) == size(value))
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
