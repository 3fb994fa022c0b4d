//! Reading how a group chooses to fight.

use alife_core::{Stance, WorldTime};

use super::handles::Group;
use crate::roster::flag;
use crate::travel::from_range_steps;

impl Group<'_> {
    /// How it fights now: as its order in hand says, or else as it was told, or else as its
    /// template says. A diversion changes nothing, and a group that is carried does as its carrier does.
    ///
    /// ```
    #[doc = example_world!()]
    /// let convoy = world.edit().add_group(NewGroup::new("convoy", "blue", [100.0, 100.0]))?;
    /// world.edit().set_stance(convoy, Stance::HoldFire)?;
    /// world.edit().order(convoy, Order::move_to([900.0, 100.0]).stance(Stance::PushThrough))?;
    /// assert_eq!(world.group(convoy).unwrap().stance(), Stance::PushThrough);
    ///
    /// world.advance(Span::from_mins(5));
    /// assert_eq!(world.group(convoy).unwrap().stance(), Stance::HoldFire);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn stance(self) -> Stance {
        let row = self.carrier().unwrap_or(self).row();
        let mut orders = row.plan.iter().flat_map(|plan| &plan.orders);
        let of_order = orders
            .find(|it| it.diversion.is_none() || it.order.stance.is_some())
            .and_then(|it| it.order.stance);
        let of_template = || self.state.catalogue.templates[row.template].definition.stance;
        // Aircraft keep their ordnance for the target, and start no fight on the way.
        let of_sortie = || self.is_on_sortie().then_some(Stance::HoldFire);
        of_order.or(row.stance).or_else(of_sortie).unwrap_or_else(of_template)
    }

    /// The stance that it was given in place of its template's, whatever its orders say.
    pub fn own_stance(self) -> Option<Stance> {
        self.row().stance
    }

    /// How far its longest weapon reaches, in metres, by the [ranges](crate::World::set_weapon_ranges)
    /// that the world was given. It is 0 if its template has a meeting range.
    pub fn weapon_range(self) -> f64 {
        from_range_steps(self.row().weapon_range)
    }

    /// Since when it has stood where it is, unless it is on the move.
    pub fn still_since(self) -> Option<WorldTime> {
        let row = self.row();
        (!row.is(flag::MOVING)).then_some(row.leg.start)
    }

    /// Whether it lies in ambush: it has that stance, is at rest on the ground, and is in no fight.
    pub fn lies_in_wait(self) -> bool {
        !self.row().is(flag::MOVING | flag::ENGAGED | flag::AIRBORNE)
            && self.stance() == Stance::Ambush
    }
}
