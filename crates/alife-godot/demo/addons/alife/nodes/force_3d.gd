@tool
class_name AlifeForce3D
extends Marker3D
## Some groups that start around this node. A save knows the force by the node's name.

## How far away they may start, in the game's units.
@export var radius: float = 100.0:
	set(value):
		radius = value
		gizmo_extents = value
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

var _is_added: bool = false


func _ready() -> void:
	if not _is_added:
		AlifeLayout.warn_if_late(self)


## The [AlifeWorld] above it calls this as it starts.
func add_to_scenario(layout: AlifeLayout) -> void:
	_is_added = true
	var entry: Dictionary = {"name": str(name), "side": side, "template": template, "count": count}
	entry.orders = orders
	entry.around = layout.point(global_position)
	entry.radius = layout.metres(radius)
	layout.add("force", entry.merged(more))
