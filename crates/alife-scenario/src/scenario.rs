//! A scenario that has been read: each module takes its own tables, and the rest are settings.

use std::path::{Path, PathBuf};

use alife_core::settings::Settings;
use alife_navigation::Map;
use alife_runtime::RuntimeSettings;
use alife_runtime::horde::outbreak::Goods;
use alife_world::merge::SettingOverride;

use crate::behaviour::BehaviourPlan;
use crate::catalogue::{self, Kinds};
use crate::commanders::{self, CommanderPlan};
use crate::document::{Entry, Node, read_settings};
use crate::events::{self, EventPlan};
use crate::files::portable;
use crate::forces::{self, ForcePlan, MOST_GROUPS};
use crate::gates::{self, GatePlan};
use crate::hordes::{self, HordesPlan};
use crate::kill_boxes::{self, KillBoxPlan};
use crate::limits;
use crate::maps::{self, MapInputs, MapPlan};
use crate::names::Names;
use crate::outbreak;
use crate::parked::{self, ParkedPlan};
use crate::people::PeoplePlan;
use crate::players::{self, PlayerPlan};
use crate::problem::{Origin, Problem, Problems};
use crate::quartermaster::QuartermasterPlan;
use crate::sides::Sides;
use crate::sites::{self, SitePlan};
use crate::spawning::Spawning;
use crate::supply;
use crate::support::SupportPlan;
use crate::territory::Territory;
use crate::town_economies::{self, TownEconomy};
use crate::trade::{self, TradePlan};
use crate::victory::VictoryPlan;
use crate::wildlife::WildlifePlan;
use crate::zones::{self, ZonePlan};

const LISTS: [&str; 16] = [
    "map",
    "gate",
    "side",
    "faction",
    "site",
    town_economies::LIST,
    "zone",
    "force",
    "parked",
    "player",
    "kill_box",
    "pool",
    "source",
    "terms",
    "event",
    "commander",
];
/// The keys at the top that are neither lists nor in a settings struct there.
const OTHER_KEYS: [&str; 9] = [
    "people",
    "trade",
    "wildlife",
    "support",
    "victory",
    "preset",
    "terrain",
    "behaviour",
    "quartermaster",
];

/// The name of every `[[list]]`.
pub(crate) fn lists() -> impl Iterator<Item = &'static str> {
    LISTS.into_iter().chain([crate::wildlife::LIST, crate::people::LIST]).chain(catalogue::LISTS)
}

alife_core::settings! {
    /// The scenario's own keys.
    pub struct Header {
        /// What to call the scenario.
        name: String = "Untitled".into();
        /// The seed that all chance follows from.
        seed: u64 = 1;
        /// Scales every force in proportion, to this many groups in all.
        groups: Option<u32> = None, range(0, MOST_GROUPS);
        /// A file of units and weapons, such as `alife calibrate` writes.
        units: Option<String> = None;
        /// The file that `alife bake` writes, from which terrain and route grids load at once.
        baked: Option<String> = None;
        /// Which side starts with which ground.
        territory: Territory = Territory::default();
    }
}

