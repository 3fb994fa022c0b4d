//! Fights in a save.

use std::cmp::Reverse;

use alife_combat::{Fight, FightRecord, LastHit, Readiness};
use alife_core::{GroupId, Place, VehicleId, WorldTime};
use alife_world::{Entity, Group, Loading, World};
use serde::{Deserialize, Serialize};

use super::losses::Losses;
use super::movers::{Conduct, Facing};
use super::opening::farthest_opening;
use super::watched::Watch;
use super::{Entry, FightId, Fights, Meeting, Remains, Standoff, VirtualFight};
use crate::Parts;
use crate::error::Error;
use crate::hash_table::sorted;

/// The durable tier: fights under way, morale and remains.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct FightsRecord {
    last_fight: u64,
    battles: Vec<BattleRecord>,
    readiness: Vec<(GroupId, Readiness)>,
    remains: Vec<Remains>,
    last_hits: Vec<(VehicleId, LastHit<Entity>)>,
    /// What each fight has cost so far.
    losses: Vec<(FightId, Losses)>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
struct BattleRecord {
    id: FightId,
    at: Place,
    started: WorldTime,
    next_round: WorldTime,
    groups: Vec<GroupId>,
    /// Each group's key, morale and distance, from which a restart builds the fight afresh.
    present: Vec<(GroupId, u16, f64)>,
}

/// The resume tier: each fight to the last roll, meetings that wait, and the boundary.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct FightsResume {
    fights: Vec<FightRecord>,
    facings: Vec<(GroupId, Facing)>,
    standoffs: Vec<(GroupId, Standoff)>,
    meetings: Vec<Meeting>,
    kept_apart: super::walls::KeptApart,
    rechecks: Vec<(GroupId, Watch)>,
    failed_flights: super::failed_flights::FailedFlights,
}

impl FightsRecord {
    /// Gives remains and losses their present classes and sides, from the save's list of sides.
    pub fn follow(&mut self, loading: &Loading<'_>, saved_sides: &[String]) {
        let Loading { world, remap, .. } = *loading;
        let is_class = |name: &str| {
            world.classes().iter().any(|class| class.name == name)
                || world.vehicle_kinds().iter().any(|kind| kind.name == name)
        };
        for Remains { class, side, .. } in &mut self.remains {
            *class = remap.resolve(class, is_class).unwrap_or(class).into();
            *side = loading.side(side).map_or(&**side, |side| world.side_name(side)).into();
        }
        for (_, losses) in &mut self.losses {
            for mut saved in std::mem::take(&mut losses.0) {
                // The losses of a side that is no longer defined are dropped.
                let name = saved_sides.get(saved.side.index());
                let Some(side) = name.and_then(|name| loading.side(name)) else { continue };
                saved.side = side;
                losses.add(saved);
            }
        }
    }
}

impl Fights {
    /// Both tiers.
    pub fn records(&self) -> Result<(FightsRecord, FightsResume), Error> {
        let battles = self.battles.values().map(|battle| BattleRecord {
            id: battle.id,
            at: battle.at,
            started: battle.started,
            next_round: battle.next_round,
            groups: battle.groups.clone(),
            present: battle
                .fight
                .groups()
                .filter_map(|g| Some((GroupId::new(g.key)?, g.morale, g.distance)))
                .collect(),
        });
        let durable = FightsRecord {
            last_fight: self.last_fight,
            battles: battles.collect(),
            readiness: sorted(&self.readiness),
            remains: self.remains().cloned().collect(),
            last_hits: self.last_hits.iter().map(|(vehicle, hit)| (*vehicle, *hit)).collect(),
            losses: self.battles.values().map(|it| (it.id, it.losses.clone())).collect(),
        };
        let fights =
            self.battles.values().map(|battle| battle.fight.record(self.rules.catalogue()));
        let standoffs =
            self.standoffs.iter().map(|(group, standoff)| (*group, *standoff)).collect();
        let (fights, meetings) = (fights.collect::<Result<_, _>>()?, self.meetings.clone().into());
        let rechecks = self.watched.list();
        let kept_apart = self.kept_apart.clone();
        let facings = sorted(&self.facings);
        let failed_flights = self.failed_flights.clone();
        Ok((
            durable,
            FightsResume {
                fights,
                facings,
                standoffs,
                meetings,
                kept_apart,
                rechecks,
                failed_flights,
            },
        ))
    }

