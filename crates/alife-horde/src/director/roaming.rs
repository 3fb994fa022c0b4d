//! Hordes that live on off screen: going virtual, wandering, following noise and being found.

use alife_core::{HostTime, Place, Point, Span, Ticket, WorldTime};
use serde::{Deserialize, Serialize};

use super::{Director, Mail, find_horde, next_roll};
use crate::outbox::is_done;
use crate::scene::{anyone_within, checked_place};
use crate::{Answer, Area, Error, Goal, Horde, HordeId, HordeRequest, Phase, Player, RoamSettings};

const LOOK_INTERVAL: Span = Span::from_secs(1);

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Roaming {
    /// The request to go virtual or real that is not confirmed yet, and when to repeat it.
    pub(super) switch: Option<(Ticket, HostTime)>,
    next_wander: WorldTime,
    /// The nearest noise since the last look.
    heard: Option<Place>,
    following: Option<Place>,
}

impl Roaming {
    pub(super) fn is_valid(&self) -> bool {
        self.heard.into_iter().chain(self.following).all(|place| checked_place(place).is_ok())
    }
}

impl Director {
    /// Reports a noise that carries to the edge of `heard_in`. Each virtual horde inside heads for
    /// its centre, or for the nearest of several noises.
    ///
    /// # Errors
    ///
    /// If the circle is not a real one.
    pub fn handle_noise(&mut self, heard_in: Area) -> Result<(), Error> {
        self.handle_noise_from(heard_in.centre, heard_in)
    }

    /// As [`handle_noise`](Self::handle_noise), for one that is heard elsewhere than it was made,
    /// such as through a gate. Hordes head for its `source`, and prefer one on their own map.
    ///
    /// # Errors
    ///
    /// If the circle is not a real one, or the source is not a number or is absurdly far off.
    pub fn handle_noise_from(
        &mut self,
        source: impl Into<Place>,
        heard_in: Area,
    ) -> Result<(), Error> {
        let (heard_in, noise) = (heard_in.checked()?, checked_place(source)?);
        for horde in &mut self.hordes {
            let distance = |place| horde.centre.distance(place);
            let is_nearest =
                horde.roaming.heard.is_none_or(|other| distance(noise) < distance(other));
            if horde.is_virtual && heard_in.contains(horde.centre) && is_nearest {
                horde.roaming.heard = Some(noise);
            }
        }
        Ok(())
    }

    /// Reports where a virtual horde has got to. Its members keep their places around its centre.
    /// A report that comes when the horde is real again is ignored.
    ///
    /// # Errors
    ///
    /// If there is no such horde, or the place is not a number or is absurdly far off.
    pub fn handle_horde_moved(
        &mut self,
        horde: HordeId,
        to: impl Into<Place>,
    ) -> Result<(), Error> {
        let (horde, to) = (find_horde(&mut self.hordes, horde)?, checked_place(to)?);
        if horde.is_virtual {
            for member in horde.members.values_mut() {
                let point = to.point + (member.place.point - horde.centre.point);
                member.place = checked_place(Place::new(to.map, point)).unwrap_or(to);
            }
            horde.centre = to;
        }
        Ok(())
    }

    pub(super) fn roam(&mut self, now: WorldTime, players: &[Player]) {
        let (settings, deadline) = (&self.settings.roam, self.deadline());
        let looks = now >= self.pacing.next_look;
        if looks {
            self.pacing.next_look = now + LOOK_INTERVAL;
        }
        for horde in &mut self.hordes {
            if looks && matches!(horde.phase, Phase::Formed { .. }) {
                let alone = settings.enabled && horde.is_alone(players, settings);
                if alone != horde.is_virtual {
                    horde.set_virtual(alone, now, settings);
                    horde.ask_to_switch(self.outbox.ticket(), deadline, &mut self.outbox);
                } else if alone
                    && let Some((place, goal)) = horde.new_goal(now, settings, self.seed)
                {
                    self.outbox.request(HordeRequest::HeadFor { horde: horde.id, place, goal });
                }
                if horde.has_roamed && !horde.is_virtual {
                    horde.centre = horde.middle();
                }
            }
            if let Some((ticket, due)) = horde.roaming.switch
                && self.pacing.now >= due
            {
                horde.ask_to_switch(ticket, deadline, &mut self.outbox);
            }
        }
    }

    /// Whether the ticket was for going virtual or real.
    pub(super) fn answer_switch(&mut self, ticket: Ticket, answer: &Answer) -> Result<bool, Error> {
        let mut switches = self.hordes.iter_mut().map(|horde| &mut horde.roaming.switch);
        let Some(switch) = switches.find(|switch| switch.is_some_and(|(its, _)| its == ticket))
        else {
            return Ok(false);
        };
        if is_done(ticket, answer)? {
            *switch = None;
        }
        Ok(true)
    }
}

impl Horde {
    /// Whether it is known to have no bodies in the game.
    pub(super) fn is_off_screen(&self) -> bool {
        self.is_virtual && self.roaming.switch.is_none()
    }

    fn is_alone(&self, players: &[Player], settings: &RoamSettings) -> bool {
        if self.members.is_empty() {
            return self.is_virtual;
        }
        let distance =
            if self.is_virtual { settings.find_distance } else { settings.leave_distance };
        !self.members().any(|member| anyone_within(players, member.place, distance))
    }

    pub(super) fn set_virtual(
        &mut self,
        is_virtual: bool,
        now: WorldTime,
        settings: &RoamSettings,
    ) {
        if is_virtual && !self.has_roamed {
            self.has_roamed = true;
            self.phase = Phase::formed(now, settings.lifetime);
        }
        if is_virtual && !self.is_virtual {
            self.centre = self.middle();
        }
        self.is_virtual = is_virtual;
        self.roaming = Roaming::default();
    }

    pub(super) fn ask_to_switch(&mut self, ticket: Ticket, deadline: HostTime, out: &mut Mail) {
        self.roaming.switch = Some((ticket, deadline));
        out.request(if self.is_virtual {
            HordeRequest::GoVirtual { ticket, horde: self.id, place: self.centre }
        } else {
            HordeRequest::GoReal { ticket, horde: self.id }
        });
    }

    /// The mean place of the members on the first member's map.
    fn middle(&self) -> Place {
        let Some(first) = self.members().next().map(|member| member.place) else {
            return self.centre;
        };
        let together = self.members().filter(|member| member.place.map == first.map);
        let (sum, count) = together.fold((Point::default(), 0.0), |(sum, count), member| {
            (sum + member.place.point, count + 1.0)
        });
        checked_place(Place::new(first.map, sum * (1.0 / count))).unwrap_or(first)
    }

    fn new_goal(
        &mut self,
        now: WorldTime,
        settings: &RoamSettings,
        seed: u64,
    ) -> Option<(Place, Goal)> {
        if !self.is_off_screen() {
            return None;
        }
        if let Some(noise) = self.roaming.heard.take() {
            self.roaming.next_wander = now + settings.noise_memory;
            // A long fight in one place would otherwise cost a new route every second.
            if self.roaming.following.is_some_and(|old| old.distance(noise) <= self.home.radius) {
                return None;
            }
            self.roaming.following = Some(noise);
            return Some((noise, Goal::Noise));
        }
        if now < self.roaming.next_wander {
            return None;
        }
        self.roaming.next_wander = now + settings.wander_interval;
        self.roaming.following = None;
        let range = Area::new(self.home.centre, settings.range);
        Some((range.random_place(&mut next_roll(seed, self)), Goal::Wander))
    }
}
