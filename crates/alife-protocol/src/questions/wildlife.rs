//! Populations and forage.

use alife_runtime::{Place, Runtime};
use alife_wildlife::{Forage, Population, Wildlife};

use crate::Error;

pub(super) fn populations(runtime: &Runtime) -> Vec<Population> {
    runtime.behaviour::<Wildlife>().map(|it| it.populations(runtime.world())).unwrap_or_default()
}

pub(super) fn forage(runtime: &Runtime, at: Place, radius: f64) -> Result<Forage, Error> {
    let none = || Error::Invalid("this world has no wildlife, and so no forage".into());
    let wildlife = runtime.behaviour::<Wildlife>().ok_or_else(none)?;
    wildlife.forage(runtime.world(), &runtime.senses(), at, radius).map_err(Error::Invalid)
}
