# Generated: UPDATE_DOCS=1 cargo test -p alife-protocol --test generated
@tool
class_name AlifeSite2D
extends Marker2D
## A place that sides fight over. The node's name is the site's.

## Its radius, in the game's units.
@export var radius: float = 150.0:
	set(value):
		radius = value
		gizmo_extents = value
## The side that holds it at the start.
@export var held_by: String = ""
## What it is, in the game's words.
@export var kind: String = "town"
## Any other keys that a scenario gives one, such as [code]stock[/code].
@export var more: Dictionary[String, Variant] = {}

var _is_added: bool = false


func _ready() -> void:
	if not _is_added:
		AlifeLayout.warn_if_late(self)


## The [AlifeWorld] above it calls this as it starts.
func add_to_scenario(layout: AlifeLayout) -> void:
	_is_added = true
	var entry: Dictionary = {"name": str(name), "owner": held_by, "kind": kind}
	entry.at = layout.point(global_position)
	entry.radius = layout.metres(radius)
	layout.add("site", entry.merged(more))
