extends RefCounted
## What a body looks like until a game gives it a scene.


static func make(world: AlifeWorld, is_vehicle: bool, side: String) -> Node:
	var colour: Color = Color.from_string(side, Color.from_hsv(side.hash() % 360 / 360.0, 0.8, 1))
	var size: Vector3 = Vector3(2.4, 2, 5) if is_vehicle else Vector3(0.6, 1.8, 0.6)
	size *= world.units_per_metre
	if world.is_2d:
		var arrow: Polygon2D = Polygon2D.new()
		arrow.polygon = [Vector2(size.z, 0), Vector2(-size.z, size.x), Vector2(-size.z, -size.x)]
		arrow.color = colour
		return arrow
	var paint: StandardMaterial3D = StandardMaterial3D.new()
	paint.albedo_color = colour
	var box: BoxMesh = BoxMesh.new()
	box.size = size
	box.material = paint
	var shape: MeshInstance3D = MeshInstance3D.new()
	shape.mesh = box
	shape.position.y = size.y / 2
	var root: Node3D = Node3D.new()
	root.add_child(shape)
	return root
