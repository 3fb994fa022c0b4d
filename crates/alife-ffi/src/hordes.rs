//! What hordes need to know of players and places, and what a host needs to know of hordes.

use std::ffi::c_char;

use alife_runtime::horde::{Area, HordeId, Shelter};
use alife_runtime::{MemberId, PlayerId, world};

use crate::entity::id;
use crate::guard::call;
use crate::memory::{self, Buffer};
use crate::status::{Failure, Result, unknown_code};
use crate::variant_names;
use crate::world::Game;
use crate::{Alife, AlifeBool, AlifeEntity, AlifeEntityKind, AlifePose, AlifeStatus};

/// Says that a player died. Until they respawn they start no horde and are not hunted, and if a zombie
/// killed them their body may rise. With no killer, pass two zeros.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn alife_player_died(
    alife: *mut Alife,
    player: u64,
    killer_kind: AlifeEntityKind,
    killer: u64,
) -> AlifeStatus {
    call(alife, |game| {
        let killer = AlifeEntity { kind: killer_kind, id: killer }.optional()?;
        Ok(game.runtime.player_died(id(PlayerId::new, "player", player)?, killer)?)
    })
}

/// Says that a dead player lives again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn alife_player_respawned(alife: *mut Alife, player: u64) -> AlifeStatus {
    call(alife, |game| Ok(game.runtime.player_respawned(id(PlayerId::new, "player", player)?)?))
}

/// Why hordes keep away from an area.
pub type AlifeAreaKind = u32;
/// Nobody in it starts a horde.
pub const ALIFE_AREA_SAFE_ZONE: AlifeAreaKind = 0;
/// Its own `players` start no horde while they are in it. It shares its keys with safe zones.
pub const ALIFE_AREA_TERRITORY: AlifeAreaKind = 1;
/// An event of the host's own is there, and no horde starts over it.
pub const ALIFE_AREA_EVENT: AlifeAreaKind = 2;

/// A circle that hordes keep away from.
#[repr(C)]
#[derive(Debug, Clone, Copy, Default)]
pub struct AlifeArea {
    /// The struct's size.
    pub size: u32,
    /// Why.
    pub kind: AlifeAreaKind,
    /// Your number for it.
    pub key: u32,
    /// Its centre.
    pub pose: AlifePose,
    /// Its radius.
    pub radius: f64,
    /// The ids of a territory's players.
    pub players: *const u64,
    /// How many there are.
    pub player_count: usize,
}

impl Game {
    unsafe fn set_area(&mut self, given: AlifeArea) -> Result {
        let centre = self.coordinates.place(given.pose)?;
        let area = Area::new(centre, self.coordinates.axes.metres(given.radius));
        let members = memory::array(given.players, given.player_count, "players")?.to_vec();
        if !members.is_empty() && given.kind != ALIFE_AREA_TERRITORY {
            return Err(Failure::invalid("only a territory has players"));
        }
        self.runtime.world().check_place(centre)?;
        let shelter = match given.kind {
            ALIFE_AREA_SAFE_ZONE => Shelter::SafeZone(area),
            ALIFE_AREA_TERRITORY => Shelter::territory(area, members),
            ALIFE_AREA_EVENT => return Ok(self.runtime.set_event_area(given.key, area)?),
            kind => return Err(unknown_code("kind of area", kind)),
        };
        Ok(self.runtime.set_shelter(given.key, shelter)?)
    }
}

/// Adds areas, or changes those with the same keys. `statuses` is null, or takes each one's status.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn alife_set_areas(
    alife: *mut Alife,
    areas: *const AlifeArea,
    count: u32,
    statuses: *mut AlifeStatus,
) -> AlifeStatus {
    call(alife, |game| memory::batch(areas, count, "areas", statuses, |area| game.set_area(area)))
}

/// Removes the area with this key, if there is one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn alife_remove_area(
    alife: *mut Alife,
    kind: AlifeAreaKind,
    key: u32,
) -> AlifeStatus {
    call(alife, |Game { runtime, .. }| match kind {
        ALIFE_AREA_SAFE_ZONE | ALIFE_AREA_TERRITORY => Ok(runtime.set_shelter(key, None)?),
        ALIFE_AREA_EVENT => Ok(runtime.set_event_area(key, None)?),
        kind => Err(unknown_code("kind of area", kind)),
    })
}

/// Begins to remove a horde now.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn alife_dismiss_horde(alife: *mut Alife, horde: u64) -> AlifeStatus {
    call(alife, |game| Ok(game.runtime.dismiss_horde(id(HordeId::new, "horde", horde)?)?))
}

/// A horde, from its start until its last member is removed.
#[repr(C)]
#[derive(Debug, Clone, Copy, Default)]
pub struct AlifeHorde {
    /// The struct's size.
    pub size: u32,
    /// How many of it are alive.
    pub members: u32,
    /// Its id, which is the `number` of its events.
    pub id: u64,
    /// The name of its location.
    pub location: *const c_char,
    /// Forming, formed or ending.
    pub phase: *const c_char,
    /// Whether it is roaming off screen.
    pub roaming: AlifeBool,
    /// Its centre.
    pub pose: AlifePose,
    /// Its radius.
    pub radius: f64,
}

/// Lists every horde.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn alife_hordes(
    alife: *mut Alife,
    hordes: *mut AlifeHorde,
    capacity: u32,
    count: *mut u32,
) -> AlifeStatus {
    call(alife, |Game { runtime, coordinates, words, .. }| {
        let all = runtime.hordes().into_iter().flat_map(|director| director.hordes());
        Buffer::new(hordes, capacity, count, "hordes")?.fill(all.map(|horde| AlifeHorde {
            size: 0,
            members: horde.members().len() as u32,
            id: horde.id().get(),
            location: words.get(horde.location()),
            phase: words.get(variant_names::of_horde_phase(horde.phase())),
            roaming: horde.is_virtual().into(),
            pose: coordinates.host(horde.area().centre),
            radius: coordinates.axes.units(horde.area().radius),
        }))
    })
}

/// Something that was rolled for a member of a horde.
#[repr(C)]
#[derive(Debug, Clone, Copy, Default)]
pub struct AlifeItem {
    /// The struct's size.
    pub size: u32,
    /// Whether it is an attachment, and not loot.
    pub worn: AlifeBool,
    /// The game's name for it.
    pub class_name: *const c_char,
    /// How many, or 0 for as many as its class has by default.
    pub quantity: u32,
    /// From 0, ruined, to 100, new.
    pub condition: f64,
}

/// Lists what a member of a horde wears and carries, from its spawn request on. Any other member has
/// nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn alife_outfit(
    alife: *mut Alife,
    member: u64,
    items: *mut AlifeItem,
    capacity: u32,
    count: *mut u32,
) -> AlifeStatus {
    call(alife, |Game { runtime, words, .. }| {
        let buffer = Buffer::new(items, capacity, count, "items")?;
        let member = id(MemberId::new, "member", member)?;
        let outfit = runtime.outfit(member);
        if outfit.is_none() && !runtime.world().contains(member) {
            return Err(world::Error::Unknown(member.into()).into());
        }
        let lists = outfit.into_iter().flat_map(|it| [(true, &it.attachments), (false, &it.loot)]);
        buffer.fill(lists.flat_map(|(worn, list)| list.iter().map(move |item| (worn, item))).map(
            |(worn, item)| AlifeItem {
                size: 0,
                worn: worn.into(),
                class_name: words.get(&item.class),
                quantity: item.quantity,
                condition: item.condition,
            },
        ))
    })
}
