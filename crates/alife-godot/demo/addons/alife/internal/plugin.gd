@tool
extends EditorPlugin

const ScenarioExport = preload("scenario_export.gd")

var _export: EditorExportPlugin = ScenarioExport.new()


func _enter_tree() -> void:
	add_export_plugin(_export)


func _exit_tree() -> void:
	remove_export_plugin(_export)
