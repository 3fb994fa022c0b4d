//! What is believed of the enemy at each site.

use alloc::vec::Vec;

use alife_world::knowledge::Contact;
use alife_world::{Command, Filter, Place, Point, SiteId, Span, WorldTime};

use super::Turn;
use crate::fading::share_left;
use crate::memory::{Belief, Holder, Memory, SiteState};
use crate::settings::Style;

/// An enemy this many metres beyond a site's edge takes part in a fight for it.
const FIGHTING_RANGE: f64 = 600.0;
/// One is a threat from this many metres, or from the second if it heads straight for the site.
const THREAT_RANGE: f64 = 2200.0;
const WARNING_RANGE: f64 = 4000.0;
/// The half-life of a threat that is no longer seen.
const THREAT_FADES: Span = Span::from_mins(40);
/// The share of the enemy's force that is guessed to stand in its sites.
const SHARE_IN_GARRISONS: f64 = 0.5;
/// A group of its own this many metres from a site's middle sees whoever is there.
const LOOKING_RANGE: f64 = 90.0;
/// A sighting is news of a site for this long.
const FRESH: Span = Span::from_secs(90);
/// What was seen of a site gives way to a guess with this half-life.
const BELIEF_FADES: Span = Span::from_mins(90);
const USUAL_DEFENCE_FADES: Span = Span::from_hours(1);
/// The losses of both sides are taken to be made good with this half-life.
pub(super) const BODY_COUNT_FADES: Span = Span::from_hours(24);
/// Only a look that comes so long after the last counts towards the usual defence.
const NEW_LOOK: Span = Span::from_mins(10);
/// Routes go round a garrison of at least so many squads, as round ground of this much danger.
const WORTH_AVOIDING: f64 = 2.0;
const GARRISON_DANGER: f64 = 1.5;
/// The most of a site's defenders whose make-up is remembered.
const MOST_DEFENDERS: usize = 32;
/// About the strength of a whole squad.
pub(super) const A_SQUAD: f64 = 0.7;

pub(crate) fn believed_threat(belief: &Belief, now: WorldTime) -> f64 {
    belief.threat.at(now, THREAT_FADES)
}

/// Its guess at the defence of an enemy's site: the mean of those that it has seen of late, and as
/// that ages a share of the enemy's whole force. It takes that to have been as strong as its own.
fn usual_defence(memory: &Memory, now: WorldTime) -> f64 {
    let enemy =
        (memory.forces.strength() + memory.durable.net_losses.at(now, BODY_COUNT_FADES)).max(0.0);
    let share = SHARE_IN_GARRISONS * enemy / f64::from(memory.working.totals.hostile_sites.max(3));
    memory.durable.usual_defence.map_or(share, |(seen, time)| {
        share + (seen - share) * share_left(now - time, USUAL_DEFENCE_FADES)
    })
}

/// The strength that is believed to defend a site: what was seen, and as that ages a guess.
pub(crate) fn believed_defence(memory: &Memory, site: SiteId, now: WorldTime) -> f64 {
    let is_enemys = memory.working.sites.get(&site).is_some_and(|it| it.holder == Holder::Enemy);
    let usual = usual_defence(memory, now);
    let guess = if is_enemys { usual.max(A_SQUAD) } else { usual.min(A_SQUAD) };
    let belief = memory.durable.beliefs.get(&site);
    match belief.and_then(|belief| Some((belief.defence, belief.looked?))) {
        Some((seen, looked)) => guess + (seen - guess) * share_left(now - looked, BELIEF_FADES),
        None => guess,
    }
}

/// How nearly a contact is heading for a place, from -1 to 1, unless it is at rest.
fn heading_for(contact: &Contact, place: Place) -> Option<f64> {
    let (way, speed) = (place.point - contact.place.point, contact.velocity.length());
    (speed > 0.0).then(|| way.dot(contact.velocity) / (speed * way.length().max(1.0)))
}

impl<'a> Turn<'a> {
    pub(super) fn defence_of(&self, site: SiteId) -> f64 {
        believed_defence(self.memory, site, self.now)
    }

