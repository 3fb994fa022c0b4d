class_name AlifeBody
extends Node
## A member or a vehicle that is real. It is a child of its scene's root, whose transform is reported.
##
## The world adds one to a scene that has none. Freeing the scene kills the body if its health is 0,
## and otherwise takes it out of the world for good.

## The world has written it off. The remains are the game's to free.
signal died
## The world may have changed its health, supplies, side, group or seat.
signal changed
## The game is freeing it. The world listens to this.
signal deleted(last_report: Dictionary)

## Whether it moves the scene's root along its route, and with its vehicle. Turn this off to move a
## character yourself, towards [member goal] or as the [member agent] says.
@export var moves_itself: bool = true
## The [NavigationAgent3D] or [NavigationAgent2D] that is given its goal and its speed. With none, it
## is the first in the scene.
@export var agent: Node

## What the world calls it, such as [code]{"member": 7}[/code].
var entity: Dictionary = {}
## Which appearance of it this is.
var incarnation: int = 0
## Its class, or its kind of vehicle.
var kind: String = ""
## The name of its side.
var side: String = ""
## The id of its group, or 0.
var group: int = 0
## Whether it has never been spawned before.
var is_first_spawn: bool = false
## Whether the world has written it off.
var is_dead: bool = false
## Where to head for now, or null. It is as far from the group's next waypoint as the body spawned
## from its leader.
var goal: Variant = null
## Its group's speed on the best ground, in the game's units a second.
var speed: float = 0.0
## A member's health, or what is left of a vehicle's hull, from 0, which is death, to 1.
var health: float = 1.0:
	set(value):
		health = clampf(value, 0, 1)
		_changes.health = health
## The rounds that it carries.
var ammunition: int = 0:
	set(value):
		ammunition = clampi(value, 0, 65535)
		_changes.ammunition = ammunition
## How full a vehicle's tank is, from 0 to 1.
var fuel: float = 0.0:
	set(value):
		fuel = clampf(value, 0, 1)
		if _key < 0:
			_changes.fuel = fuel
## The vehicle that a member is in.
var aboard: AlifeBody:
	set(value):
		aboard = value
		_changes.seat = {"aboard": value.entity.get("vehicle")} as Variant if value else "afoot"
		_reported = null

var _key: int = 0
var _root: Node
var _changes: Dictionary = {}
var _reported: Variant = null
var _post: Variant = null
var _is_off_map: bool = false


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		_delete()


## The body of a scene, or null.
static func of(root: Node) -> AlifeBody:
	for child: Node in root.get_children():
		if child is AlifeBody:
			return child
	return null


## The world calls this to send a report. Damage counts even if its attacker is unknown.
static func send(native: AlifeNative, given: Dictionary) -> void:
	native.command({"report": given}, "")
	var cause: String = native.get_error()
	if cause and given.get("attacker") != null:
		native.command({"report": given.merged({"attacker": null}, true)}, "")
	# A body that the world has lost is no fault of the game's, and neither is an attacker that it has.
	var key: int = given.body.get("member", 0) - given.body.get("vehicle", 0)
	if cause and (given.get("attacker") is String or native.body_state(key) != null):
		push_warning("alife: %s: %s" % [given.body, cause])


## Takes so much off its health. The attacker is a body, a player's name, or any entity.
func hurt(damage: float, attacker: Variant = null) -> void:
	health -= damage
	_changes.attacker = attacker.entity if attacker is AlifeBody else attacker


## The world calls this before the scene enters the tree.
func attach(key: int, root: Node, request: Dictionary, steering: Array) -> void:
	_key = key
	_root = root
	entity = {"member": key} if key > 0 else {"vehicle": -key}
	incarnation = request.incarnation
	is_first_spawn = request.get("first", false)
	_place(request.pose)
	_post = request.pose.origin - (steering[3] if steering else request.pose.origin)
	for type: String in ["NavigationAgent3D", "NavigationAgent2D"]:
		for found: Node in root.find_children("*", type, true, false):
			agent = agent if agent else found


## The world calls this to free the scene without that being reported.
func detach() -> void:
	_key = 0
	_root.queue_free()


