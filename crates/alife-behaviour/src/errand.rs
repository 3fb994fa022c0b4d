//! What a group is doing, and why.

use alloc::string::{String, ToString};
use core::fmt;

use alife_world::{Entity, GroupId, SiteId, World};
use serde::{Deserialize, Serialize};

/// What stock behaviour has a group doing.
///
/// ```
/// use alife_behaviour::Errand;
/// use alife_behaviour::world::SiteId;
///
/// let site = SiteId::new(7).unwrap();
/// assert_eq!(Errand::Reinforce(site).site(), Some(site));
/// assert_eq!(Errand::Reinforce(site).to_string(), "reinforcing site 7");
/// ```
// Saves keep these by position, so new ones go last.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Errand {
    /// It has orders or a lease from someone else.
    Away,
    /// It waits to choose its next errand.
    Rest,
    /// It waits after an errand that failed, and will try something else.
    Thwarted,
    /// It makes for a site that its side does not own.
    Advance(SiteId),
    /// It is in a site, and waits for it to fall.
    Take(SiteId),
    /// It holds a site.
    Garrison(SiteId),
    /// It wanders.
    Roam,
    /// It goes to take a site's goods.
    Loot(SiteId),
    /// It carries goods to a site of its side.
    Stow(SiteId),
    /// It goes for ammunition, fuel or water.
    Resupply(SiteId),
    /// It goes to a site under attack.
    Reinforce(SiteId),
    /// It goes to see about a noise or a death.
    Investigate,
    /// It goes to strip the dead.
    Salvage,
    /// It goes after a weaker enemy.
    Attack(Entity),
    /// It gets away from a stronger enemy.
    Avoid(GroupId),
    /// It hunts whoever wiped out a group of its side.
    Revenge(Entity),
    /// It chases whoever picked up something valuable.
    Pursue(Entity),
    /// It goes to heal another group's wounded.
    Aid(GroupId),
    /// It waits for help with its wounded.
    AwaitAid,
    /// It broke, and runs.
    Flee,
    /// It has run, and makes for a site of its side.
    FallBack(SiteId),
    /// It rests after breaking.
    Recover,
    /// It is a remnant, and goes to merge into another group.
    Join(GroupId),
    /// It goes to take the goods that lie with a corpse or a wreck.
    Collect(Entity),
    /// It backs away from a real enemy, since it could not be made real in time.
    Withdraw,
}

/// An errand gives way only to a more urgent one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Urgency {
    Idle,
    Routine,
    Curious,
    Pressing,
}

impl Errand {
    /// The site that it is bound for, or stays in.
    pub fn site(self) -> Option<SiteId> {
        match self {
            Self::Advance(site)
            | Self::Take(site)
            | Self::Garrison(site)
            | Self::Loot(site)
            | Self::Stow(site)
            | Self::Resupply(site)
            | Self::Reinforce(site)
            | Self::FallBack(site) => Some(site),
            Self::Away
            | Self::Rest
            | Self::Thwarted
            | Self::Roam
            | Self::Investigate
            | Self::Salvage
            | Self::Attack(_)
            | Self::Avoid(_)
            | Self::Revenge(_)
            | Self::Pursue(_)
            | Self::Aid(_)
            | Self::AwaitAid
            | Self::Flee
            | Self::Recover
            | Self::Join(_)
            | Self::Collect(_)
            | Self::Withdraw => None,
        }
    }

    /// The group, player or loot that it is after.
    pub(crate) fn target(self) -> Option<Entity> {
        match self {
            Self::Attack(target)
            | Self::Revenge(target)
            | Self::Pursue(target)
            | Self::Collect(target) => Some(target),
            Self::Aid(group) | Self::Join(group) => Some(group.into()),
            Self::Away
            | Self::Rest
            | Self::Thwarted
            | Self::Advance(_)
            | Self::Take(_)
            | Self::Garrison(_)
            | Self::Roam
            | Self::Loot(_)
            | Self::Stow(_)
            | Self::Resupply(_)
            | Self::Reinforce(_)
            | Self::Investigate
            | Self::Salvage
            | Self::Avoid(_)
            | Self::AwaitAid
            | Self::Flee
            | Self::FallBack(_)
            | Self::Recover
            | Self::Withdraw => None,
        }
    }

