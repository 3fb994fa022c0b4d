//! Choosing where goods come from, and who carries them.

use alloc::collections::BTreeMap;
use alloc::string::String;
use core::cell::Cell;

use alife_world::{
    Command, Entity, Group, Job, JobOutcome, JobReason, Place, SideId, Site, SiteId, Span,
};

use super::Turn;
use crate::memory::{Attempt, Errand, Haul, Need, Sites};
use crate::role::Role;
use crate::stocks::{Stock, whole};

/// A hauler waits for this share of what it could take, unless the need has waited long enough.
const WORTHWHILE_SHARE: f64 = 0.5;
/// How long a need waits for a worthwhile load: if the stock is nearly gone, and if it is not.
const PATIENCE: [Span; 2] = [Span::from_mins(5), Span::from_hours(1)];
/// A stock that is below this share of its level is nearly gone.
const NEARLY_GONE: f64 = 0.25;
/// A site gives from what it keeps only if it is fuller than the other by this share.
const SHARING_GAP: f64 = 0.25;
/// The time that loading and setting out are taken to cost, in seconds.
const OVERHEAD: f64 = 60.0;

/// Goods that someone lacks.
struct Request<'a> {
    need: Need,
    side: SideId,
    target: Entity,
    at: Place,
    good: &'a str,
    count: u64,
    /// The target's own stock with what is coming, unless it has only called for the goods.
    stock: Option<Stock>,
    /// Whether any load will do, however small.
    takes_anything: bool,
}

struct Choice<'a> {
    /// The seconds that it takes for each whole need that it meets. The least is best.
    cost: f64,
    source: Site<'a>,
    hauler: Group<'a>,
    count: u64,
}

impl<'a> Turn<'a> {
    /// How many of a good are on their way to a holder.
    pub(super) fn coming(&self, target: Entity, good: &str) -> u64 {
        let counts = self.memory.crews.hauls_to(target).filter_map(|haul| haul.goods.get(good));
        counts.fold(0, |sum, count| sum.saturating_add(*count))
    }

    /// How many of a good a site lacks, if that calls for a hauler. While one is on its way, another
    /// is sent only for what that one had no room for.
    pub(super) fn shortfall(&self, site: Site<'_>, good: &str) -> Option<u64> {
        let (stock, target) = (self.stock(site, good), site.id().into());
        let mut hauls =
            self.memory.crews.hauls_to(target).filter(|haul| haul.goods.contains_key(good));
        let missing =
            stock.wanted.saturating_sub(stock.held).saturating_sub(self.coming(target, good));
        let is_low = missing > 0 && missing as f64 >= stock.wanted as f64 * self.settings.reorder;
        (is_low && hauls.all(|haul| haul.is_full)).then_some(missing)
    }

    pub(super) fn restock(&mut self, id: SiteId, good: &str) {
        let Some(site) = self.world.site(id) else { return };
        let (Some(side), Some(count)) = (site.owner(), self.shortfall(site, good)) else { return };
        let (need, stock) = (Need::Stock(id, good.into()), self.stock(site, good));
        let stock =
            Stock { held: stock.held.saturating_add(self.coming(id.into(), good)), ..stock };
        let since = self.memory.working.waiting_since.get(&need).copied().unwrap_or(self.now);
        let takes_anything =
            self.now >= since + PATIENCE[usize::from(stock.fill(0) >= NEARLY_GONE)];
        let (target, at, stock) = (id.into(), site.place(), Some(stock));
        let request = Request { need, side, target, at, good, count, stock, takes_anything };
        if let Err(reason) = self.send_hauler(&request) {
            self.memory.working.last_hindrance.insert((side, Role::Haul), reason);
        }
    }

