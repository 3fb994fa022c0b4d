# Generated: UPDATE_DOCS=1 cargo test -p alife-protocol --test generated
# gdlint: disable=max-file-lines,max-line-length
class_name AlifeProtocol
extends AlifeCalls
## Every command, question and event of an [AlifeWorld].
##
## A position is a vector, a transform or the name of a site. A length is in metres. A duration is in
## seconds, and [constant @GDScript.INF] is for ever. An entity is a key, or a dictionary such as
## [code]{"group": 7}[/code]. A call that is refused pushes an error, sets
## [member AlifeCalls.last_error], and gives 0, false, null or something empty.

@warning_ignore_start("unused_signal", "shadowed_variable_base_class", "shadowed_global_identifier", "shadowed_variable")

## A group was created, with its members and vehicles, or split off from another. It has
## [code]group[/code].
signal group_added(event: Dictionary)

## A group lost its last member. [code]by[/code] is who killed that member. It has
## [code]group[/code], [code]side[/code], [code]at[/code], [code]fate[/code], [code]by[/code],
## [code]by_group[/code], [code]by_side[/code], [code]by_kind[/code], [code]belongings[/code].
signal group_gone(event: Dictionary)

## A member joined a group from outside the world. It has [code]group[/code], [code]member[/code],
## [code]source[/code].
signal member_added(event: Dictionary)

## A member changed group. It has [code]member[/code], [code]from[/code], [code]to[/code].
signal transferred(event: Dictionary)

## A member died, aboard a vehicle or not. [code]force[/code] is that of the vehicle. It has
## [code]group[/code], [code]member[/code], [code]side[/code], [code]at[/code], [code]class[/code],
## [code]aboard[/code], [code]force[/code], [code]by[/code], [code]by_group[/code],
## [code]by_side[/code], [code]by_kind[/code], [code]belongings[/code].
signal killed(event: Dictionary)

## A member left the world without dying. It has [code]group[/code], [code]member[/code],
## [code]at[/code], [code]aboard[/code], [code]sink[/code], [code]belongings[/code].
signal member_removed(event: Dictionary)

## An essential member fell where another would have died. It has [code]group[/code],
## [code]member[/code], [code]by[/code], [code]by_group[/code], [code]by_side[/code],
## [code]by_kind[/code].
signal downed(event: Dictionary)

## A group has a new leader. It has [code]group[/code], [code]leader[/code].
signal leader_changed(event: Dictionary)

## A command, or recovery, changed a group's side, stance or truce, or a member's or a vehicle's
## state. A load that applies an edit to a site tells of it so too. It has [code]entity[/code].
signal changed(event: Dictionary)

## An empty vehicle was created. It has [code]vehicle[/code].
signal vehicle_added(event: Dictionary)

## A vehicle was destroyed or removed. [code]group[/code] is who drove it. It has
## [code]vehicle[/code], [code]kind[/code], [code]group[/code], [code]side[/code], [code]at[/code],
## [code]fate[/code], [code]by[/code], [code]by_group[/code], [code]by_side[/code],
## [code]by_kind[/code], [code]belongings[/code].
signal vehicle_gone(event: Dictionary)

## Some of a group, or else a player, got into or out of a vehicle. It has [code]vehicle[/code],
## [code]group[/code].
signal reseated(event: Dictionary)

## A group that was riding is on foot. It has [code]group[/code].
signal set_down(event: Dictionary)

## A vehicle's tank is empty. It has [code]vehicle[/code].
signal out_of_fuel(event: Dictionary)

## A group was put somewhere else: by a command, or because it could not stand where it was. It has
## [code]group[/code], [code]from[/code], [code]at[/code].
signal teleported(event: Dictionary)

## A group came out of a gate. It has [code]group[/code], [code]from[/code], [code]at[/code].
signal crossed(event: Dictionary)

## A group reached where its order led, or a point of its patrol. It has [code]group[/code],
## [code]order[/code], [code]at[/code].
signal arrived(event: Dictionary)

## An order was completed, failed or was cancelled. It has [code]group[/code], [code]order[/code],
## [code]outcome[/code].
signal order_ended(event: Dictionary)

## A group came as near as it can, and holds there with its order unfinished. It has
## [code]group[/code], [code]order[/code].
signal stalled(event: Dictionary)

## A real group's waypoints changed. It has [code]group[/code].
signal rerouted(event: Dictionary)

## A group's nearest hostile within range is now [code]other[/code]. It has [code]group[/code],
## [code]other[/code], [code]distance[/code].
signal met(event: Dictionary)

## A group's last hostile left its range. It has [code]group[/code].
signal parted(event: Dictionary)

## A site changed hands, or was left to nobody. It has [code]site[/code], [code]side[/code],
## [code]from[/code].
signal captured(event: Dictionary)

## A lease ran out. It has [code]group[/code].
signal lease_ended(event: Dictionary)

## The host took a group, which is now real. It has [code]group[/code].
signal taken(event: Dictionary)

## The host gave a group back. It has [code]group[/code].
signal released(event: Dictionary)

## A fight, or a real enemy, began to hold a group. It has [code]group[/code].
signal engaged(event: Dictionary)

## A fight, or a real enemy, let a group go. It has [code]group[/code].
signal disengaged(event: Dictionary)

## A group broke off to do something that it was not told, such as run away. It has
## [code]group[/code], [code]order[/code], [code]reason[/code].
signal diverted(event: Dictionary)

## Something happened that groups may notice. It has [code]kind[/code], [code]at[/code],
## [code]range[/code], [code]by[/code].
signal stimulus(event: Dictionary)

## Some sides became hostile, or stopped being so.
signal relations_changed(event: Dictionary)

## A zone was added or removed.
signal zones_changed(event: Dictionary)

## A command added a site. It has [code]site[/code].
signal site_added(event: Dictionary)

## A site was removed. It has [code]site[/code].
signal site_removed(event: Dictionary)

## The last of a site's goods were taken. It has [code]site[/code].
signal site_emptied(event: Dictionary)

## A corpse or a wreck has no goods any more. [code]expired[/code] is what was left when its time
## ran out, and is empty if all were taken. It has [code]holder[/code], [code]at[/code],
## [code]expired[/code].
signal loot_gone(event: Dictionary)

## A job is open for anyone to take up: it is new, or all who answered it are gone. It has
## [code]job[/code], [code]side[/code], [code]kind[/code], [code]at[/code].
signal job_posted(event: Dictionary)

## Someone serves a job, but for this reason cannot yet. It has [code]job[/code],
## [code]reason[/code].
signal job_deferred(event: Dictionary)

## These groups or players answer a job, and are expected at that time. It has [code]job[/code],
## [code]answerers[/code], [code]expected[/code].
signal job_accepted(event: Dictionary)

## A job ended, with so much of it [code]done[/code] by these [code]answerers[/code]. It has
## [code]job[/code], [code]side[/code], [code]kind[/code], [code]at[/code], [code]outcome[/code],
## [code]done[/code], [code]answerers[/code].
signal job_ended(event: Dictionary)

## A side has a new contact, sees one that it had only heard, or finds one again after a minute or
## more. [code]at[/code] is where it believes the target to be. It has [code]side[/code],
## [code]target[/code], [code]at[/code], [code]source[/code].
signal contact_found(event: Dictionary)

## A side no longer has a contact, which it last believed to be [code]at[/code] a place. It has
## [code]side[/code], [code]target[/code], [code]at[/code], [code]reason[/code].
signal contact_ended(event: Dictionary)

## A command, or a contact that faded, added to a side's memory of danger. It has [code]side[/code],
## [code]at[/code], [code]weight[/code].
signal danger_marked(event: Dictionary)

## A group took goods on board. [code]site[/code] is [code]from[/code], if that is a site. It has
## [code]group[/code], [code]from[/code], [code]site[/code], [code]good[/code], [code]count[/code],
## [code]at[/code].
signal loaded(event: Dictionary)

## A group handed cargo over. [code]site[/code] is [code]to[/code], if that is a site. It has
## [code]group[/code], [code]to[/code], [code]site[/code], [code]good[/code], [code]count[/code],
## [code]at[/code].
signal delivered(event: Dictionary)

## A site could not pay its upkeep, for lack of this good. It has [code]site[/code],
## [code]good[/code].
signal site_short(event: Dictionary)

## A site that was short pays its upkeep again. It has [code]site[/code].
signal site_relieved(event: Dictionary)

## A gun fired, or an aircraft let go. The shot [code]lands[/code] at that time about the place of
## its [code]aim[/code], with a standard deviation of [code]scatter[/code] metres. [code]kind[/code]
## is the vehicle's, as a position in [code]World::vehicle_kinds[/code]. It has [code]group[/code],
## [code]vehicle[/code], [code]side[/code], [code]kind[/code], [code]from[/code], [code]aim[/code],
## [code]scatter[/code], [code]lands[/code].
signal fired(event: Dictionary)

## The host confirmed a spawn. [code]nearest_observer[/code] is in metres, as of the request. It has
## [code]body[/code], [code]group[/code], [code]at[/code], [code]nearest_observer[/code],
## [code]first[/code], [code]incarnation[/code].
signal spawned(event: Dictionary)

