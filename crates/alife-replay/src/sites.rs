//! Sites: who held each when, who was believed to, and what it had.

use std::collections::BTreeMap;

use alife_runtime::world::record::SiteOutline;
use alife_runtime::world::{self, SideId};
use alife_runtime::{Runtime, SiteId};
use alife_trade::Trade;
use serde::{Serialize, Serializer};

use crate::Frame;
use crate::changes::Changes;
use crate::track::{Spot, spot};

/// One survey reads the stores of at most so many sites, in turn.
const MOST_SURVEYED: usize = 100;
/// The most goods that are kept of one site.
const MOST_GOODS: usize = 32;

#[derive(Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
struct Stores {
    stock: Vec<(String, u64)>,
    /// Each good, with what the site offers for one and what it asks.
    prices: Vec<(String, f64, f64)>,
    people: u32,
}

#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct Site {
    id: u64,
    name: String,
    kind: String,
    at: Spot,
    radius: f64,
    owners: Changes<Option<usize>>,
    /// Each side that is wrong about the owner, and who it believes that to be.
    mistaken: Changes<Vec<(usize, Option<usize>)>>,
    has_fallen: Changes<bool>,
    is_short: Changes<bool>,
    stores: Changes<Stores>,
    last: Frame,
}

#[derive(Debug, Default)]
pub(crate) struct Sites {
    all: BTreeMap<SiteId, Site>,
    /// How many have been surveyed.
    surveyed: usize,
}

impl Sites {
    pub(crate) fn sample(&mut self, runtime: &Runtime, frame: Frame) {
        let world = runtime.world();
        let knowing = world.sides().filter(|side| world.keeps_contacts(*side));
        let views: Vec<_> =
            knowing.filter_map(|side| runtime.side_view(world.side_name(side)).ok()).collect();
        for site in world.sites() {
            let (id, owner) = (site.id(), site.owner().map(SideId::index));
            let record = self.all.entry(id).or_insert_with(|| {
                let (name, kind) = (site.name().into(), site.kind().into());
                let (at, radius) = (spot(site.place()), site.radius().round());
                let mut record = Site { id: id.get(), name, kind, at, radius, ..Site::default() };
                record.stores.note(frame, Stores::of(runtime, site));
                record
            });
            let beliefs =
                views.iter().map(|it| (it.side().index(), it.site_owner(id).map(SideId::index)));
            record.mistaken.note(frame, beliefs.filter(|(_, belief)| *belief != owner).collect());
            record.owners.note(frame, owner);
            let town = runtime.outbreak().and_then(|outbreak| outbreak.town(id.get()));
            record.has_fallen.note(frame, town.is_some_and(|town| town.fallen().is_some()));
            record.is_short.note(frame, site.is_short());
            record.last = frame;
        }
    }

    /// Reads the stores of the next few sites, or of all.
    pub(crate) fn survey(&mut self, runtime: &Runtime, frame: Frame, is_whole: bool) {
        let count = self.all.len();
        let (first, most) = (self.surveyed, if is_whole { count } else { MOST_SURVEYED });
        for (id, record) in self.all.iter_mut().skip(if is_whole { 0 } else { first }).take(most) {
            if let Some(site) = runtime.world().site(*id) {
                record.stores.note(frame, Stores::of(runtime, site));
            }
        }
        self.surveyed = Some(first + most).filter(|next| *next < count).unwrap_or(0);
    }

    pub(crate) fn add_saved(&mut self, site: &SiteOutline<'_>, owner: Option<usize>) {
        let (name, kind) = (site.name.into(), site.kind.into());
        let (at, radius) = (spot(site.place), site.radius.round());
        let mut record = Site { id: site.id.get(), name, kind, at, radius, ..Site::default() };
        record.owners.note(0, owner);
        let stock = site.stock.iter().map(|(good, count)| ((*good).into(), *count)).collect();
        record.stores.note(0, Stores { stock, ..Stores::default() });
        self.all.insert(site.id, record);
    }

    pub(crate) fn forget(&mut self, frames: Frame) {
        self.all.retain(|_, site| site.last >= frames);
        for site in self.all.values_mut() {
            site.last -= frames;
            site.owners.forget(frames);
            site.mistaken.forget(frames);
            site.has_fallen.forget(frames);
            site.is_short.forget(frames);
            site.stores.forget(frames);
        }
    }
}

impl Stores {
    fn of(runtime: &Runtime, site: world::Site<'_>) -> Self {
        let (world, tenths) = (runtime.world(), |price: f64| (price * 10.0).round() / 10.0);
        let stock = world.goods(site.id()).map(|(good, count)| (good.into(), count));
        let prices = runtime.behaviour::<Trade>().map(|trade| trade.prices(world, site.id()));
        let prices =
            prices.into_iter().flatten().map(|it| (it.good, tenths(it.buying), tenths(it.selling)));
        Self {
            stock: stock.take(MOST_GOODS).collect(),
            prices: prices.take(MOST_GOODS).collect(),
            people: site.population(),
        }
    }
}

impl Serialize for Sites {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.all.values())
    }
}
