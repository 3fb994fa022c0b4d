extends SceneTree
## Times the frames of frame.toml, and prints the microseconds of each.
## Usage: godot --headless --script tests/frame.gd -- SCENARIO


func _initialize() -> void:
	var soldier: Node3D = Node3D.new()
	var body: AlifeBody = AlifeBody.new()
	body.moves_itself = false
	soldier.add_child(body)
	body.owner = soldier
	var world: AlifeWorld = AlifeWorld.new()
	world.scenario_file = OS.get_cmdline_user_args()[0]
	world.default_scene = PackedScene.new()
	world.default_scene.pack(soldier)
	soldier.free()
	var observer: AlifeObserver3D = AlifeObserver3D.new()
	observer.position = Vector3(2000, 0, -2000)
	world.add_child(observer)
	root.add_child(world)
	await process_frame
	while world.get_bodies().size() < 1000:
		world.advance(1.0 / 60)
	var scenes: Array[Node] = world.get_children().slice(1)
	for frame: int in 3600:
		var start: int = Time.get_ticks_usec()
		for scene: Node3D in scenes:
			scene.position.x += 0.02 if frame % 2 == 0 else -0.02
		world.advance(1.0 / 60)
		print(Time.get_ticks_usec() - start)
	quit()