    pub(crate) fn urgency(self) -> Urgency {
        match self {
            Self::Rest | Self::Thwarted | Self::Roam => Urgency::Idle,
            Self::Advance(_) | Self::Loot(_) | Self::Collect(_) => Urgency::Routine,
            Self::Investigate | Self::Salvage | Self::Stow(_) => Urgency::Curious,
            Self::Away
            | Self::Take(_)
            | Self::Garrison(_)
            | Self::Resupply(_)
            | Self::Reinforce(_)
            | Self::Attack(_)
            | Self::Avoid(_)
            | Self::Revenge(_)
            | Self::Pursue(_)
            | Self::Aid(_)
            | Self::AwaitAid
            | Self::Flee
            | Self::FallBack(_)
            | Self::Recover
            | Self::Join(_)
            | Self::Withdraw => Urgency::Pressing,
        }
    }

    /// Whether it is done standing still, with no order.
    pub(crate) fn is_a_wait(self) -> bool {
        matches!(self, Self::Rest | Self::Thwarted | Self::Take(_) | Self::AwaitAid | Self::Recover)
    }
}

impl fmt::Display for Errand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.describe(f, &format_args!("site {}", self.site().map_or(0, SiteId::get)))
    }
}

impl Errand {
    /// The text that it prints as, but with its site's name.
    pub(crate) fn in_words(self, world: &World) -> String {
        match self.site().and_then(|site| world.site(site)) {
            Some(site) => fmt::from_fn(|f| self.describe(f, &site.name())).to_string(),
            None => self.to_string(),
        }
    }

    fn describe(self, f: &mut fmt::Formatter<'_>, site: &dyn fmt::Display) -> fmt::Result {
        match self {
            Self::Away => write!(f, "under another's orders"),
            Self::Rest => write!(f, "resting"),
            Self::Thwarted => write!(f, "resting after an errand that failed"),
            Self::Advance(_) => write!(f, "advancing on {site}"),
            Self::Take(_) => write!(f, "taking {site}"),
            Self::Garrison(_) => write!(f, "garrisoning {site}"),
            Self::Roam => write!(f, "roaming"),
            Self::Loot(_) => write!(f, "going to loot {site}"),
            Self::Stow(_) => write!(f, "carrying goods to {site}"),
            Self::Resupply(_) => write!(f, "going to resupply at {site}"),
            Self::Reinforce(_) => write!(f, "reinforcing {site}"),
            Self::Investigate => write!(f, "investigating a noise or a death"),
            Self::Salvage => write!(f, "going to strip the dead"),
            Self::Attack(target) => write!(f, "attacking {target}"),
            Self::Avoid(group) => write!(f, "avoiding group {group}, which is stronger"),
            Self::Revenge(killer) => {
                write!(f, "hunting {killer}, who wiped out a group of its side")
            }
            Self::Pursue(thief) => write!(f, "pursuing {thief}, who picked up something valuable"),
            Self::Aid(group) => write!(f, "going to help the wounded of group {group}"),
            Self::AwaitAid => write!(f, "waiting for help with its wounded"),
            Self::Flee => write!(f, "running from a fight"),
            Self::FallBack(_) => write!(f, "falling back to {site}"),
            Self::Recover => write!(f, "recovering from a fight"),
            Self::Join(group) => write!(f, "going to merge into group {group}"),
            Self::Collect(holder) => write!(f, "going to take the goods that {holder} left"),
            Self::Withdraw => write!(f, "withdrawing from a real enemy"),
        }
    }
}
