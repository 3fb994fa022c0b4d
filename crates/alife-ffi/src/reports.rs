//! What became of real bodies.

use alife_runtime::world::Part;
use alife_runtime::{Incarnation, Report, VehicleId};

use crate::entity::id;
use crate::guard::call;
use crate::status::{Failure, Result, unknown_code, unless_zero};
use crate::world::Game;
use crate::{Alife, AlifeBool, AlifeEntity, AlifePose, AlifeStatus, memory};

/// The fields of a report that say something, joined with `|`.
pub type AlifeHas = u32;
/// `pose`.
pub const ALIFE_HAS_POSE: AlifeHas = 1;
/// `health`.
pub const ALIFE_HAS_HEALTH: AlifeHas = 2;
/// `ammunition`.
pub const ALIFE_HAS_AMMUNITION: AlifeHas = 4;
/// `fuel`.
pub const ALIFE_HAS_FUEL: AlifeHas = 8;
/// `damage`.
pub const ALIFE_HAS_DAMAGE: AlifeHas = 16;
/// `aboard`.
pub const ALIFE_HAS_ABOARD: AlifeHas = 32;
/// `alert`.
pub const ALIFE_HAS_ALERT: AlifeHas = 64;
/// `active`.
pub const ALIFE_HAS_ACTIVE: AlifeHas = 128;
/// `data`.
pub const ALIFE_HAS_DATA: AlifeHas = 256;

/// Whether a body is still there.
pub type AlifeFate = u32;
/// It is.
pub const ALIFE_FATE_ALIVE: AlifeFate = 0;
/// It is dead, or destroyed with all aboard. The remains are the host's.
pub const ALIFE_FATE_KILLED: AlifeFate = 1;
/// The host has deleted it, and it stays gone.
pub const ALIFE_FATE_DELETED: AlifeFate = 2;

/// The order of every `damage` array.
pub(crate) const PARTS: [Part; 5] =
    [Part::Hull, Part::Engine, Part::Mobility, Part::Turret, Part::Fuel];

/// The host's word on one real body. What `has` leaves out stays as it was.
#[repr(C)]
#[derive(Debug, Clone, Copy, Default)]
pub struct AlifeReport {
    /// The struct's size.
    pub size: u32,
    /// Which fields say something. `fate` and `attacker` always do.
    pub has: AlifeHas,
    /// The member or vehicle of a spawn request.
    pub body: AlifeEntity,
    /// That request's incarnation.
    pub incarnation: u64,
    /// Where it is. A group is where its leader is, or its leader's vehicle.
    pub pose: AlifePose,
    /// A member's health, or what is left of a vehicle's hull, from 0, which is death, to 1.
    pub health: f64,
    /// How full a vehicle's tank is, from 0 to 1.
    pub fuel: f64,
    /// The damage to a vehicle's hull, engine, mobility, turret and tank, each from 0 to 1.
    pub damage: [f64; 5],
    /// The rounds that it carries, up to 65,535.
    pub ammunition: u32,
    /// Whether it is still there.
    pub fate: AlifeFate,
    /// Whether it is fighting or stalking.
    pub alert: AlifeBool,
    /// Whether the host holds it active, which keeps it from despawning.
    pub active: AlifeBool,
    /// The host's own bytes on it, up to a mebibyte.
    pub data: *const u8,
    /// How many there are.
    pub data_length: usize,
    /// The vehicle that a member is in, or 0 on foot.
    pub aboard: u64,
    /// Who has just hit it or killed it, if anyone.
    pub attacker: AlifeEntity,
}

impl Game {
    unsafe fn report(&mut self, given: AlifeReport) -> Result {
        let mut report = Report::new(
            given.body.body().map_err(|it| it.in_field("body"))?,
            id(Incarnation::new, "incarnation", given.incarnation)?,
        );
        let fields = (0..AlifeHas::BITS).map(|bit| 1 << bit).filter(|field| given.has & field != 0);
        for field in fields {
            report = match field {
                ALIFE_HAS_POSE => report.pose(self.coordinates.pose(given.pose)?),
                ALIFE_HAS_HEALTH => report.health(given.health),
                ALIFE_HAS_AMMUNITION => report.ammunition(
                    (given.ammunition.try_into())
                        .map_err(|_| Failure::invalid("a body carries at most 65,535 rounds"))?,
                ),
                ALIFE_HAS_FUEL => report.fuel(given.fuel),
                ALIFE_HAS_DAMAGE => (PARTS.into_iter().zip(given.damage))
                    .fold(report, |report, (part, damage)| report.damage(part, damage)),
                ALIFE_HAS_ABOARD => {
                    let seat = unless_zero(given.aboard).map(|v| id(VehicleId::new, "vehicle", v));
                    report.aboard(seat.transpose()?)
                }
                ALIFE_HAS_ALERT => report.alert(given.alert != 0),
                ALIFE_HAS_ACTIVE => report.active(given.active != 0),
                ALIFE_HAS_DATA => {
                    report.data(memory::array(given.data, given.data_length, "data")?)
                }
                _ => return Err(unknown_code("field of a report with the bit", field)),
            };
        }
        if let Some(attacker) = given.attacker.optional().map_err(|it| it.in_field("attacker"))? {
            report = report.attacker(attacker);
        }
        Ok(self.runtime.report(match given.fate {
            ALIFE_FATE_ALIVE => report,
            ALIFE_FATE_KILLED => report.killed(),
            ALIFE_FATE_DELETED => report.deleted(),
            fate => return Err(unknown_code("fate", fate)),
        })?)
    }
}

/// Writes back what became of real bodies. One that the world has since taken back or lost is
/// `ALIFE_STATUS_STALE`, which is harmless. `statuses` is null, or takes each one's status.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn alife_report(
    alife: *mut Alife,
    reports: *const AlifeReport,
    count: u32,
    statuses: *mut AlifeStatus,
) -> AlifeStatus {
    call(alife, |game| memory::batch(reports, count, "reports", statuses, |one| game.report(one)))
}
