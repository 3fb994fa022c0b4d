//! What became of a real body, written back into the world.

use alife_core::{Pose, VehicleId};
use alife_spawn::Incarnation;
use alife_world::{Entity, Part, Sink, World};
use serde::{Deserialize, Serialize};

use crate::Parts;
use crate::error::Error;
use crate::fighting::Fights;
use crate::spawning::{Body, Spawning};

/// The host's word on one real body. What is left out stays as it was.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Report {
    /// The member or the vehicle.
    body: Body,
    /// The appearance of it that its spawn request named.
    incarnation: Incarnation,
    /// Where it is.
    #[serde(default)]
    pose: Option<Pose>,
    /// A member's health, or what is left of a vehicle's hull, from 0, which is death, to 1.
    #[serde(default)]
    health: Option<f64>,
    /// The rounds that it carries.
    #[serde(default)]
    ammunition: Option<u16>,
    /// How full a vehicle's tank is, from 0 to 1.
    #[serde(default)]
    fuel: Option<f64>,
    /// The damage to each part of a vehicle, from 0 to 1.
    #[serde(default)]
    #[cfg_attr(feature = "schemars", schemars(extend("x-type" = "by_part")))]
    damage: [Option<f64>; 5],
    /// What hangs on each of a vehicle's pylons.
    #[serde(default)]
    pylons: Option<Vec<String>>,
    /// The host's own bytes.
    #[serde(default)]
    data: Option<Vec<u8>>,
    /// Whether a member is on foot or in a vehicle.
    #[serde(default)]
    seat: Option<Seat>,
    /// Whether it is fighting.
    #[serde(default)]
    alert: Option<bool>,
    /// Whether it must stay real for now.
    #[serde(default)]
    active: Option<bool>,
    /// Who hurt it.
    #[serde(default)]
    attacker: Option<Entity>,
    /// That it was killed, or deleted by the host.
    #[serde(default)]
    end: Option<End>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
enum Seat {
    Afoot,
    Aboard(VehicleId),
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
enum End {
    Killed,
    Deleted,
}

impl Report {
    /// A report that says nothing yet, on the body that a spawn request named.
    pub fn new(body: impl Into<Body>, incarnation: Incarnation) -> Self {
        Self {
            body: body.into(),
            incarnation,
            pose: None,
            health: None,
            ammunition: None,
            fuel: None,
            damage: [None; 5],
            pylons: None,
            data: None,
            seat: None,
            alert: None,
            active: None,
            attacker: None,
            end: None,
        }
    }

    /// Where it is. A group is where its leader is, or its leader's vehicle.
    #[must_use]
    pub fn pose(self, pose: impl Into<Pose>) -> Self {
        Self { pose: Some(pose.into()), ..self }
    }

    /// A member's health, or what is left of a vehicle's hull, from 0, which is death, to 1.
    #[must_use]
    pub fn health(self, health: f64) -> Self {
        Self { health: Some(health), ..self }
    }

    /// The rounds that it carries.
    #[must_use]
    pub fn ammunition(self, rounds: u16) -> Self {
        Self { ammunition: Some(rounds), ..self }
    }

    /// How full a vehicle's tank is, from 0 to 1.
    #[must_use]
    pub fn fuel(self, fuel: f64) -> Self {
        Self { fuel: Some(fuel), ..self }
    }

    /// The damage to a part of a vehicle, from 0 to 1.
    #[must_use]
    pub fn damage(mut self, part: Part, damage: f64) -> Self {
        self.damage[part as usize] = Some(damage);
        self
    }

    /// What hangs on each of a vehicle's pylons.
    #[must_use]
    pub fn pylons(self, pylons: Vec<String>) -> Self {
        Self { pylons: Some(pylons), ..self }
    }

    /// The host's own bytes on it.
    #[must_use]
    pub fn data(self, data: impl Into<Vec<u8>>) -> Self {
        Self { data: Some(data.into()), ..self }
    }

    /// The vehicle that a member is in, or that it is on foot.
    #[must_use]
    pub fn aboard(self, vehicle: impl Into<Option<VehicleId>>) -> Self {
        Self { seat: Some(vehicle.into().map_or(Seat::Afoot, Seat::Aboard)), ..self }
    }

    /// Whether it is fighting or stalking. An alert leader keeps its group near a player's death.
    #[must_use]
    pub fn alert(self, alert: bool) -> Self {
        Self { alert: Some(alert), ..self }
    }

    /// Whether the host holds it active, which keeps its set from despawning.
    #[must_use]
    pub fn active(self, active: bool) -> Self {
        Self { active: Some(active), ..self }
    }

    /// Who has just hit it, or killed it.
    #[must_use]
    pub fn attacker(self, attacker: impl Into<Entity>) -> Self {
        Self { attacker: Some(attacker.into()), ..self }
    }

    /// It is dead, or destroyed with all aboard. The remains are the host's to keep or clear.
    #[must_use]
    pub fn killed(self) -> Self {
        Self { end: Some(End::Killed), ..self }
    }

