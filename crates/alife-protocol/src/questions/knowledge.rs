//! Answers from what one side knows.

use alife_runtime::behaviour::Forecast;
use alife_runtime::world::SideId;
use alife_runtime::world::knowledge::{Contact, KnownSite, SideView};
use alife_runtime::{Entity, GroupId, Runtime, Senses, SiteId};

use super::{Circle, answer, limited};
use crate::Error;

/// A side's view, unless it keeps no contacts.
pub(super) fn view(
    runtime: &Runtime,
    side: SideId,
) -> Result<SideView<'_, Box<impl Senses>>, Error> {
    Ok(runtime.side_view(runtime.world().side_name(side))?)
}

answer! {
    /// A contact, with what time has made of it.
    ContactInfo {
        /// What was seen or heard.
        contact: Contact,
        /// How far from its place the target may be by now, in metres.
        radius: f64,
        /// How much to trust it, from 1 down to a quarter.
        confidence: f64,
        /// Whether it is in sight or was a moment ago.
        is_current: bool,
    }
}

impl ContactInfo {
    pub(super) fn of(runtime: &Runtime, contact: &Contact) -> Self {
        let now = runtime.world().now();
        Self {
            contact: contact.clone(),
            radius: contact.radius(now),
            confidence: contact.confidence(now),
            is_current: contact.is_current(now),
        }
    }
}

answer! {
    /// Who a side believes holds a site.
    KnownOwner {
        /// The site.
        site: SiteId,
        /// Its owner, when the side last knew.
        owner: Option<SideId>,
    }
}

impl KnownOwner {
    pub(super) fn of(site: KnownSite<'_>) -> Self {
        Self { site: site.id, owner: site.owner }
    }
}

pub(super) fn contacts(
    runtime: &Runtime,
    side: SideId,
    circle: Option<Circle>,
) -> Result<Vec<ContactInfo>, Error> {
    let view = view(runtime, side)?;
    let near = |(centre, radius)| view.contacts_near(centre, radius);
    let contacts = circle.map_or_else(|| view.contacts().collect(), near);
    limited(contacts.into_iter().map(|contact| ContactInfo::of(runtime, contact)))
}

pub(super) fn forecast(
    runtime: &Runtime,
    side: SideId,
    ours: &[GroupId],
    theirs: &[Entity],
) -> Result<Option<Forecast>, Error> {
    let view = view(runtime, side)?;
    if let Some(stranger) = ours.iter().find(|group| view.group(**group).is_none()) {
        return Err(Error::Invalid(format!("group {stranger} is not of that side or of a friend")));
    }
    let contact = |target: &Entity| {
        view.contact(*target)
            .ok_or_else(|| Error::Invalid(format!("that side has no contact on {target}")))
    };
    let theirs: Vec<_> = theirs.iter().map(contact).collect::<Result<_, _>>()?;
    Ok(view.forecast(ours, &theirs))
}
