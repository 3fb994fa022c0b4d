//! Everything that can be asked. Each question is declared once, here, with its answer.

mod commander;
mod content;
mod fire_support;
mod groups;
mod infected;
mod knowledge;
mod land;
mod overview;
mod people;
mod places;
mod supply;
mod trade;
mod wildlife;

use std::collections::BTreeMap;

use alife_behaviour::victory::{GameResult, Victory};
use alife_commander::Plan;
use alife_core::Outfit;
use alife_people::Routine;
use alife_runtime::behaviour::{Forecast, Ground};
use alife_runtime::navigation::Edit;
use alife_runtime::world::knowledge::{FrontSegment, RouteThreat};
use alife_runtime::world::{
    self, Ban, ClassDefinition, FactionDefinition, Force, GoodsTotal, Job, JobId, Loot, SideId,
    TemplateDefinition, VehicleDefinition,
};
use alife_runtime::{
    Entity, Gate, GroupId, Layer, MapId, MemberId, Observer, Place, PlayerId, Pose, Remains,
    Runtime, Senses, SiteId, VehicleId,
};
use alife_trade::{Price, Quote};
use alife_wildlife::{Forage, Population};
pub use content::{MapInfo, SettingInfo, SideInfo};
pub use fire_support::OrdnanceInfo;
pub use groups::{GroupInfo, MemberInfo, PlayerInfo, QueuedOrder, SeatInfo, VehicleInfo};
pub use infected::{CacheInfo, HordeInfo, OutbreakInfo, TownInfo};
pub use knowledge::{ContactInfo, KnownOwner};
pub use land::{Overlay, RouteInfo};
pub use overview::{AllCounters, Attachment, FightInfo, GroupExplanation, Summary};
pub use people::Inhabitants;
pub use places::{KillBoxInfo, SiteInfo, SpawnPointInfo, ZoneInfo};
use serde::{Deserialize, Serialize};
pub use supply::{CargoInfo, EconomyInfo};

use crate::Error;
use crate::script::{Script, Turn};