/// A scenario that has been read and found sound, as far as can be told without its terrain. It
/// builds any number of runtimes, and its clones share the terrain that does not vary with the seed.
///
/// ```
/// use alife_scenario::Source;
///
/// let text = "terrain.open = [2000, 2000]\nside = [{ name = 'blue' }]\nforce = [{ side = 'blue' }]";
/// let scenario = Source::text("field.toml", text, ".").read()?;
/// for seed in 1..=3 {
///     let runtime = scenario.clone().with_seed(seed).build()?.runtime;
///     assert_eq!((runtime.seed(), runtime.world().groups().count()), (seed, 1));
/// }
/// # Ok::<(), alife_scenario::Problems>(())
/// ```
#[derive(Debug, Clone)]
pub struct Scenario {
    pub(crate) origin: Origin,
    pub(crate) folder: PathBuf,
    pub(crate) header: Header,
    /// The file's own seed. The header's may be one that was given for this run.
    pub(crate) written_seed: u64,
    pub(crate) baked_origin: Origin,
    pub(crate) settings: RuntimeSettings,
    /// The tables that the header and the settings were read from.
    pub(crate) written_settings: Node,
    pub(crate) maps: Vec<MapPlan>,
    pub(crate) gates: Vec<Entry<GatePlan>>,
    pub(crate) kinds: Kinds,
    pub(crate) sides: Sides,
    pub(crate) sites: Vec<SitePlan>,
    pub(crate) town_economies: Vec<Entry<TownEconomy>>,
    pub(crate) zones: Vec<Entry<ZonePlan>>,
    pub(crate) forces: Vec<Entry<ForcePlan>>,
    /// Each force's count before `groups` scaled it.
    pub(crate) written_counts: Vec<u32>,
    /// Whether a new world gets the forces and the parked vehicles.
    pub(crate) has_forces: bool,
    /// What the forces add up to, which may size the map.
    pub(crate) groups: u64,
    pub(crate) parked: Vec<Entry<ParkedPlan>>,
    pub(crate) players: Vec<Entry<PlayerPlan>>,
    pub(crate) kill_boxes: Vec<Entry<KillBoxPlan>>,
    pub(crate) spawning: Spawning,
    pub(crate) behaviour: BehaviourPlan,
    pub(crate) wildlife: Option<WildlifePlan>,
    pub(crate) people: Option<PeoplePlan>,
    pub(crate) trade: Option<TradePlan>,
    pub(crate) support: Option<SupportPlan>,
    pub(crate) events: Vec<Entry<EventPlan>>,
    pub(crate) victory: Option<VictoryPlan>,
    pub(crate) hordes: Option<HordesPlan>,
    pub(crate) goods: Vec<Goods>,
    pub(crate) quartermaster: Option<QuartermasterPlan>,
    pub(crate) commanders: Vec<CommanderPlan>,
    pub(crate) overrides: Vec<SettingOverride>,
    pub(crate) warnings: Vec<Problem>,
}

