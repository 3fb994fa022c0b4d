extends Node
## What the tests share. Each method of a suite whose name starts with `test_` is a test.

const FIELD: String = """
terrain.open = [3000, 3000]
spawn = { radius = 500, group_interval = "0s", member_interval = "0s", guards.pop_in = 0 }
side = [{ name = "blue", enemies = ["red"] }, { name = "red" }]
site = [{ name = "Fort", at = [1600, 1500] }, { name = "Port", at = [200, 200] }]
"""

var failures: Array[String] = []
## A script's error ends its function without a word, so each test must reach a call of `done`.
var is_done: bool = false


func expect(holds: bool, what: String) -> void:
	if not holds:
		failures.append("expected that " + what)


func expect_equal(found: Variant, expected: Variant) -> void:
	expect(found == expected, "%s is %s" % [found, expected])


func expect_near(found: float, expected: float, margin: float) -> void:
	expect(absf(found - expected) <= margin, "%s is within %s of %s" % [found, margin, expected])


func done() -> void:
	is_done = true


## A world that is not in the tree yet, with the field's middle at the origin and a player there.
func field() -> AlifeWorld:
	var world: AlifeWorld = AlifeWorld.new()
	world.scenario_text = FIELD
	world.origin = Vector3(-1500, 0, 1500)
	var observer: AlifeObserver3D = AlifeObserver3D.new()
	observer.name = "Observer"
	observer.player_name = "Ann"
	world.add_child(observer)
	return world


func started(world: AlifeWorld) -> AlifeWorld:
	add_child(world)
	world.set_physics_process(false)
	return world


func add_team(world: AlifeWorld, template: String = "fire-team") -> int:
	return world.add_group({template = template, faction = "blue", pose = Vector3(-100, 0, 0)})


func bodies_of(world: AlifeWorld, group: int) -> Array[AlifeBody]:
	var bodies: Array[AlifeBody] = []
	for member: int in world.get_group(group).members:
		bodies.append(world.get_body({member = member}))
	return bodies


func run(world: AlifeWorld, seconds: float) -> void:
	for frame: int in roundi(seconds * 10):
		world.advance(0.1)
