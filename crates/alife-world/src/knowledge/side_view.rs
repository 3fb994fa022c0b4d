//! The world as one side knows it.

use alloc::vec::Vec;
use core::fmt;

use alife_core::{GroupId, Place, SiteId, WorldTime};

use crate::behaviour::{Forecast, Senses, View};
use crate::contacts::Contact;
use crate::entity::{Entity, SideId, Sides};
use crate::view::{Filter, Group};
use crate::world::World;

/// The work of one search for contacts or groups, in the units of a behaviour's budget. Each thing
/// that it finds costs one more.
pub(super) const SEARCH_WORK: u64 = 10;

/// A site as one side knows it.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct KnownSite<'a> {
    /// Its id.
    pub id: SiteId,
    /// Its name.
    pub name: &'a str,
    /// What it is, in the host's words.
    pub kind: &'a str,
    /// Its centre.
    pub place: Place,
    /// Its radius in metres.
    pub radius: f64,
    /// Who the side believes holds it.
    pub owner: Option<SideId>,
}

/// The world as one side knows it: its own and its friends' groups, the sites, and its contacts.
/// Whatever decides by this alone cannot act on an enemy that nobody has seen or heard.
///
/// The side must [keep contacts](crate::Editor::keep_contacts), or it has none.
///
/// ```
#[doc = example_world!()]
/// # struct Plain;
/// # impl Senses for Plain {}
/// # let senses = Plain;
/// world.edit().keep_contacts("blue", true)?;
/// world.edit().add_group(NewGroup::new("sentry", "blue", [100.0, 100.0]))?;
/// let seen = world.edit().add_group(NewGroup::new("tank", "red", [1000.0, 100.0]))?;
/// let unseen = world.edit().add_group(NewGroup::new("tank", "red", [4000.0, 4000.0]))?;
/// world.advance(Span::from_secs(10));
///
/// // In a behaviour this is `view.side(blue)`, and in a host `runtime.side_view("blue")`.
/// let blue = knowledge::SideView::new(&world, &senses, world.side_named("blue")?);
/// assert!(blue.contact(seen).is_some() && blue.contact(unseen).is_none());
/// assert!(blue.group(seen).is_none());
/// assert!(blue.threat([900.0, 100.0]) > 1.0 && blue.threat([4000.0, 4000.0]) == 0.0);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct SideView<'a, S = &'a dyn Senses> {
    pub(super) world: &'a World,
    pub(super) senses: S,
    pub(super) side: SideId,
}

impl<S> fmt::Debug for SideView<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("SideView").field(&self.world.side_name(self.side)).finish()
    }
}

impl<'a> View<'a> {
    /// The world as one side knows it. Its questions are charged to the behaviour's budget.
    pub fn side(&self, side: SideId) -> SideView<'a> {
        SideView::new(self.world, self.senses, side)
    }
}

