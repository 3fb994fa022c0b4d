//! The two activators for aircraft.

use alife_core::Span;

use crate::{Activator, Claims, ObserverKind, Scene, SetKind, SpawnSettings};

/// Gives a player who flies threats and targets beyond the usual radius.
pub(crate) struct AirCombat;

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
                _ => continue,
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
pub(crate) struct AirDefence;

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
