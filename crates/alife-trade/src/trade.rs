//! The behaviour itself: when it runs, what it is told and asked, and what it adds to a world.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use alife_core::Stance;
use alife_core::settings::Settings;
use alife_world::behaviour::{
    Behaviour, BehaviourError, Commands, DeclaredSettings, Loading, Message, RuntimeEvent, Setup,
    View, Wake,
};
use alife_world::{
    Event, GoodDefinition, Group, GroupId, SiteId, Span, TemplateDefinition, World, WorldTime,
};

use crate::market::{Markets, Price, Quote};
use crate::memory::{Books, Caravan, Counts, Hindrance, Memory, Request, Stage};
use crate::messages::{Buy, Sell};
use crate::record;
use crate::settings::TradeSettings;
use crate::turn::{self, Turn};

/// The work that it may do in a second of world time, however long a tick is.
const WORK_A_SECOND: f64 = 400_000.0;

/// Markets and caravans, as one [`Behaviour`] named `trade`. The [crate's page](crate) runs it.
#[derive(Debug)]
pub struct Trade {
    pub(crate) settings: TradeSettings,
    pub(crate) memory: Memory,
    sides: Vec<String>,
    tick: Span,
}

impl Default for Trade {
    fn default() -> Self {
        Self::new(TradeSettings::default())
    }
}

impl Trade {
    /// Its name in saves, settings, messages and events.
    pub const NAME: &'static str = "trade";
    /// The role of caravans.
    pub const ROLE: &'static str = "trade";
    /// The template that it adds, unless there is one of this name: two civilians with a truck.
    pub const TEMPLATE: &'static str = "caravan";

    /// Trade with these settings.
    pub fn new(settings: TradeSettings) -> Self {
        Self { settings, memory: Memory::default(), sides: Vec::new(), tick: Span::from_millis(25) }
    }

    fn markets<'a>(&'a self, world: &'a World) -> Markets<'a> {
        Markets { world, settings: &self.settings }
    }

    /// What a site asks and offers for each good that it trades in, by name. One that is no market has none.
    pub fn prices(&self, world: &World, site: SiteId) -> Vec<Price> {
        let stalls = world.site(site).into_iter().flat_map(|site| self.markets(world).stalls(site));
        stalls.map(|stall| stall.price()).collect()
    }

    /// What a market asks and offers for so many of a good, or why it does not trade in that.
    pub fn quote(
        &self,
        world: &World,
        site: SiteId,
        good: &str,
        count: u64,
    ) -> Result<Quote, String> {
        self.markets(world).quote(site, good, count)
    }

    /// Starts to keep a group that has the role, unless it is kept already.
    pub(crate) fn adopt(&mut self, group: Group<'_>, due: WorldTime) {
        if group.role() == Some(Self::ROLE) && !self.memory.caravans().contains_key(&group.id()) {
            let (faction, template) = (group.faction().name.clone(), group.template().into());
            let books = Books { faction, template, ..Books::default() };
            self.memory.put(group.id(), Caravan::new(group.side(), books, due));
        }
    }

    fn adopt_all(&mut self, world: &World) {
        world.groups().for_each(|group| self.adopt(group, world.now()));
    }
}

fn in_words(hindrance: Hindrance) -> &'static str {
    match hindrance {
        Hindrance::NoProfit => "waiting, as it knows of no trade that would pay",
        Hindrance::NoMarket => "waiting, as no other market within `trade.range` is open to it",
        Hindrance::NoWay => "waiting, as it has no way to a market that would pay",
        Hindrance::Danger => "waiting, as the way to each market that would pay is too dangerous",
        Hindrance::Robbed => "just robbed",
    }
}

impl Behaviour for Trade {
    fn name(&self) -> &str {
        Self::NAME
    }

    fn prepare(&mut self, setup: &mut Setup) -> Result<(), BehaviourError> {
        self.settings.validate()?;
        self.tick = setup.tick;
        let (content, money) = (&mut setup.content, &self.settings.money);
        if content.goods.iter().all(|good| good.name != *money) {
            content.goods.push(GoodDefinition::new(money, 0.0));
        }
        if content.templates.iter().all(|it| it.name != Self::TEMPLATE) {
            let mut template = TemplateDefinition::new(Self::TEMPLATE, &["civilian:2"], &["truck"]);
            template.stance = Stance::Flee;
            content.templates.push(template);
        }
        setup.fingerprint.extend(money.bytes());
        Ok(())
    }

    fn start(&mut self, world: &World) -> Result<(), BehaviourError> {
        self.settings.validate()?;
        self.sides = world.sides().map(|side| world.side_name(side).into()).collect();
        self.adopt_all(world);
        Ok(())
    }