## The host confirmed the removal of a body that lives on as data. It has [code]body[/code],
## [code]group[/code], [code]at[/code].
signal despawned(event: Dictionary)

## An attempt to spawn a body came to nothing. It will be made again. It has [code]body[/code],
## [code]hindrance[/code].
signal spawn_failed(event: Dictionary)

## One of the host's claims ended without being released. [code]entity[/code] is the first of those
## that spawn together with the one claimed. It has [code]entity[/code], [code]key[/code],
## [code]reason[/code], [code]owner[/code].
signal claim_dropped(event: Dictionary)

## Two virtual groups began to fight. Others may join them. It has [code]fight[/code],
## [code]groups[/code], [code]at[/code].
signal fight_started(event: Dictionary)

## A virtual fight is over, passed to the host, or became part of another. [code]groups[/code] is
## all who took part, and [code]holders[/code] the sides that were left on the field.
## [code]winner[/code] is the first of those that beat an enemy group. [code]losses[/code] has each
## side that took part, and is empty for a fight that became part of another, which counts them. It
## has [code]fight[/code], [code]groups[/code], [code]at[/code], [code]holders[/code],
## [code]winner[/code], [code]losses[/code].
signal fight_ended(event: Dictionary)

## A skip is over.
signal skip_ended(event: Dictionary)

## A shell or a bomb landed, on screen or off. The vehicle [code]by[/code] fired it, and may be
## gone. It has [code]at[/code], [code]radius[/code], [code]by[/code], [code]group[/code],
## [code]side[/code].
signal impact(event: Dictionary)

## A skip was cut short, with this much time [code]left[/code]. Its end is told as that of any
## other. It has [code]reason[/code], [code]left[/code].
signal skip_stopped(event: Dictionary)

## The host said that a player died, aboard a vehicle or not. [code]by_group[/code] is the killer's
## group. Only a script hears of it. It has [code]player[/code], [code]at[/code],
## [code]aboard[/code], [code]by[/code], [code]by_group[/code].
signal player_died(event: Dictionary)

## The host said that a dead player lives again. Only a script hears of it. It has
## [code]player[/code].
signal player_respawned(event: Dictionary)

## An attempt started no horde. It is one of [code]too-many-hordes[/code],
## [code]too-few-players[/code], [code]no-exposed-player[/code], [code]unlucky[/code],
## [code]no-room[/code], [code]no-location[/code].
signal horde_skipped(event: Variant)

## A horde has its location and its slots, and begins to form. It has [code]horde[/code],
## [code]location[/code], [code]size[/code].
signal horde_started(event: Dictionary)

## One try at adding a member came to nothing. It has [code]horde[/code], [code]cause[/code].
signal horde_spawn_failed(event: Dictionary)

## A horde's last member was created, and its lifetime has begun. It has [code]horde[/code],
## [code]location[/code], [code]size[/code].
signal horde_formed(event: Dictionary)

## A horde is gone, and its slots are free. It has [code]horde[/code], [code]location[/code],
## [code]size[/code], [code]reason[/code].
signal horde_ended(event: Dictionary)

## Something to show every player. It has [code]horde[/code], [code]notice[/code],
## [code]location[/code].
signal horde_notice(event: Dictionary)

## The frame rate is too low for hordes to form.
signal horde_paused(event: Dictionary)

## It is high enough again.
signal horde_resumed(event: Dictionary)

## A dead member or player has risen as a new member. It has [code]victim[/code],
## [code]member[/code], [code]group[/code], [code]at[/code].
signal rose(event: Dictionary)

## A town has fallen, for good. It has [code]site[/code], [code]cause[/code].
signal town_fell(event: Dictionary)

## Something became of a supply cache. It has [code]site[/code], [code]at[/code],
## [code]change[/code].
signal cache(event: Dictionary)

## The game has been won, or drawn. It has [code]winners[/code], [code]reason[/code],
## [code]time[/code].
signal victory(event: Dictionary)

## One of the commands of a scenario's event was refused. The rest are still given. It has
## [code]name[/code], [code]command[/code], [code]cause[/code].
signal event_failed(event: Dictionary)

## A commander has begun an operation. It has [code]side[/code], [code]kind[/code],
## [code]site[/code], [code]groups[/code], [code]commander[/code], [code]operation[/code],
## [code]at[/code].
signal operation_started(event: Dictionary)

## An operation has entered a phase, its first included. It has [code]side[/code],
## [code]kind[/code], [code]site[/code], [code]phase[/code], [code]deadline[/code],
## [code]commander[/code], [code]operation[/code].
signal phase_began(event: Dictionary)

## An operation is over. It has [code]side[/code], [code]kind[/code], [code]site[/code],
## [code]groups[/code], [code]outcome[/code], [code]commander[/code], [code]operation[/code],
## [code]at[/code], [code]killed[/code].
signal operation_ended(event: Dictionary)

## A commander has put a mission for players on the board of jobs. Take it up with
## [code]accept_job[/code]. It has [code]side[/code], [code]kind[/code], [code]about[/code],
## [code]at[/code], [code]job[/code], [code]commander[/code].
signal mission_offered(event: Dictionary)

## A mission is over, by what has really happened. It has [code]side[/code], [code]kind[/code],
## [code]about[/code], [code]outcome[/code], [code]answerers[/code], [code]job[/code],
## [code]commander[/code].
signal mission_ended(event: Dictionary)

## A herd had young, out of every observer's sight. It has [code]species[/code], [code]group[/code],
## [code]count[/code], [code]at[/code].
signal born(event: Dictionary)

## Some of a herd died of hunger. It has [code]species[/code], [code]group[/code],
## [code]count[/code], [code]at[/code].
signal starved(event: Dictionary)

## Predators caught up with a herd. It has [code]species[/code], [code]group[/code],
## [code]prey[/code], [code]count[/code], [code]at[/code].
signal prey_attacked(event: Dictionary)

## The last herd of a species on a map died or left. It has [code]species[/code], [code]at[/code].
signal died_out(event: Dictionary)

## A herd came from beyond a map on which its species had died out. It has [code]species[/code],
## [code]count[/code], [code]at[/code].
signal immigrated(event: Dictionary)

## A group set off for an entry of its timetable. It has [code]group[/code], [code]timetable[/code],
## [code]doing[/code], [code]at[/code].
signal routine_changed(event: Dictionary)

## A site's attitude to a side has passed 0.5, which is friendly, or −0.5, which is hostile. It has
## [code]site[/code], [code]side[/code], [code]attitude[/code], [code]at[/code].
signal attitude_changed(event: Dictionary)

## Goods were sold for money. Either the buyer or the seller is the market. It has
## [code]site[/code], [code]buyer[/code], [code]seller[/code], [code]good[/code],
## [code]count[/code], [code]paid[/code], [code]at[/code].
signal traded(event: Dictionary)

## A caravan gave up its money, and as much of its cargo as the robbers could carry. It has
## [code]group[/code], [code]by[/code], [code]goods[/code], [code]at[/code].
signal robbed(event: Dictionary)

## A behaviour or a script announced an event of its own. It has [code]from[/code],
## [code]kind[/code], [code]data[/code].
signal behaviour(event: Dictionary)


## Adds a group, with its members seated in its vehicles.
## [br][param group]: It has [code]template[/code], [code]faction[/code], [code]pose[/code],
## [code]members[/code], [code]role[/code], [code]stance[/code], [code]key[/code],
## [code]source[/code].
## [br]Result: the id.
func add_group(group: Dictionary) -> int:
	return command({"add_group": {"group": group}}).get("id", 0)


## Removes a group with its members and the vehicles that it drives. Passengers get out.
## [br][param sink]: It is one of [code]deleted[/code], [code]retired[/code], [code]expired[/code],
## [code]population[/code].
func remove_group(group: int, sink: String = "") -> bool:
	return command({"remove_group": {"group": group, "sink": _unless_empty(sink)}}) != {}


## Makes a new group, with no orders, of some of a group's members.
## [br]Result: the id.
func split(group: int, members: Array) -> int:
	return command({"split": {"group": group, "members": members}}).get("id", 0)


## Moves all of one group into another nearby, whose leader and orders stand.
func merge(into: int, from: int) -> bool:
	return command({"merge": {"into": into, "from": from}}) != {}


## Puts a virtual group somewhere else, with its vehicles and passengers.
func teleport(group: int, to: Variant) -> bool:
	return command({"teleport": {"group": group, "to": to}}) != {}


## Moves a group to another side or faction.
func set_faction(group: int, faction: String) -> bool:
	return command({"set_faction": {"group": group, "faction": faction}}) != {}


## Says what stock behaviour should do with a group.
func set_role(group: int, role: String = "") -> bool:
	return command({"set_role": {"group": group, "role": _unless_empty(role)}}) != {}


## Keeps a group out of virtual fights for so much world time. Zero ends that.
func set_truce(group: int, span: float = NAN) -> bool:
	return command({"set_truce": {"group": group, "span": _unless_empty(span)}}) != {}


