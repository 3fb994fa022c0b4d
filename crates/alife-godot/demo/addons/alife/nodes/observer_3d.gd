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
var _joined: AlifeWorld


func _ready() -> void:
	_join()


func _physics_process(_delta: float) -> void:
	_join()


func _exit_tree() -> void:
	if is_instance_valid(_joined):
		_joined.drop_observer(_observation)
	_joined = null


## Call this after a jump, so that groups may appear right beside it.
func mark_teleported() -> void:
	_observation.has_jumped = true


## A player may come before its world, or outlast it.
func _join() -> void:
	if is_instance_valid(_joined):
		return
	_joined = world if is_instance_valid(world) else AlifeObservation.world_for(self)
	if _joined:
		_observation.reset()
		_joined.add_observer(_observation)
