//! Who has won. The world goes on afterwards, since ending the game is up to the host.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::String;
use alloc::vec::Vec;

use alife_core::settings::SettingError;
use alife_world::behaviour::{
    Behaviour, BehaviourError, Commands, DeclaredSettings, Loading, Message, MessageType,
    RuntimeEvent, SectionError, View, Wake,
};
use alife_world::{Event, SideId, Span, World, WorldTime};
use serde::{Deserialize, Serialize};

const SECTION_VERSION: u32 = 1;

alife_core::settings! {
    /// How a side wins. The first condition that any side meets ends the game.
    pub struct VictorySettings {
        /// The sides that can win or lose. With none, those that have had an enemy, or else all.
        sides: Vec<String> = Vec::new(), live;
        /// Whether a side wins when none of its enemies among those has anyone left.
        last_standing: bool = true, live;
        /// A side wins by owning all of these sites.
        sites: Vec<String> = Vec::new(), live;
        /// A side wins by owning this share of all sites.
        sites_percent: Option<f64> = None, unit("%"), range(1, 100), live;
        /// How long it must keep them.
        hold_for: Span = Span::ZERO, unit("world time"), live;
        /// At this time the side with the most sites wins, or with as many and the most members.
        time_limit: Option<Span> = None, unit("world time"), live;
    }
}

alife_core::choice! {
    /// How a game was won.
    pub enum VictoryReason {
        /// No enemy has anyone left.
        #[default]
        LastStanding = "last-standing",
        /// The winner has held the sites.
        Sites = "sites",
        /// The time is up.
        TimeLimit = "time-limit",
        /// The host, a script or one of the scenario's events said so.
        Declared = "declared",
    }
}

/// The game has been won, or drawn.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct GameResult {
    /// The sides that have won. With none, it is a draw.
    pub winners: Vec<String>,
    /// How.
    pub reason: VictoryReason,
    /// When.
    pub time: WorldTime,
}

impl MessageType for GameResult {
    const KIND: &str = "victory";
}

/// Tells [`Victory`] who has won.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct DeclareWinner {
    sides: Vec<String>,
}

impl DeclareWinner {
    /// These sides have won. With none, it is a draw.
    pub fn new(sides: Vec<String>) -> Self {
        Self { sides }
    }
}

impl MessageType for DeclareWinner {
    const KIND: &str = "declare_winner";
}

/// Sides are kept by name.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
struct Saved {
    /// A side that has made peace can still win.
    has_had_an_enemy: BTreeSet<String>,
    /// A side that has yet to arrive has not been beaten.
    has_had_members: BTreeSet<String>,
    /// Since when each side has held what it needs to win.
    holding: BTreeMap<String, WorldTime>,
    /// The sides that began with what they need and have not yet lost it. It is unset until the first tick.
    defenders: Option<BTreeSet<String>>,
    declared: Option<Vec<String>>,
    result: Option<GameResult>,
}

/// The behaviour that says who has won. It announces a [`GameResult`], once.
///
/// ```
/// use alife_behaviour::victory::{Victory, VictorySettings};
///
/// let mut settings = VictorySettings::default();
/// settings.sites_percent = Some(80.0);
/// assert!(Victory::new(settings).result().is_none());
/// ```
#[derive(Debug, Clone, Default)]
pub struct Victory {
    settings: VictorySettings,
    saved: Saved,
}

impl Victory {
    /// The behaviour's name.
    pub const NAME: &str = "victory";

    /// Judges by these conditions.
    pub fn new(settings: VictorySettings) -> Self {
        Self { settings, saved: Saved::default() }
    }

    /// How the game ended, once it has.
    pub fn result(&self) -> Option<&GameResult> {
        self.saved.result.as_ref()
    }

    fn contenders(&self, world: &World) -> Vec<SideId> {
        let at_war = &self.saved.has_had_an_enemy;
        let contends = |side: &SideId| match &self.settings.sides[..] {
            [] => at_war.is_empty() || at_war.contains(world.side_name(*side)),
            named => named.iter().any(|name| name == world.side_name(*side)),
        };
        world.sides().filter(contends).collect()
    }