## Refills a group's fuel, ammunition and water for nothing, wherever it is.
func resupply(group: int) -> bool:
	return command({"resupply": {"group": group}}) != {}


## Shares out a group's ammunition, as far as its magazines allow.
func pool_ammunition(group: int) -> bool:
	return command({"pool_ammunition": {"group": group}}) != {}


## Adds an order behind a group's others.
## [br][param order]: It has [code]task[/code], [code]pace[/code], [code]stance[/code],
## [code]radius[/code], [code]repeats[/code], [code]temporary[/code], [code]cautious[/code],
## [code]by_contact[/code].
## [br]Result: the id.
func order(group: int, order: Dictionary) -> int:
	return command({"order": {"group": group, "order": order}}).get("id", 0)


## Puts an order ahead of a group's others, with effect at once.
## [br][param order]: It has [code]task[/code], [code]pace[/code], [code]stance[/code],
## [code]radius[/code], [code]repeats[/code], [code]temporary[/code], [code]cautious[/code],
## [code]by_contact[/code].
## [br]Result: the id.
func insert_order(group: int, order: Dictionary) -> int:
	return command({"insert_order": {"group": group, "order": order}}).get("id", 0)


## Gives an order in place of all of a group's others.
## [br][param order]: It has [code]task[/code], [code]pace[/code], [code]stance[/code],
## [code]radius[/code], [code]repeats[/code], [code]temporary[/code], [code]cautious[/code],
## [code]by_contact[/code].
## [br]Result: the id.
func replace_orders(group: int, order: Dictionary) -> int:
	return command({"replace_orders": {"group": group, "order": order}}).get("id", 0)


## Cancels all of a group's orders, and any route that it waits for.
func clear_orders(group: int) -> bool:
	return command({"clear_orders": {"group": group}}) != {}


## Ends one order: to cancel it, or to say how a real group's went.
## [br][param outcome]: It is one of [code]completed[/code], [code]closest[/code],
## [code]cancelled[/code], [code]failed[/code].
func end_order(group: int, order: int, outcome: Variant = null) -> bool:
	return command({"end_order": {"group": group, "order": order, "outcome": outcome}}) != {}


## Keeps every other controller from tasking a group for so much world time, or renews that.
func lease(group: int, span: float = NAN) -> bool:
	return command({"lease": {"group": group, "span": _unless_empty(span)}}) != {}


## Gives up a lease.
func end_lease(group: int) -> bool:
	return command({"end_lease": {"group": group}}) != {}


## Adds a member to a group, in a free seat if there is one.
## [br][param member]: It has [code]class[/code], [code]rank[/code], [code]kit[/code],
## [code]essential[/code], [code]key[/code], [code]post[/code].
## [br][param source]: It is one of [code]placed[/code], [code]handed-over[/code],
## [code]replacement[/code], [code]spawn-point[/code], [code]horde[/code], [code]risen[/code],
## [code]born[/code], [code]immigrated[/code], [code]population[/code].
## [br]Result: the id.
func add_member(group: int, member: Dictionary, source: String = "") -> int:
	return command({"add_member": {"group": group, "member": member, "source": _unless_empty(source)}}).get("id", 0)


## Removes a living member. A group ends with its last member.
## [br][param sink]: It is one of [code]deleted[/code], [code]retired[/code], [code]expired[/code],
## [code]population[/code].
func remove_member(member: int, sink: String = "") -> bool:
	return command({"remove_member": {"member": member, "sink": _unless_empty(sink)}}) != {}


## Kills a member, or downs it if it is essential.
func kill(member: int, killer: Variant = null) -> bool:
	return command({"kill": {"member": member, "killer": killer}}) != {}


## Moves a member to another group nearby.
func transfer(member: int, to: int) -> bool:
	return command({"transfer": {"member": member, "to": to}}) != {}


## Makes a member its group's leader.
func set_leader(member: int) -> bool:
	return command({"set_leader": {"member": member}}) != {}


## Heals or hurts a member, from 0, which kills, to 1.
func set_health(member: int, health: float) -> bool:
	return command({"set_health": {"member": member, "health": health}}) != {}


## Sets a member's rank.
func set_rank(member: int, rank: int) -> bool:
	return command({"set_rank": {"member": member, "rank": rank}}) != {}


## Sets a member's kit. With none, it has its class's.
func set_kit(member: int, kit: String = "") -> bool:
	return command({"set_kit": {"member": member, "kit": _unless_empty(kit)}}) != {}


## Says whether a member is a named character, who is downed where another would die.
func set_essential(member: int, essential: bool = true) -> bool:
	return command({"set_essential": {"member": member, "essential": essential}}) != {}


## Sets the rounds that a member or a vehicle carries.
func set_ammunition(holder: Variant, rounds: int) -> bool:
	return command({"set_ammunition": {"holder": holder, "rounds": rounds}}) != {}


## Adds an empty vehicle.
## [br][param vehicle]: It has [code]kind[/code], [code]pose[/code], [code]side[/code],
## [code]locked[/code], [code]key[/code].
## [br]Result: the id.
func add_vehicle(vehicle: Dictionary) -> int:
	return command({"add_vehicle": {"vehicle": vehicle}}).get("id", 0)


## Removes a vehicle. Those aboard get out.
func remove_vehicle(vehicle: int) -> bool:
	return command({"remove_vehicle": {"vehicle": vehicle}}) != {}


## Destroys a vehicle, and kills the members aboard.
func destroy(vehicle: int, killer: Variant = null) -> bool:
	return command({"destroy": {"vehicle": vehicle, "killer": killer}}) != {}


## Sets the damage to one part of a vehicle, from 0 to 1.
## [br][param part]: It is one of [code]hull[/code], [code]engine[/code], [code]mobility[/code],
## [code]turret[/code], [code]fuel[/code].
func set_damage(vehicle: int, part: String, damage: float) -> bool:
	return command({"set_damage": {"vehicle": vehicle, "part": part, "damage": damage}}) != {}


## Sets how full a vehicle's tank is, from 0 to 1.
func set_fuel(vehicle: int, fuel: float) -> bool:
	return command({"set_fuel": {"vehicle": vehicle, "fuel": fuel}}) != {}


## Sets what hangs on each of a vehicle's pylons.
func set_pylons(vehicle: int, pylons: Array) -> bool:
	return command({"set_pylons": {"vehicle": vehicle, "pylons": pylons}}) != {}


## Says whether a vehicle refuses to be boarded.
func set_locked(vehicle: int, locked: bool = true) -> bool:
	return command({"set_locked": {"vehicle": vehicle, "locked": locked}}) != {}


## Seats a group's walkers in a vehicle nearby, at once. As passengers they must all fit, in it or
## in the others that its driver's group has.
func mount(group: int, vehicle: int) -> bool:
	return command({"mount": {"group": group, "vehicle": vehicle}}) != {}


## Puts all of a group on its feet, at once.
func dismount(group: int) -> bool:
	return command({"dismount": {"group": group}}) != {}


## Puts one member in a vehicle's first free seat, locked or not, or on its feet.
func seat_member(member: int, vehicle: int = 0) -> bool:
	return command({"seat_member": {"member": member, "vehicle": _unless_empty(vehicle)}}) != {}


## Brings a player online. The same name always gives the same id. One who left in a vehicle gets
## their seat back, if it is still within [code]reach[/code] of where it was.
## [br]Result: the id.
func join_player(name: String) -> int:
	return command({"join_player": {"name": name}}).get("id", 0)


## Takes a player offline and out of any seat. All else about them is kept.
func disconnect_player(player: int) -> bool:
	return command({"disconnect_player": {"player": player}}) != {}


## Forgets a player for good.
func remove_player(player: int) -> bool:
	return command({"remove_player": {"player": player}}) != {}


## Puts a player on a side, or on none.
func set_player_side(player: int, side: String = "") -> bool:
	return command({"set_player_side": {"player": player, "side": _unless_empty(side)}}) != {}


## Says where a player is, for those who chase them.
func place_player(player: int, place: Variant) -> bool:
	return command({"place_player": {"player": player, "place": place}}) != {}


## Puts a player on foot, or in a vehicle: in the seat that they had when they went offline, or else
## in the first free one.
func seat_player(player: int, vehicle: int = 0) -> bool:
	return command({"seat_player": {"player": player, "vehicle": _unless_empty(vehicle)}}) != {}


## Sets how a side regards one player, from −1 to 1, or goes back to how it regards their side.
func set_standing(player: int, side: String, relation: float = NAN) -> bool:
	return command({"set_standing": {"player": player, "side": side, "relation": _unless_empty(relation)}}) != {}


## Sets how one side regards another, from −1 to 1, in that direction only.
func set_relation(from: String, to: String, relation: float) -> bool:
	return command({"set_relation": {"from": from, "to": to, "relation": relation}}) != {}


## Adds a site.
## [br][param site]: It has [code]name[/code], [code]at[/code], [code]map[/code],
## [code]radius[/code], [code]kind[/code], [code]owner[/code], [code]stock[/code],
## [code]income[/code], [code]recipes[/code], [code]upkeep[/code], [code]wants[/code],
## [code]storage[/code], [code]population[/code], [code]attitudes[/code].
## [br]Result: the id.
func add_site(site: Dictionary) -> int:
	return command({"add_site": {"site": site}}).get("id", 0)


