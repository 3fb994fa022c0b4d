extends Node3D
## Fly over a small war. Groups inside the ring are scenes, and the rest are data.

const SPEED: float = 120.0
const KEYS: String = "Arrows: move.  K: kill the nearest.  F5: save.  F9: load.  T: ten times as fast."

var _save: PackedByteArray = []

@onready var _world: AlifeWorld = $World
@onready var _player: Node3D = $Player
@onready var _label: Label = $Label


func _ready() -> void:
	_label.text = KEYS
	_world.captured.connect(_on_captured)


func _process(delta: float) -> void:
	var push: Vector2 = Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down")
	var moved: Vector3 = _player.position + Vector3(push.x, 0, push.y) * SPEED * delta
	_player.position = moved.clamp(Vector3(-999, 0, -999), Vector3(999, 0, 999))


func _unhandled_key_input(event: InputEvent) -> void:
	match (event as InputEventKey).keycode if event.is_pressed() else KEY_NONE:
		KEY_K:
			_kill_nearest()
		KEY_T:
			Engine.time_scale = 10 if Engine.time_scale == 1 else 1
		KEY_F5:
			_save = _world.save_to_bytes()
		KEY_F9 when _save:
			_world.load_from_bytes(_save)


func _kill_nearest() -> void:
	var living: Array[AlifeBody] = _world.get_bodies().filter(
		func(body: AlifeBody) -> bool: return not body.is_dead
	)
	living.sort_custom(func(a: AlifeBody, b: AlifeBody) -> bool: return _range(a) < _range(b))
	if living:
		living[0].hurt(1, "Ann")


func _range(body: AlifeBody) -> float:
	return (body.get_parent() as Node3D).global_position.distance_to(_player.position)


func _on_captured(event: Dictionary) -> void:
	var site: int = event.site
	_label.text += "\n%s took %s" % [event.side, _world.get_site(site).name]
