//! The durable tier of a save: what outlasts a restart.

use alloc::string::String;
use alloc::vec::Vec;

use alife_core::{Chance, HostTime, MAX_ID, Place, Span};
use serde::{Deserialize, Serialize};

use super::Spawner;
use super::resume::ResumeRecord;
use crate::{
    Error, Guards, Importance, KillBox, Notice, Pacing, Policy, Pool, PoolId, SetId, SourceId,
    SpawnPoint, SpawnSettings, Terms, Weighted,
};

/// The first field of a durable record, by which a later release can tell how to read the rest.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
enum Format {
    #[default]
    V1,
}

/// What a spawner keeps through a restart: pools, sources, pins, always-real sets, kill boxes,
/// spawn points, activators' sections, and the last ticket's number. Settings are saved apart.
///
/// ```
/// use alife_spawn::*;
///
/// let mut world = SimpleWorld::new();
/// world.insert(SetId(1), SimpleSet::on_foot([9000.0, 0.0], [11, 12]));
/// let mut spawner = Spawner::new(SpawnSettings::battlefield(), 0)?;
/// spawner.pin(&world, SetId(1))?;
///
/// let bytes = postcard::to_allocvec(&spawner.durable_record())?;
/// let restarted = Spawner::restore(SpawnSettings::battlefield(), postcard::from_bytes(&bytes)?, None)?;
/// assert!(restarted.is_pinned(SetId(1)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct DurableRecord {
    format: Format,
    chance: Chance,
    now: HostTime,
    last_number: u64,
    pools: Vec<PoolRecord>,
    sources: Vec<(String, Guards)>,
    pins: Vec<SetId>,
    /// Sets to look at after a restart, since they may be always real.
    announced: Vec<SetId>,
    kill_boxes: Vec<(u64, Place, Option<f64>)>,
    points: Vec<PointRecord>,
    /// Points whose group the caller has not been told to make yet.
    untold: Vec<u64>,
    sections: Vec<(String, u32, Vec<u8>)>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct PoolRecord {
    name: String,
    max_groups: Option<u32>,
    max_members: Option<u32>,
    share_per_player: u32,
    intervals: Option<[Span; 3]>,
}

impl PoolRecord {
    fn new(pool: &Pool) -> Self {
        let Pool { name, max_groups, max_members, share_per_player, pacing } = pool.clone();
        let intervals = pacing.map(|p| [p.group_interval, p.member_interval, p.body_interval]);
        Self { name, max_groups, max_members, share_per_player, intervals }
    }

    fn into_pool(self) -> Pool {
        let Self { name, max_groups, max_members, share_per_player, intervals } = self;
        let pacing = intervals.map(|[group_interval, member_interval, body_interval]| Pacing {
            group_interval,
            member_interval,
            body_interval,
        });
        Pool { name, max_groups, max_members, share_per_player, pacing }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct PointRecord {
    key: u64,
    spent: bool,
    place: Place,
    groups: Vec<(String, f64)>,
    /// Positions in this record's own lists of names.
    pool: PoolId,
    source: SourceId,
    importance: Importance,
    policy: Policy,
    radius: Option<f64>,
    release_radius: Option<f64>,
    retire_when_reached: bool,
}

impl PointRecord {
    fn new((key, point, spent): (u64, &SpawnPoint, bool)) -> Self {
        let Terms { pool, source, importance, policy, radius, release_radius, retire_when_reached } =
            point.terms;
        let groups = point.templates.iter().map(|group| (group.template.clone(), group.weight));
        let (place, groups) = (point.place, groups.collect());
        Self {
            key,
            spent,
            place,
            groups,
            pool,
            source,
            importance,
            policy,
            radius,
            release_radius,
            retire_when_reached,
        }
    }

    fn into_point(self) -> SpawnPoint {
        let Self {
            pool,
            source,
            importance,
            policy,
            radius,
            release_radius,
            retire_when_reached,
            ..
        } = self;
        let groups =
            self.groups.into_iter().map(|(template, weight)| Weighted { template, weight });
        let terms =
            Terms { pool, source, importance, policy, radius, release_radius, retire_when_reached };
        SpawnPoint { place: self.place, templates: groups.collect(), terms }
    }
}

impl Spawner {
    /// The durable tier of a save.
    pub fn durable_record(&self) -> DurableRecord {
        let always = self.sets.iter().filter(|(_, set)| set.terms.policy == Policy::AlwaysReal);
        let mut announced: Vec<_> = always.map(|(_, set)| set.id).collect();
        announced.extend(&self.changed);
        announced.sort_unstable();
        announced.dedup();
        let sections = self.activators.iter().filter_map(|state| {
            let saved = state.activator.as_ref().and_then(|activator| activator.save());
            let (version, bytes) = saved.or_else(|| state.section.clone())?;
            Some((state.name.clone(), version, bytes))
        });
        let untold = self.notices.iter().filter_map(|notice| {
            let Notice::Create { point, .. } = notice else { return None };
            Some(*point)
        });
        DurableRecord {
            format: Format::V1,
            chance: self.chance.clone(),
            now: self.now,
            last_number: self.tickets.last,
            pools: self.pools().skip(1).map(|(_, pool)| PoolRecord::new(pool)).collect(),
            sources: self.sources.clone(),
            pins: self.pins.iter().copied().collect(),
            announced,
            kill_boxes: self.kill_boxes().map(|(key, at)| (key, at.place, at.radius)).collect(),
            points: self.spawn_points().map(PointRecord::new).collect(),
            untold: untold.collect(),
            sections: sections.collect(),
        }
    }

    /// Loads a save. With both tiers it goes on exactly as the saved spawner would have. With the
    /// durable one alone it restarts: everything is virtual, there are no observers, and no ticket
    /// or incarnation from before the save is used again. Register your activators afterwards.
    pub fn restore(
        settings: SpawnSettings,
        durable: DurableRecord,
        resume: Option<ResumeRecord>,
    ) -> Result<Self, Error> {
        let mut spawner = Self::new(settings, 0)?;
        if durable.last_number > MAX_ID / 2 || durable.now.as_micros() > u64::MAX / 2 {
            return Err(Error::Damaged("its clock or its last ticket is impossibly large"));
        }
        (spawner.chance, spawner.now) = (durable.chance, durable.now);
        spawner.tickets.last = durable.last_number;
        for (at, pool) in durable.pools.into_iter().enumerate() {
            if spawner.define_pool(pool.into_pool())?.index() != at + 1 {
                return Err(Error::Damaged("two pools have one name"));
            }
        }
        for (at, (name, guards)) in durable.sources.into_iter().enumerate() {
            if usize::from(spawner.define_source(&name, guards)?.0) != at + 1 {
                return Err(Error::Damaged("two sources have one name"));
            }
        }
        for (key, place, radius) in durable.kill_boxes {
            spawner.set_kill_box(key, KillBox::new(place, radius))?;
        }
        for point in durable.points {
            let lost = resume.is_none() && durable.untold.contains(&point.key);
            let (key, spent) = (point.key, point.spent && !lost);
            spawner.points.insert(key, point.into_point(), spent)?;
        }
        for (name, version, bytes) in durable.sections {
            let state = spawner.activator_state(&name);
            if state.activator.is_some() || state.section.replace((version, bytes)).is_some() {
                return Err(Error::Damaged("two activators have one name"));
            }
        }
        spawner.pins.extend(&durable.pins);
        match resume {
            Some(resume) => spawner.load_resume(resume)?,
            None => spawner.changed.extend(durable.pins.into_iter().chain(durable.announced)),
        }
        Ok(spawner)
    }
}
