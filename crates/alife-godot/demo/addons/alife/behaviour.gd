class_name AlifeBehaviour
extends Node
## A behaviour in GDScript. Extend this, override [method _turn], and put the node under a world.
##
## It acts at the same ticks in every run and in a skip, and its state is in the save. The node's
## name is the behaviour's, and must not change once there are saves.

## It has a turn after each tick with one of these events. Each is a name, or a pattern such as
## [code]{"arrived": {"group": "mail"}}[/code].
@export var events: Array = []
## It has a turn after so many seconds, again and again. With 0, it does not.
@export var every: float = 0.0
## Whether its times go on while world time stands still. One that claims groups should.
@export var on_host_clock: bool = false
## Whether it may task a group that has orders from the game or the scenario.
@export var overrules_host: bool = false

## The world that it is in.
var world: AlifeWorld

var _is_added: bool = false


func _notification(what: int) -> void:
	if what == NOTIFICATION_ENTER_TREE:
		world = AlifeObservation.world_for(self)
	elif what == NOTIFICATION_READY and not _is_added and world and world.is_running():
		add_to(world)


## The world above it calls this as it starts.
func add_to(started: AlifeWorld) -> void:
	world = started
	_is_added = true
	var definition: Dictionary = {"name": name, "events": events, "on_host_clock": on_host_clock}
	definition.overrules_host = overrules_host
	if every > 0:
		definition.every = every
	world.add_behaviour(definition, _turn)


## Override this. It is also called in the first tick, and after a load. Keep nothing outside
## [member AlifeTurn.state].
func _turn(_given: AlifeTurn) -> void:
	pass
