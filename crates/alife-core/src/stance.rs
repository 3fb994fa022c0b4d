//! How a group chooses to fight. The world and the rules of combat both need the word.

// Saves keep these by position, so new ones go last.
crate::choice! {
    /// What a group does about an enemy that it comes upon.
    ///
    /// ```
    /// use alife_core::Stance;
    ///
    /// assert_eq!(Stance::from_name("push-through"), Some(Stance::PushThrough));
    /// assert!(!Stance::PushThrough.halts() && Stance::default().halts());
    /// ```
    pub enum Stance {
        /// It opens fire on any enemy that it sees and can hurt, and halts to fight.
        #[default]
        Engage = "engage",
        /// It fights only when it is attacked.
        HoldFire = "hold-fire",
        /// At rest it is unseen until the enemy is close, and then has the first rounds to itself.
        /// On the move it holds its fire.
        Ambush = "ambush",
        /// It trades fire without halting.
        PushThrough = "push-through",
        /// It runs from any enemy that it sees, and only a faster one catches it.
        Flee = "flee",
    }
}

impl Stance {
    /// A group that lies in ambush is seen only from within so many metres.
    pub const AMBUSH_SEEN_WITHIN: f64 = 60.0;

    /// Whether a fight holds the group where it is.
    pub const fn halts(self) -> bool {
        match self {
            Self::Engage | Self::HoldFire | Self::Ambush => true,
            Self::PushThrough | Self::Flee => false,
        }
    }
}
