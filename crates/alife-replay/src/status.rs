//! What a group is and why, in words, for the page to show when it is selected.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::mem::discriminant;
use std::sync::Arc;

use alife_runtime::spawn::{Claimant, Wait};
use alife_runtime::world::{Group, Task};
use alife_runtime::{Reasons, Runtime, World};

use crate::words;

/// Each member's class, or vehicle's kind, with a member's health in hundredths.
pub(crate) type Roster = Arc<[(String, Option<u8>)]>;
pub(crate) type Lines = Arc<[String]>;

#[derive(Debug, PartialEq)]
pub(crate) struct Status {
    pub(crate) side: usize,
    pub(crate) is_real: bool,
    /// Whether it carries goods for others, or is on its way to load some.
    pub(crate) hauls: bool,
    /// Its template, kind of force, stage, activity, key and cargo.
    pub(crate) labels: Lines,
    pub(crate) orders: Lines,
    pub(crate) reasons: Lines,
    pub(crate) roster: Roster,
}

impl Status {
    pub(crate) fn of(runtime: &Runtime, group: Group<'_>, why: &Reasons) -> Self {
        let world = runtime.world();
        let cargo: Vec<_> =
            group.cargo().iter().map(|(good, count)| format!("{count} {good}")).collect();
        let labels = [
            group.template(),
            group.force().name(),
            why.spawn.stage.name(),
            group.activity().name(),
            world.key(group.id()).unwrap_or_default(),
            &cargo.join(", "),
        ];
        let tasks = || group.orders().map(|(_, order)| &order.task);
        let members =
            group.members().map(|it| (it.class().name.clone(), Some(percent(it.health()))));
        let vehicles = group.vehicles().map(|vehicle| (vehicle.kind().name.clone(), None));
        Self {
            side: group.side().index(),
            is_real: group.is_real(),
            hauls: !cargo.is_empty() || tasks().any(is_haulage),
            labels: labels.map(String::from).into(),
            orders: tasks()
                .map(|task| words::with_names(runtime, task_in_words(world, task)))
                .collect(),
            reasons: reasons(group, why).map(|line| words::with_names(runtime, line)).collect(),
            roster: vehicles.chain(members).collect(),
        }
    }

    /// Takes over the parts that have not changed, to hold them in memory only once.
    pub(crate) fn share_with(&mut self, earlier: &Self) {
        fn share<T: PartialEq>(part: &mut Arc<[T]>, earlier: &Arc<[T]>) {
            if part == earlier {
                *part = earlier.clone();
            }
        }
        share(&mut self.labels, &earlier.labels);
        share(&mut self.orders, &earlier.orders);
        share(&mut self.reasons, &earlier.reasons);
        share(&mut self.roster, &earlier.roster);
    }

    /// About how many bytes it takes, but for what it shares with the one before it.
    pub(crate) fn bytes(&self, earlier: Option<&Self>) -> usize {
        /// A string's own size, and the allocator's.
        const STRING: usize = 48;
        let lines = |part: fn(&Self) -> &Lines| match earlier {
            Some(earlier) if Arc::ptr_eq(part(self), part(earlier)) => 0,
            _ => part(self).iter().map(|line| STRING + line.len()).sum(),
        };
        let roster = match earlier {
            Some(earlier) if Arc::ptr_eq(&self.roster, &earlier.roster) => 0,
            _ => self.roster.iter().map(|(name, _)| STRING + name.len()).sum(),
        };
        size_of::<Self>()
            + roster
            + lines(|it| &it.labels)
            + lines(|it| &it.orders)
            + lines(|it| &it.reasons)
    }
}

/// A hash of a group's status. It leaves out what changes all the time: health, and the figures of its spawning.
pub(crate) fn fingerprint(group: Group<'_>, why: &Reasons) -> u64 {
    let mut hasher = DefaultHasher::new();
    (group.activity(), group.side(), group.size(), group.is_real()).hash(&mut hasher);
    (group.vehicles().count(), group.truce().is_some(), group.role()).hash(&mut hasher);
    (&why.lines, why.spawn.stage, why.spawn.waits_for.as_ref().map(discriminant)).hash(&mut hasher);
    matches!(why.spawn.waits_for, Some(Wait::Observer { nearest: None, .. })).hash(&mut hasher);
    group.orders().for_each(|(order, _)| order.hash(&mut hasher));
    why.spawn.claimants.iter().for_each(|claimant| claimant_in_words(claimant).hash(&mut hasher));
    hasher.finish()
}

pub(crate) fn percent(share: f64) -> u8 {
    (share * 100.0).ceil() as u8
}

pub(crate) fn is_haulage(task: &Task) -> bool {
    matches!(task, Task::Load(_) | Task::Deliver(_))
}

fn task_in_words(world: &World, task: &Task) -> String {
    words::task(
        task,
        |entity| words::name_of(world, entity),
        |at| Some(world.site_at(at)?.name().into()),
    )
}

/// The page works out the distance to the nearest player, which would be stale at once.
fn claimant_in_words(claimant: &Claimant) -> String {
    match claimant {
        Claimant::Observer { id, .. } => format!("observer {id}"),
        other => other.to_string(),
    }
}

fn spawn_in_words(why: &Reasons) -> String {
    let claimants: Vec<_> = why.spawn.claimants.iter().map(claimant_in_words).collect();
    let claims = if claimants.is_empty() {
        String::new()
    } else {
        format!(", wanted by {}", claimants.join(" and "))
    };
    let wait = match why.spawn.waits_for {
        Some(Wait::Observer { nearest: Some(_), .. }) => ": no player is near enough".into(),
        Some(Wait::Observer { nearest: None, .. }) => ": no player can reach it".into(),
        Some(wait) => format!(": {wait}").replace("an observer", "a player"),
        None => String::new(),
    };
    format!("Spawn: {}{claims}{wait}.", why.spawn.stage)
}

fn reasons(group: Group<'_>, why: &Reasons) -> impl Iterator<Item = String> {
    let more = [
        group.carrier().map(|carrier| format!("Riding with group {}.", carrier.id())),
        group.truce().map(|_| "Kept out of virtual fights for now.".into()),
        group.role().map(|role| format!("Role: {role}.")),
        Some(spawn_in_words(why)),
    ];
    why.lines.iter().cloned().chain(more.into_iter().flatten())
}