## Removes a site.
func remove_site(site: int) -> bool:
	return command({"remove_site": {"site": site}}) != {}


## Gives a site to a side, or to nobody.
func set_site_owner(site: int, side: String = "") -> bool:
	return command({"set_owner": {"site": site, "side": _unless_empty(side)}}) != {}


## Adds a zone. Groups whose way it bars plan again.
## [br][param zone]: It has [code]centre[/code], [code]radius[/code], [code]bans[/code],
## [code]sides[/code].
## [br]Result: the id.
func add_zone(zone: Dictionary) -> int:
	return command({"add_zone": {"zone": zone}}).get("id", 0)


## Removes a zone.
func remove_zone(zone: int) -> bool:
	return command({"remove_zone": {"zone": zone}}) != {}


## Gives anything a name that is unique in the world, or takes it away.
func set_key(entity: Variant, key: String = "") -> bool:
	return command({"set_key": {"entity": entity, "key": _unless_empty(key)}}) != {}


## Attaches up to a mebibyte of the host's own to anything.
func set_data(entity: Variant, data: PackedByteArray) -> bool:
	return command({"set_data": {"entity": entity, "data": data}}) != {}


## Creates goods for a holder, or with a negative count uses them up.
func add_goods(holder: Variant, good: String, count: int) -> bool:
	return command({"add_goods": {"holder": holder, "good": good, "count": count}}) != {}


## Moves goods from one holder to another: all that were asked for, or none. Either may be a corpse
## or a wreck that has [code]Loot[/code].
func move_goods(from: Variant, to: Variant, good: String, count: int) -> bool:
	return command({"move_goods": {"from": from, "to": to, "good": good, "count": count}}) != {}


## Turns the calendar forward to a time of day. No world time passes.
func set_time_of_day(time: float) -> bool:
	return command({"set_time_of_day": {"time": time}}) != {}


## Lets behaviours know of a noise, a pickup or the like.
## [br][param stimulus]: It has [code]kind[/code], [code]at[/code], [code]range[/code],
## [code]by[/code].
func stimulate(stimulus: Dictionary) -> bool:
	return command({"stimulate": {"stimulus": stimulus}}) != {}


## Puts an order ahead of all others as something that the group does by itself, such as hunting.
## Stock behaviour may take it back.
## [br][param order]: It has [code]task[/code], [code]pace[/code], [code]stance[/code],
## [code]radius[/code], [code]repeats[/code], [code]temporary[/code], [code]cautious[/code],
## [code]by_contact[/code].
## [br][param reason]: It is one of [code]rout[/code], [code]withdrawal[/code], [code]hunt[/code],
## [code]return[/code], [code]landing[/code], [code]lift[/code], [code]rearm[/code],
## [code]flight[/code], [code]pursuit[/code].
## [br]Result: the id.
func divert(group: int, order: Dictionary, reason: String) -> int:
	return command({"divert": {"group": group, "order": order, "reason": reason}}).get("id", 0)


## Says what a group does about an enemy. With none, it does as its template says. An order's own
## stance comes first while that order is in hand.
## [br][param stance]: It is one of [code]engage[/code], [code]hold-fire[/code],
## [code]ambush[/code], [code]push-through[/code], [code]flee[/code].
func set_stance(group: int, stance: String = "") -> bool:
	return command({"set_stance": {"group": group, "stance": _unless_empty(stance)}}) != {}


## Asks for some work to be done, by whoever serves its kind.
## [br][param job]: It has [code]side[/code], [code]at[/code], [code]work[/code],
## [code]asked_by[/code], [code]priority[/code], [code]answer_within[/code], [code]limit[/code].
## [br]Result: the id.
func post_job(job: Dictionary) -> int:
	return command({"post_job": {"job": job}}).get("id", 0)


## Says which groups or players do a job, and how soon they are expected. Give it again to change
## either.
func accept_job(job: int, answerers: Array, expected_in: float) -> bool:
	return command({"accept_job": {"job": job, "answerers": answerers, "expected_in": expected_in}}) != {}


## Says why a job cannot be done yet. It waits until its limit, and anyone may accept it.
## [br][param reason]: It is one of [code]unanswered[/code], [code]none-suitable[/code],
## [code]busy[/code], [code]out-of-range[/code], [code]no-ammunition[/code], [code]no-stock[/code],
## [code]no-route[/code], [code]too-dangerous[/code], [code]friends-near[/code],
## [code]not-needed[/code], [code]forbidden[/code], [code]no-target[/code],
## [code]target-gone[/code], [code]lost[/code], [code]interrupted[/code], [code]timed-out[/code],
## [code]no-room[/code].
func defer_job(job: int, reason: String) -> bool:
	return command({"defer_job": {"job": job, "reason": reason}}) != {}


## Says why the caller will not do a job. It fails for that reason in 2 s, unless another takes it
## up or already has.
## [br][param reason]: It is one of [code]unanswered[/code], [code]none-suitable[/code],
## [code]busy[/code], [code]out-of-range[/code], [code]no-ammunition[/code], [code]no-stock[/code],
## [code]no-route[/code], [code]too-dangerous[/code], [code]friends-near[/code],
## [code]not-needed[/code], [code]forbidden[/code], [code]no-target[/code],
## [code]target-gone[/code], [code]lost[/code], [code]interrupted[/code], [code]timed-out[/code],
## [code]no-room[/code].
func decline_job(job: int, reason: String) -> bool:
	return command({"decline_job": {"job": job, "reason": reason}}) != {}


## Says how much of a job is done in all: rounds, passes, goods or groups.
func report_job(job: int, done: int) -> bool:
	return command({"report_job": {"job": job, "done": done}}) != {}


## Ends a job: to cancel it, or to say how it went.
## [br][param outcome]: It is one of [code]completed[/code], [code]cancelled[/code],
## [code]failed[/code].
func end_job(job: int, outcome: Variant) -> bool:
	return command({"end_job": {"job": job, "outcome": outcome}}) != {}


## Says whether a side keeps contacts. Until something asks, it does not, and costs nothing.
func keep_contacts(side: String, keep: bool) -> bool:
	return command({"keep_contacts": {"side": side, "keep": keep}}) != {}


## Tells a side that one of its own sees a group, a member, a driven vehicle or a player, as that is
## now. The side then keeps contacts. A sighting of anyone but an enemy is ignored.
func report_sighting(side: String, target: Variant) -> bool:
	return command({"report_sighting": {"side": side, "target": target}}) != {}


## Tells a side that one of its own has searched a circle and found nobody, which clears the
## contacts there that are out of sight.
func report_clear(side: String, at: Variant, radius: float) -> bool:
	return command({"report_clear": {"side": side, "at": at, "radius": radius}}) != {}


## Adds to a side's memory of danger at a place, which fades. The loss of a group weighs 1.
func mark_danger(side: String, at: Variant, weight: float) -> bool:
	return command({"mark_danger": {"side": side, "at": at, "weight": weight}}) != {}


## Sets what a site earns, makes, uses up and wants.
## [br][param economy]: It has [code]income[/code], [code]recipes[/code], [code]upkeep[/code],
## [code]wants[/code], [code]storage[/code].
func set_economy(site: int, economy: Dictionary) -> bool:
	return command({"set_economy": {"site": site, "economy": economy}}) != {}


## Sets a site's condition, from 0, which is ruined, to 1. It mends as its upkeep is paid.
func set_condition(site: int, condition: float) -> bool:
	return command({"set_condition": {"site": site, "condition": condition}}) != {}


## Adds a group that a site's stock pays for. With no [code]good[/code] it pays in
## [code]supplies.good[/code], and with no [code]price[/code] it pays the template's.
## [br][param group]: It has [code]template[/code], [code]faction[/code], [code]pose[/code],
## [code]members[/code], [code]role[/code], [code]stance[/code], [code]key[/code],
## [code]source[/code].
## [br]Result: the id.
func buy_group(site: int, group: Dictionary, good: String = "", price: Variant = null) -> int:
	return command({"buy_group": {"site": site, "group": group, "good": _unless_empty(good), "price": price}}).get("id", 0)


## Refills a group from the site that it is in, as arriving there does, and then from its own cargo.
func draw_supplies(group: int) -> bool:
	return command({"draw_supplies": {"group": group}}) != {}


## Has a group take a holder's goods at once, from any distance: one good or all, up to a count or
## as many as fit.
func load_goods(group: int, from: Variant, good: String = "", count: Variant = null) -> bool:
	return command({"load_goods": {"group": group, "from": from, "good": _unless_empty(good), "count": count}}) != {}


## Has a group hand cargo to a holder at once, from any distance: one good or all, up to a count or
## as many as fit.
func deliver_goods(group: int, to: Variant, good: String = "", count: Variant = null) -> bool:
	return command({"deliver_goods": {"group": group, "to": to, "good": _unless_empty(good), "count": count}}) != {}


## Sets how many of a site's people are at home.
func set_population(site: int, count: int) -> bool:
	return command({"set_population": {"site": site, "count": count}}) != {}


