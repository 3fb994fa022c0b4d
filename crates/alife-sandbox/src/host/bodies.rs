//! The bodies that stand in the host.

use std::collections::BTreeSet;

use alife_runtime::{Body, Incarnation, Report, Runtime};
use serde::{Deserialize, Serialize};

#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Bodies {
    pub(super) standing: BTreeSet<(Body, Incarnation)>,
}

impl Bodies {
    /// A blank report on a body, if the host has the incarnation that the runtime recognises.
    pub(super) fn report_on(&self, runtime: &Runtime, body: Body) -> Option<Report> {
        let incarnation = runtime.incarnation(body)?;
        let stands = self.standing.contains(&(body, incarnation)) && runtime.world().contains(body);
        stands.then(|| Report::new(body, incarnation))
    }
}
