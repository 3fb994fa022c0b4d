//! A plain with three sides, and short ways to set things on it.

use alife_world::record::Remap;
use alife_world::*;

pub(crate) const HOME: [f64; 2] = [1000.0, 1000.0];

pub(crate) fn definition() -> Definition {
    let mut definition = Definition::default();
    definition.maps =
        vec![MapDefinition::new("plain", [50_000.0; 2]), MapDefinition::new("cellar", [2000.0; 2])];
    definition.sides = ["blue", "red", "green"].map(SideDefinition::new).into();
    definition.sides[0].enemies.push("red".into());
    definition.factions = vec![FactionDefinition::new("marines", "blue")];
    definition.sites = vec![SiteDefinition::new("mill", [9000.0, 1000.0]).owner("blue")];
    definition
}

pub(crate) fn plain() -> World {
    plain_with(|_| {})
}

pub(crate) fn plain_with(change: impl FnOnce(&mut Definition)) -> World {
    let mut definition = definition();
    change(&mut definition);
    World::new(&definition).unwrap()
}

/// So many metres east of [`HOME`].
pub(crate) fn east(metres: f64) -> [f64; 2] {
    [HOME[0] + metres, HOME[1]]
}

#[track_caller]
pub(crate) fn assert_near(actual: f64, expected: f64, within: f64) {
    assert!((actual - expected).abs() <= within, "{actual} is not within {within} of {expected}");
}

pub(crate) trait Scene {
    fn world(&self) -> &World;
    fn world_mut(&mut self) -> &mut World;

    fn put(&mut self, template: &str, side: &str, at: impl Into<Pose>) -> GroupId {
        self.world_mut().edit().add_group(NewGroup::new(template, side, at)).unwrap()
    }

    fn blue(&mut self, template: &str) -> GroupId {
        self.put(template, "blue", HOME)
    }

    fn park(&mut self, kind: &str, at: impl Into<Pose>) -> VehicleId {
        self.world_mut().edit().add_vehicle(NewVehicle::new(kind, at)).unwrap()
    }

    fn give(&mut self, group: GroupId, order: Order) -> OrderId {
        self.world_mut().edit().order(group, order).unwrap()
    }

    fn run(&mut self, seconds: u64) {
        self.world_mut().advance(Span::from_secs(seconds));
        assert_eq!(self.world().audit(), Ok(()));
    }

    #[track_caller]
    fn get(&self, group: GroupId) -> Group<'_> {
        self.world().group(group).unwrap()
    }

    /// How far east of [`HOME`] a group is.
    fn easting(&self, group: GroupId) -> f64 {
        self.get(group).place().point.x - HOME[0]
    }

    fn roll_of(&self, group: GroupId) -> Vec<MemberId> {
        self.get(group).members().map(Member::id).collect()
    }

    fn fleet_of(&self, group: GroupId) -> Vec<VehicleId> {
        self.get(group).vehicles().map(Vehicle::id).collect()
    }

    fn mill(&self) -> SiteId {
        self.world().site_named("mill").unwrap().id()
    }

    fn events(&mut self) -> Vec<Event> {
        self.world_mut().drain_events().map(|(_, event)| event).collect()
    }

    /// The orders that have ended since the events were last read.
    fn endings(&mut self) -> Vec<(OrderId, Outcome)> {
        let ended = |event| match event {
            Event::OrderEnded { order, outcome, .. } => Some((order, outcome)),
            _ => None,
        };
        self.events().into_iter().filter_map(ended).collect()
    }

    /// The world after the game was closed and opened again.
    fn restarted(&self) -> World {
        let bytes = postcard::to_allocvec(&self.world().durable_record()).unwrap();
        let record = postcard::from_bytes(&bytes).unwrap();
        self.world().restore(&record, None, &Remap::default()).unwrap()
    }
}

impl Scene for World {
    fn world(&self) -> &World {
        self
    }

    fn world_mut(&mut self) -> &mut World {
        self
    }
}
