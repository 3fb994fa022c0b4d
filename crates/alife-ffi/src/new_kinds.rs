//! The typed form of events and requests whose kinds come from the protocol's description, so that a
//! new one needs no code here.

use alife_protocol::description::FIRST_NEW_KIND;
use alife_protocol::{Description, Value};

use crate::world::Game;
use crate::{ALIFE_ENTITY_SITE, AlifeEntity, AlifePose};
use std::ffi::c_char;

/// The kind of an event or a request, and those of its fields that most have.
pub(crate) struct CommonFields {
    pub(crate) kind: u32,
    pub(crate) group: u64,
    pub(crate) site: AlifeEntity,
    pub(crate) pose: AlifePose,
    pub(crate) side: *const c_char,
    pub(crate) detail: *const c_char,
}

impl Game {
    /// `value` is a case of the union with this name, as the protocol writes it.
    pub(crate) fn common_fields(&self, union: &str, value: &Value) -> Option<CommonFields> {
        let name = value.as_str().or_else(|| Some(value.as_object()?.keys().next()?))?;
        let (case, fields) = (Description::get().types[union].field(name)?, &value[name]);
        let site = fields["site"].as_u64().map(|id| AlifeEntity { kind: ALIFE_ENTITY_SITE, id });
        Some(CommonFields {
            kind: FIRST_NEW_KIND + case.number,
            group: fields["group"].as_u64().unwrap_or(0),
            site: site.unwrap_or_default(),
            pose: crate::data::pose(&fields["at"]),
            side: self.words.get(fields["side"].as_str().unwrap_or("")),
            detail: self.words.get(fields["kind"].as_str().unwrap_or("")),
        })
    }
}
