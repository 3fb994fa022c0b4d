//! The quartermaster's settings.

use alloc::string::String;

use alife_world::Span;

alife_world::behaviour::settings! {
    /// How goods and groups are moved. Naming `haul`, `transport` or `escort` in a force's `orders`
    /// turns the quartermaster on, and so does writing this table.
    pub struct QuartermasterSettings {
        /// For how long a site that uses a good up, and gives no `wants` for it, wants to be stocked.
        cover: Span = Span::from_hours(3), unit("world time"), range(60, 2_592_000), live;
        /// The share of what a site wants that must be missing before a hauler is sent.
        reorder: f64 = 0.25, range(0, 1), live;
        /// The greatest believed threat that a group is sent through, where 1 is about one enemy
        /// squad or one group just lost. It is doubled for a site that has run out.
        risk: f64 = 0.5, range(0, 1_000_000), live;
        /// The same, with an escort.
        escorted_risk: f64 = 2.0, range(0, 1_000_000), live;
        /// How far a group on foot must have to go for an idle transport to offer it a lift. With
        /// none, transports only answer calls.
        offer_lifts_from: Option<f64> = Some(2000.0), unit("m"), range(100, 10_000_000), live;
        /// Whether it buys a group in place of each hauler, transport or escort that is lost.
        replace: bool = false, live;
        /// The template of reinforcements, when a call names none.
        reinforcements: String = "rifle-squad".into(), live;
        /// What a forward base uses up in an hour, unless it is given an economy.
        base_upkeep: f64 = 20.0, range(0, 1_000_000_000), live;
        /// The stock that such a base wants.
        base_wants: u32 = 200, live;
    }
}
