//! The kinds of group that each faction has had, and how many of each it has lost.

use alloc::string::String;
use alloc::vec::Vec;

use alife_world::{Group, World};

use crate::Role;

/// A kind of group. It is kept here because a group that is gone can no longer be asked.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Billet {
    pub(crate) faction: String,
    pub(crate) template: String,
    pub(crate) role: Role,
    /// How many were lost and are not yet replaced.
    pub(crate) vacant: u32,
}

/// Every billet. None is removed, so a position lasts.
#[derive(Debug, Clone, Default)]
pub(crate) struct Billets(pub(crate) Vec<Billet>);

impl Billets {
    /// The position of the group's billet.
    pub(crate) fn enrol(&mut self, group: Group<'_>, role: Role) -> u32 {
        let (faction, template) = (group.faction().name.as_str(), group.template());
        let fits = |b: &Billet| b.role == role && b.faction == faction && b.template == template;
        self.0.iter().position(fits).unwrap_or_else(|| {
            let (faction, template) = (faction.into(), template.into());
            self.0.push(Billet { faction, template, role, vacant: 0 });
            self.0.len() - 1
        }) as u32
    }

    pub(crate) fn vacate(&mut self, billet: u32) {
        if let Some(billet) = self.0.get_mut(billet as usize) {
            billet.vacant = billet.vacant.saturating_add(1);
        }
    }
}

/// How many members a new group of this template has.
pub(crate) fn full_size(world: &World, template: &str) -> Option<usize> {
    let members = &world.templates().find(|known| known.name == template)?.members;
    let count = |entry: &String| alife_core::NameCount::new(entry).count();
    Some(members.iter().map(|entry| count(entry).unwrap_or(1) as usize).sum())
}
