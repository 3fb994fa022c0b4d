//! Reading the world's content, and one thing at a time.

use core::ops::Bound;

use alife_core::{GroupId, MapId, MemberId, Place, PlayerId, Pose, SiteId, Span, VehicleId};

use super::World;
use crate::content::{
    ClassDefinition, FactionDefinition, MapDefinition, TemplateDefinition, VehicleDefinition,
};
use crate::entity::{Entity, SideId, Sides, ZoneId};
use crate::error::Error;
use crate::goods::{GoodsTotal, Loot};
use crate::orders::Controller;
use crate::relations::Attitude;
use crate::roster::{Census, Ledger, UnitKind};
use crate::view::{Group, Member, Player, Site, Vehicle, mode_of};
use crate::zones::{Ban, Zone};

impl World {
    /// The group with this id, unless it is gone.
    #[inline]
    pub fn group(&self, id: GroupId) -> Option<Group<'_>> {
        Group::find(&self.state, id)
    }

    /// All groups.
    pub fn groups(&self) -> impl Iterator<Item = Group<'_>> {
        Group::all(&self.state)
    }

    /// The member with this id, unless it is gone.
    #[inline]
    pub fn member(&self, id: MemberId) -> Option<Member<'_>> {
        Member::find(&self.state, id)
    }

    /// All members.
    pub fn members(&self) -> impl Iterator<Item = Member<'_>> {
        Member::all(&self.state)
    }

    /// The vehicle with this id, unless it is gone.
    #[inline]
    pub fn vehicle(&self, id: VehicleId) -> Option<Vehicle<'_>> {
        Vehicle::find(&self.state, id)
    }

    /// All vehicles.
    pub fn vehicles(&self) -> impl Iterator<Item = Vehicle<'_>> {
        Vehicle::all(&self.state)
    }

    /// The player with this id, unless it is gone.
    #[inline]
    pub fn player(&self, id: PlayerId) -> Option<Player<'_>> {
        Player::find(&self.state, id)
    }

    /// All players.
    pub fn players(&self) -> impl Iterator<Item = Player<'_>> {
        Player::all(&self.state)
    }

    /// The site with this id, unless it is gone.
    #[inline]
    pub fn site(&self, id: SiteId) -> Option<Site<'_>> {
        Site::find(&self.state, id)
    }

    /// All sites.
    pub fn sites(&self) -> impl Iterator<Item = Site<'_>> {
        Site::all(&self.state)
    }

    /// The sites that have people at home or any attitude, by id, from `first` on.
    pub fn inhabited_sites(&self, first: Option<SiteId>) -> impl Iterator<Item = Site<'_>> {
        let first = first.map_or(Bound::Unbounded, Bound::Included);
        let entries = self.state.inhabitants.range((first, Bound::Unbounded));
        entries.filter_map(|(site, _)| self.site(*site))
    }

    /// The player who joined under this name.
    pub fn player_named(&self, name: &str) -> Option<Player<'_>> {
        self.state.roster.player_named(name).map(|key| Player { state: &self.state, key })
    }

    /// The site with this name.
    pub fn site_named(&self, name: &str) -> Option<Site<'_>> {
        self.state.sites.named(name).map(|key| Site { state: &self.state, key })
    }

    /// Whether the entity is in the world.
    pub fn contains(&self, entity: impl Into<Entity>) -> bool {
        self.state.contains(entity)
    }

    /// Where anything is.
    pub fn place_of(&self, entity: impl Into<Entity>) -> Option<Place> {
        self.state.place_of(entity.into())
    }

    /// The group that is this entity, or that it belongs to.
    pub fn group_of(&self, entity: impl Into<Entity>) -> Option<GroupId> {
        match entity.into() {
            Entity::Group(id) => Some(self.group(id)?.id()),
            Entity::Member(id) => Some(self.member(id)?.group().id()),
            Entity::Vehicle(id) => Some(self.vehicle(id)?.group()?.id()),
            Entity::Player(_) | Entity::Site(_) | Entity::Zone(_) => None,
        }
    }

    /// Whatever has this key.
    pub fn by_key(&self, key: &str) -> Option<Entity> {
        self.state.attachments.entity_with_key(key)
    }

    /// The entity's key.
    pub fn key(&self, entity: impl Into<Entity>) -> Option<&str> {
        self.state.attachments.get(entity.into())?.key.as_deref()
    }

    /// The host's bytes on the entity.
    pub fn data(&self, entity: impl Into<Entity>) -> &[u8] {
        self.state.attachments.get(entity.into()).map_or(&[], |attachment| &attachment.data)
    }

    /// Whether a controller may give this group orders now, and if not, why.
    pub fn may_task(&self, by: &Controller, group: GroupId) -> Result<(), Error> {
        self.state.may_task(by, group)
    }

    /// Refuses a place that is not finite, on no map, or over 5 km beyond its map's edge.
    pub fn check_place(&self, place: Place) -> Result<(), Error> {
        self.state.catalogue.check_place(place)
    }

    /// Refuses a pose that is off the map, or whose height or heading makes no sense.
    pub fn check_pose(&self, pose: Pose) -> Result<(), Error> {
        self.state.catalogue.check_pose(pose)
    }

    /// Every side.
    pub fn sides(&self) -> impl Iterator<Item = SideId> + Clone + use<> {
        self.state.catalogue.side_ids()
    }

    /// A side's name; empty for a side of some other world.
    pub fn side_name(&self, side: SideId) -> &str {
        self.state.catalogue.side_name(side)
    }

    /// The side with this name.
    pub fn side_named(&self, name: &str) -> Result<SideId, Error> {
        self.state.catalogue.side(name)
    }

    /// Every map, in the order of their ids.
    pub fn maps(&self) -> &[MapDefinition] {
        self.state.catalogue.maps.entries()
    }

    /// The map with this name.
    pub fn map_named(&self, name: &str) -> Result<MapId, Error> {
        self.state.catalogue.map(name)
    }

    /// Every faction, the sides' own included.
    pub fn factions(&self) -> &[FactionDefinition] {
        self.state.catalogue.factions.entries()
    }

    /// Every class of member.
    pub fn classes(&self) -> &[ClassDefinition] {
        self.state.catalogue.classes.entries()
    }

    /// Every kind of vehicle.
    pub fn vehicle_kinds(&self) -> &[VehicleDefinition] {
        self.state.catalogue.vehicles.entries()
    }

    /// Every template.
    pub fn templates(&self) -> impl Iterator<Item = &TemplateDefinition> {
        self.state.catalogue.templates.entries().iter().map(|template| &template.definition)
    }

    /// The way of moving that a new group of this template has.
    pub fn template_mode(&self, template: &str) -> Result<&str, Error> {
        let catalogue = &*self.state.catalogue;
        let template = &catalogue.templates[catalogue.templates.find(template)?];
        let kinds = template.vehicles.iter().map(|kind| &catalogue.vehicles[*kind]);
        Ok(mode_of(kinds, &catalogue.classes[template.classes[0]]))
    }

    /// What a new group of this template costs: its own `price`, or else the sum of its members' and
    /// its vehicles'.
    pub fn template_price(&self, template: &str) -> Result<u64, Error> {
        self.state.catalogue.price(template, core::iter::empty())
    }

    /// What one of a good weighs, in kilograms.
    pub fn weight(&self, good: &str) -> f64 {
        self.state.catalogue.weight(good)
    }

    /// What one of a good costs at a market that has its usual stock.
    pub fn usual_price(&self, good: &str) -> f64 {
        self.state.catalogue.usual_price(good)
    }

    /// The name of a class or of a kind of vehicle; empty for one of some other world.
    pub fn unit_kind_name(&self, kind: UnitKind) -> &str {
        let name = match kind {
            UnitKind::Class(at) => self.classes().get(usize::from(at)).map(|class| &class.name),
            UnitKind::Vehicle(at) => self.vehicle_kinds().get(usize::from(at)).map(|it| &it.name),
        };
        name.map_or("", |name| name)
    }

    /// How one side regards another, from −1 to 1.
    pub fn relation(&self, from: SideId, to: SideId) -> f64 {
        self.state.relations.grade(from, to)
    }

    /// The sides that this one attacks.
    pub fn enemies_of(&self, side: SideId) -> Sides {
        self.state.relations.enemies_of(side)
    }

    /// The sides that this one attacks or is attacked by.
    pub fn at_odds_with(&self, side: SideId) -> Sides {
        self.state.relations.at_odds_with(side)
    }

    /// The sides that this one is friendly to, which is usually also itself.
    pub fn friends_of(&self, side: SideId) -> Sides {
        let friendly =
            |other: &SideId| Attitude::of(self.relation(side, *other)) == Attitude::Friendly;
        self.sides().filter(friendly).collect()
    }

    /// Calendar time since the midnight before the world began.
    pub fn calendar(&self) -> Span {
        self.state.calendar_reading()
    }

    /// Calendar time since the last midnight.
    pub fn time_of_day(&self) -> Span {
        self.state.calendar.time_of_day(self.state.now)
    }

    /// Whether it is between dusk and dawn.
    pub fn is_night(&self) -> bool {
        self.state.is_night()
    }

    /// Every zone.
    pub fn zones(&self) -> impl Iterator<Item = (ZoneId, &Zone)> {
        self.state.zones.iter()
    }

    /// Whether a zone forbids this to a side at a place.
    pub fn forbids(&self, ban: Ban, side: SideId, place: Place) -> bool {
        self.state.zones_banning(ban, side).any(|zone| zone.contains(place))
    }

    /// The goods that the entity holds, by name. The dead and wrecks hold theirs as
    /// [`Loot`](crate::Loot).
    pub fn goods(&self, holder: impl Into<Entity>) -> impl Iterator<Item = (&str, u64)> {
        self.state.goods.held_by(holder.into())
    }

    /// How many of one good the entity holds.
    pub fn goods_count(&self, holder: impl Into<Entity>, good: &str) -> u64 {
        self.state.goods.count(holder.into(), good)
    }

    /// Whether the entity is in the world, or is a corpse or a wreck that still has goods.
    pub fn can_hold_goods(&self, holder: impl Into<Entity>) -> bool {
        self.state.can_hold_goods(holder.into())
    }

    /// The totals of every good that there has been, by name.
    pub fn goods_totals(&self) -> impl Iterator<Item = (&str, GoodsTotal)> {
        self.state.goods.ledger.totals()
    }

    /// The totals of one good.
    pub fn goods_total(&self, good: &str) -> GoodsTotal {
        self.state.goods.ledger.total(good)
    }

    /// All loot, in the order of its holders.
    pub fn loot(&self) -> impl ExactSizeIterator<Item = Loot> + '_ {
        self.state.loot.iter()
    }

    /// The loot that lies with a dead member or a destroyed vehicle, if any is left.
    pub fn loot_of(&self, holder: impl Into<Entity>) -> Option<Loot> {
        self.state.loot.get(holder.into())
    }

    /// How many members have entered and left the world.
    pub fn ledger(&self) -> &Ledger {
        &self.state.roster.ledger
    }

    /// How many of these sides are alive. It reads only a count for each side.
    pub fn census(&self, sides: impl Into<Sides>) -> Census {
        let sides = sides.into();
        let counts = self
            .sides()
            .filter(|side| sides.contains(*side))
            .map(|side: SideId| self.state.roster.census[side.index()]);
        counts.fold(Census::default(), |sum, side| Census {
            groups: sum.groups + side.groups,
            members: sum.members + side.members,
        })
    }
}
