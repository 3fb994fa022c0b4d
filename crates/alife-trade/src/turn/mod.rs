//! One tick of the behaviour: agreed sales, the markets' money, and a step of each caravan that is due.

mod choosing;
mod dealing;
mod events;
mod money;
mod replacements;
mod robbery;
mod travel;

use alloc::collections::BTreeSet;

use alife_world::{
    Command, Commands, Controller, Entity, Group, GroupId, Site, Span, View, World, WorldTime,
};
pub(crate) use events::is_of_interest;

use crate::market::Markets;
use crate::memory::{Caravan, Hindrance, Memory, Request, Stage};
use crate::messages::Traded;
use crate::settings::TradeSettings;
use crate::trade::Trade;

/// The work of one step, beside its questions.
const STEP_WORK: u64 = 100;
/// The time between two steps that follow each other at once.
const MOMENT: Span = Span::from_secs(1);
/// How often a caravan that is somebody else's is looked at.
const CHECK_AWAY: Span = Span::from_mins(5);
/// How often one that runs or fights is.
const CHECK_FIGHT: Span = Span::from_secs(10);

/// What a caravan does next, and how soon.
type Step = (Stage, Span);

pub(crate) struct Turn<'a> {
    view: &'a View<'a>,
    world: &'a World,
    now: WorldTime,
    settings: &'a TradeSettings,
    markets: Markets<'a>,
    memory: &'a mut Memory,
    commands: &'a mut Commands,
    /// The holders whose goods this tick's commands will change. The world does not yet show that.
    changed: BTreeSet<Entity>,
}

impl<'a> Turn<'a> {
    pub(crate) fn new(
        view: &'a View<'a>,
        markets: Markets<'a>,
        memory: &'a mut Memory,
        commands: &'a mut Commands,
    ) -> Self {
        let (Markets { world, settings }, changed) = (markets, BTreeSet::new());
        Self { view, world, now: world.now(), settings, markets, memory, commands, changed }
    }

    pub(crate) fn make_agreed_sales(&mut self) {
        core::mem::take(&mut self.memory.working.agreed)
            .into_iter()
            .for_each(|it| self.make_sale(it));
    }

    pub(crate) fn take(mut self) {
        if self.memory.next_hour <= self.now && self.changed.is_empty() {
            self.memory.next_hour = self.now + Span::from_hours(1);
            self.level_money();
            self.memory.working.next_replacement = Some(self.now);
        }
        if self.memory.working.next_replacement.is_some_and(|time| time <= self.now) {
            self.replace_lost_caravans();
        }
        while self.view.senses.work_left() > 0
            && let Some((_, id)) = self.memory.next_caravan().filter(|(due, _)| *due <= self.now)
        {
            self.review(id);
        }
    }

    fn spend(&mut self, units: u64) {
        self.view.senses.spend(units);
        self.memory.working.work = self.memory.working.work.wrapping_add(units);
    }

    fn make_sale(&mut self, sale: Traded) {
        self.changed.extend([sale.buyer, sale.seller]);
        let ticket = self.commands.send_batch(self.markets.commands_for(&sale));
        self.memory.working.requests.insert(ticket, Request::Sale(sale));
    }

    fn review(&mut self, id: GroupId) {
        self.spend(STEP_WORK);
        let (caravan, group) = (self.memory.take(id), self.world.group(id));
        let group = group.filter(|group| group.role() == Some(Trade::ROLE));
        let (Some(mut caravan), Some(group)) = (caravan, group) else { return };
        caravan.side = group.side();
        let (stage, wait) = self.step(group, &mut caravan);
        if matches!(stage, Stage::Away | Stage::Waiting(_)) {
            caravan.intents.clear();
        }
        self.memory.put(id, Caravan { stage, due: self.now + wait.max(MOMENT), ..caravan });
    }

    fn step(&mut self, group: Group<'a>, caravan: &mut Caravan) -> Step {
        let is_ours = self.world.may_task(&Controller::stock(Trade::NAME), group.id()).is_ok();
        if !is_ours || group.carrier().is_some() {
            return (Stage::Away, CHECK_AWAY);
        }
        if let Some(step) = self.give_in_to_robbers(group, caravan) {
            return step;
        }
        if group.is_engaged() || group.diversion().is_some() || !group.can_act() {
            return (caravan.stage.clone(), CHECK_FIGHT);
        }
        caravan.is_attacked = false;
        match core::mem::replace(&mut caravan.stage, Stage::Away) {
            Stage::Away | Stage::Waiting(Hindrance::Danger) => self.begin_afresh(group, caravan),
            Stage::Waiting(_) => {
                caravan.books.mark_down();
                self.begin_afresh(group, caravan)
            }
            Stage::Selling { at, after } => self.sell(group, caravan, at, after),
            Stage::Choosing => self.choose(group, caravan),
            asking @ Stage::Asking { .. } => (asking, CHECK_AWAY),
            Stage::Buying { at, to, list } => self.buy(group, caravan, (at, to), list),
            Stage::Travelling { to, deadline } => self.check_journey(group, caravan, to, deadline),
        }
    }

    /// Has a caravan sell if it is in a market, and otherwise choose one.
    fn begin_afresh(&mut self, group: Group<'a>, caravan: &mut Caravan) -> Step {
        caravan.ways.clear();
        caravan.sold_here.clear();
        caravan.intents.clear();
        caravan.books.faction.clone_from(&group.faction().name);
        caravan.books.template = group.template().into();
        let side = group.side();
        if !self.world.keeps_contacts(side) && !self.world.at_odds_with(side).is_empty() {
            self.commands.push(Command::keep_contacts(self.world.side_name(side), true));
        }
        if group.orders().next().is_some() {
            self.commands.push(Command::clear_orders(group.id()));
        }
        match self.market_at(group) {
            Some(market) => (Stage::Selling { at: market.id(), after: None }, MOMENT),
            None => (Stage::Choosing, MOMENT),
        }
    }

    /// Whether a group is near enough to a site to trade there, and no enemy holds it.
    fn can_trade_at(&self, group: Group<'_>, site: Site<'_>) -> bool {
        let (at, reach) = (group.place(), site.radius() + self.world.settings().reach);
        let is_hostile = |owner| self.world.at_odds_with(group.side()).contains(owner);
        at.map == site.place().map
            && at.distance(site.place()) <= reach
            && !site.owner().is_some_and(is_hostile)
            && self.markets.is_market(site)
    }

    fn market_at(&self, group: Group<'_>) -> Option<Site<'a>> {
        /// No market's edge is taken to be farther from its middle than this, in metres.
        const WIDEST_MARKET: f64 = 2000.0;
        self.world.nearest_site(group.place(), WIDEST_MARKET, |site| self.can_trade_at(group, site))
    }

    /// Has a caravan stay where it is for about half an hour, so that all do not think in one tick.
    fn wait(&mut self, group: Group<'_>, hindrance: Hindrance) -> Step {
        if group.orders().next().is_some() {
            self.commands.push(Command::clear_orders(group.id()));
        }
        let mut chance = self.view.chance.subject(group.id().get()).subject(self.now.as_micros());
        (Stage::Waiting(hindrance), Span::from_secs(1200 + chance.below(1200)))
    }
}
