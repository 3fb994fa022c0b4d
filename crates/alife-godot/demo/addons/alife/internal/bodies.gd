extends RefCounted
## Keeps a scene for each real member and vehicle. A member's key is its id, and a vehicle's is the
## negative of its id.

const PlainBody = preload("plain_body.gd")
## No request tells of these.
const EVENTS: Array[String] = ["killed", "vehicle_gone", "rose", "transferred", "reseated", "changed"]

var _world: AlifeWorld
var _native: AlifeNative
var _members: Dictionary[int, AlifeBody] = {}
var _vehicles: Dictionary[int, AlifeBody] = {}
var _last_reports: Array[Dictionary] = []
## What the last frame found of each group that has a body.
var _steering: Dictionary[int, Array] = {}
var _needs_refresh: bool = false


func _init(world: AlifeWorld, native: AlifeNative) -> void:
	_world = world
	_native = native


func find(entity: Dictionary) -> AlifeBody:
	return _of(_key(entity))


func all() -> Array[AlifeBody]:
	var bodies: Array[AlifeBody] = []
	bodies.assign(_members.values() + _vehicles.values())
	return bodies


func clear() -> void:
	_last_reports.clear()
	for key: int in _members.keys() + _vehicles.keys():
		_remove(_of(key))


## This is for a world that is being freed. The game may have moved some scenes out from under it.
func free_scenes() -> void:
	for body: Variant in _members.values() + _vehicles.values():
		if is_instance_valid(body):
			body.detach()


## Members come first, so that one who jumps out as the vehicle blows up lives.
func report() -> void:
	for body: AlifeBody in _members.values():
		body.report(_native)
	for body: AlifeBody in _vehicles.values():
		body.report(_native)
	for last: Dictionary in _last_reports:
		AlifeBody.send(_native, last)
	_last_reports.clear()


func carry_out_requests() -> void:
	var polled: Variant = _native.poll_request()
	while polled != null:
		var named: Dictionary = polled
		var kind: String = named.keys()[0]
		var request: Dictionary = named[kind]
		var answer: String = _carry_out(kind, request)
		# This is refused, harmlessly, if the game's listener has already answered.
		if request.has("ticket"):
			_native.command({"answer": {"ticket": request.ticket, "answer": answer}}, "")
		polled = _native.poll_request()


func take_event(kind: String, event: Variant) -> void:
	match kind:
		"killed":
			_die(_of(_key({"member": event.member})))
		"vehicle_gone" when event.fate == "destroyed":
			_die(_of(_key({"vehicle": event.vehicle})))
		"rose":
			_remove(_of(_key(event.victim)))
		"transferred":
			_needs_refresh = _needs_refresh or _members.has(event.member)
		"reseated":
			_needs_refresh = _needs_refresh or _vehicles.has(-event.vehicle)
		"changed":
			_needs_refresh = _needs_refresh or _steering.has(event.entity.get("group", -1))


## Vehicles come first, so that their riders do not lag behind.
func walk(seconds: float) -> void:
	if _needs_refresh:
		_needs_refresh = false
		for key: int in _vehicles.keys() + _members.keys():
			_update(key)
	_steering.clear()
	for body: AlifeBody in _vehicles.values() + _members.values():
		if not _steering.has(body.group):
			_steering[body.group] = _native.steering(body.group)
		body.follow(_native, _steering[body.group], seconds)


static func _key(entity: Variant) -> int:
	var named: Dictionary = entity
	return named.get("member", 0) - named.get("vehicle", 0)


func _table(key: int) -> Dictionary[int, AlifeBody]:
	return _members if key > 0 else _vehicles


func _of(key: int) -> AlifeBody:
	return _table(key).get(key)


## Gives the answer.
func _carry_out(kind: String, request: Dictionary) -> String:
	var key: int = _key(request.get("body", {}))
	match kind:
		"spawn":
			_remove(_of(key))
			return "done" if _spawn(key, request) else "failed"
		"remove":
			if _of(key) and _of(key).incarnation == request.incarnation:
				_of(key).report(_native)
				_remove(_of(key))
		"update":
			_update(key)
		"follow":
			pass
		_:
			_world.requested.emit(kind, request)
	return "done"


func _spawn(key: int, request: Dictionary) -> bool:
	var found: Variant = _native.body_state(key)
	if found == null or found.incarnation != request.incarnation:
		return false
	var state: Dictionary = found
	var scene: PackedScene = _world.scenes.get(state.kind, _world.default_scene)
	var root: Node = scene.instantiate() if scene else PlainBody.make(_world, key < 0, str(state.side))
	if not root.is_class("Node2D" if _world.is_2d else "Node3D"):
		push_error("alife: the scene for `%s` has a %s as its root" % [state.kind, root.get_class()])
		root.free()
		return false
	var body: AlifeBody = AlifeBody.of(root)
	if body == null:
		body = AlifeBody.new()
		root.add_child(body)
	var aboard: int = state.aboard
	body.attach(key, root, request, _native.steering(state.group as int))
	body.take(state, _of(aboard))
	body.deleted.connect(_on_deleted.bind(key))
	_table(key)[key] = body
	_world.add_child(root)
	_world.body_spawned.emit(body)
	return true


func _update(key: int) -> void:
	var found: Variant = _native.body_state(key)
	if found == null or found.incarnation == 0:
		return
	var state: Dictionary = found
	var aboard: int = state.aboard
	if _of(key):
		_of(key).take(state, _of(aboard))
	elif state.health > 0 and not _was_just_freed(key):
		# An essential member outlives a game that frees its dead, and needs a scene when it gets up.
		_spawn(key, state)


func _was_just_freed(key: int) -> bool:
	return _last_reports.any(func(last: Dictionary) -> bool: return _key(last.body) == key)


func _die(body: AlifeBody) -> void:
	if body:
		body.die()


func _remove(body: AlifeBody) -> void:
	if body:
		var key: int = _key(body.entity)
		_table(key).erase(key)
		body.detach()
		_world.body_removed.emit(body)


func _on_deleted(last: Dictionary, key: int) -> void:
	_table(key).erase(key)
	# A wreck kills those aboard, even if they were freed along with it.
	if key < 0:
		_last_reports.push_front(last)
	else:
		_last_reports.push_back(last)
