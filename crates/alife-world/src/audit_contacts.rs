//! Checking what sides know.

use alloc::collections::BTreeSet;
use alloc::format;

use alife_core::GroupId;

use crate::contacts::{Contact, ContactRow, Note};
use crate::entity::Entity;
use crate::error::Error;
use crate::state::State;

fn ensure(holds: bool, contact: &Contact, fault: &str) -> Result<(), Error> {
    let error = || Error::Inconsistent(format!("the contact on {} {fault}", contact.target));
    holds.then_some(()).ok_or_else(error)
}

pub(crate) fn audit_contacts(state: &State) -> Result<(), Error> {
    let notes = state.knowledge.notes.iter();
    let just_gone = notes.filter_map(|it| if let Note::Gone(id) = it { Some(*id) } else { None });
    let just_gone = just_gone.collect();
    state.knowledge.contacts.iter().try_for_each(|row| audit_row(state, row, &just_gone))?;
    state.knowledge.shared.iter().try_for_each(|report| {
        let Ok(contact) = &report.news else { return Ok(()) };
        ensure(
            contact.target == report.target && report.sent <= state.now,
            contact,
            "was never sent",
        )?;
        audit_values(state, contact)
    })
}

fn audit_values(state: &State, contact: &Contact) -> Result<(), Error> {
    let is_target = matches!(contact.target, Entity::Group(_) | Entity::Player(_));
    ensure(is_target, contact, "is on neither a group nor a player")?;
    ensure(state.catalogue.check_place(contact.place).is_ok(), contact, "is off the map")?;
    ensure(contact.seen <= state.now.min(contact.expires), contact, "is from the future")?;
    let figures = [contact.error, contact.drift, contact.power(), contact.velocity.length()];
    let are_sound = figures.iter().all(|figure| (0.0..=1e12).contains(figure));
    ensure(are_sound, contact, "has an impossible figure")
}

/// The next scan ends the contacts on the groups in `just_gone`.
fn audit_row(state: &State, row: &ContactRow, just_gone: &BTreeSet<GroupId>) -> Result<(), Error> {
    let (contact, knowledge) = (&row.contact, &state.knowledge);
    audit_values(state, contact)?;
    let will_fade = row.review.is_some_and(|time| time <= contact.expires);
    ensure(contact.in_sight != will_fade, contact, "is wrong about whether it fades")?;
    let is_own = contact.in_sight && contact.noticed_by == row.holder;
    // A review of all contacts lets one age that has no spotter. Nothing takes a wrong spotter away.
    let has_fit_spotter = row.spotter.is_some() == is_own || (is_own && knowledge.must_review_all);
    ensure(has_fit_spotter, contact, "is wrong about its spotter")?;
    let is_gone = contact.group().is_some_and(|it| !state.contains(it) && !just_gone.contains(&it));
    ensure(
        !(is_own && is_gone) || knowledge.must_review_all,
        contact,
        "is in sight though it is gone",
    )
}

#[cfg(test)]
mod tests {
    use alloc::string::ToString;

    use super::*;
    use crate::{Definition, MapDefinition, NewGroup, SideDefinition, Span, World};

    /// Two enemies in sight of each other, and a contact of one's.
    fn in_sight() -> (State, ContactRow) {
        let mut definition = Definition::default();
        definition.maps.push(MapDefinition::new("plain", [1000.0; 2]));
        definition.sides =
            [SideDefinition::new("blue").enemy("red"), SideDefinition::new("red")].into();
        definition.settings.knowledge.always = true;
        let mut world = World::new(&definition).unwrap();
        for (side, x) in [("blue", 100.0), ("red", 150.0)] {
            world.edit().add_group(NewGroup::new("rifle-squad", side, [x, 100.0])).unwrap();
        }
        (0..10).for_each(|_| world.advance(Span::from_secs(1)));
        assert_eq!(audit_contacts(&world.state), Ok(()));
        let row = world.state.knowledge.contacts.iter().next().unwrap().clone();
        (world.state, row)
    }

    fn store(state: &mut State, row: ContactRow) {
        let ContactRow { holder, contact, spotter, review, .. } = row;
        let maps = state.catalogue.maps.entries();
        state.knowledge.contacts.insert(maps, holder, contact, spotter, review);
    }

    #[test]
    fn a_spotter_of_what_another_side_noticed_is_wrong_even_before_a_review() {
        let (mut state, mut row) = in_sight();
        row.contact.noticed_by = row.contact.side.unwrap();
        store(&mut state, row);
        state.knowledge.must_review_all = true;
        assert!(audit_contacts(&state).unwrap_err().to_string().contains("spotter"));
    }

    #[test]
    fn only_a_note_of_its_own_end_excuses_a_group_that_is_in_sight_and_gone() {
        let (mut state, mut row) = in_sight();
        let [gone, other] = [98, 99].map(|id| GroupId::new(id).unwrap());
        row.contact.target = gone.into();
        store(&mut state, row);
        state.knowledge.notes.push(Note::Gone(other));
        assert!(audit_contacts(&state).unwrap_err().to_string().contains("it is gone"));
        state.knowledge.notes.push(Note::Gone(gone));
        assert_eq!(audit_contacts(&state), Ok(()));
    }
}
