//! Spending spawn points when an observer comes near, and retiring their patrols.

use alife_core::Place;

use super::Spawner;
use crate::error::check_place;
use crate::{Error, Hindrance, Load, Notice, Observer, RetireReason, SpawnPoint, Weighted, World};

impl Spawner {
    /// Adds a spawn point under your key, or changes the one with that key. One that is spent stays
    /// spent, so setting the points again after a load brings no patrol back.
    pub fn set_spawn_point(&mut self, key: u64, point: SpawnPoint) -> Result<(), Error> {
        self.points.insert(key, point, false)
    }

    /// Removes a spawn point, but not the group that it made, and says whether there was one.
    pub fn remove_spawn_point(&mut self, key: u64) -> bool {
        self.points.remove(key).is_some()
    }

    /// Every spawn point in order of key, and whether it is spent.
    pub fn spawn_points(&self) -> impl Iterator<Item = (u64, &SpawnPoint, bool)> {
        self.points.all.iter().map(|(key, (point, spent))| (*key, point, *spent))
    }

    /// Spends the nearest point in reach. One a scan lets its group take up room before the next.
    pub(super) fn wake_spawn_point(&mut self, observer: &Observer, world: &dyn World) {
        let usual = self.settings.radius_of(observer.kind);
        if self.points.unspent.is_empty() || usual == 0.0 {
            return;
        }
        let range = usual.max(self.points.widest);
        let mut nearest: Option<(f64, u64)> = None;
        let mut search = |from: Place, walked: f64| {
            if !(0.0..=range).contains(&walked) || check_place("", from).is_err() {
                return;
            }
            self.points.around(from, range - walked, &mut |key, point| {
                let distance = walked + from.distance(point.place);
                let pool = &self.pools[self.known_pool(point.terms.pool).index()];
                if distance <= point.terms.radius.unwrap_or(usual)
                    && pool.has_room(Load { groups: 1, members: 1 })
                    && nearest.is_none_or(|nearest| (distance, key) < nearest)
                {
                    nearest = Some((distance, key));
                }
            });
        };
        search(observer.pose.place, 0.0);
        world.exits(observer.pose.place, range, &mut search);
        let Some((_, key)) = nearest else { return };
        let Some(SpawnPoint { place, templates, terms }) = self.points.spend(key) else { return };
        let picked = self.chance.subject(key).weighted(templates.iter().map(|it| it.weight));
        if let Some(Weighted { template, .. }) = picked.and_then(|at| templates.get(at)) {
            let (template, place, terms) = (template.clone(), *place, *terms);
            self.notices.push_back(Notice::Create { point: key, template, place, terms });
        }
    }

    /// A player has walked up to a set. If there is nothing to see, the area counts as cleared.
    pub(super) fn retire_if_reached(&mut self, slot: usize, world: &dyn World) {
        let set = &mut self.sets[slot];
        if !set.terms.retire_when_reached
            || set.retired
            || set.stage.is_admitted()
            || set.is_forced()
        {
            return;
        }
        let mut essential = false;
        world.bodies(set.id, &mut |id| essential |= world.body(id).is_some_and(|b| b.essential));
        if !essential {
            (set.retired, set.hindrance) = (true, Some(Hindrance::Retired));
            let reason = RetireReason::Reached;
            self.notices.push_back(Notice::Retire { set: set.id, body: None, reason });
            self.sets.schedule_review(slot);
        }
    }
}
