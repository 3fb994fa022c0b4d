//! A commander's plan and beliefs, as data.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use alife_world::{Entity, GroupId, JobId, Place, SideId, SiteId, WorldTime};
use serde::{Deserialize, Serialize};

use crate::news::{MissionKind, OperationKind, Phase};
use crate::settings::Style;

alife_world::behaviour::choice! {
    /// What a commander last decided about a site.
    pub enum Decision {
        /// It is not next to the commander's ground, or has not been weighed yet.
        #[default]
        Distant = "distant",
        /// It is the commander's, and has the garrison that it needs.
        Held = "held",
        /// It is the commander's, and nobody can be spared to make up its garrison.
        Undermanned = "undermanned",
        /// It is the commander's, and cannot be held.
        GivenUp = "given-up",
        /// It belongs to a side that is no enemy.
        NotHostile = "not-hostile",
        /// An operation is to take it.
        Attacking = "attacking",
        /// The commander waits to hear from a scout.
        Scouting = "scouting",
        /// Those who can be spared would not win.
        TooStrong = "too-strong",
        /// Nobody who can be spared has a way there.
        Unreachable = "unreachable",
        /// Too much has been lost there of late.
        TooCostly = "too-costly",
        /// The host or a zone forbids it.
        Forbidden = "forbidden",
    }
}

/// What a commander believes of a site. Strengths are in squads of eight.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct SiteAssessment {
    /// The site.
    pub site: SiteId,
    /// Who is believed to hold it.
    pub owner: Option<SideId>,
    /// What was decided.
    pub decision: Decision,
    /// The enemy that is believed to defend it, or to threaten it if it is the commander's.
    pub enemy: f64,
    /// When someone last looked into it, unless that is a guess or the site is the commander's.
    pub looked: Option<WorldTime>,
    /// The garrison that it needs.
    pub needs: f64,
    /// The garrison that it has, with those on their way.
    pub has: f64,
    /// What has been lost there, which fades.
    pub lost: f64,
}

/// An operation that is under way.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct OperationInfo {
    /// Its number among its commander's operations.
    pub operation: u64,
    /// What it is for.
    pub kind: OperationKind,
    /// The site that it is at or near.
    pub site: SiteId,
    /// Its goal.
    pub at: Place,
    /// How far it has got.
    pub phase: Phase,
    /// When that phase ends at the latest.
    pub deadline: WorldTime,
    /// Who takes part.
    pub groups: Vec<GroupId>,
    /// The enemy that it was planned against, in squads of eight.
    pub enemy: f64,
    /// Why it is under way, and on what belief, in words.
    pub reason: String,
}

/// A mission that is on offer or under way. Its job says who has accepted it, and until when it lasts.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct MissionInfo {
    /// Its job.
    pub job: JobId,
    /// What it asks for.
    pub kind: MissionKind,
    /// The site or the group that it is about.
    pub about: Entity,
    /// Where the side now believes that to be.
    pub at: Place,
    /// What it asks for, in a few words.
    pub text: String,
}

/// What a commander is doing, and on what belief. It prints as its `text`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Plan {
    /// The commander's name.
    pub commander: String,
    /// Its side.
    pub side: SideId,
    /// How it makes war.
    pub style: Style,
    /// How many groups it has.
    pub groups: u32,
    /// The strength of those that fight on land, in squads of eight.
    pub strength: f64,
    /// How much of that no garrison or operation needs.
    pub spare: f64,
    /// The sites of its area.
    pub sites: Vec<SiteAssessment>,
    /// Its operations.
    pub operations: Vec<OperationInfo>,
    /// Its missions for players.
    pub missions: Vec<MissionInfo>,
    /// All of that in words.
    pub text: String,
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
