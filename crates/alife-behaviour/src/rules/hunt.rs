//! Hunters go after weaker enemies that their side knows of.

use alife_react::{Bus, Cascade, Error};
use alife_world::knowledge::Contact;
use alife_world::{Filter, Group, GroupId, Place, SideId};

use super::look;
use crate::domain::StockDomain;
use crate::errand::Urgency;
use crate::input::RuleInput;
use crate::output::RuleOutput;
use crate::role::Role;
use crate::trigger::Trigger;

/// A hunter that is within this many metres of where a lost contact was has looked there already.
const SEARCHED_RADIUS: f64 = 50.0;
/// So many of the nearest free hunters weigh a new contact.
const HUNTERS_TOLD: usize = 3;

/// A new contact of a side's.
struct Sighting {
    side: SideId,
    target: GroupId,
}

pub(super) fn register(bus: &mut Bus<StockDomain>) -> Result<(), Error> {
    bus.add_cause("sighting", |trigger, _| {
        let Trigger::Sighting { side, target } = *trigger else { return None };
        Some(Sighting { side, target })
    })?;
    bus.add_consequence("hunt", send_hunter)
}

/// Sends a hunter after the nearest weaker enemy in its range that its side knows of.
pub(super) fn hunt<'a>(
    input: &RuleInput<'a>,
    output: &mut RuleOutput<'_>,
    group: Group<'a>,
) -> Option<()> {
    let rules = Some(&input.settings_of(group).hunt).filter(|rules| rules.enabled)?;
    let is_worth_a_look = |contact: &Contact| {
        contact.is_current(input.now) || contact.place.distance(group.place()) > SEARCHED_RADIUS
    };
    let mut enemies = input.enemies_near(group, rules.range, is_worth_a_look).into_iter();
    let prey = enemies.find(|enemy| input.is_prey(group, enemy, input.odds(group, enemy)))?;
    look::start_attack(input, output, group, prey.target);
    Some(())
}

/// The nearest few of a side's hunters that are free and have a place in their range.
pub(crate) fn free_hunters<'a>(
    input: &RuleInput<'a>,
    output: &RuleOutput<'_>,
    side: SideId,
    at: Place,
) -> impl Iterator<Item = Group<'a>> + use<'a> {
    let range = input.settings.greatest(|settings| settings.hunt.range);
    let near = input.nearest(at, range, &Filter::sides(side), HUNTERS_TOLD, |group, distance| {
        let rules = || &input.settings_of(group).hunt;
        Role::of(group) == Some(Role::Hunt)
            && rules().enabled
            && distance <= rules().range
            && output.is_free(input, group, Urgency::Pressing)
    });
    near.into_iter().map(|(_, group)| group)
}

fn send_hunter(
    &Sighting { side, target }: &Sighting,
    input: &RuleInput<'_>,
    output: &mut RuleOutput<'_>,
    _: &mut Cascade,
) -> bool {
    let Some(contact) = input.world.contact(side, target).filter(|it| input.could_be_fought(it))
    else {
        return false;
    };
    let mut hunters = free_hunters(input, output, side, contact.place);
    let hunter = hunters.find(|group| input.is_prey(*group, contact, input.odds(*group, contact)));
    hunter.inspect(|group| look::start_attack(input, output, *group, contact.target)).is_some()
}