## Sets what a site's people think of a side, from −1 to 1.
func set_attitude(site: int, side: String, attitude: float) -> bool:
	return command({"set_attitude": {"site": site, "side": side, "attitude": attitude}}) != {}


## Adds a group whose members come out of a site's population.
## [br][param group]: It has [code]template[/code], [code]faction[/code], [code]pose[/code],
## [code]members[/code], [code]role[/code], [code]stance[/code], [code]key[/code],
## [code]source[/code].
## [br]Result: the id.
func draw_people(site: int, group: Dictionary) -> int:
	return command({"draw_people": {"site": site, "group": group}}).get("id", 0)


## Removes a virtual group, from any distance. Its members join a site's population, and their goods
## its stock.
func return_people(group: int, site: int) -> bool:
	return command({"return_people": {"group": group, "site": site}}) != {}


## Adds an observer, or says where it is now. If it is a player in person, that places them too.
## [br][param observer]: It has [code]id[/code], [code]player[/code], [code]kind[/code],
## [code]pose[/code], [code]velocity[/code], [code]aboard[/code].
func observe(observer: Dictionary) -> bool:
	return command({"observe": {"observer": observer}}) != {}


## Says that an observer jumped to where it now is, so that groups may appear right beside it.
func observer_teleported(observer: int) -> bool:
	return command({"observer_teleported": {"observer": observer}}) != {}


## Says that an observer died where it now is, so that groups near there linger.
func observer_died(observer: int) -> bool:
	return command({"observer_died": {"observer": observer}}) != {}


## Removes an observer and its claims.
func remove_observer(observer: int) -> bool:
	return command({"remove_observer": {"observer": observer}}) != {}


## Gives the host's frames a second, so that spawning pauses when it struggles.
func set_frame_rate(rate: float) -> bool:
	return command({"set_frame_rate": {"rate": rate}}) != {}


## Answers a request. A late answer is fine, and a second one is a harmless error.
## [br][param answer]: It is one of [code]done[/code], [code]failed[/code], [code]blocked[/code],
## [code]moved[/code], [code]settled[/code].
func answer(ticket: int, answer: Variant = null) -> bool:
	return command({"answer": {"ticket": ticket, "answer": answer}}) != {}


## Writes back what became of a real body.
## [br][param report]: It has [code]body[/code], [code]incarnation[/code], [code]pose[/code],
## [code]health[/code], [code]ammunition[/code], [code]fuel[/code], [code]damage[/code],
## [code]pylons[/code], [code]data[/code], [code]seat[/code], [code]alert[/code],
## [code]active[/code], [code]attacker[/code], [code]end[/code].
func report(report: Dictionary) -> bool:
	return command({"report": {"report": report}}) != {}


## Asks for a group or a vehicle to be real, or renews the claim with the same key.
## [br][param claim]: It has [code]entity[/code], [code]key[/code], [code]importance[/code],
## [code]lasts[/code], [code]patience[/code], [code]members[/code], [code]observer_range[/code].
func claim(claim: Dictionary) -> bool:
	return command({"claim": {"claim": claim}}) != {}


## Takes back the claim with this key. The group may still linger.
func release(entity: Variant, key: int = 0) -> bool:
	return command({"release": {"entity": entity, "key": key}}) != {}


## Keeps a group or a vehicle real, past the cap if need be, or stops doing so.
func pin(entity: Variant, pinned: bool = true) -> bool:
	return command({"pin": {"entity": entity, "pinned": pinned}}) != {}


## Drops the pin and the claims on a group or a vehicle, and despawns it without its linger.
func dismiss(entity: Variant) -> bool:
	return command({"dismiss": {"entity": entity}}) != {}


## Says that the host already has the bodies of a group or a vehicle that it has just added, and
## gives the incarnation of each. Unless something claims it, it then goes virtual.
## [br]Result: It has [code]id[/code], [code]ids[/code] and [code]bodies[/code].
func hand_over(entity: Variant) -> Dictionary:
	return command({"hand_over": {"entity": entity}})


## Gives a group or a vehicle spawn terms of its own, or puts it back on its template's.
## [br][param terms]: It has [code]pool[/code], [code]source[/code], [code]importance[/code],
## [code]policy[/code], [code]radius[/code], [code]release_radius[/code],
## [code]retire_when_reached[/code].
func set_terms(entity: Variant, terms: Dictionary = {}) -> bool:
	return command({"set_terms": {"entity": entity, "terms": _unless_empty(terms)}}) != {}


## Adds, changes or removes the ambient spawn point with this key. One that is spent stays spent.
## [br][param point]: It has [code]place[/code], [code]faction[/code], [code]templates[/code],
## [code]terms[/code].
func set_spawn_point(key: int, point: Dictionary = {}) -> bool:
	return command({"set_spawn_point": {"key": key, "point": _unless_empty(point)}}) != {}


## Says what the map marker with this key reads. Text such as [code]KILLBOX 2km[/code] makes a kill
## box, and any other ends it.
func set_marker(key: int, at: Variant, text: String) -> bool:
	return command({"set_marker": {"key": key, "at": at, "text": text}}) != {}


## Adds, changes or removes the kill box with this key. Markers have the same keys.
## [br][param kill_box]: It has [code]place[/code], [code]radius[/code].
func set_kill_box(key: int, kill_box: Dictionary = {}) -> bool:
	return command({"set_kill_box": {"key": key, "kill_box": _unless_empty(kill_box)}}) != {}


## Changes the ground. Groups whose routes that breaks plan again, and those left where they cannot
## stand are moved.
## [br][param edit]: It has [code]map[/code], [code]change[/code], [code]shape[/code],
## [code]height[/code].
func edit_terrain(edit: Dictionary) -> bool:
	return command({"edit_terrain": {"edit": edit}}) != {}


## Changes a live setting by its dotted key.
func set_setting(key: String, value: String) -> bool:
	return command({"set": {"key": key, "value": value}}) != {}


## Changes several live settings together, or none.
func set_all(changes: Dictionary) -> bool:
	return command({"set_all": {"changes": changes}}) != {}


## Skips so much world time, in place of any still owed. Real groups are released first, and nothing
## spawns until it ends. Keep calling [code]advance[/code] and answering requests while any is owed.
## Zero ends a skip where it is.
func skip(span: float) -> bool:
	return command({"skip": {"span": span}}) != {}


## As [code]skip[/code], but it ends early at an event, or when an enemy comes near a player.
## [br][param stops]: It has [code]events[/code], [code]enemy_within[/code], [code]player[/code].
func skip_until(span: float, stops: Dictionary) -> bool:
	return command({"skip_until": {"span": span, "stops": stops}}) != {}


## Adds a gate, which saves keep. Groups that were stalled plan again.
## [br][param gate]: It has [code]from[/code], [code]to[/code], [code]time[/code],
## [code]modes[/code], [code]one_way[/code].
func add_gate(gate: Dictionary) -> bool:
	return command({"add_gate": {"gate": gate}}) != {}


## Removes every gate with an end within [code]radius[/code] metres of [code]from[/code], and its
## other as near to [code]to[/code] if that is given. Groups whose routes pass it plan again.
func remove_gate(from: Variant, to: Variant = null, radius: float = NAN) -> bool:
	return command({"remove_gate": {"from": from, "to": to, "radius": _unless_empty(radius)}}) != {}


## Gives every later save a section of the host's own, in place of any of that name.
func attach(name: String, data: PackedByteArray, version: int = 0) -> bool:
	return command({"attach": {"name": name, "data": data, "version": version}}) != {}


## Says that a player died. Until they respawn they start no horde and are not hunted, and if a
## zombie killed them their body may rise.
func report_player_death(player: int, killer: Variant = null) -> bool:
	return command({"player_died": {"player": player, "killer": killer}}) != {}


## Says that a dead player lives again.
func report_player_respawn(player: int) -> bool:
	return command({"player_respawned": {"player": player}}) != {}


## Adds, changes or removes the safe zone or territory with this key, in which players start no
## horde.
## [br][param shelter]: It is one of [code]safe_zone[/code], [code]territory[/code].
func set_shelter(key: int, shelter: Variant = null) -> bool:
	return command({"set_shelter": {"key": key, "shelter": shelter}}) != {}


## Adds, moves or removes the event of the host's own with this key, over which no horde starts.
## [br][param area]: It has [code]centre[/code], [code]radius[/code].
func set_event_area(key: int, area: Dictionary = {}) -> bool:
	return command({"set_event_area": {"key": key, "area": _unless_empty(area)}}) != {}


## Begins to remove a horde now.
func dismiss_horde(horde: int) -> bool:
	return command({"dismiss_horde": {"horde": horde}}) != {}


## Gives a message, which is a value of any [code]MessageType[/code], to the behaviour with this
## name. If it refuses, the error has its reason.
func tell(behaviour: String, message: Dictionary) -> bool:
	return command({"tell": {"behaviour": behaviour, "message": message}}) != {}


