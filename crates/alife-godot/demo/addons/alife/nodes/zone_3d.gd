@tool
class_name AlifeZone3D
extends Marker3D
## A circle in which something is forbidden.

## Its radius, in the game's units.
@export var radius: float = 300.0:
	set(value):
		radius = value
		gizmo_extents = value
## What it forbids: [code]fighting[/code], [code]spawning[/code] or [code]entry[/code].
@export var bans: PackedStringArray = ["fighting"]
## The sides that it binds. With none, it binds all.
@export var sides: PackedStringArray = []

var _is_added: bool = false


func _ready() -> void:
	if not _is_added:
		AlifeLayout.warn_if_late(self)


## The [AlifeWorld] above it calls this as it starts.
func add_to_scenario(layout: AlifeLayout) -> void:
	_is_added = true
	var at: Array[float] = layout.point(global_position)
	layout.add("zone", {"at": at, "radius": layout.metres(radius), "bans": bans, "sides": sides})
