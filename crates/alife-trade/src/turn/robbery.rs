//! A caravan that cannot win a fight gives up what it has, and is let go.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use alife_world::{Command, Diversion, Entity, Filter, Group, Span};

use super::{CHECK_FIGHT, Step, Turn};
use crate::memory::{Caravan, Hindrance, Request, Stage};
use crate::messages::Robbed;

/// Robbers must be within so many metres.
const HOLD_UP_RANGE: f64 = 300.0;
/// A caravan gives in if its chance of winning is less than this.
const HOPELESS: f64 = 0.2;
/// How long it is then kept out of virtual fights.
const TRUCE: Span = Span::from_mins(15);
/// What a robbery adds to the danger that its side remembers. The loss of a group weighs 1.
const DANGER: f64 = 4.0;

impl<'a> Turn<'a> {
    /// The nearest enemy that could rob a caravan. Beasts and zombies carry no weapons, and take nothing.
    fn robbers_of(&self, caravan: Group<'a>) -> Option<Group<'a>> {
        let enemies = Filter::sides(self.world.at_odds_with(caravan.side())).real(false);
        let near = self.world.groups_within(caravan.place(), HOLD_UP_RANGE, &enemies);
        self.view.senses.spend(50 + 4 * near.len() as u64);
        near.into_iter().filter_map(|id| self.world.group(id)).find(|group| {
            let is_armed = group.members().any(|it| it.class().ammunition > 0 && it.health() > 0.0);
            is_armed
                && !group.is_airborne()
                && !group.diversion().is_some_and(Diversion::is_retreat)
        })
    }

    /// What robbers take: the money, and then the goods that are worth most for their weight.
    fn booty(&self, caravan: Group<'a>, robbers: Group<'a>) -> BTreeMap<String, u64> {
        let worth = |good: &str| self.world.usual_price(good) / self.world.weight(good);
        let weight = |(good, count): (&str, u64)| self.world.weight(good) * count as f64;
        let mut cargo: Vec<(&str, u64)> = caravan.cargo().into_iter().collect();
        cargo.sort_by(|one, other| worth(other.0).total_cmp(&worth(one.0)));
        let mut room = robbers.capacity() - robbers.cargo().into_iter().map(weight).sum::<f64>();
        let mut booty = BTreeMap::new();
        for (good, count) in cargo {
            let each = self.world.weight(good);
            let count = if each > 0.0 { count.min((room / each) as u64) } else { count };
            let count = count.min(robbers.room_for(good));
            room -= weight((good, count));
            booty.extend((count > 0).then(|| (good.into(), count)));
        }
        booty
    }

    /// A real caravan's fate is the host's to say.
    pub(super) fn give_in_to_robbers(
        &mut self,
        group: Group<'a>,
        caravan: &Caravan,
    ) -> Option<Step> {
        let is_broken = group.diversion() == Some(Diversion::Rout);
        let is_robbed = caravan.stage == Stage::Waiting(Hindrance::Robbed);
        let is_attacked = caravan.is_attacked || group.is_engaged() || is_broken;
        if !is_attacked || group.is_real() || is_robbed {
            return None;
        }
        let (id, robbers) = (group.id(), self.robbers_of(group)?);
        let forecast = self.view.senses.forecast(&[id], &[robbers.id()]);
        if !is_broken && forecast.is_some_and(|it| it.win >= HOPELESS) {
            return None;
        }
        if self.changed.contains(&id.into()) || self.changed.contains(&robbers.id().into()) {
            return Some((caravan.stage.clone(), Span::ZERO));
        }
        self.changed.extend([id, robbers.id()].map(Entity::from));
        let (goods, at) = (self.booty(group, robbers), group.place());
        let side = self.world.side_name(group.side());
        self.commands.push(Command::mark_danger(side, at, DANGER));
        for (good, count) in &goods {
            self.commands.push(match *good == self.settings.money {
                true => Command::move_goods(id, robbers.id(), good, self.markets.money_of(id)),
                false => Command::load_goods(robbers.id(), id, Some(good), *count),
            });
        }
        let ticket = self.commands.send(Command::set_truce(id, TRUCE));
        let robbery = Robbed { group: id, by: robbers.id(), goods, at };
        self.memory.working.requests.insert(ticket, Request::Robbery(robbery));
        Some((Stage::Waiting(Hindrance::Robbed), CHECK_FIGHT))
    }
}