impl Scenario {
    pub(crate) fn read(
        mut root: Node,
        folder: &Path,
        own_maps: &[(String, Map)],
        problems: &mut Problems,
    ) -> Self {
        let root = &mut root;
        let units = root.get("units").and_then(Node::as_word).filter(|path| *path != "none");
        let units = units.map(|path| catalogue::units_from(&folder.join(portable(path)), problems));
        let mut kinds = Kinds::read(root, units.unwrap_or_default(), problems);
        let wildlife = WildlifePlan::read(root, &mut kinds, problems);
        let (maps, sides) = (maps::read(root, own_maps, problems), Sides::read(root, problems));
        let (map_names, side_names, factions) =
            (maps::names(&maps), sides.names(), sides.faction_names());

        let gates = gates::read(root, &map_names, &kinds.mode_names(), problems);
        let sites = sites::read(root, &map_names, &side_names, problems);
        let town_economies = town_economies::read(root, &maps, !sites.is_empty(), problems);
        let zones = zones::read(root, &map_names, &side_names, problems);
        let players = players::read(root, &map_names, &side_names, problems);
        let mut people = PeoplePlan::read(root, (&maps, &sites), &mut kinds, problems);
        let trade = TradePlan::read(root, &mut kinds, problems);
        let templates = &kinds.template_names;
        let timetables = &PeoplePlan::timetable_names(people.as_ref());
        let known = forces::Known { maps: &map_names, factions: &factions, templates, timetables };
        let mut forces = forces::read(root, &known, problems);
        let parked =
            parked::read(root, [&map_names, &side_names, &kinds.vehicle_names()], problems);
        let kill_boxes = kill_boxes::read(root, &map_names, problems);
        let support = SupportPlan::read(root, &forces, problems);
        let spawning =
            Spawning::read(root, &templates.with("template or faction", &factions), problems);
        let mut behaviour = BehaviourPlan::read(root, &factions, problems);
        behaviour.keep_from_capturing(&forces, &sides, |force| {
            force.timetable.is_some()
                || trade::is_of_caravans(force)
                || wildlife.as_ref().is_some_and(|plan| plan.is_of_herds(force))
        });
        let events = events::read(root, problems);
        let victory =
            VictoryPlan::read(root, &side_names, events::declare_a_winner(&events), problems);

        let (mut header, mut settings) = (Header::default(), RuntimeSettings::default());
        settings.spawn.kill_boxes.enabled |= !kill_boxes.is_empty();
        let hordes =
            HordesPlan::read(root, folder, (&map_names, &factions), &mut settings.hordes, problems);
        let quartermaster = QuartermasterPlan::read(root, &forces, templates, problems);
        let commanders = commanders::read(root, &forces, (&sides, templates), problems);
        let goods = outbreak::read_goods(root, &factions, problems);
        let taken: Vec<&str> =
            lists().chain(OTHER_KEYS).chain(hordes::KEYS).chain(outbreak::KEYS).collect();
        read_settings(root, "", &mut [&mut header, &mut settings], &taken, problems);
        if settings.validate().is_err() {
            settings = RuntimeSettings::default();
        }
        people.iter_mut().for_each(|plan| plan.follow_spawn_radius(settings.spawn.radius));
        let economies = (sites.iter().map(|plan| plan.site().economy()))
            .chain(town_economies.iter().map(|plan| plan.economy()));
        supply::imply_settings(root, economies, &mut settings.world.supplies);
        kill_boxes::check(&kill_boxes, &settings.spawn.kill_boxes, problems);
        let zombies = factions
            .with("side or faction", &Names::new("", hordes.as_ref().map(HordesPlan::faction)));
        outbreak::check(root, &mut settings.outbreak, &goods, &zombies, problems);
        if !side_names.require(&header.territory.sides, root.at("territory.sides"), problems) {
            header.territory.sides.clear();
        }
        let written_counts = forces.iter().map(|force| force.count).collect();
        forces::size(&mut forces, header.groups, root.at("groups"), problems);
        limits::check(&kinds, &forces, &parked, &zones, problems);
        let has_infected = hordes.is_some() || root.get("outbreak").is_some();
        if forces::total(&forces) == 0 && parked.is_empty() && !has_infected && people.is_none() {
            problems.warn(&root.origin, "nobody is in this world, as no `[[force]]` has a group");
        }
        Self {
            origin: root.origin.clone(),
            baked_origin: root.at("baked").clone(),
            folder: folder.into(),
            groups: forces::total(&forces),
            written_seed: header.seed,
            header,
            settings,
            written_settings: root.clone(),
            maps,
            gates,
            kinds,
            sides,
            sites,
            town_economies,
            zones,
            forces,
            written_counts,
            has_forces: true,
            parked,
            players,
            kill_boxes,
            spawning,
            behaviour,
            wildlife,
            people,
            trade,
            support,
            events,
            victory,
            hordes,
            goods,
            quartermaster,
            commanders,
            overrides: Vec::new(),
            warnings: problems.take_warnings(),
        }
    }

    pub(crate) fn setup(&self) -> MapInputs<'_> {
        MapInputs { seed: self.seed(), groups: self.groups, folder: &self.folder }
    }

    /// The name of the map that a table is on if it names none.
    pub(crate) fn first_map(&self) -> &str {
        self.maps.first().map_or("", |plan| &plan.settings.name)
    }

    /// Its `name`.
    pub fn name(&self) -> &str {
        &self.header.name
    }

    /// The seed that all chance follows from.
    pub fn seed(&self) -> u64 {
        self.header.seed
    }

    /// The runtime's settings.
    pub fn settings(&self) -> &RuntimeSettings {
        &self.settings
    }

    /// The other files that it reads: terrain, masks, units and hordes.
    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        let units = self.header.units.as_deref().map(portable);
        let others = units.into_iter().chain(self.hordes.iter().flat_map(HordesPlan::files));
        self.maps.iter().flat_map(MapPlan::files).chain(others).map(|path| self.folder.join(path))
    }

    /// The file that its `baked` names.
    pub fn baked_path(&self) -> Option<PathBuf> {
        self.header.baked.as_deref().map(|path| self.folder.join(portable(path)))
    }

    /// What had to be changed or left out of the files that it imports.
    pub fn corrections(&self) -> &[Problem] {
        self.hordes.as_ref().map_or(&[], |hordes| &hordes.corrections)
    }

    /// The same scenario with another seed.
    #[must_use]
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.header.seed = seed;
        self
    }

    /// The same scenario with nobody in it, which is all that a save needs to be loaded into. A
    /// load still places the forces that were added since the save.
    #[must_use]
    pub fn without_forces(mut self) -> Self {
        self.has_forces = false;
        self
    }
}
