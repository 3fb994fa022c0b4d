//! Sending the nearest free groups to answer a call.

use alloc::vec::Vec;

use alife_world::{Filter, Group, Order, Place, Sides};

use crate::errand::{Errand, Urgency};
use crate::input::RuleInput;
use crate::output::RuleOutput;
use crate::settings::{Call, FactionSettings};

/// A call for groups to come to a place.
pub(super) struct Dispatch {
    /// Picks this call's section from a faction's settings.
    pub(super) section: fn(&FactionSettings) -> &Call,
    pub(super) at: Place,
    /// How far the call carries, in metres.
    pub(super) range: f64,
    pub(super) sides: Sides,
    pub(super) urgency: Urgency,
    /// How many groups are already on their way.
    pub(super) answered: u32,
}

impl Dispatch {
    /// A call to every side, as far as each faction's settings allow.
    pub(super) fn new(section: fn(&FactionSettings) -> &Call, at: Place, urgency: Urgency) -> Self {
        Self { section, at, range: f64::INFINITY, sides: Sides::ALL, urgency, answered: 0 }
    }

    /// Sends the nearest free groups that `plan` has an errand for, and says whether any went.
    pub(super) fn send(
        &self,
        input: &RuleInput<'_>,
        output: &mut RuleOutput<'_>,
        plan: impl Fn(Group<'_>, &Call) -> Option<(Errand, Order)>,
    ) -> bool {
        let mut sent = self.answered;
        for group in self.candidates(input, output, |group, call| plan(group, call).is_some()) {
            let call = (self.section)(input.settings_of(group));
            // A group may have heard through two gates, and be on its way already.
            if sent < call.groups
                && output.is_free(input, group, self.urgency)
                && let Some((errand, order)) = plan(group, call)
            {
                output.send(group, errand, order);
                sent += 1;
            }
        }
        sent > self.answered
    }

    /// The free groups that hear the call, on its map or through a gate, nearest first.
    fn candidates<'a>(
        &self,
        input: &RuleInput<'a>,
        output: &RuleOutput<'_>,
        can_go: impl Fn(Group<'_>, &Call) -> bool,
    ) -> Vec<Group<'a>> {
        let range =
            input.settings.greatest(|settings| (self.section)(settings).range).min(self.range);
        let most =
            input.settings.greatest(|settings| (self.section)(settings).groups.into()) as usize;
        let (filter, mut found) = (Filter::sides(self.sides), Vec::new());
        let mut add_near = |from: Place, travelled: f64| {
            let near = input.nearest(from, range - travelled, &filter, most, |group, distance| {
                let call = (self.section)(input.settings_of(group));
                let answers =
                    call.enabled && call.roles.include(group) && travelled + distance <= call.range;
                answers && output.is_free(input, group, self.urgency) && can_go(group, call)
            });
            found.extend(near.into_iter().map(|(distance, group)| (travelled + distance, group)));
        };
        add_near(self.at, 0.0);
        input.senses.exits(self.at, range, &mut add_near);
        found.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.id().cmp(&b.1.id())));
        found.into_iter().map(|(_, group)| group).collect()
    }
}
