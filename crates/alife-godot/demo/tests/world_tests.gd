extends "suite.gd"


func test_the_demo_is_a_war() -> void:
	var demo: Node = preload("../main.tscn").instantiate()
	add_child(demo)
	var world: AlifeWorld = demo.get_node("World")
	expect_equal(world.ask({site = "Mill"}).at, Vector3(100, 0, -600))
	expect_equal(world.get_zones()[0].zone.radius, 120.0)
	expect_equal(world.list_groups("red").size(), 6)
	var added := []
	world.group_added.connect(added.append)
	run(world, 30)
	expect(world.get_bodies().size() > 24, "the guards are real")
	added.clear()
	run(world, 900)
	expect("red took Mill" in demo.get_node("Label").text, "the mill fell")
	expect(not added.is_empty(), "relief was sent")
	done()


func test_it_follows_pause_and_time_scale() -> void:
	var world := field()
	add_child(world)
	var passed := []
	for mode in [[false, 1], [true, 1], [false, 4]]:
		get_tree().paused = mode[0]
		Engine.time_scale = mode[1]
		await get_tree().physics_frame
		var before: float = world.get_summary().time
		for frame in 60:
			await get_tree().physics_frame
		passed.append(roundi(world.get_summary().time - before))
	Engine.time_scale = 1
	expect_equal(passed, [1, 0, 4])
	done()


func test_a_height_map_shape_is_the_ground() -> void:
	var shape := HeightMapShape3D.new()
	shape.map_width = 41
	shape.map_depth = 21
	var heights := PackedFloat32Array()
	for at in 41 * 21:
		heights.append(at % 41 * 0.01 + floori(at / 41.0) * 0.1)
	shape.map_data = heights
	var collider := CollisionShape3D.new()
	collider.shape = shape
	collider.position = Vector3(1000, 5, 0)
	collider.scale = Vector3(10, 10, 10)
	add_child(collider)
	var world := AlifeWorld.new()
	world.scenario_text = "side = [{ name = 'blue' }]"
	world.terrain_shape = collider
	started(world)
	var site := world.add_site({name = "Hill", at = Vector3(1100, 0, 50)})
	# That is the sample in column 30 and row 15.
	expect_near(world.get_site(site).at.y, 5 + 10 * (0.3 + 1.5), 0.05)
	done()


func test_an_image_is_the_ground() -> void:
	var image := Image.create(40, 20, false, Image.FORMAT_L8)
	image.fill_rect(Rect2i(0, 0, 40, 10), Color.WHITE)
	var world := AlifeWorld.new()
	world.scenario_text = "side = [{ name = 'blue' }]"
	world.terrain_image = image
	started(world)
	expect_equal([world.get_maps()[0].width, world.get_maps()[0].height], [400.0, 200.0])
	expect_near(world.get_ground(Vector3(200, 0, -180)).height, 100, 0.05)
	expect_near(world.get_ground(Vector3(200, 0, -20)).height, 0, 0.05)
	done()


func test_a_scenario_finds_its_files_in_an_exported_game_too() -> void:
	var world: AlifeWorld = preload("hill/hill.tscn").instantiate()
	started(world)
	expect_near(world.get_ground(Vector3(150, 0, -150)).height, 42, 0.05)
	done()


func test_nodes_join_a_scenario_however_it_was_typed() -> void:
	var plain := "terrain.open = [900, 900]\n[[site]]\nname = 'Fort'\nat = [5, 5]\n[[side]]\nname = 'blue'\n"
	for text in [plain, plain.replace("\n", "\r"), plain.replace(" = ", "\u00a0= ")]:
		var world := AlifeWorld.new()
		world.scenario_text = text
		var site := AlifeSite3D.new()
		site.name = "Zoë's well"
		site.more = {"stock": {"water": 5}}
		world.add_child(site)
		var sites := started(world).get_sites()
		expect_equal(sites.map(func(it): return [it.name, it.stock]), [["Fort", {}], [str(site.name), {"water": 5}]])
	done()


func test_further_maps_lie_to_the_east() -> void:
	var world := field()
	world.scenario_text += "map = [{ name = 'cave', open = [200, 200] }]"
	started(world)
	var group := world.add_group({template = "sentry", faction = "red", pose = Vector3(1650, 0, 1450)})
	expect_equal(world.ask({groups = {near = {map = "cave", point = [50, 50]}, radius = 1}}), [group])
	expect_equal(world.get_group(group).pose.origin, Vector3(1650, 0, 1450))
	done()


func test_a_behaviour_keeps_its_state_through_a_save() -> void:
	var world := started(field())
	var heard := []
	world.behaviour.connect(func(event): heard.append(event.data))
	var tick := func(turn: AlifeTurn):
		turn.state.at = turn.state.get("at", Vector2i.ZERO) + Vector2i(int(turn.is_due), 0)
		turn.emit("ring", turn.state.at.x)
	world.add_behaviour({name = "bell", every = 10}, tick)
	run(world, 25)
	var save := world.save_to_bytes()
	run(world, 100)
	world.load_from_bytes(save)
	run(world, 1)
	expect_equal([heard.max(), heard[-1]], [12, 2])
	done()


func test_a_behaviour_can_make_a_far_group_real() -> void:
	var world := started(field())
	world.add_group({template = "fire-team", faction = "red", pose = "Port", key = "far"})
	world.add_behaviour({name = "mast", every = 1}, func(turn): turn.claims = ["far"])
	run(world, 3)
	expect_equal(world.get_bodies().size(), 4)
	done()


func test_a_refusal_names_its_cause_and_changes_nothing() -> void:
	var world := started(field())
	var before := world.get_state_hash()
	Engine.print_error_messages = false
	expect_equal(world.add_group({template = "rifle-sqad", faction = "blue", pose = "Fort"}), 0)
	expect("rifle-sqad" in world.last_error, world.last_error)
	expect(not world.load_from_bytes([1, 2, 3]), "rubbish is no save")
	expect(world.command({tell = {behaviour = self}}).is_empty(), "a node is refused")
	expect_equal(world.get_group(99), {})
	expect_equal(world.get_state_hash(), before)
	world.scenario_text = "seed = 1\nsied = 2"
	expect(not world.start() and "line 2" in world.last_error, world.last_error)
	Engine.print_error_messages = true
	done()