    fn tick(&mut self, view: &View<'_>, commands: &mut Commands) {
        self.take_notes(view, commands);
        let Self { settings, memory, .. } = self;
        let markets = Markets { world: view.world, settings };
        let mut turn = Turn::new(view, markets, memory, commands);
        turn.make_agreed_sales();
        turn.fund_new_markets();
        // A skip has fewer follow-up calls than play has, so no caravan decides in them.
        if !view.is_follow_up {
            turn.take();
        }
    }

    fn wake(&self) -> Wake {
        // A time of zero would mean every tick, whatever its budget.
        Wake::at(self.memory.next_due().max(WorldTime::ZERO + Span::from_micros(1)))
    }

    fn wakes_for(&self, event: &Event) -> bool {
        turn::is_of_interest(&self.memory, event)
    }

    fn wakes_for_runtime(&self, event: &RuntimeEvent) -> bool {
        let is_caravan = |group| self.memory.caravans().contains_key(group);
        matches!(event, RuntimeEvent::FightStarted { groups, .. } if groups.iter().any(is_caravan))
    }

    // Otherwise a stock could change between the setting of a price and the sale.
    fn acts_at_once(&self) -> bool {
        true
    }

    fn budget(&self) -> u32 {
        (WORK_A_SECOND * self.tick.as_secs_f64()) as u32
    }

    fn receive(
        &mut self,
        world: &World,
        _: Option<&str>,
        message: &Message,
    ) -> Result<(), BehaviourError> {
        let sale = match message.is::<Sell>() {
            true => self.markets(world).sale(&message.read()?)?,
            false => self.markets(world).purchase(&message.read::<Buy>()?)?,
        };
        let working = &mut self.memory.working;
        let sent = working.requests.values().filter_map(|request| match request {
            Request::Sale(sale) => Some(sale),
            Request::Robbery(_) | Request::Trip(_) => None,
        });
        let mut parties = working.agreed.iter().chain(sent).flat_map(|it| [it.buyer, it.seller]);
        if let Some(party) = parties.find(|it| [sale.buyer, sale.seller].contains(it)) {
            return Err(format!("{party} is in another deal in this tick").into());
        }
        working.agreed.push(sale);
        Ok(())
    }

    fn save(&self) -> Option<(u32, Vec<u8>)> {
        record::write(&self.memory, &self.sides)
    }

    fn restore(
        &mut self,
        loading: &Loading<'_>,
        section: Option<(u32, &[u8])>,
    ) -> Result<(), BehaviourError> {
        self.memory = section.map_or(Ok(Memory::default()), |it| record::read(loading, it))?;
        if !loading.resumed {
            self.adopt_all(loading.world);
        }
        Ok(())
    }

    fn counters(&self) -> Vec<(String, u64)> {
        let Counts { sales, journeys, turned_back, robbed, lost } = self.memory.counts;
        let all = [
            ("caravans", self.memory.caravans().len() as u64),
            ("sales", sales),
            ("journeys", journeys),
            ("turned_back", turned_back),
            ("robbed", robbed),
            ("lost", lost),
            ("work", self.memory.working.work),
        ];
        all.map(|(name, count)| (name.into(), count)).into()
    }

    fn explain(&self, world: &World, group: GroupId) -> Option<String> {
        let caravan = self.memory.caravans().get(&group)?;
        let name = |site: SiteId| world.site(site).map_or("a site that is gone", |it| it.name());
        Some(match caravan.stage {
            Stage::Away => return None,
            Stage::Selling { at, .. } => format!("selling in {}", name(at)),
            Stage::Choosing | Stage::Asking { .. } => "choosing a market".into(),
            Stage::Buying { at, to, .. } => format!("buying in {} for {}", name(at), name(to)),
            Stage::Waiting(hindrance) => in_words(hindrance).into(),
            Stage::Travelling { to, .. } => {
                let goods = |sign: i64| {
                    let lots = caravan.intents.iter().filter(|it| it.count.signum() == sign);
                    let lots = lots.map(|it| format!("{} {}", it.count.abs(), it.good));
                    Some(lots.collect::<Vec<_>>().join(" and ")).filter(|it| !it.is_empty())
                };
                let plan = match (goods(1), goods(-1)) {
                    (Some(sold), Some(bought)) => format!("sell {sold}, and buy {bought}"),
                    (Some(sold), None) => format!("sell {sold}"),
                    (None, Some(bought)) => format!("buy {bought}"),
                    (None, None) => "learn its prices".into(),
                };
                format!("going to {} to {plan}", name(to))
            }
        })
    }

    fn declared_settings(&self) -> Option<&dyn DeclaredSettings> {
        Some(&self.settings)
    }

    fn declared_settings_mut(&mut self) -> Option<&mut dyn DeclaredSettings> {
        Some(&mut self.settings)
    }
}
