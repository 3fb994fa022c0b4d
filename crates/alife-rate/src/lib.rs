//! Rate limits with no allocation and no floats.