    fn holds_the_sites(&self, world: &World, side: SideId) -> bool {
        let VictorySettings { sites, sites_percent, .. } = &self.settings;
        let owns =
            |name: &String| world.site_named(name).is_some_and(|it| it.owner() == Some(side));
        let has_share = |percent: f64| {
            let (own, all) = (sites_of(world, side), world.sites().count());
            own > 0 && own as f64 * 100.0 >= percent * all as f64
        };
        (!sites.is_empty() && sites.iter().all(owns)) || sites_percent.is_some_and(has_share)
    }

    fn note_holders(&mut self, world: &World, contenders: &[SideId]) {
        let holders = contenders.iter().filter(|side| self.holds_the_sites(world, **side));
        let since = |name: &str| self.saved.holding.get(name).copied().unwrap_or(world.now());
        let holders = holders.map(|side| world.side_name(*side));
        let mut holding: BTreeMap<String, WorldTime> =
            holders.map(|name| (name.into(), since(name))).collect();
        // With no time to hold out for, whoever starts in the fort would win before the first shot.
        let wins_at_once = self.settings.hold_for == Span::ZERO;
        let defenders = self
            .saved
            .defenders
            .get_or_insert_with(|| holding.keys().filter(|_| wins_at_once).cloned().collect());
        defenders.retain(|name| holding.remove(name).is_some());
        self.saved.holding = holding;
    }

    /// Those that are left, once no two of them are enemies and every other has come and been beaten.
    fn last_standing(&self, world: &World, contenders: &[SideId]) -> Option<Vec<SideId>> {
        let (alive, empty): (Vec<SideId>, Vec<SideId>) =
            contenders.iter().partition(|side| world.census(**side).members > 0);
        let was_beaten =
            |side: &SideId| self.saved.has_had_members.contains(world.side_name(*side));
        let has_an_enemy =
            |side: &SideId| alive.iter().any(|other| world.at_odds_with(*side).contains(*other));
        let is_to_come = |side: &SideId| !was_beaten(side) && has_an_enemy(side);
        let was_at_war = !self.saved.has_had_an_enemy.is_empty() || !self.settings.sides.is_empty();
        let is_over = was_at_war && empty.iter().any(was_beaten) && !empty.iter().any(is_to_come);
        (is_over && !alive.iter().any(has_an_enemy)).then_some(alive)
    }

    fn judge(&self, world: &World, contenders: &[SideId]) -> Option<(Vec<String>, VictoryReason)> {
        let names =
            |sides: Vec<SideId>| sides.iter().map(|it| world.side_name(*it).into()).collect();
        if let Some(declared) = &self.saved.declared {
            return Some((declared.clone(), VictoryReason::Declared));
        }
        let held = self
            .saved
            .holding
            .iter()
            .filter(|(_, since)| **since + self.settings.hold_for <= world.now());
        let holders: Vec<String> = held.map(|(name, _)| name.clone()).collect();
        if !holders.is_empty() {
            return Some((holders, VictoryReason::Sites));
        }
        if self.settings.last_standing
            && let Some(alive) = self.last_standing(world, contenders)
        {
            return Some((names(alive), VictoryReason::LastStanding));
        }
        self.settings.time_limit.filter(|limit| WorldTime::ZERO + *limit <= world.now())?;
        let score = |side: SideId| (sites_of(world, side), world.census(side).members);
        let best = contenders.iter().map(|side| score(*side)).max();
        let ahead: Vec<SideId> =
            contenders.iter().copied().filter(|it| Some(score(*it)) == best).collect();
        Some((if ahead.len() == 1 { names(ahead) } else { Vec::new() }, VictoryReason::TimeLimit))
    }
}

fn sites_of(world: &World, side: SideId) -> usize {
    world.sites().filter(|site| site.owner() == Some(side)).count()
}

impl Behaviour for Victory {
    fn name(&self) -> &str {
        Self::NAME
    }

    fn start(&mut self, world: &World) -> Result<(), BehaviourError> {
        self.settings.sides.iter().try_for_each(|side| world.side_named(side).map(drop))?;
        match self.settings.sites.iter().find(|site| world.site_named(site).is_none()) {
            Some(site) => Err(SettingError::invalid(
                "victory.sites",
                alloc::format!("there is no site `{site}`"),
            )
            .into()),
            None => Ok(()),
        }
    }

