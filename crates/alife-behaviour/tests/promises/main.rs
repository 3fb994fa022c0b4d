//! What stock behaviour promises.

mod budget;
mod field;
mod looks;
mod reactions;
mod roles;
mod saves;
mod settings;
mod sites;
