//! How much the behaviour may do, whatever happens.

alife_core::settings! {
    /// How much the behaviour may do, for all factions together.
    pub struct Budget {
        /// How many groups may choose their next errand in one tick. The rest wait their turn.
        turns_per_tick: u32 = 50, range(1, 1_000_000), live;
        /// How many sites may be checked for a capture in one tick. The rest wait their turn.
        surveys_per_tick: u32 = 50, range(1, 1_000_000), live;
    }
}
