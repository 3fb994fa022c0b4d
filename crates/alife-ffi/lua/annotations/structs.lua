---@meta
-- Generated along with alife.h.

---@alias AlifeStatus "ok"|"null"|"bad_size"|"short_buffer"|"stale"|"invalid"|"refused"|"bad_save"|"panic"|string

---@alias AlifeConvention "z_up"|"y_up_right_handed"|"y_up_left_handed"|"z_up_left_handed_centimetres"|"y_up_left_handed_anticlockwise"|string

---@alias AlifeEntityKind "none"|"group"|"member"|"vehicle"|"player"|"site"|"zone"|string

---@alias AlifeCover "open"|"woods"|"wet"|"buildings"|"taxiway"|"runway"|"water"|string

---@alias AlifeLineKind "path"|"track"|"minor_road"|"main_road"|"highway"|"river"|string

---@alias AlifeStructure "ground"|"bridge"|"tunnel"|"ford"|string

---@alias AlifeObserverKind "foot"|"vehicle"|"boat"|"helicopter"|"plane"|"drone"|"camera"|"controlled"|"beacon"|string

---@alias AlifeHas "pose"|"health"|"ammunition"|"fuel"|"damage"|"aboard"|"alert"|"active"|"data"|string

---@alias AlifeFate "alive"|"killed"|"deleted"|string

---@alias AlifeRequestKind "other"|"spawn"|"remove"|"check_spot"|"check_sight"|"inspect"|"freeze"|"follow"|"update"|string

---@alias AlifeAnswerKind "done"|"failed"|"blocked"|"moved"|"settled"|string

---@alias AlifeEventKind "other"|"group_added"|"group_gone"|"member_added"|"transferred"|"killed"|"member_removed"|"downed"|"leader_changed"|"changed"|"vehicle_added"|"vehicle_gone"|"reseated"|"set_down"|"out_of_fuel"|"teleported"|"crossed"|"arrived"|"order_ended"|"stalled"|"rerouted"|"met"|"parted"|"captured"|"lease_ended"|"taken"|"released"|"engaged"|"disengaged"|"diverted"|"stimulus"|"relations_changed"|"zones_changed"|"spawned"|"despawned"|"spawn_failed"|"claim_dropped"|"fight_started"|"fight_ended"|"skip_ended"|"horde_started"|"horde_formed"|"horde_ended"|"horde_appeared"|"horde_leaving"|"rose"|"town_fell"|"cache"|"horde_skipped"|"horde_hindered"|"site_added"|"site_removed"|"site_emptied"|"loot_gone"|string

---@alias AlifeImportance "low"|"normal"|"high"|"critical"|string

---@alias AlifeStimulusKind "noise"|"gunfire"|"pickup"|string

---@alias AlifeChange "block"|"clear"|"destroy_bridge"|"build_bridge"|string

---@alias AlifeShape "circle"|"line"|"rectangle"|string

---@alias AlifeTask "move"|"hold"|"hold_until"|"patrol"|"garrison"|"board"|"unload"|"chase"|string

---@alias AlifeQueue "last"|"first"|"only"|string

---@alias AlifePace "normal"|"slow"|"fast"|string

---@alias AlifeValueKind "null"|"bool"|"number"|"text"|"list"|"table"|string

---@alias AlifeReality "any"|"real"|"virtual"|string

---@alias AlifeAreaKind "safe_zone"|"territory"|"event"|string

---@alias AlifeLimitKind "bucket"|"gate"|"cooldowns"|"pause_above"|"pause_below"|string

---@alias AlifeTravel "own"|"wade"|"ferry"|"gate"|string

--- A position and a facing, in the host's coordinates. It never grows.
---@class AlifePose
---@field x? number Along the host's X axis.
---@field y? number Along its Y axis.
---@field z? number Along its Z axis.
---@field yaw? number In degrees, as the convention measures it.
---@field map? number The map's number, from 1. Coming in, 0 is the first; going out, 0 means no position.

