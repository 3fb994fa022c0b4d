//! Telling which force of an edited file is which force of the save.

use alife_world::World;

use super::known_force::{ForceStatus, KnownForce};
use super::pairs::Pairs;
use crate::description::Description;

/// Pairs the file's forces with the known ones, from the surest likeness to the loosest. In doubt two
/// forces are the same, since that cannot double an army.
pub(super) fn pair<'a>(
    known: &'a [KnownForce],
    wanted: &'a [KnownForce],
    world: &World,
) -> Pairs<'a, KnownForce> {
    use ForceStatus::{LeftOut, Placed, Removed};
    let mut pairs = ForcePairs(Pairs::new(known, wanted, |force| force.description.count));

    pairs.named(&[Placed, Removed, LeftOut], |it| (&it.name, &it.side));
    for status in [Placed, Removed, LeftOut] {
        pairs.named(&[status], |it| &it.name);
    }
    for status in [Placed, Removed, LeftOut] {
        pairs.unless_both_named(status, Description::content);
    }
    pairs.unless_both_named(Placed, |it| (&it.side, &it.kind, &it.details));
    pairs.unless_both_named(Placed, |it| (&it.side, it.count, &it.details));
    pairs.unless_both_named(Placed, |it| (&it.side, &it.kind));
    pairs.unless_both_named(Placed, |it| (&it.kind, it.count, &it.details));

    // A force that moves to another faction of its side keeps this key.
    let side = |force: &Description| {
        let faction = world.factions().iter().find(|faction| faction.name == force.side);
        faction.map_or(&force.side, |faction| &faction.side).clone()
    };
    for status in [Placed, Removed] {
        pairs.unnamed(status, |it| Some((&it.side, &it.kind)));
        pairs.unnamed(status, |it| Some(&it.side));
        pairs.unnamed(status, |it| Some((&it.kind, &it.details)));
        pairs.unnamed(status, |it| Some(side(it)));
        pairs.unnamed(status, |it| Some(&it.kind));
        pairs.unnamed(status, Description::start);
    }
    pairs.0
}

/// Each method pairs the forces that are left and have the same key, among the known ones of a status.
struct ForcePairs<'a>(Pairs<'a, KnownForce>);

impl<'a> ForcePairs<'a> {
    fn named<K: Ord>(&mut self, statuses: &[ForceStatus], key: impl Fn(&'a Description) -> K) {
        let admits_old = |old: &KnownForce| statuses.contains(&old.status) && old.has_name();
        self.0.by_among(|force| key(&force.description), admits_old, KnownForce::has_name);
    }

    /// A force may gain or lose its name, but two names are two forces.
    fn unless_both_named<K: Ord>(
        &mut self,
        status: ForceStatus,
        key: impl Fn(&'a Description) -> K,
    ) {
        for (was_named, is_named) in [(false, false), (false, true), (true, false)] {
            self.0.by_among(
                |force| key(&force.description),
                |old| old.status == status && old.has_name() == was_named,
                |new| new.has_name() == is_named,
            );
        }
    }

    /// A force that has no such key is paired with none.
    fn unnamed<K: Ord>(&mut self, status: ForceStatus, key: impl Fn(&'a Description) -> Option<K>) {
        let admits = |force: &'a KnownForce| !force.has_name() && key(&force.description).is_some();
        let admits_old = |old: &'a KnownForce| old.status == status && admits(old);
        self.0.by_among(|force| key(&force.description), admits_old, admits);
    }
}
