//! The dead who rise again, under a cap.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::String;

use alife_core::{HostTime, Place, Ticket, WorldTime};
use serde::{Deserialize, Serialize};

use super::{Outbreak, OutbreakEvent, OutbreakRequest};
use crate::scene::checked_place;
use crate::{Answer, Error};

/// Spreads a massacre's requests over several ticks.
const MOST_RAISED_A_TICK: usize = 64;

/// Someone who died, by your id.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Victim {
    /// A member of a group, who dies only once.
    Member(u64),
    /// A player, who respawns as usual and so can leave several zombies.
    Player(u64),
}

/// A death, on screen or off.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Death<'a> {
    /// Who died.
    pub victim: Victim,
    /// Their faction.
    pub faction: &'a str,
    /// Their class, which is handed back if they rise.
    pub class: &'a str,
    /// Where.
    pub place: Place,
    /// The killer's faction, if there was a killer.
    pub killer: Option<&'a str>,
    /// Whether they died in a vehicle.
    pub in_vehicle: bool,
}

impl<'a> Death<'a> {
    /// A death on foot, with no killer.
    pub fn new(victim: Victim, faction: &'a str, class: &'a str, place: impl Into<Place>) -> Self {
        Self { victim, faction, class, place: place.into(), killer: None, in_vehicle: false }
    }

    /// The same death, at the hands of this faction.
    #[must_use]
    pub fn killed_by(self, faction: &'a str) -> Self {
        Self { killer: Some(faction), ..self }
    }
}

/// What follows from a death. In every case but the first, the dead stay dead.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fate {
    /// They rise after `rise_delay`.
    WillRise,
    /// They were a zombie already.
    WasZombie,
    /// They are about to rise, or are a member whose zombie still walks.
    AlreadyReported,
    /// `infection` is off.
    InfectionOff,
    /// No zombie killed them.
    NotKilledByZombie,
    /// They died in a vehicle.
    InVehicle,
    /// `max_risen` is reached.
    CapReached,
}

#[derive(Debug, Clone)]
pub(super) struct Body {
    pub(super) due: WorldTime,
    pub(super) place: Place,
    pub(super) faction: String,
    pub(super) class: String,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Infection {
    /// Everyone about to rise. Each is in either `lying` or `asked`.
    pub(super) bodies: BTreeMap<Victim, Body>,
    pub(super) lying: BTreeSet<(WorldTime, Victim)>,
    pub(super) asked: BTreeMap<Ticket, (Victim, HostTime)>,
    /// Each risen zombie, and whose body it was.
    pub(super) risen: BTreeMap<u64, Victim>,
    /// The members among those victims, so that a death reported twice raises one zombie.
    walking: BTreeSet<u64>,
}

impl Infection {
    pub(super) fn lay(&mut self, victim: Victim, body: Body) {
        self.lying.insert((body.due, victim));
        self.bodies.insert(victim, body);
    }

    pub(super) fn add_risen(&mut self, member: u64, victim: Victim) {
        self.risen.insert(member, victim);
        if let Victim::Member(id) = victim {
            self.walking.insert(id);
        }
    }

    pub(super) fn has_claimed(&self, victim: Victim) -> bool {
        self.bodies.contains_key(&victim)
            || matches!(victim, Victim::Member(id) if self.walking.contains(&id))
    }
}

impl Outbreak {
    /// The ids of the risen zombies that still walk, in order.
    pub fn risen(&self) -> impl ExactSizeIterator<Item = u64> {
        self.infection.risen.keys().copied()
    }

    /// The dead who are about to rise. They count towards `max_risen`.
    pub fn rising(&self) -> impl ExactSizeIterator<Item = Victim> {
        self.infection.bodies.keys().copied()
    }

    /// Reports anyone's death, a zombie's included, and says what follows from it.
    ///
    /// # Errors
    ///
    /// If the place is not a number, or is absurdly far off.
    pub fn handle_death(&mut self, now: WorldTime, death: Death<'_>) -> Result<Fate, Error> {
        let place = checked_place(death.place)?;
        let had_risen = matches!(death.victim, Victim::Member(id) if self.handle_gone(id));
        let (settings, infection) = (&self.settings, &mut self.infection);
        let killer = death.killer.filter(|faction| settings.is_zombie(faction));
        let full = infection.bodies.len() + infection.risen.len() >= settings.max_risen as usize;
        Ok(match killer {
            _ if had_risen || settings.is_zombie(death.faction) => Fate::WasZombie,
            _ if infection.has_claimed(death.victim) => Fate::AlreadyReported,
            _ if !settings.infection => Fate::InfectionOff,
            None => Fate::NotKilledByZombie,
            Some(_) if death.in_vehicle => Fate::InVehicle,
            Some(_) if full => Fate::CapReached,
            Some(faction) => {
                let (faction, class) = (faction.into(), death.class.into());
                infection.lay(
                    death.victim,
                    Body { due: now + settings.rise_delay, place, faction, class },
                );
                Fate::WillRise
            }
        })
    }

    /// Reports that a member was removed without dying. Says whether it was one of the risen.
    pub fn handle_gone(&mut self, member: u64) -> bool {
        let victim = self.infection.risen.remove(&member);
        if let Some(Victim::Member(id)) = victim {
            self.infection.walking.remove(&id);
        }
        victim.is_some()
    }

    pub(super) fn raise_the_dead(&mut self, now: WorldTime) {
        let (deadline, infection) = (self.deadline(), &mut self.infection);
        while let Some(oldest) = infection.asked.first_entry()
            && self.pacing.now >= oldest.get().1
        {
            let (victim, _) = oldest.remove();
            infection.bodies.remove(&victim);
            self.outbox.event(OutbreakEvent::DidNotRise { victim });
        }
        for _ in 0..MOST_RAISED_A_TICK {
            let Some(&(_, victim)) = infection.lying.first().filter(|(due, _)| now >= *due) else {
                break;
            };
            infection.lying.pop_first();
            if let Some(Body { place, faction, class, .. }) = infection.bodies.get(&victim).cloned()
            {
                let ticket = self.outbox.ticket();
                infection.asked.insert(ticket, (victim, deadline));
                self.outbox.request(OutbreakRequest::Raise {
                    ticket,
                    victim,
                    place,
                    faction,
                    class,
                });
            }
        }
    }

    /// Whether the ticket was for raising someone.
    pub(super) fn answer_rising(&mut self, ticket: Ticket, answer: &Answer) -> Result<bool, Error> {
        let Some(&(victim, _)) = self.infection.asked.get(&ticket) else { return Ok(false) };
        match *answer {
            Answer::Created(member) if self.knows(member) || victim == Victim::Member(member) => {
                return Err(Error::MemberInUse(member));
            }
            Answer::Created(member) => {
                self.infection.add_risen(member, victim);
                self.outbox.event(OutbreakEvent::Rose { victim, member });
            }
            Answer::Failed => self.outbox.event(OutbreakEvent::DidNotRise { victim }),
            _ => return Err(Error::WrongAnswer { ticket, expected: "`Created`" }),
        }
        self.infection.asked.remove(&ticket);
        self.infection.bodies.remove(&victim);
        Ok(true)
    }
}
