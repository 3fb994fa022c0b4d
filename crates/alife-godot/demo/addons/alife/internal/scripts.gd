extends RefCounted
## Runs the behaviours. The library never calls back: a frame stops when one has its turn.

var _world: AlifeWorld
var _native: AlifeNative
var _ticks: Dictionary[String, Callable] = {}


func _init(world: AlifeWorld, native: AlifeNative) -> void:
	_world = world
	_native = native


func clear() -> void:
	_ticks.clear()


func add(definition: Dictionary, tick: Callable) -> bool:
	if _world.command({"add_script": definition}).is_empty():
		return false
	_ticks[str(definition.name)] = tick
	return true


func run_turns() -> void:
	while _native.due_script():
		var told: Dictionary = _world.ask("turn")
		var turn: AlifeTurn = AlifeTurn.new(told)
		var tick: Callable = _ticks.get(_native.due_script(), Callable())
		if tick.is_valid():
			tick.call(turn)
		# The frame must go on even if the result is refused.
		if _world.command({"end_turn": turn.to_result()}).is_empty():
			_world.command("end_turn")
