//! What a side knows of its enemies. Rules that choose an errand ask here, and never the world.

use alife_world::knowledge::{Contact, SideView};
use alife_world::{Attitude, Entity, Group, Order, Pace, Place, SideId, Site, Span};

use super::context::RuleInput;
use super::predicates::SITE_OUTSKIRTS;

/// A contact that is older than this raises no alarm.
const ALARMING_FOR: Span = Span::from_secs(30);

/// Whether a contact was armed and on the ground.
pub(crate) fn seems_a_threat(contact: &Contact) -> bool {
    contact.power() > 0.0 && !contact.airborne
}

impl<'a> RuleInput<'a> {
    pub(crate) fn known_to(&self, side: SideId) -> SideView<'a> {
        SideView::new(self.world, self.senses, side)
    }

    /// Whether a side has a contact within a radius that seems a threat, and that `wanted` accepts.
    pub(crate) fn knows_of_threat(
        &self,
        side: SideId,
        centre: Place,
        radius: f64,
        wanted: impl Fn(&Contact) -> bool,
    ) -> bool {
        let mut found = false;
        self.known_to(side).for_each_contact_near(centre, radius, |contact, _| {
            found = found || (seems_a_threat(contact) && wanted(contact));
        });
        found
    }

    /// Whether a side believes that an armed enemy is in a site, or within a margin of it.
    pub(crate) fn is_threatened(&self, side: SideId, site: Site<'_>, margin: f64) -> bool {
        self.knows_of_threat(side, site.place(), site.radius() + margin, |_| true)
    }

    /// Whether a side has just seen or heard an armed enemy of a site's owner in or beside it.
    pub(crate) fn knows_of_attack(&self, side: SideId, site: Site<'_>) -> bool {
        let Some(owner) = site.owner() else { return false };
        self.knows_of_threat(side, site.place(), site.radius() + SITE_OUTSKIRTS, |contact| {
            contact.age(self.now) <= ALARMING_FOR && self.is_at_odds(owner, contact)
        })
    }

    /// The owner of a site, and its friends.
    pub(crate) fn sides_behind(&self, site: Site<'_>) -> impl Iterator<Item = SideId> + use<> {
        let friends = site.owner().map(|owner| self.world.friends_of(owner) | owner);
        self.world.sides().filter(move |side| friends.is_some_and(|it| it.contains(*side)))
    }

    /// Whether a contact, which may be another side's, is at odds with this side.
    pub(crate) fn is_at_odds(&self, side: SideId, contact: &Contact) -> bool {
        match contact.group() {
            Some(_) => contact.side.is_some_and(|it| self.world.at_odds_with(side).contains(it)),
            None => self.is_enemy(side, contact.target),
        }
    }

    /// Whether a group or a player is one that a side can know of only by a contact.
    pub(crate) fn is_enemy(&self, side: SideId, other: Entity) -> bool {
        if let Entity::Player(id) = other {
            let standing = self.world.player(id).map(|player| player.standing(side));
            return standing.is_some_and(|it| Attitude::of(it) == Attitude::Hostile);
        }
        let group = self.world.group_of(other).and_then(|id| self.world.group(id));
        group.is_some_and(|group| self.world.at_odds_with(side).contains(group.side()))
    }

    /// An order to chase a target, if the group has a way to it. An enemy is chased to where the
    /// side believes it to be, and not at all if the side has no contact.
    pub(crate) fn chase(&self, group: Group<'_>, target: Entity, limit: Span) -> Option<Order> {
        let order = Order::chase(target, limit).pace(Pace::Fast);
        let (order, place) = match self.world.contact(group.side(), target) {
            Some(contact) => (order.by_contact(), contact.place),
            None if self.is_enemy(group.side(), target) => return None,
            None => (order, self.world.place_of(target)?),
        };
        self.way_near(group, place).map(|_| order)
    }
}
