//! Every figure of the lifecycle, and the two presets.

use alloc::format;
use alloc::string::String;

use alife_core::Span;

use crate::{Guards, ObserverKind, Pacing, Pool, Terms};

alife_core::choice! {
    /// What becomes of a set for which no room can be made.
    pub enum WhenFull {
        /// It waits in the queue.
        #[default]
        Wait = "wait",
        /// It waits if it is of high or critical importance. Otherwise claims handed in are
        /// dropped, and activators ask again after a scan interval.
        Drop = "drop",
    }
}

alife_core::settings! {
    /// Targets and threats for players who fly.
    pub struct AirCombatSettings {
        /// Whether a player in an aircraft makes all airborne aircraft and working anti-air real.
        enabled: bool = false;
        /// How far around an airborne player's plane vehicles are real; 0 turns that off.
        plane_radius: f64 = 7000.0, unit("m"), range(0, 100_000);
        /// How far around an airborne player's helicopter vehicles are real; 0 turns that off.
        helicopter_radius: f64 = 5000.0, unit("m"), range(0, 100_000);
        /// The height above which a player's aircraft is airborne.
        airborne_height: f64 = 3.0, unit("m"), range(0, 1000);
    }
}

alife_core::settings! {
    /// Anti-air that meets AI aircraft with no player near.
    pub struct AirDefenceSettings {
        /// Whether an airborne AI aircraft makes enemy anti-air real.
        enabled: bool = true;
        /// How far around the aircraft; 0 turns it off.
        radius: f64 = 4000.0, unit("m"), range(0, 100_000);
        /// How long the anti-air stays after the aircraft has gone.
        linger: Span = Span::from_secs(90), unit("host time"), range(0, 86_400);
    }
}

alife_core::settings! {
    /// Areas that a map marker keeps real.
    pub struct KillBoxSettings {
        /// Whether markers such as `KILLBOX 2km` count.
        enabled: bool = false;
        /// The greatest radius of a box; a larger one is cut down to this.
        max_radius: f64 = 5000.0, unit("m"), range(0, 100_000);
        /// How near a player must be to a box for it to count.
        player_range: f64 = 10_000.0, unit("m"), range(0, 1_000_000);
    }
}

alife_core::settings! {
    /// How long a set that nobody claims stays real.
    pub struct LingerSettings {
        /// The least time from a set's first spawn request to its removal.
        minimum: Span = Span::from_secs(30), unit("host time"), range(0, 86_400);
        /// How long a set stays after a plane has passed, so that it is there for a second pass.
        after_plane: Span = Span::from_secs(90), unit("host time"), range(0, 86_400);
        /// How long a vehicle stays after a player gets out.
        after_exit: Span = Span::from_secs(300), unit("host time"), range(0, 86_400);
        /// How long sets stay near a player's death.
        after_death: Span = Span::from_secs(120), unit("host time"), range(0, 86_400);
        /// How near the death a set must be, and how near its enemy must be for an extension.
        death_radius: f64 = 500.0, unit("m"), range(0, 100_000);
        /// How much longer a set near a death stays if it is still fighting; 0 turns that off.
        extension: Span = Span::from_secs(60), unit("host time"), range(0, 86_400);
        /// How many extensions it can have.
        max_extensions: u32 = 5, range(0, 1000);
    }
}

alife_core::settings! {
    /// A new vehicle's first moments.
    pub struct SettleSettings {
        /// How long a new vehicle is invulnerable before it is inspected; 0 turns both off.
        time: Span = Span::from_secs(15), unit("host time"), range(0, 3600);
        /// The share of damage, taken since it spawned, above which it is frozen.
        max_damage: f64 = 0.1, range(0, 1);
        /// How long a frozen vehicle stays before it is retired.
        remove_after: Span = Span::from_mins(5), unit("host time"), range(0, 86_400);
    }
}

alife_core::settings! {
    /// Patience with the host.
    pub struct TicketSettings {
        /// How long the host has to answer. A repeated request has its back-off on top.
        timeout: Span = Span::from_secs(10), unit("host time"), range(0.001, 3600);
        /// The wait after a first failure. It doubles with each one in a row.
        backoff: Span = Span::from_secs(1), unit("host time"), range(0.001, 3600);
        /// The longest back-off.
        max_backoff: Span = Span::from_secs(30), unit("host time"), range(0.001, 3600);
        /// How many lapsed tickets are remembered, in case they are answered late.
        remembered: u32 = 16_384, range(1, 10_000_000);
    }
    check backoff_can_grow;
}

