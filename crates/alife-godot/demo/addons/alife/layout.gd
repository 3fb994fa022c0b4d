class_name AlifeLayout
extends RefCounted
## What a node is given to add itself to a scenario, before the world starts.
##
## A world calls [code]add_to_scenario(layout)[/code] on each of its descendants that has that method.

var _entries: Dictionary
var _corner: Vector3
var _units_per_metre: float


func _init(definition: Dictionary, corner: Vector3, units_per_metre: float) -> void:
	_entries = definition.entries
	_corner = corner
	_units_per_metre = units_per_metre


## Adds an entry to a list of the scenario, such as [code]site[/code]. Empty text is left out.
func add(list: String, entry: Dictionary) -> void:
	var given: Dictionary = {}
	for key: String in entry:
		if entry[key] is not String or entry[key]:
			given[key] = entry[key]
	_entries[list] = _entries.get(list, []) + [given]


## A position of the game's as the scenario writes it: the metres east and north on the first map.
func point(position: Variant) -> Array[float]:
	var south: float = position.y - _corner.y if position is Vector2 else position.z - _corner.z
	var east: float = position.x - _corner.x
	return [metres(east), metres(-south)]


## A length of the game's, in metres.
func metres(length: float) -> float:
	return length / _units_per_metre
