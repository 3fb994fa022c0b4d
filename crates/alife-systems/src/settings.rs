//! Every setting of every part, under one tree of keys.

use alife_combat::CombatSettings;
use alife_core::Span;
use alife_horde::HordeSettings;
use alife_horde::outbreak::OutbreakSettings;
use alife_navigation::NavigationSettings;
use alife_spawn::SpawnSettings;
use alife_world::WorldSettings;

alife_core::settings! {
    /// Every setting of a runtime. The keys are those of a scenario file.
    pub struct RuntimeSettings {
        /// The two clocks.
        time: TimeSettings = TimeSettings::default();
        /// How groups move, meet and live.
        world: WorldSettings = WorldSettings::default();
        /// How routes are planned.
        routes: NavigationSettings = NavigationSettings::default();
        /// How fights run.
        combat: CombatSettings = CombatSettings::default();
        /// How fights fit into the world.
        fights: FightSettings = FightSettings::default(), live;
        /// When groups become real.
        spawn: SpawnSettings = SpawnSettings::default();
        /// What the runtime answers and keeps for the host.
        host: HostSettings = HostSettings::default(), live;
        /// When hordes form, in a runtime that was given some.
        hordes: HordeSettings = HordeSettings::default();
        /// The outbreak, which is on if it lists any factions.
        outbreak: OutbreakSettings = OutbreakSettings::default();
    }
    after_set a_range_caps_fights;
}

/// Even a range that is set to its default is a cap, which its value alone cannot show.
fn a_range_caps_fights(settings: &mut RuntimeSettings, key: &str) {
    if key == "combat.range" && settings.combat.range == CombatSettings::default().range {
        settings.fights.long_range = false;
    }
}

impl RuntimeSettings {
    /// Whether fights open as far off as sight and weapons allow: no range has been set to cap them.
    pub fn has_long_range(&self) -> bool {
        self.fights.long_range
            && self.world.meeting_range.is_none()
            && self.combat.range == CombatSettings::default().range
    }

    /// The world's settings, with what it takes from the other parts filled in.
    pub fn for_world(&self) -> WorldSettings {
        let mut world = self.world.clone();
        world.meeting_range = world.meeting_range.or(Some(self.combat.range.min(10_000.0)));
        world
    }
}

alife_core::settings! {
    /// The two clocks.
    pub struct TimeSettings {
        /// The length of a tick, on both clocks. It must divide a second.
        tick: Span = Span::from_millis(25), unit("host time"), range(0.001, 1);
        /// How fast world time runs, against host time.
        scale: f64 = 1.0, unit("×"), range(0, 1000), live;
        /// Whether world time stands still. Spawning goes on.
        paused: bool = false, live;
        /// The most ticks of world time that a skip runs in one tick of host time.
        skip_ticks: u32 = 4000, range(1, 100_000_000), live;
        /// The work after which a skip waits for the next tick of host time. It counts routes and
        /// fights as their own budgets do, and 100 units for each event.
        skip_budget: u32 = 200_000, unit("work units"), range(1, 4_000_000_000u32), live;
    }
    check tick_divides_a_second;
}

fn tick_divides_a_second(time: &TimeSettings, problem: &mut dyn FnMut(&str, String)) {
    if !1_000_000u64.is_multiple_of(time.tick.as_micros()) {
        problem("tick", format!("{} does not divide a second; try 20ms, 25ms or 50ms", time.tick));
    }
}

alife_core::settings! {
    /// How fights fit into the world.
    pub struct FightSettings {
        /// Whether hostile virtual groups that meet fight.
        enabled: bool = true;
        /// Whether a fight opens as far off as sight and weapons allow. If not, or if `combat.range`
        /// or `world.meeting_range` is set, none opens beyond the meeting range.
        long_range: bool = true;
        /// The work that fights may take in one tick, at 200 units for a meeting and about one for each
        /// fighter in a round. What does not fit waits its turn.
        budget: u32 = 40_000, unit("work units"), range(1, 4_000_000_000u32);
        /// The cover of woods, from 0 to 1.
        cover_in_woods: f64 = 0.4, range(0, 1);
        /// The cover of buildings, from 0 to 1.
        cover_in_buildings: f64 = 0.6, range(0, 1);
        /// The cover that a garrison adds to the ground's by digging in, from 0 to 1.
        cover_dug_in: f64 = 0.4, range(0, 1);
        /// How long a garrison takes to dig in.
        dig_in_time: Span = Span::from_mins(30), unit("world time"), range(1, 2_592_000);
        /// What multiplies the fire of a group in a site that its side holds.
        defenders_edge: f64 = 1.5, unit("×"), range(0.1, 10);
        /// How far a group that breaks, withdraws or flees runs.
        retreat_distance: f64 = 500.0, unit("m"), range(0, 20_000);
        /// How long a virtual group that has met a real enemy waits to become real, before it withdraws.
        boundary_patience: Span = Span::from_secs(60), unit("host time"), range(1, 3600);
        /// How far the sound of a fight carries.
        gunfire_range: f64 = 1500.0, unit("m"), range(0, 50_000);
        /// How long the remains of those who fell off screen are listed. Those with goods are
        /// listed for `world.loot_lasts`, if that is longer.
        remains_last: Span = Span::from_mins(20), unit("world time"), range(0, 604_800);
        /// The most remains that are listed; those that are soonest to go give way.
        max_remains: u32 = 2048, range(0, 1_000_000);
        /// Whether fights between real groups are written down, for calibration.
        record: bool = false;
    }
}

alife_core::settings! {
    /// What the runtime answers and keeps for the host.
    pub struct HostSettings {
        /// Whether the host is asked if a spawn spot is in sight. If not, the terrain answers.
        checks_sight: bool = false;
        /// Whether the host is asked if a spawn spot is valid. If not, the terrain answers.
        checks_spots: bool = false;
        /// The gap between members who appear on foot.
        spacing: f64 = 4.0, unit("m"), range(0, 100);
        /// How many events are kept for a host that leaves some unread from frame to frame. One that
        /// reads them all may get 64 times as many in a frame. The oldest give way, and are counted.
        max_events: u32 = 65_536, range(0, 100_000_000);
    }
}
