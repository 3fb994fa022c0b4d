//! The first field of a durable record, by which a later release can tell how to read the rest.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Format {
    #[default]
    V1,
}