## The world calls this with what it has of the body. What the game has just changed stays.
func take(state: Dictionary, vehicle: AlifeBody) -> void:
	var unreported: Dictionary = _changes.duplicate()
	kind = state.kind
	side = state.side
	group = state.group
	for supply: String in ["health", "ammunition", "fuel"]:
		set(supply, unreported.get(supply, state[supply]))
	if not unreported.has("seat") and aboard != vehicle:
		aboard = vehicle
		# A game that does not move passengers may have left this one where it got in.
		if vehicle == null:
			_place(state.pose)
	_changes = unreported
	changed.emit()


## The world calls this when it has written the body off.
func die() -> void:
	is_dead = true
	health = 0
	goal = null
	died.emit()


## The world calls this in each frame. A move is a report of its own, since a body that has fallen
## off the map must still be able to die.
func report(native: AlifeNative) -> void:
	if _root.is_queued_for_deletion():
		_delete()
	if _key == 0 or is_dead or not _root.is_inside_tree():
		return
	var pose: Variant = _root.get(&"global_transform")
	if _changes.has("seat"):
		send(native, {"body": entity, "incarnation": incarnation, "seat": _changes.seat})
		_changes.erase("seat")
	if pose != _reported:
		_reported = pose
		var is_refused: bool = native.report_pose(_key, incarnation, pose) == null
		if is_refused and not _is_off_map:
			push_warning("alife: %s: %s" % [entity, native.get_error()])
		_is_off_map = is_refused
	if _changes:
		send(native, _as_report())
		_changes = {}


## The world calls this in each frame with the group's next waypoint, speed and leading body.
func follow(native: AlifeNative, steering: Array, seconds: float) -> void:
	if not _root.is_inside_tree():
		return
	var next: Variant = steering[0] if steering and health > 0 and aboard == null else null
	if next != null and steering[2] != _key:
		next += _post
	speed = steering[1] if steering else 0.0
	if next != goal:
		goal = next
		# A goal on another map is the far end of a gate.
		if moves_itself and goal != null and not native.are_on_one_map(_root.get(&"global_position"), goal):
			_root.set(&"global_position", goal)
		if agent:
			agent.set(&"max_speed", speed)
			agent.set(&"target_position", _root.get(&"global_position") if goal == null else goal)
	if moves_itself and aboard and aboard.is_inside_tree():
		_root.set(&"global_transform", aboard.get_parent().get(&"global_transform"))
	elif moves_itself and goal != null:
		_step(native, seconds)


func _step(native: AlifeNative, seconds: float) -> void:
	var ahead: Variant = goal
	var is_on_mesh: bool = false
	# Where there is no navigation mesh, or it ends short of the goal, the way is straight.
	if agent:
		var on_mesh: Variant = agent.call(&"get_next_path_position")
		if agent.call(&"get_current_navigation_path") and agent.call(&"is_target_reachable"):
			is_on_mesh = not agent.call(&"is_navigation_finished")
			ahead = on_mesh if is_on_mesh else goal
	if _root is Node2D:
		var flat: Node2D = _root
		var point: Vector2 = ahead
		if not flat.global_position.is_equal_approx(point):
			flat.look_at(point)
		flat.global_position = flat.global_position.move_toward(point, speed * seconds)
		return
	var solid: Node3D = _root
	var position: Vector3 = ahead
	var offset: Vector3 = position - solid.global_position
	offset.y = offset.y if is_on_mesh else 0.0
	if absf(offset.x) + absf(offset.z) > 0.01:
		solid.global_rotation.y = atan2(-offset.x, -offset.z)
	var reached: Vector3 = solid.global_position + offset.limit_length(speed * seconds)
	solid.global_position = reached if is_on_mesh else native.follow_ground(solid.global_position, reached)


## The scene keeps its own scale. The world is a plain node, so its children's transforms are global.
func _place(pose: Variant) -> void:
	var scale: Variant = _root.get(&"scale")
	_root.set(&"global_transform" if _root.is_inside_tree() else &"transform", pose)
	_root.set(&"scale", scale)


func _as_report() -> Dictionary:
	return _changes.merged({"body": entity, "incarnation": incarnation})


func _delete() -> void:
	if _key != 0:
		_key = 0
		_changes.end = "killed" if health == 0 else "deleted"
		deleted.emit(_as_report())
