//! An event pattern, which is written as the event is, with any of its fields left out.

use alife_runtime::EventPattern;
use serde_json::Value;

use super::{Read, Reader};
use crate::description::{EVENT, Owner};

impl Reader<'_> {
    pub(crate) fn pattern(&mut self, given: &Value) -> Read<EventPattern> {
        let (case, fields) = self.case(&self.description.types[EVENT], "event", given)?;
        let was_partial = std::mem::replace(&mut self.is_partial, true);
        let event = self.case_value(case, fields);
        self.is_partial = was_partial;
        let event = event?;
        let fields = &event[case.serde_name()];
        if let Some(Owner::Behaviour { name, kind, is_case }) = &case.owner {
            let pattern = EventPattern::of_behaviour(kind).with("from", name);
            return Ok(pattern.with("data", if *is_case { &event } else { fields }));
        }
        let fields = fields.as_object().into_iter().flatten();
        Ok(fields.fold(EventPattern::new(&case.name), |pattern, (name, value)| {
            pattern.with(name, value)
        }))
    }
}
