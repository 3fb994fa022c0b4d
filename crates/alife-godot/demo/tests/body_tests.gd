extends "suite.gd"


func test_a_group_appears_walks_and_goes_back() -> void:
	var world := started(field())
	var arrivals := []
	world.arrived.connect(arrivals.append)
	var team := add_team(world)
	world.order(team, {move = "Fort"})
	run(world, 240)
	expect_equal(arrivals.size(), 1)
	expect_near(arrivals[0].at.distance_to(Vector3(100, 0, 0)), 0, 20)
	var leader: Node3D = bodies_of(world, team)[0].get_parent()
	expect_near(leader.position.x, 100, 30)
	# A scene faces along its −Z, and this one has walked east.
	expect_near(-leader.basis.z.x, 1, 0.05)
	expect_near(-world.get_group(team).pose.basis.z.x, 1, 0.05)
	world.get_node("Observer").position = Vector3(-1400, 0, 1400)
	run(world, 5)
	expect(world.get_bodies().is_empty() and leader.is_queued_for_deletion(), "its scenes go")
	expect_equal(world.get_group(team).members.size(), 4)
	done()


func test_the_dead_and_the_freed_stay_gone_through_a_save() -> void:
	var world := started(field())
	var kills := []
	world.killed.connect(kills.append)
	var team := add_team(world)
	run(world, 3)
	var bodies := bodies_of(world, team)
	var wounded := bodies[1].entity
	bodies[0].hurt(2, "Ann")
	bodies[1].health = 0.5
	bodies[2].get_parent().free()
	run(world, 1)
	expect(bodies[0].is_dead and kills.size() == 1, "one is dead")
	expect_equal(kills[0].by, {"player": world.get_node("Observer").player})
	expect(world.load_from_bytes(world.save_to_bytes()), "it loads")
	expect_equal(world.get_bodies().size(), 0)
	run(world, 3)
	expect_equal(world.get_bodies().size(), 2)
	expect_near(world.get_body(wounded).health, 0.5, 0.01)
	done()


func test_commands_reach_real_bodies_and_riders_move_with_their_vehicle() -> void:
	var world := started(field())
	var squad := add_team(world, "motorised-squad")
	world.order(squad, {move = "Fort"})
	run(world, 10)
	var rider := bodies_of(world, squad)[1]
	expect(rider.get_parent().position.x > -90, "it has driven off")
	expect_equal(rider.get_parent().position, rider.aboard.get_parent().position)
	world.set_health(rider.entity.member, 0.25)
	world.dismount(squad)
	world.set_faction(squad, "red")
	run(world, 1)
	expect_near(rider.health, 0.25, 0.01)
	expect(rider.aboard == null and rider.side == "red", "it is on foot and red")
	done()


func test_an_agent_takes_a_body_round_a_gap_in_the_mesh() -> void:
	var mesh := NavigationMesh.new()
	var corners := []
	for z in [20, -60, -90]:
		corners.append_array([-150, -20, 20, 150].map(func(x): return Vector3(x, 0, z)))
	mesh.vertices = corners
	for first in [0, 2, 4, 5, 6]:
		mesh.add_polygon([first, first + 4, first + 5, first + 1])
	var region := NavigationRegion3D.new()
	region.navigation_mesh = mesh
	add_child(region)
	var world := field()
	world.default_scene = preload("../soldier.tscn")
	add_child(world)
	var team := add_team(world, "sentry")
	world.order(team, {move = "Fort", radius = 3})
	var northmost := 0.0
	Engine.time_scale = 20
	for frame in 900:
		await get_tree().physics_frame
		northmost = minf(northmost, world.get_group(team).pose.origin.z)
	Engine.time_scale = 1
	expect_near(northmost, -60, 3)
	expect_near(world.get_group(team).pose.origin.x, 100, 30)
	done()


func test_it_works_in_two_dimensions() -> void:
	var world := AlifeWorld.new()
	world.scenario_text = FIELD
	world.is_2d = true
	world.units_per_metre = 4
	world.origin = Vector3(0, 12000, 0)
	var observer := AlifeObserver2D.new()
	var force := AlifeForce2D.new()
	var site := AlifeSite2D.new()
	site.name = "Well"
	site.position = Vector2(4000, 3000)
	observer.position = Vector2(4000, 3400)
	force.position = observer.position
	force.orders = ""
	var overlay := AlifeOverlay2D.new()
	for node in [observer, force, site, overlay]:
		world.add_child(node)
	started(world)
	expect_equal(world.ask({site = "Well"}).at, Vector2(4000, 3000))
	expect_equal(world.ask({site = "Port"}).at, Vector2(800, 11200))
	var squad: int = world.list_groups()[0]
	world.order(squad, {move = Vector2(4000, 2000)})
	run(world, 60)
	var leader: Node2D = bodies_of(world, squad)[0].get_parent()
	expect_near(leader.rotation_degrees, -90, 10)
	expect_near(world.get_group(squad).pose.origin.distance_to(leader.position), 0, 2)
	expect(leader.position.y < 3200, "it has gone up the screen")
	await get_tree().process_frame
	await get_tree().process_frame
	expect_equal(overlay.mesh.get_surface_count(), 1)
	done()


