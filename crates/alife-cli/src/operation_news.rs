//! Commanders' operations, told for people.

use alife_commander::{
    OperationEnded, OperationKind, OperationOutcome, OperationStarted, Phase, PhaseBegan,
};
use alife_runtime::world::SideId;
use alife_runtime::{GroupId, Message, Place, SiteId, World};

use crate::output::counted;

#[derive(Debug)]
pub(crate) struct OperationNews {
    pub(crate) side: SideId,
    pub(crate) at: Place,
    /// One of those who take part.
    pub(crate) group: Option<GroupId>,
    /// It begins with the side's name.
    pub(crate) text: String,
    /// Whether it is the start or the failure of an attack on a site.
    pub(crate) is_turning_point: bool,
}

/// What a behaviour's event says of an operation. Scouts are too many to tell of.
pub(crate) fn operation_news(world: &World, event: &Message) -> Option<OperationNews> {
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
    if let Ok(OperationStarted { side, kind, site, groups, at, .. }) = event.read() {
        let (name, force) = (name(kind, site)?, counted(groups.len(), "group"));
        let text = format!("{} begins its {name}, with {force}", world.side_name(side));
        let is_turning_point = kind.takes_site() && groups.len() > 1;
        return Some(OperationNews {
            side,
            at,
            group: groups.first().copied(),
            text,
            is_turning_point,
        });
    }
    if let Ok(PhaseBegan { side, kind, site, phase: Phase::Assault, .. }) = event.read() {
        let text = format!("{}'s {} goes in", world.side_name(side), name(kind, site)?);
        return Some(OperationNews {
            side,
            at: world.place_of(site)?,
            group: None,
            text,
            is_turning_point: false,
        });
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
    Some(OperationNews { side, at, group: groups.first().copied(), text, is_turning_point })
}
