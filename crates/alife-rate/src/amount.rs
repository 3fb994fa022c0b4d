//! Fractions that callers give and read, in the fixed point of `fixed`.

use fixed::types::{U1F15, U32F32};

/// An amount of tokens in fixed point, such as `Tokens::lit("2.5")`.
pub type Tokens = U32F32;

/// A share from 0 to 1 in fixed point, such as `Share::lit("0.75")`.
pub type Share = U1F15;
