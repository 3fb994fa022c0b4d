//! A flat world with no fights, and stock behaviour run on it as the runtime runs it.

use alife_behaviour::{Behaviour, Stock};
use alife_core::Chance;
use alife_world::*;

pub(crate) struct Flat;

impl Senses for Flat {}

pub(crate) struct Field {
    pub world: World,
    pub stock: Stock,
    pub pending: Commands,
    pub refused: Vec<Error>,
    pub log: Vec<Event>,
}

pub(crate) fn definition(sites: &[SiteDefinition]) -> Definition {
    let mut definition = Definition::default();
    definition.maps.push(MapDefinition::new("plain", [20_000.0, 20_000.0]));
    definition.sides.push(SideDefinition::new("blue").enemy("red"));
    definition.sides.extend(["red", "green"].map(SideDefinition::new));
    definition.factions.push(FactionDefinition::new("militia", "blue"));
    definition.sites.extend_from_slice(sites);
    definition
}

pub(crate) fn site(name: &str, x: f64) -> SiteDefinition {
    SiteDefinition::new(name, [x, 5000.0])
}

impl Field {
    pub(crate) fn new(sites: &[SiteDefinition]) -> Self {
        let world = World::new(&definition(sites)).unwrap();
        let (stock, pending) = (Stock::new(), Commands::default());
        Self { world, stock, pending, refused: Vec::new(), log: Vec::new() }
    }

    pub(crate) fn add(&mut self, template: &str, faction: &str, role: &str, x: f64) -> GroupId {
        let group = NewGroup::new(template, faction, [x, 5000.0]);
        let group = if role.is_empty() { group } else { group.role(role) };
        self.world.edit().add_group(group).unwrap()
    }

    pub(crate) fn squad(&mut self, faction: &str, role: &str, x: f64) -> GroupId {
        self.add("rifle-squad", faction, role, x)
    }

    pub(crate) fn tick(&mut self) {
        let controller = Controller::stock(Stock::NAME);
        for command in self.pending.drain() {
            self.refused.extend(self.world.edit_as(&controller).apply(command).err());
        }
        self.world.advance(Span::from_millis(250));
        let events: Vec<_> = self.world.drain_events().collect();
        self.log.extend(events.iter().map(|(_, event)| *event));
        let chance = Chance::new(1);
        self.stock.tick(&View::new(&self.world, &events, &Flat, &chance), &mut self.pending);
    }

    pub(crate) fn run(&mut self, seconds: u64) {
        (0..seconds * 4).for_each(|_| self.tick());
    }

    pub(crate) fn owner(&self, site: &str) -> &str {
        let owner = self.world.site_named(site).unwrap().owner();
        owner.map_or("", |side| self.world.side_name(side))
    }

    pub(crate) fn site(&self, name: &str) -> SiteId {
        self.world.site_named(name).unwrap().id()
    }
}
