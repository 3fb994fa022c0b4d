@tool
class_name AlifeSite3D
extends AlifeCircle3D
## A place that sides fight over. The node's name is the site's.

## The side that holds it at the start.
@export var held_by: String = ""
## What it is, in the game's words.
@export var kind: String = "town"
## Any other keys that a scenario gives one, such as [code]stock[/code].
@export var more: Dictionary[String, Variant] = {}


## The [AlifeWorld] above it calls this as it starts.
func add_to_scenario(layout: AlifeLayout) -> void:
	var entry: Dictionary = {"name": str(name), "owner": held_by, "kind": kind}
	_add_entry(layout, "site", "at", entry.merged(more))
