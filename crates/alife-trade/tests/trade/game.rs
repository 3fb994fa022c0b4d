//! A farm and a town 8 km apart, and the events that they have given.

use alife_runtime::behaviour::{Change, Edit, Shape};
use alife_runtime::world::{Economy, Group};
use alife_runtime::*;
use alife_trade::{Price, Trade};

pub(crate) const FARM: [f64; 2] = [1000.0, 1500.0];
pub(crate) const TOWN: [f64; 2] = [9000.0, 1500.0];

pub(crate) fn site(name: &str, at: [f64; 2], economy: Economy, grain: u64) -> SiteDefinition {
    let mut site = SiteDefinition::new(name, at).with_economy(economy);
    site.stock.insert("grain".into(), grain);
    site
}

pub(crate) fn eats_grain() -> Economy {
    Economy::default().upkeep("grain", 50.0)
}

/// Each has its usual stock of grain. Long ticks keep days of play quick.
pub(crate) fn builder() -> RuntimeBuilder {
    let mut settings = RuntimeSettings::default();
    settings.time.tick = Span::from_secs(1);
    Runtime::builder()
        .settings(settings)
        .map("plain", Map::open(10_000.0, 3000.0))
        .side(SideDefinition::new("traders").enemy("bandits"))
        .side(SideDefinition::new("bandits"))
        .site(site(
            "Farm",
            FARM,
            Economy::default().income("grain", 60.0).storage("grain", 3000),
            720,
        ))
        .site(site("Town", TOWN, eats_grain(), 600))
        .behaviour(Trade::default())
}

pub(crate) struct Game {
    pub(crate) runtime: Runtime,
    messages: Vec<Message>,
}

impl Game {
    pub(crate) fn new() -> Self {
        Self::of(builder())
    }

    pub(crate) fn of(builder: RuntimeBuilder) -> Self {
        Self { runtime: builder.build().unwrap(), messages: Vec::new() }
    }

    pub(crate) fn world(&self) -> &World {
        self.runtime.world()
    }

    pub(crate) fn site(&self, name: &str) -> SiteId {
        self.world().site_named(name).unwrap().id()
    }

    pub(crate) fn put_caravan(&mut self, template: &str) -> GroupId {
        self.runtime
            .edit()
            .add_group(NewGroup::new(template, "traders", FARM).role("trade"))
            .unwrap()
    }

    pub(crate) fn caravans(&self) -> Vec<Group<'_>> {
        self.world().groups().filter(|group| group.role() == Some("trade")).collect()
    }

    pub(crate) fn minutes(&mut self, minutes: u64) {
        for _ in 0..minutes {
            self.runtime.advance(Span::from_mins(1));
            while let Some((_, event)) = self.runtime.poll_event() {
                if let Event::Behaviour { event, .. } = event {
                    self.messages.push(event);
                }
            }
        }
    }

    pub(crate) fn hours(&mut self, hours: u64) {
        self.minutes(hours * 60);
    }

    /// Runs until something holds, which it must within so many hours.
    #[track_caller]
    pub(crate) fn until(&mut self, hours: u64, holds: impl Fn(&Self) -> bool) {
        for _ in 0..hours * 60 {
            if holds(self) {
                return;
            }
            self.minutes(1);
        }
        let doings: Vec<String> = self.caravans().iter().map(|it| self.doing(it.id())).collect();
        panic!("it did not happen in {hours} h: {doings:?}");
    }

    pub(crate) fn news<T: MessageType>(&self) -> Vec<T> {
        self.messages.iter().filter_map(|message| message.read().ok()).collect()
    }

    pub(crate) fn trade(&self) -> &Trade {
        self.runtime.behaviour().unwrap()
    }

    pub(crate) fn grain(&self, site: &str) -> Price {
        let mut prices = self.trade().prices(self.world(), self.site(site)).into_iter();
        prices.find(|it| it.good == "grain").unwrap()
    }

    pub(crate) fn doing(&self, group: GroupId) -> String {
        self.trade().explain(self.world(), group).unwrap_or_default()
    }

    pub(crate) fn counter(&self, name: &str) -> u64 {
        let name = format!("trade.{name}");
        self.runtime.behaviour_counters().find(|(key, _)| *key == name).unwrap().1
    }

    /// Builds or clears a wall right across the map.
    pub(crate) fn wall(&mut self, change: Change) {
        let shape = Shape::circle([5000.0, 1500.0], 1800.0);
        self.runtime.edit_terrain(Edit::new(MapId::FIRST, change, shape)).unwrap();
    }
}