## Gives some of the world's commands in order, or none if any would be refused.
## [br][param commands]: The commands. Each is one of [code]add_group[/code],
## [code]remove_group[/code], [code]split[/code], [code]merge[/code], [code]teleport[/code],
## [code]set_faction[/code], [code]set_role[/code], [code]set_truce[/code], [code]resupply[/code],
## [code]pool_ammunition[/code], [code]order[/code], [code]insert_order[/code],
## [code]replace_orders[/code], [code]clear_orders[/code], [code]end_order[/code],
## [code]lease[/code], [code]end_lease[/code], [code]add_member[/code], [code]remove_member[/code],
## [code]kill[/code], [code]transfer[/code], [code]set_leader[/code], [code]set_health[/code],
## [code]set_rank[/code], [code]set_kit[/code], [code]set_essential[/code],
## [code]set_ammunition[/code], [code]add_vehicle[/code], [code]remove_vehicle[/code],
## [code]destroy[/code], [code]set_damage[/code], [code]set_fuel[/code], [code]set_pylons[/code],
## [code]set_locked[/code], [code]mount[/code], [code]dismount[/code], [code]seat_member[/code],
## [code]join_player[/code], [code]disconnect_player[/code], [code]remove_player[/code],
## [code]set_player_side[/code], [code]place_player[/code], [code]seat_player[/code],
## [code]set_standing[/code], [code]set_relation[/code], [code]add_site[/code],
## [code]remove_site[/code], [code]set_owner[/code], [code]add_zone[/code],
## [code]remove_zone[/code], [code]set_key[/code], [code]set_data[/code], [code]add_goods[/code],
## [code]move_goods[/code], [code]set_time_of_day[/code], [code]stimulate[/code],
## [code]divert[/code], [code]set_stance[/code], [code]post_job[/code], [code]accept_job[/code],
## [code]defer_job[/code], [code]decline_job[/code], [code]report_job[/code], [code]end_job[/code],
## [code]keep_contacts[/code], [code]report_sighting[/code], [code]report_clear[/code],
## [code]mark_danger[/code], [code]set_economy[/code], [code]set_condition[/code],
## [code]buy_group[/code], [code]draw_supplies[/code], [code]load_goods[/code],
## [code]deliver_goods[/code], [code]set_population[/code], [code]set_attitude[/code],
## [code]draw_people[/code], [code]return_people[/code], [code]observe[/code],
## [code]observer_teleported[/code], [code]observer_died[/code], [code]remove_observer[/code],
## [code]set_frame_rate[/code], [code]answer[/code], [code]report[/code], [code]claim[/code],
## [code]release[/code], [code]pin[/code], [code]dismiss[/code], [code]hand_over[/code],
## [code]set_terms[/code], [code]set_spawn_point[/code], [code]set_marker[/code],
## [code]set_kill_box[/code], [code]edit_terrain[/code], [code]set[/code], [code]set_all[/code],
## [code]skip[/code], [code]skip_until[/code], [code]add_gate[/code], [code]remove_gate[/code],
## [code]attach[/code], [code]player_died[/code], [code]player_respawned[/code],
## [code]set_shelter[/code], [code]set_event_area[/code], [code]dismiss_horde[/code],
## [code]tell[/code], [code]advance[/code], [code]batch[/code], [code]add_script[/code],
## [code]end_turn[/code], [code]declare_winner[/code], [code]start_replay[/code],
## [code]stop_replay[/code].
## [br]Result: It has [code]id[/code], [code]ids[/code] and [code]bodies[/code].
func batch(commands: Array) -> Dictionary:
	return command({"batch": {"commands": commands}})


## Ends a game that has a victory, unless it has ended already.
## [br][param sides]: The sides that have won. With none, it is a draw.
func declare_winner(sides: Array = []) -> bool:
	return command({"declare_winner": {"sides": _unless_empty(sides)}}) != {}


## Starts to record a replay, in place of any so far. The question [code]replay[/code] gives its
## page. It changes no hash, and a load starts it afresh.
## [br][param title]: The page's title.
## [br][param keep]: How much of the latest host time it keeps. By default, an hour.
func start_replay(title: String = "", keep: float = NAN) -> bool:
	return command({"start_replay": {"title": _unless_empty(title), "keep": _unless_empty(keep)}}) != {}


## Stops recording a replay, and frees its memory.
func stop_replay() -> bool:
	return command({"stop_replay": {}}) != {}


## The clocks, and how many there are and have been.
## [br]Result: It has [code]seed[/code], [code]time[/code], [code]host_time[/code],
## [code]calendar[/code], [code]time_of_day[/code], [code]is_night[/code], [code]time_owed[/code],
## [code]groups[/code], [code]real_groups[/code], [code]members[/code],
## [code]members_created[/code], [code]members_dead[/code], [code]members_removed[/code],
## [code]totals[/code].
func get_summary() -> Dictionary:
	return ask({"summary": {}}, {})


## A hash of all state, as sixteen hexadecimal digits.
func get_state_hash() -> String:
	return ask({"state_hash": {}}, "")


## Work done and work waiting, the behaviours' included.
## [br]Result: It has [code]runtime[/code], [code]behaviours[/code].
func get_counters() -> Dictionary:
	return ask({"counters": {}}, {})


## The settings whose keys begin with [code]prefix[/code].
## [br]Result: Each has [code]key[/code], [code]value[/code], [code]description[/code],
## [code]unit[/code], [code]least[/code], [code]greatest[/code], [code]is_live[/code].
func get_settings(prefix: String = "") -> Array:
	return ask({"settings": {"prefix": _unless_empty(prefix)}}, [])


## The section that the host has attached to saves under a name, if any.
## [br]Result: It has [code]version[/code], [code]data[/code]. It may be null.
func get_attachment(name: String) -> Variant:
	return ask({"attachment": {"name": name}}, null)


## The names of those sections.
func get_attachments() -> Array:
	return ask({"attachments": {}}, [])


## How the game ended, if it has a victory and has ended.
## [br]Result: It has [code]winners[/code], [code]reason[/code], [code]time[/code]. It may be null.
func get_victory() -> Variant:
	return ask({"victory": {}}, null)


## A number from 0 to 1 that follows from the seed, the world's time, a [code]purpose[/code] and a
## [code]subject[/code] such as an id. Scripts use it in place of their own random numbers.
func roll(purpose: String, subject: int = 0) -> float:
	return ask({"roll": {"purpose": purpose, "subject": subject}}, NAN)


## The page of the replay that [code]start_replay[/code] began, as HTML. Recording goes on.
func get_replay() -> String:
	return ask({"replay": {}}, "")


## The maps.
## [br]Result: Each has [code]id[/code], [code]name[/code], [code]width[/code], [code]height[/code].
func get_maps() -> Array:
	return ask({"maps": {}}, [])


## The sides, with their strengths and relations.
## [br]Result: Each has [code]name[/code], [code]groups[/code], [code]members[/code],
## [code]enemies[/code], [code]friends[/code], [code]relations[/code].
func get_sides() -> Array:
	return ask({"sides": {}}, [])


## The factions. Each side is one too.
## [br]Result: Each has [code]name[/code], [code]side[/code], [code]boats[/code],
## [code]civilian[/code], [code]unit[/code].
func get_factions() -> Array:
	return ask({"factions": {}}, [])


## The classes of member.
## [br]Result: Each has [code]name[/code], [code]unit[/code], [code]speed[/code], [code]mode[/code],
## [code]rank[/code], [code]kit[/code], [code]ammunition[/code], [code]magazine[/code],
## [code]capacity[/code], [code]price[/code].
func get_classes() -> Array:
	return ask({"classes": {}}, [])


## The kinds of vehicle.
## [br]Result: Each has [code]name[/code], [code]unit[/code], [code]force[/code], [code]mode[/code],
## [code]speed[/code], [code]seats[/code], [code]crew[/code], [code]range[/code],
## [code]ammunition[/code], [code]pylons[/code], [code]altitude[/code], [code]anti_air[/code],
## [code]drone[/code], [code]capacity[/code], [code]price[/code], [code]least_speed[/code],
## [code]ordnance[/code], [code]bases[/code].
func get_vehicle_kinds() -> Array:
	return ask({"vehicle_kinds": {}}, [])


## The templates of groups.
## [br]Result: Each has [code]name[/code], [code]members[/code], [code]vehicles[/code],
## [code]meeting_range[/code], [code]stance[/code], [code]sight[/code], [code]price[/code].
func get_templates() -> Array:
	return ask({"templates": {}}, [])


## One group.
## [br]Result: It has [code]id[/code], [code]key[/code], [code]template[/code], [code]side[/code],
## [code]faction[/code], [code]role[/code], [code]force[/code], [code]mode[/code],
## [code]stance[/code], [code]pose[/code], [code]velocity[/code], [code]speed[/code],
## [code]activity[/code], [code]stage[/code], [code]is_real[/code], [code]is_engaged[/code],
## [code]is_airborne[/code], [code]can_act[/code], [code]leader[/code], [code]members[/code],
## [code]vehicles[/code], [code]carrier[/code], [code]passengers[/code], [code]orders[/code],
## [code]diversion[/code], [code]goal[/code], [code]waypoints[/code], [code]nearest_enemy[/code],
## [code]controller[/code], [code]lease_ends[/code], [code]truce_ends[/code], [code]thirst[/code].
func get_group(group: int) -> Dictionary:
	return ask({"group": {"group": group}}, {})


