@tool
class_name AlifeZone3D
extends AlifeCircle3D
## A circle in which something is forbidden.

## What it forbids: [code]fighting[/code], [code]spawning[/code] or [code]entry[/code].
@export var bans: PackedStringArray = ["fighting"]
## The sides that it binds. With none, it binds all.
@export var sides: PackedStringArray = []


## The [AlifeWorld] above it calls this as it starts.
func add_to_scenario(layout: AlifeLayout) -> void:
	_add_entry(layout, "zone", "at", {"bans": bans, "sides": sides})
