//! The settings that can differ from faction to faction.

use super::reactions::{Call, Look, Regroup};
use super::roles::{Advance, Guard, Hunt, Roam};
use super::sites::{Capture, Goods, Replacements};
use crate::role::Role;

alife_core::settings! {
    /// How a faction behaves.
    pub struct FactionSettings {
        /// Taking sites.
        capture: Capture = Capture::default(), live;
        /// Raising groups in place of those that are lost.
        replacements: Replacements = Replacements::default(), live;
        /// Looting and carrying, and the role `scavenge`.
        goods: Goods = Goods::default(), live;
        /// The role `advance`.
        advance: Advance = Advance::default(), live;
        /// The role `roam`.
        roam: Roam = Roam::default(), live;
        /// The role `guard`.
        guard: Guard = Guard::default(), live;
        /// The role `hunt`.
        hunt: Hunt = Hunt::default(), live;
        /// Looking around.
        look: Look = Look::default(), live;
        /// Going to a friendly site that is under attack.
        reinforce: Call = Call::new(&[Role::Advance, Role::Roam, Role::Hunt], 2000.0, 2, 3), live;
        /// Going to see about a noise or a death.
        investigate: Call = Call::new(&[Role::Roam, Role::Hunt], 1500.0, 1, 2), live;
        /// Going to strip the dead.
        salvage: Call = Call::new(&[Role::Scavenge], 2500.0, 1, 2), live;
        /// Hunting whoever wiped out a group of the side.
        revenge: Call = Call::new(&[Role::Roam, Role::Hunt], 2500.0, 2, 20), live;
        /// Chasing a stranger who picked up something valuable.
        pursue: Call = Call::new(&[Role::Roam, Role::Hunt, Role::Scavenge], 1500.0, 1, 15), live;
        /// Going to heal a friendly group's wounded.
        aid: Call = Call::new(&[Role::Advance, Role::Roam, Role::Hunt, Role::Scavenge], 1500.0, 1, 20), live;
        /// Falling back and merging.
        regroup: Regroup = Regroup::default(), live;
    }
}
