//! Hordes in a save.

use alife_core::MemberId;
use alife_horde::{Director, DirectorDurable, DirectorResume, Horde, HordeSettings, Now};
use alife_spawn::{Incarnation, SetId};
use alife_world::{Sink, World};
use serde::{Deserialize, Serialize};

use super::{Hordes, Newcomer};
use crate::error::Error;
use crate::infected::missing;

/// The durable tier.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct HordesRecord {
    director: DirectorDurable,
    /// Members of the world whom the director does not count yet.
    newcomers: Vec<MemberId>,
}

/// The resume tier.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct HordesResume {
    director: DirectorResume,
    newcomers: Vec<(MemberId, Newcomer)>,
    bodies: Vec<(MemberId, (SetId, Incarnation))>,
}

impl Hordes {
    pub(crate) fn records(&self) -> (HordesRecord, HordesResume) {
        let durable = HordesRecord {
            director: self.director.durable_record(),
            newcomers: self.newcomers.keys().copied().collect(),
        };
        let resume = HordesResume {
            director: self.director.resume_record(),
            newcomers: self.newcomers.clone().into_iter().collect(),
            bodies: self.bodies.clone().into_iter().collect(),
        };
        (durable, resume)
    }

    /// The same definition with a save's state. A save that has no hordes starts the timer now.
    pub(crate) fn restored(
        &self,
        world: &mut World,
        settings: &HordeSettings,
        (seed, now): (u64, Now),
        (durable, resume): (Option<HordesRecord>, Option<HordesResume>),
    ) -> Result<Self, Error> {
        let (settings, catalogue) = (settings.clone(), self.director.catalogue().clone());
        let with = |director| Self::of(director, self.faction.clone());
        Ok(match (durable, resume) {
            (None, _) => with(Director::new(settings, catalogue, seed, now.world)?),
            (Some(durable), Some(resume)) => Self {
                newcomers: resume.newcomers.into_iter().collect(),
                bodies: resume.bodies.into_iter().collect(),
                ..with(Director::resume(settings, catalogue, durable.director, resume.director)?)
            },
            (Some(durable), None) => {
                // The director asks for their slots again.
                for member in durable.newcomers {
                    _ = world.edit().remove_member(member, Sink::Retired);
                }
                let mut director = Director::restart(settings, catalogue, durable.director, now)?;
                let members = director.hordes().iter().flat_map(Horde::members);
                for member in missing(world, members.map(|member| member.id)) {
                    director.handle_gone(member);
                }
                with(director)
            }
        })
    }
}
