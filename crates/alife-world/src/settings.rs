//! The world's settings.

use alloc::string::String;

use alife_core::Span;

use crate::contacts::KnowledgeSettings;
use crate::pooling::PoolingRule;

alife_core::settings! {
    /// How groups move, meet and live.
    pub struct WorldSettings {
        /// How fast virtual groups move, against their real speed.
        speed: f64 = 1.0, unit("×"), range(0.25, 2), live;
        /// The speed of a slow pace.
        slow_pace: f64 = 0.6, unit("×"), range(0.1, 1), live;
        /// The speed of a fast pace.
        fast_pace: f64 = 1.6, unit("×"), range(1, 4), live;
        /// How near a group must be to a hostile to meet it, unless its template says otherwise. With
        /// none it is the range of combat, or 255 m in a world by itself.
        meeting_range: Option<f64> = None, unit("m"), range(0, 10_000), live;
        /// Scales every meeting range, for fog or rain.
        visibility: f64 = 1.0, unit("×"), range(0, 4), live;
        /// Scales every meeting range again between dusk and dawn.
        night_visibility: f64 = 1.0, unit("×"), range(0, 1), live;
        /// How near two things must be to mount, merge or hand over a member at once.
        reach: f64 = 100.0, unit("m"), range(1, 100_000), live;
        /// How near a real group must come to a waypoint to have reached it.
        waypoint_radius: f64 = 15.0, unit("m"), range(1, 500), live;
        /// The gap between the vehicles of a group on the move.
        vehicle_spacing: f64 = 25.0, unit("m"), range(0, 200), live;
        /// How long a downed essential member takes to get up.
        recovery: Span = Span::from_mins(10), unit("world time"), range(1, 604_800), live;
        /// How long goods lie with a corpse or a wreck before they expire.
        loot_lasts: Span = Span::from_hours(1), unit("world time"), range(0, 31_536_000), live;
        /// How many groups may begin an order in one tick. The rest wait their turn.
        orders_per_tick: u32 = 1000, range(1, 10_000_000), live;
        /// The time of day.
        calendar: CalendarSettings = CalendarSettings::default();
        /// How far groups see, and what sides make of it.
        knowledge: KnowledgeSettings = KnowledgeSettings::default(), live;
        /// What runs out.
        supplies: SupplySettings = SupplySettings::default(), live;
    }
}

alife_core::settings! {
    /// The time of day.
    pub struct CalendarSettings {
        /// The time of day at which a new world starts.
        start: Span = Span::from_hours(8), unit("calendar time"), range(0, 86_400);
        /// How fast the calendar runs, against world time.
        rate: f64 = 1.0, unit("×"), range(0, 1000), live;
        /// When night ends.
        dawn: Span = Span::from_hours(6), unit("calendar time"), range(0, 86_400), live;
        /// When night begins.
        dusk: Span = Span::from_hours(20), unit("calendar time"), range(0, 86_400), live;
    }
    check dusk_follows_dawn;
}

fn dusk_follows_dawn(calendar: &CalendarSettings, problem: &mut dyn FnMut(&str, String)) {
    if calendar.dusk < calendar.dawn {
        problem("dusk", "it comes before dawn".into());
    }
}

alife_core::settings! {
    /// What runs out. A site that is not hostile refills a group that arrives at it or leaves it.
    pub struct SupplySettings {
        /// Whether virtual vehicles burn fuel with distance.
        fuel: bool = false;
        /// Whether virtual fights spend ammunition.
        ammunition: bool = false;
        /// Which members share ammunition after a fight, in place of each magazine's own rule.
        pooling: Option<PoolingRule> = None;
        /// Whether thirst slows groups on foot.
        thirst: bool = false;
        /// How long a group takes to go from watered to parched.
        water_lasts: Span = Span::from_hours(8), unit("world time"), range(60, 2_592_000);
        /// The speed of a parched group.
        parched_speed: f64 = 0.5, unit("×"), range(0.1, 1);
        /// Whether supply is on: refills, repairs and healing come out of a site's stock, and a site
        /// that cannot pay its upkeep starves its garrison. A scenario in which some site's economy
        /// names `good` turns this on, and with it `fuel`, `ammunition` and `thirst`.
        from_stock: bool = false;
        /// The good that pays for all that, and for new groups.
        good: String = "supplies".into();
        /// The good that pays for fuel, if another.
        fuel_good: Option<String> = None;
        /// The good that pays for ammunition, if another.
        ammunition_good: Option<String> = None;
        /// What each costs, as a share of the price of the member or the vehicle.
        costs: SupplyCosts = SupplyCosts::default();
        /// How long a garrison with nothing takes to go from full health to a fifth of it.
        starvation: Span = Span::from_hours(8), unit("world time"), range(600, 31_536_000);
        /// How long a site's condition takes to go about two thirds of the way to the share of its
        /// upkeep that it pays.
        decline: Span = Span::from_hours(4), unit("world time"), range(60, 31_536_000);
    }
}

impl SupplySettings {
    /// The good that pays for fuel.
    pub fn good_for_fuel(&self) -> &str {
        self.fuel_good.as_deref().unwrap_or(&self.good)
    }

    /// The good that pays for ammunition.
    pub fn good_for_ammunition(&self) -> &str {
        self.ammunition_good.as_deref().unwrap_or(&self.good)
    }
}

alife_core::settings! {
    /// What supply costs, as shares of the price of a member or a vehicle.
    pub struct SupplyCosts {
        /// A full tank.
        fuel: f64 = 0.5, unit("×"), range(0, 1000);
        /// A full load of ammunition.
        ammunition: f64 = 0.5, unit("×"), range(0, 1000);
        /// Water for `water_lasts`.
        water: f64 = 0.25, unit("×"), range(0, 1000);
        /// Repairs to a vehicle that is all but wrecked.
        repairs: f64 = 0.5, unit("×"), range(0, 1000);
        /// Healing a member who is all but dead.
        healing: f64 = 0.5, unit("×"), range(0, 1000);
    }
}
