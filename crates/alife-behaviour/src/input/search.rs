//! Finding groups, sites and ways. No result depends on the order in which a query visits things.

use alloc::collections::BTreeSet;
use alloc::vec;
use alloc::vec::Vec;
use core::cmp::Ordering;

use alife_world::{Ban, Filter, Group, Place, Point, Site};

use super::context::{RuleInput, SearchCost};

/// A search for a site widens until it has this many to choose from.
const ENOUGH_SITES: usize = 8;
/// The radius that a search for a site starts with, in metres.
const FIRST_RADIUS: f64 = 2000.0;
/// Ground within this many metres of a place counts as that place.
const NEAR: f64 = 100.0;
/// How many of the sites in sight a group considers.
const SITES_IN_SIGHT: usize = 4;
/// So many of the cheapest sites are tried for a way in, and then a sample of as many of the rest.
const MOST_TRIED: usize = 32;
/// The most maps from which a group that has found no site looks on through further gates.
const MOST_GATE_SEARCHES: usize = 16;

impl<'a> RuleInput<'a> {
    /// The nearest few groups that `wanted` accepts, with their distances, nearest first.
    pub(crate) fn nearest(
        &self,
        centre: Place,
        radius: f64,
        filter: &Filter,
        most: usize,
        wanted: impl Fn(Group<'a>, f64) -> bool,
    ) -> Vec<(f64, Group<'a>)> {
        let mut best: Vec<(f64, Group<'a>)> = Vec::new();
        self.world.for_each_group_within(centre, radius, filter, |group, distance| {
            let rank = best.partition_point(|(d, other)| (*d, other.id()) < (distance, group.id()));
            if rank < most && wanted(group, distance) {
                best.insert(rank, (distance, group));
                best.truncate(most);
            }
        });
        best
    }

    /// The nearest few sites, nearest first.
    pub(crate) fn nearest_sites(
        &self,
        centre: Place,
        radius: f64,
    ) -> impl Iterator<Item = Site<'a>> {
        let mut found = Vec::new();
        self.world
            .for_each_site_within(centre, radius, |site, distance| found.push((distance, site)));
        found.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.id().cmp(&b.1.id())));
        found.into_iter().take(SITES_IN_SIGHT).map(|(_, site)| site)
    }

    /// Ground at or near a place that the group has a way to.
    pub(crate) fn way_near(&self, group: Group<'_>, place: Place) -> Option<Place> {
        self.way_to(group, place, NEAR)
    }

    fn way_to(&self, group: Group<'_>, place: Place, within: f64) -> Option<Place> {
        let ground = self.senses.standing_near(group.mode(), place, within)?;
        let [width, height] = self.world.maps().get(ground.map.index())?.size;
        let is_on_map =
            (0.0..=width).contains(&ground.point.x) && (0.0..=height).contains(&ground.point.y);
        let is_closed = |place| self.world.forbids(Ban::Entry, group.side(), place);
        let may_enter = || !is_closed(ground) || is_closed(group.place());
        (is_on_map && may_enter() && self.senses.can_reach(group.id(), ground)).then_some(ground)
    }

    /// A spot well inside a site that the group has a way to. Each group picks its own.
    pub(crate) fn spot_in(&self, group: Group<'_>, site: Site<'_>) -> Option<Place> {
        let (centre, radius) = (site.place(), site.radius());
        let point = self.rolls("spot", group.id().get()).point_within(centre.point, radius * 0.5);
        self.way_to(group, Place::new(centre.map, point), radius * 0.4)
            .or_else(|| self.way_to(group, centre, radius * 0.9))
    }

    /// The spots of a lap round the inside of a site that the group has a way to, from the nearest.
    pub(crate) fn lap_of(&self, group: Group<'_>, site: Site<'_>) -> Vec<Place> {
        let (centre, radius) = (site.place(), site.radius());
        let first = centre.point.heading_to(group.place().point);
        let spot = |step: u8| {
            let outwards = Point::from_heading(first + f64::from(step) * 45.0);
            self.way_to(
                group,
                Place::new(centre.map, centre.point + outwards * (radius * 0.7)),
                radius * 0.2,
            )
        };
        (0..8).filter_map(spot).collect()
    }

    /// The ways into maps that lie too many gates away for the senses, with the distance to each.
    fn distant_entrances(&self, here: Place, range: f64) -> Vec<(Place, f64)> {
        let (mut known, mut distant) = (BTreeSet::from([here.map]), Vec::new());
        let mut untried = vec![(here, 0.0)];
        for step in 0..MOST_GATE_SEARCHES {
            let is_more = known.len() < self.world.maps().len();
            let Some((from, travelled)) = untried.pop().filter(|_| is_more) else { break };
            let mut exits = Vec::new();
            self.senses.exits(from, range - travelled, &mut |exit, metres| {
                exits.push((exit, travelled + metres));
            });
            self.search_cost.spend(exits.len() as u32);
            let order = |exit: &(Place, f64)| (exit.1, exit.0.map, exit.0.point.x, exit.0.point.y);
            exits.sort_by(|a, b| order(a).partial_cmp(&order(b)).unwrap_or(Ordering::Equal));
            exits.retain(|(exit, _)| known.insert(exit.map));
            if step > 0 {
                distant.extend(&exits);
            }
            // The farthest is tried first, since the senses have seen least of what lies behind it.
            untried.extend(exits);
        }
        distant
    }

    /// The cheapest of the nearer sites that the group can get into, on its map or through gates.
    /// `cost` is given a site and its distance, and refuses it with `None`.
    pub(crate) fn best_site(
        &self,
        group: Group<'_>,
        range: f64,
        cost: impl Fn(Site<'a>, f64) -> Option<f64>,
    ) -> Option<(Site<'a>, Place)> {
        let (here, mut radius) = (group.place(), FIRST_RADIUS.min(range));
        // The group has been found to have no way into the sites up to this distance.
        let mut ruled_out = f64::NEG_INFINITY;
        loop {
            let is_widest = radius >= range;
            let mut found = Vec::new();
            let mut add_near = |from: Place, travelled: f64| {
                if travelled > 0.0 {
                    self.search_cost.spend(SearchCost::GATE);
                }
                self.for_each_site_beyond(from, travelled, radius, |site, distance| {
                    if distance > ruled_out {
                        found.extend(cost(site, distance).map(|cost| (cost, site)));
                    }
                });
            };
            add_near(here, 0.0);
            self.senses.exits(here, radius, &mut add_near);
            if found.is_empty() && is_widest {
                for (entrance, travelled) in self.distant_entrances(here, range) {
                    self.for_each_site_beyond(entrance, travelled, range, |site, distance| {
                        found.extend(cost(site, distance).map(|cost| (cost, site)));
                    });
                }
            }
            if found.len() >= ENOUGH_SITES || is_widest {
                let best = self.cheapest_with_a_way_in(group, found);
                if best.is_some() || is_widest {
                    return best;
                }
                ruled_out = radius;
            }
            radius = (radius * 2.0).min(range);
        }
    }

    /// Visits each site that is within `range` of a group which has `travelled` so far to get to
    /// `from`, with the whole distance.
    fn for_each_site_beyond(
        &self,
        from: Place,
        travelled: f64,
        range: f64,
        mut visit: impl FnMut(Site<'a>, f64),
    ) {
        self.world.for_each_site_within(from, range - travelled, |site, distance| {
            self.search_cost.spend(1);
            visit(site, travelled + distance);
        });
    }

    /// Tries the cheapest sites for a way in, and then an even sample of the rest.
    fn cheapest_with_a_way_in(
        &self,
        group: Group<'_>,
        mut sites: Vec<(f64, Site<'a>)>,
    ) -> Option<(Site<'a>, Place)> {
        sites.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.id().cmp(&b.1.id())));
        let (cheapest, rest) = sites.split_at(sites.len().min(MOST_TRIED));
        let stride = rest.len().div_ceil(MOST_TRIED).max(1);
        let first = self.rolls("sample", group.id().get()).below(stride as u64) as usize;
        let sample = rest.iter().skip(first).step_by(stride);
        for &(_, site) in cheapest.iter().chain(sample) {
            match self.spot_in(group, site) {
                Some(spot) => return Some((site, spot)),
                None => self.search_cost.spend(SearchCost::NO_WAY_IN),
            }
        }
        None
    }
}