--- A stretch of road or river.
---@class AlifeLine
---@field kind? AlifeLineKind What it is.
---@field points? AlifePose[]|string|ffi.cdata* Its centre line.
---@field structure? AlifeStructure What carries a road.
---@field width? number From edge to edge. For a road, 0 is its kind's usual width.
---@field depth? number A river's depth.

--- A map from arrays, or from a baked terrain.
---@class AlifeMap
---@field north_first? boolean Whether the arrays start with the northern row, as images do, and not the southern.
---@field name? string The scenario's map that it stands for, or a new one's name. Null is `main`.
---@field columns? number Cells from west to east.
---@field rows? number Cells from south to north.
---@field cell? number The side of a cell.
---@field heights? number[]|string|ffi.cdata* The height of each cell's centre above the corner, west to east in each row; null for level.
---@field cover? AlifeCover[]|string|ffi.cdata* The cover of each cell, in the same order; null for open ground.
---@field lines? AlifeLine[]|string|ffi.cdata* Roads and rivers.
---@field baked? number[]|string|ffi.cdata* The bytes of a baked terrain, which take the place of all the arrays.
---@field sea_level? number Ground below this height is under the sea.
---@field offset? number[] How far its south-west corner is from the axes' origin.

--- A key and its value, both as text. It never grows.
---@class AlifePair
---@field key? string The key.
---@field value? string The value. A setting's is written as in a scenario, so lengths are in metres.

--- The host's coordinates, which every struct and every argument is in. It never grows.
---@class AlifeAxes
---@field convention? AlifeConvention Which way they point.
---@field above_ground? boolean Whether the upward coordinate counts from the ground. Set it if your ground is not the map's.
---@field units_per_metre? number The host's units in a metre, or 0 for the convention's.
---@field origin? number[] Where the south-west corner of a map is, at height zero.

--- What a world is made from: scenario text, arrays, or both.
---@class AlifeDefinition
---@field scenario? string The text of a scenario, or null.
---@field folder? string The folder that the scenario's paths start from. Null is the working one.
---@field maps? AlifeMap[]|string|ffi.cdata* The host's own maps.
---@field sides? string[]|string|ffi.cdata* The names of more sides, which are at peace until a `set_relation` command.
---@field settings? table Changes to any of the scenario's keys, such as `seed` or `spawn.radius`.
---@field convention? AlifeConvention The host's coordinates.
---@field above_ground? boolean The host's coordinates.
---@field units_per_metre? number The host's coordinates.
---@field origin? number[] The host's coordinates.

--- Anything that has an id. It never grows.
---@class AlifeEntity
---@field kind? AlifeEntityKind What it is.
---@field id? number From 1 to 2^53 - 1, and never used again for its kind; 0 for nothing.

--- A player's body, a drone or a camera.
---@class AlifeObserver
---@field kind? AlifeObserverKind What it is.
---@field id? number A number of your choosing, from 1 to 2^53 - 1.
---@field player? number The id that a `join_player` command gave, or 0.
---@field x? number Where it is.
---@field y? number Where it is.
---@field z? number Where it is.
---@field yaw? number Where it is.
---@field map? number Where it is.
---@field velocity? number[] In units a second.
---@field aboard? number The vehicle that it is in or the member that it controls, if that is one of the world's.
---@field aboard_kind? AlifeEntityKind The vehicle that it is in or the member that it controls, if that is one of the world's.
---@field teleported? boolean Whether it has just jumped here, so that groups may appear right beside it.
---@field died? boolean Whether it has just died here, so that groups nearby linger.

