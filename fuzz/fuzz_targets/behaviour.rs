//! Stock behaviour under any run of host commands and settings, beside a twin that is saved and
//! loaded at will, and after loading a damaged section.
#![no_main]

use alife_behaviour::{Behaviour, Chance, Role, Stock};
use alife_world::*;
use arbitrary::Arbitrary;

const FACTIONS: [&str; 4] = ["blue", "red", "green", "militia"];
const TEMPLATES: [&str; 4] = ["sentry", "fire-team", "tank", "helicopter"];
const VALUES: [&str; 12] = [
    "0",
    "1",
    "0.5",
    "-10",
    "20000",
    "true",
    "false",
    "2s",
    "1h",
    "stock",
    "endless",
    "guard, advance",
];

#[derive(Debug, Clone, Copy, Arbitrary)]
enum Step {
    Add { template: u8, faction: u8, role: u8, at: [u8; 2] },
    Found([u8; 2]),
    Raze(u8),
    Kill(u8, u8),
    Wound(u8),
    Break(u8, [u8; 2]),
    Command(u8, u8),
    Lease(u8, u8),
    Recast(u8, u8),
    Defect(u8, u8),
    Relate(u8, u8, bool),
    Stimulate(u8, [u8; 2], u8),
    Player(u8, [u8; 2]),
    Set { faction: u8, key: u8, value: u8 },
    Wait(u8),
    Reload,
    Damage(u16, u8),
}

struct Open;

impl Senses for Open {}

struct Game {
    world: World,
    stock: Stock,
    pending: Commands,
}

fn pick<T: Clone>(items: impl IntoIterator<Item = T>, index: u8) -> Option<T> {
    let items: Vec<T> = items.into_iter().collect();
    items.get(usize::from(index) % items.len().max(1)).cloned()
}

fn point(at: [u8; 2]) -> [f64; 2] {
    at.map(|step| f64::from(step) * 8.0)
}

impl Game {
    fn new() -> Self {
        let mut definition = Definition::default();
        definition.maps.push(MapDefinition::new("plain", [2048.0; 2]));
        definition.sides.push(SideDefinition::new("blue").enemy("red"));
        definition.sides.extend(["red", "green"].map(SideDefinition::new));
        definition.factions.push(FactionDefinition::new("militia", "blue"));
        definition.sites.push(SiteDefinition::new("camp", [100.0, 100.0]).owner("blue"));
        let (world, mut stock) = (World::new(&definition).unwrap(), Stock::new());
        stock.load(&Loading::resume(&world), None).unwrap();
        Self { world, stock, pending: Commands::default() }
    }

    fn tick(&mut self) {
        let controller = Controller::stock(Stock::NAME);
        for command in self.pending.drain() {
            _ = self.world.edit_as(&controller).apply(command);
        }
        self.world.advance(Span::from_secs(5));
        let events: Vec<_> = self.world.drain_events().collect();
        self.stock
            .tick(&View::new(&self.world, &events, &Open, &Chance::new(1)), &mut self.pending);
    }

    fn assert_tasks_only_its_own(&self) {
        for group in self.world.groups() {
            assert_eq!(self.stock.errand(group.id()).is_some(), Role::of(group).is_some());
        }
        for command in self.pending.as_slice() {
            if let Command::ReplaceOrders { group, .. } = command {
                assert!(self.stock.errand(*group).is_some());
                self.world.may_task(&Controller::stock(Stock::NAME), *group).unwrap();
            }
        }
    }

    /// `None` when the step names nothing, or is refused.
    fn apply(&mut self, step: Step) -> Option<()> {
        let world = &self.world;
        let group = |index| pick(world.groups().map(|group| group.id()), index);
        let leader = |index| Some(world.group(group(index)?)?.leader().id());
        let role = |index| pick(Role::ALL.iter().map(|role| role.name()).chain([""]), index);
        let command = match step {
            Step::Add { template, faction, role: index, at } => {
                let new =
                    NewGroup::new(pick(TEMPLATES, template)?, pick(FACTIONS, faction)?, point(at));
                Command::add_group(new.role(role(index)?))
            }
            Step::Found(at) => {
                let mut site = SiteDefinition::new(format!("{at:?}"), point(at));
                site.stock.insert("supplies".into(), at[0].into());
                Command::add_site(site)
            }
            Step::Raze(site) => {
                Command::remove_site(pick(world.sites().map(|site| site.id()), site)?)
            }
            Step::Kill(victim, by) => Command::kill(leader(victim)?, leader(by).map(Entity::from)),
            Step::Wound(victim) => Command::set_health(leader(victim)?, 0.2),
            Step::Command(index, secs) => {
                Command::order(group(index)?, Order::hold(Span::from_secs(secs.into())))
            }
            Step::Lease(index, secs) => Command::lease(group(index)?, Span::from_secs(secs.into())),
            Step::Recast(index, to) => Command::set_role(group(index)?, Some(role(to)?)),
            Step::Defect(index, to) => Command::set_faction(group(index)?, pick(FACTIONS, to)?),
            Step::Relate(from, to, likes) => Command::set_relation(
                pick(FACTIONS, from)?,
                pick(FACTIONS, to)?,
                if likes { 1.0 } else { -1.0 },
            ),
            Step::Stimulate(kind, at, by) => {
                let mut stimulus =
                    Stimulus::new(*pick(StimulusKind::ALL, kind)?, point(at), 1000.0);
                stimulus.by = group(by).map(Entity::from);
                Command::stimulate(stimulus)
            }
            Step::Break(index, to) => {
                let group = group(index)?;
                return self.world.divert(group, Order::move_to(point(to))).ok().map(drop);
            }
            Step::Player(side, at) => {
                let player = self.world.edit().join_player("player").ok()?;
                _ = self.world.edit().set_player_side(player, Some(pick(FACTIONS, side)?));
                Command::place_player(player, point(at))
            }
            Step::Set { faction, key, value } => {
                let scope = pick(["", "", "faction.blue.", "faction.militia."], faction)?;
                let key = pick(self.stock.settings(), key)?.key;
                return self.stock.set(&format!("{scope}{key}"), pick(VALUES, value)?).ok();
            }
            Step::Wait(_) | Step::Reload | Step::Damage(..) => return None,
        };
        self.world.edit().apply(command).ok().map(drop)
    }
}

libfuzzer_sys::fuzz_target!(|steps: Vec<Step>| {
    let (mut steady, mut twin) = (Game::new(), Game::new());
    for step in steps.into_iter().take(60) {
        match step {
            Step::Wait(ticks) => {
                for _ in 0..=ticks / 4 {
                    steady.tick();
                    twin.tick();
                    steady.assert_tasks_only_its_own();
                    assert_eq!(steady.pending.as_slice(), twin.pending.as_slice());
                }
            }
            Step::Reload => {
                let (version, bytes) = twin.stock.save().unwrap();
                twin.stock = Stock::new();
                twin.stock.load(&Loading::resume(&twin.world), Some((version, &bytes))).unwrap();
            }
            Step::Damage(from_end, byte) => {
                let (version, mut bytes) = twin.stock.save().unwrap();
                let at = bytes.len() - 1 - usize::from(from_end) % bytes.len();
                bytes[at] = byte;
                if twin.stock.load(&Loading::resume(&twin.world), Some((version, &bytes))).is_ok() {
                    (0..40).for_each(|_| twin.tick());
                    return twin.world.audit().unwrap();
                }
            }
            _ => assert_eq!(steady.apply(step), twin.apply(step)),
        }
    }
    assert_eq!(steady.stock.save(), twin.stock.save());
    steady.world.audit().unwrap();
});
