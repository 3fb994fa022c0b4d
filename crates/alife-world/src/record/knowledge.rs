//! What sides know, in a save. Whatever names a side that is no longer defined is forgotten.

use alloc::boxed::Box;
use alloc::vec::Vec;

use alife_core::{GroupId, SiteId, WorldTime};
use serde::{Deserialize, Serialize};

use super::remap::Translation;
use crate::contacts::{Contact, Note, SharedReport, UnitCount, Watchers, WatchersRecord};
use crate::entity::{OrderId, SideId, Sides};
use crate::error::Error;
use crate::mechanics::knowledge;
use crate::roster::UnitKind;
use crate::state::State;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct KnowledgeRecord {
    asked: Sides,
    contacts: Vec<ContactRecord>,
    shared: Vec<SharedReport>,
    stale_owners: Vec<(SiteId, SideId, Option<SideId>)>,
    /// The orders that are cautious, that go by a contact, or both.
    pub(super) orders: Vec<(GroupId, OrderId, bool, bool)>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct ContactRecord {
    holder: SideId,
    contact: Contact,
    spotter: Option<GroupId>,
    review: Option<WorldTime>,
}

/// Who is to look when. After a restart everybody looks afresh.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct KnowledgeResume {
    notes: Vec<Note>,
    must_review_all: bool,
    watchers: Option<WatchersRecord>,
}

impl KnowledgeResume {
    pub(super) fn of(state: &State) -> Self {
        let knowledge = &state.knowledge;
        Self {
            notes: knowledge.notes.clone(),
            must_review_all: knowledge.must_review_all,
            watchers: knowledge.watchers.as_deref().map(Watchers::record),
        }
    }
}

/// The present position of each piece of content that a contact can name.
pub(super) struct ContactNames<'a> {
    pub(super) sides: &'a Translation<'a>,
    pub(super) factions: &'a Translation<'a>,
    pub(super) classes: &'a Translation<'a>,
    pub(super) vehicles: &'a Translation<'a>,
}

impl ContactNames<'_> {
    fn side(&self, saved: SideId) -> Option<SideId> {
        SideId::from_index(self.sides.lookup(saved.index())?.into())
    }

    fn side_or_nobody(&self, saved: Option<SideId>) -> Option<Option<SideId>> {
        saved.map_or(Some(None), |side| self.side(side).map(Some))
    }

    fn contact(&self, saved: &Contact) -> Option<Contact> {
        let (side, noticed_by) = (self.side_or_nobody(saved.side)?, self.side(saved.noticed_by)?);
        let mut contact = Contact { side, noticed_by, ..saved.clone() };
        if let Some(strength) = &mut contact.strength {
            strength.faction =
                strength.faction.and_then(|at| Some(self.factions.lookup(at)?.into()));
            strength.units.retain_mut(|UnitCount { kind, .. }| {
                let present = match *kind {
                    UnitKind::Class(at) => self.classes.lookup(at.into()).map(UnitKind::Class),
                    UnitKind::Vehicle(at) => self.vehicles.lookup(at.into()).map(UnitKind::Vehicle),
                };
                present.map(|present| *kind = present).is_some()
            });
        }
        Some(contact)
    }

    fn shared(&self, saved: &SharedReport) -> Option<SharedReport> {
        let news = match &saved.news {
            Ok(contact) => Ok(self.contact(contact)?),
            Err(reason) => Err(*reason),
        };
        Some(SharedReport {
            from: self.side(saved.from)?,
            to: self.side(saved.to)?,
            news,
            ..*saved
        })
    }
}

impl KnowledgeRecord {
    /// All but the orders, which come with the groups' rows.
    pub(super) fn of(state: &State) -> Self {
        let knowledge = &state.knowledge;
        let contacts = knowledge.contacts.iter().map(|row| ContactRecord {
            holder: row.holder,
            contact: row.contact.clone(),
            spotter: row.spotter,
            review: row.review,
        });
        let stale =
            knowledge.stale_owners.iter().map(|(&(site, side), &owner)| (site, side, owner));
        Self {
            asked: knowledge.asked,
            contacts: contacts.collect(),
            shared: knowledge.shared.iter().cloned().collect(),
            stale_owners: stale.collect(),
            orders: Vec::new(),
        }
    }

    /// Gives orders their manner back. It comes before they are checked, since a chase that goes by
    /// a contact may name a group that is gone.
    pub(super) fn load_orders(&self, state: &mut State) -> Result<(), Error> {
        for &(group, id, cautious, by_contact) in &self.orders {
            let plan = state.roster.plan_mut(state.roster.groups.find(group)?);
            let queued =
                plan.and_then(|plan| plan.orders.iter_mut().find(|queued| queued.id == id));
            let order = &mut queued.ok_or(Error::UnknownOrder { group, order: id })?.order;
            (order.cautious, order.by_contact) = (cautious, by_contact);
        }
        Ok(())
    }

    /// Loads the rest, once the groups are in the index. The audit that follows checks it.
    pub(super) fn load(
        &self,
        state: &mut State,
        names: &ContactNames<'_>,
        resume: Option<&KnowledgeResume>,
    ) -> Result<(), Error> {
        let saved_sides = (0..SideId::LIMIT).filter_map(SideId::from_index);
        let asked = saved_sides.filter(|side| self.asked.contains(*side));
        state.knowledge.asked = asked.filter_map(|side| names.side(side)).collect();
        knowledge::update_sides(state);
        if !state.knowledge.is_on() {
            return Ok(());
        }
        for ContactRecord { holder, contact, spotter, review } in &self.contacts {
            if let Some((holder, contact)) = names.side(*holder).zip(names.contact(contact)) {
                state.catalogue.check_place(contact.place)?;
                let maps = state.catalogue.maps.entries();
                state.knowledge.contacts.insert(maps, holder, contact, *spotter, *review);
            }
        }
        state.knowledge.shared = self.shared.iter().filter_map(|it| names.shared(it)).collect();
        let stale = self.stale_owners.iter().filter_map(|&(site, side, owner)| {
            Some(((site, names.side(side)?), names.side_or_nobody(owner)?))
        });
        state.knowledge.stale_owners = stale.collect();
        resume.map_or(Ok(()), |resume| resume.load(state))
    }
}

impl KnowledgeResume {
    fn load(&self, state: &mut State) -> Result<(), Error> {
        let unsound = || Error::Inconsistent("the schedule of looks makes no sense".into());
        for note in &self.notes {
            match *note {
                Note::Sound { at, range, .. } => {
                    state.catalogue.check_place(at)?;
                    crate::error::check_metres("the range of a sound", range)?;
                }
                Note::Kill { at, .. } => state.catalogue.check_place(at)?,
                Note::Changed(_) | Note::Gone(_) | Note::Captured { .. } | Note::SiteRemoved(_) => {
                }
            }
        }
        let slots = state.roster.groups.layout().0.len();
        let restore = |record| Watchers::restore(record, &state.catalogue, slots, state.now);
        let watchers =
            self.watchers.as_ref().map(|it| restore(it).ok_or_else(unsound)).transpose()?;
        let knowledge = &mut state.knowledge;
        (knowledge.notes, knowledge.must_review_all) = (self.notes.clone(), self.must_review_all);
        knowledge.watchers = watchers.map(Box::new);
        Ok(())
    }
}