    pub(super) fn answer_call_for_goods(
        &mut self,
        job: &Job,
        good: &str,
        count: u64,
        holder: Option<Entity>,
    ) {
        let done = self.memory.durable.delivered.get(&job.id).copied().unwrap_or(0);
        if done >= count {
            return self.commands.push(Command::end_job(job.id, JobOutcome::Completed));
        }
        if !self.memory.crews.has_any(job.side, Role::Haul) {
            return self.commands.push(Command::decline_job(job.id, JobReason::NoneSuitable));
        }
        let site = || self.world.site_at(job.at).map(|site| Entity::from(site.id()));
        let Some(target) = holder.or_else(site) else { return self.make_drop(job) };
        let Some(at) = self.world.place_of(target) else {
            return self.put_off(job, JobReason::NoTarget);
        };
        if self.is_an_enemys(job.side, target) {
            return self.commands.push(Command::decline_job(job.id, JobReason::TooDangerous));
        }
        let need = Need::Job(job.id);
        let hauls = self.memory.crews.hauls_to(target).filter(|haul| haul.need == need);
        let (coming, are_full) = hauls.fold((0_u64, true), |(coming, are_full), haul| {
            (coming.saturating_add(*haul.goods.get(good).unwrap_or(&0)), are_full && haul.is_full)
        });
        let carrier =
            if let Entity::Group(group) = target { self.world.group(group) } else { None };
        let room = carrier.map_or(u64::MAX, |group| group.room_for(good));
        if room == 0 {
            return self.commands.push(Command::decline_job(job.id, JobReason::NoRoom));
        }
        let count = (count - done).min(room).saturating_sub(coming);
        if count > 0 && are_full {
            let takes_anything = self.now >= job.posted_at + PATIENCE[0];
            let request = Request {
                need,
                side: job.side,
                target,
                at,
                good,
                count,
                stock: None,
                takes_anything,
            };
            if let Err(reason) = self.send_hauler(&request) {
                self.put_off(job, reason);
            }
        }
    }

    fn is_an_enemys(&self, side: SideId, holder: Entity) -> bool {
        let owner = match holder {
            Entity::Site(site) => self.world.site(site).and_then(Site::owner),
            _ => self.world.group_of(holder).and_then(|it| self.world.group(it)).map(Group::side),
        };
        owner.is_some_and(|owner| self.world.at_odds_with(side).contains(owner))
    }

    /// How many of a good a site gives out of what it does not keep.
    fn spare(&self, site: Site<'_>, good: &str) -> u64 {
        let stock = self.unpromised_stock(site, good);
        stock.held.saturating_sub(stock.kept)
    }

    /// How many it gives out of what it keeps: so many that both are then as full, or to a caller
    /// all but half of its level. That lets goods pass along a chain of depots, and never back.
    fn share(&self, site: Site<'_>, request: &Request<'_>) -> u64 {
        let ours = self.unpromised_stock(site, request.good);
        match request.stock {
            None => ours.held.saturating_sub(ours.kept / 2),
            Some(theirs) if ours.wanted > 0 && ours.fill(0) >= theirs.fill(0) + SHARING_GAP => {
                let fill =
                    (ours.held + theirs.held) as f64 / (ours.wanted as f64 + theirs.wanted as f64);
                ours.held.saturating_sub(whole(fill * ours.wanted as f64))
            }
            Some(_) => 0,
        }
    }

    fn send_hauler(&mut self, request: &Request<'_>) -> Result<(), JobReason> {
        if self.free_modes(request.side, Role::Haul).next().is_none() {
            return Err(JobReason::Busy);
        }
        let (side, good, reason) = (request.side, request.good, Cell::new(JobReason::NoStock));
        let sparing = Sites::Sparing(side, good.into());
        let from_kept =
            |list: &Sites| self.choose(request, list, &|it| self.share(it, request), &reason);
        let choice = self.choose(request, &sparing, &|it| self.spare(it, good), &reason);
        let choice = choice
            .or_else(|| from_kept(&sparing))
            .or_else(|| from_kept(&Sites::Keeping(side, good.into())));
        let Choice { source, hauler, count, .. } = choice.ok_or(reason.get())?;
        let is_full = count < request.count && count >= hauler.room_for(good);
        let goods = self.manifest(request, (source, hauler), count);
        let haul = Haul {
            need: request.need.clone(),
            source: source.id(),
            target: request.target,
            to_load: goods.keys().cloned().collect(),
            goods,
            is_full,
            is_desperate: request.stock.is_some_and(|stock| stock.held == 0 && stock.drain > 0.0),
        };
        self.begin_mission(hauler, Errand::Haul(haul));
        if is_full {
            // What is left waits behind the other needs, so that one site cannot take every hauler.
            self.memory.working.round.queue.push_back(request.need.clone());
        }
        Ok(())
    }

