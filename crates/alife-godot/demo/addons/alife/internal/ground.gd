extends RefCounted
## A game's own ground, as the keys of a definition. Each sample is the middle of a cell.


static func from_shape(collider: CollisionShape3D) -> Dictionary:
	var shape: HeightMapShape3D = collider.shape as HeightMapShape3D
	var scale: Vector3 = collider.global_basis.get_scale()
	if shape == null or not collider.global_basis.is_equal_approx(Basis.from_scale(scale)):
		return {"error": "`terrain_shape` needs a HeightMapShape3D that is not rotated"}
	var size: Vector2i = Vector2i(shape.map_width, shape.map_depth)
	var ground: Dictionary = _ground(shape.map_data, size, Vector2(scale.x, scale.z), scale.y)
	ground.origin = collider.global_position + Vector3(-size.x, 0, size.y) * scale / 2
	return ground


static func from_image(image: Image, cell: float, height: float) -> Dictionary:
	var copy: Image = image.duplicate()
	copy.decompress()
	copy.clear_mipmaps()
	copy.convert(Image.FORMAT_RF)
	return _ground(copy.get_data().to_float32_array(), copy.get_size(), Vector2(cell, cell), height)


static func _ground(
	samples: PackedFloat32Array, size: Vector2i, cell: Vector2, height: float
) -> Dictionary:
	var heights: PackedFloat32Array = samples.duplicate()
	for at: int in heights.size():
		heights[at] *= height
	return {"heights": heights, "columns": size.x, "rows": size.y, "cell": cell}