    /// The enemies on the ground that are known of near a place, nearest first.
    pub(super) fn enemies_near(&self, place: Place, radius: f64) -> Vec<&'a Contact> {
        let mut contacts = self.known.contacts_near(place, radius);
        contacts.retain(|contact| {
            let is_afloat =
                contact.strength.as_ref().is_some_and(|it| it.force == alife_world::Force::Naval);
            !contact.airborne && !is_afloat && contact.power() > 0.0
        });
        contacts
    }

    pub(super) fn survey(&mut self, site: SiteId) {
        let Some(state) = self.site(site) else { return };
        let holder = state.holder;
        let mut neighbours = state.links.iter().filter_map(|link| self.site(link.to));
        let is_front = match holder {
            Holder::Own => neighbours.any(|it| it.holder.can_be_taken()),
            Holder::Other => false,
            // What an assault is about to take counts as taken, so that the next is scouted meanwhile.
            Holder::Enemy | Holder::Nobody => {
                neighbours.any(|it| !it.holder.can_be_taken() || it.attack.is_some())
            }
        };
        self.change_site(site, |state| state.is_front = is_front);
        self.memory.working.totals.front_sites += u32::from(is_front && holder == Holder::Own);
        let uses_roads = self.settings.style != Style::Invade;
        // The ways behind the front are planned when nothing more pressing waits for a route.
        let is_rear_due = holder == Holder::Own && self.memory.working.tickets.is_empty();
        if (is_front || uses_roads || is_rear_due) && self.memory.durable.began.is_some() {
            self.measure_links(site, uses_roads);
        }
        match holder {
            Holder::Own => self.survey_own(site),
            Holder::Other => {}
            Holder::Enemy | Holder::Nobody => {
                self.look_into(site, false);
                let seen = if self.has_recent_look(site) { self.belief(site).defence } else { 0.0 };
                self.memory.working.totals.seen += seen;
            }
        }
        self.inspect(site);
    }

    fn survey_own(&mut self, site: SiteId) {
        let Some(state) = self.site(site) else { return };
        let contacts = self.enemies_near(state.place, state.radius + WARNING_RANGE);
        self.spend((contacts.len() * state.links.len()) as u64 / 4);
        let threat =
            contacts.iter().map(|it| it.power() * it.confidence(self.now) * self.menace(state, it));
        let (threat, now) = (threat.sum(), self.now);
        self.change_site(site, |state| state.threat = threat);
        let belief = self.belief_mut(site);
        belief.threat.raise_to(threat, now, THREAT_FADES);
        belief.held = Some(now);
    }

    /// How much of a contact's strength threatens one of its sites, from 0 to 1.
    fn menace(&self, state: &SiteState, contact: &Contact) -> f64 {
        let metres = contact.place.distance(state.place);
        if metres <= state.radius + FIGHTING_RANGE {
            return 1.0;
        }
        let neighbours = || state.links.iter().filter_map(|link| self.site(link.to));
        let is_in = |other: &SiteState| contact.place.distance(other.place) <= other.radius + 150.0;
        let course = match heading_for(contact, state.place) {
            None if neighbours().any(is_in) => 0.0,
            _ if metres > state.radius + THREAT_RANGE => {
                f64::from(heading_for(contact, state.place).is_some_and(|course| course > 0.85))
            }
            None => 0.6,
            Some(0.8..) => 1.0,
            Some(0.3..) => 0.5,
            Some(_) => 0.0,
        };
        let is_nearer =
            |it: &SiteState| it.holder == Holder::Own && contact.place.distance(it.place) < metres;
        if neighbours().any(is_nearer) { 0.3 * course } else { course }
    }

    /// Brings the belief about a site that is not its own up to date, if anyone can see into it.
    pub(super) fn look_into(&mut self, site: SiteId, is_in_view: bool) {
        let Some(state) = self.site(site).filter(|it| it.holder.can_be_taken()) else { return };
        let (centre, radius, now) = (state.place, state.radius, self.now);
        let mut defenders = self.enemies_near(centre, radius + FIGHTING_RANGE);
        let is_inside = |contact: &Contact| contact.place.distance(centre) <= radius + 100.0;
        defenders.retain(|it| {
            is_inside(it) || heading_for(it, centre).is_none_or(|course| course > 0.0)
        });
        let seen: f64 = defenders.iter().map(|contact| contact.power()).sum();
        let sees_garrison = defenders
            .iter()
            .any(|it| is_inside(it) && it.age(now) <= FRESH && heading_for(it, centre).is_none());
        let friends = Filter::sides(self.known.friends());
        let is_there =
            || self.world.any_group_within(centre, LOOKING_RANGE, &friends, |it| it.can_act());
        let has_looked = is_in_view || sees_garrison || is_there();
        let believed = self.defence_of(site);
        if !has_looked && seen <= believed {
            return;
        }
        let last_look = self.belief(site).looked;
        if state.holder == Holder::Enemy && last_look.is_none_or(|last| now - last >= NEW_LOOK) {
            let usual = usual_defence(self.memory, now);
            self.memory.durable.usual_defence = Some((usual + 0.3 * (seen - usual), now));
        }
        let belief = self.belief_mut(site);
        (belief.defence, belief.looked) = (seen, Some(now));
        if has_looked && seen >= WORTH_AVOIDING {
            self.mark_garrison(centre);
        }
        self.change_site(site, |state| {
            state.defenders = defenders.into_iter().take(MOST_DEFENDERS).cloned().collect();
            if last_look.is_none_or(|last| now - last >= NEW_LOOK) || seen < believed / 2.0 {
                state.next_attack = now;
            }
        });
    }

    /// Has its side's cautious routes keep out of a garrison's range.
    pub(super) fn mark_garrison(&mut self, centre: Place) {
        let spacing = 0.75 * FIGHTING_RANGE;
        let ring = (0..6)
            .map(|sixth| centre.point + Point::from_heading(60.0 * f64::from(sixth)) * spacing);
        for place in ring.chain([centre.point]).map(|point| Place::new(centre.map, point)) {
            let missing = GARRISON_DANGER - self.view.senses.danger(self.side, place);
            if missing > GARRISON_DANGER / 2.0 && self.world.check_place(place).is_ok() {
                self.commands.push(Command::mark_danger(self.side_name(), place, missing));
            }
        }
    }
}
