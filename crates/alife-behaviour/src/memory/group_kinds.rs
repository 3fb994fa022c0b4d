//! The kinds of group that each faction has had, and how many of each it has lost.

use alloc::string::String;
use alloc::vec::Vec;

use alife_world::Group;

use crate::role::Role;

/// What a replacement must be like. It is kept here because a group that is gone cannot be asked.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct GroupKind {
    pub(crate) faction: String,
    pub(crate) template: String,
    pub(crate) role: Role,
    /// How many groups of this kind were lost and are not yet replaced.
    pub(crate) lost: u32,
}

/// Every kind of group. None is ever removed, so each keeps its position.
#[derive(Debug, Clone, Default)]
pub(crate) struct GroupKinds {
    pub(crate) all: Vec<GroupKind>,
}

impl GroupKinds {
    /// The position of the group's kind, which is added if it is new.
    pub(crate) fn find_or_add(&mut self, group: Group<'_>, role: Role) -> u32 {
        let (faction, template) = (group.faction().name.as_str(), group.template());
        let fits = |kind: &GroupKind| {
            kind.role == role && kind.faction == faction && kind.template == template
        };
        if let Some(position) = self.all.iter().position(fits) {
            return position as u32;
        }
        self.all.push(GroupKind {
            faction: faction.into(),
            template: template.into(),
            role,
            lost: 0,
        });
        self.all.len() as u32 - 1
    }

    pub(crate) fn count_loss(&mut self, kind: u32) {
        if let Some(kind) = self.all.get_mut(kind as usize) {
            kind.lost = kind.lost.saturating_add(1);
        }
    }
}