func test_the_game_may_judge_where_a_body_appears() -> void:
	var world := field()
	world.settings = {"host.checks_spots": true, "spawn.guards.check_spot": true}
	world.requested.connect(
		func(_kind, request): world.answer(request.ticket, {moved = Vector3(-90, 0, 7)})
	)
	var team := add_team(started(world), "sentry")
	run(world, 3)
	expect_equal(bodies_of(world, team)[0].get_parent().position, Vector3(-90, 0, 7))
	done()


func test_a_player_gets_in_and_is_on_foot_after_a_load() -> void:
	var world := started(field())
	var observer := world.get_node("Observer")
	var car := world.add_vehicle({kind = "car", pose = Vector3(5, 0, 0)})
	run(world, 3)
	observer.aboard = world.get_body({vehicle = car})
	run(world, 1)
	expect_equal(world.get_player(observer.player).aboard, car)
	world.load_from_bytes(world.save_to_bytes())
	await get_tree().process_frame
	observer.position.x = 50
	run(world, 3)
	expect_equal(world.get_player(observer.player).aboard, null)
	observer.aboard = world.get_body({vehicle = car})
	observer.aboard.get_parent().free()
	observer.position.x = 90
	run(world, 1)
	expect_equal(world.get_observers()[0].pose.origin.x, 90.0)
	done()


func test_a_death_counts_whoever_is_blamed_and_however_soon_the_game_saves() -> void:
	var world := started(field())
	var killers := []
	world.killed.connect(func(event): killers.append(event.by))
	var team := add_team(world)
	run(world, 3)
	var bodies := bodies_of(world, team)
	bodies[0].hurt(2, bodies[3])
	bodies[1].hurt(2, "Nobody")
	bodies[2].get_parent().queue_free()
	Engine.print_error_messages = false
	var save := world.save_to_bytes()
	Engine.print_error_messages = true
	expect_equal(world.get_group(team).members.size(), 1)
	run(world, 1)
	expect_equal(killers, [bodies[3].entity, null])
	world.body_removed.connect(func(body): body.get_parent().free())
	world.load_from_bytes(save)
	run(world, 3)
	expect_equal(world.get_bodies().size(), 1)
	done()


func test_a_listener_of_a_death_may_load_or_end_the_game() -> void:
	var world := started(field())
	var kills := []
	world.killed.connect(kills.append)
	var team := add_team(world)
	world.order(team, {move = "Fort"})
	run(world, 3)
	bodies_of(world, team)[1].died.connect(world.load_from_bytes.bind(world.save_to_bytes()))
	bodies_of(world, team)[1].health = 0
	run(world, 3)
	expect_equal([kills.size(), world.get_bodies().size()], [0, 4])

	var moved := bodies_of(world, team)[2].get_parent()
	moved.reparent(self)
	bodies_of(world, team)[1].died.connect(remove_child.bind(world))
	bodies_of(world, team)[1].health = 0
	world.advance(0.1)
	world.free()
	expect(moved.is_queued_for_deletion(), "no body outlasts its world")
	done()


func test_a_player_finds_each_world_in_turn() -> void:
	add_child(AlifeObserver3D.new())
	for level in 2:
		var world := field()
		world.get_node("Observer").free()
		add_team(started(world))
		await get_tree().physics_frame
		await get_tree().physics_frame
		run(world, 3)
		expect_equal(world.get_bodies().size(), 4)
		world.free()
	done()


func test_a_body_walks_over_a_ridge() -> void:
	var world := field()
	world.terrain_image = Image.create(300, 300, false, Image.FORMAT_RF)
	world.terrain_image.fill_rect(Rect2i(148, 0, 4, 300), Color(0.02, 0, 0))
	var team := add_team(started(world), "sentry")
	world.order(team, {move = "Fort"})
	run(world, 3)
	var highest := 0.0
	var leader: Node3D = bodies_of(world, team)[0].get_parent()
	for second in 200:
		run(world, 1)
		highest = maxf(highest, leader.position.y)
	expect_near(highest, 2, 0.05)
	expect(leader.position.x > 50 and leader.position.y < 0.05, "it has come down again")
	done()


func test_a_real_group_goes_through_a_gate_and_not_across_the_gap() -> void:
	var world := field()
	world.scenario_text += "map = [{ name = 'cave', open = [200, 200] }]"
	started(world).add_gate({from = Vector3(-60, 0, 0), to = Vector3(1620, 0, 1450)})
	var team := add_team(world)
	world.pin({group = team})
	world.order(team, {move = Vector3(1750, 0, 1450)})
	run(world, 200)
	for body in bodies_of(world, team):
		expect_near(body.get_parent().position.x, 1750, 40)
	done()


func test_a_request_that_the_listener_leaves_is_taken_as_done() -> void:
	var world := field()
	world.settings = {"host.checks_spots": true, "spawn.guards.check_spot": true}
	var kinds := []
	world.requested.connect(func(kind, _request): kinds.append(kind))
	add_team(started(world))
	run(world, 3)
	expect_equal([kinds[0], world.get_bodies().size()], ["check_spot", 4])
	done()


func test_a_change_to_a_virtual_group_touches_no_body() -> void:
	var world := started(field())
	var far := world.add_group({template = "sentry", faction = "blue", pose = "Port"})
	var team := add_team(world)
	run(world, 3)
	var changes := []
	bodies_of(world, team)[0].changed.connect(changes.append.bind(true))
	world.set_faction(far, "red")
	run(world, 1)
	expect_equal(changes, [])
	done()
