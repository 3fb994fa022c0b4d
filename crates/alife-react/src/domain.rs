//! The user's own types.

/// Names the types that a [`Bus`](crate::Bus) works on. Implement it for an empty struct.
///
/// The world and the output are handed in with each event and may borrow, so a bus that lives for
/// the whole game can be given a fresh view and a fresh command buffer every tick. A type that
/// borrows nothing just leaves the lifetime unused.
pub trait Domain: 'static {
    /// What happens.
    type Event;
    /// What causes and consequences read.
    type World<'a>: ?Sized;
    /// What consequences write: commands, and whatever they remember between events.
    type Output<'a>: ?Sized;
}
