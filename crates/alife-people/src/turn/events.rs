//! Keeping up with what happens. Nothing here decides, or asks a question that is charged.

use alife_world::behaviour::{ActionReply, RuntimeEvent, View};
use alife_world::{Entity, Event, GroupId, Place, Span, StimulusKind, World, WorldTime};

use super::attitudes::Sale;
use crate::memory::{Errand, Memory, Onward, Request, Resident, Stage};
use crate::people::People;

/// Alarms beyond this many that wait are dropped.
const MOST_ALARMS: usize = 1024;

pub(crate) fn is_of_interest(memory: &Memory, event: &Event) -> bool {
    let is_resident = |group: GroupId| memory.residents.get(group).is_some();
    match *event {
        Event::GroupAdded { .. }
        | Event::Changed { entity: Entity::Group(_), .. }
        | Event::Killed { by: Some(_), .. }
        | Event::Loaded { site: Some(_), .. }
        | Event::Delivered { site: Some(_), .. } => true,
        Event::Stimulus(stimulus) => stimulus.kind == StimulusKind::Gunfire,
        Event::Transferred { from: group, .. }
        | Event::GroupGone { group, .. }
        | Event::OrderEnded { group, .. }
        | Event::Diverted { group, .. }
        | Event::LeaseEnded { group, .. }
        | Event::SetDown { group, .. }
        | Event::Teleported { group, .. } => is_resident(group),
        _ => false,
    }
}

pub(crate) fn is_of_interest_in_runtime(event: &RuntimeEvent) -> bool {
    match event {
        RuntimeEvent::FightStarted { .. } => true,
        RuntimeEvent::Behaviour { event, .. } => event.is::<Sale>(),
        _ => false,
    }
}

impl People {
    pub(crate) fn take_notes(&mut self, view: &View<'_>) {
        for (time, event) in view.events {
            if is_of_interest(&self.memory, event) {
                self.note_event(view.world, *time, event);
            }
        }
        for (_, event) in view.runtime_events {
            match event {
                RuntimeEvent::FightStarted { at, .. } => self.add_alarm(*at),
                RuntimeEvent::Behaviour { event, .. } if event.is::<Sale>() => {
                    event.read().iter().for_each(|sale| self.note_sale(view.world, sale));
                }
                _ => {}
            }
        }
        for (ticket, response) in view.replies {
            let (reply, due) = (response.as_ref().ok(), view.world.now());
            match self.memory.working.requests.remove(ticket) {
                Some(Request::Draw { town, home }) => {
                    if let Some(group) = reply.and_then(ActionReply::group) {
                        let (town, stage) = (Some(town), Stage::Away);
                        self.memory.residents.put(group, Resident { home, town, stage, due });
                    }
                }
                Some(Request::Trip(group)) => {
                    let Some(resident) = self.memory.residents.get(group) else { continue };
                    if let Stage::Following(errand) = resident.stage
                        && errand.onward == Onward::Asked(*ticket)
                    {
                        let time =
                            reply.and_then(ActionReply::trip).map_or(Span::ZERO, |it| it.time);
                        let stage =
                            Stage::Following(Errand { onward: Onward::Takes(time), ..errand });
                        self.memory.residents.put(group, Resident { stage, due, ..resident });
                    }
                }
                None => {}
            }
        }
    }

    fn note_event(&mut self, world: &World, time: WorldTime, event: &Event) {
        match *event {
            Event::GroupAdded { group, .. } => {
                world.group(group).into_iter().for_each(|it| self.adopt(it, Stage::Unplaced, time));
            }
            Event::Changed { entity: Entity::Group(group), .. } => {
                world.group(group).into_iter().for_each(|it| self.adopt(it, Stage::Away, time));
                self.memory.residents.review_by(group, time);
            }
            Event::Transferred { from, to, .. } => self.inherit_home(from, to),
            Event::GroupGone { group, .. } => self.memory.residents.remove(group),
            Event::OrderEnded { group, .. }
            | Event::Diverted { group, .. }
            | Event::LeaseEnded { group, .. }
            | Event::SetDown { group, .. }
            | Event::Teleported { group, .. } => self.memory.residents.review_by(group, time),
            Event::Killed { group, side, at, by_side, .. } => {
                self.add_alarm(at);
                if let Some(killers) = by_side {
                    self.note_killing(world, (group, side), at, killers);
                }
            }
            Event::Loaded { group, site: Some(site), ref good, count, .. }
            | Event::Delivered { group, site: Some(site), ref good, count, .. } => {
                let sign = if matches!(event, Event::Loaded { .. }) { -1.0 } else { 1.0 };
                if let Some(group) = world.group(group) {
                    self.note_delivery(world, site, group.side(), (good, sign * count as f64));
                }
            }
            Event::Stimulus(stimulus) => self.add_alarm(stimulus.at),
            _ => {}
        }
    }

    fn add_alarm(&mut self, at: Place) {
        let alarms = &mut self.memory.working.alarms;
        if !self.memory.residents.all().is_empty() && alarms.len() < MOST_ALARMS {
            alarms.push_back(at);
        }
    }

    /// A group that has just split off keeps the home and the town of the one that it left.
    fn inherit_home(&mut self, from: GroupId, to: GroupId) {
        let residents = &mut self.memory.residents;
        if let Some((parent, new)) = residents.get(from).zip(residents.get(to))
            && new.stage == Stage::Unplaced
        {
            residents.put(to, Resident { stage: Stage::Away, due: new.due, ..parent });
        }
    }
}