impl<'a, S> SideView<'a, S>
where
    S: core::ops::Deref<Target: Senses>,
{
    /// One side's view of a world. `senses` is a reference to, or a box of, some [`Senses`].
    pub fn new(world: &'a World, senses: S, side: SideId) -> Self {
        Self { world, senses, side }
    }

    /// Whose view it is.
    pub fn side(&self) -> SideId {
        self.side
    }

    /// The time on the world's clock.
    pub fn now(&self) -> WorldTime {
        self.world.now()
    }

    /// The side itself, and those that tell it what they know.
    pub fn friends(&self) -> Sides {
        let shares = |other: &SideId| self.world.friends_of(*other).contains(self.side);
        self.world.sides().filter(shares).collect::<Sides>() | self.side
    }

    /// The sides that it attacks or is attacked by.
    pub fn enemies(&self) -> Sides {
        self.world.at_odds_with(self.side)
    }

    /// A group of the side or of a friend. Any other gives none, as one that is gone does.
    pub fn group(&self, id: GroupId) -> Option<Group<'a>> {
        let is_known = |side| side == self.side || self.world.friends_of(side).contains(self.side);
        self.world.group(id).filter(|group| is_known(group.side()))
    }

    /// The side's own groups. It reads every group in the world.
    pub fn groups(&self) -> impl Iterator<Item = Group<'a>> + use<'a, S> {
        let side = self.side;
        self.world.groups().filter(move |group| group.side() == side)
    }

    /// The groups of the side and of its friends within a radius, nearest first.
    pub fn groups_near(&self, centre: impl Into<Place>, radius: f64) -> Vec<Group<'a>> {
        let found = self.world.groups_within(centre, radius, &Filter::sides(self.friends()));
        self.senses.spend(SEARCH_WORK + found.len() as u64);
        found.into_iter().filter_map(|id| self.world.group(id)).collect()
    }

    /// What the side knows of a group or a player.
    pub fn contact(&self, target: impl Into<Entity>) -> Option<&'a Contact> {
        self.world.contact(self.side, target)
    }

    /// All its contacts, in the order of their targets. It reads every side's.
    pub fn contacts(&self) -> impl Iterator<Item = &'a Contact> + use<'a, S> {
        let (side, rows) = (self.side, self.world.state.knowledge.contacts.iter());
        rows.filter(move |row| row.holder == side).map(|row| &row.contact)
    }

    /// Visits each contact whose last known place is within a radius, with its distance. It
    /// allocates nothing, but the order is not fixed: it may differ after a load.
    pub fn for_each_contact_near(
        &self,
        centre: impl Into<Place>,
        radius: f64,
        mut visit: impl FnMut(&'a Contact, f64),
    ) {
        let (contacts, mut work) = (&self.world.state.knowledge.contacts, SEARCH_WORK);
        contacts.for_each_within(self.side, centre.into(), radius, |contact, distance| {
            work += 1;
            visit(contact, distance);
        });
        self.senses.spend(work);
    }

    /// The contacts whose last known places are within a radius, nearest first, and in the order of
    /// their targets among equals.
    pub fn contacts_near(&self, centre: impl Into<Place>, radius: f64) -> Vec<&'a Contact> {
        let mut found = Vec::new();
        self.for_each_contact_near(centre, radius, |contact, distance| {
            found.push((distance, contact))
        });
        found.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.target.cmp(&b.1.target)));
        found.into_iter().map(|(_, contact)| contact).collect()
    }

    /// Who the side believes holds a site. It learns of a capture at once if it or a friend won or
    /// lost the site, and otherwise when one of its groups is near.
    pub fn site_owner(&self, site: SiteId) -> Option<SideId> {
        let stale = self.world.state.knowledge.stale_owners.get(&(site, self.side));
        stale.copied().unwrap_or_else(|| self.world.site(site)?.owner())
    }

    /// A site, as the side knows it.
    pub fn site(&self, id: SiteId) -> Option<KnownSite<'a>> {
        let site = self.world.site(id)?;
        let (name, kind, place, radius) = (site.name(), site.kind(), site.place(), site.radius());
        Some(KnownSite { id, name, kind, place, radius, owner: self.site_owner(id) })
    }

    /// Every site, as the side knows it.
    pub fn sites(&self) -> impl Iterator<Item = KnownSite<'a>> {
        self.world.sites().filter_map(|site| self.site(site.id()))
    }

    /// How a fight of some of its own or its friends' groups against some contacts would go, by
    /// what was seen of those. One that has only been heard is taken for a squad of riflemen.
    pub fn forecast(&self, ours: &[GroupId], theirs: &[&Contact]) -> Option<Forecast> {
        ours.iter().try_for_each(|id| self.group(*id).map(drop))?;
        let site = theirs.first().and_then(|first| self.world.site_at(first.place));
        let owner = site.and_then(|site| self.site_owner(site.id()));
        let defends = owner.is_some() && owner == theirs.first()?.side;
        self.senses.forecast_against(ours, theirs, defends)
    }
}
