//! What a group does without being told, and why.

// Saves keep these by position, so new ones go last.
alife_core::choice! {
    /// Why a group broke off from its orders.
    pub enum Diversion {
        /// It broke in a fight, and runs.
        #[default]
        Rout = "rout",
        /// It backs away from a real enemy, since it could not be made real in time.
        Withdrawal = "withdrawal",
        /// It goes after prey.
        Hunt = "hunt",
        /// It goes back to where it was holding.
        Return = "return",
        /// It has stopped over water, and makes for land.
        Landing = "landing",
        /// It waits for a lift or gets in, or sets down the passengers of a lift that failed.
        Lift = "lift",
        /// It goes back to its base after a strike.
        Rearm = "rearm",
        /// Its stance is to flee, and it has seen an enemy.
        Flight = "flight",
        /// It goes after a slower enemy that has broken or flees.
        Pursuit = "pursuit",
    }
}

impl Diversion {
    /// Whether the group is getting away from an enemy.
    pub fn is_retreat(self) -> bool {
        matches!(self, Self::Rout | Self::Withdrawal | Self::Flight)
    }
}
