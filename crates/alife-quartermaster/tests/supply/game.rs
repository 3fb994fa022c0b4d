//! A scenario in a stand-in host, with the events that it has given.

use alife_runtime::world::{Group, JobId, JobOutcome, NewJob, OrderId, Outcome, Work};
use alife_runtime::*;
use alife_sandbox::Sandbox;
use alife_scenario::Source;

/// The scenario of the manual, with two convoys at the port.
pub(crate) const PORT_AND_FORT: &str = r#"[terrain]
open = [12000, 6000]

[[side]]
name = "blue"

[[site]]
name = "Port"
at = [1000, 3000]
owner = "blue"
income = { supplies = 600 }

[[site]]
name = "Fort"
at = [10000, 3000]
owner = "blue"
upkeep = { supplies = 100 }
wants = { supplies = 300 }

[[force]]
side = "blue"
template = "convoy"
count = 2
around = "Port"
radius = 100
orders = "haul"
"#;

/// The same with an enemy side, a full port and any more tables.
pub(crate) fn at_war(more: &str) -> String {
    let text = PORT_AND_FORT.replace("income =", "stock = { supplies = 5000 }\nincome =");
    format!("{text}\n[[side]]\nname = 'red'\nenemies = ['blue']\n{more}")
}

pub(crate) fn site(name: &str, at: [u32; 2], keys: &str) -> String {
    format!("[[site]]\nname = '{name}'\nat = {at:?}\nowner = 'blue'\n{keys}\n")
}

pub(crate) fn force(template: &str, at: [u32; 2], orders: &str) -> String {
    format!(
        "[[force]]\nside = 'blue'\ntemplate = '{template}'\naround = {at:?}\nradius = 20\norders = '{orders}'\n"
    )
}

pub(crate) fn source(text: &str) -> Source {
    // Long ticks keep hours of play quick.
    Source::text("supply.toml", text, "").set("time.tick", "250ms")
}

/// A folder with `strait.asc`, 6 km by 2 km: land west of x = 1,500 and east of x = 4,500.
pub(crate) fn strait() -> tempfile::TempDir {
    let row: String =
        (0..120).map(|column| if (30..90).contains(&column) { "-20 " } else { "3 " }).collect();
    let header = "ncols 120\nnrows 40\nxllcorner 0\nyllcorner 0\ncellsize 50\n";
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(
        folder.path().join("strait.asc"),
        header.to_owned() + &format!("{row}\n").repeat(40),
    )
    .unwrap();
    folder
}

pub(crate) fn on_strait(folder: &tempfile::TempDir, more: &str) -> Source {
    let text = format!(
        "terrain.heights = 'strait.asc'\ntime.tick = '250ms'\n[[side]]\nname = 'blue'\n{more}"
    );
    Source::text("strait.toml", text, folder.path())
}

pub(crate) struct Game {
    pub(crate) sandbox: Sandbox,
    pub(crate) events: Vec<WorldEvent>,
}

impl Game {
    pub(crate) fn new(text: &str) -> Self {
        Self::of(&source(text))
    }

    pub(crate) fn of(source: &Source) -> Self {
        let ready = source.build().unwrap_or_else(|problems| panic!("{problems}"));
        let mut sandbox = Sandbox::new(ready.runtime, ready.players).unwrap();
        sandbox.set_auditing(true);
        Self { sandbox, events: Vec::new() }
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

    pub(crate) fn run(&mut self, seconds: u64) {
        let watch = |_: &Runtime, _, event: &Event| {
            if let Event::World(event) = event {
                self.events.push(event.clone());
            }
        };
        self.sandbox.advance_with(Span::from_secs(seconds), watch).unwrap();
    }

    /// Runs until something holds, which it must within so many seconds.
    #[track_caller]
    pub(crate) fn until(&mut self, seconds: u64, holds: impl Fn(&Self) -> bool) {
        for _ in 0..seconds {
            if holds(self) {
                return;
            }
            self.run(1);
        }
        let explain =
            |group: Group<'_>| self.sandbox.runtime().explain(group.id()).unwrap().to_string();
        let groups: Vec<String> = self.world().groups().map(explain).collect();
        let jobs: Vec<String> = self.world().jobs().map(ToString::to_string).collect();
        panic!("it did not happen in {seconds} s:\n{}\n{jobs:?}", groups.join("\n"));
    }

    pub(crate) fn restart(&mut self) {
        let bytes = self.sandbox.snapshot().unwrap().to_bytes().unwrap();
        self.sandbox.load(&bytes, &LoadOptions::restart()).unwrap();
    }

    pub(crate) fn site(&self, name: &str) -> SiteId {
        self.world().site_named(name).unwrap().id()
    }

    pub(crate) fn stock(&self, site: &str) -> u64 {
        self.world().goods_count(self.site(site), "supplies")
    }

    pub(crate) fn put(&mut self, template: &str, side: &str, at: [f64; 2]) -> GroupId {
        self.edit().add_group(NewGroup::new(template, side, at)).unwrap()
    }

    pub(crate) fn with_role(&self, role: &str) -> Vec<Group<'_>> {
        self.world().groups().filter(|group| group.role() == Some(role)).collect()
    }

    /// The haulers that have goods on board.
    pub(crate) fn laden(&self) -> Vec<Group<'_>> {
        self.with_role("haul").into_iter().filter(|group| !group.cargo().is_empty()).collect()
    }

    /// The count of each delivery to a site so far.
    pub(crate) fn deliveries(&self, site: &str) -> Vec<u64> {
        let wanted = Some(self.site(site));
        let count = |event: &WorldEvent| match event {
            WorldEvent::Delivered { site, count, .. } if *site == wanted => Some(*count),
            _ => None,
        };
        self.events.iter().filter_map(count).collect()
    }

    pub(crate) fn counter(&self, name: &str) -> u64 {
        let name = format!("quartermaster.{name}");
        self.sandbox.runtime().behaviour_counters().find(|(key, _)| *key == name).unwrap().1
    }

    pub(crate) fn call(&mut self, at: [f64; 2], work: Work) -> JobId {
        self.edit().post_job(NewJob::new("blue", at, work)).unwrap()
    }

    /// Runs until a job has ended, and gives its outcome and how much of it was done.
    #[track_caller]
    pub(crate) fn finish(&mut self, id: JobId, seconds: u64) -> (JobOutcome, u64) {
        self.until(seconds, |game| game.world().job(id).is_none());
        self.run(1);
        let ending = |event: &WorldEvent| match *event {
            WorldEvent::JobEnded { job, outcome, done, .. } if job == id => Some((outcome, done)),
            _ => None,
        };
        self.events.iter().find_map(ending).unwrap()
    }

    pub(crate) fn outcome(&self, id: OrderId) -> Option<Outcome> {
        self.events.iter().find_map(|event| match *event {
            WorldEvent::OrderEnded { order, outcome, .. } if order == id => Some(outcome),
            _ => None,
        })
    }
}
