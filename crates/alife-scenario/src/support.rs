//! `[support]`: the settings of the guns and aircraft on call.

use alife_core::settings::Settings;
use alife_runtime::Runtime;
use alife_support::{Support, SupportSettings};
use alife_world::Group;

use crate::document::{Entry, Node, read_settings};
use crate::forces::ForcePlan;
use crate::problem::Problems;

#[derive(Debug, Clone)]
pub(crate) struct SupportPlan {
    settings: SupportSettings,
}

fn is_on_call(force: &Entry<ForcePlan>) -> bool {
    force.orders.as_deref() == Some(Support::ROLE)
}

impl SupportPlan {
    /// The behaviour is on if the scenario has its table, or a force with its role for `orders`.
    pub(crate) fn read(
        root: &mut Node,
        forces: &[Entry<ForcePlan>],
        problems: &mut Problems,
    ) -> Option<Self> {
        let (table, mut settings) = (root.take(Support::NAME), SupportSettings::default());
        if let Some(table) = &table {
            let prefix = format!("{}.", Support::NAME);
            read_settings(table, &prefix, &mut [&mut settings], &[], problems);
        }
        (table.is_some() || forces.iter().any(is_on_call)).then_some(Self { settings })
    }

    pub(crate) fn behaviour(&self) -> Support {
        Support::new(self.settings.clone())
    }

    /// Each setting's whole key, with its value.
    pub(crate) fn values(&self) -> impl Iterator<Item = (String, String)> {
        let settings = self.settings.describe().into_iter();
        settings.map(|setting| (format!("{}.{}", Support::NAME, setting.key), setting.value))
    }
}

/// Warns of a force on call that has nothing to fire, or nowhere to rearm.
pub(crate) fn check(forces: &[Entry<ForcePlan>], runtime: &Runtime, problems: &mut Problems) {
    for force in forces.iter().filter(|force| is_on_call(force)) {
        let is_of_force = |group: &Group<'_>| {
            group.template() == force.template && group.faction().name == force.faction()
        };
        let Some(group) = runtime.world().groups().find(is_of_force) else { continue };
        let (template, origin) = (&force.template, force.at("orders"));
        if group.most_shots() == 0 {
            let cause =
                format!("`{template}` can give no support, as no vehicle of it has `ordnance`");
            problems.warn(origin, cause);
        } else if group.nearest_base().is_none() {
            let cause = format!(
                "`{template}` has nowhere to rearm; give `{}` a `[[site]]`, of the kind `airfield` for \
                 aircraft",
                force.faction()
            );
            problems.warn(origin, cause);
        }
    }
}
