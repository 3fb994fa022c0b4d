//! The settings of townsfolk and of attitudes.

use alloc::string::String;

use alife_core::Span;

/// The name of the stock template and of the stock timetable.
pub(crate) const TOWNSFOLK: &str = "townsfolk";

alife_core::settings! {
    /// How the people of sites come out, and what changes their minds.
    pub struct PeopleSettings {
        /// The side or faction of the people who are drawn from a population. If there is none of
        /// this name, a civilian side is made.
        faction: String = "civilians".into();
        /// The template of their groups.
        template: String = TOWNSFOLK.into();
        /// The most people that one site has out at a time.
        drawn: u32 = 24, unit("members"), range(0, 1000), live;
        /// How near to a site's edge an observer brings its people out. In a scenario it is
        /// `spawn.radius`, unless you set it.
        range: f64 = 1500.0, unit("m"), range(0, 100_000), live;
        /// How far beyond its edge a site's people see enemies by day, and hear of killings.
        watch: f64 = 1000.0, unit("m"), range(0, 10_000), live;
        /// How long a group that has run from danger waits after the last of it.
        hides_for: Span = Span::from_mins(10), unit("world time"), range(1, 86_400), live;
        /// What a side loses in a site's attitude for each of its people that it kills.
        killing: f64 = 0.15, range(0, 2), live;
        /// What the owner of a site loses for each hour that it cannot pay its upkeep.
        shortage: f64 = 0.05, range(0, 2), live;
        /// What a side gains by bringing a day's worth of a good that a site lacks, or loses by taking it.
        delivery: f64 = 0.2, range(0, 2), live;
    }
}
