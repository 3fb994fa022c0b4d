@tool
extends EditorExportPlugin
## Adds each scene's scenario files to an export, which would leave out all that is not a resource.

const ScenarioFiles = preload("scenario_files.gd")

var _added: Dictionary[String, bool] = {}


func _get_name() -> String:
	return "alife"


func _export_begin(_features: PackedStringArray, _debug: bool, _path: String, _flags: int) -> void:
	_added.clear()


func _export_file(path: String, type: String, _features: PackedStringArray) -> void:
	if type != "PackedScene":
		return
	var scene: PackedScene = load(path)
	var state: SceneState = scene.get_state()
	for node: int in state.get_node_count():
		for property: int in state.get_node_property_count(node):
			if state.get_node_property_name(node, property) == &"scenario_file":
				_add_scenario(str(state.get_node_property_value(node, property)))


func _add_scenario(scenario: String) -> void:
	if not scenario.begins_with("res://") or not FileAccess.file_exists(scenario):
		return
	for file: String in ScenarioFiles.with_named_files(scenario):
		if not _added.has(file):
			_added[file] = true
			add_file(file, FileAccess.get_file_as_bytes(file), false)
