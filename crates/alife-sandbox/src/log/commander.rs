//! The commanders' events in the log, with names in place of ids.

use alife_commander::{
    Commanders, MissionEnded, MissionOffered, OperationEnded, OperationStarted, PhaseBegan,
};
use alife_runtime::world::SideId;
use alife_runtime::{Message, Place, SiteId, World};

use super::Happening;

/// What a commander announced, with its place if it has one.
pub(super) fn describe(
    world: &World,
    from: &str,
    event: &Message,
) -> Option<(Happening, Option<Place>)> {
    if from != Commanders::NAME {
        return None;
    }
    let side_name = |side: SideId| world.side_name(side).to_owned();
    let site_name =
        |id: SiteId| world.site(id).map_or_else(|| format!("site {id}"), |it| it.name().into());
    if let Ok(OperationStarted { side, kind, site, groups, commander, operation, at, .. }) =
        event.read()
    {
        let (side, site) = (side_name(side), site_name(site));
        return Some((
            Happening::OperationStarted { side, kind, site, groups, commander, operation },
            Some(at),
        ));
    }
    if let Ok(PhaseBegan { side, kind, site, phase, deadline, commander, operation, .. }) =
        event.read()
    {
        let (at, deadline) = (world.place_of(site), deadline.as_secs_f64());
        let (side, site) = (side_name(side), site_name(site));
        return Some((
            Happening::PhaseBegan { side, kind, site, phase, deadline, commander, operation },
            at,
        ));
    }
    if let Ok(OperationEnded {
        side,
        kind,
        site,
        groups,
        outcome,
        commander,
        operation,
        at,
        killed,
        ..
    }) = event.read()
    {
        let (side, site) = (side_name(side), site_name(site));
        let what = Happening::OperationEnded {
            side,
            kind,
            site,
            groups,
            outcome,
            killed,
            commander,
            operation,
        };
        return Some((what, Some(at)));
    }
    if let Ok(MissionOffered { side, kind, about, at, job, .. }) = event.read() {
        return Some((
            Happening::MissionOffered { side: side_name(side), kind, about, job },
            Some(at),
        ));
    }
    let MissionEnded { side, kind, about, outcome, answerers, job, .. } = event.read().ok()?;
    Some((
        Happening::MissionEnded { side: side_name(side), kind, about, outcome, answerers, job },
        None,
    ))
}
