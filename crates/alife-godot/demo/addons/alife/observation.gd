class_name AlifeObservation
extends RefCounted
## What a world has been told of one observer node.

## Velocity is measured over this many seconds, since a node may stand still in some frames.
const INTERVAL: float = 0.25

## The observer's id in the world.
var id: int = 0
## The id of its player, or 0.
var player: int = 0
## Whether it has jumped since the last frame.
var has_jumped: bool = false

var _node: Node
var _is_known: bool = false
var _seat: int = 0
var _measured_from: Variant = null
var _measured_for: float = 0.0
var _velocity: Variant = null
var _last_refusal: bool = false


func _init(node: Node) -> void:
	_node = node


## The world that a node is under, or else the first in its tree.
static func world_for(node: Node) -> AlifeWorld:
	var above: Node = node.get_parent()
	while above and above is not AlifeWorld:
		above = above.get_parent()
	return above if above else node.get_tree().get_first_node_in_group(&"alife_worlds")


## Forgets what the world has been told, as after a load.
func reset() -> void:
	player = 0
	_is_known = false
	_seat = 0
	_measured_from = null
	_node.set(&"aboard", null)


## Says where the node is, who it is and what it is aboard.
func report(world: AlifeWorld, native: AlifeNative, seconds: float) -> void:
	var player_name: String = _node.get(&"player_name")
	var side: String = _node.get(&"side")
	if player == 0 and player_name:
		player = world.join_player(player_name)
		if side:
			world.set_player_side(player, side)
		# A save may have had the player in a seat.
		_seat = -1 if player and world.get_player(player).aboard else 0
	var aboard: Variant = _node.get(&"aboard")
	var entity: Dictionary = aboard.entity if is_instance_valid(aboard) and not aboard.is_dead else {}
	var observer: Dictionary = {"id": id, "kind": _node.get(&"kind"), "velocity": _measure(seconds)}
	observer.pose = _node.get(&"global_transform")
	if player:
		observer.player = player
	if entity:
		observer.aboard = entity
	var is_refused: bool = native.command({"observe": observer}, "") == null
	if is_refused and not _last_refusal:
		push_warning("alife: %s: %s" % [_node.name, native.get_error()])
	_last_refusal = is_refused
	_is_known = _is_known or not is_refused
	if has_jumped and not is_refused:
		has_jumped = not world.observer_teleported(id)
	if player and _seat != entity.get("vehicle", 0) and observer.kind not in ["drone", "camera"]:
		_seat = entity.get("vehicle", 0)
		world.seat_player(player, _seat)


## Takes it out of the world, and its player offline.
func leave(native: AlifeNative) -> void:
	if _is_known:
		native.command({"remove_observer": id}, "")
	if player:
		native.command({"disconnect_player": player}, "")
	reset()


## A velocity is on no map, so it is given as a dictionary and not as a vector.
func _measure(seconds: float) -> Variant:
	var position: Variant = _node.get(&"global_position")
	_measured_for += seconds
	if _measured_from == null or has_jumped:
		_velocity = null
	elif _measured_for < INTERVAL:
		return _velocity
	else:
		var moved: Variant = (position - _measured_from) / _measured_for
		_velocity = {"x": moved.x, "y": moved.y, "z": moved.z if moved is Vector3 else 0.0}
	_measured_from = position
	_measured_for = 0
	return _velocity