--- The host's word on one real body. What `has` leaves out stays as it was.
---@class AlifeReport
---@field body? number The member or vehicle of a spawn request.
---@field body_kind? AlifeEntityKind The member or vehicle of a spawn request.
---@field incarnation? number That request's incarnation.
---@field x? number Where it is. A group is where its leader is, or its leader's vehicle.
---@field y? number Where it is. A group is where its leader is, or its leader's vehicle.
---@field z? number Where it is. A group is where its leader is, or its leader's vehicle.
---@field yaw? number Where it is. A group is where its leader is, or its leader's vehicle.
---@field map? number Where it is. A group is where its leader is, or its leader's vehicle.
---@field health? number A member's health, or what is left of a vehicle's hull, from 0, which is death, to 1.
---@field fuel? number How full a vehicle's tank is, from 0 to 1.
---@field damage? number[] The damage to a vehicle's hull, engine, mobility, turret and tank, each from 0 to 1.
---@field ammunition? number The rounds that it carries, up to 65,535.
---@field fate? AlifeFate Whether it is still there.
---@field alert? boolean Whether it is fighting or stalking.
---@field active? boolean Whether the host holds it active, which keeps it from despawning.
---@field data? number[]|string|ffi.cdata* The host's own bytes on it, up to a mebibyte.
---@field aboard? number The vehicle that a member is in, or 0 on foot.
---@field attacker? number Who has just hit it or killed it, if anyone.
---@field attacker_kind? AlifeEntityKind Who has just hit it or killed it, if anyone.

--- Something that the host must do. Fields that its kind does not use are zero or empty.
---@class AlifeRequest
---@field kind? AlifeRequestKind What is asked.
---@field ticket? number What to answer by, now or later; 0 if it needs no answer.
---@field body? number The member or vehicle.
---@field body_kind? AlifeEntityKind The member or vehicle.
---@field incarnation? number Which appearance of it.
---@field group? number Its group, if it has one.
---@field class_name? string Its class, or its kind of vehicle. It is empty if the body has since left the world.
---@field side? string Its side.
---@field x? number Where.
---@field y? number Where.
---@field z? number Where.
---@field yaw? number Where.
---@field map? number Where.
---@field aboard? number The vehicle, already real, to put it in.
---@field ferried? boolean Whether it is crossing water, and needs some boat.
---@field first? boolean Whether it has never been spawned.
---@field invulnerable? number The seconds for which a new vehicle must take no damage.
---@field range? number How far off a player's sight counts.
---@field fields table All that the protocol says of it.

--- The host's answer to a request.
---@class AlifeAnswer
---@field kind? AlifeAnswerKind What it says.
---@field ticket? number The request's ticket. An answer to 0 is ignored, so every request can be answered alike.
---@field x? number The better spot.
---@field y? number The better spot.
---@field z? number The better spot.
---@field yaw? number The better spot.
---@field map? number The better spot.
---@field underground? boolean Whether the vehicle is under the ground.
---@field damage? number The damage that it has taken since it spawned, from 0 to 1.

--- Something that happened. Its kind says which fields it uses; the others are zero or empty. `alife_event_data` gives all that is known of it.
---@class AlifeEvent
---@field kind? AlifeEventKind What happened.
---@field time? number When, in seconds of world time.
---@field group? number The group that it happened to.
---@field subject? number The member, vehicle or site that it happened to.
---@field subject_kind? AlifeEntityKind The member, vehicle or site that it happened to.
---@field other? number Who did it, or the other party.
---@field other_kind? AlifeEntityKind Who did it, or the other party.
---@field x? number Where, unless `pose.map` is 0.
---@field y? number Where, unless `pose.map` is 0.
---@field z? number Where, unless `pose.map` is 0.
---@field yaw? number Where, unless `pose.map` is 0.
---@field map? number Where, unless `pose.map` is 0.
---@field side? string The name of a side.
---@field detail? string A word or a name that says more.
---@field number? number An order's id, a fight's id or a claim's key.
---@field distance? number A length.
---@field other_group? number After a death, a downing, a wreck or a group's end: the group of `other`.
---@field other_side? string Its side.
---@field other_class? string Its class, or its kind of vehicle.
---@field goods_holder? number Who got the goods of what is gone: a corpse, a wreck or the group that it merged into.
---@field goods_holder_kind? AlifeEntityKind Who got the goods of what is gone: a corpse, a wreck or the group that it merged into.
---@field key? string The key of what is gone. Unlike other text, it lasts only until the next poll of events.
---@field data? number[]|string|ffi.cdata* The host's bytes on what is gone, or null. They last as long as `key`.
---@field fields table All that the protocol says of it.

