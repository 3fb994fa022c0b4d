//! Setting out for a market, and watching the way ahead.

use alloc::vec::Vec;

use alife_world::{Activity, Command, Group, Order, Place, Site, SiteId, Span, View, WorldTime};

use super::{MOMENT, Step, Turn};
use crate::memory::{Caravan, Hindrance, Stage, Way};

/// How often a caravan whose side has enemies judges the way ahead.
const CHECK_WAY: Span = Span::from_secs(30);
/// It does so only while an enemy is known to be within this many metres.
const LOOKOUT: f64 = 3000.0;
/// A journey gets three times its planned time, and this.
const SLACK: Span = Span::from_mins(30);

/// Whether a route passes more believed threat than a caravan will risk. One that is in danger
/// already may go anywhere that is no worse.
pub(super) fn is_dangerous(
    view: &View<'_>,
    group: Group<'_>,
    route: impl Iterator<Item = Place>,
    risk: f64,
) -> bool {
    if view.world.at_odds_with(group.side()).is_empty() {
        return false;
    }
    let route: Vec<Place> = [group.place()].into_iter().chain(route).collect();
    let known = view.side(group.side());
    known.threat_along(&route).peak > risk.max(known.threat(group.place()) * 1.05)
}

impl<'a> Turn<'a> {
    /// Where a group stops in a site, if it can stand anywhere in it.
    pub(super) fn stop_in(&self, group: Group<'_>, site: Site<'_>) -> Option<Place> {
        let reach = site.radius() + self.world.settings().reach * 0.9;
        self.view.senses.standing_near(group.mode(), site.place(), reach)
    }

    pub(super) fn set_out(&mut self, group: Group<'a>, caravan: &mut Caravan, to: SiteId) -> Step {
        let stop = self.world.site(to).and_then(|site| self.stop_in(group, site));
        let (Some(stop), Some(&Way::Takes(time))) = (stop, caravan.ways.get(&to)) else {
            return self.wait(group, Hindrance::NoWay);
        };
        let mut order = Order::move_to(stop);
        order.cautious = !self.world.at_odds_with(group.side()).is_empty();
        self.commands.push(Command::replace_orders(group.id(), order));
        self.memory.counts.journeys += 1;
        let deadline = self.now + time + time + time + SLACK;
        (Stage::Travelling { to, deadline }, self.until_next_check(group, deadline))
    }

    fn until_next_check(&self, group: Group<'_>, deadline: WorldTime) -> Span {
        let has_enemies = !self.world.at_odds_with(group.side()).is_empty();
        (deadline - self.now).min(if has_enemies { CHECK_WAY } else { SLACK })
    }

    pub(super) fn check_journey(
        &mut self,
        group: Group<'a>,
        caravan: &mut Caravan,
        to: SiteId,
        deadline: WorldTime,
    ) -> Step {
        let is_moving = matches!(group.activity(), Activity::Planning | Activity::Travelling);
        let way = if !is_moving || deadline <= self.now {
            if self.world.site(to).is_some_and(|site| self.can_trade_at(group, site)) {
                self.begin_afresh(group, caravan);
                return (Stage::Selling { at: to, after: None }, MOMENT);
            }
            Way::Closed
        } else if self.is_heading_into_danger(group) {
            Way::Dangerous
        } else {
            return (Stage::Travelling { to, deadline }, self.until_next_check(group, deadline));
        };
        self.memory.counts.turned_back += 1;
        let step = self.begin_afresh(group, caravan);
        // One that cannot move at all would otherwise fail at every market in turn, without a pause.
        if way == Way::Closed {
            return self.wait(group, Hindrance::NoWay);
        }
        caravan.ways.insert(to, way);
        step
    }

    fn is_heading_into_danger(&self, group: Group<'a>) -> bool {
        let ahead = group.waypoints().iter().map(|waypoint| waypoint.place);
        !self.view.side(group.side()).contacts_near(group.place(), LOOKOUT).is_empty()
            && is_dangerous(self.view, group, ahead, self.settings.risk)
    }
}
