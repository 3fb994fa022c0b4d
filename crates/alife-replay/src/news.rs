//! The events that tell a war's story, each as a sentence.

use alife_commander::{
    MissionEnded, MissionOffered, OperationEnded, OperationKind, OperationOutcome,
    OperationStarted, Phase, PhaseBegan,
};
use alife_people::AttitudeChanged;
use alife_runtime::world::{Attitude, SideId};
use alife_runtime::{GroupId, Message, Place, SiteId, World};
use alife_trade::Robbed;
use alife_wildlife::{DiedOut, Immigrated, PreyAttacked};

use crate::words::{self, counted, whereabouts};

/// What a piece of news is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Topic {
    /// A commander's operation.
    Operation,
    /// A mission for players.
    Mission,
    /// Trade, townsfolk or wildlife.
    Life,
}

/// What one of a stock behaviour's events says.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct News {
    /// What it is about.
    pub topic: Topic,
    /// The side whose news it is.
    pub side: Option<SideId>,
    /// Where it happened.
    pub at: Place,
    /// One of those who took part.
    pub group: Option<GroupId>,
    /// The sentence, with no capital and no full stop.
    pub text: String,
    /// Whether it belongs in a short account.
    pub is_turning_point: bool,
}

impl News {
    /// What a behaviour's event says, if it is worth telling.
    pub fn of(world: &World, event: &Message) -> Option<Self> {
        of_operation(world, event)
            .or_else(|| of_mission(world, event))
            .or_else(|| of_life(world, event))
    }

    fn new(topic: Topic, side: Option<SideId>, at: Place, text: String) -> Self {
        Self { topic, side, at, group: None, text, is_turning_point: topic == Topic::Life }
    }
}

/// Scouts are too many to tell of.
fn of_operation(world: &World, event: &Message) -> Option<News> {
    let name = |kind: OperationKind, site: SiteId| {
        let place = match kind {
            OperationKind::Patrol => "to",
            OperationKind::Withdrawal => "from",
            OperationKind::Assault | OperationKind::CounterAttack | OperationKind::Raid => "on",
            OperationKind::Scout => return None,
            OperationKind::Ambush | OperationKind::Strike | OperationKind::Roadblock => "near",
            _ => "at",
        };
        world.site(site).map(|site| format!("{kind} {place} {}", site.name()))
    };
    let news = |side, at, text| News::new(Topic::Operation, Some(side), at, text);
    if let Ok(OperationStarted { side, kind, site, groups, at, .. }) = event.read() {
        let (name, force) = (name(kind, site)?, counted(groups.len(), "group"));
        // One that takes a site may gather for an hour, and is told of again when it goes in.
        let verb = if kind.takes_site() { "prepares" } else { "begins" };
        let text = format!("{} {verb} its {name}, with {force}", world.side_name(side));
        let is_turning_point = kind.takes_site() && groups.len() > 1;
        return Some(News {
            group: groups.first().copied(),
            is_turning_point,
            ..news(side, at, text)
        });
    }
    if let Ok(PhaseBegan { side, kind, site, phase: Phase::Assault, .. }) = event.read() {
        let text = format!("{}'s {} goes in", world.side_name(side), name(kind, site)?);
        return Some(news(side, world.place_of(site)?, text));
    }
    let OperationEnded { side, kind, site, groups, outcome, at, .. } = event.read().ok()?;
    let ending = match outcome {
        OperationOutcome::Succeeded => "is over".into(),
        OperationOutcome::Repulsed => "is repulsed".into(),
        OperationOutcome::CalledOff => "is called off".into(),
        OperationOutcome::TimedOut => "runs out of time".into(),
        _ => format!("ends as {outcome}"),
    };
    let text = format!("{}'s {} {ending}", world.side_name(side), name(kind, site)?);
    let is_turning_point = kind.takes_site() && outcome == OperationOutcome::Repulsed;
    Some(News { group: groups.first().copied(), is_turning_point, ..news(side, at, text) })
}

fn of_mission(world: &World, event: &Message) -> Option<News> {
    if let Ok(MissionOffered { side, kind, about, at, .. }) = event.read() {
        let mission = words::mission(world, kind.name(), Some(about));
        let text = format!("{} offers a mission: {mission}", world.side_name(side));
        return Some(News::new(Topic::Mission, Some(side), at, text));
    }
    let MissionEnded { side, kind, about, outcome, .. } = event.read().ok()?;
    let mission = words::mission(world, kind.name(), Some(about));
    let text = format!("{}'s mission to {mission} ends: {outcome}", world.side_name(side));
    Some(News::new(Topic::Mission, Some(side), world.place_of(about)?, text))
}

fn of_life(world: &World, event: &Message) -> Option<News> {
    let news = |at, text| Some(News::new(Topic::Life, None, at, text));
    if let Ok(Robbed { group, at, .. }) = event.read() {
        let robbed = news(at, format!("caravan {group} is robbed {}", whereabouts(world, at)))?;
        return Some(News { group: Some(group), ..robbed });
    }
    if let Ok(AttitudeChanged { site, side, attitude, .. }) = event.read() {
        let (site, side, attitude) =
            (world.site(site)?, world.side_name(side), Attitude::of(attitude));
        return news(
            site.place(),
            format!("the people of {} are now {attitude} to {side}", site.name()),
        );
    }
    if let Ok(PreyAttacked { species, group, prey, count: count @ 1.., at, .. }) = event.read() {
        let text = format!(
            "{species} pack {group} kills {count} of herd {prey} {}",
            whereabouts(world, at)
        );
        return Some(News { group: Some(group), is_turning_point: false, ..news(at, text)? });
    }
    if let Ok(DiedOut { species, at, .. }) = event.read() {
        return news(at, format!("the last {species} is gone, {}", whereabouts(world, at)));
    }
    let Immigrated { species, at, .. } = event.read().ok()?;
    news(at, format!("the {species} is back, {}", whereabouts(world, at)))
}
