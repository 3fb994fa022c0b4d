//! Where each body appears: on a spot of its own, which it can stand on, may enter, and could have
//! got to from where its group is.
//!
//! The spawner's [`Formation`] proposes spots, navigation judges the ground, and the world says who
//! stands where and which zones bar them.

use alife_core::{Place, Pose};
use alife_navigation::ModeId;
use alife_spawn::{Fit, Footprint, Formation, Others, SetId, World as _};
use alife_world::{Ban, Group, Member, SideId, Vehicle};

use super::airspace;
use super::occupancy::{Occupancy, footprint_of};
use super::sets::{Body, set_of};
use super::view::SpawnView;
use crate::modes;

/// How many spots are tried in a search that follows the ground.
const SEARCH_TRIES: usize = 3000;
/// How many more are tried for each member of the group.
const SEARCH_TRIES_PER_MEMBER: usize = 8;
/// How far from its group's place a body looks for ground, in metres. It spans the shallows between
/// a boat and the bank.
const GROUND_REACH: f64 = 150.0;
/// The mode of a body that any ground will do for, such as one in a borrowed boat.
const ANY_GROUND: ModeId = ModeId::HELICOPTER;

/// What one body needs of its spot.
#[derive(Debug, Clone, Copy)]
struct SpotNeeds<'a> {
    footprint: Footprint,
    formation: Formation,
    set: SetId,
    group: Option<Group<'a>>,
    side: Option<SideId>,
    /// Where it would be if it were alone and any ground would do.
    pose: Pose,
    /// Whether that pose was given or reported.
    is_post: bool,
    /// The mode whose ground it needs.
    mode: ModeId,
}

impl<'a> SpawnView<'a> {
    /// The spot on which a body is to appear, if there is one. `checked` has passed the guards.
    pub(super) fn spot_for(
        &self,
        body: Body,
        checked: Option<Pose>,
        others: Others<'_>,
    ) -> Option<Pose> {
        let (world, set) = (self.world, set_of(self.world, body.into()).ok()?);
        let needs = match body {
            Body::Vehicle(vehicle) => self.needs_of_vehicle(world.vehicle(vehicle)?, set, others),
            Body::Member(member) => {
                let member = world.member(member)?;
                match member.vehicle() {
                    Some(vehicle) => return checked.or(Some(vehicle.pose())),
                    None => self.needs_of_member(member, set, others),
                }
            }
        };
        let host_decides = self.spawning.settings.checks_spots;
        // A member who was seated during the host's check has the vehicle's pose. If the member has
        // got out since, that pose is inside the vehicle, so a new spot is needed.
        let checked = checked.filter(|pose| {
            needs.footprint != Footprint::Person
                || !self.is_a_vehicles_place(needs.group, pose.place)
        });
        if host_decides && checked.is_some() {
            return checked;
        }
        let (real_posts, footprint) = (&self.spawning.real_posts, needs.footprint);
        let occupancy = Occupancy { world, others, real_posts, body, footprint };
        let is_usable = |pose: &Pose| {
            (host_decides || self.navigation.supports(needs.mode, *pose))
                && occupancy.has_room(*pose, Fit::Tight)
        };
        let post =
            (needs.is_post && self.may_enter(&needs, needs.pose.place)).then_some(needs.pose);
        [checked, post]
            .into_iter()
            .flatten()
            .find(is_usable)
            .or_else(|| self.free_spot(&needs, occupancy))
    }

    fn is_a_vehicles_place(&self, group: Option<Group<'_>>, place: Place) -> bool {
        let mut own = group.into_iter().flat_map(Group::vehicles);
        let mut is_taken = own.any(|vehicle| vehicle.pose().place == place);
        self.world.for_each_parked_within(place, 1.0, |it, _| is_taken |= it.pose().place == place);
        is_taken
    }

