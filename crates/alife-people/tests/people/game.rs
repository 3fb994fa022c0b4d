//! A valley with a town, an inn behind a door, and a mill.

use alife_people::{People, Routine, Timetable};
use alife_runtime::world::{Group, Site};
use alife_runtime::*;

pub(crate) const HOME: [f64; 2] = [1000.0, 1000.0];
pub(crate) const TOWN: [f64; 2] = [2000.0, 1000.0];
pub(crate) const MILL: [f64; 2] = [1000.0, 3000.0];
pub(crate) const FAR_AWAY: [f64; 2] = [7000.0, 7000.0];

pub(crate) fn miller() -> Timetable {
    Timetable::new("miller")
        .entry(Span::from_hours(22), "home", "sleeping")
        .entry(Span::from_hours(8), "Mill", "working")
        .entry(Span::from_hours(18), "inn", "drinking")
}

/// It is 02:00, and `Town` has so many people. Long ticks keep days of play quick.
pub(crate) fn builder(population: u32, timetables: Vec<Timetable>) -> RuntimeBuilder {
    let mut settings = RuntimeSettings::default();
    settings.time.tick = Span::from_secs(1);
    settings.world.calendar.start = Span::from_hours(2);
    let mut town = SiteDefinition::new("Town", TOWN).owner("blue");
    town.population = population;
    let mut inn = SiteDefinition::new("The Swan", [10.0, 10.0]);
    (inn.map, inn.kind, inn.radius) = (Some("inside".into()), "inn".into(), 10.0);
    let hall = Place::new(MapId::new(2).unwrap(), [2.0, 2.0]);
    Runtime::builder()
        .settings(settings)
        .map("valley", Map::open(8000.0, 8000.0))
        .map("inside", Map::places([[2.0, 2.0], [10.0, 2.0], [10.0, 20.0]], [[0, 1], [1, 2]]))
        .gate(Gate::new(TOWN, hall, Span::from_secs(5)))
        .side(SideDefinition::new("blue").enemy("red"))
        .side(SideDefinition::new("red"))
        .side(SideDefinition::new("locals"))
        .site(town)
        .site(inn)
        .site(SiteDefinition::new("Mill", MILL))
        .behaviour(People::new(timetables))
}

pub(crate) struct Game {
    pub(crate) runtime: Runtime,
    messages: Vec<Message>,
}

impl Game {
    pub(crate) fn new(population: u32) -> Self {
        Self::of(builder(population, vec![miller()]))
    }

    pub(crate) fn of(builder: RuntimeBuilder) -> Self {
        Self { runtime: builder.build().unwrap(), messages: Vec::new() }
    }

    pub(crate) fn world(&self) -> &World {
        self.runtime.world()
    }

    pub(crate) fn put(&mut self, template: &str, side: &str, at: [f64; 2]) -> GroupId {
        self.runtime.edit().add_group(NewGroup::new(template, side, at)).unwrap()
    }

    pub(crate) fn put_miller(&mut self) -> GroupId {
        self.runtime
            .edit()
            .add_group(NewGroup::new("civilians", "locals", HOME).role("miller"))
            .unwrap()
    }

    pub(crate) fn seconds(&mut self, seconds: u64) {
        for _ in 0..seconds {
            self.runtime.advance(Span::from_secs(1));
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

    pub(crate) fn minutes(&mut self, minutes: u64) {
        self.seconds(minutes * 60);
    }

    /// Runs until the calendar shows this hour and minute.
    pub(crate) fn until(&mut self, hour: u64, minute: u64) {
        let wanted = (hour * 60 + minute) * 60;
        let rate = self.world().settings().calendar.rate as u64;
        let now = self.world().time_of_day().as_micros() / 1_000_000;
        self.seconds(((wanted + 86_400 - now) % 86_400).div_ceil(rate));
    }

    pub(crate) fn news<T: MessageType>(&self) -> Vec<T> {
        self.messages.iter().filter_map(|message| message.read().ok()).collect()
    }

    pub(crate) fn people(&self) -> &People {
        self.runtime.behaviour().unwrap()
    }

    pub(crate) fn routine(&self, group: GroupId) -> Routine {
        self.people().routine(self.world(), group).unwrap()
    }

    pub(crate) fn place(&self, group: GroupId) -> Place {
        self.world().group(group).unwrap().place()
    }

    /// The name of the site that a group is in, or `home`, or else nothing.
    pub(crate) fn whereabouts(&self, group: GroupId) -> &str {
        match self.world().site_at(self.place(group)) {
            _ if self.place(group) == self.routine(group).home => "home",
            Some(site) => site.name(),
            None => "",
        }
    }

    pub(crate) fn town(&self) -> Site<'_> {
        self.world().site_named("Town").unwrap()
    }

    pub(crate) fn townsfolk(&self) -> Vec<Group<'_>> {
        self.world().groups().filter(|group| group.role() == Some("townsfolk")).collect()
    }

    /// How many of the town's people are at home, and how many are out.
    pub(crate) fn heads(&self) -> (u32, u32) {
        (self.town().population(), self.people().drawn_from(self.world(), self.town().id()))
    }

    pub(crate) fn attitude(&self, side: &str) -> f64 {
        self.town().attitude(self.world().side_named(side).unwrap())
    }

    pub(crate) fn stand_at(&mut self, at: impl Into<Pose>) {
        let id = ObserverId::new(1).unwrap();
        self.runtime.observe(Observer::new(id, ObserverKind::Foot, at)).unwrap();
    }
}