/// Declares each question as a case of [`Question`] and of [`Answer`], with the code that answers it.
macro_rules! questions {
    (|$runtime:ident, $world:ident| $(
        $(#[doc = $doc:literal])+
        $variant:ident($($(#[$field:meta])* $argument:ident: $type:ty),*) -> $answer:ty $body:block
    )+) => {
        /// A question. None changes anything.
        #[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
        #[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
        #[serde(rename_all = "snake_case")]
        #[non_exhaustive]
        #[allow(missing_docs, reason = "each variant's line explains its fields")]
        pub enum Question {
            $($(#[doc = $doc])+ #[non_exhaustive] $variant { $($(#[$field])* $argument: $type),* },)+
        }

        /// The answer to the question of the same name.
        #[derive(Debug, Clone, Serialize)]
        #[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
        #[serde(rename_all = "snake_case")]
        #[non_exhaustive]
        #[allow(clippy::large_enum_variant, reason = "an answer is written out at once")]
        pub enum Answer {
            $($(#[doc = $doc])+ $variant($answer),)+
        }

        impl Question {
            /// Answers it, or says what it names that is not there.
            pub fn answer(self, $runtime: &Runtime) -> Result<Answer, Error> {
                let $world = $runtime.world();
                Ok(match self {
                    $(Self::$variant { $($argument),* } => Answer::$variant($body),)+
                })
            }
        }
    };
}

questions! { |runtime, world|
    /// The clocks, and how many there are and have been.
    Summary() -> Summary { Summary::of(runtime) }
    /// A hash of all state, as sixteen hexadecimal digits.
    StateHash() -> String { format!("{:016x}", runtime.state_hash()?) }
    /// Work done and work waiting, the behaviours' included.
    Counters() -> AllCounters { AllCounters::of(runtime) }
    /// The settings whose keys begin with `prefix`.
    Settings(#[serde(default)] prefix: String) -> Vec<SettingInfo> { content::settings(runtime, &prefix) }
    /// The section that the host has attached to saves under a name, if any.
    Attachment(name: String) -> Option<Attachment> { Attachment::named(runtime, &name) }
    /// The names of those sections.
    Attachments() -> Vec<String> { runtime.attachment_names() }
    /// How the game ended, if it has a victory and has ended.
    Victory() -> Option<GameResult> { runtime.behaviour().and_then(Victory::result).cloned() }
    /// The turn of the script that the frame waits for, if any.
    Turn() -> Option<Turn> { Script::turn(runtime).cloned() }
    /// A number from 0 to 1 that follows from the seed, the world's time, a `purpose` and a `subject`
    /// such as an id. Scripts use it in place of their own random numbers.
    Roll(purpose: String, #[serde(default)] subject: u64) -> f64 { overview::roll(runtime, &purpose, subject) }
    /// The page of the replay that `start_replay` began, as HTML. Recording goes on.
    Replay() -> String { crate::replay::page(runtime)? }

    /// The maps.
    Maps() -> Vec<MapInfo> { content::maps(world) }
    /// The sides, with their strengths and relations.
    Sides() -> Vec<SideInfo> { world.sides().map(|side| SideInfo::of(world, side)).collect() }
    /// The factions. Each side is one too.
    Factions() -> Vec<FactionDefinition> { world.factions().to_vec() }
    /// The classes of member.
    Classes() -> Vec<ClassDefinition> { world.classes().to_vec() }
    /// The kinds of vehicle.
    VehicleKinds() -> Vec<VehicleDefinition> { world.vehicle_kinds().to_vec() }
    /// The templates of groups.
    Templates() -> Vec<TemplateDefinition> { world.templates().cloned().collect() }

    /// One group.
    Group(group: GroupId) -> GroupInfo { GroupInfo::of(runtime, found(world.group(group), group)?) }
    /// The groups that pass every test that is given, by id. `near` and `radius` go together, and
    /// with them the nearest come first.
    Groups(
        side: Option<SideId>,
        faction: Option<String>,
        force: Option<Force>,
        role: Option<String>,
        real: Option<bool>,
        near: Option<Place>,
        radius: Option<f64>
    ) -> Vec<GroupId> {
        let filter = groups::filter(world, side, faction, force, real)?;
        groups::matching(world, &filter, role.as_deref(), circle(world, near, radius)?)
    }
    /// One member.
    Member(member: MemberId) -> MemberInfo { MemberInfo::of(runtime, found(world.member(member), member)?) }
    /// One vehicle.
    Vehicle(vehicle: VehicleId) -> VehicleInfo { VehicleInfo::of(runtime, found(world.vehicle(vehicle), vehicle)?) }
    /// Every vehicle, or those within `radius` metres of `near`.
    Vehicles(near: Option<Place>, radius: Option<f64>) -> Vec<VehicleId> {
        groups::vehicles(world, circle(world, near, radius)?)
    }
    /// One player.
    Player(player: PlayerId) -> PlayerInfo { PlayerInfo::of(runtime, found(world.player(player), player)?) }
    /// Every player who has ever joined.
    Players() -> Vec<PlayerInfo> { world.players().map(|player| PlayerInfo::of(runtime, player)).collect() }
    /// The observers.
    Observers() -> Vec<Observer> { runtime.spawner().observers().copied().collect() }
    /// Why a group is where it is, and in the state that it is in.
    Explain(group: GroupId) -> GroupExplanation { runtime.explain(group)?.into() }
    /// What a behaviour has dressed a member in, if any has.
    Outfit(member: MemberId) -> Option<Outfit> {
        found(world.member(member), member)?;
        runtime.outfit(member).cloned()
    }

    /// The key of something, if it has one.
    Key(entity: Entity) -> Option<String> { world.key(present(world, entity)?).map(String::from) }
    /// Whatever has a key, if anything does.
    Find(key: String) -> Option<Entity> { world.by_key(&key) }
    /// The host's bytes on something.
    Data(entity: Entity) -> Vec<u8> { world.data(present(world, entity)?).to_vec() }
    /// The goods that something holds. It may be a corpse or a wreck.
    Goods(holder: Entity) -> BTreeMap<String, u64> {
        found(world.can_hold_goods(holder).then_some(()), holder)?;
        world.goods(holder).map(|(good, count)| (good.into(), count)).collect()
    }
    /// The totals of each good.
    GoodsTotals() -> BTreeMap<String, GoodsTotal> {
        world.goods_totals().map(|(good, total)| (good.into(), total)).collect()
    }
    /// What one of a good weighs, in kilograms.
    Weight(good: String) -> f64 { world.weight(&good) }
    /// What a new group of a template costs.
    Price(template: String) -> u64 { world.template_price(&template)? }
    /// What a site earns, makes, uses up and wants, and its condition.
    Economy(site: SiteId) -> EconomyInfo { EconomyInfo::of(found(world.site(site), site)?) }
    /// How many people a site has, and what they think of each side.
    Inhabitants(site: SiteId) -> Inhabitants { Inhabitants::of(runtime, found(world.site(site), site)?) }
    /// A group's part in its timetable, if it has one.
    Routine(group: GroupId) -> Option<Routine> { people::routine(runtime, found(world.group(group), group)?) }
    /// What a site asks and offers for one of each good that it trades in.
    Prices(site: SiteId) -> Vec<Price> { trade::prices(runtime, found(world.site(site), site)?)? }
    /// What a market asks and offers for so many of a good.
    Quote(site: SiteId, good: String, count: u64) -> Quote { trade::quote(runtime, site, &good, count)? }
    /// What a group carries, and its room for goods and passengers.
    Cargo(group: GroupId) -> CargoInfo { CargoInfo::of(found(world.group(group), group)?) }
    /// How many more of a good a group can load.
    RoomFor(group: GroupId, good: String) -> u64 {
        found(world.group(group), group)?.room_for(&good).min(alife_core::MAX_ID)
    }
    /// Every corpse and wreck that has goods, or those within `radius` metres of `near`.
    Loot(near: Option<Place>, radius: Option<f64>) -> Vec<Loot> {
        let within = |(centre, radius)| world.loot_within(centre, radius);
        limited(circle(world, near, radius)?.map_or_else(|| world.loot().collect(), within))?
    }
    /// The corpses and wrecks that virtual fights have left, or those within `radius` metres of `near`.
    Remains(near: Option<Place>, radius: Option<f64>) -> Vec<Remains> {
        let circle = circle(world, near, radius)?;
        limited(runtime.remains().filter(|remains| is_in(circle, remains.at)).cloned())?
    }

    /// Every virtual fight, oldest first.
    Fights() -> Vec<FightInfo> { limited(runtime.fights().map(FightInfo::of))? }
    /// How a fight between some groups would go, unless either party has nobody who can fight.
    Forecast(ours: Vec<GroupId>, theirs: Vec<GroupId>) -> Option<Forecast> {
        ours.iter().chain(&theirs).try_for_each(|group| present(world, (*group).into()).map(drop))?;
        runtime.senses().forecast(&ours, &theirs)
    }

    /// What a side knows of a group or a player. This question and the seven after it are errors
    /// unless the side keeps contacts.
    Contact(side: SideId, target: Entity) -> Option<ContactInfo> {
        knowledge::view(runtime, side)?.contact(target).map(|it| ContactInfo::of(runtime, it))
    }
    /// A side's contacts, or those within `radius` metres of `near`, the nearest first.
    Contacts(side: SideId, near: Option<Place>, radius: Option<f64>) -> Vec<ContactInfo> {
        knowledge::contacts(runtime, side, circle(world, near, radius)?)?
    }
    /// The threat that a side believes to be at a place. 1 is about one squad on the spot.
    Threat(side: SideId, at: Place) -> f64 { knowledge::view(runtime, side)?.threat(on_a_map(world, at)?) }
    /// The same along straight lines through some places.
    ThreatAlong(side: SideId, route: Vec<Place>) -> RouteThreat {
        route.iter().try_for_each(|place| world.check_place(*place))?;
        knowledge::view(runtime, side)?.threat_along(&route)
    }
    /// Who a side believes controls a place, if anyone does.
    Control(side: SideId, at: Place) -> Option<SideId> {
        knowledge::view(runtime, side)?.control(on_a_map(world, at)?)
    }
    /// Where on a map a side believes that its ground meets its enemies'.
    FrontLine(side: SideId, map: Option<MapId>) -> Vec<FrontSegment> {
        limited(knowledge::view(runtime, side)?.front_line(map.unwrap_or_default()))?
    }
    /// Who a side believes holds each site.
    KnownSites(side: SideId) -> Vec<KnownOwner> {
        limited(knowledge::view(runtime, side)?.sites().map(KnownOwner::of))?
    }
    /// How a fight of a side's groups against some of its contacts would go, by what was seen of those.
    ForecastAgainst(side: SideId, ours: Vec<GroupId>, theirs: Vec<Entity>) -> Option<Forecast> {
        knowledge::forecast(runtime, side, &ours, &theirs)?
    }

    /// What a group has to shell or strike with, and how soon it could hit a place.
    Ordnance(group: GroupId, at: Option<Place>) -> OrdnanceInfo {
        at.into_iter().try_for_each(|at| world.check_place(at))?;
        OrdnanceInfo::of(found(world.group(group), group)?, at)
    }
    /// The names of the commanders.
    Commanders() -> Vec<String> { commander::names(runtime) }
    /// What the commander of a name is doing, on what belief, and the missions that it offers.
    Plan(commander: String) -> Plan { commander::plan(runtime, &commander)? }

    /// One job, until it has ended.
    Job(job: JobId) -> Option<Job> { world.job(job).cloned() }
    /// The jobs on the board, or those of one side.
    Jobs(side: Option<SideId>) -> Vec<Job> {
        limited(world.jobs().filter(|job| side.is_none_or(|side| job.side == side)).cloned())?
    }

    /// One site.
    Site(site: SiteId) -> SiteInfo { SiteInfo::of(world, found(world.site(site), site)?) }
    /// The sites that pass every test that is given. With `near` and `radius` the nearest come first.
    Sites(owner: Option<SideId>, near: Option<Place>, radius: Option<f64>) -> Vec<SiteInfo> {
        limited(places::sites(world, owner, circle(world, near, radius)?))?
    }
    /// The zones.
    Zones() -> Vec<ZoneInfo> { world.zones().map(ZoneInfo::of).collect() }
    /// Whether a zone forbids something to a side at a place.
    Forbids(ban: Ban, side: SideId, at: Place) -> bool { world.forbids(ban, side, on_a_map(world, at)?) }
    /// The gates.
    Gates() -> Vec<Gate> { limited(runtime.navigation().gates().iter().cloned())? }
    /// The ambient spawn points.
    SpawnPoints() -> Vec<SpawnPointInfo> { limited(places::spawn_points(runtime))? }
    /// The kill boxes.
    KillBoxes() -> Vec<KillBoxInfo> { places::kill_boxes(runtime) }

    /// What the ground is like at a place, unless that is on no map with terrain.
    Ground(at: Place) -> Option<Ground> { runtime.senses().ground(on_a_map(world, at)?) }
    /// How each species of wildlife is doing.
    Populations() -> Vec<Population> { wildlife::populations(runtime) }
    /// The forage at a place, and within a radius of it.
    Forage(at: Place, #[serde(default)] radius: f64) -> Forage { wildlife::forage(runtime, at, radius)? }
    /// The edits to the ground that are in force.
    TerrainEdits() -> Vec<Edit> { limited(runtime.navigation().edits().cloned())? }
    /// The nearest place within `radius` metres where a way of moving can stand and nothing is blocked.
    StandingNear(
        at: Place,
        #[serde(default = "land::foot")] mode: String,
        #[serde(default = "land::a_short_walk")] radius: f64
    ) -> Option<Place> { land::standing_near(runtime, at, &mode, radius)? }
    /// Whether a group has a way to the very place.
    CanReach(group: GroupId, to: Place) -> bool {
        present(world, group.into())?;
        runtime.senses().can_reach(group, on_a_map(world, to)?)
    }
    /// Whether nothing hides two poses from each other. Each height is that of the eye or the target.
    LineOfSight(from: Pose, to: Pose) -> bool {
        [from, to].into_iter().try_for_each(|end| world.check_pose(end))?;
        runtime.line_of_sight(from, to)
    }
    /// A route, planned at once. It is that of a `group`, from where that is unless `from` says, or of
    /// anyone with a `mode` of moving.
    Route(
        to: Place,
        from: Option<Place>,
        group: Option<GroupId>,
        mode: Option<String>,
        #[serde(default)] has_boat: bool
    ) -> RouteInfo { land::route(runtime, land::Journey { to, from, group, mode, has_boat })? }
    /// One layer of a map as plain shapes, or the part of it within `radius` metres of `near`.
    /// With a `side` it has only what that side knows.
    Overlay(
        layer: Layer,
        map: Option<MapId>,
        near: Option<Place>,
        radius: Option<f64>,
        side: Option<SideId>
    ) -> Overlay {
        land::overlay(runtime, layer, side, map, circle(world, near, radius)?)?
    }
    /// The cells that slow a way of moving, as such a layer. A mark's weight is the share of speed lost.
    RouteGrid(
        #[serde(default = "land::foot")] mode: String,
        map: Option<MapId>,
        near: Option<Place>,
        radius: Option<f64>
    ) -> Overlay {
        let layer = Layer::RouteGrid(runtime.navigation().mode_id(&mode)?);
        land::overlay(runtime, layer, None, map, circle(world, near, radius)?)?
    }

    /// The hordes.
    Hordes() -> Vec<HordeInfo> { infected::hordes(runtime) }
    /// The towns and supply caches of the outbreak, if it is on.
    Outbreak() -> Option<OutbreakInfo> { runtime.outbreak().map(OutbreakInfo::of) }
}

/// The most items in a list that can be as long as the world is large. Ids are not counted.
const MOST_ITEMS: usize = 100_000;

/// A centre, and a radius in metres.
type Circle = (Place, f64);

fn found<T>(thing: Option<T>, id: impl Into<Entity>) -> Result<T, Error> {
    thing.ok_or_else(|| world::Error::Unknown(id.into()).into())
}

fn present(world: &world::World, entity: Entity) -> Result<Entity, Error> {
    found(world.contains(entity).then_some(entity), entity)
}

fn on_a_map(world: &world::World, place: Place) -> Result<Place, Error> {
    Ok(world.check_place(place).map(|()| place)?)
}

fn circle(
    world: &world::World,
    near: Option<Place>,
    radius: Option<f64>,
) -> Result<Option<Circle>, Error> {
    match (near, radius) {
        (None, None) => Ok(None),
        (Some(centre), Some(radius)) if radius >= 0.0 => {
            Ok(Some((on_a_map(world, centre)?, radius)))
        }
        (Some(_), Some(radius)) => {
            Err(Error::Invalid(format!("`radius` must be 0 or more, not {radius}")))
        }
        _ => Err(Error::Invalid("`near` and `radius` go together".into())),
    }
}

fn is_in(circle: Option<Circle>, place: Place) -> bool {
    circle.is_none_or(|(centre, radius)| centre.distance(place) <= radius)
}

fn limited<T>(items: impl IntoIterator<Item = T>) -> Result<Vec<T>, Error> {
    let items: Vec<T> = items.into_iter().take(MOST_ITEMS + 1).collect();
    if items.len() > MOST_ITEMS {
        let cause =
            format!("the answer has more than {MOST_ITEMS} items; ask about less of the world");
        return Err(Error::Invalid(cause));
    }
    Ok(items)
}

/// Declares the type of an answer.
macro_rules! answer {
    ($(#[$doc:meta])+ $name:ident { $($(#[$field_doc:meta])+ $field:ident: $type:ty,)+ }) => {
        $(#[$doc])+
        #[derive(Debug, Clone, PartialEq, serde::Serialize)]
        #[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
        #[non_exhaustive]
        pub struct $name { $($(#[$field_doc])+ pub $field: $type,)+ }
    };
}
use answer;