## The groups that pass every test that is given, by id. [code]near[/code] and [code]radius[/code]
## go together, and with them the nearest come first.
## [br][param force]: It is one of [code]infantry[/code], [code]motorised[/code],
## [code]armour[/code], [code]artillery[/code], [code]naval[/code], [code]air[/code],
## [code]static[/code].
func list_groups(side: String = "", faction: String = "", force: String = "", role: String = "", real: Variant = null, near: Variant = null, radius: float = NAN) -> Array:
	return ask({"groups": {"side": _unless_empty(side), "faction": _unless_empty(faction), "force": _unless_empty(force), "role": _unless_empty(role), "real": real, "near": near, "radius": _unless_empty(radius)}}, [])


## One member.
## [br]Result: It has [code]id[/code], [code]key[/code], [code]group[/code], [code]class[/code],
## [code]rank[/code], [code]kit[/code], [code]health[/code], [code]ammunition[/code],
## [code]is_essential[/code], [code]pose[/code], [code]aboard[/code], [code]incarnation[/code].
func get_member(member: int) -> Dictionary:
	return ask({"member": {"member": member}}, {})


## One vehicle.
## [br]Result: It has [code]id[/code], [code]key[/code], [code]kind[/code], [code]group[/code],
## [code]side[/code], [code]pose[/code], [code]seats[/code], [code]fuel[/code], [code]damage[/code],
## [code]ammunition[/code], [code]pylons[/code], [code]is_locked[/code], [code]is_airborne[/code],
## [code]incarnation[/code].
func get_vehicle(vehicle: int) -> Dictionary:
	return ask({"vehicle": {"vehicle": vehicle}}, {})


## Every vehicle, or those within [code]radius[/code] metres of [code]near[/code].
func get_vehicles(near: Variant = null, radius: float = NAN) -> Array:
	return ask({"vehicles": {"near": near, "radius": _unless_empty(radius)}}, [])


## One player.
## [br]Result: It has [code]id[/code], [code]name[/code], [code]side[/code], [code]is_online[/code],
## [code]is_dead[/code], [code]place[/code], [code]aboard[/code], [code]standings[/code].
func get_player(player: int) -> Dictionary:
	return ask({"player": {"player": player}}, {})


## Every player who has ever joined.
## [br]Result: Each has [code]id[/code], [code]name[/code], [code]side[/code],
## [code]is_online[/code], [code]is_dead[/code], [code]place[/code], [code]aboard[/code],
## [code]standings[/code].
func get_players() -> Array:
	return ask({"players": {}}, [])


## The observers.
## [br]Result: Each has [code]id[/code], [code]player[/code], [code]kind[/code], [code]pose[/code],
## [code]velocity[/code], [code]aboard[/code].
func get_observers() -> Array:
	return ask({"observers": {}}, [])


## Why a group is where it is, and in the state that it is in.
## [br]Result: It has [code]text[/code], [code]facts[/code].
func explain(group: int) -> Dictionary:
	return ask({"explain": {"group": group}}, {})


## What a behaviour has dressed a member in, if any has.
## [br]Result: It has [code]class[/code], [code]attachments[/code], [code]loot[/code]. It may be
## null.
func get_outfit(member: int) -> Variant:
	return ask({"outfit": {"member": member}}, null)


## The key of something, if it has one.
## [br]Result: It may be null.
func get_key(entity: Variant) -> Variant:
	return ask({"key": {"entity": entity}}, null)


## Whatever has a key, if anything does.
## [br]Result: It may be null.
func find(key: String) -> Variant:
	return ask({"find": {"key": key}}, null)


## The host's bytes on something.
func get_data(entity: Variant) -> PackedByteArray:
	return ask({"data": {"entity": entity}}, PackedByteArray())


## The goods that something holds. It may be a corpse or a wreck.
func get_goods(holder: Variant) -> Dictionary:
	return ask({"goods": {"holder": holder}}, {})


## The totals of each good.
func get_goods_totals() -> Dictionary:
	return ask({"goods_totals": {}}, {})


## What one of a good weighs, in kilograms.
func get_weight(good: String) -> float:
	return ask({"weight": {"good": good}}, NAN)


## What a new group of a template costs.
func get_price(template: String) -> int:
	return ask({"price": {"template": template}}, 0)


## What a site earns, makes, uses up and wants, and its condition.
## [br]Result: It has [code]economy[/code], [code]condition[/code], [code]is_short[/code].
func get_economy(site: int) -> Dictionary:
	return ask({"economy": {"site": site}}, {})


## How many people a site has, and what they think of each side.
## [br]Result: It has [code]population[/code], [code]drawn[/code], [code]attitudes[/code].
func get_inhabitants(site: int) -> Dictionary:
	return ask({"inhabitants": {"site": site}}, {})


## A group's part in its timetable, if it has one.
## [br]Result: It has [code]timetable[/code], [code]stage[/code], [code]doing[/code],
## [code]goal[/code], [code]home[/code], [code]town[/code]. It may be null.
func get_routine(group: int) -> Variant:
	return ask({"routine": {"group": group}}, null)


## What a site asks and offers for one of each good that it trades in.
## [br]Result: Each has [code]good[/code], [code]stock[/code], [code]usual_stock[/code],
## [code]buying[/code], [code]selling[/code].
func get_prices(site: int) -> Array:
	return ask({"prices": {"site": site}}, [])


## What a market asks and offers for so many of a good.
## [br]Result: It has [code]buying[/code], [code]selling[/code].
func get_quote(site: int, good: String, count: int) -> Dictionary:
	return ask({"quote": {"site": site, "good": good, "count": count}}, {})


## What a group carries, and its room for goods and passengers.
## [br]Result: It has [code]goods[/code], [code]capacity[/code], [code]free_seats[/code],
## [code]fuel_range[/code].
func get_cargo(group: int) -> Dictionary:
	return ask({"cargo": {"group": group}}, {})


## How many more of a good a group can load.
func get_room_for(group: int, good: String) -> int:
	return ask({"room_for": {"group": group, "good": good}}, 0)


## Every corpse and wreck that has goods, or those within [code]radius[/code] metres of
## [code]near[/code].
## [br]Result: Each has [code]holder[/code], [code]at[/code], [code]until[/code].
func get_loot(near: Variant = null, radius: float = NAN) -> Array:
	return ask({"loot": {"near": near, "radius": _unless_empty(radius)}}, [])


## The corpses and wrecks that virtual fights have left, or those within [code]radius[/code] metres
## of [code]near[/code].
## [br]Result: Each has [code]body[/code], [code]class[/code], [code]side[/code], [code]at[/code],
## [code]until[/code].
func get_remains(near: Variant = null, radius: float = NAN) -> Array:
	return ask({"remains": {"near": near, "radius": _unless_empty(radius)}}, [])


## Every virtual fight, oldest first.
## [br]Result: Each has [code]id[/code], [code]at[/code], [code]started[/code], [code]groups[/code],
## [code]firing[/code].
func get_fights() -> Array:
	return ask({"fights": {}}, [])


## How a fight between some groups would go, unless either party has nobody who can fight.
## [br]Result: It has [code]win[/code], [code]loss[/code], [code]our_losses[/code],
## [code]their_losses[/code], [code]duration[/code]. It may be null.
func get_forecast(ours: Array, theirs: Array) -> Variant:
	return ask({"forecast": {"ours": ours, "theirs": theirs}}, null)


## What a side knows of a group or a player. This question and the seven after it are errors unless
## the side keeps contacts.
## [br]Result: It has [code]contact[/code], [code]radius[/code], [code]confidence[/code],
## [code]is_current[/code]. It may be null.
func get_contact(side: String, target: Variant) -> Variant:
	return ask({"contact": {"side": side, "target": target}}, null)


## A side's contacts, or those within [code]radius[/code] metres of [code]near[/code], the nearest
## first.
## [br]Result: Each has [code]contact[/code], [code]radius[/code], [code]confidence[/code],
## [code]is_current[/code].
func get_contacts(side: String, near: Variant = null, radius: float = NAN) -> Array:
	return ask({"contacts": {"side": side, "near": near, "radius": _unless_empty(radius)}}, [])


## The threat that a side believes to be at a place. 1 is about one squad on the spot.
func get_threat(side: String, at: Variant) -> float:
	return ask({"threat": {"side": side, "at": at}}, NAN)


## The same along straight lines through some places.
## [br]Result: It has [code]peak[/code], [code]worst[/code], [code]exposure[/code].
func get_threat_along(side: String, route: Array) -> Dictionary:
	return ask({"threat_along": {"side": side, "route": route}}, {})


## Who a side believes controls a place, if anyone does.
## [br]Result: It may be null.
func get_control(side: String, at: Variant) -> Variant:
	return ask({"control": {"side": side, "at": at}}, null)


