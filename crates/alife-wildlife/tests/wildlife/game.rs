//! A small world with wildlife, a host that says yes, and the events that it has given.

use alife_runtime::world::Group;
use alife_runtime::*;
use alife_wildlife::{Forage, Population, Species, Wildlife};

pub(crate) fn deer() -> Species {
    Species::new("deer")
}

pub(crate) fn wolf() -> Species {
    Species::new("wolf").eats(["deer"])
}

pub(crate) fn tuned(species: Species, settings: &[(&str, &str)]) -> Species {
    settings.iter().fold(species, |species, (key, value)| species.with(key, value).unwrap())
}

/// Open ground with so many metres to a side.
pub(crate) fn plain(side: f64) -> Map {
    Map::open(side, side)
}

/// A world with the sides `animals` and `people`. Long ticks keep days of play quick.
pub(crate) fn builder(map: impl Into<Map>, species: &[Species]) -> RuntimeBuilder {
    let mut settings = RuntimeSettings::default();
    settings.time.tick = Span::from_secs(1);
    settings.spawn.radius = 300.0;
    Runtime::builder()
        .settings(settings)
        .map("land", map.into())
        .side(SideDefinition::new("animals"))
        .side(SideDefinition::new("people"))
        .behaviour(Wildlife::new(species.to_vec()))
}

pub(crate) struct Game {
    pub(crate) runtime: Runtime,
    messages: Vec<Message>,
}

impl Game {
    pub(crate) fn new(map: impl Into<Map>, species: &[Species]) -> Self {
        Self::of(builder(map, species))
    }

    pub(crate) fn of(builder: RuntimeBuilder) -> Self {
        Self { runtime: builder.build().unwrap(), messages: Vec::new() }
    }

    pub(crate) fn world(&self) -> &World {
        self.runtime.world()
    }

    pub(crate) fn put(&mut self, template: &str, at: [f64; 2]) -> GroupId {
        self.runtime.edit().add_group(NewGroup::new(template, "animals", at)).unwrap()
    }

    /// Places herds by chance all over the map.
    pub(crate) fn spread(&mut self, template: &str, herds: usize) {
        let mut chance = Chance::new(self.runtime.seed()).purpose(template);
        let size = self.world().maps()[0].size;
        for _ in 0..herds {
            self.put(template, size.map(|side| chance.range(0.0, side)));
        }
    }

    pub(crate) fn minutes(&mut self, minutes: u64) {
        for _ in 0..minutes {
            self.runtime.advance(Span::from_mins(1));
            while let Some(request) = self.runtime.poll_request() {
                if let Some(ticket) = request.ticket() {
                    _ = self.runtime.answer(ticket, Answer::Done);
                }
            }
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

    pub(crate) fn days(&mut self, days: u64) {
        self.hours(days * 24);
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
        panic!("it did not happen in {hours} h: {:#?}", self.wildlife().populations(self.world()));
    }

    pub(crate) fn news<T: MessageType>(&self) -> Vec<T> {
        self.messages.iter().filter_map(|message| message.read().ok()).collect()
    }

    pub(crate) fn wildlife(&self) -> &Wildlife {
        self.runtime.behaviour().unwrap()
    }

    pub(crate) fn population(&self, species: &str) -> Population {
        let mut all = self.wildlife().populations(self.world()).into_iter();
        all.find(|it| it.species == species).unwrap()
    }

    pub(crate) fn animals(&self, species: &str) -> u64 {
        self.population(species).animals
    }

    pub(crate) fn herds(&self, template: &str) -> Vec<Group<'_>> {
        self.world().groups().filter(|group| group.template() == template).collect()
    }

    pub(crate) fn forage(&self, at: [f64; 2], radius: f64) -> Forage {
        self.wildlife().forage(self.world(), &self.runtime.senses(), at.into(), radius).unwrap()
    }

    pub(crate) fn place(&self, group: GroupId) -> Point {
        self.world().group(group).unwrap().place().point
    }

    pub(crate) fn doing(&self, group: GroupId) -> String {
        self.wildlife().explain(self.world(), group).unwrap_or_default()
    }

    pub(crate) fn counter(&self, name: &str) -> u64 {
        let name = format!("wildlife.{name}");
        self.runtime.behaviour_counters().find(|(key, _)| *key == name).unwrap().1
    }

    /// Has a player kill every animal of these herds.
    pub(crate) fn shoot(&mut self, herds: &[GroupId]) {
        let player = Entity::from(self.runtime.edit().join_player("Ann").unwrap());
        let members = herds.iter().flat_map(|herd| self.world().group(*herd).unwrap().members());
        for member in members.map(|member| member.id()).collect::<Vec<_>>() {
            self.runtime.edit().kill(member, player).unwrap();
        }
    }

    pub(crate) fn stand_at(&mut self, at: [f64; 2]) {
        let id = ObserverId::new(1).unwrap();
        self.runtime.observe(Observer::new(id, ObserverKind::Foot, at)).unwrap();
    }
}
