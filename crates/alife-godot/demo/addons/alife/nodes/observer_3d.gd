class_name AlifeObserver3D
extends Node3D
## Groups near this node become real. Make it a child of a player or a camera.

## The world. With none, it is the one above this node, or else the first in the tree.
@export var world: AlifeWorld
## What it is, which decides its radius.
@export_enum(
	"foot", "vehicle", "boat", "helicopter", "plane", "drone", "camera", "controlled", "beacon"
)
var kind: String = "foot"
## The player whom it stands for. With no name, it is only a point of view.
@export var player_name: String = ""
## That player's side.
@export var side: String = ""

## The vehicle that it is in or the member that it controls. A player in a vehicle takes up a seat.
var aboard: AlifeBody
## The id of its player from the first frame on, or 0.
var player: int:
	get:
		return _observation.player

var _observation: AlifeObservation = AlifeObservation.new(self)


func _ready() -> void:
	world = world if world else AlifeObservation.world_for(self)
	if world:
		world.add_observer(_observation)
	else:
		push_error("alife: the observer %s has no AlifeWorld" % name)


func _exit_tree() -> void:
	if is_instance_valid(world):
		world.drop_observer(_observation)
	request_ready()


## Call this after a jump, so that groups may appear right beside it.
func mark_teleported() -> void:
	_observation.has_jumped = true
