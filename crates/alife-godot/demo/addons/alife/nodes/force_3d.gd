@tool
class_name AlifeForce3D
extends AlifeCircle3D
## Some groups that start within this circle. A save knows the force by the node's name.

## Their side or faction.
@export var side: String = "blue"
## The kind of group.
@export var template: String = "rifle-squad"
## How many groups.
@export var count: int = 1
## What they do. With none, they wait for orders.
@export_custom(PROPERTY_HINT_ENUM_SUGGESTION, "hold,patrol,advance,guard,roam,hunt,command")
var orders: String = "patrol"
## Any other keys that a scenario gives one, such as [code]stance[/code].
@export var more: Dictionary[String, Variant] = {}


## The [AlifeWorld] above it calls this as it starts.
func add_to_scenario(layout: AlifeLayout) -> void:
	var entry: Dictionary = {"name": str(name), "side": side, "template": template, "count": count}
	entry.orders = orders
	_add_entry(layout, "force", "around", entry.merged(more))
