@tool
class_name AlifeCircle3D
extends Marker3D
## The base of the nodes that add a circle to the scenario of the [AlifeWorld] above them.

## Its radius, in the game's units.
@export var radius: float = 150.0:
	set(value):
		radius = value
		gizmo_extents = value

var _is_added: bool = false


func _ready() -> void:
	if _is_added or Engine.is_editor_hint():
		return
	var world: AlifeWorld = AlifeObservation.world_for(self)
	if world and world.is_running():
		push_warning("alife: %s came after its world started; use a command instead" % name)


## Adds an entry to a list of the scenario, with this node's position under [param position_key].
func _add_entry(layout: AlifeLayout, list: String, position_key: String, entry: Dictionary) -> void:
	_is_added = true
	var circle: Dictionary = {position_key: layout.point(global_position), "radius": layout.metres(radius)}
	layout.add(list, circle.merged(entry))
