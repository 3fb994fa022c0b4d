class_name AlifeWorld
extends AlifeProtocol
## A living world. Its groups move and fight as data, and become scenes near an observer.
##
## It starts when it is ready, or at the first command before that, and advances in each physics
## frame. So it stops with [member SceneTree.paused], and follows [member Engine.time_scale].
## Sites, zones, forces and behaviours among its descendants are added to its scenario.
## [AlifeProtocol] has its commands, questions and events.

## A member or a vehicle has become real, and its scene is in the tree.
signal body_spawned(body: AlifeBody)
## A body is going back to being data, and its scene is about to be freed.
signal body_removed(body: AlifeBody)
## The world asks something that only the game knows: [code]check_spot[/code],
## [code]check_sight[/code], [code]inspect[/code], [code]freeze[/code] or [code]impact[/code].
## Unless the listener calls [method AlifeProtocol.answer] with its [code]ticket[/code] before it
## returns, all is taken to be well.
signal requested(kind: String, request: Dictionary)
## A save has been loaded.
signal save_loaded

const Bodies = preload("internal/bodies.gd")
const Ground = preload("internal/ground.gd")
const ScenarioFiles = preload("internal/scenario_files.gd")
const Scripts = preload("internal/scripts.gd")

## The scenario. Its paths start from its own folder.
@export_file("*.toml") var scenario_file: String = ""
## The scenario, if there is no file.
@export_multiline var scenario_text: String = 'preset = "island"'
## Changes to the scenario's keys, such as [code]seed[/code] or [code]spawn.radius[/code].
@export var settings: Dictionary[String, Variant] = {}
## Whether it starts by itself. Otherwise call [method start].
@export var autostart: bool = true

@export_group("Bodies")
## The scene for each class of member and kind of vehicle. Its root is a [Node3D] or a [Node2D].
@export var scenes: Dictionary[String, PackedScene] = {}
## The scene for any other. With none, it is a plain shape in its side's colour.
@export var default_scene: PackedScene

@export_group("Space")
## Whether positions are [Vector2]. North is then up the screen, and otherwise it is −Z.
@export var is_2d: bool = false
## The game's units, or pixels, in a metre.
@export var units_per_metre: float = 1.0
## Where the first map's south-west corner is. Further maps lie in a row to its east.
## In 2D, Z is ignored.
@export var origin: Vector3 = Vector3.ZERO

@export_group("Terrain")
## The ground, as a [HeightMapShape3D]. Its place then decides the origin. With no ground of the
## game's, the scenario's map is used, and is taken to lie flat at the origin's height.
@export var terrain_shape: CollisionShape3D
## The ground, as the red channel of an image with north at the top.
@export var terrain_image: Image
## The side of one of that image's pixels, in the game's units.
@export var terrain_image_cell: float = 10.0
## The height of a value of 1 in that image, in the game's units.
@export var terrain_image_height: float = 100.0
## Ground that is lower than this, above the origin, is under the sea.
@export var sea_level: float = -1000.0

## When the event whose signal is being emitted happened, in seconds of world time.
var event_time: float:
	get:
		return _native.get_event_time()

var _bodies: Bodies = Bodies.new(self, _native)
var _scripts: Scripts = Scripts.new(self, _native)
var _observers: Array[AlifeObservation] = []
var _has_tried: bool = false
var _is_running: bool = false
## How often it has started or loaded.
var _beginnings: int = 0


func _init() -> void:
	# What it hands out in a frame is then there for every other node.
	process_physics_priority = -100


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		_bodies.free_scenes()


func _enter_tree() -> void:
	add_to_group(&"alife_worlds")


func _ready() -> void:
	_start_if_due()


func _physics_process(delta: float) -> void:
	if _is_running:
		advance(delta)


## Makes the world afresh, which can take seconds on a big map. If it gives false,
## [member AlifeCalls.last_error] has a line for each mistake.
func start() -> bool:
	_has_tried = true
	_forget_all()
	_scripts.clear()
	var definition: Dictionary = _definition()
	_is_running = _report(str(definition.get("error", ""))) and _create(definition)
	if _is_running:
		for node: Node in find_children("*", "AlifeBehaviour", true, false):
			(node as AlifeBehaviour).add_to(self)
	return _is_running


## Whether it has started.
func is_running() -> bool:
	return _is_running


## Lets a frame pass. It does so by itself, unless its physics processing is turned off.
func advance(seconds: float) -> void:
	_start_if_due()
	for observer: AlifeObservation in _observers:
		observer.report(self, _native, seconds)
	_bodies.report()
	_native.advance(seconds)
	if _succeeded():
		_scripts.run_turns()
		_bodies.carry_out_requests()
		_emit_events()
		_bodies.walk(seconds)


## The body of a member or a vehicle, such as [code]{"member": 7}[/code], if it is real.
func get_body(entity: Dictionary) -> AlifeBody:
	return _bodies.find(entity)