## Where on a map a side believes that its ground meets its enemies'.
## [br]Result: Each has [code]from[/code], [code]to[/code].
func get_front_line(side: String, map: int = 0) -> Array:
	return ask({"front_line": {"side": side, "map": _unless_empty(map)}}, [])


## Who a side believes holds each site.
## [br]Result: Each has [code]site[/code], [code]owner[/code].
func get_known_sites(side: String) -> Array:
	return ask({"known_sites": {"side": side}}, [])


## How a fight of a side's groups against some of its contacts would go, by what was seen of those.
## [br]Result: It has [code]win[/code], [code]loss[/code], [code]our_losses[/code],
## [code]their_losses[/code], [code]duration[/code]. It may be null.
func get_forecast_against(side: String, ours: Array, theirs: Array) -> Variant:
	return ask({"forecast_against": {"side": side, "ours": ours, "theirs": theirs}}, null)


## What a group has to shell or strike with, and how soon it could hit a place.
## [br]Result: It has [code]shots_left[/code], [code]most_shots[/code], [code]base[/code],
## [code]least_speed[/code], [code]time_to_hit[/code], [code]cannot_hit[/code].
func get_ordnance(group: int, at: Variant = null) -> Dictionary:
	return ask({"ordnance": {"group": group, "at": at}}, {})


## The names of the commanders.
func get_commanders() -> Array:
	return ask({"commanders": {}}, [])


## What the commander of a name is doing, on what belief, and the missions that it offers.
## [br]Result: It has [code]commander[/code], [code]side[/code], [code]style[/code],
## [code]groups[/code], [code]strength[/code], [code]spare[/code], [code]sites[/code],
## [code]operations[/code], [code]missions[/code], [code]text[/code].
func get_plan(commander: String) -> Dictionary:
	return ask({"plan": {"commander": commander}}, {})


## One job, until it has ended.
## [br]Result: It has [code]id[/code], [code]side[/code], [code]at[/code], [code]work[/code],
## [code]asked_by[/code], [code]priority[/code], [code]posted_by[/code], [code]posted_at[/code],
## [code]answer_within[/code], [code]lapses_at[/code], [code]deadline[/code], [code]stage[/code],
## [code]taken_by[/code], [code]answerers[/code], [code]expected[/code], [code]done[/code],
## [code]reason[/code]. It may be null.
func get_job(job: int) -> Variant:
	return ask({"job": {"job": job}}, null)


## The jobs on the board, or those of one side.
## [br]Result: Each has [code]id[/code], [code]side[/code], [code]at[/code], [code]work[/code],
## [code]asked_by[/code], [code]priority[/code], [code]posted_by[/code], [code]posted_at[/code],
## [code]answer_within[/code], [code]lapses_at[/code], [code]deadline[/code], [code]stage[/code],
## [code]taken_by[/code], [code]answerers[/code], [code]expected[/code], [code]done[/code],
## [code]reason[/code].
func get_jobs(side: String = "") -> Array:
	return ask({"jobs": {"side": _unless_empty(side)}}, [])


## One site.
## [br]Result: It has [code]id[/code], [code]name[/code], [code]key[/code], [code]kind[/code],
## [code]at[/code], [code]radius[/code], [code]owner[/code], [code]owned_since[/code],
## [code]stock[/code].
func get_site(site: int) -> Dictionary:
	return ask({"site": {"site": site}}, {})


## The sites that pass every test that is given. With [code]near[/code] and [code]radius[/code] the
## nearest come first.
## [br]Result: Each has [code]id[/code], [code]name[/code], [code]key[/code], [code]kind[/code],
## [code]at[/code], [code]radius[/code], [code]owner[/code], [code]owned_since[/code],
## [code]stock[/code].
func get_sites(owner: String = "", near: Variant = null, radius: float = NAN) -> Array:
	return ask({"sites": {"owner": _unless_empty(owner), "near": near, "radius": _unless_empty(radius)}}, [])


## The zones.
## [br]Result: Each has [code]id[/code], [code]zone[/code].
func get_zones() -> Array:
	return ask({"zones": {}}, [])


## Whether a zone forbids something to a side at a place.
## [br][param ban]: It is one of [code]fighting[/code], [code]spawning[/code], [code]entry[/code].
func forbids(ban: String, side: String, at: Variant) -> bool:
	return ask({"forbids": {"ban": ban, "side": side, "at": at}}, false)


## The gates.
## [br]Result: Each has [code]from[/code], [code]to[/code], [code]time[/code], [code]modes[/code],
## [code]one_way[/code].
func get_gates() -> Array:
	return ask({"gates": {}}, [])


## The ambient spawn points.
## [br]Result: Each has [code]key[/code], [code]at[/code], [code]is_spent[/code].
func get_spawn_points() -> Array:
	return ask({"spawn_points": {}}, [])


## The kill boxes.
## [br]Result: Each has [code]key[/code], [code]kill_box[/code].
func get_kill_boxes() -> Array:
	return ask({"kill_boxes": {}}, [])


## What the ground is like at a place, unless that is on no map with terrain.
## [br]Result: It has [code]height[/code], [code]slope[/code], [code]depth[/code],
## [code]is_wooded[/code], [code]is_built_up[/code], [code]is_road[/code]. It may be null.
func get_ground(at: Variant) -> Variant:
	return ask({"ground": {"at": at}}, null)


## How each species of wildlife is doing.
## [br]Result: Each has [code]species[/code], [code]herds[/code], [code]animals[/code],
## [code]condition[/code], [code]born[/code], [code]immigrated[/code], [code]starved[/code],
## [code]died_of_age[/code], [code]preyed_on[/code], [code]killed[/code].
func get_populations() -> Array:
	return ask({"populations": {}}, [])


## The forage at a place, and within a radius of it.
## [br]Result: It has [code]grass[/code], [code]browse[/code].
func get_forage(at: Variant, radius: float = NAN) -> Dictionary:
	return ask({"forage": {"at": at, "radius": _unless_empty(radius)}}, {})


## The edits to the ground that are in force.
## [br]Result: Each has [code]map[/code], [code]change[/code], [code]shape[/code],
## [code]height[/code].
func get_terrain_edits() -> Array:
	return ask({"terrain_edits": {}}, [])


## The nearest place within [code]radius[/code] metres where a way of moving can stand and nothing
## is blocked.
## [br]Result: It may be null.
func get_standing_near(at: Variant, mode: String = "", radius: float = NAN) -> Variant:
	return ask({"standing_near": {"at": at, "mode": _unless_empty(mode), "radius": _unless_empty(radius)}}, null)


## Whether a group has a way to the very place.
func can_reach(group: int, to: Variant) -> bool:
	return ask({"can_reach": {"group": group, "to": to}}, false)


## Whether nothing hides two poses from each other. Each height is that of the eye or the target.
func get_line_of_sight(from: Variant, to: Variant) -> bool:
	return ask({"line_of_sight": {"from": from, "to": to}}, false)


## A route, planned at once. It is that of a [code]group[/code], from where that is unless
## [code]from[/code] says, or of anyone with a [code]mode[/code] of moving.
## [br]Result: It has [code]outcome[/code], [code]metres[/code], [code]time[/code],
## [code]waypoints[/code].
func get_route(to: Variant, from: Variant = null, group: int = 0, mode: String = "", has_boat: bool = false) -> Dictionary:
	return ask({"route": {"to": to, "from": from, "group": _unless_empty(group), "mode": _unless_empty(mode), "has_boat": has_boat}}, {})


## One layer of a map as plain shapes, or the part of it within [code]radius[/code] metres of
## [code]near[/code]. With a [code]side[/code] it has only what that side knows.
## [br][param layer]: It is one of [code]groups[/code], [code]spawn-rings[/code],
## [code]release-rings[/code], [code]routes[/code], [code]fights[/code], [code]sites[/code],
## [code]hordes[/code], [code]danger[/code], [code]contacts[/code], [code]front[/code],
## [code]control[/code].
## [br]Result: It has [code]map[/code], [code]marks[/code].
func get_overlay(layer: String, map: int = 0, near: Variant = null, radius: float = NAN, side: String = "") -> Dictionary:
	return ask({"overlay": {"layer": layer, "map": _unless_empty(map), "near": near, "radius": _unless_empty(radius), "side": _unless_empty(side)}}, {})


## The cells that slow a way of moving, as such a layer. A mark's weight is the share of speed lost.
## [br]Result: It has [code]map[/code], [code]marks[/code].
func get_route_grid(mode: String = "", map: int = 0, near: Variant = null, radius: float = NAN) -> Dictionary:
	return ask({"route_grid": {"mode": _unless_empty(mode), "map": _unless_empty(map), "near": near, "radius": _unless_empty(radius)}}, {})


## The hordes.
## [br]Result: Each has [code]id[/code], [code]location[/code], [code]area[/code],
## [code]size[/code], [code]members[/code], [code]phase[/code], [code]is_roaming[/code].
func get_hordes() -> Array:
	return ask({"hordes": {}}, [])


## The towns and supply caches of the outbreak, if it is on.
## [br]Result: It has [code]towns[/code], [code]caches[/code]. It may be null.
func get_outbreak() -> Variant:
	return ask({"outbreak": {}}, null)
