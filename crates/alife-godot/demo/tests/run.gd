extends SceneTree
## Runs every test. Usage: godot --headless --fixed-fps 60 --script tests/run.gd

const Suite = preload("suite.gd")


func _initialize() -> void:
	await process_frame
	var count: int = 0
	var failed: int = 0
	for script: GDScript in [preload("body_tests.gd"), preload("world_tests.gd")]:
		for method: Dictionary in script.get_script_method_list():
			if str(method.name).begins_with("test_"):
				count += 1
				failed += 0 if await _passes(script, str(method.name)) else 1
	print("%d of %d tests passed" % [count - failed, count])
	quit(0 if failed == 0 and count > 0 else 1)


func _passes(script: GDScript, test: String) -> bool:
	var suite: Suite = script.new()
	root.add_child(suite)
	await suite.call(test)
	var passes: bool = suite.is_done and suite.failures.is_empty()
	if not passes:
		print("FAILED %s: %s" % [test, suite.failures if suite.is_done else "it ended early"])
	suite.free()
	return passes
