//! Finding what is near a place, or passes a filter.

use alloc::vec::Vec;

use alife_core::{GroupId, Place, VehicleId};

use super::World;
use crate::goods::Loot;
use crate::view::{Filter, Group, Site, Vehicle};

/// How far a driven vehicle is looked for from its group, in metres.
const LONGEST_COLUMN: f64 = 1000.0;

impl World {
    /// Every group that the filter wants, anywhere. It reads them all.
    pub fn groups_where<'a>(&'a self, filter: &'a Filter) -> impl Iterator<Item = Group<'a>> {
        self.groups().filter(|group| filter.accepts(*group))
    }

    /// Visits each wanted group within a radius, with its distance. It allocates nothing, but the
    /// order is not fixed: it may differ after a load.
    pub fn for_each_group_within<'a>(
        &'a self,
        centre: impl Into<Place>,
        radius: f64,
        filter: &Filter,
        mut visit: impl FnMut(Group<'a>, f64),
    ) {
        let by_side_alone = *filter == Filter::sides(filter.sides);
        self.state.for_each_group_within(centre.into(), radius, filter.sides, |key, distance| {
            let group = Group { state: &self.state, key };
            if by_side_alone || filter.accepts_whatever_the_side(group) {
                visit(group, distance);
            }
        });
    }

    /// Whether `test` holds for any wanted group within a radius. It reads no more after the first.
    pub fn any_group_within<'a>(
        &'a self,
        centre: impl Into<Place>,
        radius: f64,
        filter: &Filter,
        test: impl Fn(Group<'a>) -> bool,
    ) -> bool {
        let (centre, mut found) = (centre.into(), false);
        let passes = |group: Group<'a>| {
            group.place().distance(centre) <= radius && filter.accepts(group) && test(group)
        };
        self.state.index.for_each_candidate(centre, radius, filter.sides, |key| {
            found = found || passes(Group { state: &self.state, key })
        });
        found
    }

    /// The wanted groups within a radius, nearest first, and by id among equals.
    pub fn groups_within(
        &self,
        centre: impl Into<Place>,
        radius: f64,
        filter: &Filter,
    ) -> Vec<GroupId> {
        let mut found = Vec::new();
        self.for_each_group_within(centre, radius, filter, |group, distance| {
            found.push((distance, group.id()))
        });
        nearest_first(found)
    }

    /// The nearest wanted group within a radius; the lowest id among equals.
    pub fn nearest_group(
        &self,
        centre: impl Into<Place>,
        radius: f64,
        filter: &Filter,
    ) -> Option<Group<'_>> {
        let (centre, mut best, mut tried) = (centre.into(), None::<(f64, GroupId)>, 0.0);
        // Widening by steps keeps a near answer cheap under a generous radius.
        while best.is_none() && tried <= radius.min(2e7) {
            tried = tried * 4.0 + 250.0;
            self.for_each_group_within(centre, tried.min(radius), filter, |group, distance| {
                let seen = (distance, group.id());
                if best.is_none_or(|best| seen < best) {
                    best = Some(seen);
                }
            });
        }
        self.group(best?.1)
    }

    /// Visits each vehicle within a radius that no group drives, with its distance, in no fixed
    /// order.
    pub fn for_each_parked_within<'a>(
        &'a self,
        centre: impl Into<Place>,
        radius: f64,
        mut visit: impl FnMut(Vehicle<'a>, f64),
    ) {
        let centre = centre.into();
        self.state.index.for_each_parked_candidate(centre, radius, |key| {
            let vehicle = Vehicle { state: &self.state, key };
            let distance = vehicle.pose().place.distance(centre);
            if distance <= radius {
                visit(vehicle, distance);
            }
        });
    }

    /// The vehicles within a radius, driven or not, nearest first.
    pub fn vehicles_within(&self, centre: impl Into<Place>, radius: f64) -> Vec<VehicleId> {
        let (centre, mut found) = (centre.into(), Vec::new());
        self.for_each_parked_within(centre, radius, |vehicle, distance| {
            found.push((distance, vehicle.id()))
        });
        self.for_each_group_within(
            centre,
            radius + LONGEST_COLUMN,
            &Filter::default(),
            |group, _| {
                let distances = group.vehicles().map(|v| (v.pose().place.distance(centre), v.id()));
                found.extend(distances.filter(|(distance, _)| *distance <= radius));
            },
        );
        nearest_first(found)
    }

    /// Every aircraft, flying or not.
    pub fn aircraft(&self) -> impl Iterator<Item = Vehicle<'_>> {
        self.state.roster.aircraft.iter().filter_map(|id| self.vehicle(*id))
    }

    /// Every vehicle that shoots at aircraft.
    pub fn anti_air(&self) -> impl Iterator<Item = Vehicle<'_>> {
        self.state.roster.anti_air.iter().filter_map(|id| self.vehicle(*id))
    }

    /// Visits each site whose centre is within a radius, with its distance, in no fixed order.
    pub fn for_each_site_within<'a>(
        &'a self,
        centre: impl Into<Place>,
        radius: f64,
        mut visit: impl FnMut(Site<'a>, f64),
    ) {
        let state = &self.state;
        state.sites.for_each_within(centre.into(), radius, |key, distance| {
            visit(Site { state, key }, distance)
        });
    }

    /// The nearest site within a radius that `wanted` accepts; the lowest id among equals.
    pub fn nearest_site<'a>(
        &'a self,
        centre: impl Into<Place>,
        radius: f64,
        mut wanted: impl FnMut(Site<'a>) -> bool,
    ) -> Option<Site<'a>> {
        let state = &self.state;
        let key = state.sites.nearest(centre.into(), radius, |key| wanted(Site { state, key }))?;
        Some(Site { state, key })
    }

    /// The site that a place is in; the nearest, if several overlap.
    pub fn site_at(&self, place: impl Into<Place>) -> Option<Site<'_>> {
        self.state.sites.containing(place.into()).map(|key| Site { state: &self.state, key })
    }

    /// The loot within a radius, nearest first, and by holder among equals.
    pub fn loot_within(&self, centre: impl Into<Place>, radius: f64) -> Vec<Loot> {
        self.state.loot.within(centre.into(), radius)
    }
}

fn nearest_first<T: Ord>(mut found: Vec<(f64, T)>) -> Vec<T> {
    found.sort_unstable_by(|one, other| one.0.total_cmp(&other.0).then(one.1.cmp(&other.1)));
    found.into_iter().map(|(_, id)| id).collect()
}