    fn needs_of_member(&self, member: Member<'a>, set: SetId, others: Others<'_>) -> SpotNeeds<'a> {
        let (group, post) = (member.group(), member.post());
        let own_mode = self.navigation.mode_id(&member.class().mode).unwrap_or(ModeId::FOOT);
        let is_afloat = modes::is_in_borrowed_boat(self.navigation, group);
        // A set lists its vehicles first. A member who has a post looks outward from there.
        let rank = match post {
            Some(_) => 0,
            None => others.position().saturating_sub(group.vehicles().count()),
        };
        let setbacks = others.setbacks(Body::from(member.id()).into());
        SpotNeeds {
            footprint: Footprint::Person,
            formation: Formation::of_member(
                rank,
                group.size(),
                self.spawning.settings.spacing,
                setbacks,
            ),
            set,
            group: Some(group),
            side: Some(group.side()),
            pose: post.unwrap_or(Pose { height: 0.0, ..group.pose() }),
            is_post: post.is_some(),
            mode: if is_afloat { ANY_GROUND } else { own_mode },
        }
    }

    fn needs_of_vehicle(
        &self,
        vehicle: Vehicle<'a>,
        set: SetId,
        others: Others<'_>,
    ) -> SpotNeeds<'a> {
        let (group, pose) = (vehicle.group(), vehicle.pose());
        let is_afloat = group.is_some_and(|it| modes::is_in_borrowed_boat(self.navigation, it));
        let rank = group.and_then(|it| it.vehicles().position(|other| other.id() == vehicle.id()));
        let gap = self.world.settings().vehicle_spacing;
        let setbacks = others.setbacks(Body::from(vehicle.id()).into());
        SpotNeeds {
            footprint: footprint_of(vehicle),
            formation: Formation::of_vehicle(rank.unwrap_or(0), pose.heading, gap, setbacks),
            set,
            group,
            side: vehicle.side(),
            pose,
            is_post: vehicle.is_posted() || group.is_none(),
            mode: if is_afloat {
                ANY_GROUND
            } else {
                modes::under_vehicle(self.navigation, vehicle)
            },
        }
    }

    /// Whoever is in a zone that forbids entry may move about in it.
    fn may_enter(&self, needs: &SpotNeeds<'_>, place: Place) -> bool {
        let bars = |side, place| self.world.forbids(Ban::Entry, side, place);
        let home = needs.group.map_or(needs.pose.place, Group::place);
        !needs.side.is_some_and(|side| bars(side, place) && !bars(side, home))
    }

    /// A spot near the body's own pose: in formation if the ground allows, and otherwise the nearest
    /// that it could walk or drive to.
    fn free_spot(&self, needs: &SpotNeeds<'_>, occupancy: Occupancy<'_>) -> Option<Pose> {
        let (navigation, mode) = (self.navigation, needs.mode);
        let centre = self.centre_for(needs)?;
        // A body whose post has become unfit is no longer standing on whatever raised it.
        let height = if mode == ANY_GROUND { needs.pose.height } else { 0.0 };
        let pose_at = |place: Place| Pose { place, height, ..needs.pose };
        // A group in a zone that forbids spawning gets spots in that zone. The guards then hold it
        // back and say why, unless they are lifted for it.
        let is_forbidden = self.forbids(needs.set, centre);
        let mut own_posts = self.own_posts.borrow_mut();
        own_posts.switch_to(self.world, needs.group);
        let fits = |place: Place, fit: Fit| {
            occupancy.has_room(pose_at(place), fit)
                && self.world.check_place(place).is_ok()
                && self.may_enter(needs, place)
                && self.forbids(needs.set, place) == is_forbidden
        };
        let is_level = |place: Place| {
            !navigation.is_too_steep(mode, place) || navigation.is_too_steep(mode, centre)
        };
        let is_good = |place: Place| {
            fits(place, Fit::Roomy)
                && occupancy.spares(&own_posts, pose_at(place))
                && is_level(place)
        };
        let in_formation = || {
            let is_flying = airspace::is_flying(needs.footprint, pose_at(centre));
            let scale = if is_flying { airspace::FORMATION_SCALE } else { 1.0 };
            let offsets = needs.formation.offsets().map(|offset| offset * scale);
            let mut places = offsets.map(|offset| Place::new(centre.map, centre.point + offset));
            places.find(|place| is_good(*place) && navigation.is_open_between(mode, centre, *place))
        };
        let tries = SEARCH_TRIES + SEARCH_TRIES_PER_MEMBER * needs.group.map_or(1, Group::size);
        let outdoors = if navigation.is_indoors(centre) { None } else { in_formation() };
        let place = outdoors
            .or_else(|| navigation.find_spot(mode, centre, tries, is_good))
            .or_else(|| navigation.find_spot(mode, centre, tries, |it| fits(it, Fit::Tight)));
        place.map(pose_at)
    }

    /// Open ground to start from: the body's own place, or else some by its group.
    fn centre_for(&self, needs: &SpotNeeds<'_>) -> Option<Place> {
        let own = needs.pose.place;
        if self.navigation.is_open(needs.mode, own) && self.may_enter(needs, own) {
            return Some(own);
        }
        let home = needs.group.map_or(own, Group::place);
        let may_enter = |place| self.may_enter(needs, place);
        let found = self.navigation.nearest_open(needs.mode, home, GROUND_REACH, may_enter);
        // The host may know of ground that the terrain does not.
        found.or(self.spawning.settings.checks_spots.then_some(own))
    }
}
