//! The sites that the quartermaster makes: forward bases, and drops for goods in open country.

use alloc::format;

use alife_world::behaviour::{Refusal, Response, Ticket};
use alife_world::{Command, Job, JobReason, SiteId};

use super::Turn;
use crate::base::new_site;

/// The radius of a drop, in metres.
const DROP_RADIUS: f64 = 30.0;

impl Turn<'_> {
    pub(super) fn found_bases(&mut self) {
        let Self { world, settings, memory, commands, .. } = self;
        memory.durable.bases.retain_mut(|(base, ticket)| {
            if ticket.is_none() {
                *ticket =
                    base.site(world, settings).ok().map(|it| commands.send(Command::add_site(it)));
            }
            ticket.is_some()
        });
    }

    pub(super) fn on_base_founded(&mut self, ticket: Ticket, response: &Response) {
        let must_send_again = matches!(response, Err(Refusal::Restarted));
        let bases = &mut self.memory.durable.bases;
        bases.retain_mut(|(_, open)| open.take_if(|it| *it == ticket).is_none() || must_send_again);
    }

    /// Makes a site of nobody's to hold the goods of a job that names no holder and is at no site.
    pub(super) fn make_drop(&mut self, job: &Job) {
        let name = format!("Drop {}", job.id);
        let reach = self.world.settings().reach;
        let Some(ground) = self.view.senses.standing_near("foot", job.at, reach) else {
            return self.commands.push(Command::decline_job(job.id, JobReason::NoRoute));
        };
        match new_site(self.world, &name, "cache", ground) {
            Ok(mut site) => {
                site.radius = DROP_RADIUS;
                self.commands.push(Command::add_site(site));
                self.memory.durable.drops.insert(name, job.id);
            }
            Err(_) => self.commands.push(Command::decline_job(job.id, JobReason::NoTarget)),
        }
    }

    /// Removes each drop that is empty, once its job is over.
    pub(super) fn clear_drops_away(&mut self) {
        let Self { world, memory, commands, .. } = self;
        memory.durable.drops.retain(|name, job| {
            let site = world.site_named(name).map(|site| site.id());
            let is_over = world.job(*job).is_none();
            let is_spent = |site: &SiteId| {
                world.goods(*site).next().is_none() && memory.crews.bound_for(*site).is_empty()
            };
            if let Some(site) = site.filter(|site| is_over && is_spent(site)) {
                commands.push(Command::remove_site(site));
            }
            site.is_some() || !is_over
        });
    }
}