--- A wish for a group or a vehicle, and all that ride with it, to be real.
---@class AlifeClaim
---@field key? number Your number for this claim, which tells it from others on the same entity.
---@field entity? number A group, a member or a vehicle.
---@field entity_kind? AlifeEntityKind A group, a member or a vehicle.
---@field importance? AlifeImportance It counts as this important, or as its own importance if that is higher.
---@field members? number How many members are wanted, from the first; 0 for all.
---@field lasts? number The seconds of host time that it lasts; 0 for until it is released.
---@field patience? number The seconds of host time that it waits for a slot; 0 for no limit.
---@field observer_range? number It is dropped if no observer is this near when its turn comes; 0 for never.

--- A group to add.
---@class AlifeNewGroup
---@field template_name? string The template that gives its members and vehicles.
---@field faction? string Its side, or a faction of one.
---@field role? string What stock behaviour should do with it, or null.
---@field key? string A name that is unique in the world, or null.
---@field members? string[]|string|ffi.cdata* The classes of members to use in place of the template's, or null.
---@field x? number Where it stands.
---@field y? number Where it stands.
---@field z? number Where it stands.
---@field yaw? number Where it stands.
---@field map? number Where it stands.

--- Something that groups may notice.
---@class AlifeStimulus
---@field kind? AlifeStimulusKind What sort of thing.
---@field x? number Where.
---@field y? number Where.
---@field z? number Where.
---@field yaw? number Where.
---@field map? number Where.
---@field range? number How far it carries.
---@field by? number Who caused it, if anyone.
---@field by_kind? AlifeEntityKind Who caused it, if anyone.

--- A change to part of a map.
---@class AlifeEdit
---@field change? AlifeChange What happens.
---@field shape? AlifeShape Where.
---@field from? AlifePose The shape's first point.
---@field to? AlifePose Its second.
---@field width? number From edge to edge.
---@field height? number How far a block rises above the ground, and so hides what is behind it.

--- An order for a group.
---@class AlifeOrder
---@field task? AlifeTask What to do.
---@field group? number Who is to do it.
---@field controller? string Who gives it, which matters while the group is leased. Null is the host.
---@field points? AlifePose[]|string|ffi.cdata* The points of a patrol.
---@field queue? AlifeQueue Where it goes among the group's orders.
---@field x? number Where to go.
---@field y? number Where to go.
---@field z? number Where to go.
---@field yaw? number Where to go.
---@field map? number Where to go.
---@field target? number The site, the vehicle or the quarry.
---@field target_kind? AlifeEntityKind The site, the vehicle or the quarry.
---@field pace? AlifePace How fast.
---@field repeats? boolean Whether it goes to the back of the queue when it is done.
---@field temporary? boolean Whether it is dropped when the group next goes from real to virtual.
---@field seconds? number How long, or until when.
---@field radius? number How near is near enough.

--- A member or a vehicle, as the world has it.
---@class AlifeBody
---@field ammunition? number The rounds that it carries.
---@field body? number Which.
---@field body_kind? AlifeEntityKind Which.
---@field incarnation? number The one appearance of it that counts, or 0.
---@field group? number The group that it is in, or that drives it.
---@field aboard? number The vehicle that a member is in.
---@field class_name? string Its class, or its kind of vehicle.
---@field side? string Its side.
---@field kit? string What a member is dressed in.
---@field rank? number A member's rank.
---@field x? number Where it is.
---@field y? number Where it is.
---@field z? number Where it is.
---@field yaw? number Where it is.
---@field map? number Where it is.
---@field health? number A member's health, or what is left of a vehicle's hull, up to 1.
---@field fuel? number How full a vehicle's tank is, from 0 to 1.
---@field damage? number[] The damage to a vehicle's hull, engine, mobility, turret and tank, each from 0 to 1.

