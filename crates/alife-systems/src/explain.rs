//! Why a group is where it is, and in the state that it is in.

use std::collections::BTreeMap;
use std::fmt;

use alife_core::{GroupId, Place, Span, Stance, WorldTime};
use alife_world::{Activity, Diversion, Entity, Group, Job, Order, World};

use crate::Parts;
use crate::awareness::Awareness;
use crate::behaviours::Behaviours;
use crate::error::Error;
use crate::fighting::{FightId, Fights};
use crate::reasons::{Causes, explain_spawn, kept_from};
use crate::spawning::Spawning;

/// Why a group is where it is, and in the state that it is in. It prints as a few lines of text.
#[derive(Debug, Clone, PartialEq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Explanation {
    /// Which group.
    pub group: GroupId,
    /// Its template, faction and size, in words.
    pub description: String,
    /// Where it is.
    pub place: Place,
    /// What it is doing.
    pub activity: Activity,
    /// Its orders, the one in hand first.
    pub orders: Vec<Order>,
    /// What it does about an enemy.
    pub stance: Stance,
    /// How far it has dug in, from 0 to 1.
    pub dug_in: f64,
    /// Why it took up the order in hand, if nobody gave it that.
    pub diversion: Option<Diversion>,
    /// The goods that it, its members and its vehicles hold, by name.
    pub goods: BTreeMap<String, u64>,
    /// What each behaviour has it doing, in words.
    pub errands: Vec<String>,
    /// The jobs that it asked for, answers or is the subject of.
    pub jobs: Vec<Job>,
    /// The shells or bombs that it has left, if it can carry any.
    pub shots: Option<u32>,
    /// Whether it circles, since it has no route and cannot hover.
    pub is_circling: bool,
    /// The metres of route left to its next goal.
    pub route_left: f64,
    /// The virtual fight that it is in.
    pub fight: Option<FightId>,
    /// The real enemy that it has halted before.
    pub faces: Option<GroupId>,
    /// The group that carries it.
    pub carrier: Option<GroupId>,
    /// Who has leased it.
    pub controller: Option<String>,
    /// For how much longer it is kept out of virtual fights.
    pub truce: Option<Span>,
    /// The enemy in range that a wall or water keeps it from fighting.
    pub kept_from: Option<GroupId>,
    /// What its side knows around it, and what its enemies know of it.
    pub awareness: Awareness,
    /// Its stage in the spawn lifecycle, who claims it and what it waits for.
    pub spawn: alife_spawn::Explanation,
}

fn goods_carried(world: &World, group: Group<'_>) -> BTreeMap<String, u64> {
    let members = group.members().map(|member| Entity::from(member.id()));
    let vehicles = group.vehicles().map(|vehicle| Entity::from(vehicle.id()));
    let holders = members.chain(vehicles).chain([group.id().into()]);
    let mut carried = BTreeMap::<String, u64>::new();
    for (good, count) in holders.flat_map(|holder| world.goods(holder)) {
        let sum = carried.entry(good.into()).or_default();
        *sum = sum.saturating_add(count);
    }
    carried
}

/// Explains a group.
pub fn explain(
    parts: &Parts,
    spawning: &Spawning,
    fights: &Fights,
    behaviours: &Behaviours,
    id: GroupId,
) -> Result<Explanation, Error> {
    let group = parts.world.group(id).ok_or(alife_world::Error::Unknown(id.into()))?;
    let legs = group
        .waypoints()
        .iter()
        .scan(group.place(), |from, to| Some(std::mem::replace(from, to.place).distance(to.place)));
    Ok(Explanation {
        group: id,
        description: format!(
            "{} of {}, {} strong",
            group.template(),
            group.faction().name,
            group.size()
        ),
        place: group.place(),
        activity: group.activity(),
        orders: group.orders().map(|(_, order)| order.clone()).collect(),
        stance: group.stance(),
        dug_in: fights.dug_in(&parts.world, group),
        diversion: group.diversion(),
        goods: goods_carried(&parts.world, group),
        errands: behaviours.explain(&parts.world, id),
        jobs: parts.world.jobs_naming(id).cloned().collect(),
        shots: (group.most_shots() > 0).then(|| group.shots_left()),
        is_circling: group.is_circling() && group.carrier().is_none(),
        route_left: legs.filter(|metres| metres.is_finite()).sum::<f64>().abs(),
        fight: fights.fight_of(id),
        faces: fights.opponent_of(id).filter(|_| !group.must_keep_flying()),
        carrier: group.carrier().map(|carrier| carrier.id()),
        controller: group.lease().map(|(holder, _)| holder.name().to_owned()),
        truce: group.truce().map(|until| match until {
            WorldTime::NEVER => Span::MAX,
            until => until - parts.world.now(),
        }),
        kept_from: kept_from(fights, group),
        awareness: Awareness::of(parts, group),
        spawn: explain_spawn(parts, spawning, behaviours, group),
    })
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Group {} ({}) is at {}, ", self.group, self.description, self.place)?;
        match (self.fight, self.faces, self.carrier) {
            (Some(fight), ..) => write!(f, "in fight {fight}")?,
            (_, Some(enemy), _) => write!(f, "halted before real enemy group {enemy}")?,
            (.., Some(carrier)) => write!(f, "riding with group {carrier}")?,
            _ if self.is_circling => write!(f, "circling")?,
            _ if self.activity == Activity::Travelling => {
                write!(f, "travelling with {:.0} m to go", self.route_left)?
            }
            _ => write!(f, "{}", self.activity)?,
        }
        let orders: Vec<_> = self.orders.iter().map(|order| order.task.to_string()).collect();
        write!(
            f,
            ".\nOrders: {}.",
            if orders.is_empty() { "none".into() } else { orders.join(", then ") }
        )?;
        let causes = Causes {
            stance: self.stance,
            diversion: self.diversion,
            errands: &self.errands,
            jobs: self.jobs.iter().collect(),
            controller: self.controller.as_deref(),
            kept_from: self.kept_from,
        };
        causes.lines().iter().try_for_each(|line| write!(f, "\n{line}"))?;
        if self.dug_in >= 0.01 {
            write!(f, "\nDug in: {:.0}%.", self.dug_in * 100.0)?;
        }
        if let Some(shots) = self.shots {
            write!(f, "\nShells or bombs left: {shots}.")?;
        }
        if !self.goods.is_empty() {
            let goods: Vec<_> = self.goods.iter().map(|(good, n)| format!("{n} {good}")).collect();
            write!(f, "\nCarries {}.", goods.join(", "))?;
        }
        if self.truce == Some(Span::MAX) {
            f.write_str("\nKept out of virtual fights for good.")?;
        } else if let Some(truce) = self.truce {
            write!(f, "\nKept out of virtual fights for {:.0} s more.", truce.as_secs_f64())?;
        }
        write!(f, "{}\nSpawn: {}", self.awareness, self.spawn)
    }
}
