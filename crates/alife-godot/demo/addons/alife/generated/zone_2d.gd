# Generated: UPDATE_DOCS=1 cargo test -p alife-protocol --test generated
@tool
class_name AlifeZone2D
extends AlifeCircle2D
## A circle in which something is forbidden.

## What it forbids: [code]fighting[/code], [code]spawning[/code] or [code]entry[/code].
@export var bans: PackedStringArray = ["fighting"]
## The sides that it binds. With none, it binds all.
@export var sides: PackedStringArray = []


## The [AlifeWorld] above it calls this as it starts.
func add_to_scenario(layout: AlifeLayout) -> void:
	_add_entry(layout, "zone", "at", {"bans": bans, "sides": sides})
