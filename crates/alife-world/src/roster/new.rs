//! Descriptions of groups, members and vehicles to add.

use alloc::string::String;
use alloc::vec::Vec;

use alife_core::{Pose, Stance};
use serde::{Deserialize, Serialize};

use super::ledger::Source;

/// A group to add.
///
/// ```
#[doc = example_world!()]
/// let escort = NewGroup::new("sentry", "blue", [100.0, 100.0])
///     .member(NewMember::new("civilian").named("trader"))
///     .member(NewMember::new("rifleman"));
/// let group = world.edit().add_group(escort)?;
/// assert_eq!(world.group_of(world.by_key("trader").unwrap()), Some(group));
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct NewGroup {
    /// The template that gives its members and vehicles.
    pub template: String,
    /// Its side, or a faction of one.
    pub faction: String,
    /// Where it stands.
    pub pose: Pose,
    /// Members to use in place of the template's.
    #[serde(default)]
    pub members: Vec<NewMember>,
    /// What stock behaviour should do with it.
    #[serde(default)]
    pub role: Option<String>,
    /// How it fights, if not as its template says.
    #[serde(default)]
    pub stance: Option<Stance>,
    /// A name that is unique in the world.
    #[serde(default)]
    pub key: Option<String>,
    /// Why it is created, for the ledger.
    #[serde(default)]
    pub source: Source,
}

impl NewGroup {
    /// A group from a template, for a side or a faction.
    pub fn new(template: impl Into<String>, side: impl Into<String>, at: impl Into<Pose>) -> Self {
        Self {
            template: template.into(),
            faction: side.into(),
            pose: at.into(),
            members: Vec::new(),
            role: None,
            stance: None,
            key: None,
            source: Source::default(),
        }
    }

    /// Adds a member of the host's choosing; the template's own are then left out.
    #[must_use]
    pub fn member(mut self, member: NewMember) -> Self {
        self.members.push(member);
        self
    }

    /// The classes of the members that it has in place of its template's.
    pub(crate) fn classes(&self) -> impl Iterator<Item = &str> {
        self.members.iter().map(|member| member.class.as_str())
    }

    /// Sets its role.
    #[must_use]
    pub fn role(self, role: impl Into<String>) -> Self {
        Self { role: Some(role.into()), ..self }
    }

    /// Sets its stance.
    #[must_use]
    pub fn stance(self, stance: Stance) -> Self {
        Self { stance: Some(stance), ..self }
    }

    /// Sets its key.
    #[must_use]
    pub fn key(self, key: impl Into<String>) -> Self {
        Self { key: Some(key.into()), ..self }
    }

    /// Sets its source.
    #[must_use]
    pub fn source(self, source: Source) -> Self {
        Self { source, ..self }
    }
}

/// A member to add.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct NewMember {
    /// Its class.
    pub class: String,
    /// Its rank, if not its class's.
    pub rank: Option<u8>,
    /// Its kit, if not its class's.
    pub kit: Option<String>,
    /// Whether it is a named character, who is downed where another would die.
    pub essential: bool,
    /// A name that is unique in the world.
    pub key: Option<String>,
    /// Its exact pose, kept until its group moves.
    pub post: Option<Pose>,
}

impl NewMember {
    /// An ordinary member of a class.
    pub fn new(class: impl Into<String>) -> Self {
        Self { class: class.into(), ..Self::default() }
    }

    /// Makes it an essential member with this key.
    #[must_use]
    pub fn named(self, key: impl Into<String>) -> Self {
        Self { essential: true, key: Some(key.into()), ..self }
    }

    /// Gives it an exact pose.
    #[must_use]
    pub fn post(self, pose: impl Into<Pose>) -> Self {
        Self { post: Some(pose.into()), ..self }
    }
}

/// An empty vehicle to add.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct NewVehicle {
    /// Its kind.
    pub kind: String,
    /// Where it stands.
    pub pose: Pose,
    /// The side that it belongs to.
    #[serde(default)]
    pub side: Option<String>,
    /// Whether it refuses to be boarded.
    #[serde(default)]
    pub locked: bool,
    /// A name that is unique in the world.
    #[serde(default)]
    pub key: Option<String>,
}

impl NewVehicle {
    /// An unlocked vehicle of nobody's.
    pub fn new(kind: impl Into<String>, at: impl Into<Pose>) -> Self {
        Self { kind: kind.into(), pose: at.into(), side: None, locked: false, key: None }
    }
}
