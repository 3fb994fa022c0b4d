//! Deaths, and the new members who rise from them.

use alife_core::{GroupId, MemberId, Place};
use alife_horde::outbreak::{Death, Victim};
use alife_world::{Entity, Event, Filter, NewGroup, NewMember, Player, Source, World};

use super::{Epidemic, RISEN};
use crate::infected::ZOMBIE;

/// Those who rise within this many metres of each other go on as one band, up to this size.
const BAND: (f64, usize) = (50.0, 24);
/// A new band takes its role from the nearest of its faction within this many metres.
const EXAMPLE_REACH: f64 = 1000.0;

impl Epidemic {
    fn faction_of(&self, group: Option<GroupId>) -> Option<String> {
        self.outbreak.settings().factions.get(self.packs.faction(group?)?).cloned()
    }

    fn report(&mut self, world: &World, death: Death<'_>, killer: Option<GroupId>) {
        let killer = self.faction_of(killer);
        _ = self
            .outbreak
            .handle_death(world.now(), killer.as_deref().map_or(death, |f| death.killed_by(f)));
    }

    pub(super) fn member_died(&mut self, world: &World, event: &Event) {
        let Event::Killed { group, member, class, at, aboard, by_group, .. } = *event else {
            return;
        };
        let faction = self.faction_of(Some(group)).unwrap_or_default();
        let class = world.classes().get(class).map_or(ZOMBIE, |class| &class.name);
        let mut death = Death::new(Victim::Member(member.get()), &faction, class, at);
        death.in_vehicle = aboard.is_some();
        self.report(world, death, by_group);
    }

    pub(crate) fn player_died(&mut self, world: &World, player: Player<'_>, by: Option<Entity>) {
        let Some(at) = player.place() else { return };
        let mut death = Death::new(Victim::Player(player.id().get()), "", ZOMBIE, at);
        death.in_vehicle = player.vehicle().is_some();
        self.report(world, death, by.and_then(|killer| world.group_of(killer)));
    }
}

/// Adds a member of its victim's class, whom its faction makes a zombie.
pub(super) fn raise(world: &mut World, at: Place, faction: &str, class: &str) -> Option<MemberId> {
    let (kin, member) = (Filter::default().faction(faction), NewMember::new(class).post(at));
    let has_room = |id: &GroupId| {
        world.group(*id).is_some_and(|group| group.template() == RISEN && group.size() < BAND.1)
    };
    let member = match world.groups_within(at, BAND.0, &kin).into_iter().find(has_room) {
        Some(band) => world.edit().add_member(band, member, Source::Risen).ok()?,
        None => {
            let mut band = NewGroup::new(RISEN, faction, at).member(member).source(Source::Risen);
            let example = world.nearest_group(at, EXAMPLE_REACH, &kin);
            band.role = example.and_then(|group| group.role()).map(String::from);
            let band = world.edit().add_group(band).ok()?;
            world.group(band)?.leader().id()
        }
    };
    _ = world.write_member_state(member, 1.0, 0);
    Some(member)
}