--- So many of one thing.
---@class AlifeGood
---@field name? string What.
---@field count? number How many.

--- Goods that lie with a corpse or a wreck, on screen or off.
---@class AlifeLoot
---@field holder? number The dead member or the destroyed vehicle, for `alife_goods` and `move_goods`.
---@field holder_kind? AlifeEntityKind The dead member or the destroyed vehicle, for `alife_goods` and `move_goods`.
---@field x? number Where it fell.
---@field y? number Where it fell.
---@field z? number Where it fell.
---@field yaw? number Where it fell.
---@field map? number Where it fell.
---@field expires? number When what is left expires, in seconds of world time.

--- The totals of one good. `created` is always `used + destroyed + held`.
---@class AlifeGoodsTotal
---@field name? string Which good.
---@field created? number Given by a command, or as a site's first stock.
---@field used? number Taken away by a command.
---@field destroyed? number Removed from the world with their holder, or expired.
---@field expired? number The part of `destroyed` that expired.
---@field held? number In the world now, loot included.

--- A group, as the world has it.
---@class AlifeGroup
---@field members? number How many members it has.
---@field id? number Its id.
---@field leader? number Its leader's.
---@field order? number The id of the order in hand, or 0.
---@field template_name? string The template that it was made from.
---@field side? string Its side.
---@field faction? string Its faction.
---@field role? string Its role in stock behaviour, if any.
---@field activity? string What it is doing: idle, planning, travelling, holding, stalled, riding and so on.
---@field stage? string Virtual, claimed, waiting, spawning, real, lingering or despawning.
---@field real? boolean Whether the host owns it.
---@field engaged? boolean Whether a fight holds it.
---@field x? number Where it is.
---@field y? number Where it is.
---@field z? number Where it is.
---@field yaw? number Where it is.
---@field map? number Where it is.
---@field velocity? number[] Its virtual velocity, in units a second.
---@field speed? number Its speed on the best ground, in units a second.

--- Which groups are wanted. All zero is all of them.
---@class AlifeQuery
---@field reality? AlifeReality Real or virtual.
---@field side? string Only those of this side, unless it is null.
---@field faction? string Only those of this faction, unless it is null.
---@field x? number The centre of the search.
---@field y? number The centre of the search.
---@field z? number The centre of the search.
---@field yaw? number The centre of the search.
---@field map? number The centre of the search.
---@field radius? number Only those this near it, nearest first; 0 for anywhere on any map.

--- The end of one leg of a route.
---@class AlifeWaypoint
---@field travel? AlifeTravel How it is reached from the one before.
---@field x? number Where it is, on the ground.
---@field y? number Where it is, on the ground.
---@field z? number Where it is, on the ground.
---@field yaw? number Where it is, on the ground.
---@field map? number Where it is, on the ground.
---@field rate? number How quickly.

--- A circle that hordes keep away from.
---@class AlifeArea
---@field kind? AlifeAreaKind Why.
---@field key? number Your number for it.
---@field x? number Its centre.
---@field y? number Its centre.
---@field z? number Its centre.
---@field yaw? number Its centre.
---@field map? number Its centre.
---@field radius? number Its radius.
---@field players? number[]|string|ffi.cdata* The ids of a territory's players.

--- A horde, from its start until its last member is removed.
---@class AlifeHorde
---@field members? number How many of it are alive.
---@field id? number Its id, which is the `number` of its events.
---@field location? string The name of its location.
---@field phase? string Forming, formed or ending.
---@field roaming? boolean Whether it is roaming off screen.
---@field x? number Its centre.
---@field y? number Its centre.
---@field z? number Its centre.
---@field yaw? number Its centre.
---@field map? number Its centre.
---@field radius? number Its radius.

