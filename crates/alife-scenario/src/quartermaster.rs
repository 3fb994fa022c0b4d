//! `[quartermaster]`: the settings of convoys and lifts.

use alife_core::settings::Settings;
use alife_quartermaster::{Quartermaster, QuartermasterSettings, Role};
use alife_world::World;

use crate::document::{Entry, Node, read_settings};
use crate::forces::ForcePlan;
use crate::names::Names;
use crate::problem::Problems;

#[derive(Debug, Clone)]
pub(crate) struct QuartermasterPlan {
    settings: QuartermasterSettings,
}

fn role_of(force: &Entry<ForcePlan>) -> Option<Role> {
    Role::from_name(force.orders.as_deref()?)
}

impl QuartermasterPlan {
    /// The behaviour is on if the scenario has its table, or a force with one of its roles as `orders`.
    pub(crate) fn read(
        root: &mut Node,
        forces: &[Entry<ForcePlan>],
        templates: &Names,
        problems: &mut Problems,
    ) -> Option<Self> {
        let (table, mut settings) =
            (root.take(Quartermaster::NAME), QuartermasterSettings::default());
        if let Some(table) = &table {
            let prefix = format!("{}.", Quartermaster::NAME);
            read_settings(table, &prefix, &mut [&mut settings], &[], problems);
            templates.require([&settings.reinforcements], table.at("reinforcements"), problems);
        }
        let is_named = forces.iter().any(|force| role_of(force).is_some());
        (table.is_some() || is_named).then_some(Self { settings })
    }

    pub(crate) fn behaviour(&self) -> Quartermaster {
        Quartermaster::new(self.settings.clone())
    }

    /// Each setting's whole key, with its value.
    pub(crate) fn values(&self) -> impl Iterator<Item = (String, String)> {
        let settings = self.settings.describe().into_iter();
        settings.map(|setting| (format!("{}.{}", Quartermaster::NAME, setting.key), setting.value))
    }
}

/// Warns of a force that is to give lifts, and has no vehicle to give them in.
pub(crate) fn check(forces: &[Entry<ForcePlan>], world: &World, problems: &mut Problems) {
    for force in forces.iter().filter(|force| role_of(force) == Some(Role::Transport)) {
        if world.templates().any(|it| it.name == force.template && it.vehicles.is_empty()) {
            let cause = format!("`{}` can give no lifts, as it has no vehicles", force.template);
            problems.warn(force.at("orders"), cause);
        }
    }
}
