//! The part of an explanation that says why, which is quick enough to ask of every group.

use alife_core::{GroupId, Stance};
use alife_spawn::Claimant;
use alife_world::{Diversion, Group, Job};

use crate::behaviours::Behaviours;
use crate::error::Error;
use crate::fighting::Fights;
use crate::spawning::{Spawning, set_of_group};
use crate::{Parts, claim_keys};

/// Why a group does what it does, and why it is real or virtual.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Reasons {
    /// The lines of its [explanation](crate::Explanation) on its stance, diversion, errands, jobs and
    /// lease, and on what keeps it from a fight.
    pub lines: Vec<String>,
    /// Its stage in the spawn lifecycle, who claims it and what it waits for.
    pub spawn: alife_spawn::Explanation,
}

/// Gives a group's reasons.
pub fn reasons(
    parts: &Parts,
    spawning: &Spawning,
    fights: &Fights,
    behaviours: &Behaviours,
    id: GroupId,
) -> Result<Reasons, Error> {
    let group = parts.world.group(id).ok_or(alife_world::Error::Unknown(id.into()))?;
    let causes = Causes {
        stance: group.stance(),
        diversion: group.diversion(),
        errands: &behaviours.explain(&parts.world, id),
        jobs: parts.world.jobs_naming(id).collect(),
        controller: group.lease().map(|(holder, _)| holder.name()),
        kept_from: kept_from(fights, group),
    };
    Ok(Reasons { lines: causes.lines(), spawn: explain_spawn(parts, spawning, behaviours, group) })
}

pub(crate) fn kept_from(fights: &Fights, group: Group<'_>) -> Option<GroupId> {
    group.contact().filter(|_| fights.is_kept_apart(group.id())).map(|enemy| enemy.id())
}

pub(crate) fn explain_spawn(
    parts: &Parts,
    spawning: &Spawning,
    behaviours: &Behaviours,
    group: Group<'_>,
) -> alife_spawn::Explanation {
    let view = spawning.view(&parts.world, &parts.navigation).guarded_by(behaviours);
    let mut spawn = parts.spawner.explain(&view, set_of_group(group));
    spawn.claimants.iter_mut().for_each(|claimant| name_claimant(claimant, behaviours));
    spawn
}

/// Puts a name in place of a key that is not the host's, since that would mean nothing to a reader.
fn name_claimant(claimant: &mut Claimant, behaviours: &Behaviours) {
    let Claimant::Claim(key) = *claimant else { return };
    if key == claim_keys::BOUNDARY {
        *claimant = Claimant::Activator("a real enemy".into());
    } else if let Some(name) = behaviours.claim_owner(claim_keys::split(key).0) {
        *claimant = Claimant::Activator(format!("the behaviour `{name}`"));
    }
}

/// What [`Reasons::lines`] is made from. An explanation prints the same lines.
pub(crate) struct Causes<'a> {
    pub(crate) stance: Stance,
    pub(crate) diversion: Option<Diversion>,
    pub(crate) errands: &'a [String],
    pub(crate) jobs: Vec<&'a Job>,
    pub(crate) controller: Option<&'a str>,
    pub(crate) kept_from: Option<GroupId>,
}

impl Causes<'_> {
    pub(crate) fn lines(&self) -> Vec<String> {
        let mut lines = Vec::new();
        if self.stance != Stance::Engage {
            lines.push(format!("Stance: {}.", self.stance));
        }
        lines.extend(self.diversion.map(|it| format!("Diverted: {}.", diversion_in_words(it))));
        lines.extend(self.errands.iter().map(|errand| ["Errand: ", errand, "."].concat()));
        lines.extend(self.jobs.iter().map(|job| format!("On the board: {job}.")));
        lines.extend(self.controller.map(|controller| format!("Leased to {controller}.")));
        if let Some(enemy) = self.kept_from {
            lines.push(format!("A wall or water keeps it from fighting group {enemy}."));
        }
        lines
    }
}

fn diversion_in_words(diversion: Diversion) -> &'static str {
    match diversion {
        Diversion::Rout => "it broke in a fight",
        Diversion::Withdrawal => "it could not be made real to fight a real enemy",
        Diversion::Hunt => "it hunts prey",
        Diversion::Return => "it goes back to its post",
        Diversion::Landing => "it cannot stay where it stopped, and makes for land",
        Diversion::Rearm => "it goes back to rearm after a strike",
        Diversion::Lift => "it has a part in a lift",
        Diversion::Flight => "it flees from a danger that it has seen or heard",
        Diversion::Pursuit => "it pursues an enemy that runs",
        other => other.name(),
    }
}