alife_core::settings! {
    /// When sets spawn and despawn. The default is the preset `battlefield`.
    ///
    /// ```
    /// use alife_spawn::{Settings, SpawnSettings};
    ///
    /// let mut settings = SpawnSettings::battlefield();
    /// settings.set("radius", "900")?;
    /// assert_eq!(settings.radius, 900.0);
    /// assert!(settings.set("radius", "-1").is_err());
    /// # Ok::<(), alife_spawn::SettingError>(())
    /// ```
    pub struct SpawnSettings {
        /// How near an observer on foot, in a land vehicle or in a boat makes sets real.
        radius: f64 = 1500.0, unit("m"), range(0, 100_000), live;
        /// The radius of an observer in a helicopter; 0 spawns nothing.
        helicopter_radius: f64 = 1500.0, unit("m"), range(0, 100_000), live;
        /// The radius of an observer in a plane; 0 spawns nothing.
        plane_radius: f64 = 0.0, unit("m"), range(0, 100_000), live;
        /// The radius of a drone; with none, `radius` plus `drone_bonus`.
        drone_radius: Option<f64> = None, unit("m"), range(0, 100_000), live;
        /// How much farther than `radius` a drone reaches, unless it has a radius of its own.
        drone_bonus: f64 = 800.0, unit("m"), range(0, 100_000), live;
        /// How near an observer on foot makes vehicles real, if that is beyond `radius`.
        vehicle_radius: f64 = 0.0, unit("m"), range(0, 100_000), live;
        /// Whether a game master's camera counts as an observer.
        cameras: bool = false, live;
        /// A set is released at this multiple of the radius that claimed it.
        release_factor: f64 = 1.2, range(1, 10), live;
        /// How far ahead along its velocity an observer claims, up to twice its radius.
        look_ahead: Span = Span::from_secs(10), unit("host time"), range(0, 600), live;
        /// How often each observer and activator looks around.
        scan_interval: Span = Span::from_secs(1), unit("host time"), range(0.01, 60), live;
        /// The most groups that the main pool admits, or none for no limit. Vehicles do not count.
        max_groups: Option<u32> = Some(144), live;
        /// The most members that the main pool admits, or none for no limit.
        max_members: Option<u32> = None, live;
        /// The groups of the main pool that each player is sure of, among sets of equal importance.
        share_per_player: u32 = 0, live;
        /// What becomes of a set for which no room can be made.
        when_full: WhenFull = WhenFull::Wait, live;
        /// A set this near to any observer is never evicted.
        eviction_distance: f64 = 800.0, unit("m"), range(0, 1_000_000), live;
        /// The time between one set's start and the next.
        group_interval: Span = Span::from_millis(300), unit("host time"), range(0, 3600), live;
        /// The time between one body of a set and the next.
        member_interval: Span = Span::from_millis(300), unit("host time"), range(0, 3600), live;
        /// The time between one body and the next across all sets.
        body_interval: Span = Span::ZERO, unit("host time"), range(0, 3600), live;
        /// The most sets that start to despawn in one tick.
        despawns_per_tick: u32 = 4, range(1, 1_000_000), live;
        /// The host's frame rate below which spawning pauses.
        pause_below_fps: u32 = 15, unit("frames a second"), range(0, 1000), live;
        /// The host's frame rate at or above which spawning resumes.
        resume_at_fps: u32 = 20, unit("frames a second"), range(0, 1000), live;
        /// How long an observer that joined or teleported is exempt from the pop-in guard.
        arrival_grace: Span = Span::from_secs(30), unit("host time"), range(0, 3600), live;
        /// How near a player must walk to a virtual set to retire it, if its terms allow.
        reached_within: f64 = 50.0, unit("m"), range(0, 100_000), live;
        /// Whether the living come back with full health and kit.
        respawn_fresh: bool = false, live;
        /// The guards of sets that name no source.
        guards: Guards = Guards::default(), live;
        /// Targets and threats for players who fly.
        air_combat: AirCombatSettings = AirCombatSettings::default(), live;
        /// Anti-air that meets AI aircraft.
        air_defence: AirDefenceSettings = AirDefenceSettings::default(), live;
        /// Areas that a map marker keeps real.
        kill_boxes: KillBoxSettings = KillBoxSettings::default(), live;
        /// How long an unclaimed set stays.
        linger: LingerSettings = LingerSettings::default(), live;
        /// A new vehicle's first moments.
        settle: SettleSettings = SettleSettings::default(), live;
        /// Patience with the host.
        tickets: TicketSettings = TicketSettings::default(), live;
    }
    check resumes_above_the_pause;
}

