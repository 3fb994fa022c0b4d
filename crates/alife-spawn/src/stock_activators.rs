//! The activators that every spawner has: air combat, air defence and kill boxes.

use alloc::boxed::Box;
use alloc::vec::Vec;

use alife_core::Span;

use crate::activator::ActivatorState;
use crate::{Activator, Claims, KillBox, ObserverKind, Scene, SetKind, SpawnSettings};

/// Each of them, in order of name.
pub(crate) fn all() -> Vec<ActivatorState> {
    let activators: [Box<dyn Activator>; 3] =
        [Box::new(AirCombat), Box::new(AirDefence), Box::new(KillBoxes)];
    let register = |activator: Box<dyn Activator>| {
        let state = ActivatorState::named(activator.name());
        ActivatorState { activator: Some(activator), ..state }
    };
    activators.map(register).into()
}

/// Gives a player who flies threats and targets beyond the usual radius.
struct AirCombat;

impl Activator for AirCombat {
    fn name(&self) -> &str {
        "air-combat"
    }

    fn claim(&mut self, scene: &Scene<'_>, claims: &mut Claims<'_>) {
        let (world, settings) = (scene.world(), &scene.settings().air_combat);
        let mut anyone_flies = false;
        for observer in scene.observers().filter(|_| settings.enabled) {
            let radius = match observer.kind {
                ObserverKind::Plane => settings.plane_radius,
                ObserverKind::Helicopter => settings.helicopter_radius,
                ObserverKind::Foot
                | ObserverKind::Vehicle
                | ObserverKind::Boat
                | ObserverKind::Drone
                | ObserverKind::Camera
                | ObserverKind::Controlled
                | ObserverKind::Beacon => continue,
            };
            anyone_flies = true;
            if radius > 0.0 && observer.pose.height > settings.airborne_height {
                let release = radius * scene.settings().release_factor;
                world.near(observer.pose.place, release, SetKind::Vehicle, &mut |set, distance| {
                    if distance <= if claims.held(set) { release } else { radius } {
                        claims.add_unless_manual(world, set);
                    }
                });
            }
        }
        if anyone_flies {
            for class in [SetKind::AirborneAircraft, SetKind::AntiAir] {
                world.everywhere(class, &mut |set| claims.add_unless_manual(world, set));
            }
        }
    }

    fn linger(&self, settings: &SpawnSettings) -> Span {
        settings.linger.after_plane
    }
}

/// Lets anti-air shoot at AI aircraft with no player near.
struct AirDefence;

impl Activator for AirDefence {
    fn name(&self) -> &str {
        "air-defence"
    }

    fn claim(&mut self, scene: &Scene<'_>, claims: &mut Claims<'_>) {
        let (world, settings) = (scene.world(), &scene.settings().air_defence);
        if !settings.enabled || settings.radius == 0.0 {
            return;
        }
        world.everywhere(SetKind::AirborneAircraft, &mut |aircraft| {
            let Some(facts) = world.set(aircraft).filter(|_| !scene.is_ridden(aircraft)) else {
                return;
            };
            world.near(facts.place, settings.radius, SetKind::AntiAir, &mut |gun, distance| {
                if distance <= settings.radius && world.is_hostile(gun, aircraft) {
                    claims.add_unless_manual(world, gun);
                }
            });
        });
    }

    fn linger(&self, settings: &SpawnSettings) -> Span {
        settings.air_defence.linger
    }
}

/// Keeps everything in a kill box real while a player is in range of it.
struct KillBoxes;

impl Activator for KillBoxes {
    fn name(&self) -> &str {
        "kill-boxes"
    }

    fn claim(&mut self, scene: &Scene<'_>, claims: &mut Claims<'_>) {
        let (world, settings) = (scene.world(), scene.settings());
        for KillBox { place, radius } in scene.kill_boxes().filter(|_| settings.kill_boxes.enabled)
        {
            let players = scene.observers().filter(|observer| observer.sees(settings));
            let nearest = players.map(|player| world.distance(player.pose.place, *place));
            let nearest = nearest.fold(f64::INFINITY, f64::min);
            let (range, factor) = (settings.kill_boxes.player_range, settings.release_factor);
            if nearest > range * factor {
                continue;
            }
            let radius = radius.unwrap_or(settings.radius).min(settings.kill_boxes.max_radius);
            world.near(*place, radius * factor, SetKind::Any, &mut |set, distance| {
                let inside = nearest <= range && distance <= radius;
                if inside || (claims.held(set) && distance <= radius * factor) {
                    claims.add_unless_manual(world, set);
                }
            });
        }
    }
}