    fn wake(&self) -> Wake {
        let held = self.saved.holding.values().map(|since| *since + self.settings.hold_for);
        let next = held.chain(self.settings.time_limit.map(|limit| WorldTime::ZERO + limit)).min();
        next.filter(|_| self.saved.result.is_none()).map_or(Wake::NEVER, Wake::at)
    }

    fn wakes_for(&self, event: &Event) -> bool {
        use Event::{
            Captured, Changed, GroupAdded, GroupGone, RelationsChanged, SiteAdded, SiteRemoved,
        };
        self.saved.result.is_none()
            && matches!(
                event,
                Captured { .. }
                    | SiteAdded { .. }
                    | SiteRemoved { .. }
                    | GroupAdded { .. }
                    | GroupGone { .. }
                    | RelationsChanged { .. }
                    | Changed { entity: alife_world::Entity::Group(_), .. }
            )
    }

    fn wakes_for_runtime(&self, _: &RuntimeEvent) -> bool {
        false
    }

    fn receive(
        &mut self,
        world: &World,
        _: Option<&str>,
        message: &Message,
    ) -> Result<(), BehaviourError> {
        let DeclareWinner { sides } = message.read()?;
        sides.iter().try_for_each(|side| world.side_named(side).map(drop))?;
        if self.saved.result.is_none() {
            self.saved.declared.get_or_insert(sides);
        }
        Ok(())
    }

    fn tick(&mut self, view: &View<'_>, commands: &mut Commands) {
        if self.saved.result.is_some() {
            return;
        }
        let world = view.world;
        let at_war = world.sides().filter(|side| !world.at_odds_with(*side).is_empty());
        self.saved.has_had_an_enemy.extend(at_war.map(|side| world.side_name(side).into()));
        let contenders = self.contenders(world);
        let present = contenders.iter().copied().filter(|side| world.census(*side).members > 0);
        let fallen = view.events.iter().filter_map(|(_, event)| {
            if let Event::GroupGone { side, .. } = event { Some(*side) } else { None }
        });
        for name in present.chain(fallen).map(|side| world.side_name(side)) {
            if !self.saved.has_had_members.contains(name) {
                self.saved.has_had_members.insert(name.into());
            }
        }
        self.note_holders(world, &contenders);
        if let Some((winners, reason)) = self.judge(world, &contenders) {
            let result = GameResult { winners, reason, time: world.now() };
            commands.emit(result.clone());
            self.saved = Saved { result: Some(result), ..Saved::default() };
        }
    }

    fn save(&self) -> Option<(u32, Vec<u8>)> {
        Some((SECTION_VERSION, postcard::to_allocvec(&self.saved).ok()?))
    }

    fn restore(
        &mut self,
        loading: &Loading<'_>,
        section: Option<(u32, &[u8])>,
    ) -> Result<(), BehaviourError> {
        let mut saved: Saved = match section {
            Some((SECTION_VERSION, bytes)) => postcard::from_bytes(bytes)?,
            Some((saved, _)) => {
                return Err(SectionError::Version { saved, known: SECTION_VERSION }.into());
            }
            None => Saved::default(),
        };
        let renamed = |name: &String| {
            loading.side(name).map_or(name.clone(), |it| loading.world.side_name(it).into())
        };
        saved.has_had_an_enemy = saved.has_had_an_enemy.iter().map(renamed).collect();
        saved.has_had_members = saved.has_had_members.iter().map(renamed).collect();
        saved.defenders = saved.defenders.map(|sides| sides.iter().map(renamed).collect());
        saved.holding = saved.holding.iter().map(|(name, since)| (renamed(name), *since)).collect();
        let winners = saved.result.iter_mut().map(|result| &mut result.winners);
        for name in winners.chain(&mut saved.declared).flatten() {
            *name = renamed(name);
        }
        self.saved = saved;
        Ok(())
    }

    fn declared_settings(&self) -> Option<&dyn DeclaredSettings> {
        Some(&self.settings)
    }

    fn declared_settings_mut(&mut self) -> Option<&mut dyn DeclaredSettings> {
        Some(&mut self.settings)
    }
}
