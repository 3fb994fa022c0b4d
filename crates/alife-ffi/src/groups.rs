//! Questions about groups.

use std::ffi::c_char;

use alife_runtime::Filter;
use alife_runtime::world::{Group, Travel};

use crate::bodies::gone;
use crate::entity::group_id;
use crate::guard::call;
use crate::memory::{self, Buffer};
use crate::routes::waypoint;
use crate::status::{Failure, Result, choose};
use crate::world::Game;
use crate::{
    ALIFE_TRAVEL_FERRY, ALIFE_TRAVEL_GATE, ALIFE_TRAVEL_OWN, ALIFE_TRAVEL_WADE, Alife, AlifeBool,
    AlifePose, AlifeStatus, AlifeWaypoint,
};

/// A group, as the world has it.
#[repr(C)]
#[derive(Debug, Clone, Copy, Default)]
pub struct AlifeGroup {
    /// The struct's size.
    pub size: u32,
    /// How many members it has.
    pub members: u32,
    /// Its id.
    pub id: u64,
    /// Its leader's.
    pub leader: u64,
    /// The id of the order in hand, or 0.
    pub order: u64,
    /// The template that it was made from.
    pub template_name: *const c_char,
    /// Its side.
    pub side: *const c_char,
    /// Its faction.
    pub faction: *const c_char,
    /// Its role in stock behaviour, if any.
    pub role: *const c_char,
    /// What it is doing: idle, planning, travelling, holding, stalled, riding and so on.
    pub activity: *const c_char,
    /// Virtual, claimed, waiting, spawning, real, lingering or despawning.
    pub stage: *const c_char,
    /// Whether the host owns it.
    pub real: AlifeBool,
    /// Whether a fight holds it.
    pub engaged: AlifeBool,
    /// Where it is.
    pub pose: AlifePose,
    /// Its virtual velocity, in units a second.
    pub velocity: [f64; 3],
    /// Its speed on the best ground, in units a second.
    pub speed: f64,
}

/// Whose groups a query wants.
pub type AlifeReality = u32;
/// Both the real and the virtual.
pub const ALIFE_REALITY_ANY: AlifeReality = 0;
/// The real.
pub const ALIFE_REALITY_REAL: AlifeReality = 1;
/// The virtual.
pub const ALIFE_REALITY_VIRTUAL: AlifeReality = 2;

/// Which groups are wanted. All zero is all of them.
#[repr(C)]
#[derive(Debug, Clone, Copy, Default)]
pub struct AlifeQuery {
    /// The struct's size.
    pub size: u32,
    /// Real or virtual.
    pub reality: AlifeReality,
    /// Only those of this side, unless it is null.
    pub side: *const c_char,
    /// Only those of this faction, unless it is null.
    pub faction: *const c_char,
    /// The centre of the search.
    pub pose: AlifePose,
    /// Only those this near it, nearest first; 0 for anywhere on any map.
    pub radius: f64,
}

impl Game {
    pub(crate) fn group(&self, id: u64) -> Result<Group<'_>> {
        let id = group_id(id)?;
        self.runtime.world().group(id).ok_or_else(|| gone(id))
    }

    fn describe(&self, group: Group<'_>) -> AlifeGroup {
        AlifeGroup {
            size: 0,
            members: group.size() as u32,
            id: group.id().get(),
            leader: group.leader().id().get(),
            order: group.orders().next().map_or(0, |(order, _)| order.get()),
            template_name: self.words.get(group.template()),
            side: self.side_name(group.side()),
            faction: self.words.get(&group.faction().name),
            role: self.words.get(group.role().unwrap_or("")),
            activity: self.words.get(group.activity().name()),
            stage: self.words.get(self.runtime.stage(group.id()).name()),
            real: group.is_real().into(),
            engaged: group.is_engaged().into(),
            pose: self.coordinates.host(group.pose()),
            velocity: self.coordinates.axes.offset_to_host(group.velocity(), 0.0),
            speed: self.coordinates.axes.units(group.speed()),
        }
    }

    unsafe fn filter(&self, query: &AlifeQuery) -> Result<Filter> {
        let world = self.runtime.world();
        let side = memory::optional_text(query.side, "side")?.map(|name| world.side_named(name));
        let mut filter = side.transpose()?.map(Filter::sides).unwrap_or_default();
        if let Some(name) = memory::optional_text(query.faction, "faction")? {
            if world.factions().iter().all(|faction| faction.name != name) {
                return Err(Failure::invalid(format!("there is no faction `{name}`")));
            }
            filter = filter.faction(name);
        }
        let real = choose("reality", query.reality, &[None, Some(true), Some(false)])?;
        Ok(real.into_iter().fold(filter, Filter::real))
    }
}

/// Describes a group.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn alife_get_group(
    alife: *mut Alife,
    id: u64,
    group: *mut AlifeGroup,
) -> AlifeStatus {
    call(alife, |game| memory::write(group, "group", game.describe(game.group(id)?)))
}

/// Lists the groups that a query wants.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn alife_groups(
    alife: *mut Alife,
    query: *const AlifeQuery,
    groups: *mut AlifeGroup,
    capacity: u32,
    count: *mut u32,
) -> AlifeStatus {
    call(alife, |game| {
        let buffer = Buffer::new(groups, capacity, count, "groups")?;
        let query = memory::read(query, "query")?;
        let (world, filter) = (game.runtime.world(), game.filter(&query)?);
        if query.radius == 0.0 {
            return buffer.fill(world.groups_where(&filter).map(|group| game.describe(group)));
        }
        if query.radius.is_nan() || query.radius < 0.0 {
            return Err(Failure::invalid(format!(
                "a radius must be 0 or more, not {}",
                query.radius
            )));
        }
        let centre = game.coordinates.place(query.pose)?;
        world.check_place(centre)?;
        let near = world.groups_within(centre, game.coordinates.axes.metres(query.radius), &filter);
        buffer.fill(
            near.into_iter().filter_map(|id| world.group(id)).map(|group| game.describe(group)),
        )
    })
}

/// Lists what is left of a group's way to its next goal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn alife_waypoints(
    alife: *mut Alife,
    group: u64,
    waypoints: *mut AlifeWaypoint,
    capacity: u32,
    count: *mut u32,
) -> AlifeStatus {
    call(alife, |game| {
        let buffer = Buffer::new(waypoints, capacity, count, "waypoints")?;
        buffer.fill(game.group(group)?.waypoints().iter().map(|next| {
            let (travel, rate) = match next.travel {
                Travel::Own { factor: share } => (ALIFE_TRAVEL_OWN, share),
                Travel::Wade { factor: share } => (ALIFE_TRAVEL_WADE, share),
                Travel::Ferry { speed } => (ALIFE_TRAVEL_FERRY, speed),
                Travel::Gate { seconds } => (ALIFE_TRAVEL_GATE, seconds),
                _ => (ALIFE_TRAVEL_OWN, 1.0),
            };
            waypoint(&game.coordinates, next.place, travel, rate.into())
        }))
    })
}

/// Writes a few lines, for people, on why a group is where it is and in the state that it is in. They
/// speak in the map's metres. `*length` counts the closing zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn alife_explain(
    alife: *mut Alife,
    group: u64,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> AlifeStatus {
    call(alife, |game| {
        let explanation = game.runtime.explain(group_id(group)?)?;
        memory::write_text(buffer, capacity, length, &explanation.to_string())
    })
}
