//! Whether the terrain lets a member of a horde appear on a spot.
//!
//! A host that checks ground or sight itself is asked as for any other body, just before the spawn.

use alife_core::{Place, Pose};
use alife_horde::{Answer, Area, Spot, Verdict};
use alife_world::Ban;
use alife_world::behaviour::View;

use crate::players::player_id_of;

const FOOT: &str = "foot";
/// The height of a standing person's eyes, in metres.
const EYE_HEIGHT: f64 = 1.7;

/// Judges some spots for a faction's horde, whose location is `home`.
pub(super) fn survey(view: &View<'_>, faction: &str, home: Option<Area>, spots: &[Spot]) -> Answer {
    let View { world, senses, .. } = *view;
    let faction = world.factions().iter().find(|known| known.name == faction);
    let side = faction.and_then(|faction| world.side_named(&faction.side).ok());
    let is_allowed = |place: Place| {
        let bans = [Ban::Spawning, Ban::Entry];
        side.is_none_or(|side| bans.into_iter().all(|ban| !world.forbids(ban, side, place)))
    };
    // A horde is one group, so all of it forms on ground that joins the middle of its location.
    let middle =
        home.and_then(|home| senses.open_near(FOOT, home.centre, home.radius, &is_allowed));
    let is_good_ground = |place: Place| {
        if world.check_place(place).is_err() || !is_allowed(place) || senses.is_blocked(place) {
            false
        } else if senses.can_stand(FOOT, place) {
            middle.is_none_or(|middle| senses.is_connected(FOOT, middle, place))
        } else {
            senses.host_checks_spots()
        }
    };
    let verdict = |spot: &Spot| {
        if !is_good_ground(spot.place) {
            Verdict::BadGround
        } else if !senses.host_checks_sight() && is_seen(view, spot) {
            Verdict::Seen
        } else {
            Verdict::Clear
        }
    };
    Answer::Surveyed(spots.iter().map(verdict).collect())
}

fn is_seen(view: &View<'_>, spot: &Spot) -> bool {
    let mut is_seen = false;
    view.senses.observers(&mut |observer| {
        if !is_seen && player_id_of(observer).is_some_and(|id| spot.watchers.contains(&id)) {
            let eyes = Pose::new(observer.pose.place, observer.pose.height + EYE_HEIGHT, 0.0);
            is_seen = view.senses.line_of_sight(eyes, Pose::new(spot.place, EYE_HEIGHT, 0.0));
        }
    });
    is_seen
}
