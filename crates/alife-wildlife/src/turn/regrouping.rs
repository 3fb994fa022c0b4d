//! Splitting herds that have grown, and merging those that have dwindled.

use alloc::vec::Vec;

use alife_world::{Command, Group, MemberId, Order, Span};

use super::{Plan, Review, Turn, is_running_or_fighting};
use crate::herd::{Activity, Herd};

/// How long a herd tries to reach another, beside the time that the distance needs.
const JOINING_LIMIT: Span = Span::from_mins(10);
/// How many places a herd that splits tries for a new home.
const HOMES_TRIED: usize = 3;

impl<'a> Turn<'a> {
    /// Splits a herd of twice the usual size in two, of which one looks for a new home.
    pub(super) fn split(&mut self, review: &mut Review<'a>) -> bool {
        let (group, size) = (review.group, review.group.size());
        if size < 2 * review.traits.herd_size {
            return false;
        }
        // Each half gets young and old alike.
        let leaving: Vec<MemberId> = group.members().skip(1).step_by(2).map(|it| it.id()).collect();
        self.commands.push(Command::split(group.id(), leaving));
        self.changed.insert(group.id());
        review.herd.belly /= 2.0;
        review.herd.weak /= 2.0;
        // The new group makes its home where it stands, so it is the old one that moves.
        for _ in 0..HOMES_TRIED {
            let home = review.place_near(review.herd.home, review.species.range);
            if self.can_go(review, home) {
                review.herd.home = home;
                break;
            }
        }
        true
    }

    /// Whether a herd is small enough to join another. One that the host has marked never ends so.
    fn wants_company(&self, review: &Review<'a>) -> bool {
        let id = review.group.id();
        2 * review.group.size() < review.traits.herd_size + 1
            && !review.must_move_on()
            && self.world.key(id).is_none()
            && self.world.data(id).is_empty()
    }

    fn can_join(&self, review: &Review<'a>, other: Group<'_>) -> bool {
        other.id() != review.group.id()
            && other.faction().name == review.group.faction().name
            && 2 * (other.size() + review.group.size()) <= 3 * review.traits.herd_size
            && !other.is_real()
            && !is_running_or_fighting(other)
            && !self.changed.contains(&other.id())
            && self.is_wild(other)
    }

    /// Merges a herd into the one that it has come to join.
    pub(super) fn merge(&mut self, review: &mut Review<'a>) -> bool {
        let Activity::Joining(id) = review.herd.activity else { return false };
        let Some((other, into)) = self.world.group(id).zip(self.memory.herds.get(id)) else {
            return false;
        };
        if other.place().distance(review.at) > self.world.settings().reach
            || !self.can_join(review, other)
        {
            return false;
        }
        let share = review.group.size() as f64 / (review.group.size() + other.size()) as f64;
        let merged = Herd {
            size: into.size + review.herd.size,
            condition: into.condition + (review.herd.condition - into.condition) * share,
            belly: into.belly + review.herd.belly,
            weak: into.weak + review.herd.weak,
            ..into
        };
        self.memory.herds.put(id, merged);
        review.herd.size = 0;
        self.commands.push(Command::merge(id, review.group.id()));
        self.changed.extend([id, review.group.id()]);
        true
    }

    /// Sends a small herd to the nearest of its kind that has room for it.
    pub(super) fn go_to_join(&mut self, review: &Review<'a>) -> Option<Plan> {
        if !self.wants_company(review) || self.is_watched(review.group) {
            return None;
        }
        let is_own_kind = |species: usize| species == usize::from(review.herd.species);
        let near = self.herds_within(review.at, review.species.senses, is_own_kind);
        let (_, other, _) = near.into_iter().find(|(_, other, _)| self.can_join(review, *other))?;
        if !self.can_go(review, other.place()) {
            return None;
        }
        let limit = review.travel_time(other.place()) + JOINING_LIMIT;
        let order =
            Order::chase(other.id(), limit).within((self.world.settings().reach / 2.0) as f32);
        self.commands.push(Command::replace_orders(review.group.id(), order));
        Some((Activity::Joining(other.id()), limit))
    }
}