    /// The best pair of a source in a list and a hauler. If there is none, `reason` says why.
    fn choose(
        &self,
        request: &Request<'_>,
        list: &Sites,
        offered: &dyn Fn(Site<'_>) -> u64,
        reason: &Cell<JobReason>,
    ) -> Option<Choice<'a>> {
        let mut best: Option<Choice<'a>> = None;
        let is_allowed =
            |attempt: Attempt| self.failure(&attempt).map(|why| reason.set(why)).is_none();
        for mode in self.free_modes(request.side, Role::Haul) {
            let can_give = |site: Site<'_>| {
                request.target != site.id().into()
                    && offered(site) > 0
                    && is_allowed(Attempt::Route(site.id(), request.target, mode.into()))
            };
            for (distance, source) in self.nearest_sites(request.side, list, request.at, can_give) {
                let can_load = |hauler: Group<'_>| {
                    hauler.room_for(request.good) > 0
                        && is_allowed(Attempt::Approach(hauler.id(), source.id()))
                };
                let haulers =
                    self.nearest_free((request.side, Role::Haul, mode), source.place(), can_load);
                if haulers.is_empty() && reason.get() == JobReason::NoStock {
                    reason.set(JobReason::Busy);
                }
                for (approach, hauler) in haulers {
                    let most = request.count.min(hauler.room_for(request.good));
                    let count = most.min(offered(source));
                    let seconds = OVERHEAD + (approach + distance) / hauler.speed();
                    let cost = seconds * request.count as f64 / count as f64;
                    let is_worthwhile =
                        request.takes_anything || count as f64 >= most as f64 * WORTHWHILE_SHARE;
                    if is_worthwhile && best.as_ref().is_none_or(|best| cost < best.cost) {
                        best = Some(Choice { cost, source, hauler, count });
                    }
                }
            }
        }
        best
    }

    /// The goods that were asked for, and whatever else fits that the target lacks and the source spares.
    fn manifest(
        &self,
        request: &Request<'_>,
        (source, hauler): (Site<'_>, Group<'_>),
        count: u64,
    ) -> BTreeMap<String, u64> {
        let mut goods = BTreeMap::from([(String::from(request.good), count)]);
        let Need::Stock(target, _) = request.need else { return goods };
        let Some(target) = self.world.site(target) else { return goods };
        let mut weight = count as f64 * self.world.weight(request.good);
        for good in target.economy().goods().into_iter().filter(|good| *good != request.good) {
            let (stock, each) = (self.stock(target, good), self.world.weight(good));
            let taken = if each > 0.0 { whole(weight / each) } else { 0 };
            let missing = stock.wanted.saturating_sub(stock.held).min(self.spare(source, good));
            let count = missing.min(hauler.room_for(good).saturating_sub(taken));
            if count > 0 && self.coming(request.target, good) == 0 {
                weight += count as f64 * each;
                goods.insert(good.into(), count);
            }
        }
        goods
    }

    /// Adds to a haul for a site what the site will use up while the haul is on its way.
    pub(super) fn allow_for_the_journey(&mut self, hauler: Group<'_>, time: Span) {
        let Some(Errand::Haul(haul)) = self.memory.crews.mission(hauler.id()).map(|it| &it.errand)
        else {
            return;
        };
        let Need::Stock(target, good) = haul.need.clone() else { return };
        let (Some(source), Some(target)) = (self.world.site(haul.source), self.world.site(target))
        else {
            return;
        };
        let stock = self.stock(target, &good);
        let used = ((stock.drain * time.as_secs_f64() / 3600.0) as u64).min(stock.held);
        let weights =
            haul.goods.iter().map(|(good, count)| *count as f64 * self.world.weight(good));
        let taken = whole(weights.sum::<f64>() / self.world.weight(&good).max(1e-9));
        let more =
            used.min(self.spare(source, &good)).min(hauler.room_for(&good).saturating_sub(taken));
        self.memory.crews.change_mission(hauler.id(), |mission| {
            if let Errand::Haul(haul) = &mut mission.errand {
                haul.goods.entry(good).and_modify(|count| *count += more);
            }
        });
    }
}
