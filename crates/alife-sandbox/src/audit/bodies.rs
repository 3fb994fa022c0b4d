//! The host's bodies against those that the runtime recognises.

use std::collections::BTreeMap;

use alife_runtime::{Body, HostTime, Incarnation, Runtime, Span, Stage};

use super::Breach;

/// The two lists differ while requests are in flight. This keeps when each difference was first
/// seen, or last had a removal asked for.
#[derive(Debug, Default)]
pub(super) struct Bodies(BTreeMap<(Body, Incarnation), HostTime>);

fn is_real(runtime: &Runtime, body: Body) -> bool {
    match body {
        Body::Member(member) => runtime.world().member(member).is_some_and(|m| m.group().is_real()),
        Body::Vehicle(vehicle) => runtime.world().vehicle(vehicle).is_some_and(|v| v.is_real()),
    }
}

impl Bodies {
    pub(super) fn excuse(&mut self, body: Body, incarnation: Incarnation, now: HostTime) {
        self.0.remove_entry(&(body, incarnation)).map(|(key, _)| self.0.insert(key, now));
    }

    pub(super) fn check(
        &mut self,
        runtime: &Runtime,
        mut in_host: Vec<(Body, Incarnation)>,
    ) -> Result<(), Breach> {
        in_host.sort_unstable();
        if let Some(&[(body, incarnation), _]) = in_host.windows(2).find(|two| two[0] == two[1]) {
            return Err(Breach::Duplicate(body, incarnation));
        }
        let (now, tickets) = (runtime.host_time(), &runtime.spawner().settings().tickets);
        let patience = (tickets.timeout + tickets.max_backoff) * 2 + Span::from_secs(1);
        let earlier = std::mem::take(&mut self.0);
        let mut is_overdue = |key: (Body, Incarnation)| {
            let since = earlier.get(&key).copied().unwrap_or(now);
            self.0.insert(key, since);
            now - since > patience
        };
        for &(body, incarnation) in &in_host {
            let counts = runtime.incarnation(body) == Some(incarnation);
            if counts && runtime.world().contains(body) && !is_real(runtime, body) {
                return Err(Breach::TwoOwners(body));
            }
            if !counts && is_overdue((body, incarnation)) {
                return Err(Breach::Duplicate(body, incarnation));
            }
        }
        let whole = runtime.real_groups().filter(|group| runtime.stage(*group) == Stage::Real);
        for group in whole.filter_map(|group| runtime.world().group(group)) {
            let members = group.members().map(|member| Body::from(member.id()));
            for body in members.chain(group.vehicles().map(|vehicle| vehicle.id().into())) {
                if let Some(incarnation) = runtime.incarnation(body)
                    && in_host.binary_search(&(body, incarnation)).is_err()
                    && is_overdue((body, incarnation))
                {
                    return Err(Breach::Missing(body, incarnation));
                }
            }
        }
        Ok(())
    }
}
