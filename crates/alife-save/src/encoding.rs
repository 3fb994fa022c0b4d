//! Serde values as postcard bytes, without postcard in any signature.

use alloc::vec::Vec;

use postcard::ser_flavors::{AllocVec, Flavor};
use serde::{Deserialize, Serialize};

use crate::EncodingError;

/// The bytes that a section holding `value` would have.
///
/// # Errors
///
/// If the value refuses to be serialized, or has a sequence or map of unknown length.
pub fn encode<T: Serialize + ?Sized>(value: &T) -> Result<Vec<u8>, EncodingError> {
    let mut serializer = postcard::Serializer { output: AllocVec::new() };
    let outcome = value.serialize(&mut serializer);
    let bytes = serializer.output.finalize().map_err(|error| explain(&error, 0))?;
    outcome.map_err(|error| explain(&error, bytes.len() as u64))?;
    Ok(bytes)
}

/// The value that [`encode`] turned into `bytes`.
///
/// # Errors
///
/// If the bytes are not one whole value of this type.
pub fn decode<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<T, EncodingError> {
    let mut deserializer = postcard::Deserializer::from_bytes(bytes);
    let outcome = T::deserialize(&mut deserializer);
    let unread = deserializer.finalize().map_or(0, <[u8]>::len);
    let offset = (bytes.len() - unread) as u64;
    let value = outcome.map_err(|error| explain(&error, offset))?;
    if unread > 0 {
        return Err(EncodingError { problem: "the value ends before the bytes do", offset });
    }
    Ok(value)
}

#[expect(clippy::wildcard_enum_match_arm, reason = "the enum is another project's")]
pub(crate) fn explain(error: &postcard::Error, offset: u64) -> EncodingError {
    use postcard::Error;
    let problem = match error {
        Error::WontImplement => "the type needs field names, as `flatten` and `untagged` do",
        Error::SerializeSeqLengthUnknown => "a list or map has no known length, as with `flatten`",
        Error::DeserializeUnexpectedEnd => "the bytes end before the value does",
        Error::DeserializeBadVarint => "a number is too large for its type",
        Error::DeserializeBadBool | Error::DeserializeBadOption => "a flag is neither 0 nor 1",
        Error::DeserializeBadChar | Error::DeserializeBadUtf8 => "some text is not UTF-8",
        _ => "a value is not one that its type allows",
    };
    EncodingError { problem, offset }
}
