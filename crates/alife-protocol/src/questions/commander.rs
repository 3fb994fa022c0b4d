//! What commanders are doing.

use alife_commander::{Commanders, Plan};
use alife_runtime::Runtime;

use crate::Error;

pub(super) fn names(runtime: &Runtime) -> Vec<String> {
    let all = runtime.behaviour().map_or(&[][..], Commanders::commanders);
    all.iter().map(|commander| commander.name().into()).collect()
}

pub(super) fn plan(runtime: &Runtime, name: &str) -> Result<Plan, Error> {
    let plan = runtime.behaviour::<Commanders>().and_then(|all| all.plan(runtime.world(), name));
    plan.ok_or_else(|| Error::Invalid(format!("there is no commander `{name}`")))
}
