# Generated: UPDATE_DOCS=1 cargo test -p alife-protocol --test generated
class_name AlifeOverlay2D
extends MeshInstance2D
## Draws what an [AlifeWorld] is doing, as lines. What is virtual is faded.

## The world. With none, it is the one above this node, or else the first in the tree.
@export var world: AlifeWorld
## What to draw. There are also [code]release_rings[/code], [code]hordes[/code] and
## [code]danger[/code].
@export var layers_shown: PackedStringArray = ["groups", "spawn_rings", "routes", "fights", "sites"]
## The name of the map to draw.
@export var map: String = "main"
## The seconds between one drawing and the next. Each reads every group.
@export var interval: float = 0.25

var _lines: ArrayMesh = ArrayMesh.new()
var _wait: float = 0.0


func _ready() -> void:
	world = world if world else AlifeObservation.world_for(self)
	# Only a mesh in three dimensions has this property.
	set(&"material_override", preload("../internal/overlay_material.tres"))
	mesh = _lines
	top_level = true
	transform = Transform2D.IDENTITY


func _process(delta: float) -> void:
	_wait -= delta
	if _wait > 0 or not (is_visible_in_tree() and world and world.is_running()):
		return
	_wait = interval
	_lines.clear_surfaces()
	var lines: Dictionary = world.get_overlay_lines(layers_shown, map)
	if lines.get("ends"):
		var arrays: Array = []
		arrays.resize(Mesh.ARRAY_MAX)
		arrays[Mesh.ARRAY_VERTEX] = lines.ends
		arrays[Mesh.ARRAY_COLOR] = lines.colours
		_lines.add_surface_from_arrays(Mesh.PRIMITIVE_LINES, arrays)
