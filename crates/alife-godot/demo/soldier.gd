extends Node3D
## The scene of a member. Its body is filled in before it is ready.

@onready var _body: AlifeBody = $AlifeBody
@onready var _shape: MeshInstance3D = $Shape


func _ready() -> void:
	var paint: StandardMaterial3D = StandardMaterial3D.new()
	paint.albedo_color = Color(_body.side)
	_shape.material_override = paint
	_body.died.connect(rotate_object_local.bind(Vector3.RIGHT, PI / 2))