--- Something that was rolled for a member of a horde.
---@class AlifeItem
---@field worn? boolean Whether it is an attachment, and not loot.
---@field class_name? string The game's name for it.
---@field quantity? number How many, or 0 for as many as its class has by default.
---@field condition? number From 0, ruined, to 100, new.

--- The clocks, in seconds, and the counts.
---@class AlifeSummary
---@field real_groups? number The groups that the host owns.
---@field groups? number The groups alive.
---@field members? number The members alive.
---@field events_dropped? number The events that were dropped unread.
---@field world_time? number The world's clock.
---@field time_of_day? number The calendar's time since midnight.
---@field time_owed? number The world time that a skip has yet to run.

--- A place that matters.
---@class AlifeSite
---@field id? number Its id.
---@field name? string Its name.
---@field kind? string What it is, in the scenario's words.
---@field owner? string The side that holds it, if any.
---@field x? number Its centre.
---@field y? number Its centre.
---@field z? number Its centre.
---@field yaw? number Its centre.
---@field map? number Its centre.
---@field radius? number Its radius.

--- A virtual fight, for the sound of distant gunfire or a marker on a map.
---@class AlifeFight
---@field firing? number How many fired in the last round.
---@field id? number Its id.
---@field x? number Where it is.
---@field y? number Where it is.
---@field z? number Where it is.
---@field yaw? number Where it is.
---@field map? number Where it is.
---@field started? number When it began, in seconds of world time.

--- A corpse or a wreck that a virtual fight left.
---@class AlifeRemains
---@field body? number Who or what it was. If it is also in `alife_loot`, it has goods.
---@field body_kind? AlifeEntityKind Who or what it was. If it is also in `alife_loot`, it has goods.
---@field class_name? string Its class, or its kind of vehicle.
---@field side? string Its side.
---@field x? number Where it fell.
---@field y? number Where it fell.
---@field z? number Where it fell.
---@field yaw? number Where it fell.
---@field map? number Where it fell.

--- How to go back into a save. All zero is a restart: real groups come back as virtual.
---@class AlifeLoadOptions
---@field resume? boolean Whether the host still has its bodies, observers and open tickets.
---@field keep_settings? boolean Whether to keep the present settings, even those that play had changed in the save.
---@field allow_changed_terrain? boolean Whether to load onto maps that have changed, and plan every route again.
---@field renames? table Each name in the save that is no longer defined, with the name that takes its place.

--- One way in which a world's definition differs from the one that its save was made under.
---@class AlifeScenarioEdit
---@field applied? boolean Whether it took effect. Show those that did not to whoever edits the scenario.
---@field kind? string What it is to: `setting`, `relation`, `site`, `map`, `zone`, `kill-box`, `shelter`, `parked` or `force`.
---@field name? string Which one of those.
---@field detail? string What the load did, or why it did not, for people to read.

--- What a limiter is made from. Its kind says which fields it uses.
---@class AlifeLimit
---@field kind? AlifeLimitKind How it decides.
---@field tokens? number So many tokens come in each period; 0 is none.
---@field burst? number The most that are saved up; 0 counts as 1. A gate's is at most 65,535.
---@field seconds? number The period.
---@field foreground? number The leading stream's part of a gate's ratio, up to 65,535.
---@field background? number The following stream's part.
---@field pause? number The threshold for pausing.
---@field resume? number The threshold for resuming.

--- A route that is wanted.
---@class AlifeTrip
---@field has_boat? boolean Whether the mover gets a boat where there is no way by land.
---@field mode? string Foot, wheeled, tracked, boat, helicopter, plane, or a scenario's own. Null is foot.
---@field from? AlifePose Where it starts.
---@field to? AlifePose Where it is going.

--- Where a route ends.
---@class AlifeRoute
---@field outcome? string Reached, shore, closest or stayed.
---@field reason? string Why it falls short, if it does: no-way, no-boat, no-gate and so on.
---@field length? number Its length, gates left out.
