//! Finding sites and ways, with results that do not depend on the order of a query's visits.

use alloc::vec::Vec;

use alife_world::{Group, Place, Site};

use crate::desk::Scene;

/// A search for a site widens until it has this many to choose from.
const ENOUGH_SITES: usize = 8;
const FIRST_RADIUS: f64 = 2000.0;

impl<'a> Scene<'a> {
    /// Ground near a place that the group has a way to.
    pub(crate) fn way_to(&self, group: Group<'_>, place: Place, within: f64) -> Option<Place> {
        let ground = self.senses.standing_near(group.mode(), place, within)?;
        self.senses.can_reach(group.id(), ground).then_some(ground)
    }

    /// A spot well inside a site that the group has a way to. Each group picks its own.
    pub(crate) fn spot_in(&self, group: Group<'_>, site: Site<'_>) -> Option<Place> {
        let (centre, radius) = (site.place(), site.radius());
        let point = self.rolls("spot", group.id().get()).point_within(centre.point, radius * 0.5);
        self.way_to(group, Place::new(centre.map, point), radius * 0.4)
            .or_else(|| self.way_to(group, centre, radius * 0.9))
    }

    /// The cheapest of the nearer sites that the group can get into, on its map or through one gate.
    /// `cost` is given a site and its distance, and refuses it with `None`.
    pub(crate) fn best_site(
        &self,
        group: Group<'_>,
        range: f64,
        cost: impl Fn(Site<'a>, f64) -> Option<f64>,
    ) -> Option<(Site<'a>, Place)> {
        let (here, mut radius) = (group.place(), FIRST_RADIUS.min(range));
        let mut found = Vec::new();
        loop {
            let mut gather = |from: Place, behind: f64| {
                self.world.for_each_site_within(from, radius - behind, |site, distance| {
                    found.extend(cost(site, behind + distance).map(|cost| (cost, site)));
                });
            };
            gather(here, 0.0);
            self.senses.exits(here, radius, &mut gather);
            if found.len() >= ENOUGH_SITES || radius >= range {
                found.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.id().cmp(&b.1.id())));
                let mut sites = found.iter().map(|(_, site)| *site);
                let best = sites.find_map(|site| Some((site, self.spot_in(group, site)?)));
                if best.is_some() || radius >= range {
                    return best;
                }
            }
            found.clear();
            radius = (radius * 2.0).min(range);
        }
    }
}

pub(crate) fn is_inside(group: Group<'_>, site: Site<'_>) -> bool {
    group.place().distance(site.place()) <= site.radius()
}