    /// The host has deleted it, and it stays gone.
    #[must_use]
    pub fn deleted(self) -> Self {
        Self { end: Some(End::Deleted), ..self }
    }

    fn hull(&self) -> Option<f64> {
        self.damage[Part::Hull as usize].or(self.health.map(|health| 1.0 - health))
    }

    fn end(&self) -> Option<End> {
        let is_vehicle = matches!(self.body, Body::Vehicle(_));
        let fatal = if is_vehicle { self.hull() == Some(1.0) } else { self.health == Some(0.0) };
        self.end.or(fatal.then_some(End::Killed))
    }

    fn check(&self, world: &World) -> Result<(), alife_world::Error> {
        let invalid = |what: &str, cause| Err(alife_world::Error::invalid(what, cause));
        self.pose.into_iter().try_for_each(|pose| world.check_pose(pose))?;
        if ![self.health, self.fuel]
            .iter()
            .chain(&self.damage)
            .flatten()
            .all(|share| (0.0..=1.0).contains(share))
        {
            return invalid("reported health, fuel and damage", "must be from 0 to 1");
        }
        if self.data.as_ref().is_some_and(|data| data.len() > World::MAX_DATA) {
            return invalid("the host's data", "must be at most a mebibyte");
        }
        Ok(())
    }

    /// The seat is written first, since only that can still be refused.
    fn write(&mut self, world: &mut World) -> Result<(), alife_world::Error> {
        if let (Body::Member(member), Some(seat)) = (self.body, self.seat) {
            let vehicle = match seat {
                Seat::Aboard(vehicle) => Some(vehicle),
                Seat::Afoot => None,
            };
            world.edit().seat_member(member, vehicle)?;
        }
        if let Some(pose) = self.pose {
            self.body.write_pose(world, pose)?;
        }
        if let Some(data) = self.data.take() {
            world.edit().set_data(self.body, data)?;
        }
        let gone = alife_world::Error::Unknown(self.body.into());
        match self.body {
            Body::Member(id) if self.health.is_some() || self.ammunition.is_some() => {
                let member = world.member(id).ok_or(gone)?;
                let ammunition = self.ammunition.unwrap_or(member.ammunition());
                world.write_member_state(id, self.health.unwrap_or(member.health()), ammunition)
            }
            Body::Member(_) => Ok(()),
            Body::Vehicle(id) => {
                let vehicle = world.vehicle(id).ok_or(gone)?;
                self.damage[Part::Hull as usize] = self.hull();
                let damage: [f64; 5] = std::array::from_fn(|at| {
                    self.damage[at].unwrap_or(vehicle.damage(Part::ALL[at]))
                });
                let (fuel, rounds) = (
                    self.fuel.unwrap_or(vehicle.fuel()),
                    self.ammunition.unwrap_or(vehicle.ammunition()),
                );
                world.write_vehicle_state(id, &damage, fuel, rounds)?;
                self.pylons.take().into_iter().try_for_each(|pylons| world.write_pylons(id, pylons))
            }
        }
    }
}

/// Writes a report back, or changes nothing.
pub fn apply(
    Parts { world, spawner, .. }: &mut Parts,
    spawning: &mut Spawning,
    fights: &mut Fights,
    mut report: Report,
) -> Result<(), Error> {
    let body = report.body;
    if !spawner.recognises(body.into(), report.incarnation) || !world.contains(body) {
        return Err(Error::NotRecognised(body));
    }
    report.check(world)?;
    report.write(world)?;
    if let Some(pose) = report.pose {
        spawning.note_move(body, pose);
    }
    spawning.note_state(body, report.alert, report.active);
    let credited = fights.note_hit(world, body, report.attacker);
    let Some(end) = report.end() else { return Ok(()) };
    let fallen = carry_out(world, body, end, report.attacker.or(credited))?;
    // An essential member is only downed, and keeps its body.
    for body in fallen.into_iter().filter(|body| !world.contains(*body)) {
        spawner.body_gone(body.into());
    }
    Ok(())
}

/// Kills or deletes a body. Gives it, and all who fell with it.
fn carry_out(
    world: &mut World,
    body: Body,
    end: End,
    killer: Option<Entity>,
) -> Result<Vec<Body>, alife_world::Error> {
    let mut fallen = vec![body];
    match (body, end) {
        (Body::Member(member), End::Killed) => world.edit().kill(member, killer)?,
        (Body::Member(member), End::Deleted) => {
            world.edit().remove_member(member, Sink::Deleted)?
        }
        (Body::Vehicle(vehicle), End::Deleted) => world.edit().remove_vehicle(vehicle)?,
        (Body::Vehicle(vehicle), End::Killed) => {
            let aboard = world.vehicle(vehicle).into_iter().flat_map(|it| it.members());
            fallen.extend(aboard.map(|member| Body::from(member.id())));
            world.edit().destroy(vehicle, killer)?;
        }
    }
    Ok(fallen)
}
