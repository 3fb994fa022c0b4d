//! A scenario in a stand-in host, with the events that it has given.

use alife_commander::*;
use alife_runtime::world::{Group, Task};
use alife_runtime::*;
use alife_sandbox::Sandbox;
use alife_scenario::Source;

/// Open ground with two sides at war. Blue's commander has these settings.
pub(crate) fn field(commander: &str, tables: &[String]) -> String {
    format!(
        "time.tick = '500ms'\nterrain.open = [14000, 8000]\n\
         side = [{{ name = 'blue', enemies = ['red'] }}, {{ name = 'red' }}]\n\
         [[commander]]\nside = 'blue'\n{commander}\n{}",
        tables.concat()
    )
}

/// A site of a side, or with `""` of nobody.
pub(crate) fn site(name: &str, at: [u32; 2], owner: &str) -> String {
    let owner = if owner.is_empty() { String::new() } else { format!("owner = '{owner}'\n") };
    format!("[[site]]\nname = '{name}'\nat = {at:?}\n{owner}")
}

pub(crate) fn force(side: &str, count: u32, template: &str, around: &str, orders: &str) -> String {
    format!(
        "[[force]]\nside = '{side}'\ncount = {count}\ntemplate = '{template}'\naround = '{around}'\n\
         radius = 20\norders = '{orders}'\n"
    )
}

/// Blue's squads under its commander, and red's that stay put.
pub(crate) fn blue(count: u32, around: &str) -> String {
    force("blue", count, "rifle-squad", around, "command")
}

pub(crate) fn red(count: u32, around: &str) -> String {
    force("red", count, "rifle-squad", around, "hold")
}

/// Blue's Port, and 4 km east of it red's Fort, each with so many squads.
pub(crate) fn port_and_fort(blues: u32, reds: u32) -> Vec<String> {
    let sites = [site("Port", [2000, 4000], "blue"), site("Fort", [6000, 4000], "red")];
    sites.into_iter().chain([blue(blues, "Port"), red(reds, "Fort")]).collect()
}

pub(crate) struct Game {
    pub(crate) sandbox: Sandbox,
    pub(crate) events: Vec<(WorldTime, Event)>,
}

impl Game {
    pub(crate) fn new(commander: &str, tables: &[String]) -> Self {
        Self::of(&Source::text("war.toml", field(commander, tables), ""))
    }

    pub(crate) fn of(source: &Source) -> Self {
        let ready = source.build().unwrap_or_else(|problems| panic!("{problems}"));
        let mut sandbox = Sandbox::new(ready.runtime, Vec::new()).unwrap();
        sandbox.set_auditing(true);
        Self { sandbox, events: Vec::new() }
    }

    /// For long wars, in which the audit would take most of the time.
    pub(crate) fn unaudited(mut self) -> Self {
        self.sandbox.set_auditing(false);
        self
    }

    pub(crate) fn world(&self) -> &World {
        self.sandbox.runtime().world()
    }

    pub(crate) fn runtime(&mut self) -> &mut Runtime {
        self.sandbox.runtime_mut()
    }