fn backoff_can_grow(tickets: &TicketSettings, problem: &mut dyn FnMut(&str, String)) {
    if tickets.max_backoff < tickets.backoff {
        problem("max_backoff", format!("it is less than `backoff`, {}", tickets.backoff));
    }
}

fn resumes_above_the_pause(settings: &SpawnSettings, problem: &mut dyn FnMut(&str, String)) {
    if settings.resume_at_fps < settings.pause_below_fps {
        problem(
            "resume_at_fps",
            format!("it is less than `pause_below_fps`, {}", settings.pause_below_fps),
        );
    }
}

impl TicketSettings {
    /// The wait after so many failures in a row.
    pub(crate) fn backoff_after(&self, failures: u32) -> Span {
        match failures.checked_sub(1) {
            Some(doublings) => (self.backoff * (1 << doublings.min(32))).min(self.max_backoff),
            None => Span::ZERO,
        }
    }
}

/// The distances at which one observer claims and releases one set.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Reach {
    pub(crate) radius: f64,
    pub(crate) release: f64,
}

impl SpawnSettings {
    /// The names that [`preset`](Self::preset) knows.
    pub const PRESETS: &'static [&'static str] = &["battlefield", "ambient"];

    /// A war seen from afar: 1,500 m, 144 groups, and a queue that waits.
    pub fn battlefield() -> Self {
        Self::default()
    }

    /// Patrols met close by: 600 and 800 m, 128 members, four members every half second, and the
    /// living respawned fresh.
    pub fn ambient() -> Self {
        Self {
            radius: 600.0,
            helicopter_radius: 600.0,
            cameras: true,
            release_factor: 800.0 / 600.0,
            max_groups: None,
            max_members: Some(128),
            when_full: WhenFull::Drop,
            group_interval: Span::ZERO,
            member_interval: Span::ZERO,
            body_interval: Span::from_millis(125),
            respawn_fresh: true,
            ..Self::default()
        }
    }

    /// The preset with that name.
    pub fn preset(name: &str) -> Option<Self> {
        match name {
            "battlefield" => Some(Self::battlefield()),
            "ambient" => Some(Self::ambient()),
            _ => None,
        }
    }

    /// The pool that a set counts against unless its terms name another.
    pub(crate) fn main_pool(&self) -> Pool {
        Pool {
            name: String::new(),
            max_groups: self.max_groups,
            max_members: self.max_members,
            share_per_player: self.share_per_player,
            pacing: Some(Pacing {
                group_interval: self.group_interval,
                member_interval: self.member_interval,
                body_interval: self.body_interval,
            }),
        }
    }

    /// The metres within which this kind of observer makes sets real; 0 if it makes none.
    pub fn radius_of(&self, kind: ObserverKind) -> f64 {
        match kind {
            ObserverKind::Helicopter => self.helicopter_radius,
            ObserverKind::Plane => self.plane_radius,
            ObserverKind::Drone => self.drone_radius.unwrap_or(self.radius + self.drone_bonus),
            ObserverKind::Camera if !self.cameras => 0.0,
            ObserverKind::Foot
            | ObserverKind::Vehicle
            | ObserverKind::Boat
            | ObserverKind::Camera
            | ObserverKind::Controlled
            | ObserverKind::Beacon => self.radius,
        }
    }

    pub(crate) fn reach(&self, kind: ObserverKind, terms: &Terms, vehicle: bool) -> Reach {
        let usual = self.radius_of(kind);
        if usual == 0.0 {
            return Reach { radius: 0.0, release: 0.0 };
        }
        let seen_from_foot = vehicle && kind == ObserverKind::Foot;
        let usual = if seen_from_foot { usual.max(self.vehicle_radius) } else { usual };
        let radius = terms.radius.unwrap_or(usual);
        Reach {
            radius,
            release: terms.release_radius.unwrap_or(radius * self.release_factor).max(radius),
        }
    }
}