## Every body, and the remains that have not been freed.
func get_bodies() -> Array[AlifeBody]:
	return _bodies.all()


## Adds a behaviour, whose function is given an [AlifeTurn]. The definition has a [code]name[/code],
## and may have [code]events[/code], [code]every[/code], [code]on_host_clock[/code],
## [code]overrules_host[/code] and [code]linger[/code]. An [AlifeBehaviour] node calls this.
func add_behaviour(definition: Dictionary, tick: Callable) -> bool:
	return _scripts.add(definition, tick)


## Adds an observer. An observer node calls this.
func add_observer(observer: AlifeObservation) -> void:
	observer.id = 1
	while _observers.any(func(other: AlifeObservation) -> bool: return other.id == observer.id):
		observer.id += 1
	_observers.append(observer)


## Takes an observer out of the world, and its player offline.
func drop_observer(observer: AlifeObservation) -> void:
	_observers.erase(observer)
	observer.leave(_native)


## Says where a map's south-west corner is from now on. Move its bodies in the same frame.
func set_map_origin(map: String, corner: Variant) -> bool:
	_start_if_due()
	_native.set_map_origin(map, corner)
	return _succeeded()


## Both [code]ends[/code] of every line of some layers of a map, and their [code]colours[/code].
## An overlay node calls this.
func get_overlay_lines(layers: PackedStringArray, map: String) -> Dictionary:
	var lines: Variant = _native.overlay_lines(layers, map)
	return lines if _succeeded() else {}


## Writes a save. It holds no terrain, no definitions and no scenes.
func save_to_bytes() -> PackedByteArray:
	_start_if_due()
	_bodies.report()
	var save: Variant = _native.save()
	return save if _succeeded() else PackedByteArray()


## Replaces all state with a save's. Every body is freed, and those near an observer spawn afresh.
## The options are [code]keep_settings[/code], [code]allow_changed_terrain[/code] and
## [code]renames[/code]. An edit to the scenario that cannot apply to the save pushes a warning.
func load_from_bytes(save: PackedByteArray, options: Dictionary = {}) -> bool:
	_start_if_due()
	var loaded: Variant = _native.load(save, options.merged({"resume": false}, true))
	if not _succeeded():
		return false
	for edit: Dictionary in loaded.edits:
		if not edit.applied:
			push_warning("alife: ", edit.text)
	_forget_all()
	save_loaded.emit()
	return true


func _start_if_due() -> void:
	if autostart and not _has_tried and is_inside_tree():
		start()


func _forget_all() -> void:
	_beginnings += 1
	_bodies.clear()
	for observer: AlifeObservation in _observers:
		observer.reset()


func _definition() -> Dictionary:
	var definition: Dictionary = {
		"name": scenario_file if scenario_file else "scenario_text",
		"text": scenario_text,
		"settings": settings,
		"is_2d": is_2d,
		"units_per_metre": units_per_metre,
		"origin": Vector3(origin.x, origin.y, 0) if is_2d else origin,
		"sea_level": sea_level,
		"above_ground": is_2d or (terrain_shape == null and terrain_image == null),
	}
	if terrain_shape:
		definition.merge(Ground.from_shape(terrain_shape), true)
	elif terrain_image:
		definition.merge(Ground.from_image(terrain_image, terrain_image_cell, terrain_image_height))
	if scenario_file and not FileAccess.file_exists(scenario_file):
		definition.error = "%s is missing; to export it, turn the plugin alife on" % scenario_file
	elif scenario_file:
		definition.text = AlifeNative.decode(FileAccess.get_file_as_bytes(scenario_file))
		if definition.text == null:
			definition.error = "%s is not UTF-8 text" % scenario_file
	return definition


func _create(definition: Dictionary) -> bool:
	var corner: Vector3 = definition.origin
	definition.entries = {}
	for node: Node in find_children("*", "", true, false):
		if node.has_method(&"add_to_scenario"):
			node.call(&"add_to_scenario", AlifeLayout.new(definition, corner, units_per_metre))
	var folder: String = scenario_file.get_base_dir() if scenario_file else "res://"
	# The copies are deleted along with this object.
	var copies: DirAccess = DirAccess.create_temp("alife")
	if folder.begins_with("res://"):
		definition.folder = ScenarioFiles.unpack(str(definition.text, settings), folder, copies)
	else:
		definition.folder = ProjectSettings.globalize_path(folder)
	_native.create(definition)
	return _succeeded()


func _emit_events() -> void:
	var kind: String = _native.poll_event()
	while kind:
		var is_heard: bool = has_signal(kind) and has_connections(kind)
		if is_heard or Bodies.EVENTS.has(kind):
			var event: Variant = _native.get_event()
			var fields: Variant = event[kind] if event is Dictionary else {}
			var beginnings: int = _beginnings
			_bodies.take_event(kind, fields)
			# A listener of the body may have loaded a save in which this never happened.
			if is_heard and beginnings == _beginnings:
				emit_signal(kind, fields)
		kind = _native.poll_event()