    pub(crate) fn edit(&mut self) -> Editor<'_> {
        self.runtime().edit()
    }

    pub(crate) fn run_seconds(&mut self, seconds: u64) {
        let watch = |_: &Runtime, time, event: &Event| self.events.push((time, event.clone()));
        self.sandbox.advance_with(Span::from_secs(seconds), watch).unwrap();
    }

    pub(crate) fn run(&mut self, minutes: u64) {
        (0..minutes).for_each(|_| self.run_seconds(60));
    }

    /// Runs until something holds, which it must within so many minutes.
    #[track_caller]
    pub(crate) fn until(&mut self, minutes: u64, holds: impl Fn(&Self) -> bool) {
        for _ in 0..minutes * 3 {
            if holds(self) {
                return;
            }
            self.run_seconds(20);
        }
        panic!("it did not happen in {minutes} minutes:\n{}", self.diary());
    }

    /// The commanders' events so far, and their plans.
    pub(crate) fn diary(&self) -> String {
        let events = self.events.iter().filter_map(|(time, event)| match event {
            Event::Behaviour { event, .. } => Some(format!("{time} {event}\n")),
            _ => None,
        });
        let plans = self
            .commanders()
            .commanders()
            .iter()
            .map(|it| format!("{}\n", self.plan_of(it.name())));
        events.chain(plans).collect()
    }

    pub(crate) fn restart(&mut self) {
        let bytes = self.sandbox.snapshot().unwrap().to_bytes().unwrap();
        self.sandbox.load(&bytes, &LoadOptions::restart()).unwrap();
    }

    pub(crate) fn site(&self, name: &str) -> SiteId {
        self.world().site_named(name).unwrap().id()
    }

    pub(crate) fn owner(&self, site: &str) -> &str {
        let owner = self.world().site_named(site).unwrap().owner();
        owner.map_or("", |side| self.world().side_name(side))
    }

    pub(crate) fn put(&mut self, template: &str, side: &str, at: [f64; 2]) -> GroupId {
        self.edit().add_group(NewGroup::new(template, side, at)).unwrap()
    }

    pub(crate) fn groups(&self, side: &str) -> Vec<Group<'_>> {
        let side = self.world().side_named(side).unwrap();
        self.world().groups().filter(|group| group.side() == side).collect()
    }

    /// Blue's groups that are to garrison a site.
    pub(crate) fn bound_for(&self, name: &str) -> usize {
        let goes_there =
            |task: &Task| matches!(task, Task::Garrison { site, .. } if *site == self.site(name));
        self.groups("blue")
            .iter()
            .filter(|it| it.orders().any(|(_, order)| goes_there(&order.task)))
            .count()
    }

    pub(crate) fn commanders(&self) -> &Commanders {
        self.sandbox.runtime().behaviour().unwrap()
    }

    pub(crate) fn plan_of(&self, commander: &str) -> Plan {
        self.commanders().plan(self.world(), commander).unwrap()
    }

    pub(crate) fn assessment(&self, name: &str) -> SiteAssessment {
        self.plan_of("blue").sites.into_iter().find(|it| it.site == self.site(name)).unwrap()
    }

    pub(crate) fn counter(&self, name: &str) -> u64 {
        self.sandbox.runtime().behaviour_counters().find(|(key, _)| key == name).unwrap().1
    }

    pub(crate) fn tell(&mut self, message: impl Into<Message>) -> Result<(), Error> {
        self.runtime().tell(Commanders::NAME, message)
    }

    /// The commanders' events of one type so far, with their times.
    pub(crate) fn timed<T: MessageType>(&self) -> Vec<(WorldTime, T)> {
        let read = |(time, event): &(WorldTime, Event)| match event {
            Event::Behaviour { event, .. } => Some((*time, event.read().ok()?)),
            _ => None,
        };
        self.events.iter().filter_map(read).collect()
    }

    pub(crate) fn all<T: MessageType>(&self) -> Vec<T> {
        self.timed().into_iter().map(|(_, event)| event).collect()
    }

    pub(crate) fn started(&self, kind: OperationKind) -> Vec<OperationStarted> {
        self.all::<OperationStarted>().into_iter().filter(|it| it.kind == kind).collect()
    }

    pub(crate) fn ended(&self, kind: OperationKind) -> Vec<OperationEnded> {
        self.all::<OperationEnded>().into_iter().filter(|it| it.kind == kind).collect()
    }

    /// The phases that the operations of one kind have entered.
    pub(crate) fn phases(&self, kind: OperationKind) -> Vec<Phase> {
        self.all::<PhaseBegan>().iter().filter(|it| it.kind == kind).map(|it| it.phase).collect()
    }

    pub(crate) fn count(&self, matches: impl Fn(&WorldEvent) -> bool) -> usize {
        self.events
            .iter()
            .filter(|(_, it)| matches!(it, Event::World(event) if matches(event)))
            .count()
    }
}

/// A folder with `land.asc`, a square of so many metres whose height follows from how far east it is.
pub(crate) fn flat_land(size: u32, height: impl Fn(u32) -> i32) -> tempfile::TempDir {
    let cells = size / 50;
    let row: String = (0..cells).map(|column| format!("{} ", height(column * 50))).collect();
    let header = format!("ncols {cells}\nnrows {cells}\nxllcorner 0\nyllcorner 0\ncellsize 50\n");
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(
        folder.path().join("land.asc"),
        header + &format!("{row}\n").repeat(cells as usize),
    )
    .unwrap();
    folder
}
