extends SceneTree
## Takes the steps of the conformance script, and writes what comes of each.
## Usage: godot --headless --script tests/conformance.gd -- STEPS OUTPUT

var _native: AlifeNative = AlifeNative.new()
var _save: PackedByteArray = []


func _init() -> void:
	var paths: PackedStringArray = OS.get_cmdline_user_args()
	var output: FileAccess = FileAccess.open(paths[1], FileAccess.WRITE)
	for line: String in FileAccess.get_file_as_string(paths[0]).split("\n", false):
		var step: Array = str_to_var(line)
		var result: Variant = _take(str(step[0]), _read(step[1]))
		if _native.get_error():
			result = {"error": _native.get_error()}
		output.store_line(JSON.stringify(_written(result), "", true, true))
	output.close()
	quit()


func _take(action: String, input: Variant) -> Variant:
	var result: Variant = true
	match action:
		"create":
			# These are the script's axes, which are those of a 2D game with a hundred pixels to the metre.
			var definition: Dictionary = {"name": "scenario", "text": input, "exact_positions": true}
			definition.merge({"is_2d": true, "units_per_metre": 100.0})
			_native.create(definition.merged({"origin": Vector3(-150000, 150000, 300)}))
		"command":
			result = _native.command(input, "")
		"ask":
			result = _native.ask(input)
		"requests":
			result = _all(_native.poll_request)
		"events":
			result = _all(func() -> Variant: return _native.get_event() if _native.poll_event() else null)
		"save":
			_save = _native.save()
		"load":
			result = _native.load(_save, {"resume": true}).resumed
	return result


func _all(next: Callable) -> Array:
	var polled: Array = [next.call()]
	while polled[-1] != null:
		polled.append(next.call())
	return polled.slice(0, -1)


func _read(value: Variant) -> Variant:
	if value is Dictionary and "$double" in value:
		return PackedByteArray(value["$double"] as Array).decode_double(0)
	return _each(value, _read)


## Spells what JSON has no type for as the protocol does.
func _written(value: Variant) -> Variant:
	if value is PackedByteArray:
		var bytes: PackedByteArray = value
		var is_text: bool = not (0 in bytes or 255 in bytes)
		return bytes.get_string_from_utf8() as Variant if is_text else Array(bytes)
	return "forever" if value is float and value == INF else _each(value, _written)


func _each(value: Variant, change: Callable) -> Variant:
	if value is Array:
		return (value as Array).map(change)
	if value is Dictionary:
		for key: Variant in value:
			value[key] = change.call(value[key])
	return value
