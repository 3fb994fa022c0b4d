//! Looking at each group when it is due, and sending the idle to wait at a site.

use alife_world::{Command, Group, GroupId, JobReason, Sink, Site, Span};

use super::Turn;
use crate::memory::{Attempt, Crew, CrewKind, Errand, Post, Sites, Status};
use crate::role::Role;

/// How often a group that is free, or is another's, is looked at.
const IDLE_CHECK: Span = Span::from_mins(2);
/// How long a group stays where its errand ended, in case the next one starts near there.
const LINGER: Span = Span::from_secs(90);
/// The work of looking at one group.
const CHECK_WORK: u64 = 40;
/// A group whose emptiest tank is below this share waits only where it can refuel.
const LOW_FUEL: f64 = 0.5;

impl<'a> Turn<'a> {
    /// Takes on a group that has one of the roles, or lets go of one that no longer has.
    pub(super) fn update_role(&mut self, id: GroupId) {
        // A group that is gone is dealt with by its own event, which counts the loss.
        let Some(group) = self.world.group(id) else { return };
        let (role, known) = (Role::of(group), self.memory.crews.get(id));
        let faction = &group.faction().name;
        let is_same = |crew: &Crew| Some(crew.kind.role) == role && crew.kind.faction == *faction;
        if known.is_some_and(is_same) {
            self.memory.crews.change(id, |crew| {
                (crew.side, crew.kind.template) = (group.side(), group.template().into());
            });
        } else {
            self.call_off(id, JobReason::Interrupted);
            self.memory.crews.remove(id);
            let Some(role) = role else { return };
            let template = group.template().into();
            let kind = CrewKind { role, faction: faction.clone(), template, home: None };
            let crew =
                Crew { kind, side: group.side(), status: Status::Away, due: self.now, failures: 0 };
            self.memory.crews.insert(id, crew);
        }
        if self.memory.working.watchful.insert(group.side()) {
            self.commands.push(Command::keep_contacts(self.world.side_name(group.side()), true));
        }
    }

    /// Forgets a group that is gone.
    pub(super) fn forget_crew(&mut self, id: GroupId, was_lost: bool) {
        self.end_mission(id, Some(JobReason::Lost));
        let Some(crew) = self.memory.crews.remove(id) else { return };
        if let Status::Escorting(other) = crew.status {
            self.memory.crews.change_mission(other, |mission| mission.escort = None);
        }
        self.memory.durable.counts.lost += u64::from(was_lost);
        if was_lost && self.settings.replace {
            self.memory.durable.lost.push((crew.kind, None));
        }
    }

    pub(super) fn check_crew(&mut self, id: GroupId) {
        self.view.senses.spend(CHECK_WORK);
        self.memory.crews.set_due(id, self.now + IDLE_CHECK);
        let (Some(group), Some(crew)) = (self.world.group(id), self.memory.crews.get(id)) else {
            return self.forget_crew(id, false);
        };
        let since = match &crew.status {
            Status::Busy(_) => return self.check_mission(group),
            Status::Escorting(other) => {
                if self.memory.crews.mission(*other).is_none_or(|it| it.escort != Some(id)) {
                    self.release_escort(id);
                }
                return;
            }
            Status::Away => self.now,
            Status::Free(post) => post.since,
        };
        if !self.is_ready(group) {
            return self.memory.crews.change(id, |crew| crew.status = Status::Away);
        }
        let here = self.site_served_from(group);
        if self.settings.replace && self.has_lost_its_vehicles(group) {
            // It would otherwise haul on foot, and never be idle for long enough to be replaced.
            self.memory.crews.change(id, |crew| crew.status = Status::Away);
            return self.go_home(group, here, !group.cargo().is_empty());
        }
        let post = Post { mode: group.mode().into(), at: group.place(), since };
        self.memory.crews.change(id, |crew| {
            crew.status = Status::Free(post);
            crew.kind.home = crew.kind.home.or(here.map(Site::id));
        });
        let is_laden = !group.cargo().is_empty() || group.passengers().next().is_some();
        if is_laden || self.now >= since + LINGER {
            self.go_home(group, here, is_laden);
        }
        if self.memory.crews.get(id).is_some_and(|crew| crew.kind.role == Role::Transport) {
            self.offer_lift(group);
        }
    }

    /// The site of its side that a group is in, or lies off.
    fn site_served_from(&self, group: Group<'a>) -> Option<Site<'a>> {
        let (side, at) = (group.side(), group.place());
        let home =
            self.memory.crews.get(group.id()).and_then(|crew| self.own_site(side, crew.kind.home?));
        let inside = || self.world.site_at(at).filter(|site| site.owner() == Some(side));
        let is_here = |site: &Site<'_>| self.is_at(at, *site);
        let near =
            || self.world.nearest_site(at, 1000.0, |it| it.owner() == Some(side) && is_here(&it));
        home.filter(is_here).or_else(inside).or_else(near)
    }

    pub(super) fn can_refuel(&self, site: Site<'_>) -> bool {
        let supply = &self.world.settings().supplies;
        !supply.from_stock || self.world.goods_count(site.id(), supply.good_for_fuel()) > 0
    }

    /// Sends a free group to its home or else to the nearest site that suits it, unless it is there.
    fn go_home(&mut self, group: Group<'a>, here: Option<Site<'a>>, is_laden: bool) {
        let (id, side) = (group.id(), group.side());
        let Some(crew) = self.memory.crews.get(id) else { return };
        let is_low =
            group.fuel_range().is_finite() && group.vehicles().any(|it| it.fuel() < LOW_FUEL);
        let suits = |site: Site<'_>| {
            self.failure(&Attempt::Approach(id, site.id())).is_none()
                && (!is_low || self.can_refuel(site))
        };
        let home =
            crew.kind.home.and_then(|home| self.own_site(side, home)).filter(|it| suits(*it));
        let nearest =
            || Some(self.nearest_sites(side, &Sites::All(side), group.place(), suits).first()?.1);
        let Some(site) = home.or(here.filter(|it| suits(*it))).or_else(nearest) else { return };
        if is_laden || !self.is_at(group.place(), site) {
            if self.memory.crews.lookups().tickets.len() < super::MOST_PLANNING {
                self.begin_mission(group, Errand::Return(site.id()));
            }
        } else if self.settings.replace && self.has_lost_its_vehicles(group) && !group.is_real() {
            // Its crew is of no use on foot, so it makes way for a whole group.
            self.commands.push(Command::remove_group(id, Sink::Deleted));
            self.forget_crew(id, true);
        }
    }

    fn has_lost_its_vehicles(&self, group: Group<'_>) -> bool {
        let is_kept = |member: alife_world::Member<'_>| {
            member.is_essential() || self.world.key(member.id()).is_some()
        };
        group.vehicles().next().is_none()
            && self.world.template_mode(group.template()).is_ok_and(|mode| mode != group.mode())
            && self.world.key(group.id()).is_none()
            && !group.members().any(is_kept)
    }
}
