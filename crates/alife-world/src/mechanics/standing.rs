//! Who may fight whom, and who may command whom: relations, truces and leases.

use alife_core::{GroupId, Span};

use super::{knowledge, tracking};
use crate::error::Error;
use crate::event::Event;
use crate::orders::Controller;
use crate::relations::{Attitude, check_relation};
use crate::state::State;

pub(crate) fn set_relation(
    state: &mut State,
    from: &str,
    to: &str,
    grade: f64,
) -> Result<(), Error> {
    let (from, to) = (state.catalogue.side(from)?, state.catalogue.side(to)?);
    check_relation(grade)?;
    let enemies_before = state.relations.enemies_of(from);
    let attitude_before = Attitude::of(state.relations.grade(from, to));
    state.relations.set(from, to, grade);
    if Attitude::of(grade) != attitude_before {
        knowledge::update_sides(state);
    }
    if state.relations.enemies_of(from) != enemies_before {
        state.for_every_group(tracking::look_next_second);
        state.emit(Event::RelationsChanged);
    }
    Ok(())
}

pub(crate) fn set_truce(state: &mut State, group: GroupId, span: Span) -> Result<(), Error> {
    state.roster.groups.find(group)?;
    end_truce(state, group);
    if span > Span::ZERO {
        state.truces.insert(group, (), state.now + span);
        state.emit(Event::Changed { entity: group.into() });
    }
    Ok(())
}

pub(super) fn end_truce(state: &mut State, group: GroupId) {
    if state.truces.remove(group).is_some() {
        tracking::meet_again(state, group);
    }
}

/// Grants or renews a lease. A span of zero gives it up.
pub(crate) fn lease(
    state: &mut State,
    by: &Controller,
    group: GroupId,
    span: Span,
) -> Result<(), Error> {
    state.may_task(by, group)?;
    state.leases.remove(group);
    if span > Span::ZERO {
        state.leases.insert(group, by.clone(), state.now + span);
    }
    Ok(())
}

pub(super) fn expire_lease(state: &mut State, group: GroupId) {
    state.leases.remove(group);
    state.emit(Event::LeaseEnded { group });
}
