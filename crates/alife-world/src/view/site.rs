use super::view;
use crate::sites::SiteRow;
use crate::storage::Key;
use crate::travel::anchor_of;
use crate::{Place, SideId, World, WorldTime};

view! {
    /// A site as it is now.
    Site: SiteRow, SiteId, site, sites
}

impl<'a> Site<'a> {
    /// Its name.
    pub fn name(self) -> &'a str {
        &self.row().name
    }

    /// What it is, in the host's words.
    pub fn kind(self) -> &'a str {
        &self.row().kind
    }

    /// Its centre.
    pub fn place(self) -> Place {
        self.row().place
    }

    /// Its radius in metres.
    pub fn radius(self) -> f64 {
        self.row().radius
    }

    /// The side that holds it.
    pub fn owner(self) -> Option<SideId> {
        self.row().owner
    }

    /// When it last changed hands, or was added.
    pub fn owned_since(self) -> WorldTime {
        self.row().owned_since
    }

    /// Whether it came from the definition, rather than from a command.
    pub(crate) fn is_defined(self) -> bool {
        self.row().defined
    }
}

impl World {
    /// The site with this name.
    pub fn site_named(&self, name: &str) -> Option<Site<'_>> {
        self.site(*self.site_names.get(name)?)
    }

    /// Visits each site whose centre is within a radius, with its distance, in no fixed order.
    pub fn for_each_site_within<'a>(
        &'a self,
        centre: impl Into<Place>,
        radius: f64,
        mut visit: impl FnMut(Site<'a>, f64),
    ) {
        let centre = centre.into();
        let Some(map) = self.maps.get(centre.map.index()) else { return };
        map.sites.for_each_within(anchor_of(centre.point), radius as f32 + 2.0, u32::MAX, |slot| {
            let site = Site { world: self, key: Key::at(slot) };
            let distance = site.place().distance(centre);
            if distance <= radius {
                visit(site, distance);
            }
        });
    }

    /// The nearest site within a radius that `wanted` accepts; the lowest id among equals.
    pub fn nearest_site<'a>(
        &'a self,
        centre: impl Into<Place>,
        radius: f64,
        mut wanted: impl FnMut(Site<'a>) -> bool,
    ) -> Option<Site<'a>> {
        let mut best: Option<(f64, Site<'a>)> = None;
        self.for_each_site_within(centre, radius, |site, distance| {
            if best.is_none_or(|(least, other)| (distance, site.id()) < (least, other.id()))
                && wanted(site)
            {
                best = Some((distance, site));
            }
        });
        best.map(|(_, site)| site)
    }

    /// The site that a place is in; the nearest, if several overlap.
    pub fn site_at(&self, place: impl Into<Place>) -> Option<Site<'_>> {
        let place = place.into();
        self.nearest_site(place, self.widest_site, |site| {
            site.place().distance(place) <= site.radius()
        })
    }
}
