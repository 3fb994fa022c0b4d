//! The rule that says which members can share ammunition.

alife_core::choice! {
    /// Which magazines can refill another.
    pub enum PoolingRule {
        /// Those that hold at least its types of bullet.
        #[default]
        ContainsBullets = "contains-bullets",
        /// Those that hold exactly its types of bullet.
        SameBullets = "same-bullets",
        /// Those loaded from the same family of ammunition.
        SameFamily = "same-family",
        /// Those of the same calibre.
        SameCalibre = "same-calibre",
        /// Only its own kind.
        SameMagazine = "same-magazine",
        /// None.
        Never = "never",
    }
}
