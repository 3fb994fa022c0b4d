//! Sites changing hands. A check for a capture may wait for a later tick, but is never dropped.

use alife_react::{Bus, Cascade, Error};
use alife_world::{Command, Filter, SideId, Sides, Site, SiteId, Span, World};

use crate::domain::StockDomain;
use crate::input::{RuleInput, holds_ground};
use crate::memory::CaptureCheck;
use crate::output::RuleOutput;
use crate::settings::FactionSettings;
use crate::trigger::Trigger;

/// How often a site is checked while someone in it wants it.
const CHECK_INTERVAL: Span = Span::from_secs(5);

/// A site that may be changing hands.
struct CheckDue(SiteId);

pub(super) fn register(bus: &mut Bus<StockDomain>) -> Result<(), Error> {
    bus.add_cause("site in doubt", |trigger, _| {
        let Trigger::CaptureCheck(site) = *trigger else { return None };
        Some(CheckDue(site))
    })?;
    bus.add_consequence("capture", capture)
}

/// Who stands in a site.
#[derive(Default)]
struct Presence {
    sides: Sides,
    /// The sides that want the site, by position.
    takers: [Option<Taker>; SideId::LIMIT],
}

/// Those of one side who stand in a site and want it.
#[derive(Clone, Copy)]
struct Taker {
    members: usize,
    /// The least time that any of their factions needs for a capture.
    time: Span,
}

impl Presence {
    fn of(input: &RuleInput<'_>, site: Site<'_>) -> Self {
        let mut presence = Self::default();
        let mut count = |side: SideId, settings: &FactionSettings, members: usize| {
            presence.sides = presence.sides | side;
            if input.would_capture_from(side, settings, site, site.owner()) {
                let taker = presence.takers[side.index()]
                    .get_or_insert(Taker { members: 0, time: Span::MAX });
                taker.members += members;
                taker.time = taker.time.min(settings.capture.time);
            }
        };
        let all = Filter::default();
        input.world.for_each_group_within(site.place(), site.radius(), &all, |group, _| {
            if holds_ground(group) {
                let standing = group.members().filter(|member| member.health() > 0.0);
                count(group.side(), input.settings_of(group), standing.count());
            }
        });
        for (player, place) in input.players() {
            let is_flying = player.vehicle().is_some_and(|vehicle| vehicle.is_airborne());
            let is_inside = !is_flying && place.distance(site.place()) <= site.radius();
            let Some(side) = player.side().filter(|_| is_inside) else { continue };
            let settings = input.settings.for_faction(input.world.side_name(side));
            if settings.capture.players {
                count(side, settings, 1);
            }
        }
        presence
    }

    /// The side that is taking the site, which has no enemy in it. Among sides at peace with each
    /// other that is the one that came first, or else the largest.
    fn taker(&self, world: &World, first: Option<SideId>) -> Option<(SideId, Taker)> {
        let is_unopposed =
            |side: &SideId| world.at_odds_with(*side).bits() & self.sides.bits() == 0;
        let takers = world
            .sides()
            .filter(is_unopposed)
            .filter_map(|side| Some((side, self.takers[side.index()]?)));
        takers.max_by_key(|(side, taker)| (first == Some(*side), taker.members))
    }
}

fn capture(
    &CheckDue(id): &CheckDue,
    input: &RuleInput<'_>,
    output: &mut RuleOutput<'_>,
    _: &mut Cascade,
) -> bool {
    let world = input.world;
    let last_occupier = output.memory.capture_checks.remove(id).and_then(|check| check.occupier);
    let Some(site) = world.site(id) else { return false };
    let presence = Presence::of(input, site);
    if presence.takers.iter().all(Option::is_none) {
        return false;
    }
    output.raise_alarm(input, site);
    let mut next = CaptureCheck { due: input.now + CHECK_INTERVAL, occupier: None };
    if let Some((side, taker)) = presence.taker(world, last_occupier.map(|(side, _)| side)) {
        let since = match last_occupier {
            Some((occupier, since)) if occupier == side => since,
            _ => input.now,
        };
        let falls_at = since + taker.time;
        if input.now >= falls_at {
            output.commands.push(Command::set_owner(id, Some(world.side_name(side))));
            return true;
        }
        next = CaptureCheck { due: next.due.min(falls_at), occupier: Some((side, since)) };
    }
    output.memory.capture_checks.insert(id, next);
    false
}
