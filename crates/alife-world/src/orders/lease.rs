//! Who may task a group.

use alloc::borrow::Cow;
use alloc::string::String;

use serde::{Deserialize, Serialize};

use crate::world::Timer;
use crate::{Error, Event, GroupId, Span, World, WorldTime};

/// Whoever gives commands: the host, a commander of its own, or stock behaviour.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Controller {
    name: Cow<'static, str>,
    stock: bool,
}

impl Controller {
    /// The host itself.
    pub const HOST: Self = Self { name: Cow::Borrowed("host"), stock: false };

    /// A mission script or commander. It is the host's equal, but has leases of its own.
    pub fn named(name: impl Into<Cow<'static, str>>) -> Self {
        Self { name: name.into(), stock: false }
    }

    /// A behaviour that gives way: it cannot task a group that has orders from anyone but its like.
    pub fn stock(name: impl Into<Cow<'static, str>>) -> Self {
        Self { name: name.into(), stock: true }
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether it gives way to the host.
    pub fn is_stock(&self) -> bool {
        self.stock
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Lease {
    pub(crate) holder: Controller,
    pub(crate) until: WorldTime,
}

impl World {
    /// Whether a controller may give this group orders now, and if not, why.
    pub fn may_task(&self, by: &Controller, group: GroupId) -> Result<(), Error> {
        let key = self.groups.find(group)?;
        // A stock lease binds only other stock behaviour.
        let binds = |lease: &&Lease| lease.holder != *by && (by.stock || !lease.holder.stock);
        if let Some(lease) = self.leases.get(&group).filter(binds) {
            return Err(Error::Leased { group, controller: String::from(lease.holder.name()) });
        }
        let hosts = self.plan(key).is_some_and(|plan| plan.orders.iter().any(|order| !order.stock));
        if by.stock && hosts { Err(Error::HostOrders(group)) } else { Ok(()) }
    }

    pub(crate) fn lease(
        &mut self,
        by: &Controller,
        group: GroupId,
        span: Span,
    ) -> Result<(), Error> {
        self.may_task(by, group)?;
        self.cancel_lease(group);
        if span > Span::ZERO {
            self.grant(group, Lease { holder: by.clone(), until: self.now + span });
        }
        Ok(())
    }

    pub(crate) fn grant(&mut self, group: GroupId, lease: Lease) {
        self.timers.insert((lease.until, Timer::Lease(group)));
        self.leases.insert(group, lease);
    }

    pub(crate) fn cancel_lease(&mut self, group: GroupId) {
        if let Some(lease) = self.leases.remove(&group) {
            self.timers.remove(&(lease.until, Timer::Lease(group)));
        }
    }

    pub(crate) fn end_lease(&mut self, group: GroupId) {
        self.cancel_lease(group);
        self.tell(Event::LeaseEnded { group });
    }
}