    /// Fills a new `Fights` from a save. After a restart its fights are empty until
    /// [`rejoin_after_restart`](Self::rejoin_after_restart).
    pub fn restore(
        &mut self,
        world: &World,
        record: &FightsRecord,
        resume: Option<&FightsResume>,
    ) -> Result<(), Error> {
        if resume.is_some_and(|resume| resume.fights.len() != record.battles.len())
            || record.last_fight > alife_core::MAX_ID
        {
            return Err(Error::Inconsistent("its two lists of fights differ"));
        }
        for (at, saved) in record.battles.iter().enumerate() {
            world.check_place(saved.at)?;
            let fight = match resume {
                Some(resume) => Fight::restore(&resume.fights[at], self.rules.catalogue())?,
                None => Fight::new(
                    self.chance.subject(saved.id.get()).subject(world.now().as_micros()).bits(),
                ),
            };
            let BattleRecord { id, at, started, next_round, .. } = *saved;
            let battle = VirtualFight {
                id,
                at,
                started,
                next_round,
                groups: saved.groups.clone(),
                losses: Losses::default(),
                fight,
            };
            let twice = battle.groups().any(|group| self.battle_of.insert(group, id).is_some());
            if twice || id.get() > record.last_fight || self.battles.insert(id, battle).is_some() {
                return Err(Error::Inconsistent("a fight, or a group in one, is listed twice"));
            }
            self.schedule.push(Reverse((next_round, id)));
        }
        for (id, losses) in &record.losses {
            self.battles.get_mut(id).into_iter().for_each(|battle| battle.losses = losses.clone());
        }
        record.remains.iter().try_for_each(|remains| world.check_place(remains.at))?;
        // A restart has dropped the events that would have cleared these away.
        let kept = |entity: Entity| resume.is_some() || world.contains(entity);
        self.last_fight = record.last_fight;
        self.readiness =
            record.readiness.iter().copied().filter(|(group, _)| kept((*group).into())).collect();
        self.last_hits = record
            .last_hits
            .iter()
            .copied()
            .filter(|(vehicle, _)| kept((*vehicle).into()))
            .collect();
        record.remains.iter().for_each(|remains| self.remains.add(remains.clone()));
        self.facings = resume.iter().flat_map(|resume| resume.facings.iter().copied()).collect();
        for &(group, watch) in resume.iter().flat_map(|resume| &resume.rechecks) {
            self.watched.insert(group, watch);
        }
        self.meetings = resume.iter().flat_map(|resume| resume.meetings.iter().copied()).collect();
        self.kept_apart = resume.map(|resume| resume.kept_apart.clone()).unwrap_or_default();
        self.failed_flights =
            resume.map(|resume| resume.failed_flights.clone()).unwrap_or_default();
        self.standoffs =
            resume.iter().flat_map(|resume| resume.standoffs.iter().copied()).collect();
        Ok(())
    }

    /// After a restart, puts the groups back in their fights as the world now has them, so that a
    /// changed catalogue or a changed model of combat takes the fights up where they stood.
    pub fn rejoin_after_restart(&mut self, parts: &mut Parts, record: &FightsRecord) {
        for battle in &record.battles {
            // A restart does not keep who faced whom, so each faces its side's first enemy.
            let groups = || battle.present.iter().filter_map(|(id, ..)| parts.world.group(*id));
            let first_enemy =
                |side| groups().find(|it| parts.world.at_odds_with(side).contains(it.side()));
            let opponents: Vec<_> =
                parts.world.sides().map(|side| first_enemy(side).map(Group::id)).collect();
            for &(group, morale, distance) in &battle.present {
                let Some(view) =
                    parts.world.group(group).filter(|_| self.fight_of(group).is_none())
                else {
                    continue;
                };
                let opponent = opponents[view.side().index()].unwrap_or(group);
                let range = farthest_opening(view).max(distance);
                let facing = Facing { opponent, range, conduct: Conduct::Usual };
                self.readiness.insert(group, Readiness::new(morale, parts.world.now()));
                self.join(parts, battle.id, group, Entry { distance, facing, surprise: 0.0 });
            }
        }
    }
}
