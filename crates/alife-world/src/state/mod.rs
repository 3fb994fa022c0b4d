//! All of a world's parts, and the questions that take more than one of them to answer.
//!
//! Each part owns its state and knows nothing of this module. Whatever changes more than one part
//! is a function in `mechanics`.

mod cargo;
mod checks;
mod flight;
mod ordnance;
mod positions;
mod speeds;
mod weapons;

use alloc::collections::BTreeMap;
use alloc::sync::Arc;
use alloc::vec::Vec;

use alife_core::settings::Settings;
use alife_core::{GroupId, SiteId, Span, WorldTime};
pub(crate) use ordnance::{Aim, Delivery};

use crate::attachments::Attachments;
use crate::calendar::Calendar;
use crate::contacts::Knowledge;
use crate::content::Catalogue;
use crate::economy::Economies;
use crate::entity::SideId;
use crate::error::Error;
use crate::event::Event;
use crate::goods::{Goods, LootTable};
use crate::inhabitants::Inhabitants;
use crate::jobs::Board;
use crate::orders::{Controller, OrderWork};
use crate::relations::{Attitude, Relations};
use crate::roster::{GroupKey, PlayerKey, Roster};
use crate::settings::WorldSettings;
use crate::sites::Sites;
use crate::storage::{Expiring, Table};
use crate::travel::{Meetings, Schedule, SpatialIndex};
use crate::zones::{Ban, Zone, Zones};

#[derive(Debug, Clone)]
pub(crate) struct State {
    pub(crate) now: WorldTime,
    pub(crate) settings: WorldSettings,
    pub(crate) catalogue: Arc<Catalogue>,
    pub(crate) calendar: Calendar,
    pub(crate) relations: Relations,
    pub(crate) knowledge: Knowledge,
    pub(crate) roster: Roster,
    pub(crate) sites: Sites,
    pub(crate) zones: Zones,
    pub(crate) attachments: Attachments,
    pub(crate) goods: Goods,
    pub(crate) loot: LootTable,
    pub(crate) economies: Economies,
    pub(crate) inhabitants: BTreeMap<SiteId, Inhabitants>,
    pub(crate) orders: OrderWork,
    pub(crate) jobs: Board,
    /// Who has leased each group, and until when.
    pub(crate) leases: Expiring<GroupId, Controller>,
    /// Until when each group is kept out of virtual fights.
    pub(crate) truces: Expiring<GroupId>,
    /// What has happened and has not been taken out yet.
    pub(crate) events: Vec<(WorldTime, Event)>,

    // These follow from the rest, and a load rebuilds them.
    pub(crate) index: SpatialIndex,
    pub(crate) schedule: Schedule,
    pub(crate) meetings: Meetings,
    /// The aircraft that cannot hover and may have been halted since time last passed, and since when.
    pub(crate) halted_aircraft: BTreeMap<GroupId, WorldTime>,
    pub(crate) legs_finished: u64,
}

impl State {
    /// A world with nothing in it.
    pub(crate) fn new(catalogue: Arc<Catalogue>, settings: WorldSettings) -> Result<Self, Error> {
        settings.validate()?;
        let mut state = Self {
            now: WorldTime::ZERO,
            calendar: Calendar::new(
                WorldTime::ZERO,
                settings.calendar.start,
                settings.calendar.rate,
            ),
            index: SpatialIndex::new(catalogue.maps.entries())?,
            relations: Relations::new(&catalogue)?,
            roster: Roster::new(Arc::clone(&catalogue)),
            sites: Sites::new(Table::default(), catalogue.maps.entries())?,
            zones: Zones::default(),
            knowledge: Knowledge::default(),
            attachments: Attachments::default(),
            goods: Goods::default(),
            loot: LootTable::default(),
            economies: Economies::default(),
            inhabitants: BTreeMap::new(),
            orders: OrderWork::default(),
            jobs: Board::default(),
            leases: Expiring::default(),
            truces: Expiring::default(),
            events: Vec::new(),
            schedule: Schedule::default(),
            meetings: Meetings::default(),
            halted_aircraft: BTreeMap::new(),
            legs_finished: 0,
            settings,
            catalogue,
        };
        state.update_meeting_ranges();
        Ok(state)
    }

    /// Records that something has happened now.
    pub(crate) fn emit(&mut self, event: Event) {
        self.knowledge.note_event(&event);
        self.events.push((self.now, event));
    }

    /// Changes a site's inhabitants. A site with no people and no attitudes has no entry.
    pub(crate) fn change_inhabitants(&mut self, site: SiteId, edit: impl FnOnce(&mut Inhabitants)) {
        let inhabitants = self.inhabitants.entry(site).or_default();
        edit(inhabitants);
        if *inhabitants == Inhabitants::default() {
            self.inhabitants.remove(&site);
        }
    }

    /// Calls a function for every group. It is for the rare changes that touch everyone.
    pub(crate) fn for_every_group(&mut self, mut change: impl FnMut(&mut Self, GroupKey)) {
        for key in self.roster.groups.slots() {
            if self.roster.groups.holds(key) {
                change(self, key);
            }
        }
    }

    pub(crate) fn whole_seconds(&self) -> u32 {
        u32::try_from(self.now.as_micros() / 1_000_000).unwrap_or(u32::MAX)
    }

    pub(crate) fn calendar_reading(&self) -> Span {
        self.calendar.reading(self.now)
    }

    pub(crate) fn is_night(&self) -> bool {
        let day = self.settings.calendar.dawn..self.settings.calendar.dusk;
        !day.contains(&self.calendar.time_of_day(self.now))
    }

    /// Works out the meeting ranges for the present settings and time of day.
    pub(crate) fn update_meeting_ranges(&mut self) {
        let is_night = self.is_night();
        self.meetings.update_ranges(
            &mut self.roster.groups,
            &self.catalogue,
            &self.settings,
            is_night,
        );
    }

    pub(crate) fn zones_banning(&self, ban: Ban, side: SideId) -> impl Iterator<Item = &Zone> {
        self.zones.banning(ban, self.catalogue.side_name(side))
    }

    /// How a side regards a player: by their own standing, or else as it regards their side.
    pub(crate) fn standing(&self, player: PlayerKey, with: SideId) -> f64 {
        let row = &self.roster.players[player];
        let of_their_side = || row.side.map_or(0.0, |side| self.relations.grade(with, side));
        row.standing.get(&with).copied().unwrap_or_else(of_their_side)
    }

    pub(crate) fn is_hostile_to_player(&self, player: PlayerKey, side: SideId) -> bool {
        Attitude::of(self.standing(player, side)) == Attitude::Hostile
    }
}
